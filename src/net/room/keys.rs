//! What a room knows beyond its match: the code, the seats' tokens, its own key, its terms, the
//! guests' names and their chat. They are kept beside the record, for when the room opens again, and
//! never in it, because that goes to every guest.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    files::{
        Error, Format, folders,
        record::{Loaded, key_files},
    },
    net::{
        protocol::{ChatLine, DEFAULT_PORT},
        secret::{self, TOKEN_LENGTH, is_same},
    },
    rules::SeatId,
};

const CODE_LENGTH: usize = 10;
const CHAT_LINES_KEPT: usize = 50;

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
    #[serde(skip)]
    is_unsaved: bool,
    /// Tells a file left by another match from this one's.
    seed: String,
    code: Option<String>,
    tokens: Vec<Option<String>>,
    /// Whoever has it may pause.
    key: Option<String>,
    terms: Option<Terms>,
    #[serde(default)]
    paused: bool,
    /// By the number of the seat.
    #[serde(default)]
    names: BTreeMap<u8, String>,
    /// The seats whose guests left without a sign of having got their tokens.
    #[serde(default)]
    in_doubt: BTreeSet<u8>,
    #[serde(default)]
    chat: VecDeque<ChatLine>,
}

impl Keys {
    pub fn new<R: Format>(loaded: &Loaded<R>) -> Self {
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
            // Not its message, which may quote a secret.
            Error::new(format!("{} is damaged at column {}", path.display(), why.column()))
                .with_help("delete it and any .pending file beside it: guests then take their seats and plan anew")
        })?;
        let is_of_this_match =
            keys.seed == loaded.seed().to_string() && keys.tokens.len() == loaded.seats().len();
        Ok(is_of_this_match.then_some(keys))
    }

    /// Makes the secrets that are missing.
    pub fn issue(&mut self, terms: Option<Terms>, needs_code: bool) -> Result<(), Error> {
        if needs_code && self.code.is_none() {
            self.code = Some(secret::new(CODE_LENGTH)?);
        }
        if self.key.is_none() {
            self.key = Some(secret::new(TOKEN_LENGTH)?);
        }
        (self.terms, self.is_unsaved) = (terms, true);
        Ok(())
    }

    pub fn keep_beside(&mut self, record: &Path) {
        let [path, _] = key_files(record);
        self.path = record.is_file().then_some(path);
    }

    /// Stores any change. No guest may learn of one before that.
    pub fn save(&mut self) -> Result<(), Error> {
        if let Some(path) = self.path.as_ref().filter(|_| self.is_unsaved) {
            folders::replace(path, serde_json::json!(self).to_string().as_bytes())?;
        }
        self.is_unsaved = false;
        Ok(())
    }

    /// Deletes the file, which a finished match has no use for.
    pub fn discard(&mut self) {
        if let Some(path) = self.path.take() {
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

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        (self.paused, self.is_unsaved) = (is_paused, true);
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

    /// Gives the seat to whoever has `token`, or frees it.
    pub(super) fn set_token(&mut self, seat: SeatId, token: Option<String>) {
        self.names.remove(&seat.0);
        self.in_doubt.remove(&seat.0);
        (self.tokens[seat.index()], self.is_unsaved) = (token, true);
    }

    pub(super) fn is_in_doubt(&self, seat: SeatId) -> bool {
        self.in_doubt.contains(&seat.0)
    }

    pub(super) fn set_in_doubt(&mut self, seat: SeatId, is_in_doubt: bool) {
        self.is_unsaved |=
            if is_in_doubt { self.in_doubt.insert(seat.0) } else { self.in_doubt.remove(&seat.0) };
    }

    pub(super) fn name(&self, seat: SeatId) -> Option<&str> {
        self.names.get(&seat.0).map(String::as_str)
    }

    pub(super) fn set_name(&mut self, seat: SeatId, name: &str) {
        self.is_unsaved |= self.names.insert(seat.0, name.into()).as_deref() != Some(name);
    }

    /// The latest lines.
    pub(super) fn chat(&self) -> &VecDeque<ChatLine> {
        &self.chat
    }

    pub fn add_chat(&mut self, player: Option<String>, name: Option<String>, text: String) {
        let number = self.chat.back().map_or(1, |last| last.number + 1);
        self.chat.push_back(ChatLine { number, player, name, text });
        if self.chat.len() > CHAT_LINES_KEPT {
            self.chat.pop_front();
        }
        self.is_unsaved = true;
    }
}
