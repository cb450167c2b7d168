//! Entering and leaving a match.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;

use super::{
    BoardView, Looks, Mode, PlayIntent, Playback, Proposal, Session, Watcher,
    online::{Lobby, Online},
    playback::MOST_BEHIND,
    turns::Suggesting,
};
use crate::{
    client::{
        Screen,
        board::{Cursor, Ground, Viewport},
        launch::{Install, Launching},
        rooms::Bookmark,
        thinking,
        ui::{Dialogs, Toast},
    },
    engine::Game,
    files::{
        self, disk, folders, fresh_seed,
        record::{Loaded, RecordFile, Recorder},
    },
    net::{self, Guest, LinkError},
    referee::Referee,
    rules::{Controller, History, Match, SeatId},
};

/// How long a host may take to send each of the turns played before the guest came.
const CATCH_UP_TIME: Duration = Duration::from_secs(60);

/// A match about to be shown. Making one plays its turns, so it is not for the main thread.
pub struct Opening<R: BoardView> {
    game: Game<R>,
    playback: Playback<R>,
    looks: Looks,
    ground: Ground,
    mode: Mode,
    online: Option<(Online<R>, Lobby)>,
    watcher: Option<Watcher>,
    record: Option<PathBuf>,
    /// What has gone wrong, and does not stop the match.
    pub warnings: Vec<String>,
}

impl<R: BoardView> Opening<R> {
    pub fn local(loaded: Loaded<R>, mode: Mode, watcher: Option<Watcher>) -> Self {
        let rules = loaded.game.rules().clone();
        let mut playback = Playback::new(Match::new(rules.clone()));
        let turns = loaded.history.turns();
        loaded.history.replay(rules, |game, events| playback.add_turn(game, turns, events));
        if mode != Mode::Watch {
            playback.jump_to(&loaded.game);
        }
        let folder = watcher.as_ref().and_then(Watcher::folder);
        let opening = Self::new(Game::resume(loaded), playback, mode, folder);
        Self { watcher, ..opening }
    }

    fn new(mut game: Game<R>, playback: Playback<R>, mode: Mode, folder: Option<&Path>) -> Self {
        game.bots.start = Some(thinking::decide);
        let rules = game.current().rules();
        let looks = Looks::new(&**rules, folder);
        let ground = rules.ground(&looks.pictures);
        let (online, watcher, record, warnings) = default();
        Self { game, playback, looks, ground, mode, online, watcher, record, warnings }
    }

    /// Without a `recorder` and its path, the match is saved to a new file in the data folder.
    pub fn saved(mut self, recorder: Option<(Recorder, PathBuf)>) -> Self {
        let new_recorder = || {
            let (path, referee) = (folders::new_record()?, &self.game.referee);
            let (file, rules) = (RecordFile::new(path.clone()), referee.game().rules());
            Ok::<_, files::Error>((Recorder::new(file, &**rules, referee.history()), path))
        };
        match recorder.map_or_else(new_recorder, Ok) {
            Ok((recorder, path)) => {
                self.game.save_with(recorder);
                self.record = disk::absolute(path).ok();
            }
            Err(error) => self.warnings.push(format!("This match cannot be saved.\n{error}")),
        }
        self
    }

