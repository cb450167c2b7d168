//! Panels, buttons and text, described anew each frame. Bevy lays them out, picks them, scrolls
//! them and keeps the focus.

mod buttons;
mod fields;
mod focus;
mod intent;
mod keys;
mod layout;
mod metering;
mod pointer;
mod present;
mod toast;
mod widget;

use std::path::PathBuf;

use bevy::prelude::*;

pub use buttons::{
    button, choices, dialog, icon_button, menu_button, menu_card, raised, shortcut, tile,
};
pub use fields::{FieldId, Fields, field};
pub use intent::Intent;
pub use keys::{Hotkey, Modifiers};
pub use layout::Layout;
pub use metering::InputQueue;
pub use pointer::{Finger, Hover};
pub use present::BoardArea;
pub use toast::Toast;
pub use widget::*;

use super::{Step, editor::EditorDialog, rooms::Bookmark};
use crate::{files::campaign::ProgressFile, rules::SeatId};

/// What the screens have described this frame.
#[derive(Resource, Default)]
pub struct Layers {
    pub screen: Widget,
    /// It takes all input, and covers the screen.
    pub dialog: Option<Widget>,
    /// The keys that work on every screen and in every dialog.
    pub shortcuts: Vec<Widget>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Pause,
    Settings,
    Help,
    Open,
    JoinHost,
    NewRoom,
    Host,
    StopHosting,
    Resign {
        seat: SeatId,
        player: String,
        ends_match: bool,
    },
    Delete {
        record: PathBuf,
        title: String,
    },
    Forget(Bookmark),
    /// Of a campaign.
    StartAgain,
    /// With the path of the campaign whose progress it is.
    UnreadableProgress {
        message: String,
        file: ProgressFile,
        path: PathBuf,
    },
    /// Of a room: the player of a seat, and what its guest is called.
    Remove {
        player: String,
        name: String,
    },
    Editor(EditorDialog),
    /// What has gone wrong, in a sentence or two.
    Notice(String),
    Error(String),
}

/// The open dialogs, of which the last shows. Closing it goes back to the one before.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Dialogs(Vec<Dialog>);

impl Dialogs {
    pub fn fail(&mut self, error: impl std::fmt::Display) {
        self.push(Dialog::Error(error.to_string()));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Layers>().init_resource::<Dialogs>();
    app.add_plugins((
        metering::plugin,
        fields::plugin,
        focus::plugin,
        keys::plugin,
        layout::plugin,
        pointer::plugin,
        toast::plugin,
    ));
    app.add_systems(Update, present::present.in_set(Step::Present));
}

/// A node's place in the window, in logical pixels.
pub fn bounds(node: &ComputedNode, transform: &UiGlobalTransform, window: &Window) -> Rect {
    let density = window.scale_factor();
    Rect::from_center_size(transform.translation / density, node.size / density)
}
