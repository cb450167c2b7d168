//! Turns a file as people save it into clean text.

use std::{fs::File, io::Read, path::Path};

use super::{
    Error, builtin,
    diagnostics::{Finding, printable, suggest},
    puzzle,
};

const MAX_BYTES: u64 = 32 << 20;

/// Text with LF line ends and no byte-order mark, and what to call it in messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        Self { name: printable(name), text }
    }

    /// A file, or else the built-in scenario of that name.
    pub fn scenario(path: &Path) -> Result<Self, Error> {
        let name = path.to_string_lossy();
        if path.exists() && !path.is_dir() {
            return Self::read(path);
        }
        if let Some(source) = builtin::find(&name).or_else(|| puzzle::find(&name)) {
            return Ok(source);
        }
        Self::read(path).map_err(|error| {
            if path.exists() || path.components().count() > 1 {
                return error;
            }
            match suggest(&name, builtin::names()) {
                Some(near) => error.with_help(&format!("did you mean the built-in `{near}`?")),
                None => error.with_help("`gridlock list` names the built-in scenarios"),
            }
        })
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let failed = |error| Error::io("read", path, &error);
        let file = File::open(path).map_err(failed)?;
        let stated = file.metadata().map_err(failed)?.len();
        let mut bytes = Vec::new();
        if stated <= MAX_BYTES {
            // Pipes and devices state no size.
            file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
        }
        if stated.max(bytes.len() as u64) > MAX_BYTES {
            return Err(Error::new(format!(
                "{} is larger than the limit of 32 MiB",
                path.display()
            )));
        }
        Self::decode(&path.to_string_lossy(), &bytes)
    }

    fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let unit: fn([u8; 2]) -> u16 = match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(
                    Error::new(format!("{name} is saved as UTF-32")).with_help("save it as UTF-8")
                );
            }
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
            _ => return Self::decode_utf8(name, bytes),
        };
        let (pairs, rest) = bytes.as_chunks();
        match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
            Ok(text) if rest.is_empty() => Ok(Self::new(name, &text)),
            _ => Err(Error::new(format!("{name} begins as UTF-16, but is damaged or cut short"))),
        }
    }

    fn decode_utf8(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let good = match std::str::from_utf8(bytes) {
            Ok(text) => return Ok(Self::new(name, text)),
            Err(error) => error.valid_up_to(),
        };
        let spot = Self::new(name, &String::from_utf8_lossy(&bytes[..good])).text.len();
        let shown = &bytes[..bytes.len().min(good + 200)];
        let finding =
            Finding::error(spot..spot + 3, format!("byte {:#04x} is not UTF-8", bytes[good]))
                .with_help(
                    "the file may be in a legacy encoding such as Windows-1252: save it as UTF-8",
                );
        Err(Error::of(&Self::new(name, &String::from_utf8_lossy(shown)), vec![finding]))
    }
}
