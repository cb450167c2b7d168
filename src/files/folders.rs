//! Where the game keeps a user's files.

use std::{
    fs,
    io::Write as _,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use etcetera::BaseStrategy;

use super::Error;

/// A file or folder in `GRIDLOCK_HOME`, or else in the platform's data folder.
pub fn data(name: &str) -> Result<PathBuf, Error> {
    if let Some(home) = std::env::var_os("GRIDLOCK_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(name));
    }
    match etcetera::base_strategy::choose_native_strategy() {
        Ok(platform) => Ok(platform.data_dir().join("gridlock").join(name)),
        Err(error) => {
            Err(Error::new(format!("there is no data folder: {error}"))
                .with_help("set GRIDLOCK_HOME"))
        }
    }
}

/// A path for a new match's record. It is made of numbers, so no name ever becomes a path.
pub fn new_record() -> Result<PathBuf, Error> {
    let folder = data("matches")?;
    fs::create_dir_all(&folder).map_err(|error| Error::io("create", &folder, &error))?;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(folder.join(format!("{}-{:09}.jsonl", now.as_secs(), now.subsec_nanos())))
}

/// The files in one of the user's folders that have that extension, by name.
pub fn list(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries =
        data(folder).ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    let wanted = |path: &PathBuf| {
        path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(wanted).collect();
    paths.sort();
    paths
}

/// A file beside `path` that holds `bytes`, is on disk, and only its owner can read.
pub(super) fn stage(path: &Path, bytes: &[u8]) -> std::io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Asked first, so that the error does not name the temporary file.
    fs::metadata(folder)?;
    let mut staged = tempfile::NamedTempFile::new_in(folder)?;
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_data()?;
    Ok(staged)
}

/// Replaces a small private file whole, or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        stage(path, bytes)?.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Error::io("write", path, &error))
}
