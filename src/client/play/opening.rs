//! Entering and leaving a match.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;

use super::{
    BoardView, Hosting, Mode, Proposal, Session, Theatre, Watcher,
    online::{Lobby, Online},
    turns::Suggesting,
};
use crate::{
    client::{
        Screen,
        board::{Ground, Viewport},
        launch::{Install, Launching},
        theme::Liveries,
        ui::{Cursor, Dialog, Intent, PlayIntent, Toast},
    },
    engine::{
        Game,
        saving::{Autosave, SaveNow},
    },
    files::{
        folders, fresh_seed,
        record::{Loaded, Recorder},
    },
    net::{Guest, LinkError, Update},
    rules::{Controller, SeatId},
};

/// A match about to be shown.
pub struct Opening<R: BoardView> {
    game: Game<R>,
    mode: Mode,
    /// The seats played at this screen.
    seats: Vec<SeatId>,
    autosave: Option<Result<Autosave, crate::files::Error>>,
    online: Option<(Online<R>, Lobby)>,
    watcher: Option<Watcher>,
}

impl<R: BoardView> Opening<R> {
    /// Without a `recorder`, a local match is saved to a new file in the data folder.
    pub fn local(
        loaded: Loaded<R>,
        mode: Mode,
        recorder: Option<Recorder>,
        watcher: Option<Watcher>,
    ) -> Self {
        let autosave = (mode == Mode::Local).then(|| {
            let plans = loaded.plans.clone();
            let recorder = recorder
                .map_or_else(|| folders::new_record().map(|path| Recorder::new(path, &loaded)), Ok);
            recorder.map(|recorder| Autosave::new(recorder, plans))
        });
        let is_here =
            |seat: &SeatId| mode == Mode::Local && loaded.seats[seat.index()] == Controller::Human;
        let seats = loaded.game.rules().header().seat_ids().filter(is_here).collect();
        Self { game: loaded.into(), mode, seats, autosave, online: None, watcher }
    }

    /// Waits for the turns played before the guest came.
    pub fn online(
        mut guest: Guest<R>,
        record: Option<PathBuf>,
        hosting: Option<Hosting>,
    ) -> Result<Self, LinkError> {
        let mut history = Vec::new();
        let deadline = std::time::Instant::now() + Duration::from_secs(60);
        while guest.game.turns_played() < guest.turns_before_joining() {
            if std::time::Instant::now() > deadline {
                return Err(LinkError::Unreachable("it does not send the match so far".into()));
            } else if let Some(Update::Turn(turn, _)) = guest.poll(Duration::from_secs(1))? {
                history.push(turn);
            }
        }
        let controllers = vec![Controller::Human; guest.game.rules().header().seats.len()];
        let game = Game::carry_on(guest.game.clone(), history, None, controllers);
        let seats = guest.seat.into_iter().collect();
        Ok(Self {
            game,
            mode: Mode::Online,
            seats,
            autosave: None,
            online: Some((Online::new(guest, record), Lobby::new(hosting))),
            watcher: None,
        })
    }

    pub fn install(self) -> Install {
        Box::new(|world| {
            leave(world);
            enter(world, self);
            Ok(())
        })
    }
}

pub fn enter<R: BoardView>(
    world: &mut World,
    Opening { game, mode, seats, autosave, online, watcher }: Opening<R>,
) {
    let rules = game.current().rules();
    world.insert_resource(Session {
        mode,
        liveries: Liveries::new(rules.header()),
        help: R::HELP,
        seats,
        planner: None,
        viewer: None,
        seated: None,
        awaited: None,
        time_left: None,
        seed: game.seed(),
        shows_result: true,
        is_holding: true,
        watcher,
        tear_down: |world| {
            world.remove_resource::<Game<R>>();
            world.remove_resource::<Theatre<R>>();
            world.remove_resource::<Online<R>>();
            world.remove_resource::<Suggesting<R>>();
            world.remove_resource::<Proposal<R>>();
        },
    });
    world.insert_resource(rules.ground());
    world.insert_resource(Theatre::new(&game, mode == Mode::Watch));
    world.insert_resource(game);
    match autosave {
        Some(Ok(autosave)) => world.insert_resource(autosave),
        Some(Err(error)) => {
            world.insert_resource(Dialog::Error(format!("This match cannot be saved.\n{error}")))
        }
        None => {}
    }
    if let Some((online, lobby)) = online {
        world.insert_resource(online);
        world.insert_resource(lobby);
    }
    // Neither may point at a cell of the last match's map.
    world.resource_mut::<Cursor>().cell = None;
    world.insert_resource(Viewport::default());
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Match);
}

/// Saves the queued orders, and takes the match out of the world.
pub fn leave(world: &mut World) {
    let Some(session) = world.remove_resource::<Session>() else { return };
    world.run_schedule(SaveNow);
    if let Some(failure) = world.remove_resource::<Autosave>().and_then(|autosave| autosave.failure)
    {
        world.insert_resource(Dialog::Error(format!(
            "The latest turns of that match were not saved.\n{failure}"
        )));
    }
    (session.tear_down)(world);
    world.remove_resource::<Lobby>();
    world.remove_resource::<Ground>();
    world.resource_mut::<Toast>().clear();
}

pub fn save_on_exit(world: &mut World) {
    if !world.resource::<Messages<AppExit>>().is_empty() {
        leave(world);
    }
}

/// Starts a rematch, or a new match from the turn shown.
pub fn obey<R: BoardView>(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    game: Res<Game<R>>,
    theatre: Res<Theatre<R>>,
    mut session: ResMut<Session>,
) {
    for intent in intents.read() {
        let mut loaded = match (intent, session.seed) {
            (Intent::Play(PlayIntent::Rematch), _) => game.to_loaded(fresh_seed(), 0),
            (Intent::Play(PlayIntent::Branch), Some(seed)) => game.to_loaded(seed, theatre.turn()),
            _ => continue,
        };
        if session.mode != Mode::Local && !loaded.seats.contains(&Controller::Human) {
            loaded.seats[0] = Controller::Human;
        }
        commands.insert_resource(Launching::ready(
            Opening::local(loaded, Mode::Local, None, session.watcher.take()).install(),
        ));
    }
}
