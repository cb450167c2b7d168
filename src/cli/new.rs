//! `gridlock new`

use std::{
    fs::{self, File},
    io::{ErrorKind, Write as _},
    path::Path,
};

use super::{Console, Failure, args};
use crate::files::{self, Error, printable};

pub fn new(args: &args::New, console: &mut Console<'_>) -> Result<(), Failure> {
    let name = create(&args.file, &files::starter(args.from.as_deref())?)?;
    writeln!(
        console.out,
        "Wrote {name}. Edit it, and try it with `gridlock check` and `gridlock play`."
    )?;
    Ok(())
}

/// Writes a file that is not there yet, and gives its name as it can be shown.
pub fn create(path: &Path, text: &str) -> Result<String, Error> {
    let name = printable(&path.to_string_lossy());
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::new(format!("{name} is there already"))
            .with_help("name a new file, or remove that one"),
        _ => Error::io("create", path, &error),
    })?;
    if let Err(error) = file.write_all(text.as_bytes()) {
        // Half a file would only be in the way of the next try.
        let _ = fs::remove_file(path);
        return Err(Error::io("write", path, &error));
    }
    Ok(name)
}
