//! The usual goals, each made of triggers in one go.

use super::{Slot, named_units};
use crate::{
    files::{
        draft::{Keyword, is_same_name},
        tactics::{
            Draft,
            draft::{Condition, Effect, Trigger, Unit, Who},
        },
        tidy,
    },
    grid::Cell,
    rules::Controller,
};

pub const ROUNDS_TO_HOLD: u32 = 3;
const ROUNDS_TO_LAST: u32 = 15;
const ROUND_OF_ARRIVAL: u32 = 5;
const TO_SAFETY: &str = " to safety";
const MUST_LIVE: &str = " must live";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    Escort,
    Protect,
    Reinforce,
    Hold,
    Last,
    Other,
}

impl Recipe {
    pub const NAMES: [(&str, Self); 6] = [
        ("Escort a unit", Self::Escort),
        ("Keep a unit alive", Self::Protect),
        ("Hold a zone", Self::Hold),
        ("Hold out", Self::Last),
        ("Call a reserve", Self::Reinforce),
        ("Another trigger", Self::Other),
    ];

    pub fn needs_a_unit(self) -> bool {
        matches!(self, Self::Escort | Self::Protect | Self::Reinforce)
    }

    /// Adds its triggers, which are for the `unit` if it needs one.
    pub fn add(self, draft: &mut Draft, unit: Option<Slot>) {
        let teams = draft.teams();
        let triggers = match (self, unit) {
            (Self::Escort, Some(slot)) => {
                // Unless seats are given, a person takes the first.
                if slot.player > 0 && draft.players.iter().all(|it| it.seat.is_none()) {
                    draft.players[slot.player].seat = Some(Keyword(Controller::Human.into()));
                }
                vec![arrival(draft, slot), survival(draft, slot)]
            }
            (Self::Protect, Some(slot)) => vec![survival(draft, slot)],
            (Self::Reinforce, Some(slot)) => {
                let unit = slot.unit(draft);
                unit.reserve = Some(true);
                let then = vec![Effect::Arrive(vec![unit.id.clone()])];
                vec![Trigger { goal: None, when: Condition::Round(ROUND_OF_ARRIVAL), then }]
            }
            (Self::Hold, _) => teams
                .iter()
                .map(|team| holding(team, "the zone", Vec::new(), ROUNDS_TO_HOLD))
                .collect(),
            (Self::Last, _) => vec![Trigger {
                goal: Some("Hold out".into()),
                when: Condition::Round(ROUNDS_TO_LAST),
                then: Vec::from_iter(teams.into_iter().next().map(Effect::Win)),
            }],
            _ => {
                let then = vec![Effect::Say("The battle begins.".into())];
                vec![Trigger { goal: None, when: Condition::Round(1), then }]
            }
        };
        draft.triggers.extend(triggers);
    }
}

impl Draft {
    /// In the order in which they first appear.
    pub fn teams(&self) -> Vec<String> {
        let mut teams: Vec<String> = Vec::new();
        for team in self.players.iter().map(|player| tidy(player.team())) {
            if !teams.iter().any(|known| *known == team) {
                teams.push(team.into());
            }
        }
        teams
    }
}

pub fn holding(team: &str, zone: &str, cells: Vec<Cell>, rounds: u32) -> Trigger {
    Trigger {
        goal: Some(format!("{team}: hold {zone}")),
        when: Condition::Held(team.into(), cells, rounds),
        then: vec![Effect::Win(team.into())],
    }
}

fn arrival(draft: &Draft, slot: Slot) -> Trigger {
    let player = &draft.players[slot.player];
    let unit = &player.units[slot.index];
    let [goal, _] = wordings(unit);
    let when = Condition::At(Who::Unit(unit.id.clone()), Vec::new());
    Trigger { goal: Some(goal), when, then: vec![Effect::Win(player.team().into())] }
}

fn survival(draft: &Draft, slot: Slot) -> Trigger {
    let player = &draft.players[slot.player];
    let unit = &player.units[slot.index];
    let [_, goal] = wordings(unit);
    let when = Condition::Dead(vec![unit.id.clone()]);
    Trigger { goal: Some(goal), when, then: vec![Effect::Lose(player.team().into())] }
}

fn wordings(unit: &Unit) -> [String; 2] {
    let called = |article| unit.name.clone().unwrap_or_else(|| format!("{article} {}", unit.kind));
    [format!("Bring {}{TO_SAFETY}", called("the")), format!("{}{MUST_LIVE}", called("The"))]
}

fn is_arrival(Trigger { goal, when, then }: &Trigger) -> bool {
    matches!((when, &then[..]), (Condition::At(Who::Unit(_), _), [Effect::Win(_)]))
        && goal.as_ref().is_some_and(|it| it.ends_with(TO_SAFETY))
}

fn is_survival(Trigger { goal, when, then }: &Trigger) -> bool {
    matches!((when, &then[..]), (Condition::Dead(_), [Effect::Lose(_)]))
        && goal.as_ref().is_some_and(|it| it.ends_with(MUST_LIVE))
}

/// If the goal at `place` is still a recipe's, and now names another unit than it did when it was
/// `old`, makes all of the recipe over for that unit.
pub fn follow_pick(draft: &mut Draft, place: usize, old: &Trigger) {
    let new = &draft.triggers[place];
    let (before, now) = (named_units(old), named_units(new));
    let [id] = &now[..] else { return };
    let Some((slot, _)) = draft.unit_with_id(id).filter(|_| before != now) else { return };
    if is_survival(new) {
        draft.triggers[place] = survival(draft, slot);
    } else if is_arrival(new) {
        draft.triggers[place] = Trigger { when: new.when.clone(), ..arrival(draft, slot) };
        let is_its_pair = |it: &Trigger| is_survival(it) && named_units(it) == before;
        if let Some(pair) = draft.triggers.iter().position(is_its_pair) {
            draft.triggers[pair] = survival(draft, slot);
        }
    }
}

/// Has the goals that are still in a recipe's words follow a unit that is now called otherwise.
pub fn reword_for_unit(draft: &mut Draft, old: &Unit, new: &Unit) {
    for trigger in &mut draft.triggers {
        let wording = wordings(old).into_iter().position(|it| Some(it) == trigger.goal);
        if let Some(wording) = wording
            && named_units(trigger).iter().any(|id| is_same_name(id, &new.id))
        {
            trigger.goal = wordings(new).into_iter().nth(wording);
        }
    }
}

/// The same for a team.
pub fn reword_for_team(draft: &mut Draft, old: &str, new: &str) {
    for goal in draft.triggers.iter_mut().filter_map(|trigger| trigger.goal.as_mut()) {
        if let Some(zone) = goal.strip_prefix(old).and_then(|it| it.strip_prefix(": hold ")) {
            *goal = format!("{new}: hold {zone}");
        }
    }
}
