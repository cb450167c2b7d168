//! A ruleset that overrides all that it can, and uses every way to read a file. Two runners stride
//! at once towards the east edge.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use bevy::prelude::*;
use gridlock::{
    bots::{self, BotRng, Strategy},
    cli::Cli,
    engine::{Game, MatchPlugin, Stage, TacticsPlugin, TurnSet},
    files::{self, Fields, Format, Node, Setup},
    grid::{Cell, Grid},
    report::{Report, Tally},
    rules::{
        BotKind, Controller, Dice, Effort, Events, Fingerprint, Header, Match, Outcome, Refusal,
        Roll, Ruleset, Seat, SeatId, Seed, TeamId, Turn, View,
    },
};
use serde::Serialize;
use serde_json::{Value, json};

use super::support::{
    BLUE, Folder, RED, app_with, assert_json, assert_says, at, game, json_lines, run_to_turn,
};

const RACE: &str = r#"Race(
    name: "Sprint", description: "Run.", map: (size: (7, 1)), start: (0, 0), stride: 3,
    runners: [" Ann ", "Bo"], Ground: mud, prize: ("cup", 2), seats: None,
)"#;

static MATCHES_TALLIED: AtomicUsize = AtomicUsize::new(0);
static STRIDES_TALLIED: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug, PartialEq)]
struct Race {
    header: Header,
    grid: Grid,
    start: Cell,
    stride: u16,
    laps: u8,
    is_muddy: bool,
    prize: (String, u32),
}

impl Ruleset for Race {
    const NAME: &'static str = "Race";
    const VERSION: u32 = 4;
    const STAGES: &'static [&'static str] = &["run", "rest"];

    type State = [u16; 2];
    type Orders = u16;
    type Pending = Vec<(SeatId, u16)>;
    type Event = (SeatId, u16);

    fn header(&self) -> &Header {
        &self.header
    }

    fn start(&self) -> [u16; 2] {
        [self.start.x; 2]
    }

    fn acts(&self, _: &[u16; 2], _: SeatId) -> bool {
        true
    }

    fn check(&self, _: &[u16; 2], _: SeatId, &stride: &u16) -> Result<(), Refusal> {
        (stride <= self.stride).then_some(()).ok_or_else(|| Refusal::new("overstretched"))
    }

    fn commit(&self, pending: &mut Self::Pending, seat: SeatId, &stride: &u16) {
        pending.push((seat, stride));
    }

    fn resolve(
        &self,
        stage: usize,
        places: &mut [u16; 2],
        pending: &mut Self::Pending,
        _: Dice,
        events: &mut impl Events<Self::Event>,
    ) {
        if stage == 0 {
            pending.iter().for_each(|&(seat, stride)| places[seat.index()] += stride);
        } else {
            pending.drain(..).for_each(|stride| events.emit(|| stride));
        }
    }

    fn judge(&self, places: &mut [u16; 2], _: &mut impl Events<Self::Event>) -> Option<Outcome> {
        let is_home = |seat: &SeatId| places[seat.index()] + 1 >= self.grid.width();
        let outcome = Outcome::new(self.header.seat_ids().filter(is_home), "home");
        (!outcome.winners.is_empty()).then_some(outcome)
    }

    fn random_orders(&self, _: &[u16; 2], _: SeatId, roll: &mut impl FnMut() -> Roll) -> u16 {
        1 + roll().below(self.stride.into()) as u16
    }

    fn fingerprint(&self, places: &[u16; 2], fingerprint: &mut Fingerprint) {
        fingerprint.add(places.map(u32::from));
    }

    fn pass(&self) -> Option<u16> {
        Some(0)
    }
}

impl Report for Race {
    fn state_json(&self, places: &[u16; 2]) -> impl Serialize {
        #[derive(Serialize)]
        struct Line<'a, 'b> {
            places: &'a [u16; 2],
            prize: &'b str,
        }
        Line { places, prize: &self.prize.0 }
    }

    fn event_json(&self, &(seat, stride): &Self::Event) -> Value {
        json!({ "type": "ran", "player": self.header.player(seat), "stride": stride })
    }

    fn picture(&self, [ann, bo]: &[u16; 2]) -> String {
        format!("{ann} to {bo}")
    }

    fn narrate(&self, &(seat, stride): &Self::Event) -> String {
        format!("{} runs {stride}.", self.header.player(seat))
    }

