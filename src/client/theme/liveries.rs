//! How players are told apart: by shape as well as colour.

use bevy::prelude::*;

use super::{Art, TEXT, rgb};
use crate::rules::{self, Header, Seat, SeatId, TeamId};

const fn paint(named: rules::Color) -> Color {
    rgb(match named {
        rules::Color::Blue => 0x3b86e8,
        rules::Color::Red => 0xe0483e,
        rules::Color::Yellow => 0xf2d335,
        rules::Color::Green => 0x1f9d62,
        rules::Color::Purple => 0x9d5ce0,
        rules::Color::Orange => 0xee7d22,
        rules::Color::White => 0xf4f1ea,
        rules::Color::Pink => 0xf584c0,
        rules::Color::Grey => 0x8b939e,
        rules::Color::Teal => 0x22b8b0,
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    pub colour: Color,
    pub shape: Art,
}

impl Livery {
    /// Light enough for text on a panel.
    pub fn light(self) -> Color {
        self.colour.mix(&Color::WHITE, 0.35)
    }
}

/// By seat.
#[derive(Clone, Debug, Default)]
pub struct Liveries(Vec<(Livery, TeamId)>);

impl Liveries {
    /// A player has the colour that the scenario gives it, or else the one that it is named after,
    /// or else one that nobody has.
    pub fn new(header: &Header) -> Self {
        let chosen: Vec<_> = header.seats.iter().filter_map(|seat| seat.color).collect();
        let own = |seat: &Seat| {
            let named = rules::Color::NAMES.into_iter().find(|(name, colour)| {
                name.eq_ignore_ascii_case(&seat.name) && !chosen.contains(colour)
            });
            seat.color.or(named.map(|(_, colour)| colour))
        };
        let all = rules::Color::NAMES.map(|(_, colour)| colour).into_iter();
        let mut free =
            all.filter(|&colour| header.seats.iter().all(|seat| own(seat) != Some(colour)));
        let livery = |(seat, shape): (&Seat, Art)| {
            let colour = own(seat).or_else(|| free.next()).map_or(TEXT, paint);
            (Livery { colour, shape }, seat.team)
        };
        Self(header.seats.iter().zip(Art::BODIES).map(livery).collect())
    }

    pub fn of(&self, seat: SeatId) -> Livery {
        self.0[seat.index()].0
    }

    /// That of the team's first player.
    pub fn of_team(&self, team: TeamId) -> Livery {
        self.0.iter().find(|(_, of)| *of == team).unwrap_or(&self.0[0]).0
    }
}
