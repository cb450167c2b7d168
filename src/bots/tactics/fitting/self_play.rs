//! Plays the matches to learn from.

use super::scenarios;
use crate::{
    bots::{
        BotRng,
        tactics::{
            context::Context,
            evaluation::{Ending, Evaluator, features::Features, network::Network},
            geometry::Geometry,
            rehearsal::{Rehearsal, play_round},
            roles::Posture,
            search::{Budget, Field},
            side::Side,
        },
    },
    odds::DryRun,
    rules::{
        Dice, Ruleset, SeatId, TeamId,
        tactics::{Order, Round},
    },
};

/// Everything is judged for the first seat, which is in this team.
const TEAM: TeamId = TeamId(0);
/// A stand-off teaches no more for being long.
const MAX_ROUNDS: usize = 60;
/// How many other dice a round is played with, to see how lucky its own were.
const OTHER_DICE: usize = 24;
/// Most matches stop once one side is this sure to win, since the rest teaches little.
const DECIDED: f32 = 0.93;

pub struct Game {
    pub rounds: Vec<Sample>,
}

/// A round as the search saw it, before the dice fell.
pub struct Sample {
    pub features: Features,
    pub ending: Ending,
    /// What the first team gained by how the two sides' plans happened to be drawn.
    pub luck: f32,
    /// And what it then gained by the dice, if the match went on.
    pub fortune: f32,
}

/// One match, searched with that `budget` or else played by `greedy`. To meet the positions that
/// other players bring about, it begins with some rounds in which a side may keep to one posture.
pub fn play(network: &Network, budget: Option<Budget>, rng: &mut BotRng) -> Game {
    let rules = &scenarios::draw(rng);
    let geometry = Geometry::new(&rules.grid);
    let opening = rng.roll().below(12).saturating_sub(2);
    let postures = Side::BOTH.map(|_| {
        Posture::ALL.get(rng.roll().below(Posture::ALL.len() as u32 + 6) as usize).copied()
    });
    let plays_to_the_end = rng.roll().below(4) == 0;
    let (mut battle, mut round, mut rounds) = (rules.start(), Round::default(), Vec::new());
    while rounds.len() < MAX_ROUNDS {
        let context = Context::new(rules, &battle, &geometry);
        let field = Field::new(&context, &battle, SeatId(0), rng);
        let is_opening = battle.rounds_played() < opening;
        let postures = if is_opening { postures } else { [None; 2] };
        let budget = budget.filter(|_| postures.contains(&None));
        let mut searched = budget.map(|budget| field.search(network, budget, rng));
        let [ours, theirs] = Side::BOTH.map(|side| match (postures[side], &mut searched) {
            (None, Some(decision)) => std::mem::take(&mut decision.plans[side]),
            (posture, _) => {
                field.plain_plan(side, &field.roles(side, posture.unwrap_or(Posture::Usual)), rng)
            }
        });
        let (orders, dice) = (field.orders([&ours, &theirs]).collect::<Vec<_>>(), rng.dice());
        if battle.rounds_played() + 1 >= opening {
            let mut dry_run = DryRun::new(rules, &battle);
            dry_run.run(orders.iter().copied(), dice, &mut ());
            let mut evaluator = Evaluator::new(&context, &battle, TEAM, network);
            let assessment = evaluator.assess(&dry_run, &field.everyone());
            let luck = searched.filter(|_| !is_opening).map_or(0.0, |decision| decision.luck);
            let mut fortune = 0.0;
            if dry_run.effects.iter().any(|effect| effect.chance < 1.0) {
                let rehearsal = Rehearsal::new(&context, &battle, TEAM, network);
                fortune = fortune_of(rehearsal, &orders, dice, rng);
            }
            let (features, ending) = (evaluator.features, assessment.ending);
            rounds.push(Sample { features, ending, luck, fortune });
            if !plays_to_the_end && rounds.len() > 1 && assessment.result().abs() > DECIDED {
                break;
            }
        }
        if play_round(rules, (&mut battle, &mut round), &orders, [dice; 2], TEAM).is_some() {
            break;
        }
    }
    Game { rounds }
}

/// How much better the attacks fall out with these `dice` than with others that leave the match open.
pub fn fortune_of(
    mut rehearsal: Rehearsal<'_>,
    orders: &[Order],
    dice: Dice,
    rng: &mut BotRng,
) -> f32 {
    let mut result = |attacks| Some(rehearsal.play(orders, [dice, attacks])?.1.result());
    let Some(actual) = result(dice) else { return 0.0 };
    let others: Vec<_> = (0..OTHER_DICE).filter_map(|_| result(rng.dice())).collect();
    others.iter().map(|other| (actual - other) / others.len() as f32).sum()
}
