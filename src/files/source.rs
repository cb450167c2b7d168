//! Turns a file as people save it into clean text.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{
    Error, builtin,
    diagnostics::{Message, printable},
    disk,
};

const MAX_MEBIBYTES: u64 = 32;

/// Text with LF line ends and no byte-order mark, and what to call it in messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The folder of its file. Text from anywhere else, such as a record, can name no file.
    pub folder: Option<PathBuf>,
}

/// A scenario as it is sent to where none of this machine's files are.
pub(crate) enum Portable {
    /// By its name.
    BuiltIn(String),
    Text(String),
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        Self { name: printable(name), text, folder: None }
    }

    /// A file, or else the built-in scenario of that name.
    pub fn scenario(path: &Path) -> Result<Self, Error> {
        let name = path.to_string_lossy();
        if disk::exists(path) && !disk::is_dir(path) {
            return Self::read(path);
        }
        if let Some(source) = builtin::find(&name) {
            return Ok(source);
        }
        Self::read(path).map_err(|error| {
            if disk::exists(path) || path.components().count() > 1 {
                return error;
            }
            error.with_help(&builtin::help_for(&name))
        })
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::read_at_most(path, MAX_MEBIBYTES)
    }

    /// `flatten` gives a file's text with all that it uses in it.
    pub fn portable(
        self,
        flatten: impl FnOnce(Self) -> Result<String, Error>,
    ) -> Result<Portable, Error> {
        match self.folder {
            None => Ok(Portable::BuiltIn(self.name)),
            Some(_) => flatten(self).map(Portable::Text),
        }
    }

    pub(super) fn read_at_most(path: &Path, mebibytes: u64) -> Result<Self, Error> {
        let source = Self::decode(&path.to_string_lossy(), &read_bytes(path, mebibytes)?)?;
        Ok(Self { folder: path.parent().map(Path::to_owned), ..source })
    }

    fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        // A byte-order mark overrides this. The first release read UTF-16 without one, too.
        let unmarked = match bytes {
            [1..=0x7f, 0, ..] => UTF_16LE,
            [0, 1..=0x7f, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let (text, encoding, is_damaged) = unmarked.decode(bytes);
        let source = Self::new(name, &text);
        let Some(spot) = source.text.find('\u{fffd}').filter(|_| is_damaged) else {
            return Ok(source);
        };
        let message = Message::error(spot..spot + 3, format!("this is not {}", encoding.name()));
        let help = "the file may be cut short, or in a legacy encoding such as Windows-1252: save it as UTF-8";
        Err(Error::at(&source, message.with_help(help)))
    }
}

/// All of a file, unless it has more than so many `mebibytes`.
pub(super) fn read_bytes(path: &Path, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let failed = |error| Error::io("read", path, &error);
    let (name, most) = (path.display(), mebibytes << 20);
    let file = disk::open(path).map_err(failed)?;
    let stated = disk::size(path);
    let mut bytes = Vec::new();
    if stated <= most {
        // Pipes and devices state no size.
        file.take(most + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if stated.max(bytes.len() as u64) > most {
        return Err(Error::new(format!("{name} is larger than the limit of {mebibytes} MiB")));
    }
    Ok(bytes)
}
