//! Starts matches: loads them off the main thread, then swaps them into the world.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{
    Screen,
    board::{Canvas, Ground},
    pacing::{self, Pace},
    play::{self, BoardView, Hosting, Lobby, Looks, Mode, Opening, Scene, Watcher},
    theme::Models,
    ui::Dialogs,
};
use crate::{
    files::{
        self, Choices, Document, Origin, Setup, Source, Started,
        record::{Opened, RecordFile},
    },
    net::{Guest, Host, HostError, Invitation, Keys, Link, LinkError, Terms},
    report,
    rules::{
        BotKind, Controller, Effort, Header, Ruleset, SeatId, duel::Duel, reactor::Reactor,
        tactics::Tactics,
    },
};

const LONGEST_SIDE: u16 = 256;

/// A match to open.
pub enum Request {
    /// With the path that the scenario came from.
    Play(PathBuf, Source, Choices),
    Host(Source, Choices, SocketAddr),
    Resume(PathBuf, Choices),
    /// As it was left: a match that was being hosted is hosted again.
    Continue(PathBuf),
    Watch(PathBuf),
    /// With the file to keep the record in.
    Join(Invitation, Option<PathBuf>),
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(transparent)]
    File(#[from] files::Error),
    #[error("error: {0}")]
    Link(#[from] LinkError),
    #[error("error: {0}")]
    Unavailable(String),
    #[error("interrupted")]
    Interrupted,
}

impl From<HostError> for WindowError {
    fn from(error: HostError) -> Self {
        match error {
            HostError::Save(error) => error.into(),
            HostError::Listen(..) => files::Error::new(error).into(),
        }
    }
}

/// Puts a loaded match into the world.
pub type Install = Box<dyn FnOnce(&mut World) + Send + Sync>;

type Prepared = Result<Install, WindowError>;

/// What the set-up screen shows of a scenario.
pub struct Preview {
    pub ruleset: &'static str,
    pub header: Header,
    pub ground: Ground,
    pub strengths: Vec<u64>,
    /// Draws the start.
    pub draw: Box<dyn Fn(&mut Canvas) + Send + Sync>,
}

/// What the menu shows of a record.
pub struct Summary {
    pub title: String,
    /// Who played, such as "against Blue (easy)".
    pub players: String,
    pub standing: String,
    pub is_over: bool,
    /// Whether the one person who played has won.
    pub is_won: bool,
}

/// The rulesets that have a view, by name, with the generic functions below made for each.
struct Viewable {
    play: fn(Origin, Choices, Option<Watcher>) -> Prepared,
    carry_on: fn(Opened) -> Prepared,
    watch: fn(Opened) -> Prepared,
    host: fn(Origin, Choices, SocketAddr) -> Prepared,
    join: fn(Link, Lobby) -> Prepared,
    preview: fn(&Document, &Setup, Option<&Path>) -> Result<Preview, files::Error>,
    summary: fn(Opened, &dyn Fn() -> bool) -> Result<Summary, files::Error>,
}

const fn viewable<R: BoardView>() -> Viewable {
    Viewable {
        play: play::<R>,
        carry_on: carry_on::<R>,
        watch: watch::<R>,
        host: host::<R>,
        join: join::<R>,
        preview: preview_of::<R>,
        summary: summary_of::<R>,
    }
}

const NAMES: [&str; 3] = [Tactics::NAME, Reactor::NAME, Duel::NAME];
const VIEWS: [Viewable; 3] = [viewable::<Tactics>(), viewable::<Reactor>(), viewable::<Duel>()];

impl Request {
    pub fn play(path: &Path, choices: Choices) -> Result<Self, files::Error> {
        Ok(Self::Play(path.into(), Source::scenario(path)?, choices))
    }

    pub(super) fn prepare(self) -> Prepared {
        match self {
            Self::Play(path, source, choices) => {
                let origin = Origin::Scenario(Document::parse(source.clone())?);
                let watcher = Watcher::new(path, source, choices.clone());
                (VIEWS[origin.ruleset(&NAMES)?].play)(origin, choices, watcher)
            }
            Self::Resume(path, choices) => {
                let origin = Origin::record(&path)?;
                (VIEWS[origin.ruleset(&NAMES)?].play)(origin, choices, None)
            }
            Self::Continue(path) => {
                let record = Opened::file(&path)?;
                (VIEWS[record.ruleset(&NAMES)?].carry_on)(record)
            }
            Self::Watch(path) => {
                let record = Opened::file(&path)?;
                (VIEWS[record.ruleset(&NAMES)?].watch)(record)
            }
            Self::Host(source, choices, listen) => {
                let origin = Origin::Scenario(Document::parse(source)?);
                (VIEWS[origin.ruleset(&NAMES)?].host)(origin, choices, listen)
            }
            Self::Join(invitation, record) => {
                let record = Some(RecordFile::reserve(record)?);
                let link = Link::connect(&invitation, pacing::wake)?;
                let lobby = Lobby { record, may_pause: invitation.key.is_some(), ..default() };
                (VIEWS[link.ruleset(&NAMES)?].join)(link, lobby)
            }
        }
    }
}

pub fn preview(source: &Source, setup: &Setup) -> Result<Preview, files::Error> {
    let document = Document::parse(source.clone())?;
    (VIEWS[document.ruleset(&NAMES)?].preview)(&document, setup, source.folder.as_deref())
}

/// Plays the record to its end, for as long as it `is_wanted`.
pub fn summary(path: &Path, is_wanted: &dyn Fn() -> bool) -> Result<Summary, files::Error> {
    let record = Opened::file(path)?;
    (VIEWS[record.ruleset(&NAMES)?].summary)(record, is_wanted)
}

pub const CONTROLLERS: [(&str, Controller); 6] = [
    ("Person", Controller::Human),
    ("Random", Controller::Bot(BotKind::Random)),
    ("Greedy", Controller::Bot(BotKind::Greedy)),
    ("Easy", Controller::Bot(BotKind::Search(Effort::Easy))),
    ("Normal", Controller::Bot(BotKind::Search(Effort::Normal))),
    ("Hard", Controller::Bot(BotKind::Search(Effort::Hard))),
];

fn controller_name(controller: Controller) -> &'static str {
    CONTROLLERS.iter().find(|(_, it)| *it == controller).map_or("Bot", |(name, _)| name)
}

