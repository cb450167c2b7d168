//! Improves one side's plan, unit by unit, against some plans of the other.

use super::{Field, Plan, Roles};
use crate::{
    bots::{
        BotRng,
        tactics::{
            distance_maps::Heading,
            evaluation::{Evaluator, MAX_SCOPE, network::Network},
            roles::Role,
            side::Side,
            situation::Situation,
        },
    },
    grid::{Cell, Direction},
    odds::{DryRun, Effect},
    rules::{
        Dice,
        tactics::{Action, Attack, Order, Target, UnitId},
    },
};

/// How many of the nearest enemies, and friends, a unit may aim at.
const MAX_TARGETS: usize = 6;

/// A unit whose order is open to change.
pub struct Choice {
    unit: UnitId,
    from: Cell,
    steps: Vec<(Option<Direction>, Cell)>,
    /// For each action, the nearest target first.
    attacks: Vec<Attack>,
    /// The units among which its order is weighed.
    scope: Vec<UnitId>,
}

/// One of the other side's plans, to try orders against.
pub struct Reply<'a> {
    pub plan: &'a Plan,
    pub weight: f32,
    pub dice: Dice,
}

pub struct Responder<'a> {
    pub field: &'a Field<'a>,
    dry_run: DryRun<'a>,
    evaluator: Evaluator<'a>,
    /// By unit: where its role leads.
    headings: Vec<Heading>,
    /// By side: what a step where its role leads is worth.
    pub pulls: [f32; 2],
    /// By unit: whether it is an ally's that is expected to stay.
    is_settled: Vec<bool>,
    /// How many units are on the map.
    population: usize,
    /// In sixteenths of an ordinary evaluation.
    work_left: u32,
    /// What the scenario's triggers add to each.
    work_for_stakes: u32,
    extra: Vec<Effect>,
}

impl<'a> Responder<'a> {
    pub fn new(field: &'a Field<'a>, network: &'a Network, work: u32, roles: [&Roles; 2]) -> Self {
        let Field { context, battle, team, .. } = *field;
        let rules = context.rules;
        let mut headings = vec![Heading::default(); rules.placements.len()];
        for side in Side::BOTH {
            for situation in field.situations(side) {
                for &(id, at) in situation.friends.all() {
                    headings[id.index()] = situation.heading(id, at, roles[side][id.index()]);
                }
            }
        }
        let evaluator = Evaluator::new(context, battle, team, network);
        Self {
            field,
            dry_run: DryRun::new(rules, battle),
            work_for_stakes: (evaluator.size_of_stakes() / 32) as u32,
            evaluator,
            headings,
            pulls: [0.0; 2],
            is_settled: roles[Side::Ours].iter().map(|&role| role == Role::Stand).collect(),
            population: battle.units().count(),
            work_left: 16 * work,
            extra: Vec::new(),
        }
    }

    /// The result that our side expects if both follow those `plans`; 0 in a crowd.
    pub fn outlook(&mut self, plans: [&Plan; 2], dice: Dice) -> f32 {
        if self.population > MAX_SCOPE {
            return 0.0;
        }
        let everyone = self.field.everyone();
        self.try_round(plans, &everyone, dice);
        self.evaluator.assess(&self.dry_run, &everyone).result()
    }

