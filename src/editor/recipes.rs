//! The usual goals, each made of triggers in one go.

use super::{Slot, named_units};
use crate::{
    files::{
        draft::is_same_name,
        tactics::{
            Draft,
            draft::{Condition, Effect, Trigger, Unit, Who},
        },
        tidy,
    },
    grid::Cell,
    report::capitalised,
};

pub const ROUNDS_TO_HOLD: u32 = 3;
const ROUNDS_TO_LAST: u32 = 15;
const ROUND_OF_ARRIVAL: u32 = 5;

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
            (Self::Escort, Some(slot)) => vec![arrival(draft, slot), survival(draft, slot)],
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
    let [goal, _] = wordings(Some(unit));
    let when = Condition::At(Who::Unit(unit.id.clone()), Vec::new());
    Trigger { goal: Some(goal), when, then: vec![Effect::Win(player.team().into())] }
}

fn survival(draft: &Draft, slot: Slot) -> Trigger {
    let player = &draft.players[slot.player];
    let unit = &player.units[slot.index];
    let [_, goal] = wordings(Some(unit));
    let when = Condition::Dead(vec![unit.id.clone()]);
    Trigger { goal: Some(goal), when, then: vec![Effect::Lose(player.team().into())] }
}

/// Of an arrival and of a survival, also for while they have no unit.
fn wordings(unit: Option<&Unit>) -> [String; 2] {
    let called = match unit {
        Some(Unit { name: Some(name), .. }) => name.clone(),
        Some(Unit { kind, .. }) => format!("the {kind}"),
        None => "a unit".into(),
    };
    [format!("Bring {called} to safety"), format!("{} must live", capitalised(&called))]
}

/// Has each goal that is still in a recipe's very words follow its unit through an edit, which
/// may have renamed or removed that, moved it to another team, or picked another in its place.
pub fn follow_units(before: &Draft, draft: &mut Draft) {
    let is_untouched = before.players == draft.players && before.triggers == draft.triggers;
    if is_untouched || before.triggers.len() != draft.triggers.len() {
        return;
    }
    for place in 0..draft.triggers.len() {
        follow_unit(before, draft, place);
    }
}

fn follow_unit(before: &Draft, draft: &mut Draft, place: usize) {
    let (old, new) = (&before.triggers[place], &draft.triggers[place]);
    if new.goal != old.goal {
        return;
    }
    let Some((wording, was)) = recognise(before, old) else { return };
    let worded_for = |unit: Option<&Unit>| wordings(unit).into_iter().nth(wording);
    let ids = named_units(new);
    if ids.is_empty() {
        draft.triggers[place].goal = worded_for(None);
    }
    let [id] = &ids[..] else { return };
    let Some((slot, unit)) = draft.unit_with_id(id) else { return };
    let (unit, team) = (unit.clone(), draft.players[slot.player].team().to_owned());
    draft.triggers[place].goal = worded_for(Some(&unit));

    // One that the author has given to another team stays so.
    let old_team = was.map(|slot| before.players[slot.player].team());
    if let [Effect::Win(whose) | Effect::Lose(whose)] = &mut draft.triggers[place].then[..]
        && old_team.is_none_or(|old| is_same_name(old, whose) && !is_same_name(old, &team))
    {
        *whose = team;
    }
    // The second goal of an escort takes the same unit. Its own turn to be reworded comes next.
    let old_unit = was.map(|slot| &before.players[slot.player].units[slot.index]);
    if let Some(second) = draft.triggers.get_mut(place + 1)
        && is_escort(old, second, old_unit)
    {
        second.when = Condition::Dead(vec![unit.id]);
    }
}

/// Which of the [`wordings`] a trigger's goal is in, and for which unit, if it names any.
fn recognise(draft: &Draft, trigger: &Trigger) -> Option<(usize, Option<Slot>)> {
    let goal = trigger.goal.as_ref()?;
    let wording = |unit: Option<&Unit>| wordings(unit).iter().position(|it| it == goal);
    let ids = named_units(trigger);
    if ids.is_empty() {
        return Some((wording(None)?, None));
    }
    let mut units = ids.iter().filter_map(|id| draft.unit_with_id(id));
    units.find_map(|(slot, unit)| Some((wording(Some(unit))?, Some(slot))))
}

fn is_escort(first: &Trigger, second: &Trigger, unit: Option<&Unit>) -> bool {
    let [arrival, survival] = wordings(unit).map(Some);
    let death = Condition::Dead(Vec::from_iter(unit.map(|unit| unit.id.clone())));
    first.goal == arrival && second.goal == survival && second.when == death
}

/// Has the goals that are still in a recipe's words follow a team that is now called otherwise.
pub fn reword_for_team(draft: &mut Draft, old: &str, new: &str) {
    for goal in draft.triggers.iter_mut().filter_map(|trigger| trigger.goal.as_mut()) {
        if let Some(zone) = goal.strip_prefix(old).and_then(|it| it.strip_prefix(": hold ")) {
            *goal = format!("{new}: hold {zone}");
        }
    }
}
