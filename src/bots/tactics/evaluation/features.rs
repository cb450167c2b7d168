//! A position as numbers of about the same size, whatever the scenario's scale.

use super::{
    MAX_SCOPE,
    fighter::Fighter,
    network::squash,
    race::{self, Race},
};
use crate::{
    bots::tactics::{context::Context, side::Side},
    grid::{Adjacency, Edges},
    rules::{
        TeamId,
        tactics::{AtLimit, Battle},
    },
};

const OWN_FEATURES: usize = 17;
const CONTACT_FEATURES: usize = 25;
const ARMY_FEATURES: usize = 20;
pub const UNIT_FEATURES: usize = OWN_FEATURES + CONTACT_FEATURES + race::UNIT_FEATURES;
pub const SIDE_FEATURES: usize = ARMY_FEATURES + race::SIDE_FEATURES;

/// Any further is as good as out of the fight.
const FAR: usize = 12;

#[derive(Clone)]
pub struct Features {
    pub units: Vec<UnitFeatures>,
    pub sides: [[f32; SIDE_FEATURES]; 2],
}

#[derive(Clone, Copy)]
pub struct UnitFeatures {
    pub side: Side,
    /// Its share of the units that live.
    pub weight: f32,
    pub features: [f32; UNIT_FEATURES],
}

/// The position after a round's movement, with what its attacks may leave of each unit.
pub struct Position<'a> {
    pub context: &'a Context<'a>,
    pub battle: &'a Battle,
    pub team: TeamId,
    pub fighters: &'a [Fighter],
    /// By side: the strength of the reserves that have yet to come.
    pub reserves: [f32; 2],
    /// How many teams make up the other side.
    pub rivals: f32,
}

/// What the others mean to one unit. Damage is by the steps between them, less 1.
#[derive(Clone, Copy, Default)]
struct Contact {
    melee_taken: [f32; FAR],
    /// As a share of the hit points of its best victim.
    melee_dealt: [f32; FAR],
    enemies: [f32; FAR],
    friends: [f32; FAR],
    /// By [`Exposure`].
    shots_taken: [f32; 3],
    shots_dealt: [f32; 3],
    blasts_taken: f32,
    /// Enemies two steps away in a straight line, where only one cell lies between.
    facing: f32,
    /// Those two steps away that would win the cell between, less those that would lose it.
    outpaced: f32,
    /// The strength of the friends around it, and of the enemies.
    support: f32,
    pressure: f32,
    healing: f32,
}

/// How near a missile is to reaching its victim.
#[derive(Clone, Copy)]
enum Exposure {
    Now,
    AfterAStep,
    Soon,
}

impl Features {
    pub const EMPTY: Self = Self { units: Vec::new(), sides: [[0.0; _]; 2] };

    pub fn measure(&mut self, position: &Position<'_>) {
        let fighters = position.fighters;
        let mut contacts = [Contact::default(); MAX_SCOPE];
        for (first, a) in fighters.iter().enumerate() {
            let (before, [own, ..]) = contacts.split_at_mut(first) else { break };
            for (b, theirs) in fighters.iter().zip(before) {
                let Some(steps) = position.steps_between(a, b) else { continue };
                position.meet(own, a, b, steps);
                position.meet(theirs, b, a, steps);
            }
        }
        let living = fighters.iter().map(|it| it.alive).sum::<f32>().max(0.01);
        let mean = |of: fn(&Fighter) -> f32| {
            fighters.iter().map(|it| it.alive * of(it)).sum::<f32>() / living
        };
        let scale = Scale {
            hp: mean(|it| it.hp).max(1.0),
            initiative: mean(|it| it.initiative),
            might: (fighters.iter().map(Fighter::might).sum::<f32>() / living).max(0.01),
        };
        let race = Race::new(position);
        self.units.clear();
        for (place, fighter) in fighters.iter().enumerate() {
            let own = position.own_features(fighter, scale);
            let contact = contacts[place].features(fighter, scale);
            let features = joined([&own, &contact, &race.unit_features(place)]);
            self.units.push(UnitFeatures {
                side: fighter.side,
                weight: fighter.alive / living,
                features,
            });
        }
        let armies = Side::BOTH.map(|side| Army::new(position, side));
        for side in Side::BOTH {
            let army = position.army_features(side, &armies);
            self.sides[side] = joined([&army, &race.side_features(side)]);
        }
    }
}

#[inline]
fn joined<const PARTS: usize, const N: usize>(parts: [&[f32]; PARTS]) -> [f32; N] {
    let (mut whole, mut start) = ([0.0; N], 0);
    for part in parts {
        whole[start..start + part.len()].copy_from_slice(part);
        start += part.len();
    }
    whole
}

