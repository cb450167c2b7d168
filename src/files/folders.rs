//! Where the game keeps a user's files, and how it writes them safely.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write as _},
    path::{Path, PathBuf},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use etcetera::BaseStrategy;
use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::Error;

/// Added to the name of a file while it is being written.
const STAGED: &str = "gridlock-new";
/// No write takes this long, so a staged file that is older was left by a kill.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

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
    sweep(&folder);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(folder.join(format!("{}-{:09}.jsonl", now.as_secs(), now.subsec_nanos())))
}

/// Where a guest keeps something about `subject`. It is hashed, so that no name becomes a path.
pub fn seat_file(subject: &str) -> Result<PathBuf, Error> {
    Ok(data("seats")?.join(&blake3::hash(subject.as_bytes()).to_hex()[..32]))
}

/// Removes the staged files and the locks that nothing will come back for.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let has_extension = |wanted| path.extension().is_some_and(|it| it == wanted);
        let is_staged =
            has_extension(STAGED) || entry.file_name().to_string_lossy().starts_with(".tmp");
        if is_staged && age(&path) > ABANDONED_AFTER {
            let _ = fs::remove_file(path);
        } else if has_extension("lock") && age(&path) > ABANDONED_AFTER {
            drop(Lock::take(path));
        }
    }
}

/// How long ago a file was last changed; nothing if that is not known.
pub fn age(path: &Path) -> Duration {
    let modified = path.metadata().and_then(|it| it.modified());
    modified.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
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

/// The file that goes with a record, by whichever link that is reached.
pub fn beside(record: &Path, extension: &str) -> PathBuf {
    extended(&record.canonicalize().unwrap_or_else(|_| record.into()), extension)
}

/// `path` with one more extension, or its hash with that if the name would be too long.
fn extended(path: &Path, extension: &str) -> PathBuf {
    const LONGEST_NAME: usize = 255;
    let name = path.file_name().unwrap_or_default();
    if name.len() + 1 + extension.len() <= LONGEST_NAME {
        return path.with_added_extension(extension);
    }
    path.with_file_name(format!("{}.{extension}", blake3::hash(name.as_encoded_bytes())))
}

/// A file beside `path` that holds `bytes`, is on disk, and only its owner can read. Its name is
/// always the same, so the next write takes over whatever a kill left.
pub(super) fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    unstage(path);
    let name = extended(path, STAGED);
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(&name)?;
    let mut staged = NamedTempFile::from_parts(file, TempPath::try_from_path(name)?);
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_data()?;
    Ok(staged)
}

pub(super) fn unstage(path: &Path) {
    let _ = fs::remove_file(extended(path, STAGED));
}

/// Until its folder is on disk, a power cut can undo the renaming of a file.
pub(super) fn sync_folder_of(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows opens no folder in this way, and some file systems sync none.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported
            ) =>
        {
            Ok(())
        }
        synced => synced,
    }
}

/// Replaces a small private file whole, or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        stage(path, bytes)?.persist(path)?;
        sync_folder_of(path)
    };
    write().map_err(|error| Error::io("write", path, &error))
}

/// Holds an empty file against other processes, and removes it when dropped. It is a file of its
/// own because on Windows a locked one cannot be read.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Fails with `WouldBlock` if another has it.
    pub fn take(path: PathBuf) -> io::Result<Self> {
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // Some file systems have no locks, and that is no reason to refuse to save.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(ErrorKind::WouldBlock.into());
            }
            // The last holder may have removed the file just as it was opened here.
            let file = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == file => return Ok(Self { path, _file: file }),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One with something in it was there before, and is not ours.
        if self.path.metadata().is_ok_and(|it| it.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
