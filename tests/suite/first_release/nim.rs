//! A ruleset that defines as little as it can: no provided method, and no derive beyond the bounds.
//! Whoever takes the last stick wins.

use bevy::prelude::*;
use gridlock::{
    bots::Strategy,
    cli::Cli,
    engine::{Game, MatchPlugin, Phase},
    files::{self, Format, Node, Setup},
    report::{Report, Tally},
    rules::{
        BotKind, Controller, Dice, Events, Fingerprint, Header, Match, Outcome, Refusal, Roll,
        Ruleset, Seat, SeatId, Seed, TeamId,
    },
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::support::{
    Folder, app_with, assert_json, assert_says, game, phase, run_to_turn, settle, wait_for,
};

pub const NIM: &str = r#"Nim(name: "Nine sticks", sticks: 9)"#;

const FIRST: SeatId = SeatId(0);
const SECOND: SeatId = SeatId(1);

pub struct Nim {
    header: Header,
    sticks: u32,
}

#[derive(Clone)]
pub struct Pile {
    sticks: u32,
    mover: SeatId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Take(u32);

#[derive(Default)]
pub struct Hand(u32);

#[derive(Clone, Debug)]
pub struct Took(u32);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stored(u32);

impl Ruleset for Nim {
    const NAME: &'static str = "Nim";

    type State = Pile;
    type Orders = Take;
    type Pending = Hand;
    type Event = Took;

    fn header(&self) -> &Header {
        &self.header
    }

    fn start(&self) -> Pile {
        Pile { sticks: self.sticks, mover: FIRST }
    }

    fn acts(&self, pile: &Pile, seat: SeatId) -> bool {
        pile.mover == seat
    }

    fn check(&self, pile: &Pile, _: SeatId, take: &Take) -> Result<(), Refusal> {
        let is_legal = (1..=pile.sticks.min(3)).contains(&take.0);
        is_legal.then_some(()).ok_or_else(|| Refusal::new("take 1 to 3 sticks"))
    }

    fn commit(&self, hand: &mut Hand, _: SeatId, take: &Take) {
        hand.0 = take.0;
    }

    fn resolve(
        &self,
        _: usize,
        pile: &mut Pile,
        hand: &mut Hand,
        _: Dice,
        events: &mut impl Events<Took>,
    ) {
        pile.sticks -= hand.0;
        events.emit(|| Took(hand.0));
    }

    fn judge(&self, pile: &mut Pile, _: &mut impl Events<Took>) -> Option<Outcome> {
        let outcome = (pile.sticks == 0).then(|| Outcome::new([pile.mover], "last_stick"));
        pile.mover.0 ^= 1;
        outcome
    }

    fn random_orders(&self, pile: &Pile, _: SeatId, roll: &mut impl FnMut() -> Roll) -> Take {
        Take(1 + roll().below(pile.sticks.min(3)))
    }

    fn fingerprint(&self, pile: &Pile, fingerprint: &mut Fingerprint) {
        fingerprint.add([pile.sticks]);
        fingerprint.add(Some(pile.mover.0.into()));
    }
}

impl Report for Nim {
    fn state_json(&self, pile: &Pile) -> impl Serialize {
        json!({ "sticks": pile.sticks })
    }

    fn event_json(&self, took: &Took) -> Value {
        json!({ "type": "took", "sticks": took.0 })
    }

    fn picture(&self, pile: &Pile) -> String {
        "|".repeat(pile.sticks as usize)
    }

    fn narrate(&self, took: &Took) -> String {
        format!("{} taken.", took.0)
    }
}

impl Format for Nim {
    type Wire = Stored;

    fn read(scenario: Node<'_>, _: &Setup) -> Option<Self> {
        let fields = scenario.fields("a Nim scenario", &["name", "sticks"])?;
        let seats = vec![Seat::new("First", TeamId(0)), Seat::new("Second", TeamId(1))];
        Some(Self { header: fields.header(seats), sticks: fields.number("sticks", 1..=99)? })
    }

    fn write(&self) -> String {
        format!("Nim(name: {:?}, sticks: {})", self.header.name, self.sticks)
    }

    fn to_wire(&self, take: &Take) -> Stored {
        Stored(take.0)
    }

    fn from_wire(&self, stored: Stored) -> Result<Take, Refusal> {
        Ok(Take(stored.0))
    }
}

impl Strategy for Nim {}

fn nim() -> Nim {
    files::parse(NIM).unwrap()
}

#[test]
fn it_gets_the_provided_items() {
    assert_eq!((Nim::VERSION, Nim::STAGES), (1, &["play"][..]));
    let game = Match::new(nim());
    assert_eq!((game.rules().pass(), game.rules().scenario_json()), (None, Value::Null));
    game.rules().tally(&[Took(1)], true, &mut Tally::default());
    assert_eq!(game.hash(), blake3::hash(&[9, 0, 0, 0, 0, 0, 0, 0]).to_hex()[..32]);
    assert_eq!(files::parse_orders(&game, "2"), Ok(vec![(FIRST, Take(2))]));
    assert_says(files::parse_orders(&game, "4").unwrap_err(), "take 1 to 3 sticks");
}

#[test]
fn the_command_line_runs_it() {
    let folder = Folder::with(&[("nim.ron", NIM), ("good.ron", "[3, 3, 3]"), ("bad.ron", "[4]")]);
    let cli = Cli::default().ruleset::<Nim>();
    let run = |command| folder.run_with(&cli, command);
    assert_says(run("check @nim.ron skirmish").ok(), "Nine sticks");
    let played = run("run @nim.ron --orders @good.ron --json --record @nim.jsonl").json();
    assert_json(
        &played,
        json!([
            { "turn": 1, "sticks": 6, "events": [{ "type": "took", "sticks": 3 }] },
            { "turn": 2, "sticks": 3, "outcome": null },
            { "turn": 3, "sticks": 0, "outcome": { "winners": ["First"], "reason": "last_stick" } },
        ]),
    );
    assert_eq!(run("replay @nim.jsonl --json").json(), played);
    assert_says(run("replay @nim.jsonl").ok(), "3 taken.");
    let study = run("simulate @nim.ron --games 5 --threads 1 --seat First=search --json").json();
    assert_json(&study, json!([{ "games": 5, "draws": 0, "reasons": { "last_stick": 5 } }]));
    run("run @nim.ron --orders @bad.ron").refused("take 1 to 3 sticks");
    folder.run("run @nim.ron").refused("Nim");
}

fn nim_app(controller: Controller) -> App {
    app_with(MatchPlugin::<Nim>::default(), Game::new(nim(), Seed(1), |_| controller))
}

#[test]
fn the_plugin_runs_it() {
    let mut app = nim_app(Controller::Human);
    let mut table = game::<Nim>(&mut app);
    assert!(table.waiting_for().eq([FIRST]));
    assert!(table.confirm(FIRST).is_err() && table.submit(SECOND, Take(1)).is_err());
    assert_eq!(table.submit(FIRST, Take(4)), Err(Refusal::new("take 1 to 3 sticks")));
    for (turn, seat) in [(1, FIRST), (2, SECOND), (3, FIRST)] {
        game::<Nim>(&mut app).submit(seat, Take(3)).unwrap();
        run_to_turn::<Nim>(&mut app, turn);
    }
    settle(&mut app);
    assert_eq!(phase(&app), Phase::Over);
    let table = game::<Nim>(&mut app);
    assert_eq!(table.current().outcome(), Some(&Outcome::new([FIRST], "last_stick")));
    assert!(matches!(table.events(), [Took(3)]));
}

#[test]
fn a_time_out_plays_the_draft_or_else_any_move() {
    let mut app = nim_app(Controller::Human);
    game::<Nim>(&mut app).draft(FIRST, Take(2)).unwrap();
    game::<Nim>(&mut app).time_out(FIRST);
    run_to_turn::<Nim>(&mut app, 1);
    assert_eq!(game::<Nim>(&mut app).current().state().sticks, 7);
    game::<Nim>(&mut app).time_out(FIRST);
    settle(&mut app);
    assert!(game::<Nim>(&mut app).waiting_for().eq([SECOND]));
    game::<Nim>(&mut app).time_out(SECOND);
    run_to_turn::<Nim>(&mut app, 2);
    assert!((4..=6).contains(&game::<Nim>(&mut app).current().state().sticks));
}

#[test]
fn the_plain_bots_finish_it() {
    let mut app = nim_app(Controller::Bot(BotKind::Greedy));
    wait_for(|| {
        app.update();
        (phase(&app) == Phase::Over).then_some(())
    });
    assert_eq!(game::<Nim>(&mut app).current().state().sticks, 0);
}
