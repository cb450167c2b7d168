//! How players are told apart: by shape as well as colour.

use bevy::prelude::*;

use super::{Art, rgb};
use crate::rules::{Header, SeatId, TeamId};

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
    pub fn new(header: &Header) -> Self {
        let looks = header.colors().into_iter().zip(Art::BODIES);
        let liveries = looks.map(|(colour, shape)| Livery { colour: rgb(colour.hex()), shape });
        Self(liveries.zip(header.seats.iter().map(|seat| seat.team)).collect())
    }

    pub fn of(&self, seat: SeatId) -> Livery {
        self.0[seat.index()].0
    }

    /// That of the team's first player.
    pub fn of_team(&self, team: TeamId) -> Livery {
        self.0.iter().find(|(_, of)| *of == team).unwrap_or(&self.0[0]).0
    }
}
