//! One line for a room in the lists of the Online screen.

use bevy::prelude::*;

use super::{clock, games::OwnGame, pace, page::PageIntent};
use crate::{
    client::{
        screens::Navigate,
        theme::{self, Art},
        ui::*,
    },
    net::{
        Address, LinkError, fit,
        protocol::{Cause, Glance, Listing, SeatInfo},
    },
    report::count,
};

/// Of any text that a server has sent.
const LONGEST: usize = 120;

fn entry(emblem: Widget, name: &str, lines: [Widget; 2], action: Widget) -> Widget {
    let words = column([text(fit(name, LONGEST)).bold()]).with(lines).gap(0.0).one_line();
    let line = row([emblem, words.clipped().grow(), action]).gap(10.0);
    line.pad(10.0, 6.0).fill(theme::INK).rounded(8.0)
}

/// "Ann, 2 bots, 1 free seat".
fn sitters<'a>(seats: impl Iterator<Item = &'a SeatInfo>) -> String {
    let (mut names, mut bots, mut free) = (Vec::new(), 0_u32, 0_u32);
    for seat in seats {
        match &seat.name {
            _ if seat.open => free += 1,
            None if seat.who.bot().is_some() => bots += 1,
            name => names.push(name.as_ref().unwrap_or(&seat.player).clone()),
        }
    }
    names.extend((bots > 0).then(|| count(bots, "bot")));
    names.extend((free > 0).then(|| count(free, "free seat")));
    fit(&names.join(", "), LONGEST)
}

pub fn listed_room(server: &Address, listing: &Listing) -> Widget {
    let Listing { room, seats, .. } = listing;
    let (art, colour, label, state) = match listing.open_seats() {
        0 => (Art::Eye, theme::MUTED, "Watch", "Under way".into()),
        free => (Art::Group, theme::GOOD, "Enter", count(free as u32, "free seat")),
    };
    let taken = sitters(seats.iter().filter(|seat| !seat.open));
    let lines = [
        note(format!("{state}. {}.", pace(room.timer))).colour(colour),
        note(if taken.is_empty() { "Nobody is seated yet".into() } else { taken }),
    ];
    let enter = button(label, PageIntent::Enter(server.room(&room.id).link()));
    entry(icon(art, colour, 24.0), &room.title, lines, enter)
}

pub fn own_game(game: &OwnGame) -> Widget {
    let bookmark = &game.bookmark;
    let server = Address::parse(&bookmark.link).map(|it| it.server()).unwrap_or_default();
    let open = |label| button(label, PageIntent::Return(bookmark.clone())).lit(game.is_due());
    let forget = button("Forget", PageIntent::Forget(bookmark.clone()));
    let ask_to_forget = Navigate::Show(Dialog::Forget(bookmark.clone()));
    let (art, colour, state, whom, action) = match &game.glance.answer {
        None => (Art::Hourglass, theme::MUTED, "Asking the server...".into(), server, open("Open")),
        Some(Err(LinkError::Refused(Cause::Room, _))) => {
            (Art::Warning, theme::DANGER, "The room has expired".into(), server, forget)
        }
        Some(Err(_)) => {
            (Art::Warning, theme::DANGER, "Its server does not answer".into(), server, open("Open"))
        }
        Some(Ok(glance)) => {
            let player = bookmark.player.as_ref();
            let others = glance.listing.seats.iter().filter(|seat| Some(&seat.player) != player);
            let whom = format!("With {}", sitters(others));
            let (art, colour, label) = match game.is_due() {
                true if glance.listing.over => (Art::Trophy, theme::ACCENT, "See"),
                true => (Art::Swords, theme::ACCENT, "Play"),
                false => (Art::Hourglass, theme::MUTED, "Open"),
            };
            (art, colour, standing(glance, game.is_due()), whom, open(label))
        }
    };
    let has_expired = matches!(game.glance.answer, Some(Err(LinkError::Refused(Cause::Room, _))));
    let bin = (!has_expired).then(|| icon_button(Art::Trash, "Forget this game", ask_to_forget));
    let action = row([action]).with(bin);
    entry(
        icon(art, colour, 24.0),
        &bookmark.title,
        [note(state).colour(colour), note(whom)],
        action,
    )
}

fn standing(glance: &Glance, is_due: bool) -> String {
    if glance.listing.over {
        return "The match is over".into();
    }
    let waiting = glance.listing.seats.iter().filter(|seat| glance.waiting.contains(&seat.player));
    let whose = match glance.listing.open_seats() {
        _ if is_due => "Your move".into(),
        0 => format!("Waiting for {}", sitters(waiting)),
        _ => "Waiting for players".into(),
    };
    let left = glance.seconds_left.map(|left| format!(", {} left", clock(left)));
    format!("{whose}, turn {}{}", glance.turn, left.unwrap_or_default())
}
