//! Work that has not been saved, as it is stored between the saves.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Editor, Symmetry};
use crate::files::{Error, disk, folders};

const FOLDER: &str = "drafts";

#[derive(Serialize, Deserialize)]
pub struct Backup {
    format: u32,
    pub title: String,
    /// The file that it is for, if it has one yet.
    pub path: Option<PathBuf>,
    /// Where its libraries and pictures are.
    pub(super) folder: Option<PathBuf>,
    /// What that file held when it was last read or written.
    pub(super) on_disk: Option<String>,
    pub(super) text: String,
    /// Without it, the next stroke would spoil an even map.
    #[serde(default)]
    pub(super) symmetry: Symmetry,
}

impl Backup {
    const FORMAT: u32 = 1;

    pub(super) fn new(editor: &Editor, path: Option<PathBuf>, on_disk: Option<String>) -> Self {
        let version = &editor.current;
        // JSON holds only a path that is Unicode. The work matters more than its place.
        let storable = |path: Option<PathBuf>| path.filter(|it| it.to_str().is_some());
        Self {
            format: Self::FORMAT,
            title: version.draft.name().into(),
            path: storable(path),
            folder: storable(version.manuscript.source.folder.clone()),
            on_disk,
            text: version.text(),
            symmetry: editor.desk.symmetry,
        }
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), Error> {
        folders::replace(path, &serde_json::to_vec(self).map_err(Error::new)?)
    }

    /// For one that has none yet.
    pub(super) fn new_path() -> Result<PathBuf, Error> {
        folders::new_file(FOLDER, "json")
    }

    /// Each with its own path, the latest first.
    pub fn all() -> Vec<(PathBuf, Result<Self, Error>)> {
        let mut paths = folders::list(FOLDER, "json");
        paths.sort_by_cached_key(|path| disk::modified(path));
        paths.into_iter().rev().map(|path| (path.clone(), Self::read(&path))).collect()
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let bytes = disk::read(path).map_err(|error| Error::io("read", path, &error))?;
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(backup) if backup.format == Self::FORMAT => Ok(backup),
            _ => {
                Err(Error::new(format!("{} is damaged, or from a newer Gridlock", path.display())))
            }
        }
    }
}
