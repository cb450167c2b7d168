//! The system's files, and how they are written safely.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write as _},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};
pub use std::{
    fs::{canonicalize, create_dir_all, read, remove_file, rename},
    path::absolute,
};

use etcetera::BaseStrategy;
use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use crate::files::{Error, folders::extended};

/// Added to the name of a file while it is being written.
const STAGED: &str = "gridlock-new";
/// No write takes this long, so a staged file that is older was left by a kill.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// `GRIDLOCK_HOME`, or else the platform's data folder.
pub fn home() -> Result<PathBuf, Error> {
    if let Some(home) = std::env::var_os("GRIDLOCK_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    match etcetera::base_strategy::choose_native_strategy() {
        Ok(platform) => Ok(platform.data_dir().join("gridlock")),
        Err(error) => {
            Err(Error::new(format!("there is no data folder: {error}"))
                .with_help("set GRIDLOCK_HOME"))
        }
    }
}

pub fn now() -> SystemTime {
    SystemTime::now()
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A link that leads nowhere is there, too.
pub fn is_absent(path: &Path) -> io::Result<bool> {
    match path.symlink_metadata() {
        Ok(_) => Ok(false),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        Err(error) => Err(error),
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// Whether what is written there can be read again, as it cannot from a pipe.
pub fn is_lasting(path: &Path) -> bool {
    path.is_file() || !path.exists()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

/// 0 if it is not known, as of a pipe or a device.
pub fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |it| it.len())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// How long ago a file was last changed; nothing if that is not known.
pub fn age(path: &Path) -> Duration {
    modified(path).and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

/// Has an ordinary file count as changed now.
pub fn touch(path: &Path) {
    if path.is_file() {
        let file = File::options().write(true).open(path);
        let _ = file.and_then(|file| file.set_modified(now()));
    }
}

/// What is in a folder, in no order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Removes the staged files and the locks that nothing will come back for.
pub fn sweep(folder: &Path) {
    for path in entries(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let has_extension = |wanted| path.extension().is_some_and(|it| it == wanted);
        let is_staged = has_extension(STAGED) || name.starts_with(".tmp");
        if is_staged && age(&path) > ABANDONED_AFTER {
            let _ = fs::remove_file(path);
        } else if has_extension("lock") && age(&path) > ABANDONED_AFTER {
            drop(Lock::take(path));
        }
    }
}

/// A file beside `path` that holds `bytes`, is on disk, and only its owner can read. Its name is
/// always the same, so the next write takes over whatever a kill left.
pub fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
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

pub fn unstage(path: &Path) {
    let _ = fs::remove_file(extended(path, STAGED));
}

/// Until its folder is on disk, a power cut can undo the renaming of a file.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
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

/// Whole, or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    stage(path, bytes)?.persist(path)?;
    sync_folder_of(path)
}

/// As [`replace`], for a file that is the user's: it keeps its permissions, and a link to it stays.
pub fn rewrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_new = is_absent(path)?;
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // This refuses a file that is read-only, and gives a new one the usual permissions.
    let file = File::options().append(true).create(true).open(path)?;
    let permissions = file.metadata()?.permissions();
    drop(file);
    let real = canonicalize(path)?;
    if is_new {
        remove_file(&real)?;
    }
    let staged = stage(&real, bytes)?;
    staged.as_file().set_permissions(permissions)?;
    staged.persist(&real)?;
    sync_folder_of(&real)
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
