//! What only the host knows: the code, the seats' tokens, its own key and its terms. They are kept
//! beside the record, for a host that resumes, and never in it, because that goes to every guest.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

use crate::{
    files::{
        Error, Format, folders,
        record::{Loaded, key_files},
    },
    net::protocol::DEFAULT_PORT,
    rules::SeatId,
};

/// Without the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 10;
const TOKEN_LENGTH: usize = 26;

/// How a match is hosted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub listen: SocketAddr,
    pub require_code: bool,
    /// In place of the scenario's planning time; 0 for no limit.
    pub timer: Option<u32>,
    /// The seconds that a guest may be gone before a bot takes the seat.
    pub takeover: Option<u32>,
    /// The number of the seat that the hosting window plays.
    pub own_seat: Option<u8>,
}

impl Default for Terms {
    fn default() -> Self {
        let listen = (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into();
        Self { listen, require_code: false, timer: None, takeover: None, own_seat: None }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Keys {
    #[serde(skip)]
    path: Option<PathBuf>,
    /// Tells a file left by another match from this one's.
    seed: String,
    code: Option<String>,
    tokens: Vec<Option<String>>,
    /// Whoever has it may pause.
    key: Option<String>,
    terms: Option<Terms>,
    #[serde(default)]
    paused: bool,
}

impl Keys {
    pub(super) fn new<R: Format>(loaded: &Loaded<R>) -> Self {
        let (seed, tokens) = (loaded.seed().to_string(), vec![None; loaded.seats().len()]);
        Self { seed, tokens, ..Self::default() }
    }

    /// Those of a match that was being hosted, and whose guests have not all been told the result.
    pub fn stored<R: Format>(loaded: &Loaded<R>) -> Result<Option<Self>, Error> {
        let Some(record) = loaded.origin() else { return Ok(None) };
        let stored = key_files(record).into_iter().find(|path| path.exists());
        let Some(path) = stored else { return Ok(None) };
        let bytes = std::fs::read(&path).map_err(|error| Error::io("read", &path, &error))?;
        let keys: Self = serde_json::from_slice(&bytes).map_err(|why| {
            Error::new(format!("{} is damaged: {why}", path.display()))
                .with_help("delete it and any .pending file beside it: guests then take their seats and plan anew")
        })?;
        let is_of_this_match =
            keys.seed == loaded.seed().to_string() && keys.tokens.len() == loaded.seats().len();
        Ok(is_of_this_match.then_some(keys))
    }

    /// Makes the secrets that are missing, and stores everything beside `record`.
    pub(super) fn issue(
        &mut self,
        record: &Path,
        terms: Terms,
        needs_code: bool,
    ) -> Result<(), Error> {
        if needs_code && self.code.is_none() {
            self.code = Some(secret(CODE_LENGTH)?);
        }
        if self.key.is_none() {
            self.key = Some(secret(TOKEN_LENGTH)?);
        }
        self.terms = Some(terms);
        let [path, _] = key_files(record);
        self.path = record.is_file().then_some(path);
        self.store()
    }

    fn store(&self) -> Result<(), Error> {
        let Some(path) = &self.path else { return Ok(()) };
        folders::replace(path, serde_json::json!(self).to_string().as_bytes())
    }

    /// Deletes the file, which a finished match has no use for.
    pub(super) fn discard(self) {
        if let Some(path) = self.path {
            let _ = std::fs::remove_file(path);
        }
    }

    /// As it was last hosted. A file of the first release does not say.
    pub fn terms(&self) -> Option<Terms> {
        self.terms
    }

    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// There is one once a guest has claimed the seat.
    pub fn token(&self, seat: SeatId) -> Option<&str> {
        self.tokens.get(seat.index())?.as_deref()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) -> Result<(), Error> {
        self.paused = is_paused;
        self.store()
    }

    pub(super) fn accepts_code(&self, offered: Option<&str>) -> bool {
        self.code().is_none_or(|code| offered.is_some_and(|offered| is_same(code, offered)))
    }

    pub(super) fn accepts_key(&self, offered: &str) -> bool {
        self.key().is_some_and(|key| is_same(key, offered))
    }

    pub(super) fn accepts_token(&self, seat: SeatId, offered: &str) -> bool {
        self.token(seat).is_some_and(|token| is_same(token, offered))
    }

    /// The seat's token, which is on disk before any guest learns it.
    pub(super) fn claim(&mut self, seat: SeatId) -> Result<String, Error> {
        if let Some(token) = self.token(seat) {
            return Ok(token.into());
        }
        let token = secret(TOKEN_LENGTH)?;
        self.tokens[seat.index()] = Some(token.clone());
        self.store()?;
        Ok(token)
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
