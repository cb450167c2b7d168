use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy::{prelude::*, tasks::block_on};

use super::Window;
use crate::{
    bots::Strategy,
    client::{
        board::{Canvas, Ground},
        play::{self, Account, BoardView, Help, Lobby, Opening, Playback, Reveal, Scene, Side},
        theme::{Liveries, Pictures},
    },
    engine::{Game, MatchPlugin},
    files::{Choices, Document, Format, Node, Origin, Setup, Source},
    grid::{Adjacency, Cell, Edges, Grid},
    net::{Guest, Host, Invitation, Link, Terms},
    report::Report,
    rules::{
        Controller, Dice, Events, Fingerprint, Header, Outcome, Refusal, Roll, Ruleset, Seat,
        SeatId, TeamId, Turn,
    },
};

/// A game of five turns, which counts how often anything in this process plays one.
struct Counting(Header, Grid);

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
        Guest::<Counting>::new(block_on(Link::connect(&invitation, || {})).unwrap()).unwrap();
    let opening = block_on(Opening::online(guest, referee, Lobby::default())).unwrap();
    let ruleset = |app: &mut App| {
        _ = app.add_plugins((MatchPlugin::<Counting>::default(), play::logic::<Counting>))
    };
    let mut window = Window::new(ruleset, opening.install());
    controls.fill_with_bots();
    window.wait_until(|Window(app)| {
        app.world().resource::<Playback<Counting>>().turn() == 5
            && app.world().resource::<Game<Counting>>().referee.seed().is_some()
    });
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
        let seats = vec![Seat::new("A", TeamId(0)), Seat::new("B", TeamId(1))];
        Some(Self(Header::new("Test", seats), Grid::open(2, 2, Edges::Bounded, Adjacency::Four)?))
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

    type Script = ();

    fn board(&self) -> &Grid {
        &self.1
    }

    fn ground(&self, _: &Pictures) -> Ground {
        Ground::indoors(&self.1)
    }

    fn reveal(&self, _: &u32, _: &[()]) -> Reveal<()> {
        Reveal { script: (), duration: 0.05, cues: Vec::new(), acts: Vec::new() }
    }

    fn draw(&self, _: &Scene<'_, Self>, _: &mut Canvas) {}

    fn sides(&self, _: &u32, _: &Liveries) -> Vec<Side> {
        default()
    }

    fn strengths(&self, _: &u32) -> Vec<u64> {
        default()
    }

    fn account(&self, _: &u32, _: &Turn<Self>, _: &[()]) -> Account {
        default()
    }

    fn subject(&self, _: &u32, (): &()) -> (Option<SeatId>, Vec<Cell>) {
        default()
    }
}
