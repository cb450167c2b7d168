//! Reactor in text and JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Report, count, draw_grid, grid_json};
use crate::{
    grid::Cell,
    rules::{
        Outcome,
        reactor::{Board, Event, Reactor},
        words::joint_clause,
    },
};

#[derive(Serialize)]
struct State<'a> {
    cells: Vec<Stack<'a>>,
    next: Option<&'a str>,
}

#[derive(Serialize)]
struct Stack<'a> {
    at: Cell,
    player: &'a str,
    atoms: u8,
}

impl Report for Reactor {
    fn state_json(&self, board: &Board) -> impl Serialize {
        let player = |seat| self.header.player(seat);
        let cells = self.stacks(board).map(|(at, it)| Stack {
            at,
            player: player(it.owner),
            atoms: it.atoms,
        });
        State { cells: cells.collect(), next: board.next().map(player) }
    }

    fn event_json(&self, event: &Event) -> Value {
        match event {
            Event::Placed { seat, at } => {
                json!({ "type": "placed", "player": self.header.player(*seat), "at": at })
            }
            Event::Wave { cells } => json!({ "type": "wave", "cells": cells }),
            Event::Eliminated { seat } => {
                json!({ "type": "eliminated", "player": self.header.player(*seat) })
            }
        }
    }

    fn scenario_json(&self) -> Value {
        let mass = |cell| if self.grid.is_open(cell) { self.critical_mass(cell) } else { 0 };
        let row = |y| Vec::from_iter((0..self.grid.width()).map(|x| mass(Cell::new(x, y))));
        let masses = Vec::from_iter((0..self.grid.height()).map(row));
        json!({ "map": grid_json(&self.grid), "critical_masses": masses })
    }

    fn standing_json(&self, board: &Board) -> Map<String, Value> {
        let out = self.header.seat_ids().filter(|&seat| board.is_out(seat));
        Map::from_iter([("out".into(), out.map(|seat| self.header.player(seat)).collect())])
    }

    fn explain_outcome(&self, board: &Board, outcome: &Outcome) -> Option<String> {
        if outcome.reason != "last_standing" {
            return None;
        }
        let out = self.header.seat_ids().filter(|&seat| board.is_out(seat));
        let players: Vec<_> = out.map(|seat| self.header.player(seat)).collect();
        Some(joint_clause(&players, "has no atoms left."))
    }

    fn picture(&self, board: &Board) -> String {
        let grid = draw_grid(&self.grid, 2, |cell| {
            let stack = self.stack(board, cell)?;
            Some(format!("{:.1}{}", self.header.player(stack.owner), stack.atoms))
        });
        let players = self.header.seat_ids().map(|seat| {
            let atoms =
                if board.is_out(seat) { "out".into() } else { count(board.atoms(seat), "atom") };
            format!("{}: {atoms}", self.header.player(seat))
        });
        format!("{grid}\n  {}", players.collect::<Vec<_>>().join(", "))
    }

    fn narrate(&self, event: &Event) -> String {
        match event {
            Event::Placed { seat, at } => {
                format!("{} places an atom on {at}.", self.header.player(*seat))
            }
            Event::Wave { cells } => match cells.as_slice() {
                [cell] => format!(
                    "{cell} reaches its critical mass of {} and explodes.",
                    self.critical_mass(*cell)
                ),
                cells => format!("{} cells explode.", cells.len()),
            },
            Event::Eliminated { seat } => {
                format!("{} has no atoms left and is out.", self.header.player(*seat))
            }
        }
    }
}
