//! Triggers: things that happen once, at the end of the first round in which a condition holds.

use std::collections::BTreeMap;

use super::{Battle, Event, Stance, Tactics, UnitId};
use crate::{
    grid::Cell,
    rules::{Events, Fingerprint, SeatId, TeamId},
};

/// A scenario's triggers, and the tables that their conditions and events point into.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Triggers {
    pub list: Vec<Trigger>,
    /// One for each `Held`.
    pub zones: Vec<Zone>,
    /// Every goal, and everything that is said.
    pub texts: Vec<String>,
}

/// A text of the scenario, which [`Tactics::text`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub goal: Option<TextId>,
    pub when: Condition,
    pub then: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Round(u32),
    Dead(Vec<UnitId>),
    Hurt(UnitId, u32),
    At(Who, Vec<Cell>),
    /// A place in [`Triggers::zones`].
    Held(usize),
    All(Vec<Self>),
    Any(Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Unit(UnitId),
    Team(TeamId),
}

/// Cells that a team has to hold for so many rounds in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Zone {
    pub team: TeamId,
    pub cells: Vec<Cell>,
    pub rounds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Win(TeamId),
    Lose(TeamId),
    Arrive(Vec<UnitId>),
    Say(TextId),
    Stance(Vec<UnitId>, Stance),
}

impl Condition {
    /// The conditions in it that are neither `All` nor `Any`.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// The part of it to speak of: of an `Any`, the first alternative that `counts`, if one does.
    pub fn narrowed(&self, counts: &impl Fn(&Self) -> bool) -> &Self {
        let Self::Any(parts) = self else { return self };
        parts.iter().find(|part| counts(part)).map_or(self, |part| part.narrowed(counts))
    }

    /// The units that one of the [`leaves`](Self::leaves) names by their ids.
    pub fn units(&self) -> &[UnitId] {
        match self {
            Self::Dead(units) => units,
            Self::Hurt(unit, _) | Self::At(Who::Unit(unit), _) => std::slice::from_ref(unit),
            _ => &[],
        }
    }
}

/// Why a unit is off the map, if it has not died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    /// A reserve that no trigger has called.
    Waiting = 1,
    /// A reserve whose cell has been taken since it was called.
    Called,
    /// It has escaped, or left with its team.
    Left,
}

/// What the triggers have done so far. All of it is empty in a scenario that needs none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    /// By trigger.
    pub fired: Vec<bool>,
    /// By zone: the rounds for which it has been held.
    pub held: Vec<u32>,
    /// For the units whose stance has been set.
    pub stances: BTreeMap<UnitId, Stance>,
    /// By unit.
    absences: Vec<Option<Absence>>,
}

impl Progress {
    pub(super) fn new(rules: &Tactics) -> Self {
        let mut absences = Vec::new();
        if !rules.triggers.list.is_empty() || !rules.reserves.is_empty() {
            absences.resize(rules.placements.len(), None);
        }
        for reserve in &rules.reserves {
            absences[reserve.index()] = Some(Absence::Waiting);
        }
        Self {
            fired: vec![false; rules.triggers.list.len()],
            held: vec![0; rules.triggers.zones.len()],
            stances: rules.stances.clone(),
            absences,
        }
    }

    pub fn absence(&self, unit: UnitId) -> Option<Absence> {
        self.absences.get(unit.index()).copied()?
    }

    pub(super) fn set_absence(&mut self, unit: UnitId, absence: Option<Absence>) {
        if let Some(slot) = self.absences.get_mut(unit.index()) {
            *slot = absence;
        }
    }

    /// Stances are left out: they follow from the triggers, and change no rule.
    pub(super) fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(self.fired.iter().map(|&fired| fired.into()));
        fingerprint.add(self.held.iter().copied());
        fingerprint.add(self.absences.iter().map(|absence| absence.map_or(0, |it| it as u32)));
    }
}

/// By team: whether a trigger of this round names it.
#[derive(Default)]
pub(super) struct Verdicts {
    pub win: [bool; Tactics::MAX_PLAYERS],
    pub lose: [bool; Tactics::MAX_PLAYERS],
}

impl Tactics {
    /// A goal, or something that is said.
    pub fn text(&self, text: TextId) -> &str {
        &self.triggers.texts[text.0 as usize]
    }

    /// The triggers that have yet to fire.
    pub(crate) fn open_triggers(&self, battle: &Battle) -> impl Iterator<Item = &Trigger> {
        let triggers = self.triggers.list.iter().zip(&battle.progress.fired);
        triggers.filter(|&(_, &fired)| !fired).map(|(trigger, _)| trigger)
    }

    /// The cells that the open goals name, each with the team that it is for.
    pub(crate) fn goal_cells(&self, battle: &Battle) -> impl Iterator<Item = (Cell, TeamId)> {
        self.goal_places(battle).map(|(cell, who)| (cell, self.team_of(who)))
    }

    /// The same cells, each with who has to be there.
    pub(crate) fn goal_places(&self, battle: &Battle) -> impl Iterator<Item = (Cell, Who)> {
        let goals = self.open_triggers(battle).filter(|trigger| trigger.goal.is_some());
        goals.flat_map(|goal| self.places(goal))
    }

