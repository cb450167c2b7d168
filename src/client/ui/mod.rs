//! Panels, buttons and text, described anew each frame.

mod input;
mod intent;
mod present;
mod widget;

use std::time::{Duration, Instant};

use bevy::prelude::*;

pub use input::{Cursor, FieldId, Fields, bounds};
pub use intent::{Hotkey, Intent, PlanIntent, PlayIntent, SetupIntent};
pub use present::Targets;
pub use widget::*;

use super::{Step, pacing::Pace, theme};
use crate::rules::SeatId;

/// What the screens have described this frame.
#[derive(Resource, Default)]
pub struct Layers {
    pub screen: Widget,
    /// It takes all input, and covers the screen.
    pub dialog: Option<Widget>,
}

/// A dialog that the user has opened. It covers any that a screen describes.
#[derive(Resource, Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Open,
    Join,
    Host,
    StopHosting,
    Resign { seat: SeatId, player: String, ends_match: bool },
    Error(String),
}

/// A short message, such as why an order was refused.
#[derive(Resource, Default)]
pub struct Toast(Option<(String, Color, Instant)>);

impl Toast {
    const LASTS: Duration = Duration::from_secs(5);

    pub fn refuse(&mut self, why: impl std::fmt::Display) {
        self.0 = Some((
            format!("Refused: {}.", why.to_string().replace('`', "")),
            theme::DANGER,
            Instant::now(),
        ));
    }

    pub fn tell(&mut self, news: impl Into<String>) {
        self.0 = Some((news.into(), theme::ACCENT, Instant::now()));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn widget(&self) -> Option<Widget> {
        self.0.as_ref().map(|(message, colour, _)| text(message).colour(*colour).bold())
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>().init_resource::<Layers>().init_resource::<Toast>();
    app.init_resource::<Targets>().init_resource::<Cursor>().init_resource::<Fields>();
    app.add_systems(
        Update,
        (input::read_fields, input::handle, expire_toast).chain().in_set(Step::Input),
    );
    app.add_systems(Update, present::present.in_set(Step::Present));
}

fn expire_toast(mut toast: ResMut<Toast>, mut pace: ResMut<Pace>) {
    match toast.0.as_ref().and_then(|(.., since)| Toast::LASTS.checked_sub(since.elapsed())) {
        Some(left) => pace.wake_within(left),
        None => toast.clear(),
    }
}
