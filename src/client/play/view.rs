//! What a ruleset has to provide, to be shown in the window.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::*;

use super::Played;
use crate::{
    bots::Strategy,
    client::{
        board::{Canvas, Ground},
        cues::Cue,
        pacing::Idle,
        theme::{Art, Liveries, Livery, Model, Pictures},
    },
    files::Format,
    grid::{Cell, Grid},
    rules::{SeatId, Turn},
};

/// The rules in a paragraph, and the keys for giving orders with what they do.
pub type Help = (&'static str, &'static [(&'static str, &'static str)]);

/// How a ruleset looks and sounds. Giving orders is left to the view's own systems.
pub trait BoardView: Format + Strategy {
    /// What a turn is called.
    const TURN: &'static str;
    const HELP: Help;
    /// What the sides' strength is measured in.
    const STRENGTH: &'static str;

    /// What moves when in the animation of a turn.
    type Script: Send + Sync;

    /// The paths of the author's own pictures.
    fn picture_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The menu's shelf that it stands on.
    fn shelf(&self) -> &'static str {
        Self::NAME
    }

    fn board(&self) -> &Grid;

    fn ground(&self, pictures: &Pictures) -> Ground;

    fn reveal(&self, before: &Self::State, events: &[Self::Event]) -> Reveal<Self::Script>;

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas);

    fn sides(&self, state: &Self::State, liveries: &Liveries) -> Vec<Side>;

    /// One number for each of the [`sides`](Self::sides).
    fn strengths(&self, state: &Self::State) -> Vec<u64>;

    fn account(&self, before: &Self::State, turn: &Turn<Self>, events: &[Self::Event]) -> Account;

    fn log_line(&self, event: &Self::Event) -> String {
        self.narrate(event)
    }

    /// Whose an event is, and the cells that its line in the log points at.
    fn subject(&self, state: &Self::State, event: &Self::Event) -> (Option<SeatId>, Vec<Cell>);

    /// Whether a crowded log can do without it.
    fn is_routine(_event: &Self::Event) -> bool {
        false
    }

    /// Who did best of those that the `seats` have.
    fn hero(&self, _turns: &[Played<Self>], _seats: &[SeatId], _looks: &Looks) -> Option<Hero> {
        None
    }
}

/// What a scenario's players and pieces look like.
#[derive(Clone, Default)]
pub struct Looks {
    pub liveries: Liveries,
    pub pictures: Pictures,
}

impl Looks {
    /// With the folder of the scenario's file, if it has one.
    pub fn new<R: BoardView>(rules: &R, folder: Option<&Path>) -> Self {
        let pictures = Pictures::load(folder, rules.picture_names());
        Self { liveries: Liveries::new(rules.header()), pictures }
    }
}

/// The animation of a turn. All times are seconds from its start.
pub struct Reveal<Script> {
    pub script: Script,
    pub duration: f32,
    pub cues: Vec<(f32, Cue)>,
    /// The names of its parts, if it has several.
    pub acts: Vec<(f32, &'static str)>,
}

/// What a view draws.
pub struct Scene<'a, R: BoardView> {
    /// During an animation, the position before its turn.
    pub state: &'a R::State,
    /// The animation, and how far it has come.
    pub reveal: Option<(&'a R::Script, f32)>,
    /// The turns that have led to `state`.
    pub past: &'a [Played<R>],
    pub looks: &'a Looks,
    pub idle: Idle,
    /// Whether to leave out shaking and flashes.
    pub is_calm: bool,
}

impl<'a, R: BoardView> Scene<'a, R> {
    pub fn still(state: &'a R::State, looks: &'a Looks) -> Self {
        Self { state, reveal: None, past: &[], looks, idle: Idle::default(), is_calm: true }
    }
}

/// A player, or something else that can win, such as the zombie.
pub struct Side {
    pub seat: Option<SeatId>,
    pub name: String,
    pub livery: Livery,
    /// In a few words.
    pub standing: String,
}

/// What is told of a turn once it has been shown.
#[derive(Default)]
pub struct Account {
    /// The weightiest first. Three at most are shown.
    pub summary: Vec<Line>,
    pub attempts: Vec<Attempt>,
    /// What the log adds to an event, by its place in the turn.
    pub remarks: BTreeMap<usize, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub icon: Art,
    /// Whom it is about.
    pub seat: Option<SeatId>,
    pub text: String,
    pub cells: Vec<Cell>,
}

/// An attack that was left to the dice.
pub struct Attempt {
    pub seat: SeatId,
    pub chance: f64,
    pub hit: bool,
}

pub struct Hero {
    pub model: Model,
    pub seat: SeatId,
    pub name: String,
    pub deeds: String,
}
