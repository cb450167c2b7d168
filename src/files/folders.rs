//! Where the game keeps a user's files.

use std::{
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use super::{Error, disk};

/// A file or folder in the user's data folder.
pub fn data(name: &str) -> Result<PathBuf, Error> {
    Ok(disk::home()?.join(name))
}

/// A path for a new match's record.
pub fn new_record() -> Result<PathBuf, Error> {
    new_file("matches", "jsonl")
}

/// A path in one of the user's folders. It is made of numbers, so no name ever becomes a path.
pub fn new_file(folder: &str, extension: &str) -> Result<PathBuf, Error> {
    let folder = data(folder)?;
    disk::create_dir_all(&folder).map_err(|error| Error::io("create", &folder, &error))?;
    disk::sweep(&folder);
    let now = disk::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(folder.join(format!("{}-{:09}.{extension}", now.as_secs(), now.subsec_nanos())))
}

/// The words of a title, as any system takes them.
pub fn file_name(title: &str, extension: &str) -> String {
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words).join("-").to_lowercase();
    format!("{}.{extension}", if stem.is_empty() { "gridlock" } else { &stem })
}

/// Where a guest keeps something about `subject`. It is hashed, so that no name becomes a path.
pub fn seat_file(subject: &str) -> Result<PathBuf, Error> {
    Ok(data("seats")?.join(&blake3::hash(subject.as_bytes()).to_hex()[..32]))
}

/// The files in one of the user's folders that have that extension, by name.
pub fn list(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut paths = data(folder).map(|folder| disk::entries(&folder)).unwrap_or_default();
    paths.retain(|path| {
        disk::is_file(path) && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    });
    paths.sort();
    paths
}

/// The file that goes with a record, by whichever link that is reached.
pub fn beside(record: &Path, extension: &str) -> PathBuf {
    extended(&disk::canonicalize(record).unwrap_or_else(|_| record.into()), extension)
}

/// `path` with one more extension, or its hash with that if the name would be too long.
pub(super) fn extended(path: &Path, extension: &str) -> PathBuf {
    const LONGEST_NAME: usize = 255;
    let name = path.file_name().unwrap_or_default();
    if name.len() + 1 + extension.len() <= LONGEST_NAME {
        return path.with_added_extension(extension);
    }
    path.with_file_name(format!("{}.{extension}", blake3::hash(name.as_encoded_bytes())))
}

/// Replaces a small private file whole, or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    disk::replace(path, bytes).map_err(|error| Error::io("write", path, &error))
}
