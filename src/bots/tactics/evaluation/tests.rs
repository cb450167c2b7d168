use super::{network::FITTED, *};
use crate::{
    bots::{self, tactics::geometry::Geometry},
    files,
    rules::{BotKind, Match, Seed, tactics::Tactics},
};

/// A built-in scenario in which every blow and shot hits.
fn without_luck(name: &str) -> Tactics {
    let mut rules: Tactics = files::load(name).unwrap();
    rules.settings.reaction = None;
    files::tactics::puzzle::make_attacks_sure(&mut rules);
    rules
}

/// Plays a match, and shows `check` what each team made of each round, and the match after it.
fn assess_each_round(rules: Tactics, seed: u64, check: impl Fn([Assessment; 2], &Match<Tactics>)) {
    let mut game = Match::new(rules);
    while game.outcome().is_none() {
        let bots = [BotKind::Greedy, BotKind::Greedy, BotKind::Random];
        let turn = bots::turn(&game, Seed(seed), |it| Some(bots[(it.index() + seed as usize) % 3]));
        let (rules, battle) = (&**game.rules(), game.state());
        let geometry = Geometry::new(&rules.grid);
        let context = Context::new(rules, battle, &geometry);
        let scope: Vec<_> = battle.units().map(|(id, _)| id).collect();
        let given = |id| turn.orders.iter().flat_map(|(_, it)| it.iter()).find(|it| it.unit == id);
        let orders =
            scope.iter().map(|&id| given(id).unwrap_or(crate::rules::tactics::Order::hold(id)));
        let mut dry_run = DryRun::new(rules, battle);
        dry_run.run(orders, turn.dice, &mut ());
        let assessments = [TeamId(0), TeamId(1)]
            .map(|team| Evaluator::new(&context, battle, team, &FITTED).assess(&dry_run, &scope));
        game.play(&turn, &mut ()).unwrap();
        check(assessments, &game);
    }
}

const SCENARIOS: [&str; 9] =
    ["skirmish", "bridges", "breakout", "orbit", "ambush", "escort", "hill", "ogre", "siege"];

#[test]
fn without_luck_an_ending_is_the_verdict_of_the_rules() {
    for (name, seed) in SCENARIOS.into_iter().flat_map(|name| (0..9).map(move |seed| (name, seed)))
    {
        assess_each_round(without_luck(name), seed, |[first, _], game| {
            let Ending { settled, open } = first.ending;
            let winner = game.outcome().and_then(|outcome| outcome.winners.first());
            let result =
                winner.map_or(0.0, |&it| Side::of(game.rules().header.team(it), TeamId(0)).sign());
            assert_eq!(open == 0.0, game.outcome().is_some(), "{name}, seed {seed}");
            // A narrow lead in hit points at the limit is not quite trusted.
            assert!((settled - result).abs() < 0.3, "{name}, seed {seed}: {settled}");
        });
    }
}

#[test]
fn what_is_good_for_one_team_is_as_bad_for_the_other() {
    for name in SCENARIOS {
        assess_each_round(files::load(name).unwrap(), 0, |assessments, _| {
            let [first, second] = assessments.map(|it| it.ending.value(it.advantage));
            assert!((first + second).abs() < 1e-4, "{name}: {first} and {second}");
        });
    }
}

#[test]
fn the_weights_are_those_of_this_network() {
    assert_eq!(include_bytes!("weights.bin").len(), size_of::<Network>());
}
