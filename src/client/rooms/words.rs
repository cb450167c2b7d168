//! Times and troubles in words.

use crate::{
    client::ui::Dialog,
    net::{LinkError, protocol::Cause},
    report::{capitalised, count},
};

const HOUR: u32 = 3600;
pub const DAY: u32 = 24 * HOUR;

/// A time that is running out, as closely as it matters.
pub fn clock(seconds: u32) -> String {
    match seconds {
        ..HOUR => format!("{}:{:02}", seconds / 60, seconds % 60),
        HOUR..DAY => format!("{} h {} min", seconds / HOUR, seconds % HOUR / 60),
        DAY.. => format!("{} d {} h", seconds / DAY, seconds % DAY / HOUR),
    }
}

/// A timer, in its largest whole unit.
pub fn timer(seconds: u32) -> String {
    match seconds {
        0 => "None".into(),
        _ if seconds.is_multiple_of(DAY) => count(seconds / DAY, "day"),
        _ if seconds.is_multiple_of(HOUR) => count(seconds / HOUR, "hour"),
        _ if seconds.is_multiple_of(60) => format!("{} min", seconds / 60),
        _ => format!("{seconds} s"),
    }
}

pub fn pace(seconds: u32) -> String {
    if seconds == 0 { "No timer".into() } else { format!("{} a turn", timer(seconds)) }
}

/// Why there is no connection, for a player.
pub fn sentence(error: &LinkError) -> String {
    let words = match error {
        LinkError::Refused(_, why) => why.clone(),
        LinkError::Unreachable(why) => {
            let why = why.split(" (os error").next().unwrap_or_default();
            format!("that address cannot be reached just now ({why})")
        }
        LinkError::Address(_) | LinkError::Untrusted(_) => error.to_string().replace('`', "\""),
    };
    capitalised(&words) + "."
}

pub fn dialog_for(error: &LinkError) -> Dialog {
    match error {
        // Its marks have to stand under the scenario's lines.
        LinkError::Refused(Cause::Scenario, why) => Dialog::Error(format!("error: {why}")),
        _ => Dialog::Notice(sentence(error)),
    }
}