/// The user takes the first seat that the scenario leaves open, against easy bots.
pub fn default_controller(header: &Header, seat: SeatId) -> Controller {
    let has_human = header.seats.iter().any(|it| it.preferred == Some(Controller::Human));
    let first_open =
        header.seats.iter().position(|it| it.preferred.is_none()).filter(|_| !has_human);
    let fallback = if first_open == Some(seat.index()) {
        Controller::Human
    } else {
        Controller::Bot(BotKind::Search(Effort::Easy))
    };
    header.seats[seat.index()].preferred.unwrap_or(fallback)
}

fn check_size<R: BoardView>(rules: &R) -> Result<(), files::Error> {
    let (width, height) = (rules.board().width(), rules.board().height());
    if width.max(height) > LONGEST_SIDE {
        let message = format!(
            "the map is {width} x {height}, and the window's limit is {LONGEST_SIDE} x {LONGEST_SIDE}"
        );
        return Err(files::Error::new(message).with_help("`gridlock run` plays larger maps"));
    }
    Ok(())
}

fn preview_of<R: BoardView>(
    document: &Document,
    setup: &Setup,
    folder: Option<&Path>,
) -> Result<Preview, files::Error> {
    let rules: R = document.scenario(setup)?;
    check_size(&rules)?;
    let (looks, start) = (Looks::new(&rules, folder), rules.start());
    Ok(Preview {
        ruleset: R::NAME,
        header: rules.header().clone(),
        ground: rules.ground(&looks.pictures),
        strengths: rules.strengths(&start),
        draw: Box::new(move |canvas| rules.draw(&Scene::still(&start, &looks), canvas)),
    })
}

