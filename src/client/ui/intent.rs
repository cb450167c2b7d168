//! Everything that a user can ask for, by mouse or by key.

use std::{fmt, path::PathBuf};

use bevy::{input::keyboard::Key, prelude::*};

use super::Dialog;
use crate::{
    client::Screen,
    grid::{Cell, Direction, Edges},
    rules::{Controller, SeatId, duel, tactics::Action},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Go(Screen),
    Quit,
    Show(Dialog),
    CloseDialog,
    /// Set up a match of this scenario.
    Choose(PathBuf),
    ChooseTyped,
    NewPuzzle,
    Continue(PathBuf),
    Watch(PathBuf),
    Join {
        watch: bool,
    },
    Setup(SetupIntent),
    Play(PlayIntent),
    Plan(PlanIntent),
    /// A duel's move; `None` puts the choice off.
    Duel(Option<duel::Move>),
    /// A click on the board, or a key that stands for one.
    Click {
        cell: Cell,
        secondary: bool,
        shift: bool,
    },
    /// A box dragged over the board, in cells.
    Box(Rect),
    /// A key that no button has.
    Key {
        key: Hotkey,
        shift: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetupIntent {
    Seat(SeatId, Controller),
    Players(u8),
    Edges(Edges),
    Timer(u32),
    Start,
    Host,
}

/// For a match of any ruleset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayIntent {
    EndTurn,
    Withdraw,
    Resign(SeatId),
    /// Stop an online match's timer, or let it go on.
    Pause(bool),
    TakeSeat,
    /// Show the position after so many turns.
    Seek(usize),
    /// Show the position at this fraction of the match.
    Scrub(f32),
    StepForward,
    PlayOrPause,
    Skip,
    Speed,
    Fit,
    Branch,
    Rematch,
    ShowResult(bool),
    Reload(bool),
    FillWithBots,
    Suggest,
}

/// For planning a round of Tactics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlanIntent {
    Walk,
    Aim(Action),
    Chase,
    /// Attack the nearest enemy, or stop doing so.
    React,
    Clear,
    Undo,
    Redo,
    WhatIf,
    Guess,
}

impl From<SetupIntent> for Intent {
    fn from(intent: SetupIntent) -> Self {
        Self::Setup(intent)
    }
}

impl From<PlayIntent> for Intent {
    fn from(intent: PlayIntent) -> Self {
        Self::Play(intent)
    }
}

impl From<PlanIntent> for Intent {
    fn from(intent: PlanIntent) -> Self {
        Self::Plan(intent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    /// In upper case.
    Char(char),
    Arrow(Direction),
    Enter,
    Esc,
    Tab,
    Space,
    Del,
    Home,
    End,
}

impl Hotkey {
    pub fn of(key: &Key) -> Option<Self> {
        Some(match key {
            Key::Character(text) => Self::Char(text.chars().next()?.to_ascii_uppercase()),
            Key::ArrowUp => Self::Arrow(Direction::North),
            Key::ArrowRight => Self::Arrow(Direction::East),
            Key::ArrowDown => Self::Arrow(Direction::South),
            Key::ArrowLeft => Self::Arrow(Direction::West),
            Key::Enter => Self::Enter,
            Key::Escape => Self::Esc,
            Key::Tab => Self::Tab,
            Key::Space => Self::Space,
            Key::Backspace | Key::Delete => Self::Del,
            Key::Home => Self::Home,
            Key::End => Self::End,
            Key::F1 => Self::Char('H'),
            _ => return None,
        })
    }

    /// The key for the item at `place` of a list, if it is among the first nine.
    pub fn digit(place: usize) -> Option<Self> {
        char::from_digit(place as u32 + 1, 10).map(Self::Char)
    }
}

impl From<char> for Hotkey {
    fn from(character: char) -> Self {
        Self::Char(character)
    }
}

impl fmt::Display for Hotkey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => character.fmt(f),
            named => write!(f, "{named:?}"),
        }
    }
}
