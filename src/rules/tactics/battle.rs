//! The position of a battle.

use super::{Absence, Progress, SpellId, Stance, Tactics, UnitId};
use crate::{
    grid::Cell,
    rules::{Fingerprint, SeatId, TeamId},
};

/// A unit on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Where it stands.
    pub at: Cell,
    /// The hit points it has left.
    pub hp: u32,
}

/// A unit's stats this round: its kind's, with what spells have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Taken off each blow.
    pub armor: u32,
    /// The highest wins a contested cell.
    pub initiative: u32,
    /// Action points.
    pub points: u32,
    /// Added to the damage of its weapons and harmful spells.
    pub extra_damage: i32,
    /// Added to the accuracy of its weapons.
    pub extra_accuracy: i32,
}

/// An optional unit in four bytes, for the tables that have one for every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    pub const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub fn of(unit: UnitId) -> Self {
        Self(unit.0)
    }

    #[inline]
    pub fn unwrap_or(self, fallback: UnitId) -> UnitId {
        std::hint::select_unpredictable(self == Self::EMPTY, fallback, UnitId(self.0))
    }

    #[inline]
    pub fn get(self) -> Option<UnitId> {
        if self == Self::EMPTY { None } else { Some(UnitId(self.0)) }
    }
}

/// The rounds left on one spell for one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Timers {
    /// Until the unit can cast it again.
    pub cooldown: u16,
    /// Until its change to the unit wears off.
    pub change: u16,
}

/// Where everyone stands, and how they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    pub(super) rounds_played: u32,
    /// By unit. One that is off the map has no hit points.
    pub(super) units: Vec<Unit>,
    /// By cell.
    pub(super) occupants: Vec<Slot>,
    /// By unit, then by spell.
    pub(super) timers: Vec<Timers>,
    /// By seat.
    unit_counts: [u32; Tactics::MAX_PLAYERS],
    /// By team: the rounds in a row that an enemy has held its base.
    pub(super) held_for: [u32; Tactics::MAX_PLAYERS],
    pub(super) escaped: u32,
    /// By team: whether a round has ended with no unit of it on the map.
    pub(super) out: [bool; Tactics::MAX_PLAYERS],
    pub(crate) progress: Progress,
}

impl Battle {
    pub(super) fn new(rules: &Tactics) -> Self {
        let mut battle = Self {
            rounds_played: 0,
            units: rules.placements.iter().map(|it| Unit { at: it.at, hp: 0 }).collect(),
            occupants: vec![Slot::EMPTY; rules.grid.area()],
            timers: vec![Timers::default(); rules.placements.len() * rules.spells.len()],
            unit_counts: Default::default(),
            held_for: Default::default(),
            escaped: 0,
            out: Default::default(),
            progress: Progress::new(rules),
        };
        for id in rules.unit_ids() {
            if battle.progress.absence(id).is_none() {
                battle.place(rules, id);
            }
        }
        battle
    }

    /// The unit, if it is on the map.
    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<Unit> {
        self.units.get(id.index()).copied().filter(|unit| unit.hp > 0)
    }

    /// The units on the map, in the scenario's order.
    #[inline]
    pub fn units(&self) -> impl Iterator<Item = (UnitId, Unit)> + Clone {
        (0..).map(UnitId).zip(self.units.iter().copied()).filter(|(_, unit)| unit.hp > 0)
    }

    /// How many units `seat` has on the map.
    pub fn unit_count(&self, seat: SeatId) -> u32 {
        self.unit_counts[seat.index()]
    }

    /// How many rounds have been played.
    pub fn rounds_played(&self) -> u32 {
        self.rounds_played
    }

    /// The rounds in a row that an enemy has held the base of `team`.
    pub fn held_for(&self, team: TeamId) -> u32 {
        self.held_for[team.index()]
    }

    /// How many units have broken out.
    pub fn escaped(&self) -> u32 {
        self.escaped
    }

    /// Whether `team` was out before the round that is being planned or played.
    pub(crate) fn is_out(&self, team: TeamId) -> bool {
        self.out[team.index()]
    }

    /// Only a scenario with triggers keeps the dead apart from those that have left.
    pub(crate) fn has_died(&self, id: UnitId) -> bool {
        self.unit(id).is_none() && self.progress.absence(id).is_none()
    }

    /// Whether it is a reserve that has been called, and waits for its cell to be free.
    pub(crate) fn is_called(&self, id: UnitId) -> bool {
        self.progress.absence(id) == Some(Absence::Called)
    }

    pub(crate) fn stance(&self, id: UnitId) -> Stance {
        self.progress.stances.get(&id).copied().unwrap_or_default()
    }

