//! The dialog that makes a room on a server of the scenario being set up.

use std::collections::BTreeSet;

use super::{
    Navigate,
    dialogs::{close, confirm, labelled},
    setup::SetupIntent,
};
use crate::{
    client::{rooms, settings::Settings, ui::*},
    net::protocol::LONG_TIMER,
};

const DAY: u32 = 86_400;

pub fn compose(timer: u32, is_listed: bool, settings: &Settings, is_connecting: bool) -> Widget {
    let timers = BTreeSet::from([0, 60, 180, DAY, 3 * DAY, timer]);
    let timers = timers.into_iter().map(|seconds| (rooms::timer(seconds), seconds));
    let pace = match timer {
        0 => "Play at once or over days. Anyone may leave after their orders, and come back.",
        1..LONG_TIMER => "A live match: when the time is up, the orders count as they stand.",
        LONG_TIMER.. => "A match over days: the time runs whether or not anyone is connected.",
    };
    let doors = [("Invited only", false), ("Listed for all", true)];
    let body = column([
        labelled("Server", field(FieldId::Server, &settings.server)),
        labelled("Your name", field(FieldId::Name, &settings.name)),
        labelled("Who can come", choices(doors, &is_listed, SetupIntent::Listed)),
        labelled("Timer", choices(timers, &timer, SetupIntent::RoomTimer)),
        note(pace),
        row([
            note("No server? This window can host one match itself, for as long as it stays open.")
                .grow(),
            button("Host it here", Navigate::Show(Dialog::Host)),
        ])
        .gap(12.0),
    ]);
    let buttons = [close("Cancel"), confirm("Make the room", SetupIntent::MakeRoom, is_connecting)];
    dialog("Play online", 600.0, [body.gap(10.0)], buttons)
}
