//! Files in a browser. The game's own are in `localStorage`, which answers at once and takes each
//! value whole or not at all. Those that the player has opened are in memory, until the tab closes.
//!
//! A file's key is `gridlock/` and its path. Its value is the time of its last change, in
//! milliseconds since 1970, a space, and a character for each of its bytes in gzip.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    io::{self, Cursor, ErrorKind},
    path::{Component, Path, PathBuf},
    rc::Rc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use js_sys::Reflect;
use web_sys::Storage;

use crate::files::{Error, gzip};

/// Other pages of the same site share the storage.
const PREFIX: &str = "gridlock/";
const OPENED_FOLDER: &str = "opened";
/// A value that another page has altered must not unpack to fill the memory.
const MOST_BYTES: usize = 1 << 30;

thread_local! {
    static OPENED: RefCell<BTreeMap<OsString, Rc<[u8]>>> = RefCell::default();
}

/// Takes a file that the player has opened, and gives its path.
pub fn take_in(name: &str, bytes: Vec<u8>) -> PathBuf {
    OPENED.with_borrow_mut(|opened| opened.insert(name.into(), bytes.into()));
    Path::new(OPENED_FOLDER).join(name)
}

/// A browser tells only the names of files, so the folders in a scenario's paths are passed over.
fn opened(path: &Path) -> Option<Rc<[u8]>> {
    let name = path.file_name().filter(|_| path.starts_with(OPENED_FOLDER))?;
    OPENED.with_borrow(|opened| opened.get(name).cloned())
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser does not let this page store anything"))
}

fn key(path: &Path) -> String {
    format!("{PREFIX}{}", path.display())
}

/// The time, and the packed bytes.
fn stored(path: &Path) -> Option<(u64, String)> {
    let value = storage().ok()?.get_item(&key(path)).ok()??;
    let (time, packed) = value.split_once(' ').unwrap_or_default();
    Some((time.parse().unwrap_or_default(), packed.into()))
}

fn store(path: &Path, packed: &str) -> io::Result<()> {
    let time = now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    storage()?
        .set_item(&key(path), &format!("{time} {packed}"))
        .map_err(|_| io::Error::other("the browser's storage is full, so delete some past matches"))
}

pub fn home() -> Result<PathBuf, Error> {
    Ok(PathBuf::new())
}

pub fn now() -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(js_sys::Date::now() as u64)
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    if let Some(bytes) = opened(path.as_ref()) {
        return Ok(bytes.to_vec());
    }
    let Some((_, packed)) = stored(path.as_ref()) else { return Err(not_found(path.as_ref())) };
    let packed: Vec<_> = packed.chars().map(|byte| byte as u8).collect();
    gzip::unpack(&packed, MOST_BYTES)
}

fn not_found(path: &Path) -> io::Error {
    let why = if path.starts_with(OPENED_FOLDER) {
        "it has not been opened since this page was loaded; open it, and then try this again"
    } else {
        "this browser has no such file"
    };
    io::Error::new(ErrorKind::NotFound, why)
}

pub fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    read(path).map(Cursor::new)
}

pub fn is_file(path: &Path) -> bool {
    let is_stored = storage().is_ok_and(|it| Reflect::has(&it, &key(path).into()) == Ok(true));
    is_stored || opened(path).is_some()
}

pub use is_file as exists;

pub fn is_absent(path: &Path) -> io::Result<bool> {
    Ok(!is_file(path))
}

/// Any folder that an opened scenario names is there, since its files are found by name.
pub fn is_dir(path: &Path) -> bool {
    let is_opened = path.starts_with(OPENED_FOLDER) && path.extension().is_none();
    !is_file(path) && (is_opened || stored_paths().any(|stored| stored.starts_with(path)))
}

/// Whether what is written there can be read again. An opened file is only a copy in memory.
pub fn is_lasting(path: &Path) -> bool {
    !path.starts_with(OPENED_FOLDER)
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
}

/// 0 if it is not known, as of a file that is stored packed.
pub fn size(path: &Path) -> u64 {
    opened(path).map_or(0, |bytes| bytes.len() as u64)
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    stored(path).map(|(time, _)| UNIX_EPOCH + Duration::from_millis(time))
}

pub fn touch(path: &Path) {
    if let Some((_, packed)) = stored(path) {
        let _ = store(path, &packed);
    }
}

fn stored_paths() -> impl Iterator<Item = PathBuf> {
    let keys = storage().into_iter().flat_map(|storage| {
        (0..storage.length().unwrap_or(0)).filter_map(move |index| storage.key(index).ok()?)
    });
    keys.filter_map(|key| key.strip_prefix(PREFIX).map(PathBuf::from))
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    stored_paths().filter(|path| path.parent() == Some(folder)).collect()
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = absolute(path)?;
    if is_file(&path) || is_dir(&path) { Ok(path) } else { Err(not_found(&path)) }
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path.as_ref().components().filter(|part| *part != Component::CurDir).collect())
}

/// A folder is only a part of its files' names.
pub fn create_dir_all(_folder: impl AsRef<OsStr>) -> io::Result<()> {
    Ok(())
}

/// No write leaves anything half done.
pub fn sweep(_folder: &Path) {}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let packed = gzip::pack(bytes, gzip::QUICKLY);
    store(path, &packed.into_iter().map(char::from).collect::<String>())
}

pub use replace as rewrite;

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    let removed = storage()?.remove_item(&key(path.as_ref()));
    removed.map_err(|_| io::Error::other("the browser refuses"))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (_, packed) = stored(from).ok_or_else(|| not_found(from))?;
    store(to, &packed)?;
    remove_file(from)
}

/// Browsers have locks only on secure pages, and none is needed: a tab reads, changes and writes a
/// file in one go, and a seat goes to the tab that came last.
pub struct Lock;

impl Lock {
    pub fn take(_path: PathBuf) -> io::Result<Self> {
        Ok(Self)
    }
}