/// Leaves small amounts as they are, and keeps large ones under 2.
#[inline]
pub fn damped(amount: f32) -> f32 {
    amount / (1.0 + 0.5 * amount)
}

#[inline]
pub fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}

/// The average living unit.
#[derive(Clone, Copy)]
struct Scale {
    hp: f32,
    initiative: f32,
    might: f32,
}

impl Position<'_> {
    /// The rounds that are left after this one.
    pub fn rounds_left(&self) -> f32 {
        (self.context.rules.settings.round_limit - self.battle.rounds_played() - 1) as f32
    }

    /// On foot, and as the crow flies. `None` if they cannot matter to each other.
    #[inline]
    fn steps_between(&self, a: &Fighter, b: &Fighter) -> Option<(usize, u32)> {
        let distance = self.context.rules.grid.distance(a.at, b.at);
        if distance as usize > FAR && distance > a.range.max(b.range) + 3 {
            return None;
        }
        let steps = self.context.geometry.steps(a.at, b.at).map_or(FAR, |steps| steps as usize);
        Some((steps.clamp(1, FAR), distance))
    }

    /// Notes what `other` means to `unit`.
    #[inline(always)]
    fn meet(&self, contact: &mut Contact, unit: &Fighter, other: &Fighter, gap: (usize, u32)) {
        const NEARNESS: [f32; FAR] =
            [1.0, 1.0, 0.8, 0.6, 0.45, 0.3, 0.2, 0.15, 0.1, 0.06, 0.03, 0.0];
        let (steps, distance) = gap;
        let slot = steps - 1;
        if unit.side == other.side {
            contact.friends[slot] += other.alive;
            contact.support += NEARNESS[slot] * other.might();
            if distance <= 3 {
                contact.healing += other.alive * other.heal;
            }
            return;
        }
        contact.enemies[slot] += other.alive;
        contact.pressure += NEARNESS[slot] * other.might();
        if steps == 1 || other.moves {
            // One that cannot strike as it steps arrives a round later.
            let slot = if steps == 1 || other.charges { slot } else { steps.min(FAR - 1) };
            contact.melee_taken[slot] += other.alive * other.melee.against(unit.armor);
        }
        if steps <= 3 {
            let share = other.alive * (unit.melee.against(other.armor) / other.hp).min(1.2);
            contact.melee_dealt[slot] = contact.melee_dealt[slot].max(share);
        }
        if steps == 2 {
            contact.facing +=
                other.alive * flag(unit.at.x == other.at.x || unit.at.y == other.at.y);
            contact.outpaced += other.alive * (other.initiative - unit.initiative).clamp(-1.0, 1.0);
        }
        if let Some(exposure) = self.exposure(other, unit, distance) {
            let damage = other.alive * other.missile.against(unit.armor);
            contact.shots_taken[exposure as usize] += damage;
            if other.blasts && distance <= other.range + 1 {
                contact.blasts_taken += damage;
            }
        }
        if let Some(exposure) = self.exposure(unit, other, distance) {
            let share = other.alive * (unit.missile.against(other.armor) / other.hp).min(1.2);
            let best = &mut contact.shots_dealt[exposure as usize];
            *best = best.max(share);
        }
    }

    #[inline(always)]
    fn exposure(&self, shooter: &Fighter, victim: &Fighter, distance: u32) -> Option<Exposure> {
        if shooter.missile.chance == 0.0 || distance > shooter.range + 3 {
            return None;
        }
        let is_clear = || self.context.geometry.sees(shooter.at, victim.at);
        Some(if distance > shooter.range + 1 || !is_clear() {
            Exposure::Soon
        } else if (shooter.min_range..=shooter.range).contains(&distance) {
            Exposure::Now
        } else {
            Exposure::AfterAStep
        })
    }

    fn own_features(&self, unit: &Fighter, scale: Scale) -> [f32; OWN_FEATURES] {
        let rules = self.context.rules;
        let terrain = rules.terrain(unit.at);
        let ways_out = rules.grid.neighbours(unit.at).count() as f32;
        let ground = terrain.map_or(0.0, |it| it.hp_change() as f32).min(unit.full - unit.hp);
        [
            1.0,
            unit.hp / unit.full,
            damped(unit.hp / scale.hp),
            damped(unit.might() / unit.alive.max(0.01) / scale.might),
            damped(2.0 * unit.melee.against(0.0) / scale.hp),
            damped(4.0 * unit.missile.against(0.0) / scale.hp),
            damped(4.0 * unit.armor / scale.hp),
            damped(unit.range as f32 / 4.0),
            damped(2.0 * unit.heal / scale.hp),
            unit.readiness,
            squash((unit.initiative - scale.initiative) / 2.0),
            flag(!unit.moves),
            flag(unit.is_leashed),
            flag(unit.is_ward),
            1.0 - ways_out / rules.grid.adjacency().directions().len() as f32,
            terrain.map_or(0.0, |it| it.cover as f32 / 50.0),
            squash(3.0 * ground / unit.hp),
        ]
    }

    fn army_features(&self, side: Side, armies: &[Army; 2]) -> [f32; ARMY_FEATURES] {
        let rules = self.context.rules;
        let (own, other) = (&armies[side], &armies[side.other()]);
        let lead = |own: f32, other: f32| (own - other) / (own + other).max(0.01);
        let left = self.rounds_left();
        let (late, last) = (1.0 / (1.0 + left / 12.0), 1.0 / (1.0 + left / 3.0));
        let wins_at_limit = match rules.settings.at_limit {
            AtLimit::Draw => 0.0,
            AtLimit::MostHp => squash(10.0 * lead(own.hp, other.hp)),
            AtLimit::Team(team) => Side::of(team, self.team).sign() * side.sign(),
        };
        [
            1.0,
            2.0 * lead(own.might, other.might),
            2.0 * lead(own.hp, other.hp),
            2.0 * lead(own.firepower, other.firepower),
            2.0 * lead(own.count, other.count),
            1.0 / own.count.max(1.0),
            own.missiles / own.firepower.max(0.01),
            // The rounds that it would take to kill them all, and whether there are so many.
            1.0 / (1.0 + 0.2 * other.hp / own.firepower.max(0.001)),
            squash(0.1 * (left - 4.0 - 2.0 * other.hp / own.firepower.max(0.001))),
            2.0 * self.reserves[side] / (self.reserves[side] + own.might + other.might).max(0.01),
            late,
            last,
            wins_at_limit,
            wins_at_limit * late * 2.0,
            wins_at_limit * last * 2.0,
            own.ward_health,
            flag(rules.grid.adjacency() == Adjacency::Eight),
            flag(rules.grid.edges() == Edges::Wrap),
            flag(rules.settings.reaction.is_some()),
            damped(rules.settings.speed_damage as f32 / 100.0),
        ]
    }
}