fn summary_of<R: BoardView>(
    record: Opened,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Summary, files::Error> {
    let loaded = record.play::<R, _>(|_, _| {
        if is_wanted() { Ok(()) } else { Err(files::Error::new("it was not read to its end")) }
    })?;
    let game = &loaded.game;
    let (header, turn) = (game.rules().header(), R::TURN.to_lowercase());
    let mut standing = match game.outcome() {
        Some(outcome) => format!(
            "{} in {}",
            report::verdict(header, outcome),
            report::count(game.turns_played(), &turn)
        ),
        None => format!("Unfinished, {turn} {}", game.next_turn()),
    };
    if loaded.history.is_rewound() {
        standing += ", rewound";
    }
    if matches!(Keys::stored(&loaded), Ok(Some(_))) {
        standing += ", hosted online";
    }
    // A person who resigns leaves the seat to a bot.
    let controller = |seat: SeatId| {
        if game.has_resigned(seat) { Controller::Human } else { loaded.seats()[seat.index()] }
    };
    let is_person = |seat: &SeatId| controller(*seat) == Controller::Human;
    let (people, bots): (Vec<_>, Vec<_>) = header.seat_ids().partition(is_person);
    let name = |&seat: &SeatId| match controller(seat) {
        Controller::Human => header.player(seat).to_owned(),
        bot => format!("{} ({})", header.player(seat), controller_name(bot)),
    };
    let list = |seats: &[SeatId]| seats.iter().map(name).collect::<Vec<_>>().join(", ");
    let players = match (&people[..], &bots[..]) {
        ([_], []) => "Solo".into(),
        ([_], _) => format!("Against {}", list(&bots)),
        _ => list(&[people.clone(), bots].concat()),
    };
    let winners = game.outcome().map_or(&[][..], |outcome| &outcome.winners);
    let is_won = matches!(&people[..], [only] if winners.contains(only));
    let (title, is_over) = (header.name.clone(), game.outcome().is_some());
    Ok(Summary { title, players, standing, is_over, is_won })
}

fn play<R: BoardView>(origin: Origin, choices: Choices, watcher: Option<Watcher>) -> Prepared {
    play_here(origin.start::<R>(&choices, default_controller)?, &choices, watcher)
}

fn play_here<R: BoardView>(
    started: Started<R>,
    choices: &Choices,
    watcher: Option<Watcher>,
) -> Prepared {
    check_size(&**started.loaded.game.rules())?;
    let mut recorder = None;
    if let Some((opened, path)) = started.recorder(choices)? {
        mark_as_played(&path);
        recorder = Some(opened);
    }
    Ok(Opening::local(started.loaded, Mode::Local, watcher).saved(recorder).install())
}

/// The menu's Continue goes by the time of the file, even if no turn is added to it now.
fn mark_as_played(record: &Path) {
    if record.is_file() {
        let file = std::fs::File::options().write(true).open(record);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}

fn watch<R: BoardView>(record: Opened) -> Prepared {
    let loaded = record.load::<R>()?;
    check_size(&**loaded.game.rules())?;
    Ok(Opening::local(loaded, Mode::Watch, None).install())
}

fn carry_on<R: BoardView>(record: Opened) -> Prepared {
    let choices = Choices::default();
    let started = Origin::Record(record).start::<R>(&choices, default_controller)?;
    let Some(keys) = Keys::stored(&started.loaded)? else {
        return play_here(started, &choices, None);
    };
    let terms = match keys.terms() {
        Some(terms @ Terms { own_seat: Some(_), .. }) => terms,
        // `serve` hosted it, so a seat that has been claimed is a guest's.
        Some(terms) => {
            Terms { own_seat: own_seat(&started, |it| keys.token(it).is_none()), ..terms }
        }
        None => Terms { own_seat: own_seat(&started, |_| true), ..default() },
    };
    host_here(started, &choices, terms)
}

fn host<R: BoardView>(origin: Origin, choices: Choices, listen: SocketAddr) -> Prepared {
    let started = origin.start::<R>(&choices, |_, _| Controller::Human)?;
    let terms = Terms { listen, own_seat: own_seat(&started, |_| true), ..default() };
    host_here(started, &choices, terms)
}

/// The first seat for a person that `is_free`.
fn own_seat<R: BoardView>(started: &Started<R>, is_free: impl Fn(SeatId) -> bool) -> Option<u8> {
    let is_for_a_person = |seat: SeatId| started.loaded.seats()[seat.index()] == Controller::Human;
    let mut seats = started.loaded.game.rules().header().seat_ids();
    seats.find(|&seat| is_for_a_person(seat) && is_free(seat)).map(|seat| seat.0)
}

/// The window hosts in a thread, and joins that host like any other guest.
fn host_here<R: BoardView>(started: Started<R>, choices: &Choices, terms: Terms) -> Prepared {
    let rules = started.loaded.game.rules().clone();
    check_size(&*rules)?;
    let host = Host::open(started, choices, terms)?;
    mark_as_played(host.record_path());
    let mut address = host.address();
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let seat = rules.header().seat_ids().find(|seat| Some(seat.0) == terms.own_seat);
    let invitation = Invitation {
        address: address.to_string(),
        player: seat.map(|seat| rules.header().player(seat).into()),
        code: host.keys().code().map(Into::into),
        token: seat.and_then(|seat| host.keys().token(seat)).map(Into::into),
        key: host.keys().key().map(Into::into),
    };
    let lobby = Lobby { hosting: Some(Hosting::start(host)), may_pause: true, ..default() };
    join::<R>(Link::connect(&invitation, pacing::wake)?, lobby)
}

fn join<R: BoardView>(link: Link, lobby: Lobby) -> Prepared {
    let (guest, referee) = Guest::<R>::new(link)?;
    check_size(&**referee.game().rules())?;
    Ok(Opening::online(guest, referee, lobby)?.install())
}

/// A match being loaded.
#[derive(Resource)]
pub struct Launching(Task<Prepared>);

impl Launching {
    pub fn new(request: Request) -> Self {
        Self::with(|| request.prepare())
    }

    pub fn with(prepare: impl FnOnce() -> Prepared + Send + 'static) -> Self {
        Self(IoTaskPool::get().spawn(async { prepare() }))
    }
}

pub fn plugin(app: &mut App) {
    // Before the engine makes its entities, so that no system sees those of one match in another.
    app.add_systems(First, finish.run_if(resource_exists::<Launching>));
    app.add_systems(OnExit(Screen::Match), play::leave);
}

fn finish(world: &mut World) {
    world.resource_mut::<Pace>().keep_going();
    let Some(prepared) = check_ready(&mut world.resource_mut::<Launching>().0) else { return };
    world.remove_resource::<Launching>();
    match prepared {
        Ok(install) => {
            world.resource_mut::<Dialogs>().clear();
            world.resource_mut::<Models>().forget_pictures();
            install(world);
        }
        Err(error) => world.resource_mut::<Dialogs>().fail(error),
    }
}
