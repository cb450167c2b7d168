//! The places that a link to the web page can lead to. It names them after its `#`, which no host
//! gets to see, so they work wherever the page is. Links get passed on: their forms never change.

use std::io::ErrorKind;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::Compression;

use crate::files::{Error, gzip};

/// A short link must not unpack to fill the memory.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// By its name.
    BuiltIn(String),
    /// A scenario's file.
    Scenario(Vec<u8>),
    /// A record's file.
    Match(Vec<u8>),
    /// By its link, or by its id on the page's own server.
    Room(String),
    /// A match in this browser's storage, by its file's stem.
    Saved(String),
}

impl Place {
    /// `None` for a fragment that is none of the game's.
    pub fn read(fragment: &str) -> Result<Option<Self>, Error> {
        Ok(Some(match fragment.split_once('=') {
            Some(("play", name)) => Self::BuiltIn(name.into()),
            Some(("scenario", packed)) => Self::Scenario(unpack(packed)?),
            Some(("match", packed)) => Self::Match(unpack(packed)?),
            Some(("room", room)) => Self::Room(room.into()),
            Some(("saved", stem)) => Self::Saved(stem.into()),
            _ => return Ok(None),
        }))
    }

    pub fn fragment(&self) -> String {
        match self {
            Self::BuiltIn(name) => format!("play={name}"),
            Self::Scenario(file) => format!("scenario={}", pack(file)),
            Self::Match(file) => format!("match={}", pack(file)),
            Self::Room(room) => format!("room={room}"),
            Self::Saved(stem) => format!("saved={stem}"),
        }
    }
}

fn pack(file: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(gzip::pack(file, Compression::best()))
}

fn unpack(text: &str) -> Result<Vec<u8>, Error> {
    let damaged = || {
        Error::new("this link has been cut short or altered")
            .with_help("some chats shorten long links: ask for the file instead, and choose Open")
    };
    let packed = URL_SAFE_NO_PAD.decode(text).map_err(|_| damaged())?;
    gzip::unpack(&packed, MOST_BYTES).map_err(|why| match why.kind() {
        ErrorKind::FileTooLarge => {
            Error::new("what this link holds is larger than the limit of 32 MiB")
        }
        _ => damaged(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_reads_back_from_its_fragment() {
        for place in [
            Place::BuiltIn("random:7".into()),
            Place::Scenario("Tactics(name: \"Füße\")".into()),
            Place::Match(vec![0, 255, 10]),
            Place::Room("https://example.org/r/AB?x=1".into()),
            Place::Saved("1-2".into()),
        ] {
            assert_eq!(Place::read(&place.fragment()).unwrap(), Some(place));
        }
        assert_eq!(Place::read("top").unwrap(), None);
    }

    #[test]
    fn a_link_that_is_cut_anywhere_says_so() {
        let whole = Place::Match(include_bytes!("links.rs")[..300].into()).fragment();
        for end in "match=".len()..whole.len() {
            let error = Place::read(&whole[..end]).unwrap_err();
            assert!(error.message().contains("cut short"), "{end}");
        }
    }
}
