//! Plays rounds by the real rules, dice and all.

use super::{
    context::Context,
    evaluation::{Assessment, Evaluator, network::Network},
    side::Side,
};
use crate::{
    odds::{DryRun, Effect},
    rules::{
        Dice, Ruleset, TeamId,
        tactics::{Battle, Order, Round, Tactics},
    },
};

/// Plays a round, with one of the `dice` for its movement and the other for its attacks. If that
/// ends the match for `team`, gives its result, from -1 to 1.
pub fn play_round(
    rules: &Tactics,
    (battle, round): (&mut Battle, &mut Round),
    orders: &[Order],
    dice: [Dice; 2],
    team: TeamId,
) -> Option<f32> {
    for &order in orders {
        round.take(order);
    }
    for stage in 0..Tactics::STAGES.len() {
        rules.resolve(stage, battle, round, dice[stage.min(1)], &mut ());
    }
    match rules.judge(battle, &mut ()) {
        Some(outcome) => {
            let winner = outcome.winners.first().map(|&seat| rules.header.team(seat));
            Some(winner.map_or(0.0, |winner| Side::of(winner, team).sign()))
        }
        None => battle.is_out(team).then_some(-1.0),
    }
}

/// Plays rounds from one position, and judges each as it fell out.
pub struct Rehearsal<'a> {
    rules: &'a Tactics,
    start: &'a Battle,
    team: TeamId,
    round: Round,
    dry_run: DryRun<'a>,
    evaluator: Evaluator<'a>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(
        context: &'a Context<'a>,
        start: &'a Battle,
        team: TeamId,
        network: &'a Network,
    ) -> Self {
        let (rules, evaluator) = (context.rules, Evaluator::new(context, start, team, network));
        let dry_run = DryRun::new(rules, start);
        Self { rules, start, team, round: Round::default(), dry_run, evaluator }
    }

    /// The position after `orders`, which has one for each unit, and what the network makes of it.
    /// `None` if the match is over.
    pub fn play(&mut self, orders: &[Order], dice: [Dice; 2]) -> Option<(Battle, Assessment)> {
        let mut after = self.start.clone();
        if play_round(self.rules, (&mut after, &mut self.round), orders, dice, self.team).is_some()
        {
            return None;
        }
        // The network judges tried rounds, so this is one whose chances have all come true or not.
        self.dry_run.run(orders.iter().copied(), dice[0], &mut ());
        let effects = &mut self.dry_run.effects;
        effects.retain(|effect| effect.spell.is_some());
        effects.iter_mut().for_each(|effect| effect.hp = 0);
        let mut escapes = after.escaped() - self.start.escaped();
        for (victim, before) in self.start.units() {
            // Without triggers, a position does not say which of the absent have escaped.
            let end = self.dry_run.battle.unit(victim).map(|it| (it.at, self.rules.team(victim)));
            let has_escaped = escapes > 0
                && after.unit(victim).is_none()
                && self.rules.exits().any(|exit| Some(exit) == end);
            escapes -= u32::from(has_escaped);
            let unharmed = if after.has_died(victim) && !has_escaped { 0 } else { before.hp };
            let hp =
                i64::from(after.unit(victim).map_or(unharmed, |it| it.hp)) - i64::from(before.hp);
            effects.push(Effect { unit: None, victim, chance: 1.0, hp, spell: None });
        }
        let scope: Vec<_> = orders.iter().map(|order| order.unit).collect();
        Some((after, self.evaluator.assess(&self.dry_run, &scope)))
    }
}
