//! Where an arena keeps the records of its matches.

use std::path::{Path, PathBuf};

use super::names;
use crate::{
    cli::{
        args,
        record_folder::{self, EXTENSION},
    },
    files::Error,
    rules::Seed,
};

pub struct Records {
    folder: PathBuf,
    scenarios: Vec<String>,
    bots: Vec<String>,
}

impl Records {
    pub fn new(folder: &Path, args: &args::Arena) -> Result<Self, Error> {
        record_folder::prepare(folder)?;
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