    fn scenario_json(&self) -> Value {
        json!({ "length": self.grid.width() })
    }

    fn tally(&self, events: &[Self::Event], are_last: bool, _: &mut Tally) {
        MATCHES_TALLIED.fetch_add(are_last.into(), SeqCst);
        STRIDES_TALLIED.fetch_add(events.len(), SeqCst);
    }
}

impl Format for Race {
    /// A `>` for each cell.
    type Wire = String;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        let known = "name description map start stride laps runners ground prize seats";
        let fields: Fields<'_> =
            scenario.fields("a race", &known.split(' ').collect::<Vec<_>>())?;
        if let Some(seats) = fields.get("seats") {
            seats.error_with("nobody sits", "stand up");
        }
        let runners = fields.need("runners")?;
        let names: Vec<String> = runners.list()?.filter_map(Node::name).collect();
        if names.len() != setup.players.map_or(2, usize::from) {
            runners.error(format_args!("{} cannot race", names.len()));
        }
        let ground = fields.need("ground")?;
        let is_muddy = ground.keyword("ground", &[("Mud", true), ("Grass", false)])?;
        if is_muddy && setup.lint {
            ground.warn("slippery");
        }
        let grid = fields.need("map")?.grid(20, setup)?;
        let start = fields.need("start")?;
        let cell = start.cell()?;
        let seats = (0..).zip(names).map(|(team, name)| Seat::new(name, TeamId(team)));
        Some(Self {
            header: fields.header(seats.collect()),
            start: start.check(if grid.contains(cell) {
                Ok(cell)
            } else {
                Err("off the track")
            })?,
            grid,
            stride: fields.number("stride", 3..=9)?,
            laps: fields.number_or("laps", 1, 1..=5),
            is_muddy,
            prize: fields.need("prize")?.deserialize()?,
        })
    }

    fn write(&self) -> String {
        RACE.into()
    }

    fn to_wire(&self, &stride: &u16) -> String {
        ">".repeat(stride.into())
    }

    fn from_wire(&self, wire: String) -> Result<u16, Refusal> {
        wire.len().try_into().map_err(|_| Refusal::new("endless"))
    }

    fn read_orders(&self, entry: Node<'_>) -> Option<u16> {
        entry.number(0..=self.stride)
    }

    fn proofread(&self, entry: Node<'_>) {
        self.read_orders(entry);
    }

    /// One number stands for every seat.
    fn read_turn(
        game: &Match<Self>,
        entry: Node<'_>,
        seats: &[SeatId],
    ) -> Option<Vec<(SeatId, u16)>> {
        let stride = game.rules().read_orders(entry)?;
        Some(seats.iter().map(|&seat| (seat, stride)).collect())
    }
}

impl Strategy for Race {
    fn greedy(_: View<'_, Self>, _: &mut BotRng) -> u16 {
        1
    }

    fn search(_: View<'_, Self>, effort: Effort, _: &mut BotRng) -> u16 {
        if effort == Effort::Hard { 3 } else { 2 }
    }

    /// Whoever is one cell from home takes just that.
    fn scripted(view: View<'_, Self>) -> Option<u16> {
        (view.state[view.seat.index()] + 2 == view.rules.grid.width()).then_some(1)
    }
}

fn race() -> Race {
    files::parse(RACE).unwrap()
}

