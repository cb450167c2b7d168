//! A campaign as data: the shape of its file, with nothing checked.

use serde::Deserialize;

use crate::{
    files::{draft::Keyword, map::Map, tactics::draft::Condition},
    grid::Cell,
};

#[derive(Deserialize)]
#[serde(expecting = "a campaign")]
pub struct Draft {
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    pub format: Option<u32>,
    pub name: String,
    pub description: Option<String>,
    pub map: Option<Map>,
    pub palette: Option<Keyword>,
    pub army: Vec<Member>,
    pub battles: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(expecting = "a member of the army")]
pub struct Member {
    pub id: String,
    pub name: String,
    pub kind: String,
    pub leader: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "a battle")]
pub struct Chapter {
    pub scenario: String,
    pub at: Option<Cell>,
    pub before: Vec<Speech>,
    pub after: Vec<Speech>,
    pub medals: Vec<Medal>,
    pub choices: Vec<Choice>,
}

#[derive(Deserialize)]
#[serde(expecting = "a line of the story")]
pub struct Speech {
    pub who: Option<String>,
    pub say: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a medal")]
pub enum Medal {
    Victory,
    Within(u32),
    NobodyLost,
    Goal(String, Condition),
}

#[derive(Deserialize)]
#[serde(expecting = "a choice")]
pub enum Choice {
    Recruit { id: String, name: String, kind: String, say: Option<String> },
    Promote { name: String, kind: String, say: Option<String> },
}
