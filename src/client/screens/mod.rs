//! The screens around a match.

mod dialogs;
mod history;
mod menu;
mod records;
mod setup;

use bevy::prelude::*;

use super::{
    Request, Screen, Step,
    launch::{Launching, Preview},
    theme::{self, Art},
    ui::{Dialog, Intent, Widget, icon, picture, row},
};
use crate::rules::{Ruleset, duel::Duel};

pub fn plugin(app: &mut App) {
    app.add_plugins((menu::plugin, setup::plugin, history::plugin, dialogs::plugin));
    app.add_systems(Update, navigate.in_set(Step::Act));
}

fn navigate(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    mut screen: ResMut<NextState<Screen>>,
) {
    for intent in intents.read() {
        match intent {
            Intent::Go(next) => {
                commands.remove_resource::<Dialog>();
                screen.set(*next);
            }
            Intent::Quit => _ = commands.write_message(AppExit::Success),
            Intent::Show(dialog) => commands.insert_resource(dialog.clone()),
            Intent::CloseDialog => commands.remove_resource::<Dialog>(),
            Intent::Continue(path) => {
                commands.insert_resource(Launching::new(Request::Continue(path.clone())))
            }
            Intent::Watch(path) => {
                commands.insert_resource(Launching::new(Request::Watch(path.clone())))
            }
            _ => {}
        }
    }
}

/// A picture of a scenario.
#[derive(Clone)]
enum Thumbnail {
    /// With its size in cells, and an emblem if there is nothing on it to see.
    Map(Handle<Image>, Vec2, Option<Art>),
    Emblem(Art, Color),
}

impl Thumbnail {
    fn new(preview: &Preview, longest_side: u32, images: &mut Assets<Image>) -> Self {
        if preview.ruleset == Duel::NAME {
            return Self::Emblem(Art::Zombie, theme::GOOD);
        }
        let cells = preview.ground.map().size();
        let pixels = (longest_side / cells.max_element() as u32).max(1);
        Self::Map(
            images.add(preview.ground.miniature(0, pixels, &preview.pieces)),
            cells,
            preview.pieces.is_empty().then_some(Art::Atom),
        )
    }

    fn widget(&self, room: Vec2) -> Widget {
        let content = match self {
            Self::Map(image, cells, emblem) => {
                let size = *cells * (room / *cells).min_element();
                let side = 0.55 * size.min_element();
                row([picture(image.clone(), size)])
                    .with(emblem.map(|art| icon(art, theme::ACCENT, side).at((size - side) / 2.0)))
            }
            Self::Emblem(art, colour) => icon(*art, *colour, 0.8 * room.min_element()),
        };
        row([content]).centred().width(room.x).height(room.y)
    }
}
