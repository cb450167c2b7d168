//! Starts matches: loads them off the main thread, then swaps them into the world.

#[cfg_attr(target_family = "wasm", path = "no_hosting.rs")]
mod hosting;
mod joining;
mod preview;
mod seats;
mod starting;
mod summary;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    pin::Pin,
};

use bevy::prelude::*;
use crossbeam_channel::{Receiver, TryRecvError};

pub use preview::Preview;
pub use seats::{controller_name, default_controller};
pub use summary::Summary;

use super::{
    Screen,
    campaign::{self, Arrival},
    editor,
    pacing::Pace,
    platform,
    play::{self, BoardView, Lobby, Watcher},
    rooms::{self, Bookmark},
    theme::Models,
    ui::{Dialogs, Toast},
};
use crate::{
    editor::{LONGEST_SIDE, Start},
    files::{self, Choices, Document, Origin, Portable, Setup, Source, record::Opened},
    net::{Address, Invitation, Link, LinkError, lobby, protocol::Create},
    rules::{Ruleset, duel::Duel, reactor::Reactor, tactics::Tactics},
};

/// A match to open.
pub enum Request {
    /// With the path that the scenario came from.
    Play(PathBuf, Source, Choices),
    /// What an editor has, which need not be in any file.
    Try(Source),
    /// Not a match, but the editor: with a scenario, or else at the page that offers them.
    Edit(Option<PathBuf>),
    Host(Source, Choices, SocketAddr),
    Resume(PathBuf, Choices),
    /// As it was left: a match that was being hosted is hosted again.
    Continue(PathBuf),
    Watch(PathBuf),
    /// With the file to keep the record in.
    Join(Invitation, Option<PathBuf>),
    /// The same, in the seat that this machine has in the room, or else to watch.
    Enter(Invitation, Option<PathBuf>),
    /// On the server that its maker is invited to.
    MakeRoom(Create, Invitation),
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

/// Puts a loaded match into the world.
pub type Install = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// The same, with a word to the player once it is there.
pub fn telling(install: Install, notice: Option<&'static str>) -> Install {
    Box::new(move |world| {
        install(world);
        if let Some(notice) = notice {
            world.resource_mut::<Toast>().tell(notice);
        }
    })
}

pub type Prepared = Result<Install, WindowError>;

type Joining = Pin<Box<dyn Future<Output = Prepared>>>;

/// The rulesets that have a view, by name, with the generic functions made for each.
struct Viewable {
    play: fn(Origin, Choices, Option<Watcher>) -> Prepared,
    carry_on: fn(Opened) -> Prepared,
    watch: fn(Opened) -> Prepared,
    host: fn(Origin, Choices, SocketAddr, Option<PathBuf>) -> Prepared,
    join: fn(Link, Lobby) -> Joining,
    preview: fn(&Document, &Setup, Option<&Path>) -> Result<Preview, files::Error>,
    flatten: fn(&Document, &Setup) -> Result<String, files::Error>,
    summary: fn(Opened, &dyn Fn() -> bool) -> Result<Summary, files::Error>,
}

const fn viewable<R: BoardView>() -> Viewable {
    Viewable {
        play: starting::play::<R>,
        carry_on: starting::carry_on::<R>,
        watch: starting::watch::<R>,
        host: hosting::host::<R>,
        join: |link, lobby| Box::pin(starting::join::<R>(link, lobby)),
        preview: preview::of::<R>,
        flatten: |document, setup| Ok(document.scenario::<R>(setup)?.write()),
        summary: summary::of::<R>,
    }
}

const NAMES: [&str; 3] = [Tactics::NAME, Reactor::NAME, Duel::NAME];
const VIEWS: [Viewable; 3] = [viewable::<Tactics>(), viewable::<Reactor>(), viewable::<Duel>()];

impl Request {
    pub fn play(path: &Path, choices: Choices) -> Result<Self, files::Error> {
        Ok(Self::Play(path.into(), Source::scenario(path)?, choices))
    }

