//! Tries out orders: the real movement, and then the chances of each attack in place of its dice.

use crate::rules::{
    Chance, Dice, Events,
    tactics::{
        Aim, Attack, Battle, Event, Order, Round, SpellId, Tactics, Target, UnitId, Weapon, scatter,
    },
};

impl Chance {
    /// The chance as a number from 0 to 1, for display and for bots.
    pub fn probability(self) -> f64 {
        f64::from(self.ways) / f64::from(self.out_of)
    }
}

/// What one attack, or the terrain, may do to one unit. Effects on the same unit are independent.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// `None` for the terrain.
    pub unit: Option<UnitId>,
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
    /// What the last run's attacks may do, and what the terrain does to the units with orders.
    pub effects: Vec<Effect>,
    /// How many cells the last run or attack looked at: a measure of its work.
    pub cells_tried: usize,
    ordered: Vec<UnitId>,
    nearest: Vec<UnitId>,
}

impl<'a> DryRun<'a> {
    pub fn new(rules: &'a Tactics, battle: &Battle) -> Self {
        let mut round = Round::default();
        round.begin(rules, battle);
        let (effects, ordered, nearest) = Default::default();
        Self { rules, round, battle: battle.clone(), effects, cells_tried: 0, ordered, nearest }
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
        self.cells_tried = 0;
        for order in orders {
            self.round.take(order);
            if self.rules.grid.has_features() {
                self.ordered.push(order.unit);
            }
        }
        self.rules.move_units(&mut self.battle, &mut self.round, dice, events);
        for index in 0..self.round.attacks.len() {
            let Order { unit, attack, .. } = self.round.attacks[index];
            if let Some(attack) = attack.filter(|_| self.battle.unit(unit).is_some()) {
                self.add_attack(unit, attack);
            }
        }
        self.add_terrain();
    }

    /// What one more attack might do after the last run's movement. It replaces what `found` holds.
    pub fn try_attack(&mut self, unit: UnitId, attack: Attack, found: &mut Vec<Effect>) {
        found.clear();
        self.cells_tried = 0;
        std::mem::swap(&mut self.effects, found);
        self.add_attack(unit, attack);
        std::mem::swap(&mut self.effects, found);
    }

    fn add_terrain(&mut self) {
        for victim in self.ordered.drain(..) {
            let Some(unit) = self.battle.unit(victim) else { continue };
            let hp = self.rules.terrain_hp_change(unit.at);
            if hp != 0 {
                self.effects.push(Effect { unit: None, victim, chance: 1.0, hp, spell: None });
            }
        }
    }

    fn add_attack(&mut self, unit: UnitId, attack: Attack) {
        let first = self.effects.len();
        let mut may_overlap = false;
        if attack.target == Target::Nearest {
            self.rules.find_nearest(&self.battle, unit, attack.action, &mut self.nearest);
            let reach = self.rules.reach(self.rules.kind(unit), attack.action);
            self.cells_tried += reach.map_or(0, |reach| cells_within(reach.range) / 4);
            let draw = Chance { ways: 1, out_of: self.nearest.len() as u32 };
            for index in 0..self.nearest.len() {
                let named = attack.action.at(Target::Unit(self.nearest[index]));
                self.add_aimed(unit, named, Some(draw));
            }
            may_overlap = true;
        } else if let Some(radius) = self.add_aimed(unit, attack, None) {
            let grid = &self.rules.grid;
            may_overlap = 2 * radius >= grid.width().min(grid.height()).into();
        }
        // Two drifts on a small wrapping map can reach the same unit, as can shots at two targets.
        // At most one of them does, so together they are one effect.
        if may_overlap {
            let mut added = self.effects.split_off(first);
            added.sort_by_key(|effect| effect.victim);
            for same in added.chunk_by(|a, b| a.victim == b.victim) {
                let chance = same.iter().map(|effect| effect.chance).sum();
                self.effects.push(Effect { chance, ..same[0] });
            }
        }
    }

    /// Adds an attack on a unit or a cell, and gives a shot's scatter radius. A reaction attack has
    /// the chance of the `draw` that picks this target.
    fn add_aimed(&mut self, unit: UnitId, attack: Attack, draw: Option<Chance>) -> Option<u32> {
        let Self { rules, round, battle, effects, cells_tried, .. } = self;
        let strike = |victim, weapon: Weapon, arrives: f64| {
            let speed = rules.relative_speed(battle, round, unit, victim);
            let blow = rules.blow(battle, unit, victim, speed, weapon, draw.is_some());
            let chance =
                blow.chance.probability() * arrives * draw.map_or(1.0, Chance::probability);
            Effect { unit: Some(unit), victim, chance, hp: -i64::from(blow.damage), spell: None }
        };
        match rules.aim(battle, unit, attack).ok()? {
            Aim::Melee { victim, weapon } => effects.push(strike(victim, weapon.into(), 1.0)),
            Aim::Shot { cell, radius, weapon } => {
                *cells_tried += cells_within(radius) / 4;
                let launch = Chance::percent(weapon.launch).probability();
                for (drift, landing) in scatter::chances(rules.grid.adjacency(), radius) {
                    if let Some(landed) = rules.grid.shift(cell, drift)
                        && let Some(victim) = rules.occupant(battle, landed)
                    {
                        effects.push(strike(victim, weapon.into(), launch * landing.probability()));
                    }
                }
                return Some(radius);
            }
            Aim::Spell { cell, spell } => {
                // Each takes a line of sight, which is most of the work.
                let area = rules.spell(spell).area;
                *cells_tried += cells_within(area) * (2 + area as usize) / 3;
                for victim in rules.spell_victims(battle, unit, spell, cell) {
                    let damage = rules.spell_damage(battle, unit, spell, victim);
                    let hp = i64::from(rules.spell(spell).heal) - i64::from(damage);
                    let (unit, spell) = (Some(unit), Some(spell));
                    effects.push(Effect { unit, victim, chance: 1.0, hp, spell });
                }
            }
        }
        None
    }
}

fn cells_within(radius: u32) -> usize {
    (2 * radius as usize + 1).pow(2)
}