    /// Puts the unit where the scenario has it start.
    pub(super) fn place(&mut self, rules: &Tactics, id: UnitId) {
        let placement = rules.placements[id.index()];
        self.put(rules, id, Unit { at: placement.at, hp: placement.hp });
    }

    pub(super) fn put(&mut self, rules: &Tactics, id: UnitId, unit: Unit) {
        self.units[id.index()] = unit;
        self.occupants[rules.grid.index(unit.at)] = Slot::of(id);
        self.unit_counts[rules.owner(id).index()] += 1;
    }

    /// Takes a living unit off the map.
    pub(super) fn withdraw(&mut self, rules: &Tactics, id: UnitId) {
        self.remove(rules, id);
        self.progress.set_absence(id, Some(Absence::Left));
    }

    pub(super) fn remove(&mut self, rules: &Tactics, id: UnitId) {
        let unit = &mut self.units[id.index()];
        unit.hp = 0;
        self.occupants[rules.grid.index(unit.at)] = Slot::EMPTY;
        self.unit_counts[rules.owner(id).index()] -= 1;
    }

    pub(super) fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add([self.rounds_played, self.escaped]);
        fingerprint.add(self.held_for);
        for (id, unit) in self.units() {
            fingerprint.add([id.0, unit.at.x.into(), unit.at.y.into(), unit.hp]);
        }
        for timers in &self.timers {
            fingerprint.add([timers.cooldown.into(), timers.change.into()]);
        }
        self.progress.fingerprint(fingerprint);
    }
}

impl Tactics {
    /// The unit standing on `cell`.
    #[inline]
    pub fn occupant(&self, battle: &Battle, cell: Cell) -> Option<UnitId> {
        battle.occupants[self.grid.index(cell)].get()
    }

    /// The unit's stats this round.
    #[inline(always)]
    pub fn stats(&self, battle: &Battle, unit: UnitId) -> Stats {
        let kind = self.kind(unit);
        let stats = Stats {
            armor: kind.armor,
            initiative: kind.initiative,
            points: kind.points,
            extra_damage: 0,
            extra_accuracy: 0,
        };
        if self.spells.is_empty() { stats } else { self.changed_stats(battle, unit) }
    }

    #[inline(never)]
    fn changed_stats(&self, battle: &Battle, unit: UnitId) -> Stats {
        let base = self.kind(unit);
        // Summed first and floored last, so that the order of spells does not matter.
        let mut total = super::Change::default();
        for change in self.changes(battle, unit).filter_map(|(spell, _)| self.spell(spell).change) {
            total.armor += change.armor;
            total.initiative += change.initiative;
            total.points += change.points;
            total.damage += change.damage;
            total.accuracy += change.accuracy;
        }
        Stats {
            armor: base.armor.saturating_add_signed(total.armor),
            initiative: base.initiative.saturating_add_signed(total.initiative),
            points: base.points.saturating_add_signed(total.points),
            extra_damage: total.damage,
            extra_accuracy: total.accuracy,
        }
    }

    /// The spells that change the unit's stats this round, each with the rounds it still lasts.
    pub fn changes(&self, battle: &Battle, unit: UnitId) -> impl Iterator<Item = (SpellId, u16)> {
        let timers = &battle.timers[self.timer(unit, SpellId(0))..][..self.spells.len()];
        self.spell_ids().zip(timers.iter().map(|it| it.change)).filter(|&(_, rounds)| rounds > 0)
    }

    /// The rounds that the unit must wait before it casts `spell`.
    pub fn cooldown(&self, battle: &Battle, unit: UnitId, spell: SpellId) -> u16 {
        battle.timers[self.timer(unit, spell)].cooldown
    }

    pub(super) fn timer(&self, unit: UnitId, spell: SpellId) -> usize {
        unit.index() * self.spells.len() + usize::from(spell.0)
    }

    /// How many units `team` has on the map.
    pub(crate) fn team_size(&self, battle: &Battle, team: TeamId) -> u32 {
        self.seats_of(team).map(|seat| battle.unit_count(seat)).sum()
    }

    /// The one other team that is still in, if there is just one.
    #[cfg(any(feature = "client", test))]
    pub(crate) fn only_rival(&self, battle: &Battle, team: TeamId) -> Option<TeamId> {
        super::victory::only(self.team_ids().filter(|&it| it != team && !battle.is_out(it)))
    }

    pub(super) fn seats_of(&self, team: TeamId) -> impl Iterator<Item = SeatId> {
        self.header.seat_ids().filter(move |&seat| self.header.team(seat) == team)
    }
}
