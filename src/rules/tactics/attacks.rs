//! Stage two: attacks are made from the new positions. Nobody is hurt yet.

use super::{
    Action, Affects, Attack, Battle, Event, Fizzle, Melee, Order, Purpose, Ranged, Round, SpellId,
    Tactics, Target, UnitId, Weapon, battle::Slot, branchless::Sieve, scatter,
};
use crate::{
    grid::Cell,
    rules::{Chance, Dice, Events},
};

/// The arithmetic of one weapon against one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// How fast the two closed, from -2 to 2.
    pub speed: i32,
    /// The chance to hit.
    pub chance: Chance,
    /// The weapon's damage at rest.
    pub base: u32,
    /// The percentage of it that this speed gives.
    pub percent: u32,
    /// The victim's armor.
    pub armor: u32,
    /// The damage if it hits.
    pub damage: u32,
    /// The percentage that the victim's cover took off the accuracy.
    pub cover: u32,
    /// Whether it was a reaction attack, and so less accurate.
    pub is_reaction: bool,
}

/// An attack with its target named.
#[derive(Clone, Copy)]
struct Attempt {
    unit: UnitId,
    attack: Attack,
    is_reaction: bool,
}

/// An attack that has found its mark, before any dice.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Melee { victim: UnitId, weapon: Melee },
    Shot { cell: Cell, radius: u32, weapon: Ranged },
    Spell { cell: Cell, spell: SpellId },
}

impl Tactics {
    // On its own, the loop keeps more of its values in registers.
    #[inline(never)]
    pub(super) fn attack<E: Events<Event>>(
        &self,
        battle: &Battle,
        round: &mut Round,
        dice: Dice,
        events: &mut E,
    ) {
        let attacks = std::mem::take(&mut round.attacks);
        let mut room = std::mem::take(&mut round.blows);
        let mut blows = Sieve::new(&mut room);
        for &Order { unit, attack, .. } in &attacks {
            let Some(attack) = attack else { continue };
            let Some(attacker) = battle.unit(unit) else { continue };
            match (attack.action, attack.target) {
                // Whether anyone stands next door is a branch that the processor cannot guess. With
                // no events to keep in order, the blows that find a victim can be put off instead.
                (Action::Melee, Target::Cell(offset)) if !E::ARE_WANTED => {
                    if let Some(cell) = self.grid.shift(attacker.at, offset) {
                        let slot = battle.occupants[self.grid.index(cell)];
                        blows.push_if(slot != Slot::EMPTY, (unit, slot.unwrap_or(unit)));
                    }
                }
                (action, Target::Nearest) => self.react(battle, round, unit, action, dice, events),
                _ => {
                    let attempt = Attempt { unit, attack, is_reaction: false };
                    self.make_attack(battle, round, attempt, dice, events);
                }
            }
        }
        self.land_blows(battle, round, blows.kept(), dice);
        (round.attacks, round.blows) = (attacks, room);
    }

    #[inline(never)]
    fn land_blows(
        &self,
        battle: &Battle,
        round: &mut Round,
        blows: &[(UnitId, UnitId)],
        dice: Dice,
    ) {
        for &(unit, victim) in blows {
            let Some(weapon) = self.kind(unit).melee else { continue };
            let attack = Action::Melee.at(Target::Unit(victim));
            let attempt = Attempt { unit, attack, is_reaction: false };
            self.strike(battle, round, attempt, (victim, weapon.into()), dice, &mut ());
        }
    }

    #[inline(never)]
    fn react(
        &self,
        battle: &Battle,
        round: &mut Round,
        unit: UnitId,
        action: Action,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) {
        self.find_nearest(battle, unit, action, &mut round.nearest);
        if let Some(enemy) = self.draw_target(dice, unit, &round.nearest) {
            let attempt =
                Attempt { unit, attack: action.at(Target::Unit(enemy)), is_reaction: true };
            self.make_attack(battle, round, attempt, dice, events);
        }
    }

    #[inline(always)]
    fn make_attack(
        &self,
        battle: &Battle,
        round: &mut Round,
        attempt: Attempt,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) {
        let Attempt { unit, attack, .. } = attempt;
        match self.aim(battle, unit, attack) {
            Ok(Aim::Melee { victim, weapon }) => {
                self.strike(battle, round, attempt, (victim, weapon.into()), dice, events);
            }
            Ok(Aim::Shot { cell, radius, weapon }) => {
                if self.launch(unit, weapon, dice, events)
                    && let Some(victim) = self.land_shot(battle, unit, cell, radius, dice, events)
                {
                    self.strike(battle, round, attempt, (victim, weapon.into()), dice, events);
                }
            }
            Ok(Aim::Spell { cell, spell }) => self.cast(battle, round, unit, spell, cell, events),
            Err(why) => events.emit(|| Event::Fizzled { unit, attack, why }),
        }
    }

