//! The server's log: one JSON object a line. An entry has no field for a secret, a name or chat.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
    time::{Duration, SystemTime},
};

use serde::Serialize;

use super::charter::Label;
use crate::net::protocol::Cause;

/// While nobody reads the log, lines beyond these are counted and dropped.
const BACKLOG: usize = 4096;
const LAST_LINES_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum LogEntry<'a> {
    Started { listen: SocketAddr, rooms: usize, max_connections: usize },
    Created { room: &'a Label, ruleset: &'a str, listed: bool, address: IpAddr },
    Joined { room: &'a Label, seat: u8 },
    Left { room: &'a Label, seat: u8 },
    Finished { room: &'a Label, turns: u32 },
    Expired { room: &'a Label },
    Refused { address: IpAddr, cause: Cause },
    Failed { room: &'a Label, error: &'a str },
    Stopped,
}

#[derive(Serialize)]
struct Line<'a> {
    time: String,
    #[serde(flatten)]
    entry: &'a LogEntry<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines_dropped: Option<u64>,
}

pub struct Log {
    /// Each with whether it is the last.
    lines: SyncSender<(String, bool)>,
    dropped: AtomicU64,
}

pub struct LogLines(Receiver<(String, bool)>);

/// The thread that writes the lines.
pub struct Logging(Receiver<()>);

pub fn channel() -> (Log, LogLines) {
    let (lines, written) = mpsc::sync_channel(BACKLOG);
    (Log { lines, dropped: AtomicU64::new(0) }, LogLines(written))
}

impl Log {
    /// It never waits.
    pub fn write(&self, entry: LogEntry<'_>) {
        let dropped = self.dropped.swap(0, Relaxed);
        let line = Line {
            time: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            entry: &entry,
            lines_dropped: (dropped > 0).then_some(dropped),
        };
        let text = serde_json::to_string(&line).expect("entries have only text keys");
        if self.lines.try_send((text, matches!(entry, LogEntry::Stopped))).is_err() {
            self.dropped.fetch_add(dropped + 1, Relaxed);
        }
    }
}

impl LogLines {
    pub fn write_with(self, mut write_line: impl FnMut(String) + Send + 'static) -> Logging {
        let (done, finished) = mpsc::channel();
        std::thread::spawn(move || {
            for (line, is_last) in self.0 {
                write_line(line);
                if is_last {
                    break;
                }
            }
            let _ = done.send(());
        });
        Logging(finished)
    }
}

impl Logging {
    /// Waits a little for the last line. A log that nobody reads must not keep the server alive.
    pub fn finish(self) {
        let _ = self.0.recv_timeout(LAST_LINES_TIME);
    }
}
