//! What comes of a battle that has been won: its medals, and its dead.

use std::collections::BTreeSet;

use super::{Campaign, PLAYER};
use crate::{
    files::{record::Loaded, tactics::draft::Condition},
    report::count,
    rules::{
        Match,
        tactics::{Event, Tactics},
    },
};

/// Each takes a win too.
#[derive(Clone, Debug, PartialEq)]
pub enum Medal {
    Victory,
    Within(u32),
    NobodyLost,
    /// It is played as a trigger with that goal, so that the players see its progress.
    Goal(String, Condition),
}

impl Medal {
    /// What it asks for. Progress is stored under this.
    pub fn text(&self) -> String {
        match self {
            Self::Victory => "Win".into(),
            Self::Within(rounds) => format!("Win within {}", count(*rounds, "round")),
            Self::NobodyLost => "Lose nobody".into(),
            Self::Goal(text, _) => text.clone(),
        }
    }

    /// Whether a win now would earn it, after so many `rounds` with those `events`.
    pub fn holds<'a>(
        &self,
        rules: &Tactics,
        rounds: u32,
        mut events: impl Iterator<Item = &'a Event>,
    ) -> bool {
        match self {
            Self::Victory => true,
            Self::Within(most) => rounds <= *most,
            Self::NobodyLost => !events
                .any(|it| matches!(*it, Event::Died { unit, .. } if rules.owner(unit) == PLAYER)),
            Self::Goal(text, _) => {
                // Its trigger comes after the scenario's own, one of which may have the same text.
                let goals = rules.triggers.list.iter().filter_map(|trigger| trigger.goal);
                let own = goals.rev().find(|&goal| rules.text(goal) == text);
                events.any(|it| matches!(*it, Event::Decided { goal } if Some(goal) == own))
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Victory {
    /// By their text.
    pub medals: BTreeSet<String>,
    /// The names of the members who died.
    pub fallen: BTreeSet<String>,
}

impl Campaign {
    /// What the player has from `game`, which is that `chapter` and had those `events`, if it is won.
    pub fn victory<'a>(
        &self,
        chapter: usize,
        game: &Match<Tactics>,
        events: impl Iterator<Item = &'a Event> + Clone,
    ) -> Option<Victory> {
        if !game.outcome()?.winners.contains(&PLAYER) {
            return None;
        }
        let rules = game.rules();
        let medals = self.chapters[chapter].medals.iter();
        let earned = medals.filter(|it| it.holds(rules, game.turns_played(), events.clone()));
        let dead = events.clone().filter_map(|event| match *event {
            Event::Died { unit, .. } if rules.owner(unit) == PLAYER => Some(unit),
            _ => None,
        });
        let names = dead.map(|unit| rules.display_name(unit)).filter(|name| self.is_member(name));
        Some(Victory {
            medals: earned.map(Medal::text).collect(),
            fallen: names.map(String::from).collect(),
        })
    }

    /// The same from a record, which is replayed for its events.
    pub fn recorded_victory(&self, chapter: usize, loaded: &Loaded<Tactics>) -> Option<Victory> {
        let mut events = Vec::new();
        loaded.history.replay(loaded.game.rules().clone(), |_, more| events.extend(more));
        self.victory(chapter, &loaded.game, events.iter())
    }
}
