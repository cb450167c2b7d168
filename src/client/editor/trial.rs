//! Plays what is being edited, and comes back.

use bevy::prelude::*;

use super::{
    Workbench,
    input::{self, EditIntent},
};
use crate::{
    client::{
        Request, Screen, Step,
        launch::Launching,
        play::{Epilogue, Hud, Mode, Session},
        screens::Navigate,
        theme::Art,
        ui::*,
    },
    editor::{Input, Page, Problem},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Play;

pub fn plugin(app: &mut App) {
    let play = play.after(input::finish_typing).in_set(Step::Act).run_if(in_state(Screen::Editor));
    let way_back = offer_way_back.after(Step::Describe).before(Step::Compose);
    let way_back = way_back.run_if(in_state(Screen::Match).and_then(resource_exists::<Workbench>));
    app.add_message::<Play>().add_systems(Update, (play, way_back));
}

fn play(
    mut intents: MessageReader<Play>,
    mut commands: Commands,
    (bench, mut toast): (Res<Workbench>, ResMut<Toast>),
) {
    if intents.read().count() == 0 {
        return;
    }
    let problems = Problem::all_in(bench.editor.current(), false);
    if problems.iter().any(|problem| problem.is_error) {
        commands.write_message(EditIntent::Give(Input::Open(Page::Problems)));
    } else {
        toast.clear();
        commands.insert_resource(Launching::new(Request::Try(bench.editor.current().source())));
    }
}

fn offer_way_back(session: If<Res<Session>>, mut hud: ResMut<Hud>) {
    if session.mode == Mode::Online {
        return;
    }
    let back = || Navigate::Go(Screen::Editor);
    let edit = icon_button(Art::Brush, "Back to the editor", back())
        .with([text("Edit").bold().optional()]);
    hud.views.push(edit.hidden_key(Hotkey::F5).lit(true));
    hud.epilogue = Epilogue {
        back: Some(button("Edit", back()).key('Q')),
        next: Some(button("Go on editing", back())),
        ..default()
    };
}
