//! Adds the plugin to an app, and looks at the units after they move and before they attack.

use bevy::prelude::*;
use gridlock::{
    engine::{Game, Mirror, Phase, Stage, TacticsPlugin, TurnSet},
    files,
    rules::{BotKind, Controller, Seed, tactics::Tactics},
};

fn main() -> Result<(), files::Error> {
    let rules: Tactics = files::load("skirmish")?;
    App::new()
        .add_plugins((MinimalPlugins, TacticsPlugin::default()))
        .insert_resource(Game::new(rules, Seed(1), |_| Controller::Bot(BotKind::Greedy)))
        .add_systems(
            Update,
            count_contacts.in_set(TurnSet::Resolve).after(Stage("move")).before(Stage("attack")),
        )
        .add_systems(OnEnter(Phase::Over), quit)
        .run();
    Ok(())
}

fn count_contacts(game: Res<Game<Tactics>>, units: Query<&Mirror>) {
    let rules = game.current().rules();
    let in_contact = |[a, b]: &[&Mirror; 2]| {
        rules.team(a.id()) != rules.team(b.id()) && rules.grid().distance(a.at(), b.at()) == 1
    };
    let contacts = units.iter_combinations().filter(in_contact).count();
    println!(
        "Round {}: {contacts} pairs of enemies stand face to face.",
        game.current().next_turn()
    );
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