    /// The cells that the trigger's condition names, each with who has to be there.
    pub(crate) fn places<'a>(&'a self, trigger: &'a Trigger) -> impl Iterator<Item = (Cell, Who)> {
        let places = trigger.when.leaves().into_iter().filter_map(|leaf| match *leaf {
            Condition::At(who, ref cells) => Some((cells, who)),
            Condition::Held(zone) => {
                let Zone { team, ref cells, .. } = self.triggers.zones[zone];
                Some((cells, Who::Team(team)))
            }
            _ => None,
        });
        places.flat_map(|(cells, who)| cells.iter().map(move |&cell| (cell, who)))
    }

    pub(crate) fn team_of(&self, who: Who) -> TeamId {
        match who {
            Who::Unit(unit) => self.team(unit),
            Who::Team(team) => team,
        }
    }

    /// Fires each trigger that holds. No effect alters what a condition looks at, so all are
    /// tested against the same position.
    pub(super) fn fire_triggers(
        &self,
        battle: &mut Battle,
        events: &mut impl Events<Event>,
    ) -> Verdicts {
        for (place, zone) in self.triggers.zones.iter().enumerate() {
            if self.holds_zone(battle, zone) {
                battle.progress.held[place] += 1;
            }
        }
        let mut verdicts = Verdicts::default();
        for (place, trigger) in self.triggers.list.iter().enumerate() {
            if battle.progress.fired[place] || !self.holds(battle, &trigger.when) {
                continue;
            }
            battle.progress.fired[place] = true;
            if let Some(goal) = trigger.goal {
                events.emit(|| Event::Decided { goal });
            }
            for effect in &trigger.then {
                apply(effect, &mut battle.progress, &mut verdicts, events);
            }
        }
        verdicts
    }

    pub(crate) fn holds(&self, battle: &Battle, condition: &Condition) -> bool {
        match condition {
            Condition::Round(round) => battle.rounds_played >= *round,
            Condition::Dead(units) => units.iter().all(|&unit| battle.has_died(unit)),
            Condition::Hurt(unit, hp) => {
                battle.has_died(*unit) || battle.unit(*unit).is_some_and(|unit| unit.hp <= *hp)
            }
            Condition::At(Who::Unit(unit), cells) => {
                battle.unit(*unit).is_some_and(|unit| cells.contains(&unit.at))
            }
            Condition::At(Who::Team(team), cells) => {
                self.teams_on(battle, cells).any(|other| other == *team)
            }
            Condition::Held(zone) => {
                battle.progress.held[*zone] >= self.triggers.zones[*zone].rounds
            }
            Condition::All(parts) => parts.iter().all(|part| self.holds(battle, part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(battle, part)),
        }
    }

    fn holds_zone(&self, battle: &Battle, zone: &Zone) -> bool {
        let mut teams = self.teams_on(battle, &zone.cells).peekable();
        teams.peek().is_some() && teams.all(|team| team == zone.team)
    }

    fn teams_on(&self, battle: &Battle, cells: &[Cell]) -> impl Iterator<Item = TeamId> {
        cells.iter().filter_map(|&cell| self.occupant(battle, cell)).map(|unit| self.team(unit))
    }

    /// Brings on each called reserve whose cell is free. No two share a cell, so none is first.
    pub(super) fn bring_reserves(&self, battle: &mut Battle, events: &mut impl Events<Event>) {
        for &unit in &self.reserves {
            let at = self.placements[unit.index()].at;
            if battle.is_called(unit)
                && !battle.is_out(self.team(unit))
                && self.occupant(battle, at).is_none()
            {
                battle.progress.set_absence(unit, None);
                battle.place(self, unit);
                events.emit(|| Event::Arrived { unit, at });
            }
        }
    }

    /// The reserves that may still arrive.
    pub(crate) fn reserves_to_come(&self, battle: &Battle) -> impl Iterator<Item = UnitId> {
        self.reserves.iter().copied().filter(|&unit| {
            matches!(battle.progress.absence(unit), Some(Absence::Waiting | Absence::Called))
                && !battle.is_out(self.team(unit))
        })
    }

    /// How many reserves of `seat` may still arrive.
    pub(crate) fn reserves_of(&self, battle: &Battle, seat: SeatId) -> usize {
        self.reserves_to_come(battle).filter(|&unit| self.owner(unit) == seat).count()
    }
}

pub(super) fn apply(
    effect: &Effect,
    progress: &mut Progress,
    verdicts: &mut Verdicts,
    events: &mut impl Events<Event>,
) {
    match effect {
        Effect::Win(team) => verdicts.win[team.index()] = true,
        Effect::Lose(team) => verdicts.lose[team.index()] = true,
        Effect::Arrive(units) => {
            for &unit in units {
                if progress.absence(unit) == Some(Absence::Waiting) {
                    progress.set_absence(unit, Some(Absence::Called));
                }
            }
        }
        Effect::Say(text) => events.emit(|| Event::Said { text: *text }),
        Effect::Stance(units, stance) => {
            progress.stances.extend(units.iter().map(|&unit| (unit, *stance)));
        }
    }
}
