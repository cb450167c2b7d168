//! The match screen's logic and the planner, with messages for input and no display.

mod lessons;
mod online;
mod planning;
mod playback;
mod puzzles;

use bevy::prelude::*;

use super::{
    Screen,
    board::{BoardInput, Cursor, Viewport},
    cues::Cue,
    launch::Install,
    order_steps,
    pacing::Pace,
    play::{self, Mode, Opening, Session},
    settings::Settings,
    tactics,
    ui::{Dialogs, Toast},
};
use crate::{
    engine::{Game, Mirror, Queue},
    files::{self, record::Loaded},
    grid::Cell,
    rules::{
        BotKind, Controller, SeatId, Seed,
        tactics::{OrderQueue, Tactics, UnitId},
    },
};

const RED: SeatId = SeatId(0);
const BLUE: SeatId = SeatId(1);

struct Window(App);

impl Window {
    fn new(ruleset: fn(&mut App), install: Install) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, order_steps, play::plugin, ruleset));
        app.insert_state(Screen::Match).add_message::<BoardInput>().add_message::<Cue>();
        app.init_resource::<Pace>().init_resource::<Toast>().init_resource::<Settings>();
        app.init_resource::<Cursor>().init_resource::<Viewport>().init_resource::<Dialogs>();
        install(app.world_mut());
        let mut window = Self(app);
        window.settle();
        window
    }

    /// Two people at one screen. Red has `a` and `b` in the west, and Blue `x` and `y` in the east.
    fn hot_seat() -> Self {
        let rules: Tactics = files::parse(
            r#"Tactics(name: "Test", map: (rows: [".......", "..#....", "......."]),
                kinds: {"k": (hp: 9, points: 2, melee: (damage: 1))}, players: [
                (name: "Red", units: [(id: "a", kind: "k", at: (0, 0)), (id: "b", kind: "k", at: (0, 2))]),
                (name: "Blue", units: [(id: "x", kind: "k", at: (2, 0)), (id: "y", kind: "k", at: (6, 2))])])"#,
        )
        .unwrap();
        let loaded = Loaded::fresh(rules, Seed(1), vec![Controller::Human; 2]);
        Self::new(tactics::logic, Opening::local(loaded, Mode::Local, None).install())
    }

    /// A person is Red, in a built-in battle.
    fn against_a_bot(name: &str) -> Self {
        let seats = vec![Controller::Human, Controller::Bot(BotKind::Greedy)];
        let loaded = Loaded::fresh(files::load::<Tactics>(name).unwrap(), Seed(1), seats);
        let mut window =
            Self::new(tactics::logic, Opening::local(loaded, Mode::Local, None).install());
        window.0.world_mut().resource_mut::<Settings>().speed = 1e9;
        window
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = std::time::Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "it does not get there");
            self.settle();
        }
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.0.update();
        }
    }

    fn send(&mut self, message: impl Message) -> &mut Self {
        self.0.world_mut().write_message(message);
        self.settle();
        self
    }

    fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.send(BoardInput::Click { cell: Cell::new(x, y), is_secondary: false, adds: false })
    }

    fn game(&self) -> &Game<Tactics> {
        self.0.world().resource()
    }

    fn session(&self) -> &Session {
        self.0.world().resource()
    }

    fn unit(&self, name: &str) -> UnitId {
        self.game().current().rules().unit_named(name).unwrap()
    }

    fn queue(&mut self, name: &str) -> OrderQueue {
        let id = self.unit(name);
        let mut units = self.0.world_mut().query::<(&Mirror, &Queue)>();
        units.iter(self.0.world()).find(|(unit, _)| unit.id() == id).unwrap().1.0.clone()
    }

    fn goal(&mut self, name: &str) -> Option<(u16, u16)> {
        self.queue(name).route().last().map(Into::into)
    }
}
