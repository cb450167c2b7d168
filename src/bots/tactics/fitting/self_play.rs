//! Plays the matches to learn from.

use super::scenarios;
use crate::{
    bots::{
        BotRng,
        tactics::{
            context::Context,
            evaluation::{Assessment, Ending, Evaluator, features::Features, network::Network},
            geometry::Geometry,
            roles::Posture,
            search::{Budget, Field},
            side::Side,
        },
    },
    odds::DryRun,
    rules::{
        Ruleset, SeatId, TeamId,
        tactics::{Round, Tactics},
    },
};

/// Everything is judged for the first seat, which is in this team.
const TEAM: TeamId = TeamId(0);
/// A stand-off teaches no more for being long.
const MAX_ROUNDS: usize = 40;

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
            let scope: Vec<_> = orders.iter().map(|order| order.unit).collect();
            let mut evaluator = Evaluator::new(&context, &battle, TEAM, network);
            let Assessment { ending, advantage, .. } = evaluator.assess(&dry_run, &scope);
            let luck = searched.filter(|_| !is_opening).map_or(0.0, |decision| decision.luck);
            rounds.push(Sample { features: evaluator.features, ending, luck });
            if !plays_to_the_end && rounds.len() > 1 && ending.value(advantage).abs() > DECIDED {
                break;
            }
        }
        for order in orders {
            round.take(order);
        }
        for stage in 0..Tactics::STAGES.len() {
            rules.resolve(stage, &mut battle, &mut round, dice, &mut ());
        }
        if rules.judge(&mut battle, &mut ()).is_some() {
            break;
        }
    }
    Game { rounds }
}
