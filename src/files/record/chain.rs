//! The checksum that ends each line.
//!
//! The hash of the state cannot notice an edit that leaves the state alone, such as to a blow that
//! missed. So each line also has a `check` of its own bytes and of the check before it.

use serde::Serialize;

const OPENING: &str = ",\"check\":\"";
const DIGITS: usize = 16;

/// The check of the last line so far.
#[derive(Clone, Debug, Default)]
pub struct Chain(String);

impl Chain {
    fn after(&self, body: &[u8]) -> Self {
        let hash = blake3::Hasher::new().update(self.0.as_bytes()).update(body).finalize();
        Self(hash.to_hex()[..DIGITS].to_owned())
    }

    /// `object` as the next line, with its line end.
    pub fn seal(&mut self, object: &impl Serialize) -> String {
        let mut body = serde_json::to_string(object).expect("entries have only text keys");
        body.pop();
        *self = self.after(body.as_bytes());
        format!("{body}{OPENING}{}\"}}\n", self.0)
    }

    /// Moves on past `line` if it is the next line, unaltered.
    pub fn accept(&mut self, line: &[u8]) -> bool {
        let Some(length) = line.len().checked_sub(OPENING.len() + DIGITS + 2) else { return false };
        let (body, ending) = line.split_at(length);
        let next = self.after(body);
        let is_sound = ending == format!("{OPENING}{}\"}}", next.0).as_bytes();
        if is_sound {
            *self = next;
        }
        is_sound
    }
}
