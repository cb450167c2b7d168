//! The code and the seats' tokens. They are kept beside the record, for a host that resumes, and
//! never in it, because the record goes to every guest.

use std::path::{Path, PathBuf};

use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

use crate::{
    files::{Error, Format, folders, record::Loaded},
    rules::SeatId,
};

/// Without the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 10;
const TOKEN_LENGTH: usize = 26;

#[derive(Serialize, Deserialize)]
pub struct Keys {
    #[serde(skip)]
    path: Option<PathBuf>,
    /// Tells a file left by another match from this one's.
    seed: String,
    code: Option<String>,
    tokens: Vec<Option<String>>,
}

impl Keys {
    pub fn open<R: Format>(
        record: &Path,
        loaded: &Loaded<R>,
        needs_code: bool,
    ) -> Result<Self, Error> {
        let path = record.is_file().then(|| Self::beside(record));
        let (seed, seats) = (loaded.seed.to_string(), loaded.seats.len());
        let stored = loaded.origin().and_then(|record| {
            serde_json::from_slice(&std::fs::read(Self::beside(record)).ok()?).ok()
        });
        let stored = stored.filter(|keys: &Self| keys.seed == seed && keys.tokens.len() == seats);
        let mut keys =
            stored.unwrap_or(Self { path: None, seed, code: None, tokens: vec![None; seats] });
        if needs_code && keys.code.is_none() {
            keys.code = Some(secret(CODE_LENGTH)?);
        }
        keys.path = path;
        keys.store().map(|()| keys)
    }

    pub fn beside(record: &Path) -> PathBuf {
        record.with_added_extension("keys")
    }

    fn store(&self) -> Result<(), Error> {
        let json = serde_json::json!(self).to_string();
        self.path.as_ref().map_or(Ok(()), |path| folders::replace(path, json.as_bytes()))
    }

    /// Deletes the file, which a finished match has no use for.
    pub fn discard(self) {
        let _ = self.path.map(std::fs::remove_file);
    }

    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    pub fn accepts_code(&self, offered: Option<&str>) -> bool {
        self.code.as_ref().is_none_or(|code| offered.is_some_and(|offered| is_same(code, offered)))
    }

    pub fn accepts_token(&self, seat: SeatId, offered: &str) -> bool {
        self.tokens[seat.index()].as_ref().is_some_and(|token| is_same(token, offered))
    }

    pub fn is_claimed(&self, seat: SeatId) -> bool {
        self.tokens[seat.index()].is_some()
    }

    pub fn claimed(&self) -> impl Iterator<Item = bool> {
        self.tokens.iter().map(Option::is_some)
    }

    /// The seat's token, which is on disk before any guest learns it.
    pub fn claim(&mut self, seat: SeatId) -> Result<String, Error> {
        if let Some(token) = &self.tokens[seat.index()] {
            return Ok(token.clone());
        }
        let token = secret(TOKEN_LENGTH)?;
        self.tokens[seat.index()] = Some(token.clone());
        self.store().map(|()| token)
    }
}

fn secret(length: usize) -> Result<String, Error> {
    let mut bytes = vec![0; length];
    SysRng
        .try_fill_bytes(&mut bytes)
        .map_err(|error| Error::new(format!("the system has no randomness: {error}")))?;
    Ok(bytes.into_iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
}

/// BLAKE3's hashes compare in constant time.
fn is_same(secret: &str, offered: &str) -> bool {
    blake3::hash(secret.as_bytes()) == blake3::hash(offered.trim().to_ascii_uppercase().as_bytes())
}