    #[inline(always)]
    fn strike(
        &self,
        battle: &Battle,
        round: &mut Round,
        Attempt { unit, attack, is_reaction }: Attempt,
        (victim, weapon): (UnitId, Weapon),
        dice: Dice,
        events: &mut impl Events<Event>,
    ) {
        let speed = self.relative_speed(battle, round, unit, victim);
        let blow = self.blow(battle, unit, victim, speed, weapon, is_reaction);
        let hit = self.roll(dice, unit, Purpose::Hit).passes(blow.chance);
        round.hp_changes[victim.index()] -= i64::from(hit) * i64::from(blow.damage);
        events.emit(|| Event::Struck { unit, victim, action: attack.action, blow, hit });
    }

    /// Whether the shot goes off.
    #[inline]
    fn launch(
        &self,
        unit: UnitId,
        weapon: Ranged,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) -> bool {
        let launch = Chance::percent(weapon.launch);
        let goes_off = self.roll(dice, unit, Purpose::Launch).passes(launch);
        if !goes_off {
            events.emit(|| Event::Misfired { unit, launch });
        }
        goes_off
    }

    /// Scatters the shot, and returns whoever it comes down on.
    #[inline]
    fn land_shot(
        &self,
        battle: &Battle,
        unit: UnitId,
        aimed: Cell,
        radius: u32,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) -> Option<UnitId> {
        let roll = self.roll(dice, unit, Purpose::Scatter);
        let drift = scatter::draw(self.grid.adjacency(), radius, roll);
        let landed = self.grid.shift(aimed, drift);
        let victim = landed.and_then(|cell| self.occupant(battle, cell));
        events.emit(|| Event::Shot { unit, aimed, drift, landed, victim });
        victim
    }

    /// Finds what an attack comes to, with everyone where `battle` has them. A reaction attack has
    /// to find its enemy first.
    #[inline(always)]
    pub(crate) fn aim(&self, battle: &Battle, unit: UnitId, attack: Attack) -> Result<Aim, Fizzle> {
        let from = battle.units[unit.index()].at;
        let cell = match attack.target {
            Target::Unit(other) => battle.unit(other).ok_or(Fizzle::TargetGone)?.at,
            Target::Cell(offset) => self.grid.shift(from, offset).ok_or(Fizzle::NobodyThere)?,
            Target::Nearest => return Err(Fizzle::NobodyThere),
        };
        let occupant = self.occupant(battle, cell);
        let distance_within = |range| {
            let distance = self.grid.distance(from, cell);
            if distance > range {
                Err(Fizzle::OutOfRange)
            } else if distance > 1 && !self.grid.sees(from, cell) {
                Err(Fizzle::OutOfSight)
            } else {
                Ok(distance)
            }
        };
        let kind = self.kind(unit);
        match attack.action {
            Action::Melee => {
                let victim = occupant.ok_or(Fizzle::NobodyThere)?;
                let weapon = kind.melee.ok_or(Fizzle::OutOfRange)?;
                distance_within(1)?;
                Ok(Aim::Melee { victim, weapon })
            }
            Action::Shoot => {
                if occupant.is_none() {
                    return Err(Fizzle::NobodyThere);
                }
                let weapon = kind.ranged.ok_or(Fizzle::OutOfRange)?;
                let distance = distance_within(weapon.range)?;
                if distance < weapon.min_range {
                    return Err(Fizzle::OutOfRange);
                }
                Ok(Aim::Shot { cell, radius: weapon.scatter_radius(distance), weapon })
            }
            Action::Cast(spell) => {
                if occupant.is_none() && self.spell(spell).area == 0 {
                    return Err(Fizzle::NobodyThere);
                }
                distance_within(self.spell(spell).range)?;
                // An adjacent wall is the one cell next door that cannot be seen into.
                if !self.grid.sees(from, cell) {
                    return Err(Fizzle::OutOfSight);
                }
                Ok(Aim::Spell { cell, spell })
            }
        }
    }

