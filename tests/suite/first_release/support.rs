//! What the programs share.

use std::{
    ffi::OsString,
    fmt::Display,
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use gridlock::{
    cli::Cli,
    engine::{Game, Phase},
    files::{self, Format},
    grid::Cell,
    rules::{
        Match, Ruleset, SeatId, Seed, Turn,
        tactics::{Tactics, UnitId},
    },
};
use serde_json::Value;

pub const RED: SeatId = SeatId(0);
pub const BLUE: SeatId = SeatId(1);

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// No dice: every blow lands.
pub const JOUST: &str = r#"Tactics(
    name: "Joust",
    map: (size: (7, 3), edges: Wrap),
    rules: (speed_miss: 0),
    kinds: {"knight": (hp: 25, melee: (damage: 10, accuracy: 100))},
    players: [
        (name: "Red", units: [(id: "r", kind: "knight", at: (1, 1))]),
        (name: "Blue", units: [(id: "b", kind: "knight", at: (5, 1))]),
    ],
)"#;

/// The knights charge across the seam, swap, and then fell each other.
pub const JOUST_ORDERS: [&str; 3] = [
    r#"{"r": [Move(West), Melee(Unit("b"))], "b": [Move(East), Melee(Unit("r"))]}"#,
    r#"{"r": [Move(West), Melee(Cell(1, 0))], "b": [Move(East), Melee(Unit("r"))]}"#,
    r#"{"r": [Melee(Unit("b"))], "b": [Melee(Cell(-1, 0))]}"#,
];

/// A unit's id, kind and cell.
type Recruit<'a> = (&'a str, &'a str, u16, u16);

/// A field with a wall at (4, 0) and water at (4, 4). `more` holds further fields of the scenario.
pub fn field(red: &[Recruit], blue: &[Recruit], more: &str) -> Tactics {
    let [red, blue] = [red, blue].map(|units| {
        let write =
            |(id, kind, x, y): &Recruit| format!("(id: {id:?}, kind: {kind:?}, at: ({x}, {y})),");
        units.iter().map(write).collect::<String>()
    });
    let text = r#"Tactics(
        name: "Field",
        map: (rows: ["....#....", ".........", ".........", ".........", "....~...."]),
        rules: (speed_miss: 0),
        spells: {
            "fire": (range: 3, area: 1, cooldown: 2, damage: 4),
            "ward": (range: 2, cost: 1, heal: 3, change: (
                rounds: 2, armor: 3, damage: 1, accuracy: -5, initiative: 4, points: 2,
            )),
        },
        kinds: {
            "knight": (hp: 25, armor: 1, initiative: 2, melee: (damage: 10, accuracy: 100)),
            "squire": (hp: 5, melee: (damage: 6, accuracy: 75)),
            "archer": (hp: 7, ranged: (damage: 4, range: 3, accuracy: 100, launch: 100, spread: 0)),
            "novice": (hp: 7, ranged: (damage: 2, range: 4, accuracy: 60, launch: 0, spread: 50)),
            "mage": (hp: 6, spells: ["fire", "ward"]),
        },
        players: [(name: "Red", units: [$red]), (name: "Blue", units: [$blue])],
        $more
    )"#;
    files::parse(&text.replace("$red", &red).replace("$blue", &blue).replace("$more", more))
        .unwrap()
}

pub fn at(x: u16, y: u16) -> Cell {
    Cell { x, y }
}

pub fn ids<const N: usize>(rules: &Tactics, names: [&str; N]) -> [UnitId; N] {
    names.map(|name| rules.unit_named(name).unwrap())
}

/// Plays an entry of an orders file, with the dice of seed 1.
pub fn play<R: Format>(game: &mut Match<R>, entry: &str) -> Vec<R::Event> {
    let orders = files::parse_orders(game, entry).unwrap();
    let mut events = Vec::new();
    game.play(&Turn { orders, dice: Seed(1).dice(game.next_turn()) }, &mut events).unwrap();
    events
}

#[track_caller]
pub fn assert_says(text: impl Display, word: &str) {
    assert!(text.to_string().contains(word), "`{word}` is not in:\n{text}");
}

/// Equality, but that `actual` may have more fields, and events of kinds that came later.
#[track_caller]
pub fn assert_json(actual: &Value, expected: Value) {
    assert_eq!(cut_to(actual, &expected), expected, "in {actual}");
}

fn cut_to(actual: &Value, shape: &Value) -> Value {
    const EVENTS: &str = "moved blocked lost_contest fizzled misfired shot hit missed cast \
        affected died escaped base_held captured placed wave eliminated landed shifted approached \
        attacked out_of_range out_of_shots equipped used broke_free mauled waited took ran";
    match (actual, shape) {
        (Value::Object(fields), Value::Object(shape)) => {
            let cut = |(name, shape): (&String, _)| {
                let mut value = fields.get(name)?.clone();
                if let ("events", Value::Array(events)) = (name.as_str(), &mut value) {
                    events.retain(|event| EVENTS.split(' ').any(|kind| event["type"] == kind));
                }
                Some((name.clone(), cut_to(&value, shape)))
            };
            Value::Object(shape.iter().filter_map(cut).collect())
        }
        (Value::Array(items), Value::Array(shapes)) if items.len() == shapes.len() => {
            items.iter().zip(shapes).map(|(item, shape)| cut_to(item, shape)).collect()
        }
        _ => actual.clone(),
    }
}

/// The objects of a text that has one on each line, as a list.
pub fn json_lines(text: &str) -> Value {
    text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

/// A temporary folder, for which `@` stands in a command.
pub struct Folder(tempfile::TempDir);

pub struct Output {
    pub status: u8,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The words of `command`, after the program's name.
    pub fn args(&self, command: &str) -> Vec<OsString> {
        let word = |it: &str| it.strip_prefix('@').map_or(it.into(), |name| self.path(name).into());
        ["gridlock"].into_iter().chain(command.split_whitespace()).map(word).collect()
    }

    pub fn run_with(&self, cli: &Cli, command: &str) -> Output {
        let (mut out, mut err) = (Vec::new(), Vec::new());
        let status = cli.run(self.args(command), &mut out, &mut err);
        let [out, err] = [out, err].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { status, out, err }
    }

    pub fn run(&self, command: &str) -> Output {
        self.run_with(&Cli::default(), command)
    }
}

impl Output {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        json_lines(&self.ok())
    }

    #[track_caller]
    pub fn refused(self, word: &str) {
        assert_eq!(self.status, 2, "{}", self.err);
        assert_says(self.err, word);
    }
}

#[track_caller]
pub fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A headless app that runs `game`, before its first frame.
pub fn app_with<R: Ruleset>(plugin: impl Plugin, game: Game<R>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin)).insert_resource(game);
    app
}

pub fn game<R: Ruleset>(app: &mut App) -> Mut<'_, Game<R>> {
    app.world_mut().resource_mut()
}

pub fn phase(app: &App) -> Phase {
    *app.world().resource::<State<Phase>>().get()
}

/// Runs enough frames for anything that needs no bot to happen.
pub fn settle(app: &mut App) {
    for _ in 0..8 {
        app.update();
    }
}

/// Runs frames until so many turns have been played.
#[track_caller]
pub fn run_to_turn<R: Ruleset>(app: &mut App, turns: u32) {
    wait_for(|| {
        app.update();
        (game::<R>(app).current().turns_played() >= turns).then_some(())
    });
}
