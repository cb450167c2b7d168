//! A record in a few words.

use super::{hosting, seats::controller_name};
use crate::{
    client::play::BoardView,
    files::{self, record::Opened},
    report,
    rules::{Controller, SeatId},
};

/// What the menu shows of a record.
pub struct Summary {
    pub title: String,
    /// Who played, such as "against Blue (easy)".
    pub players: String,
    pub standing: String,
    pub is_over: bool,
    /// Whether the one person who played has won.
    pub is_won: bool,
}

pub fn of<R: BoardView>(
    record: Opened,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Summary, files::Error> {
    let loaded = record.play::<R, _>(|_, _| {
        if is_wanted() { Ok(()) } else { Err(files::Error::new("it was not read to its end")) }
    })?;
    let game = &loaded.game;
    let (header, turn) = (game.rules().header(), R::TURN.to_lowercase());
    let mut standing = match game.outcome() {
        Some(outcome) => format!(
            "{} in {}",
            report::verdict(header, outcome),
            report::count(game.turns_played(), &turn)
        ),
        None => format!("Unfinished, {turn} {}", game.next_turn()),
    };
    if loaded.history.is_rewound() {
        standing += ", rewound";
    }
    if hosting::was_hosted(&loaded) {
        standing += ", hosted online";
    }
    // A person who resigns leaves the seat to a bot.
    let controller = |seat: SeatId| {
        if game.has_resigned(seat) { Controller::Human } else { loaded.seats()[seat.index()] }
    };
    let is_person = |seat: &SeatId| controller(*seat) == Controller::Human;
    let (people, bots): (Vec<_>, Vec<_>) = header.seat_ids().partition(is_person);
    let name = |&seat: &SeatId| match controller(seat) {
        Controller::Human => header.player(seat).to_owned(),
        bot => format!("{} ({})", header.player(seat), controller_name(bot)),
    };
    let list = |seats: &[SeatId]| seats.iter().map(name).collect::<Vec<_>>().join(", ");
    let players = match (&people[..], &bots[..]) {
        ([_], []) => "Solo".into(),
        ([_], _) => format!("Against {}", list(&bots)),
        _ => list(&[people.clone(), bots].concat()),
    };
    let winners = game.outcome().map_or(&[][..], |outcome| &outcome.winners);
    let is_won = matches!(&people[..], [only] if winners.contains(only));
    let (title, is_over) = (header.name.clone(), game.outcome().is_some());
    Ok(Summary { title, players, standing, is_over, is_won })
}
