//! Whom to attack, when nobody knows where the enemy will step.

use std::collections::{BTreeMap, BTreeSet};

use super::fighter::Fighter;
use crate::{
    grid::Cell,
    rules::tactics::{Action, Affects, Attack, Target, UnitId, Weapon},
};

/// How many of the nearest enemies a unit weighs, so that a crowd costs no more than a scuffle.
const MOST_TARGETS: usize = 16;

/// The odds of what an enemy does. One that has a target of its own mostly stands.
const STANDS_TO_FIGHT: f64 = 60.0;
const STANDS_IDLE: f64 = 15.0;
const ADVANCES: f64 = 20.0;
const GOES_ELSEWHERE: f64 = 1.0;

/// An attack that might find its mark.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub action: Action,
    pub target: UnitId,
    /// The chance that the target is in range and sight once both have moved.
    pub in_reach: f64,
    /// Whether it is likelier to hurt enemies than friends.
    pub is_safe: bool,
    /// To be expected, on the target.
    damage: f64,
    worth: f64,
}

impl Prospect {
    pub fn attack(self) -> Attack {
        self.action.at(Target::Unit(self.target))
    }

    /// The chance to be in reach in quarters, since a guess is no finer than that.
    fn likelihood(self) -> u32 {
        (self.in_reach * 4.0).round() as u32
    }

    pub fn is_likely(self) -> bool {
        self.likelihood() >= 2
    }

    pub fn is_sure(self) -> bool {
        self.likelihood() == 4
    }
}

/// The likeliest of `prospects`, and of those the best to hit.
pub fn best(prospects: impl Iterator<Item = Prospect>) -> Option<Prospect> {
    prospects.max_by(|a, b| a.likelihood().cmp(&b.likelihood()).then(a.worth.total_cmp(&b.worth)))
}

/// What one seat knows as its units pick their targets.
pub struct Targets {
    /// Where its own units end their moves.
    ends: BTreeSet<Cell>,
    /// By enemy: the damage to be expected of the attacks so far.
    expected: BTreeMap<UnitId, f64>,
    /// By enemy: whether it has a target in reach.
    is_fighting: BTreeMap<UnitId, bool>,
}

impl Targets {
    pub fn new(ends: BTreeSet<Cell>) -> Self {
        Self { ends, expected: BTreeMap::new(), is_fighting: BTreeMap::new() }
    }

    /// Counts on `prospect`, so that others do not waste their attacks on the dead.
    pub fn count_on(&mut self, prospect: Prospect) {
        *self.expected.entry(prospect.target).or_default() += prospect.damage;
    }

    /// What `actions` might do to the enemies around, nearest first, once `unit` is on `to`.
    pub fn around(&mut self, unit: Fighter<'_>, to: Cell, actions: &[Action]) -> Vec<Prospect> {
        let mut prospects = Vec::new();
        if !actions.iter().any(|&action| unit.can_use(action, to)) {
            return prospects;
        }
        // Both may take a step before the attack.
        for enemy in unit.enemies_within(unit.range(actions) + 2) {
            prospects.extend(self.against(unit, to, actions, enemy));
            if prospects.len() >= MOST_TARGETS {
                break;
            }
        }
        prospects
    }

    /// What `actions` might do to `enemy`, once `unit` is on `to`.
    pub fn against(
        &mut self,
        unit: Fighter<'_>,
        to: Cell,
        actions: &[Action],
        enemy: Fighter<'_>,
    ) -> Vec<Prospect> {
        let mut prospects = Vec::new();
        for &action in actions {
            if !unit.can_use(action, to) || !unit.could_reach(action, to, enemy) {
                continue;
            }
            let in_reach = self.chance_in_reach(unit, to, action, enemy);
            let spread = spread(unit, to, action, enemy.at);
            let (mut on_enemies, mut on_friends) = (0.0, 0.0);
            for &(cell, chance) in &spread {
                if unit.has_enemy_on(cell) {
                    on_enemies += chance;
                } else if self.has_friend_on(unit, cell) && hurts_friends(unit, action) {
                    on_friends += chance;
                }
            }
            let (damage, chance) = blow(unit, action, enemy);
            let hp_left = f64::from(enemy.hp) - self.expected.get(&enemy.id).unwrap_or(&0.0);
            // The share of the enemy that it takes away. One that should be dead counts for little.
            let share = if hp_left > 0.0 { (damage / hp_left).min(1.0) } else { 0.02 };
            let on_target =
                spread.iter().find(|&&(cell, _)| cell == enemy.at).map_or(0.0, |it| it.1);
            prospects.push(Prospect {
                action,
                target: enemy.id,
                in_reach,
                is_safe: on_enemies > on_friends,
                damage: in_reach * on_target * chance * damage,
                worth: in_reach * (on_enemies - on_friends) * chance * share * menace(enemy, unit),
            });
        }
        prospects
    }