    pub fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    /// Takes so many sixteenths of an evaluation off the work that is left.
    pub fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work as u32);
    }

    pub fn set_work(&mut self, work: u32) {
        self.work_left = 16 * work;
    }

    pub fn choice(
        situation: &Situation<'_>,
        unit: UnitId,
        from: Cell,
        scope: Vec<UnitId>,
    ) -> Choice {
        let rules = situation.context.rules;
        let mut attacks = Vec::new();
        for action in rules.actions(unit) {
            let Some(reach) = rules.reach(rules.kind(unit), action) else { continue };
            // Both may take a step before the attack.
            let mut targets = situation.enemies.find(from, reach.range + 2, MAX_TARGETS);
            if let Action::Cast(spell) = action {
                let spell = rules.spell(spell);
                if spell.heal > 0 || spell.change.is_some() || spell.area > 0 {
                    targets.extend(situation.friends.find(from, reach.range + 1, MAX_TARGETS));
                }
            } else if !targets.is_empty() {
                attacks.push(action.at(Target::Nearest));
            }
            attacks.extend(targets.iter().map(|it| action.at(Target::Unit(it.id))));
        }
        attacks.retain(|&it| rules.allows(situation.battle, &Order::hold(unit).attacking(it)));
        Choice { unit, from, steps: situation.steps(unit, from).collect(), attacks, scope }
    }

    fn try_round(&mut self, plans: [&Plan; 2], scope: &[UnitId], dice: Dice) {
        let Field { context, team, .. } = *self.field;
        let side = |id| Side::of(context.rules.team(id), team);
        self.dry_run.run(scope.iter().map(|&id| plans[side(id)][id.index()]), dice, &mut ());
        self.spend(2 + self.dry_run.cells_tried / 16);
    }

    /// The value for our side when the units in `scope` follow their side's plan.
    pub fn evaluate(&mut self, plans: [&Plan; 2], scope: &[UnitId], dice: Dice) -> f32 {
        self.try_round(plans, scope, dice);
        self.spend(4 + scope.len() + self.work_for_stakes as usize);
        let assessment = self.evaluator.assess(&self.dry_run, scope);
        let is_whole = scope.len() == self.population;
        let mut value = if is_whole { assessment.worth() } else { assessment.local_worth() };
        let Field { context, battle, team, .. } = *self.field;
        for &id in scope {
            let side = Side::of(context.rules.team(id), team);
            if let Some(step) = plans[side][id.index()].step
                && self.dry_run.battle.unit(id) != battle.unit(id)
            {
                // A step to no purpose costs a little, so that nobody fidgets.
                let progress = self.headings[id.index()].progress(Some(step)) - 0.2;
                value += side.sign() * self.pulls[side] * progress;
            }
        }
        value
    }

    /// Gives each unit in turn its best order against the weighted `replies`.
    pub fn improve(
        &mut self,
        side: Side,
        mut plan: Plan,
        choices: &mut [Choice],
        replies: &[Reply<'_>],
        rng: &mut BotRng,
    ) -> Plan {
        // Equally good orders must not favour a direction, or one side of a map has an edge.
        rng.shuffle(choices);
        for choice in choices {
            if self.is_spent() {
                break;
            }
            if self.is_settled[choice.unit.index()] && side == Side::Ours {
                continue;
            }
            rng.shuffle(&mut choice.steps);
            let current = plan[choice.unit.index()];
            let mut options = Vec::new();
            for &(step, to) in &choice.steps {
                if step == current.step || !self.crosses_a_friend(side, &plan, choice, to) {
                    plan[choice.unit.index()] = Order::hold(choice.unit).moving(step);
                    self.add_options(side, &plan, choice, replies, &mut options);
                }
            }
            let (mut best, mut best_value) = (current, f32::MIN);
            for option in options {
                plan[choice.unit.index()] = option;
                let mut value = 0.0;
                for reply in replies {
                    let plans = side.pair(&plan, reply.plan);
                    value += reply.weight * self.evaluate(plans, &choice.scope, reply.dice);
                }
                if side.sign() * value > best_value {
                    (best, best_value) = (option, side.sign() * value);
                }
                if self.is_spent() {
                    best = current;
                    break;
                }
            }
            plan[choice.unit.index()] = best;
        }
        plan
    }

    /// Whether going to `to` would contest it with a friend, or swap with one or run into one.
    fn crosses_a_friend(&self, side: Side, plan: &Plan, choice: &Choice, to: Cell) -> bool {
        let Field { context, battle, team, .. } = *self.field;
        let crosses = |&other: &UnitId| {
            let Some(unit) = battle.unit(other) else { return false };
            let step = plan[other.index()].step;
            let end =
                step.and_then(|step| context.rules.grid.step(unit.at, step)).unwrap_or(unit.at);
            end == to || unit.at == to && end == choice.from
        };
        let is_friend = |&&other: &&UnitId| {
            other != choice.unit && Side::of(context.rules.team(other), team) == side
        };
        to != choice.from && choice.scope.iter().filter(is_friend).any(crosses)
    }

    /// Adds the unit's step in `plan`, with the best target for each of its actions. Targets are
    /// picked by material alone, which takes far less work than the network.
    fn add_options(
        &mut self,
        side: Side,
        plan: &Plan,
        choice: &Choice,
        replies: &[Reply<'_>],
        options: &mut Vec<Order>,
    ) {
        let Field { context, battle, .. } = *self.field;
        let walk = plan[choice.unit.index()];
        let affordable =
            choice.attacks.iter().filter(|&&it| context.rules.allows(battle, &walk.attacking(it)));
        let mut gains: Vec<(Attack, f32)> = affordable.map(|&attack| (attack, 0.0)).collect();
        for reply in replies.iter().take(if gains.is_empty() { 0 } else { usize::MAX }) {
            self.try_round(side.pair(plan, reply.plan), &choice.scope, reply.dice);
            self.evaluator.tally(&self.dry_run, &choice.scope);
            for (attack, gain) in &mut gains {
                self.dry_run.try_attack(choice.unit, *attack, &mut self.extra);
                let effects = self.extra.iter().map(|it| self.evaluator.gain(battle, it));
                *gain += side.sign() * reply.weight * effects.sum::<f32>();
                self.spend(1 + self.dry_run.cells_tried / 16);
                if self.is_spent() {
                    return;
                }
            }
        }
        let mut best_of_each: Vec<_> = gains
            .chunk_by(|a, b| a.0.action == b.0.action)
            .filter_map(|same| same.iter().copied().reduce(|a, b| if b.1 > a.1 { b } else { a }))
            .collect();
        best_of_each.sort_by(|a, b| b.1.total_cmp(&a.1));
        // A weapon that meets nobody costs nothing, and may catch a move not thought of.
        let is_weapon = |attack: &Attack| !matches!(attack.action, Action::Cast(_));
        let weapon = best_of_each.iter().find(|(attack, gain)| is_weapon(attack) && *gain >= 0.0);
        options.push(walk.attacking(weapon.map(|&(attack, _)| attack)));
        let spells = best_of_each.iter().filter(|(attack, gain)| !is_weapon(attack) && *gain > 0.0);
        options.extend(spells.take(2).map(|&(attack, _)| walk.attacking(attack)));
    }
}
