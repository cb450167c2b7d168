//! Who can take a seat, and who does unless the user chooses.

use crate::rules::{BotKind, Controller, Effort, Header, SeatId};

pub fn controller_name(controller: Controller) -> &'static str {
    Controller::TITLES.iter().find(|(_, it)| *it == controller).map_or("Bot", |(name, _)| name)
}

/// The user takes the first seat that the scenario leaves open, against easy bots.
pub fn default_controller(header: &Header, seat: SeatId) -> Controller {
    let has_human = header.seats.iter().any(|it| it.preferred == Some(Controller::Human));
    let first_open =
        header.seats.iter().position(|it| it.preferred.is_none()).filter(|_| !has_human);
    let fallback = if first_open == Some(seat.index()) {
        Controller::Human
    } else {
        Controller::Bot(BotKind::Search(Effort::Easy))
    };
    header.seats[seat.index()].preferred.unwrap_or(fallback)
}