    pub async fn prepare(self) -> Prepared {
        match self {
            Self::Play(path, source, choices) => {
                let document = Document::parse(source.clone())?;
                if document.is_campaign() {
                    check_unset(&choices)?;
                    return campaign::open(&path, Arrival::Outside).await;
                }
                let origin = Origin::Scenario(document);
                let watcher = Watcher::new(path, source, choices.clone());
                (VIEWS[origin.ruleset(&NAMES)?].play)(origin, choices, watcher)
            }
            Self::Try(source) => {
                let watcher = Watcher::idle(source.folder.clone());
                let origin = Origin::Scenario(Document::parse(source)?);
                (VIEWS[origin.ruleset(&NAMES)?].play)(origin, Choices::default(), Some(watcher))
            }
            Self::Edit(Some(path)) => editor::open(Start::Scenario(path)),
            Self::Edit(None) => Ok(Box::new(editor::offer_scenarios)),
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
                let folder = source.folder.clone();
                let origin = Origin::Scenario(Document::parse(source)?);
                (VIEWS[origin.ruleset(&NAMES)?].host)(origin, choices, listen, folder)
            }
            Self::Join(invitation, record) => {
                let bookmark = invitation.player.as_ref().and_then(|_| Bookmark::find(&invitation));
                joining::join(invitation, bookmark, record).await
            }
            Self::MakeRoom(create, maker) => {
                let server = Address::parse(&maker.address)?;
                let (room, key) = lobby::create(&server, create).await?;
                let address = server.room(&room.id).link();
                joining::join(Invitation { address, key: Some(key), ..maker }, None, None).await
            }
            Self::Enter(invitation, record) => {
                let bookmark = Bookmark::find(&invitation);
                joining::join(invitation, bookmark, record).await
            }
        }
    }
}

pub fn preview(source: &Source, setup: &Setup) -> Result<Preview, files::Error> {
    let document = Document::parse(source.clone())?;
    (VIEWS[document.ruleset(&NAMES)?].preview)(&document, setup, source.folder.as_deref())
}

pub fn portable(source: &Source, setup: &Setup) -> Result<Portable, files::Error> {
    source.clone().portable(|source| {
        let document = Document::parse(source)?;
        (VIEWS[document.ruleset(&NAMES)?].flatten)(&document, setup)
    })
}

/// Plays the record to its end, for as long as it `is_wanted`.
pub fn summary(path: &Path, is_wanted: &dyn Fn() -> bool) -> Result<Summary, files::Error> {
    let record = Opened::file(path)?;
    (VIEWS[record.ruleset(&NAMES)?].summary)(record, is_wanted)
}

fn check_unset(Choices { setup, seed, seats, record }: &Choices) -> Result<(), files::Error> {
    if *setup == Setup::default() && seed.is_none() && seats.is_empty() && record.is_none() {
        return Ok(());
    }
    Err(files::Error::new(
        "a campaign takes no options: it chooses its own seats, seeds and records",
    ))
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

/// A match being loaded.
#[derive(Resource)]
pub struct Launching(Receiver<Prepared>);

impl Launching {
    pub fn new(request: Request) -> Self {
        Self::with(async || request.prepare().await)
    }

    pub fn with(prepare: impl AsyncFnOnce() -> Prepared + Send + 'static) -> Self {
        let (reply, prepared) = crossbeam_channel::bounded(1);
        platform::spawn(async move || _ = reply.send(prepare().await));
        Self(prepared)
    }
}

pub fn plugin(app: &mut App) {
    // Before the engine makes its entities, so that no system sees those of one match in another.
    app.add_systems(First, finish.run_if(resource_exists::<Launching>));
    app.add_systems(OnExit(Screen::Match), play::leave);
}

fn finish(world: &mut World) {
    world.resource_mut::<Pace>().keep_going();
    let prepared = match world.resource::<Launching>().0.try_recv() {
        Ok(prepared) => prepared,
        Err(TryRecvError::Empty) => return,
        Err(TryRecvError::Disconnected) => Err(files::Error::new("loading has failed").into()),
    };
    world.remove_resource::<Launching>();
    match prepared {
        Ok(install) => {
            world.resource_mut::<Dialogs>().clear();
            world.resource_mut::<Models>().forget_pictures();
            install(world);
        }
        Err(WindowError::Link(error)) => {
            world.resource_mut::<Dialogs>().push(rooms::dialog_for(&error))
        }
        Err(error) => world.resource_mut::<Dialogs>().fail(error),
    }
}
