//! The three examples of the first release, with assertions where they printed.

use bevy::prelude::*;
use gridlock::{
    bots,
    engine::{Game, Mirror, Phase, Stage, TacticsPlugin, TurnSet},
    files,
    grid::Direction,
    report,
    rules::{
        BotKind, Controller, Match, SeatId, Seed, Turn, View,
        tactics::{Action, Order, OrderQueue, Orders, Tactics, Target},
    },
};

use super::support::{PATIENCE, assert_says, at};

#[test]
fn one_round() -> Result<(), Box<dyn std::error::Error>> {
    const JOUST: &str = r#"Tactics(
        name: "Joust",
        map: (size: (4, 1)),
        kinds: {"knight": (hp: 25, melee: (damage: 10))},
        players: [
            (name: "Red", units: [(id: "r", kind: "knight", at: (0, 0))]),
            (name: "Blue", units: [(id: "b", kind: "knight", at: (3, 0))]),
        ],
    )"#;
    let rules: Tactics = files::parse(JOUST)?;
    let red = rules.unit_named("r").ok_or("there is no r")?;
    let blue = rules.unit_named("b").ok_or("there is no b")?;
    let charge = |unit, direction, enemy| {
        let order =
            Order::hold(unit).moving(direction).attacking(Action::Melee.at(Target::Unit(enemy)));
        (rules.owner(unit), [order].into_iter().collect())
    };
    let orders = vec![charge(red, Direction::East, blue), charge(blue, Direction::West, red)];

    let mut game = Match::new(rules);
    let mut events = Vec::new();
    game.play(&Turn { orders, dice: Seed(3).dice(game.next_turn()) }, &mut events)?;
    assert_says(report::turn_text(&game, &events), "Red");
    let units: Vec<_> = game.state().units().map(|(_, unit)| (unit.at, unit.hp)).collect();
    assert_eq!(units, [(at(1, 0), 5), (at(2, 0), 5)]);
    Ok(())
}

/// Every unit goes after the enemy with the fewest hit points.
fn wolf_pack(View { rules, state, seat, .. }: View<'_, Tactics>) -> Orders {
    let (pack, others): (Vec<_>, Vec<_>) =
        state.units().partition(|&(id, _)| rules.owner(id) == seat);
    let Some(&(weakest, _)) = others.iter().min_by_key(|(_, unit)| unit.hp) else {
        return Orders::default();
    };
    pack.iter().map(|&(id, _)| OrderQueue::chasing(weakest).order(rules, state, id)).collect()
}

#[test]
fn own_bot() -> Result<(), Box<dyn std::error::Error>> {
    const OURS: SeatId = SeatId(0);
    let start = Match::new(files::load::<Tactics>("skirmish")?);
    for seed in (0..3).map(Seed) {
        let mut game = start.clone();
        while game.outcome().is_none() {
            let mut turn =
                bots::turn(&game, seed, |seat| (seat != OURS).then_some(BotKind::Random));
            turn.orders.push((OURS, wolf_pack(game.view(OURS))));
            game.play(&turn, &mut ())?;
        }
        assert!(game.outcome().is_some_and(|outcome| outcome.winners.len() <= 1));
    }
    Ok(())
}

#[derive(Resource, Default)]
struct Rounds(Vec<u32>);

#[test]
fn between_stages() -> Result<(), files::Error> {
    let rules: Tactics = files::load("skirmish")?;
    let exit = App::new()
        .add_plugins((MinimalPlugins, TacticsPlugin::default()))
        .insert_resource(Game::new(rules, Seed(1), |_| Controller::Bot(BotKind::Greedy)))
        .init_resource::<Rounds>()
        .add_systems(
            Update,
            count_contacts.in_set(TurnSet::Resolve).after(Stage("move")).before(Stage("attack")),
        )
        .add_systems(OnEnter(Phase::Over), quit)
        .add_systems(Last, |time: Res<Time<Real>>| assert!(time.elapsed() < PATIENCE))
        .run();
    assert_eq!(exit, AppExit::Success);
    Ok(())
}

fn count_contacts(game: Res<Game<Tactics>>, units: Query<&Mirror>, mut rounds: ResMut<Rounds>) {
    let rules = game.current().rules();
    let in_contact = |[a, b]: &[&Mirror; 2]| {
        rules.team(a.id()) != rules.team(b.id()) && rules.grid().distance(a.at(), b.at()) == 1
    };
    let contacts = units.iter_combinations().filter(in_contact).count();

    let battle = game.current().state();
    let facing = battle.units().flat_map(|(id, unit)| {
        let around = rules.grid().neighbours(unit.at);
        let others = around.filter_map(|(_, cell)| rules.occupant(battle, cell));
        others.filter(move |&other| rules.team(other) != rules.team(id))
    });
    assert_eq!(2 * contacts, facing.count());
    rounds.0.push(game.current().next_turn());
}

fn quit(game: Res<Game<Tactics>>, rounds: Res<Rounds>, mut exit: MessageWriter<AppExit>) {
    assert_eq!(rounds.0, Vec::from_iter(1..=game.current().turns_played()));
    exit.write(AppExit::Success);
}
