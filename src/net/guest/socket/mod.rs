//! A guest's WebSocket, the system's or a browser's, and the host's messages in it.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod backend;

use std::{io::ErrorKind, time::Duration};

pub use self::backend::{READ_AHEAD, Socket, sleep, spawn};
use super::error::{LinkError, unreachable, untrusted};
use crate::{
    files::{gzip, printable},
    net::protocol::{Cause, ToGuest},
};

/// Room for a bare turn of the most units, each with the longest names and orders.
const MAX_RECEIVED: usize = 256 << 20;
/// The first answer may take this long if its bytes keep coming.
const LONGEST_ANSWER: Duration = Duration::from_secs(600);

/// `None` if the `work` takes longer.
pub async fn within<T>(time: Duration, work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        done = work => Some(done),
        () = sleep(time) => None,
    }
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, LinkError> {
    gzip::unpack(packed, MAX_RECEIVED).map_err(|why| match why.kind() {
        ErrorKind::FileTooLarge => {
            untrusted(format!("a message was larger than the limit of {MAX_RECEIVED} bytes"))
        }
        _ => untrusted(format!("it sent a malformed message: {why}")),
    })
}

fn decode(json: &[u8]) -> Result<(ToGuest, usize), LinkError> {
    match serde_json::from_slice(json) {
        Ok(ToGuest::Refused { cause: Cause::Unavailable, message, fatal: true }) => {
            Err(unreachable(shown(&message)))
        }
        Ok(ToGuest::Refused { cause, message, fatal: true }) => {
            Err(LinkError::Refused(cause, shown(&message)))
        }
        Ok(message) => Ok((message, json.len())),
        Err(error) => Err(untrusted(format!("it sent a malformed message: {error}"))),
    }
}

/// A host's reason, fit to be shown. That for a faulty scenario has several lines.
fn shown(reason: &str) -> String {
    let start: String = reason.chars().take(4000).collect();
    start.lines().take(60).map(printable).collect::<Vec<_>>().join("\n")
}
