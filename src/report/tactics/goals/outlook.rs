//! What the coming round could bring, whatever is ordered and rolled.
//!
//! It errs only towards "could": it ignores sight and contests, and lets an attacker count against
//! every unit in its reach.

use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    rules::{
        TeamId,
        tactics::{Action, Battle, Condition, Effect, Order, Tactics, UnitId, Weapon, Who},
    },
};

pub struct Outlook<'a> {
    rules: &'a Tactics,
    battle: &'a Battle,
    /// From further away than this, no unit can hurt another.
    longest_reach: u32,
}

impl<'a> Outlook<'a> {
    pub fn new(rules: &'a Tactics, battle: &'a Battle) -> Self {
        let reaches = battle
            .units()
            .flat_map(|(id, _)| rules.actions(id).map(move |action| reach(rules, id, action)));
        // Both may take a step first.
        Self { rules, battle, longest_reach: reaches.max().unwrap_or(0) + 2 }
    }

    pub fn could_hold(&self, condition: &Condition) -> bool {
        let Self { rules, battle, .. } = *self;
        let team_could_stand =
            |team, cells| self.comers(cells).into_iter().any(|id| rules.team(id) == team);
        match *condition {
            Condition::Round(round) => battle.rounds_played() + 1 >= round,
            Condition::Dead(ref units) => units.iter().all(|&id| self.could_drop_to(id, 0)),
            Condition::Hurt(id, hp) => self.could_drop_to(id, hp),
            Condition::At(Who::Unit(id), ref cells) => self.comers(cells).contains(&id),
            Condition::At(Who::Team(team), ref cells) => team_could_stand(team, cells),
            Condition::Held(place) => {
                let zone = &rules.triggers.zones[place];
                match zone.rounds.saturating_sub(battle.progress.held[place]) {
                    0 => true,
                    1 => team_could_stand(zone.team, &zone.cells),
                    _ => false,
                }
            }
            Condition::All(ref parts) => parts.iter().all(|part| self.could_hold(part)),
            Condition::Any(ref parts) => parts.iter().any(|part| self.could_hold(part)),
        }
    }

    /// Whether `condition` is sure to hold if the `fallen` die.
    fn must_hold(&self, condition: &Condition, fallen: &[UnitId]) -> bool {
        let is_dead = |id: &UnitId| fallen.contains(id) || self.battle.has_died(*id);
        match condition {
            Condition::Round(_) => self.could_hold(condition),
            Condition::Dead(_) | Condition::Hurt(..) => condition.units().iter().all(is_dead),
            Condition::At(..) | Condition::Held(_) => false,
            Condition::All(parts) => parts.iter().all(|part| self.must_hold(part, fallen)),
            Condition::Any(parts) => parts.iter().any(|part| self.must_hold(part, fallen)),
        }
    }

    /// The units on the map that could end their move on one of `cells`.
    fn comers(&self, cells: &[Cell]) -> BTreeSet<UnitId> {
        let Self { rules, battle, .. } = *self;
        let mut comers = BTreeSet::new();
        for &cell in cells {
            let occupant = rules.occupant(battle, cell);
            comers.extend(occupant);
            if occupant.is_some_and(|id| !rules.kind(id).moves) {
                continue;
            }
            let neighbours = rules.grid.neighbours(cell);
            let beside = neighbours.filter_map(|(_, from)| rules.occupant(battle, from));
            comers.extend(beside.filter(|&id| self.steps(id).any(|(to, _)| to == cell)));
        }
        comers
    }

    /// The units that could be on one of `cells` when bases and exits are judged, which is after
    /// reserves have arrived.
    pub fn could_end_on(&self, cells: &[Cell]) -> BTreeSet<UnitId> {
        let is_placed_there = |id: &UnitId| cells.contains(&self.rules.placements[id.index()].at);
        let mut units = self.comers(cells);
        units.extend(self.called(|when| self.could_hold(when)).filter(is_placed_there));
        units
    }

