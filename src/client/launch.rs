//! Starts matches: loads them off the main thread, then swaps them into the world.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{
    Screen,
    board::Ground,
    pacing::{self, Pace},
    play::{self, BoardView, Hosting, Mode, Opening, Watcher},
    theme::Liveries,
    ui::Dialog,
};
use crate::{
    files::{self, Choices, Document, Origin, Setup, Source, record::Opened},
    grid::Cell,
    net::{Guest, Host, HostError, Invitation, Link, LinkError, Terms},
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
}

impl From<HostError> for WindowError {
    fn from(error: HostError) -> Self {
        files::Error::new(error).into()
    }
}

/// Puts a loaded match into the world.
pub type Install = Box<dyn FnOnce(&mut World) -> Result<(), WindowError> + Send + Sync>;

/// What the set-up screen shows of a scenario.
pub struct Preview {
    pub ruleset: &'static str,
    pub header: Header,
    pub ground: Ground,
    pub pieces: Vec<(Cell, Color)>,
}

/// What the menu shows of a record.
pub struct Summary {
    pub title: String,
    pub standing: String,
    pub is_over: bool,
}

/// The rulesets that have a view, by name, with the generic functions below made for each.
struct Viewable {
    local: fn(Origin, Choices, Mode, Option<Watcher>) -> Result<Install, WindowError>,
    host: fn(Origin, Choices, SocketAddr) -> Result<Install, WindowError>,
    join: fn(Link, Option<PathBuf>, Option<Hosting>) -> Result<Install, WindowError>,
    preview: fn(&Document, &Setup) -> Result<Preview, files::Error>,
    summary: fn(Opened) -> Result<Summary, files::Error>,
}

const fn viewable<R: BoardView>() -> Viewable {
    Viewable {
        local: local::<R>,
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

    pub(super) fn prepare(self) -> Result<Install, WindowError> {
        let scenario = |source| Document::parse(source).map(Origin::Scenario);
        let (origin, choices, mode, watcher) = match self {
            Self::Play(path, source, choices) => (
                scenario(source.clone())?,
                choices.clone(),
                Mode::Local,
                Watcher::new(path, source, choices),
            ),
            Self::Resume(path, choices) => (Origin::record(&path)?, choices, Mode::Local, None),
            Self::Watch(path) => (Origin::record(&path)?, Choices::default(), Mode::Watch, None),
            Self::Host(source, choices, listen) => {
                let origin = scenario(source)?;
                return (VIEWS[origin.ruleset(&NAMES)?].host)(origin, choices, listen);
            }
            Self::Join(invitation, record) => {
                let link = Link::connect(&invitation, pacing::wake)?;
                return (VIEWS[link.ruleset(&NAMES)?].join)(link, record, None);
            }
        };
        (VIEWS[origin.ruleset(&NAMES)?].local)(origin, choices, mode, watcher)
    }
}

pub fn preview(source: &Source, setup: &Setup) -> Result<Preview, files::Error> {
    let document = Document::parse(source.clone())?;
    (VIEWS[document.ruleset(&NAMES)?].preview)(&document, setup)
}

pub fn summary(path: &Path) -> Result<Summary, files::Error> {
    let record = Opened::file(path)?;
    (VIEWS[record.ruleset(&NAMES)?].summary)(record)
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

fn ground_of<R: BoardView>(rules: &R) -> Result<Ground, files::Error> {
    let ground = rules.ground();
    let (width, height) = (ground.grid.width(), ground.grid.height());
    if width.max(height) > LONGEST_SIDE {
        let message = format!(
            "the map is {width} x {height}, and the window's limit is {LONGEST_SIDE} x {LONGEST_SIDE}"
        );
        return Err(files::Error::new(message).with_help("`gridlock run` plays larger maps"));
    }
    Ok(ground)
}

fn preview_of<R: BoardView>(document: &Document, setup: &Setup) -> Result<Preview, files::Error> {
    let rules: R = document.scenario(setup)?;
    let pieces = rules.pieces(&Liveries::new(rules.header()));
    Ok(Preview {
        ruleset: R::NAME,
        header: rules.header().clone(),
        ground: ground_of(&rules)?,
        pieces,
    })
}

fn summary_of<R: BoardView>(record: Opened) -> Result<Summary, files::Error> {
    let game = record.play::<R, files::Error>(|_, _| Ok(()))?.game;
    let (header, turn) = (game.rules().header(), R::TURN.to_lowercase());
    let standing = match game.outcome() {
        Some(outcome) => format!(
            "{} in {}",
            report::verdict(header, outcome),
            report::count(game.turns_played(), &turn)
        ),
        None => format!("Unfinished, {turn} {}", game.next_turn()),
    };
    Ok(Summary { title: header.name.clone(), standing, is_over: game.outcome().is_some() })
}

fn local<R: BoardView>(
    origin: Origin,
    choices: Choices,
    mode: Mode,
    watcher: Option<Watcher>,
) -> Result<Install, WindowError> {
    let started = origin.start::<R>(&choices, default_controller)?;
    ground_of(&**started.loaded.game.rules())?;
    Ok(Box::new(move |world| {
        // The match being left may hold the lock on this very record.
        play::leave(world);
        let recorder = if mode == Mode::Local { started.recorder(&choices)? } else { None };
        play::enter(world, Opening::local(started.loaded, mode, recorder, watcher));
        Ok(())
    }))
}

/// The window hosts in a thread, and joins that host like any other guest.
fn host<R: BoardView>(
    origin: Origin,
    choices: Choices,
    listen: SocketAddr,
) -> Result<Install, WindowError> {
    let started = origin.start::<R>(&choices, |_, _| Controller::Human)?;
    let own_seat = started.loaded.seats.iter().position(|&it| it == Controller::Human);
    let player = own_seat.map(|seat| started.loaded.game.rules().header().seats[seat].name.clone());
    let terms = Terms { listen, require_code: false, timer: None, takeover: None };
    let host = Host::open(terms, || Ok((started.recorder_or_default(&choices)?, started.loaded)))?;
    let mut address = host.address();
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let invitation = Invitation {
        address: address.to_string(),
        player,
        code: host.code().map(Into::into),
        token: None,
    };
    let hosting = Hosting::start(host);
    join::<R>(Link::connect(&invitation, pacing::wake)?, None, Some(hosting))
}

fn join<R: BoardView>(
    link: Link,
    record: Option<PathBuf>,
    hosting: Option<Hosting>,
) -> Result<Install, WindowError> {
    let guest = Guest::<R>::new(link)?;
    ground_of(&**guest.game.rules())?;
    Ok(Opening::online(guest, record, hosting)?.install())
}

/// A match being loaded.
#[derive(Resource)]
pub struct Launching(Task<Result<Install, WindowError>>);

impl Launching {
    pub fn new(request: Request) -> Self {
        Self(IoTaskPool::get().spawn(async { request.prepare() }))
    }

    pub fn ready(install: Install) -> Self {
        Self(IoTaskPool::get().spawn(async { Ok(install) }))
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
    world.remove_resource::<Dialog>();
    if let Err(error) = prepared.and_then(|install| install(world)) {
        world.insert_resource(Dialog::Error(error.to_string()));
    }
}
