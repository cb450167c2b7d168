//! The editor in the window. What an edit does is [`crate::editor`]'s affair.

mod controls;
mod dialogs;
mod fairness;
mod input;
mod problems;
mod saving;
mod scene;
mod screen;
mod swatches;
mod trial;
mod workshop;

use bevy::prelude::*;

pub use dialogs::EditorDialog;
pub use workshop::{Workshop, offer_scenarios};

use super::{
    Screen, Step,
    board::{Cursor, Viewport},
    launch::Prepared,
    screens::Form,
    ui::Toast,
};
use crate::editor::{Editor, File, Key, Start};

/// The work in hand. It stays while that is being played.
#[derive(Resource)]
pub struct Workbench {
    editor: Editor,
    file: File,
    typing: Option<input::Typing>,
    /// The row whose options are spread out.
    unfolded: Option<Key>,
    /// To come back to.
    view: Viewport,
    /// Why unsaved work would not survive a kill.
    backup_failure: Option<String>,
}

pub fn open(start: Start) -> Prepared {
    let (editor, file) = File::open(start)?;
    Ok(Box::new(move |world| {
        let mut toast = world.resource_mut::<Toast>();
        toast.clear();
        file.notice.into_iter().for_each(|notice| toast.tell(notice));
        let (typing, unfolded, view, backup_failure) = default();
        world.insert_resource(Workbench { editor, file, typing, unfolded, view, backup_failure });
        world.insert_resource(Workshop::default());
        world.insert_resource(problems::Review::default());
        world.insert_resource(fairness::Fairness::default());
        world.insert_resource(scene::Stage::default());
        world.insert_resource(Viewport::default());
        world.resource_mut::<Cursor>().cell = None;
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Editor);
    }))
}

pub fn plugin(app: &mut App) {
    app.add_plugins((input::plugin, saving::plugin, trial::plugin, workshop::plugin));
    app.add_message::<fairness::ChooseBot>().init_resource::<scene::Stage>();
    app.init_resource::<swatches::Swatches>();
    let follow =
        (scene::follow, problems::follow, fairness::follow).after(input::obey).after(saving::obey);
    let systems = (
        follow.in_set(Step::Act),
        scene::draw.in_set(Step::Describe),
        screen::compose.in_set(Step::Compose),
    );
    app.add_systems(Update, systems.run_if(in_state(Screen::Editor)));
    app.add_systems(Update, dialogs::compose.in_set(Step::Compose));
    app.add_systems(OnEnter(Screen::Editor), enter).add_systems(OnExit(Screen::Editor), leave);
    app.add_systems(Update, put_away.before(Step::Input).run_if(state_changed::<Screen>));
}

fn enter(mut bench: ResMut<Workbench>, mut viewport: ResMut<Viewport>, mut cursor: ResMut<Cursor>) {
    bench.editor.drop_stroke();
    *viewport = bench.view.clone();
    (cursor.cell, cursor.draws) = (None, true);
}

fn leave(mut commands: Commands, mut cursor: ResMut<Cursor>, mut viewport: ResMut<Viewport>) {
    cursor.draws = false;
    viewport.fit_everything();
    commands.remove_resource::<Form>();
    commands.insert_resource(scene::Stage::default());
}

/// Whatever is unsaved has its backup.
fn put_away(mut commands: Commands, screen: Res<State<Screen>>) {
    if !matches!(screen.get(), Screen::Editor | Screen::Match) {
        commands.remove_resource::<Workbench>();
        commands.remove_resource::<fairness::Fairness>();
    }
    if !matches!(screen.get(), Screen::Editor | Screen::Match | Screen::Scenarios) {
        commands.remove_resource::<Workshop>();
    }
}
