//! Where an arena keeps the records of its matches.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::names;
use crate::{cli::args, files::Error, rules::Seed};

const EXTENSION: &str = "jsonl";

pub struct Records {
    folder: PathBuf,
    scenarios: Vec<String>,
    bots: Vec<String>,
}

impl Records {
    /// Makes the folder. One that has records is refused now, not at the first name that is taken.
    pub fn new(folder: &Path, args: &args::Arena) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
        let entries = fs::read_dir(folder).map_err(|error| Error::io("read", folder, &error))?;
        if entries.flatten().any(|entry| entry.path().extension() == Some(EXTENSION.as_ref())) {
            return Err(Error::new(format!("{} has records in it already", folder.display()))
                .with_help("a record is never overwritten: choose another folder"));
        }
        let stem = |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self {
            folder: folder.into(),
            scenarios: names::for_files(args.scenarios.iter().map(stem)),
            bots: names::for_files(args.bots.iter().cloned()),
        })
    }

    /// For the match in which those bots have the first team and the second.
    pub fn path(&self, scenario: usize, seed: Seed, sides: [usize; 2]) -> PathBuf {
        let (scenario, [first, second]) =
            (&self.scenarios[scenario], sides.map(|it| &self.bots[it]));
        self.folder.join(format!("{scenario}-{seed}-{first}-{second}.{EXTENSION}"))
    }
}
