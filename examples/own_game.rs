//! A whole small game on the engine, with its own sprites and clicks.
//!
//! Click a green unit, and then a cell to walk to or an enemy to hunt. Enter ends the turn.

use bevy::{color::palettes::tailwind::*, prelude::*};
use gridlock::{
    engine::{
        Game, Mirror, Owner, Position, Queue, TacticsPlugin,
        tactics::{Died, HitPoints, Struck, UnitEntities, UnitKind},
    },
    files,
    grid::Cell,
    rules::{
        BotKind, Controller, SeatId, Seed,
        tactics::{OrderQueue, Tactics},
    },
};

const SCENARIO: &str = r#"Tactics(
    name: "Glade", map: (rows: [".......", "...#...", ".......", "...#...", "......."]),
    kinds: {"bear": (hp: 12, points: 2, melee: (damage: 4)), "wolf": (hp: 5, points: 2, melee: (damage: 2))},
    players: [
        (name: "Green", units: [(id: "g1", kind: "bear", at: (0, 1)), (id: "g2", kind: "bear", at: (0, 3))]),
        (name: "Orange", units: [(id: "o1", kind: "wolf", at: (6, 0)), (id: "o2", kind: "wolf", at: (6, 2)),
                                 (id: "o3", kind: "wolf", at: (6, 4))]),
    ])"#;
const PLAYER: SeatId = SeatId(0);
const TILE: f32 = 100.0;

#[derive(Component)]
struct Tile(Cell);

#[derive(Resource, Default)]
struct Selected(Option<Entity>);

fn main() -> Result<(), files::Error> {
    let rules: Tactics = files::parse(SCENARIO)?;
    let seats =
        |seat| if seat == PLAYER { Controller::Human } else { Controller::Bot(BotKind::Greedy) };
    let window = Window { title: "Glade".into(), resolution: (760, 560).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(TacticsPlugin::default())
        .insert_resource(Game::new(rules, Seed(1), seats))
        .init_resource::<Selected>()
        .add_systems(Startup, lay_board)
        .add_systems(Update, (end_turn, dress_units, animate, show_events, tint_tiles, show_title))
        .run();
    Ok(())
}

fn place(cell: Cell, height: f32) -> Vec3 {
    Vec3::new((f32::from(cell.x) - 3.0) * TILE, (2.0 - f32::from(cell.y)) * TILE, height)
}

fn lay_board(mut commands: Commands, game: Res<Game<Tactics>>) {
    commands.spawn(Camera2d);
    let grid = game.current().rules().grid();
    for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
        let sprite = Sprite::sized(Vec2::splat(TILE - 4.0));
        let transform = Transform::from_translation(place(cell, 0.0));
        commands.spawn((Tile(cell), sprite, transform, Pickable::default())).observe(click);
    }
}

/// The engine has made the entities, and they only lack a look.
fn dress_units(
    mut commands: Commands,
    units: Query<(Entity, &Owner, &UnitKind, &Position), Added<Mirror>>,
) {
    for (unit, owner, kind, at) in &units {
        let colour = if owner.0 == PLAYER { LIME_400 } else { ORANGE_400 };
        let size = if kind.0 == "bear" { 70.0 } else { 52.0 };
        let eye =
            |x| (Sprite::from_color(SLATE_900, Vec2::splat(9.0)), Transform::from_xyz(x, 9.0, 0.1));
        commands.entity(unit).insert((
            Sprite::from_color(colour, Vec2::splat(size)),
            Transform::from_translation(place(at.0, 2.0)),
            children![eye(-11.0), eye(11.0)],
        ));
    }
}

fn click(
    click: On<Pointer<Click>>,
    tiles: Query<&Tile>,
    (game, entities): (Res<Game<Tactics>>, Res<UnitEntities>),
    mut selected: ResMut<Selected>,
    mut units: Query<(&Mirror, &mut Queue)>,
) -> Result {
    let (rules, battle, cell) =
        (game.current().rules(), game.current().state(), tiles.get(click.entity)?.0);
    let occupant = rules.occupant(battle, cell);
    if let Some(friend) = occupant.filter(|&unit| rules.owner(unit) == PLAYER) {
        selected.0 = entities.get(friend);
    } else if let Some((unit, mut queue)) = selected.0.and_then(|it| units.get_mut(it).ok()) {
        queue.0 = match occupant {
            Some(enemy) => OrderQueue::chasing(enemy),
            None => queue.walking_to(rules, battle, unit.id(), cell)?,
        };
    }
    Ok(())
}

fn end_turn(keys: Res<ButtonInput<KeyCode>>, mut game: ResMut<Game<Tactics>>) {
    if keys.just_pressed(KeyCode::Enter)
        && let Err(why) = game.confirm(PLAYER)
    {
        info!("{why}");
    }
}

/// Units glide to their cells, and shrink as they are hurt.
fn animate(time: Res<Time>, mut units: Query<(&Position, &HitPoints, &mut Transform)>) {
    for (at, hp, mut transform) in &mut units {
        let size = Vec3::splat(0.5 + 0.5 * hp.current as f32 / hp.max as f32);
        transform.translation.smooth_nudge(&place(at.0, 2.0), 12.0, time.delta_secs());
        transform.scale.smooth_nudge(&size, 8.0, time.delta_secs());
    }
}

fn show_events(
    mut commands: Commands,
    (mut blows, mut deaths): (MessageReader<Struck>, MessageReader<Died>),
    mut units: Query<(&Name, &Sprite, &mut Transform)>,
) -> Result {
    for blow in blows.read().filter(|blow| blow.hit) {
        units.get_mut(blow.victim)?.2.scale *= 1.5;
    }
    // The entity is still there, so the remains can take its colour.
    for death in deaths.read() {
        let (name, sprite, _) = units.get(death.unit)?;
        info!("{name} falls");
        let remains = Sprite::from_color(sprite.color.darker(0.3), Vec2::new(60.0, 12.0));
        commands
            .spawn((remains, Transform::from_translation(place(death.at, 1.0) - 38.0 * Vec3::Y)));
    }
    Ok(())
}

fn tint_tiles(
    (game, selected): (Res<Game<Tactics>>, Res<Selected>),
    units: Query<(Entity, &Position, &Queue)>,
    mut tiles: Query<(&Tile, &mut Sprite)>,
) {
    let quarry = |queue: &Queue| Some(game.current().state().unit(queue.chase()?)?.at);
    for (&Tile(cell), mut sprite) in &mut tiles {
        let colour = if units.iter().any(|(unit, at, _)| selected.0 == Some(unit) && at.0 == cell) {
            SLATE_200
        } else if units.iter().any(|(.., queue)| quarry(queue) == Some(cell)) {
            ROSE_700
        } else if units.iter().any(|(.., queue)| queue.route().any(|step| step == cell)) {
            SKY_700
        } else {
            SLATE_600
        };
        sprite.color = colour.into();
    }
}

fn show_title(game: Res<Game<Tactics>>, queues: Query<&Queue>, mut window: Single<&mut Window>) {
    let (round, hunts) = (game.current().next_turn(), queues.iter().filter_map(|it| it.chase()));
    window.title = match game.current().outcome() {
        Some(outcome) if outcome.winners.contains(&PLAYER) => "Glade: you win".into(),
        Some(_) => "Glade: the wolves keep it".into(),
        None => format!("Glade: round {round}, {} hunting. Click, then press Enter", hunts.count()),
    };
}