    /// Whether a friend should be on `cell` after the moves. Another seat's is taken to stay.
    fn has_friend_on(&self, unit: Fighter<'_>, cell: Cell) -> bool {
        let Fighter { rules, battle, .. } = unit;
        let is_ally = |other| !unit.is_enemy(other) && rules.owner(other) != rules.owner(unit.id);
        self.ends.contains(&cell) || rules.occupant(battle, cell).is_some_and(is_ally)
    }

    fn chance_in_reach(
        &mut self,
        unit: Fighter<'_>,
        to: Cell,
        action: Action,
        enemy: Fighter<'_>,
    ) -> f64 {
        let is_fighting = *self.is_fighting.entry(enemy.id).or_insert_with(|| has_target(enemy));
        let (mut in_reach, mut total) = (0.0, 0.0);
        for cell in enemy.destinations() {
            let is_free = unit.rules.occupant(unit.battle, cell).is_none();
            let odds = if cell == enemy.at {
                if is_fighting { STANDS_TO_FIGHT } else { STANDS_IDLE }
            } else if !is_fighting && is_free && unit.distance(cell) < unit.distance(enemy.at) {
                ADVANCES
            } else {
                GOES_ELSEWHERE
            };
            total += odds;
            if unit.reaches_after_step(action, to, cell) {
                in_reach += odds;
            }
        }
        in_reach / total
    }
}

fn has_target(unit: Fighter<'_>) -> bool {
    let arms = unit.arms();
    let enemies = unit.enemies_within(unit.range(&arms));
    enemies.iter().any(|enemy| unit.reaches(&arms, unit.at, enemy.at))
}

/// Whether `action` could hurt a friend who is near its target.
pub fn hurts_friends(unit: Fighter<'_>, action: Action) -> bool {
    let Action::Cast(spell) = action else { return true };
    let spell = unit.rules.spell(spell);
    spell.area > 0 && spell.affects != Affects::Enemies
}

/// The cells that `action` may come down on if it is aimed at `aim`, each with its chance.
fn spread(unit: Fighter<'_>, from: Cell, action: Action, aim: Cell) -> Vec<(Cell, f64)> {
    let (rules, grid) = (unit.rules, &unit.rules.grid);
    match (action, rules.kind(unit.id).ranged) {
        (Action::Cast(spell), _) => rules.spell_cells(spell, aim).map(|cell| (cell, 1.0)).collect(),
        (Action::Shoot, Some(weapon)) => rules
            .scatter(&weapon, grid.distance(from, aim))
            .filter_map(|(drift, chance)| Some((grid.shift(aim, drift)?, chance.probability())))
            .collect(),
        _ => vec![(aim, 1.0)],
    }
}

/// The damage of `action` to `victim` at rest, and the chance of it if the attack is on target.
fn blow(unit: Fighter<'_>, action: Action, victim: Fighter<'_>) -> (f64, f64) {
    let Fighter { rules, battle, id, .. } = unit;
    let kind = rules.kind(id);
    let (weapon, launch) = match (action, kind.melee, kind.ranged) {
        (Action::Cast(spell), ..) => {
            return (rules.spell_damage(battle, id, spell, victim.id).into(), 1.0);
        }
        (Action::Melee, Some(weapon), _) => (Weapon::from(weapon), 100),
        (Action::Shoot, _, Some(weapon)) => (Weapon::from(weapon), weapon.launch),
        _ => return (0.0, 0.0),
    };
    let blow = rules.blow(battle, id, victim.id, 0, weapon, false);
    (blow.damage.into(), blow.chance.probability() * f64::from(launch) / 100.0)
}

/// How much it is worth to be rid of `enemy`: a little, and the damage that it could do in a round.
fn menace(enemy: Fighter<'_>, victim: Fighter<'_>) -> f64 {
    let blows = enemy.harmful_actions().map(|action| blow(enemy, action, victim));
    1.0 + blows.map(|(damage, chance)| damage * chance).fold(0.0, f64::max)
}
