//! A folder that `--records` names.

use std::{fs, path::Path};

use crate::files::Error;

pub const EXTENSION: &str = "jsonl";

/// Makes the folder. One that has records is refused now, not at the first name that is taken.
pub fn prepare(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
    let entries = fs::read_dir(folder).map_err(|error| Error::io("read", folder, &error))?;
    if entries.flatten().any(|entry| entry.path().extension() == Some(EXTENSION.as_ref())) {
        return Err(Error::new(format!("{} has records in it already", folder.display()))
            .with_help("a record is never overwritten: choose another folder"));
    }
    Ok(())
}
