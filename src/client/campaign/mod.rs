//! A campaign in the window: its map, the interludes between battles, and the battles' part in it.

mod battle;
mod briefing;
mod interlude;
mod journey;
mod map;
mod page;
mod story;

use std::path::PathBuf;

use bevy::prelude::*;

pub use journey::{Arrival, open};

use self::page::{Page, View};
use super::{
    Screen, Step,
    launch::Launching,
    ui::{Dialogs, Layers, Layout},
};
use crate::files::campaign::ProgressFile;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum CampaignIntent {
    Open(PathBuf, Arrival),
    /// Keep the progress that cannot be read under another name, and open the campaign afresh.
    SetAside(ProgressFile, PathBuf),
    /// Show that chapter's briefing.
    Select(usize),
    /// Point at one of an interlude's choices.
    Consider(usize),
    /// Leave an interlude, with that choice.
    GoOn,
    /// Begin the selected battle.
    Fight,
    StartAgain,
}

pub fn plugin(app: &mut App) {
    app.add_message::<CampaignIntent>().add_plugins(battle::plugin);
    app.add_systems(Update, (enter, obey.run_if(resource_exists::<Page>)).in_set(Step::Act));
    app.add_systems(Update, compose.in_set(Step::Compose).run_if(in_state(Screen::Campaign)));
    app.add_systems(OnExit(Screen::Campaign), |mut commands: Commands| {
        commands.remove_resource::<Page>();
    });
}

fn enter(mut intents: MessageReader<CampaignIntent>, mut commands: Commands) {
    for intent in intents.read().cloned() {
        match intent {
            CampaignIntent::Open(path, arrival) => {
                commands.insert_resource(Launching::with(async move || open(&path, arrival).await));
            }
            CampaignIntent::SetAside(file, path) => {
                commands.insert_resource(Launching::with(async move || {
                    file.set_aside()?;
                    open(&path, Arrival::Outside).await
                }))
            }
            _ => {}
        }
    }
}

fn obey(
    mut intents: MessageReader<CampaignIntent>,
    mut commands: Commands,
    (mut page, assets): (ResMut<Page>, Res<AssetServer>),
    mut dialogs: ResMut<Dialogs>,
) {
    for intent in intents.read() {
        let (chapter, mut done) = (page.view.chapter(), Ok(()));
        match *intent {
            CampaignIntent::Select(chapter) => done = page.show_briefing(chapter, &assets),
            CampaignIntent::Consider(choice) => page.consider(choice),
            CampaignIntent::GoOn => done = page.go_on(&assets),
            CampaignIntent::StartAgain => {
                dialogs.clear();
                done = page.start_again(&assets);
            }
            CampaignIntent::Fight => {
                let journey = page.journey.clone();
                commands.insert_resource(Launching::with(async move || journey.fight(chapter)));
            }
            CampaignIntent::Open(..) | CampaignIntent::SetAside(..) => {}
        }
        if let Err(error) = done {
            dialogs.fail(error);
        }
    }
}

fn compose(
    page: Res<Page>,
    (window, scale, layout): (Single<&Window>, Res<UiScale>, Res<Layout>),
    mut layers: ResMut<Layers>,
) {
    layers.screen = match &page.view {
        View::Briefing(briefing) => briefing.screen(&page, window.size() / scale.0, *layout),
        View::Interlude(interlude) => interlude.screen(&page.journey),
    };
}
