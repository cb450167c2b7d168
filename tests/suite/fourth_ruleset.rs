//! A ruleset defined through the public API alone: Nim, where whoever takes the last stick wins.

use gridlock::{
    bots::Strategy,
    cli::Cli,
    files::{Format, Node, Setup},
    report::Report,
    rules::{
        Dice, Events, Fingerprint, Header, Outcome, Refusal, Roll, Ruleset, Seat, SeatId, TeamId,
    },
};
use serde_json::{Value, json};

use crate::common::{Folder, assert_contains, wait_until};

struct Nim {
    header: Header,
    sticks: u32,
}

#[derive(Clone)]
struct Pile {
    sticks: u32,
    mover: SeatId,
}

impl Ruleset for Nim {
    const NAME: &'static str = "Nim";

    type State = Pile;
    type Orders = u32;
    type Pending = u32;
    type Event = u32;

    fn header(&self) -> &Header {
        &self.header
    }

    fn start(&self) -> Pile {
        Pile { sticks: self.sticks, mover: SeatId(0) }
    }

    fn acts(&self, pile: &Pile, seat: SeatId) -> bool {
        pile.mover == seat
    }

    fn check(&self, pile: &Pile, _: SeatId, take: &u32) -> Result<(), Refusal> {
        (1..=pile.sticks.min(3))
            .contains(take)
            .then_some(())
            .ok_or_else(|| Refusal::new("take 1 to 3 sticks"))
    }

    fn commit(&self, pending: &mut u32, _: SeatId, take: &u32) {
        *pending = *take;
    }

    fn resolve(
        &self,
        _: usize,
        pile: &mut Pile,
        take: &mut u32,
        _: Dice,
        events: &mut impl Events<u32>,
    ) {
        pile.sticks -= *take;
        events.emit(|| *take);
    }

    fn judge(&self, pile: &mut Pile, _: &mut impl Events<u32>) -> Option<Outcome> {
        let outcome = (pile.sticks == 0).then(|| Outcome::new([pile.mover], "last_stick"));
        pile.mover.0 ^= 1;
        outcome
    }

    fn random_orders(&self, pile: &Pile, _: SeatId, roll: &mut impl FnMut() -> Roll) -> u32 {
        1 + roll().below(pile.sticks.min(3))
    }

    fn fingerprint(&self, pile: &Pile, fingerprint: &mut Fingerprint) {
        fingerprint.add([pile.sticks, pile.mover.0.into()]);
    }
}

impl Report for Nim {
    fn state_json(&self, pile: &Pile) -> impl serde::Serialize {
        json!({ "sticks": pile.sticks })
    }

    fn event_json(&self, take: &u32) -> Value {
        json!({ "type": "took", "sticks": take })
    }

    fn picture(&self, pile: &Pile) -> String {
        "|".repeat(pile.sticks as usize)
    }

    fn narrate(&self, take: &u32) -> String {
        format!("{take} taken.")
    }
}

impl Format for Nim {
    type Wire = u32;

    fn read(scenario: Node<'_>, _: &Setup) -> Option<Self> {
        let fields = scenario.fields("a Nim scenario", &["name", "sticks"])?;
        let header =
            fields.header(vec![Seat::new("First", TeamId(0)), Seat::new("Second", TeamId(1))]);
        Some(Self { header, sticks: fields.number("sticks", 1..=99)? })
    }

    fn write(&self) -> String {
        format!("Nim(name: {:?}, sticks: {})", self.header.name, self.sticks)
    }

    fn to_wire(&self, take: &u32) -> u32 {
        *take
    }

    fn from_wire(&self, take: u32) -> Result<u32, Refusal> {
        Ok(take)
    }
}

impl Strategy for Nim {}

/// Runs a command, in which `@` stands for the folder, with standard error going to `log`.
fn gridlock(folder: &Folder, args: &str, log: &str) -> String {
    let args = args
        .split(' ')
        .map(|arg| arg.strip_prefix('@').map_or(arg.into(), |name| folder.path(name)));
    let (mut out, mut err) = (Vec::new(), std::fs::File::create(folder.path(log)).unwrap());
    Cli::default().ruleset::<Nim>().run(
        ["gridlock".into()].into_iter().chain(args),
        &mut out,
        &mut err,
    );
    String::from_utf8(out).unwrap()
}

fn with_nim() -> Folder {
    let folder = Folder::new();
    folder.write("nim.ron", "Nim(name: \"Nim\", sticks: 9)");
    folder
}

#[test]
fn it_is_played_recorded_replayed_and_simulated() {
    let folder = with_nim();
    let played = gridlock(
        folder.write("o.ron", "[3, 3, 3]"),
        "run @nim.ron --orders @o.ron --json --record @r.jsonl",
        "log",
    );
    assert_contains(&played, &[r#"{"turn":3,"sticks":0,"#, r#""winners":["First"]"#]);
    assert_eq!(gridlock(&folder, "replay @r.jsonl --json", "log"), played);
    assert_contains(
        &gridlock(&folder, "simulate @nim.ron --games 50 --seat First=random --json", "log"),
        &[r#""last_stick":50"#],
    );

    gridlock(folder.write("o.ron", "[4]"), "run @nim.ron --orders @o.ron", "log");
    assert_contains(&folder.read("log"), &["turn 1: take 1 to 3 sticks", "o.ron:1:2"]);
}

#[test]
fn it_has_sweeps_and_a_place_in_an_arena() {
    let folder = with_nim();
    let json = |args| serde_json::from_str::<Value>(&gridlock(&folder, args, "log")).unwrap();
    let sweep = json("simulate @nim.ron --games 4 --sweep sticks=1,50 --json");
    assert_eq!(sweep["studies"][0]["turns"], 4);
    assert!(sweep["studies"][1]["turns"].as_u64() >= Some(4 * 17));
    let arena = json("arena @nim.ron @joust.ron --bot greedy --bot random --games 6 --json");
    assert_eq!(arena["games"], 12);
}

#[test]
fn it_is_played_online() {
    let folder = with_nim();
    std::thread::scope(|scope| {
        let host = scope.spawn(|| {
            gridlock(
                &folder,
                "serve @nim.ron --listen 127.0.0.1:0 --seat First=greedy --record @r.jsonl --json",
                "host",
            )
        });
        let address = || {
            Some(folder.read("host").strip_prefix("listening on ")?.split_once('\n')?.0.to_owned())
        };
        let url = format!("ws://{}/", wait_until(|| folder.read("host"), address));
        let mut guest = tungstenite::connect(url).unwrap().0;
        guest
            .send(json!({ "type": "hello", "version": 1, "player": "Second" }).to_string().into())
            .unwrap();
        while let Ok(message) = guest.read() {
            let message: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
            if message["acting"] == json!(["Second"]) {
                guest
                    .send(
                        json!({ "type": "confirm", "turn": message["turn"], "orders": 1 })
                            .to_string()
                            .into(),
                    )
                    .unwrap();
            }
        }
        assert_eq!(host.join().unwrap(), gridlock(&folder, "replay @r.jsonl --json", "log"));
    });
}
