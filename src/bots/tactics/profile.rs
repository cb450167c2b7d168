//! What a kind of unit is good for, in round numbers.

use crate::{
    grid::Adjacency,
    rules::tactics::{Action, Battle, Kind, Ranged, Spell, SpellId, Tactics, UnitId, scatter},
};

#[derive(Clone, Copy)]
pub struct Profile {
    /// The damage that it deals in an ordinary round.
    pub firepower: f32,
    /// The distances from which it deals that damage.
    pub band: Band,
    /// The furthest that it can aim anything.
    pub range: u32,
    /// Its worth in a fight, such that two of them are worth twice as much.
    pub strength: f32,
    /// Whether it knows a spell that hurts more than its target.
    pub blasts: bool,
}

/// Distances to an enemy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Band {
    pub nearest: u32,
    pub furthest: u32,
}

impl Band {
    pub const ADJACENT: Self = Self { nearest: 1, furthest: 1 };
}

impl Profile {
    pub fn new(rules: &Tactics, kind: &Kind) -> Self {
        let (mut firepower, mut healing, mut band, mut range) = (0.0, 0.0, Band::ADJACENT, 0);
        let mut blasts = false;
        let spells = kind.spells.iter().copied().map(Action::Cast);
        for action in [Action::Melee, Action::Shoot].into_iter().chain(spells) {
            let Some(reach) = rules.reach(kind, action).filter(|it| it.cost <= kind.points) else {
                continue;
            };
            range = range.max(reach.range);
            let mut furthest = reach.range;
            let power = match (action, kind.melee, kind.ranged) {
                (Action::Melee, Some(weapon), _) => {
                    weapon.damage as f32 * weapon.accuracy as f32 / 100.0
                }
                (Action::Shoot, _, Some(weapon)) => {
                    let arrives = usual_arrival(rules.grid.adjacency(), &weapon);
                    weapon.damage as f32 * arrives * weapon.accuracy as f32 / 100.0
                }
                (Action::Cast(spell), ..) => {
                    let spell = rules.spell(spell);
                    healing = each_round(spell, spell.heal).max(healing);
                    blasts |= spell.damage > 0 && spell.area > 0;
                    if spell.range == 0 {
                        furthest = spell.area;
                    }
                    each_round(spell, spell.damage)
                }
                _ => 0.0,
            };
            if power > firepower && furthest > 0 {
                (firepower, band) = (power, Band { nearest: reach.min_range.max(1), furthest });
            }
        }
        let toughness = kind.hp as f32 * (1.0 + 0.25 * kind.armor.min(8) as f32);
        let from_afar = if band.furthest > 1 { 2.0 } else { 1.0 };
        let strength = (toughness * (0.3 + from_afar * firepower + 0.5 * healing)).sqrt();
        Self { firepower, band, range, strength, blasts }
    }

    pub fn is_armed(&self) -> bool {
        self.firepower > 0.0
    }
}

/// What `amount` comes to in a round, given the spell's area and cooldown.
fn each_round(spell: &Spell, amount: u32) -> f32 {
    amount as f32 * (2 + spell.area) as f32 / (2.0 + f32::from(spell.cooldown))
}

/// The chance that a shot over `distance` goes off and comes down where it was aimed.
pub fn arrival(adjacency: Adjacency, weapon: &Ranged, distance: u32) -> f32 {
    let on_target = scatter::chances(adjacency, weapon.scatter_radius(distance)).next();
    on_target.map_or(1.0, |(_, chance)| chance.probability() as f32) * weapon.launch as f32 / 100.0
}

/// The same from two thirds of its range.
pub fn usual_arrival(adjacency: Adjacency, weapon: &Ranged) -> f32 {
    arrival(adjacency, weapon, (2 * weapon.range).div_ceil(3).max(weapon.min_range))
}

/// What a spell's change is worth to a `victim` with that `firepower`, in hit points.
pub fn change_worth(
    rules: &Tactics,
    battle: &Battle,
    spell: SpellId,
    victim: UnitId,
    firepower: f32,
) -> f32 {
    let Some(change) = rules.spell(spell).change else { return 0.0 };
    let running = rules
        .changes(battle, victim)
        .find(|&(other, _)| other == spell)
        .map_or(0, |(_, rounds)| rounds - 1);
    let attack = if firepower > 0.0 { 0.4 * change.damage as f32 } else { 0.0 };
    let each_round = 0.4 * change.armor.clamp(-8, 8) as f32
        + attack
        + firepower * (0.006 * change.accuracy as f32 + 0.3 * change.points.clamp(-2, 1) as f32)
        + 0.05 * change.initiative.clamp(-5, 5) as f32;
    each_round * f32::from(change.rounds.min(3).saturating_sub(running))
}
