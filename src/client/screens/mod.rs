//! The screens around a match, and the ways between them.

mod backdrop;
mod cards;
mod dialogs;
mod history;
mod new_room;
mod records;
mod scenarios;
mod setup;
mod thumbnail;
mod title;

use std::path::PathBuf;

use bevy::prelude::*;

pub use dialogs::{close, key_list, question};
pub use history::date;
pub use scenarios::Shelf;
pub use setup::Form;
pub use thumbnail::Thumbnail;

use super::{
    Request, Screen, Step,
    editor::{self, Workshop},
    launch::Launching,
    play::Lobby,
    settings::Settings,
    ui::{Dialog, Dialogs, Hotkey, Widget, button, row},
};
use crate::editor::Start;

/// The shelf of the Tactics scenarios that are puzzles.
pub const PUZZLES: &str = "Puzzles";

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Navigate {
    Go(Screen),
    Quit,
    Show(Dialog),
    /// The dialog on top.
    Close,
    /// The scenarios on a shelf: a ruleset's, or the [`PUZZLES`].
    Browse(&'static str),
    /// Set up a match of the scenario in a file, open its campaign, or watch its record.
    Choose(PathBuf),
    /// Set up the built-in that follows the one with this title.
    Next {
        shelf: &'static str,
        after: String,
    },
    Play(PathBuf),
    Continue(PathBuf),
    /// Choose something to edit. The shelves then offer their scenarios for that.
    Workshop,
    Edit(Start),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Navigate>().add_systems(Update, navigate.in_set(Step::Act));
    app.add_plugins((title::plugin, backdrop::plugin, scenarios::plugin, setup::plugin));
    app.add_plugins((history::plugin, dialogs::plugin, new_room::plugin));
}

pub fn navigate(
    mut intents: MessageReader<Navigate>,
    mut commands: Commands,
    (mut screen, mut dialogs): (ResMut<NextState<Screen>>, ResMut<Dialogs>),
    (settings, lobby, assets): (Res<Settings>, Option<Res<Lobby>>, Res<AssetServer>),
    (workshop, now): (Option<Res<Workshop>>, Res<State<Screen>>),
) {
    for intent in intents.read().cloned() {
        match intent {
            // Ctrl+Q and a dropped file work on any screen.
            Navigate::Quit | Navigate::Choose(_)
                if lobby.as_deref().is_some_and(Lobby::is_hosting) =>
            {
                dialogs.push(Dialog::StopHosting);
            }
            Navigate::Go(next) => {
                dialogs.clear();
                NextState::set_if_neq(&mut screen, next);
            }
            Navigate::Quit => _ = commands.write_message(AppExit::Success),
            Navigate::Show(dialog) => dialogs.push(dialog),
            Navigate::Close => _ = dialogs.pop(),
            Navigate::Browse(shelf) => {
                dialogs.clear();
                commands.insert_resource(scenarios::Shelf::new(
                    shelf,
                    workshop.is_some(),
                    assets.clone(),
                ));
                NextState::set_if_neq(&mut screen, Screen::Scenarios);
            }
            Navigate::Workshop => commands.queue(editor::offer_scenarios),
            Navigate::Edit(start) => edit(&mut commands, start),
            Navigate::Choose(path) if path.extension().is_some_and(|it| it == "jsonl") => {
                commands.insert_resource(Launching::new(Request::Watch(path)));
            }
            Navigate::Choose(path) if workshop.is_some() && *now != Screen::Match => {
                edit(&mut commands, Start::Scenario(path));
            }
            Navigate::Choose(path) => commands.run_system_cached_with(setup::open, path),
            Navigate::Next { shelf, after } => {
                match scenarios::next(shelf, &after, &settings.beaten) {
                    // A puzzle has nothing to set up.
                    Some(next) if shelf == PUZZLES => play(&mut commands, next),
                    Some(next) => commands.run_system_cached_with(setup::open, next),
                    None => _ = commands.write_message(Navigate::Browse(shelf)),
                }
            }
            Navigate::Play(path) => play(&mut commands, path),
            Navigate::Continue(path) => {
                commands.insert_resource(Launching::new(Request::Continue(path)));
            }
        }
    }
}

fn edit(commands: &mut Commands, start: Start) {
    commands.insert_resource(Launching::with(async move || editor::open(start)));
}

fn play(commands: &mut Commands, path: PathBuf) {
    commands.insert_resource(Launching::with(async move || {
        Request::play(&path, default())?.prepare().await
    }));
}

/// The top of a page: the way back, and its name.
pub fn page_head(name: &str, back: Navigate) -> Widget {
    let name =
        row([super::ui::title(name).one_line().when_compact(|it| it.size(21.0))]).clipped().grow();
    row([button("Back", back).key(Hotkey::Esc), name]).gap(16.0)
}
