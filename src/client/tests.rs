//! The match screen's logic and the planner, with intents for input and no display.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    Screen,
    board::{Canvas, Ground, Viewport},
    launch::Install,
    order_steps,
    pacing::Pace,
    play::{self, BoardView, Help, Lobby, Mode, Opening, Playback, Proposal, Scene, Session},
    settings::Settings,
    tactics,
    theme::Liveries,
    ui::{Cursor, Intent, PlanIntent, PlayIntent, Toast},
};
use crate::{
    bots::Strategy,
    engine::{Game, MatchPlugin, Mirror, Queue},
    files::{self, Choices, Document, Format, Node, Origin, Setup, Source, record::Loaded},
    grid::{Cell, Direction},
    net::{Guest, Host, Invitation, Link, Terms},
    report::Report,
    rules::{
        Controller, Dice, Events, Fingerprint, Header, Outcome, Refusal, Roll, Ruleset, Seat,
        SeatId, Seed, TeamId,
        tactics::{Action, Order, OrderQueue, Tactics, Target, UnitId},
    },
};

const RED: SeatId = SeatId(0);
const BLUE: SeatId = SeatId(1);

struct Window(App);

impl Window {
    fn new(ruleset: fn(&mut App), install: Install) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, order_steps, play::plugin, ruleset));
        app.init_state::<Screen>().add_message::<Intent>();
        app.init_resource::<Pace>().init_resource::<Toast>().init_resource::<Settings>();
        app.init_resource::<Cursor>().init_resource::<Viewport>();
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

    fn settle(&mut self) {
        for _ in 0..4 {
            self.0.update();
        }
    }

    fn send(&mut self, intent: impl Into<Intent>) -> &mut Self {
        self.0.world_mut().write_message(intent.into());
        self.settle();
        self
    }

    fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.send(Intent::Click { cell: Cell::new(x, y), secondary: false, shift: false })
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

#[test]
fn a_click_walks_attacks_or_chases_as_suits_what_is_clicked() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).click(0, 0).click(1, 0).click(2, 0).click(0, 2).click(6, 2);
    let [a, b, x, y] = ["a", "b", "x", "y"].map(|name| window.unit(name));
    assert_eq!(window.queue("b").chase(), Some(y));
    let drafted: Vec<_> = window.game().drafted(RED).unwrap().iter().collect();
    let charge =
        Order::hold(a).moving(Direction::East).attacking(Action::Melee.at(Target::Unit(x)));
    assert_eq!((drafted[0], drafted[1].unit, drafted[1].step), (charge, b, Some(Direction::East)));
}

#[test]
fn a_group_keeps_its_formation_and_an_order_can_be_undone_and_redone() {
    let mut window = Window::hot_seat();
    window
        .send(PlayIntent::TakeSeat)
        .send(Intent::Box(Rect::new(-1.0, -1.0, 1.0, 3.0)))
        .click(4, 0);
    assert_eq!([window.goal("a"), window.goal("b")], [Some((4, 0)), Some((4, 2))]);
    // A wall is refused, and so leaves nothing to undo.
    window.click(0, 0).click(2, 1).send(PlanIntent::Undo);
    assert_eq!([window.goal("a"), window.goal("b")], [None, None]);
    assert_eq!(window.send(PlanIntent::Redo).goal("b"), Some((4, 2)));
}

#[test]
fn nobody_plans_or_sees_orders_during_a_hand_over_and_a_guess_changes_none() {
    let mut window = Window::hot_seat();
    assert_eq!(window.click(0, 0).click(1, 0).goal("a"), None);
    window.send(PlayIntent::TakeSeat).click(0, 0).click(1, 0).send(PlayIntent::EndTurn);
    assert_eq!((window.session().active, window.session().viewer), (None, None));

    window.send(PlayIntent::TakeSeat).send(PlanIntent::Undo);
    window.send(PlanIntent::WhatIf).click(0, 0).click(0, 1).send(PlayIntent::EndTurn);
    let moved = window.game().current().state().unit(window.unit("a")).unwrap();
    assert_eq!(moved.at, Cell::new(1, 0));
}

#[test]
fn proposed_orders_keep_a_longer_plan_that_agrees_with_them() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).click(0, 2).click(3, 2).click(0, 0).click(1, 0);
    let orders = [("a", Direction::South), ("b", Direction::East)]
        .map(|(name, way)| Order::hold(window.unit(name)).moving(way));
    window.0.insert_resource(Proposal::<Tactics>(orders.into_iter().collect()));
    window.settle();
    assert_eq!([window.goal("a"), window.goal("b")], [Some((0, 1)), Some((3, 2))]);
}

#[test]
fn a_resignation_at_one_screen_ends_the_match() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).send(PlayIntent::Resign(RED));
    assert_eq!(window.game().current().outcome(), Some(&Outcome::new([BLUE], "resigned")));
}

/// A game of five turns, which counts how often anything in this process plays one.
struct Counting(Header);