    /// What `weapon` does in the hands of `unit` against `victim`.
    #[inline(always)]
    pub(crate) fn blow(
        &self,
        battle: &Battle,
        unit: UnitId,
        victim: UnitId,
        speed: i32,
        weapon: Weapon,
        is_reaction: bool,
    ) -> Blow {
        let stats = self.stats(battle, unit);
        let armor = self.stats(battle, victim).armor;
        let base = adjust(weapon.damage, stats.extra_damage);
        let percent = adjust(100, weapon.speed_damage as i32 * speed);
        let scaled = (u64::from(base) * u64::from(percent) / 100) as u32;
        let damage = scaled.saturating_sub(armor).max(1);

        let mut accuracy = adjust(weapon.accuracy, stats.extra_accuracy).min(100);
        if is_reaction && let Some(reaction) = self.settings.reaction {
            accuracy = accuracy * reaction / 100;
        }
        let mut cover = 0;
        if weapon.shoots
            && let Some(terrain) = self.terrain(battle.units[victim.index()].at)
        {
            cover = terrain.cover;
            accuracy = accuracy * (100 - cover) / 100;
        }
        let out_of = 100 + self.settings.speed_miss * speed.unsigned_abs();
        let chance = Chance { ways: accuracy, out_of };
        Blow { speed, chance, base, percent, armor, damage, cover, is_reaction }
    }

    #[inline(always)]
    pub(crate) fn relative_speed(
        &self,
        battle: &Battle,
        round: &Round,
        a: UnitId,
        b: UnitId,
    ) -> i32 {
        let before = (round.origins[a.index()].at, round.origins[b.index()].at);
        let after = (battle.units[a.index()].at, battle.units[b.index()].at);
        let gap = |(a, b)| self.grid.distance(a, b) as i32;
        // Neighbours share a row or a column at random, so comparing them must not branch.
        let have_swapped = (before.0 == after.1) & (before.1 == after.0);
        std::hint::select_unpredictable(have_swapped, -2, gap(before) - gap(after))
    }

    fn cast(
        &self,
        battle: &Battle,
        round: &mut Round,
        unit: UnitId,
        spell: SpellId,
        cell: Cell,
        events: &mut impl Events<Event>,
    ) {
        round.casts.push((unit, spell));
        events.emit(|| Event::Cast { unit, spell, cell });
        let heal = self.spell(spell).heal;
        for victim in self.spell_victims(battle, unit, spell, cell) {
            let damage = self.spell_damage(battle, unit, spell, victim);
            round.hp_changes[victim.index()] += i64::from(heal) - i64::from(damage);
            round.new_changes[victim.index()] |= 1 << spell.0;
            events.emit(|| Event::Affected { unit, victim, spell, damage, heal });
        }
    }

    /// The units that a spell of `caster`'s, aimed at `centre`, acts on.
    pub(crate) fn spell_victims(
        &self,
        battle: &Battle,
        caster: UnitId,
        spell: SpellId,
        centre: Cell,
    ) -> impl Iterator<Item = UnitId> {
        let reached =
            self.spell_cells(spell, centre).filter_map(|cell| self.occupant(battle, cell));
        reached.filter(move |&victim| match self.spell(spell).affects {
            Affects::All => true,
            Affects::Enemies => self.team(victim) != self.team(caster),
            Affects::Friends => self.team(victim) == self.team(caster),
        })
    }

    /// The cells that a spell aimed at `centre` affects, each once. Walls shelter from it.
    pub(crate) fn spell_cells(&self, spell: SpellId, centre: Cell) -> impl Iterator<Item = Cell> {
        self.grid.adjacency().disc(self.spell(spell).area).filter_map(move |offset| {
            let cell = self.grid.shift(centre, offset)?;
            // On a small wrapping map, several offsets lead to one cell.
            let is_shortest_way = self.grid.offset(centre, cell) == offset;
            if is_shortest_way && self.grid.sees(centre, cell) { Some(cell) } else { None }
        })
    }

    pub(crate) fn spell_damage(
        &self,
        battle: &Battle,
        unit: UnitId,
        spell: SpellId,
        victim: UnitId,
    ) -> u32 {
        match self.spell(spell).damage {
            0 => 0,
            damage => adjust(damage, self.stats(battle, unit).extra_damage)
                .saturating_sub(self.stats(battle, victim).armor)
                .max(1),
        }
    }
}

/// A stat with a change, and never below 0. A scenario's limits keep both far from overflowing.
#[inline(always)]
fn adjust(stat: u32, change: i32) -> u32 {
    (stat.cast_signed() + change).max(0).cast_unsigned()
}