    /// Whether `team` is sure to have a reserve called if the `fallen` die.
    pub fn gets_help(&self, team: TeamId, fallen: &[UnitId]) -> bool {
        self.called(|when| self.must_hold(when, fallen)).any(|id| self.rules.team(id) == team)
    }

    /// The reserves that are called by the end of the round, if the conditions that `hold` do.
    fn called(&self, hold: impl Fn(&Condition) -> bool) -> impl Iterator<Item = UnitId> {
        let mut named = BTreeSet::<UnitId>::new();
        for trigger in self.rules.open_triggers(self.battle) {
            for effect in &trigger.then {
                if let Effect::Arrive(units) = effect
                    && hold(&trigger.when)
                {
                    named.extend(units);
                }
            }
        }
        let to_come = self.rules.reserves_to_come(self.battle);
        to_come.filter(move |id| self.battle.is_called(*id) || named.contains(id))
    }

    /// Whether the unit could end the round with at most `hp`, by its enemies and the terrain.
    pub fn could_drop_to(&self, victim: UnitId, hp: u32) -> bool {
        let Self { rules, battle, .. } = *self;
        let Some(unit) = battle.unit(victim) else { return battle.has_died(victim) };
        let cells = self.steps(victim).map(|(cell, _)| cell).chain([unit.at]);
        let terrain = cells.map(|cell| rules.terrain(cell).map_or(0, |it| it.damage)).max();

        let near = rules.units_near(battle, unit.at, self.longest_reach).into_iter();
        let enemies = near.filter(|&id| rules.team(id) != rules.team(victim));
        let worst = |id| rules.actions(id).filter_map(|it| self.damage(id, it, victim)).max();
        let damage = enemies.filter_map(worst).chain(terrain).fold(0, u32::saturating_add);
        unit.hp.saturating_sub(damage) <= hp
    }

    /// The most that `action` could do to `victim`, if it could reach it.
    fn damage(&self, id: UnitId, action: Action, victim: UnitId) -> Option<u32> {
        let Self { rules, battle, .. } = *self;
        let kind = rules.kind(id);
        let spare = rules.stats(battle, id).points.checked_sub(rules.reach(kind, action)?.cost)?;
        let steps = u32::from(self.steps(id).any(|(_, cost)| cost <= spare))
            + u32::from(self.steps(victim).next().is_some());
        let distance = rules.grid.distance(battle.unit(id)?.at, battle.unit(victim)?.at);
        if distance > reach(rules, id, action) + steps {
            return None;
        }
        let weapon: Weapon = match action {
            Action::Melee => kind.melee?.into(),
            Action::Shoot => kind.ranged?.into(),
            Action::Cast(spell) if rules.cooldown(battle, id, spell) > 0 => return None,
            Action::Cast(spell) => return Some(rules.spell_damage(battle, id, spell, victim)),
        };
        let speed = steps.min(distance - 1) as i32;
        Some(rules.blow(battle, id, victim, speed, weapon, false).damage)
    }

    /// Each cell that the unit may step to, with the action points that it takes.
    fn steps(&self, id: UnitId) -> impl Iterator<Item = (Cell, u32)> {
        let Self { rules, battle, .. } = *self;
        let neighbours = battle.unit(id).into_iter().flat_map(|it| rules.grid.neighbours(it.at));
        neighbours.filter_map(move |(step, cell)| {
            let order = Order::hold(id).moving(step);
            rules.allows(battle, &order).then(|| (cell, rules.cost(battle, &order)))
        })
    }
}

/// How far from the unit `action` can hurt, with its scatter or its area.
fn reach(rules: &Tactics, id: UnitId, action: Action) -> u32 {
    match action {
        Action::Melee => 1,
        Action::Shoot => {
            rules.kind(id).ranged.map_or(0, |it| it.range + it.scatter_radius(it.range))
        }
        Action::Cast(spell) => rules.spell(spell).range + rules.spell(spell).area,
    }
}
