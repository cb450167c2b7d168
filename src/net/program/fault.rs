//! Why a bot loses its seat.

use std::{process::ExitStatus, time::Duration};

use super::MAX_LINES_PER_TURN;
use crate::{
    net::protocol::{Cause, VERSION},
    rules::Refusal,
};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it stopped before the match was over ({0})")]
    Exited(ExitStatus),
    #[error("it closed its standard output")]
    ClosedOutput,
    #[error("it confirmed no orders within {0:?}; flush each line, or raise --time-limit")]
    TooSlow(Duration),
    #[error("it does not read its standard input")]
    NotReading,
    #[error("it wrote a line of more than {0} bytes")]
    TooLarge(usize),
    #[error("it wrote more than {MAX_LINES_PER_TURN} lines in one turn")]
    Flood,
    #[error("it wrote `{line}`, which is no message ({why}); notes belong on standard error")]
    Malformed { line: String, why: serde_json::Error },
    #[error("it speaks version {0} of the protocol, not {VERSION}")]
    Version(u32),
    #[error("it asked for the seat of `{0}`")]
    OtherSeat(String),
    #[error("it gave orders for turn {given} in turn {due}")]
    OtherTurn { given: u32, due: u32 },
    #[error("it sent `{0}`, which a program may not")]
    NotForPrograms(&'static str),
    #[error("its orders were refused: {0}")]
    Illegal(#[from] Refusal),
}

impl Fault {
    /// What the program is told, if it may still be listening.
    pub(super) fn cause(&self) -> Option<Cause> {
        match self {
            Self::Exited(_) | Self::NotReading => None,
            Self::TooSlow(_) => Some(Cause::Timeout),
            Self::TooLarge(_) => Some(Cause::TooLarge),
            Self::Flood => Some(Cause::Flood),
            Self::ClosedOutput | Self::Malformed { .. } | Self::NotForPrograms(_) => {
                Some(Cause::Malformed)
            }
            Self::Version(_) => Some(Cause::Version),
            Self::OtherSeat(_) => Some(Cause::Seat),
            Self::OtherTurn { .. } => Some(Cause::Stale),
            Self::Illegal(_) => Some(Cause::Illegal),
        }
    }
}
