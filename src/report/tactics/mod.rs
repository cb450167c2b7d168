//! Tactics in text and JSON.

mod event_json;
pub(crate) mod goals;
mod info;
mod json;
mod narration;
mod tally;

use std::fmt::Write as _;

use serde::Serialize;
use serde_json::Value;

pub(crate) use narration::subjects;

use super::{Report, Tally, draw_grid};
use crate::{
    grid::Cell,
    rules::{
        Outcome, SeatId,
        tactics::{Battle, Event, Tactics, UnitId, Victory},
        words::joint_clause,
    },
};

/// The most units that a picture lists for each player.
const MAX_LISTED: usize = 12;

impl Report for Tactics {
    fn state_json(&self, battle: &Battle) -> impl Serialize {
        json::state(self, battle)
    }

    fn event_json(&self, event: &Event) -> Value {
        serde_json::json!(self.streamed_event(event))
    }

    fn streamed_event(&self, event: &Event) -> impl Serialize {
        event_json::EventJson(self, *event)
    }

    fn scenario_json(&self) -> Value {
        info::scenario(self)
    }

    fn standing_json(&self, battle: &Battle) -> serde_json::Map<String, Value> {
        json::standing(self, battle)
    }

    fn narrate(&self, event: &Event) -> String {
        narration::narrate(self, event)
    }

    fn explain_outcome(&self, battle: &Battle, outcome: &Outcome) -> Option<String> {
        let winner = outcome.winners.first().map(|&seat| self.header.team(seat));
        match outcome.reason {
            "annihilation" if winner.is_some() => {
                let out = self.team_ids().filter(|&team| battle.is_out(team));
                let teams: Vec<_> = out.map(|team| self.team_name(team)).collect();
                Some(joint_clause(&teams, "has no units left."))
            }
            "goal" => goals::ending(self, battle, winner),
            _ => None,
        }
    }

    fn picture(&self, battle: &Battle) -> String {
        let labels = Labels::that_fit(self);
        let width = self.unit_ids().map(|id| labels.of(self, id).len()).fold(2, usize::max);
        let marked = goals::cells(self, battle);
        let mut text = draw_grid(&self.grid, width, |cell| match self.occupant(battle, cell) {
            Some(id) => Some(labels.of(self, id)),
            None => {
                let goal = marked.contains_key(&cell).then_some("()");
                objective_symbol(self, cell).or(goal).map(String::from)
            }
        });
        for seat in self.header.seat_ids() {
            let units = list_units(self, battle, seat, labels);
            let _ = write!(text, "\n  {}: {units}", self.header.player(seat));
        }
        for terrain in &self.terrains {
            let _ = write!(text, "\n  {} is {}.", terrain.symbol, terrain.describe());
        }
        let mut legend = String::from(if marked.is_empty() { "" } else { "() is a goal's cell. " });
        legend += match self.victory {
            Victory::Annihilation => "",
            Victory::Capture { .. } => "[] is a base. ",
            Victory::Breakout { .. } => ">> is an exit. ",
        };
        if !legend.is_empty() {
            let _ = write!(text, "\n  {legend}{}", self.objective(battle));
        }
        for goal in goals::all(self, battle) {
            let stakes = goal.stakes.map(|stakes| format!(" {stakes}")).unwrap_or_default();
            let _ = write!(text, "\n  Goal: {} ({}).{stakes}", goal.text, goal.progress);
        }
        text
    }

    #[inline(always)]
    fn tally(&self, events: &[Event], are_last: bool, tally: &mut Tally) {
        for event in events {
            tally::count_event(self, event, tally);
        }
        if are_last {
            tally::count_match(self, tally);
        }
    }
}

/// What stands for a unit in a picture.
#[derive(Clone, Copy)]
enum Labels {
    /// Its id in the scenario.
    Ids,
    /// A letter for its player, and its number.
    Numbers,
}

impl Labels {
    fn that_fit(rules: &Tactics) -> Self {
        let ids_fit = rules.names.iter().all(|name| name.len() <= 3 && name.is_ascii());
        if ids_fit { Self::Ids } else { Self::Numbers }
    }

    fn of(self, rules: &Tactics, id: UnitId) -> String {
        match self {
            Self::Ids => rules.name(id).to_owned(),
            Self::Numbers => format!("{}{}", char::from(b'A' + rules.owner(id).0), id.index() + 1),
        }
    }
}

fn objective_symbol(rules: &Tactics, cell: Cell) -> Option<&'static str> {
    match &rules.victory {
        Victory::Capture { bases, .. } if bases.contains_key(&cell) => Some("[]"),
        Victory::Breakout { exits, .. } if exits.binary_search(&cell).is_ok() => Some(">>"),
        _ => None,
    }
}

fn list_units(rules: &Tactics, battle: &Battle, seat: SeatId, labels: Labels) -> String {
    let own = battle.units().filter(|&(id, _)| rules.owner(id) == seat);
    let described = own.take(MAX_LISTED).map(|(id, unit)| {
        let alias = match labels {
            Labels::Ids if !rules.display_names.contains_key(&id) => String::new(),
            Labels::Ids | Labels::Numbers => labels.of(rules, id) + "=",
        };
        let kind = rules.kind(id);
        format!("{alias}{} {} {}/{}", rules.display_name(id), kind.name, unit.hp, kind.hp)
    });
    let listed = described.collect::<Vec<_>>().join(", ");
    let on_map = match battle.unit_count(seat) as usize {
        0 => "no units".into(),
        1..=MAX_LISTED => listed,
        all => format!("{listed} and {} more", all - MAX_LISTED),
    };
    let is_called = |&id: &UnitId| rules.owner(id) == seat && battle.is_called(id);
    let called = rules.reserves_to_come(battle).filter(is_called).count();
    let waiting = rules.reserves_of(battle, seat) - called;
    let mut text = on_map;
    if called > 0 {
        let _ = write!(text, "; {called} waiting for a free cell");
    }
    if waiting > 0 {
        let _ = write!(text, "; {waiting} in reserve");
    }
    text
}