#[test]
fn its_file_is_read() {
    let Race { header, grid, start, stride, laps, is_muddy, prize } = race();
    assert_eq!(
        (&*header.name, &*header.description, header.player(RED)),
        ("Sprint", "Run.", "Ann")
    );
    assert_eq!((grid.width(), start, stride, laps, is_muddy), (7, at(0, 0), 3, 1, true));
    assert_eq!(prize, ("cup".into(), 2));
    assert_eq!(
        files::parse::<Race>(&RACE.replace("seats: None", "laps: Some(4)")).unwrap().laps,
        4
    );
    for (old, new, word) in [
        ("seats: None", "seats: 2", "nobody sits"),
        ("seats: None", "seats: 2", "stand up"),
        ("seats: None", "hurdles: 2", "hurdles"),
        ("seats: None", "laps: 66", "66"),
        (r#", "Bo""#, "", "1 cannot race"),
        ("mud", "ice", "ice"),
        ("(0, 0)", "(9, 0)", "off the track"),
        ("(7, 1)", "(21, 1)", "21"),
        ("stride: 3,", "", "stride"),
        (r#"("cup", 2)"#, "true", "true"),
    ] {
        assert_says(files::parse::<Race>(&RACE.replace(old, new)).unwrap_err(), word);
    }
}

#[test]
fn its_own_bots_are_asked() {
    let mut game = Match::new(race());
    let decide =
        |game: &Match<Race>, bot| bots::decide(bot, game.view(RED), BotRng::new(Seed(1), RED, 1));
    let kinds = [BotKind::Greedy, BotKind::Search(Effort::Normal), BotKind::Search(Effort::Hard)];
    assert_eq!(kinds.map(|bot| decide(&game, bot)), [1, 2, 3]);
    for stride in [3, 2] {
        let mut events = Vec::new();
        let turn = Turn { orders: vec![(BLUE, 0), (RED, stride)], dice: Dice(0) };
        game.play(&turn, &mut events).unwrap();
        assert_eq!(events, [(RED, stride), (BLUE, 0)]);
    }
    assert_eq!(kinds.map(|bot| decide(&game, bot)), [1, 1, 1]);
}

#[test]
fn the_command_line_runs_it() {
    let folder =
        Folder::with(&[("race.ron", RACE), ("good.ron", "[3, 3]"), ("bad.ron", "[1, 44]")]);
    let cli = Cli::default().ruleset::<super::nim::Nim>().ruleset::<Race>();
    let run = |command| folder.run_with(&cli, command);
    let checked = run("check @race.ron");
    assert_says(&checked.err, "slippery");
    assert_says(checked.ok(), "Sprint");
    run("run @race.ron --players 3").refused("2 cannot race");
    let proofread = run("run @race.ron --orders @bad.ron --json");
    assert_eq!(proofread.out, "");
    proofread.refused("44");

    let played =
        run("run @race.ron --orders @good.ron --seat Bo=search --json --record @r.jsonl").json();
    assert_json(
        &played,
        json!([
            { "places": [3, 2], "prize": "cup", "events": [{ "stride": 3 }, { "stride": 2 }] },
            { "places": [6, 4], "outcome": { "winners": ["Ann"], "reason": "home" } },
        ]),
    );
    assert_json(
        &json_lines(&folder.read("r.jsonl")),
        json!([
            { "ruleset": "Race", "rules": 4, "seats": ["human", "search:normal"] },
            { "turn": 1, "orders": { "Ann": ">>>", "Bo": ">>" } },
            { "turn": 2 },
        ]),
    );
    assert_eq!(run("replay @r.jsonl --json").json(), played);

    let study = run("simulate @race.ron --games 4 --threads 2 --seat Bo=search:hard --json").json();
    assert_json(&study, json!([{ "wins": { "Ann": 0, "Bo": 4 }, "turns": 8 }]));
    assert_eq!((MATCHES_TALLIED.load(SeqCst), STRIDES_TALLIED.load(SeqCst)), (4, 16));
}

#[test]
fn the_plugin_runs_its_stages_beside_another_ruleset() {
    #[derive(Resource, Default)]
    struct Seen(Vec<([u16; 2], usize)>);
    fn look(game: Res<Game<Race>>, mut seen: ResMut<Seen>) {
        seen.0.push((*game.current().state(), game.events().len()));
    }
    let seats = [Controller::Human, Controller::Bot(BotKind::Greedy)];
    let table = Game::new(race(), Seed(1), |seat| seats[seat.index()]);
    let mut app = app_with(MatchPlugin::<Race>::default(), table);
    app.add_plugins(TacticsPlugin::default()).init_resource::<Seen>().add_systems(
        Update,
        (
            look.before(Stage("run")),
            look.after(Stage("run")).before(Stage("rest")),
            look.after(Stage("rest")),
        )
            .in_set(TurnSet::Resolve),
    );
    game::<Race>(&mut app).submit(RED, 3).unwrap();
    run_to_turn::<Race>(&mut app, 1);
    assert_eq!(app.world().resource::<Seen>().0, [([0, 0], 0), ([3, 1], 0), ([3, 1], 2)]);
    game::<Race>(&mut app).confirm(RED).unwrap();
    run_to_turn::<Race>(&mut app, 2);
    assert_eq!(game::<Race>(&mut app).history()[1].orders, [(RED, 0), (BLUE, 1)]);
}