    /// Waits for the turns played before the guest came.
    pub async fn online(
        guest: Guest<R>,
        mut referee: Referee<R>,
        lobby: Lobby,
    ) -> Result<Self, LinkError> {
        let mut playback = Playback::new(referee.game().clone());
        let mut online = Online::new(guest);
        let (guest, (next, plans)) = (&mut online.guest, online.kept.clone());
        let (played, caught_up) = (guest.link().turns_before_joining(), next - 1);
        // A player who comes back is shown the turns that they have missed, or the last of them.
        let seen = lobby.visit.bookmark.as_ref().map_or(played, |bookmark| bookmark.seen);
        let first_shown = seen.clamp(played.saturating_sub(MOST_BEHIND as u32), caught_up);
        while referee.game().turns_played() < caught_up {
            let next_turn = async {
                while !referee.play_turn() {
                    guest.next(&mut referee).await?;
                }
                Ok(())
            };
            let too_slow = LinkError::Unreachable("it does not send the match so far".into());
            net::within(CATCH_UP_TIME, next_turn).await.unwrap_or(Err(too_slow))?;
            let (turns, events) = (referee.history().turns(), referee.events().to_vec());
            playback.add_turn(referee.game(), turns, events);
            if referee.game().turns_played() == first_shown {
                playback.jump_to(referee.game());
            }
        }
        // A window that hosts has its token among the host's keys.
        let warning = if lobby.is_hosting() { None } else { guest.link().token_warning() };
        let game = Game::of(referee, plans);
        let opening = Self::new(game, playback, Mode::Online, lobby.folder.as_deref());
        let mut warnings = Vec::from_iter(warning.map(|warning| format!("warning: {warning}")));
        if let Some(Err(error)) = lobby.visit.bookmark.as_ref().map(Bookmark::save) {
            warnings
                .push(format!("This room will not be among your games: keep its link.\n{error}"));
        }
        Ok(Self { online: Some((online, lobby)), warnings, ..opening })
    }

    pub fn install(self) -> Install {
        Box::new(|world| {
            leave(world);
            self.enter(world);
        })
    }

    fn enter(self, world: &mut World) {
        let Self { game, playback, looks, ground, mode, online, watcher, record, warnings } = self;
        if let Some(trouble) = &looks.pictures.trouble {
            world.resource_mut::<Toast>().tell(trouble);
        }
        world.insert_resource(Session {
            mode,
            looks,
            help: R::HELP,
            record,
            may_play: mode != Mode::Watch,
            seats: Vec::new(),
            own: game.referee.seats_here().filter(|_| mode != Mode::Watch).collect(),
            active: None,
            viewer: None,
            awaited: None,
            gathered_for: None,
            shows_result: true,
            has_announced_result: false,
            is_holding: true,
            watcher,
            tear_down: tear_down::<R>,
        });
        world.insert_resource(ground);
        world.insert_resource(playback);
        world.insert_resource(game);
        for warning in warnings {
            world.resource_mut::<Dialogs>().fail(warning);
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
}

fn tear_down<R: BoardView>(world: &mut World) {
    if let Some(mut game) = world.remove_resource::<Game<R>>()
        && let Err(failure) = game.close()
    {
        let message = format!("The latest turns of that match were not saved.\n{failure}");
        world.resource_mut::<Dialogs>().fail(message);
    }
    world.remove_resource::<Playback<R>>();
    world.remove_resource::<Online<R>>();
    world.remove_resource::<Suggesting<R>>();
    world.remove_resource::<Proposal<R>>();
}

/// Takes the match out of the world.
pub fn leave(world: &mut World) {
    let Some(session) = world.remove_resource::<Session>() else { return };
    (session.tear_down)(world);
    world.remove_resource::<Lobby>();
    world.remove_resource::<Ground>();
    world.resource_mut::<Toast>().clear();
}

pub fn leave_on_exit(world: &mut World) {
    if !world.resource::<Messages<AppExit>>().is_empty() {
        leave(world);
    }
}

/// Starts a rematch, or a new match from the turn shown.
pub fn play_again<R: BoardView>(
    mut intents: MessageReader<PlayIntent>,
    mut commands: Commands,
    game: Res<Game<R>>,
    playback: Res<Playback<R>>,
    mut session: ResMut<Session>,
) {
    for intent in intents.read() {
        let branch = |turns| game.referee.history().branch(turns, fresh_seed());
        let mut history = match intent {
            PlayIntent::Rematch => History::new(fresh_seed(), branch(0).seats().into()),
            PlayIntent::Branch => branch(playback.turn()),
            _ => continue,
        };
        if session.mode != Mode::Local && !history.seats().contains(&Controller::Human) {
            history.set_seat(SeatId(0), Controller::Human);
        }
        let (rules, watcher) = (game.current().rules().clone(), session.watcher.take());
        commands.insert_resource(Launching::with(async move || {
            Ok(Opening::local(Loaded::of(rules, history), Mode::Local, watcher)
                .saved(None)
                .install())
        }));
    }
}