impl Contact {
    fn features(&self, unit: &Fighter, scale: Scale) -> [f32; CONTACT_FEATURES] {
        let taken = |damage: f32| damped(damage / unit.hp);
        let nearest = self.enemies.iter().position(|&count| count > 0.3).unwrap_or(FAR);
        let melee = &self.melee_taken;
        [
            taken(melee[0]),
            taken(melee[1]),
            taken(melee[2]),
            taken(melee[3] + 0.5 * melee[4]),
            self.melee_dealt[0],
            self.melee_dealt[1],
            self.melee_dealt[2],
            0.5 * self.enemies[0],
            0.5 * self.enemies[1],
            1.0 - nearest as f32 / FAR as f32,
            0.5 * self.friends[0],
            0.3 * self.friends[1],
            taken(2.0 * self.shots_taken[0]),
            taken(2.0 * self.shots_taken[1]),
            taken(self.shots_taken[2]),
            2.0 * self.shots_dealt[0],
            2.0 * self.shots_dealt[1],
            self.shots_dealt[2],
            taken(self.blasts_taken * (0.5 + self.friends[0] + 0.3 * self.friends[1])),
            0.5 * self.facing,
            0.5 * self.outpaced,
            damped(0.5 * self.support / scale.might),
            damped(0.5 * self.pressure / scale.might),
            taken(self.healing.min(unit.full - unit.hp)),
            // What may land on it next round, as a whole.
            (melee[0] + melee[1] + self.shots_taken[0]).min(1.5 * unit.hp) / unit.hp,
        ]
    }
}

/// One side's totals.
#[derive(Default)]
struct Army {
    count: f32,
    hp: f32,
    might: f32,
    firepower: f32,
    /// The part of that which comes from afar.
    missiles: f32,
    /// Of its weakest ward; 0 if it has none.
    ward_health: f32,
}

impl Army {
    fn new(position: &Position<'_>, side: Side) -> Self {
        // Several other teams have each other to fight as well.
        let share = if side == Side::Theirs { 1.0 / position.rivals } else { 1.0 };
        let (mut army, mut weakest_ward) = (Self::default(), None::<f32>);
        for unit in position.fighters.iter().filter(|unit| unit.side == side) {
            let weight = share * unit.alive;
            army.count += weight;
            army.hp += weight * unit.hp;
            army.might += share * unit.might();
            army.firepower += weight * unit.firepower;
            if position.context.profile(unit.id).band.furthest > 1 {
                army.missiles += weight * unit.firepower;
            }
            if unit.is_ward {
                let health = unit.hp / unit.full;
                weakest_ward = Some(weakest_ward.map_or(health, |least| least.min(health)));
            }
        }
        Self { ward_health: weakest_ward.unwrap_or(0.0), ..army }
    }
}
