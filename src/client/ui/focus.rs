//! Moves the keyboard's focus between buttons and fields.

use bevy::{
    input_focus::{
        FocusCause, InputFocus, InputFocusVisible,
        directional_navigation::DirectionalNavigationPlugin,
        tab_navigation::{NavAction, TabIndex, TabNavigation, TabNavigationPlugin},
    },
    math::CompassOctant,
    prelude::*,
    ui::auto_directional_navigation::AutoDirectionalNavigator,
    ui_widgets::{ScrollArea, ScrollIntoView},
};

use super::{Face, Hotkey, Role};
use crate::{client::Step, grid::Direction};

const SCROLL_STEP: f32 = 48.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((TabNavigationPlugin, DirectionalNavigationPlugin));
    app.add_systems(Update, (drop_stale, scroll_into_view).chain().in_set(Step::Follow));
}

/// The arrow keys go to the nearest stop that way. With none, a long text scrolls.
pub fn step(
    mut keys: MessageReader<Hotkey>,
    mut navigator: AutoDirectionalNavigator,
    tabs: TabNavigation,
    mut is_visible: ResMut<InputFocusVisible>,
    stops: Query<&Face, With<TabIndex>>,
    mut lists: Query<(&Face, &ComputedNode, &mut ScrollPosition), With<ScrollArea>>,
) {
    for &key in keys.read() {
        let Hotkey::Arrow(way) = key else { continue };
        let focus = &mut navigator.manual_directional_navigation.focus;
        let Some(from) = focus.get().and_then(|entity| stops.get(entity).ok()) else {
            if let Ok(first) = tabs.navigate(&InputFocus::default(), NavAction::First) {
                focus.set(first, FocusCause::Navigated);
                is_visible.0 = true;
            }
            continue;
        };
        let octant = match way {
            Direction::North => CompassOctant::North,
            Direction::South => CompassOctant::South,
            _ if matches!(from.role, Role::Field(_)) => continue,
            Direction::East => CompassOctant::East,
            _ => CompassOctant::West,
        };
        is_visible.0 = true;
        if navigator.navigate(octant).is_ok() {
            continue;
        }
        for (_, node, mut scroll) in lists.iter_mut().filter(|(face, ..)| face.takes_keys) {
            let most = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
            scroll.y = (scroll.y + SCROLL_STEP * f32::from(way.offset().dy)).clamp(0.0, most);
        }
    }
}

/// A widget that a dialog has covered keeps no focus.
fn drop_stale(mut focus: ResMut<InputFocus>, stops: Query<(), With<TabIndex>>) {
    if focus.get().is_some_and(|entity| !stops.contains(entity)) {
        focus.clear();
    }
}

fn scroll_into_view(
    mut commands: Commands,
    (focus, is_visible): (Res<InputFocus>, Res<InputFocusVisible>),
    mut last: Local<Option<Entity>>,
) {
    if std::mem::replace(&mut *last, focus.get()) != focus.get()
        && is_visible.0
        && let Some(entity) = focus.get()
    {
        commands.trigger(ScrollIntoView { entity });
    }
}
