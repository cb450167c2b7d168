//! A Tactics scenario as data: the shape of its file, with nothing checked and no default filled in.

use serde::{Deserialize, Serialize};

use super::wire::Command;
use crate::{
    files::{
        draft::{Keyword, Table, is_unset},
        map::Map,
    },
    grid::Cell,
    rules::tactics::{Affects, Stance},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a Tactics scenario")]
pub struct Draft {
    #[serde(skip_serializing_if = "is_unset")]
    pub format: Option<u32>,
    pub name: String,
    #[serde(skip_serializing_if = "is_unset")]
    pub description: Option<String>,
    #[serde(rename = "use", default, skip_serializing_if = "is_unset")]
    pub libraries: Vec<String>,
    pub map: Map,
    #[serde(skip_serializing_if = "is_unset")]
    pub palette: Option<Keyword>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub terrain: Table<Terrain>,
    #[serde(skip_serializing_if = "is_unset")]
    pub rules: Option<Rules>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub spells: Table<Spell>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub kinds: Table<Kind>,
    pub players: Vec<Player>,
    #[serde(skip_serializing_if = "is_unset")]
    pub victory: Option<Victory>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub triggers: Vec<Trigger>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub prompts: Vec<Prompt>,
    #[serde(skip_serializing_if = "is_unset")]
    pub puzzle: Option<Puzzle>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a library")]
pub struct Library {
    #[serde(skip_serializing_if = "is_unset")]
    pub format: Option<u32>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub terrain: Table<Terrain>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub spells: Table<Spell>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub kinds: Table<Kind>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a terrain")]
pub struct Terrain {
    pub name: String,
    #[serde(skip_serializing_if = "is_unset")]
    pub enter: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub cover: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub damage: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub heal: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub solid: Option<bool>,
    #[serde(skip_serializing_if = "is_unset")]
    pub opaque: Option<bool>,
    #[serde(skip_serializing_if = "is_unset")]
    pub look: Option<Keyword>,
    #[serde(skip_serializing_if = "is_unset")]
    pub picture: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "the rules")]
pub struct Rules {
    #[serde(skip_serializing_if = "is_unset")]
    pub speed_damage: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub speed_miss: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub reaction: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub round_limit: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub at_limit: Option<AtLimit>,
    #[serde(skip_serializing_if = "is_unset")]
    pub planning_seconds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a result")]
pub enum AtLimit {
    Draw,
    MostHp,
    Team(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a spell")]
pub struct Spell {
    pub range: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub cost: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub area: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub cooldown: Option<u16>,
    #[serde(skip_serializing_if = "is_unset")]
    pub damage: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub heal: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub change: Option<Change>,
    #[serde(skip_serializing_if = "is_unset")]
    pub affects: Option<Affects>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a change")]
pub struct Change {
    pub rounds: u16,
    #[serde(skip_serializing_if = "is_unset")]
    pub armor: Option<i32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub damage: Option<i32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub accuracy: Option<i32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub initiative: Option<i32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub points: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a kind")]
pub struct Kind {
    pub hp: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub armor: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub initiative: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub points: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub move_cost: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub moves: Option<bool>,
    #[serde(skip_serializing_if = "is_unset")]
    pub melee: Option<Melee>,
    #[serde(skip_serializing_if = "is_unset")]
    pub ranged: Option<Ranged>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub spells: Vec<String>,
    #[serde(skip_serializing_if = "is_unset")]
    pub icon: Option<Keyword>,
    #[serde(skip_serializing_if = "is_unset")]
    pub picture: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a melee weapon")]
pub struct Melee {
    pub damage: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub accuracy: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub cost: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub speed_damage: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a ranged weapon")]
pub struct Ranged {
    pub damage: u32,
    pub range: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub min_range: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub accuracy: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub launch: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub spread: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub cost: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub speed_damage: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a player")]
pub struct Player {
    pub name: String,
    #[serde(skip_serializing_if = "is_unset")]
    pub team: Option<String>,
    #[serde(skip_serializing_if = "is_unset")]
    pub color: Option<Keyword>,
    #[serde(skip_serializing_if = "is_unset")]
    pub seat: Option<Keyword>,
    pub units: Vec<Unit>,
}

impl Player {
    pub fn team(&self) -> &str {
        self.team.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a unit")]
pub struct Unit {
    pub id: String,
    #[serde(skip_serializing_if = "is_unset")]
    pub name: Option<String>,
    pub kind: String,
    pub at: Cell,
    #[serde(skip_serializing_if = "is_unset")]
    pub hp: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub reserve: Option<bool>,
    #[serde(skip_serializing_if = "is_unset")]
    pub stance: Option<Stance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a victory")]
pub enum Victory {
    Annihilation,
    Capture {
        bases: Table<Vec<Cell>>,
        #[serde(skip_serializing_if = "is_unset")]
        hold: Option<u32>,
    },
    Breakout {
        team: String,
        exits: Vec<Cell>,
        #[serde(skip_serializing_if = "is_unset")]
        need: Option<u32>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a trigger")]
pub struct Trigger {
    #[serde(skip_serializing_if = "is_unset")]
    pub goal: Option<String>,
    pub when: Condition,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub then: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a condition")]
pub enum Condition {
    // The first variant stands in for one that cannot be read, so it must hold no condition itself.
    Round(u32),
    Dead(Vec<String>),
    Hurt(String, u32),
    At(Who, Vec<Cell>),
    Held(String, Vec<Cell>, u32),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a subject")]
pub enum Who {
    Unit(String),
    Team(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an effect")]
pub enum Effect {
    Win(String),
    Lose(String),
    Arrive(Vec<String>),
    Say(String),
    Stance(Vec<String>, Stance),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a prompt")]
pub struct Prompt {
    #[serde(default, skip_serializing_if = "is_unset")]
    pub lessons: Vec<Lesson>,
    pub say: String,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub mark: Vec<Cell>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub orders: Table<Vec<Command>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a lesson")]
pub struct Lesson {
    pub say: String,
    pub until: Task,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a task")]
pub enum Task {
    Read,
    Select(String),
    Walk(String, Cell),
    Attack(String, String),
    WhatIf,
    Guess(String, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a puzzle")]
pub struct Puzzle {
    #[serde(skip_serializing_if = "is_unset")]
    pub hint: Option<String>,
    pub rounds: Vec<Table<Vec<Command>>>,
}