static TURNS_PLAYED: AtomicU32 = AtomicU32::new(0);

#[test]
fn an_online_window_plays_each_turn_once() {
    let folder = tempfile::tempdir().unwrap();
    let choices = Choices { record: Some(folder.path().join("r.jsonl")), ..default() };
    let scenario = Document::parse(Source::new("test", r#"Counting(name: "Test")"#)).unwrap();
    let started = Origin::Scenario(scenario).start::<Counting>(&choices, |_, _| Controller::Human);
    let terms = Terms { listen: ([127, 0, 0, 1], 0).into(), ..default() };
    let host = Host::open(started.unwrap(), &choices, terms).unwrap();
    let invitation = Invitation { address: host.address().to_string(), ..default() };
    let controls = host.controls.clone();
    let hosting = std::thread::spawn(|| host.run(|_| {}));

    let (guest, referee) =
        Guest::<Counting>::new(Link::connect(&invitation, || {}).unwrap()).unwrap();
    let opening = Opening::online(guest, referee, Lobby::default()).unwrap();
    let ruleset = |app: &mut App| {
        _ = app.add_plugins((MatchPlugin::<Counting>::default(), play::logic::<Counting>))
    };
    let mut window = Window::new(ruleset, opening.install());
    controls.fill_with_bots.store(true, Relaxed);
    let is_done = |world: &World| {
        world.resource::<Playback<Counting>>().turn() == 5
            && world.resource::<Game<Counting>>().referee.seed().is_some()
    };
    let start = Instant::now();
    while !is_done(window.0.world()) {
        assert!(start.elapsed() < Duration::from_secs(60), "the match does not end");
        window.settle();
    }
    hosting.join().unwrap().unwrap();
    assert_eq!(TURNS_PLAYED.load(Relaxed), 2 * 5, "once by the host, and once by the window");
}

impl Ruleset for Counting {
    const NAME: &'static str = "Counting";

    type State = u32;
    type Orders = ();
    type Pending = ();
    type Event = ();

    fn header(&self) -> &Header {
        &self.0
    }

    fn start(&self) -> u32 {
        0
    }

    fn acts(&self, _: &u32, _: SeatId) -> bool {
        true
    }

    fn check(&self, _: &u32, _: SeatId, (): &()) -> Result<(), Refusal> {
        Ok(())
    }

    fn commit(&self, (): &mut (), _: SeatId, (): &()) {}

    fn resolve(&self, _: usize, turns: &mut u32, (): &mut (), _: Dice, _: &mut impl Events<()>) {
        *turns += 1;
        TURNS_PLAYED.fetch_add(1, Relaxed);
    }

    fn judge(&self, turns: &mut u32, _: &mut impl Events<()>) -> Option<Outcome> {
        (*turns == 5).then(|| Outcome::new([], "counted"))
    }

    fn random_orders(&self, _: &u32, _: SeatId, _: &mut impl FnMut() -> Roll) {}

    fn fingerprint(&self, turns: &u32, fingerprint: &mut Fingerprint) {
        fingerprint.add([*turns]);
    }
}

impl Report for Counting {
    fn state_json(&self, turns: &u32) -> impl serde::Serialize {
        serde_json::json!({ "turns": turns })
    }

    fn event_json(&self, (): &()) -> serde_json::Value {
        default()
    }

    fn picture(&self, _: &u32) -> String {
        default()
    }

    fn narrate(&self, (): &()) -> String {
        default()
    }
}

impl Format for Counting {
    type Wire = [u8; 0];

    fn read(_: Node<'_>, _: &Setup) -> Option<Self> {
        Some(Self(Header::new("Test", vec![Seat::new("A", TeamId(0)), Seat::new("B", TeamId(1))])))
    }

    fn write(&self) -> String {
        r#"Counting(name: "Test")"#.into()
    }

    fn to_wire(&self, (): &()) -> [u8; 0] {
        []
    }

    fn from_wire(&self, []: [u8; 0]) -> Result<(), Refusal> {
        Ok(())
    }
}

impl Strategy for Counting {}

impl BoardView for Counting {
    const TURN: &'static str = "Turn";
    const HELP: Help = ("", &[]);
    const STRENGTH: &'static str = "Turns";

    fn ground(&self) -> Ground {
        files::load::<Tactics>("skirmish").unwrap().ground()
    }

    fn pieces(&self, _: &Liveries) -> Vec<(Cell, Color)> {
        default()
    }

    fn draw(&self, _: &Scene<'_, Self>, _: &mut Canvas) {}

    fn duration(_: &[()]) -> f32 {
        0.05
    }

    fn standing(&self, _: &u32, _: SeatId) -> String {
        default()
    }

    fn strengths(&self, _: &u32) -> Vec<u64> {
        default()
    }

    fn subject(&self, _: &u32, (): &()) -> (Option<SeatId>, Vec<Cell>) {
        default()
    }
}
