//! Tries out orders: the real movement, and then the chances of each attack in place of its dice.

use crate::rules::{
    Chance, Dice, Events,
    tactics::{Aim, Attack, Battle, Event, Order, Round, SpellId, Tactics, UnitId, scatter},
};

impl Chance {
    /// The chance as a number from 0 to 1, for display and for bots.
    pub fn probability(self) -> f64 {
        f64::from(self.ways) / f64::from(self.out_of)
    }
}

/// What one attack may do to one unit. Effects on the same unit are independent.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub unit: UnitId,
    pub victim: UnitId,
    pub chance: f64,
    /// Healing less damage.
    pub hp: i64,
    pub spell: Option<SpellId>,
}

/// A copy of a position on which orders are tried, each time in time linear in those orders.
pub struct DryRun<'a> {
    rules: &'a Tactics,
    round: Round,
    /// The position after the last run's movement.
    pub battle: Battle,
    /// What the last run's attacks may do.
    pub effects: Vec<Effect>,
}

impl<'a> DryRun<'a> {
    pub fn new(rules: &'a Tactics, battle: &Battle) -> Self {
        let mut round = Round::default();
        round.begin(rules, battle);
        Self { rules, round, battle: battle.clone(), effects: Vec::new() }
    }

    /// Tries legal `orders` from the original position. The dice settle tied contests only.
    pub fn run(
        &mut self,
        orders: impl Iterator<Item = Order>,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) {
        self.round.undo_moves(&self.rules.grid, &mut self.battle);
        self.round.clear();
        self.effects.clear();
        for order in orders {
            self.round.take(order);
        }
        self.rules.move_units(&mut self.battle, &mut self.round, dice, events);
        for index in 0..self.round.attacks.len() {
            let (unit, attack) = self.round.attacks[index];
            if self.battle.unit(unit).is_some() {
                self.add_effects(unit, attack);
            }
        }
    }

    fn add_effects(&mut self, unit: UnitId, attack: Attack) {
        let Self { rules, round, battle, effects } = self;
        let strike = |victim, damage, accuracy| {
            let speed = rules.relative_speed(battle, round, unit, victim);
            let blow = rules.blow(battle, unit, victim, speed, damage, accuracy);
            Effect {
                unit,
                victim,
                chance: blow.chance.probability(),
                hp: -i64::from(blow.damage),
                spell: None,
            }
        };
        match rules.aim(battle, unit, attack) {
            Err(_) => {}
            Ok(Aim::Melee { victim, weapon }) => {
                effects.push(strike(victim, weapon.damage, weapon.accuracy))
            }
            Ok(Aim::Shot { cell, radius, weapon }) => {
                // On a small wrapping map, two drifts can reach the same unit.
                let may_overlap = 2 * radius >= rules.grid.width().min(rules.grid.height()).into();
                let first = effects.len();
                for (drift, landing) in scatter::chances(rules.grid.adjacency(), radius) {
                    let landed = rules.grid.shift(cell, drift);
                    let Some(victim) = landed.and_then(|cell| rules.occupant(battle, cell)) else {
                        continue;
                    };
                    let mut effect = strike(victim, weapon.damage, weapon.accuracy);
                    effect.chance *=
                        Chance::percent(weapon.launch).probability() * landing.probability();
                    if may_overlap
                        && let Some(earlier) =
                            effects[first..].iter_mut().find(|it| it.victim == victim)
                    {
                        earlier.chance += effect.chance;
                    } else {
                        effects.push(effect);
                    }
                }
            }
            Ok(Aim::Spell { cell, spell }) => {
                let victims =
                    rules.spell_cells(spell, cell).filter_map(|cell| rules.occupant(battle, cell));
                for victim in victims {
                    let damage = rules.spell_damage(battle, unit, spell, victim);
                    let hp = i64::from(rules.spell(spell).heal) - i64::from(damage);
                    effects.push(Effect { unit, victim, chance: 1.0, hp, spell: Some(spell) });
                }
            }
        }
    }
}
