//! What a mouse or a finger does to widgets.

use std::time::Duration;

use bevy::{
    picking::{hover::Hovered, pointer::PointerId},
    prelude::*,
    ui::Pressed,
    ui_widgets::ScrollArea,
};

use super::{Face, Role};
use crate::{
    client::{Step, cues::Cue, pacing::Pace, sound::Sound},
    grid::Cell,
};

/// A finger that has moved this far is scrolling a list, and presses no button in it.
const SCROLLING_PIXELS: f32 = 12.0;

/// A finger that stays down this long only looks at what is under it, as a mouse does by hovering.
const HOLDING_TIME: Duration = Duration::from_millis(450);
/// No frame counts for more, or a slow one would make a hold of a tap.
const LONGEST_FRAME: Duration = Duration::from_millis(90);

/// The last finger that came down.
#[derive(Resource, Default)]
pub struct Finger {
    held_for: Duration,
    widget: Option<Entity>,
}

impl Finger {
    pub fn is_looking(&self) -> bool {
        self.held_for >= HOLDING_TIME
    }
}

/// What the widget under the pointer has to tell.
#[derive(Resource, Default)]
pub struct Hover {
    pub hint: Option<String>,
    pub cells: Vec<Cell>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hover>().init_resource::<Finger>();
    app.add_systems(Update, (time_finger, track_hover).chain().in_set(Step::Input));
    app.add_observer(press).add_observer(click).add_observer(let_go).add_observer(drag_list);
}

fn time_finger(
    (touches, time): (Res<Touches>, Res<Time<Real>>),
    (mut finger, mut pace): (ResMut<Finger>, ResMut<Pace>),
) {
    if touches.iter().next().is_none() {
        finger.widget = None;
    } else if !finger.is_looking() {
        finger.held_for += time.delta().min(LONGEST_FRAME);
        pace.keep_going();
    }
}

fn track_hover(
    widgets: Query<(Entity, &Face, &Hovered)>,
    finger: Res<Finger>,
    mut hover: ResMut<Hover>,
) {
    *hover = Hover::default();
    let held = finger.widget.filter(|_| finger.is_looking());
    for (_, face, _) in widgets.iter().filter(|(it, _, hovered)| hovered.0 || held == Some(*it)) {
        hover.hint = face.hint.clone().or(hover.hint.take());
        if let Role::PointsAt(cells) = &face.role {
            hover.cells.clone_from(cells);
        }
    }
}

// Not Bevy's own `Button`, which fires for every button of the mouse.
fn press(
    press: On<Pointer<Press>>,
    faces: Query<&Face>,
    mut finger: ResMut<Finger>,
    mut commands: Commands,
) {
    if press.entity == press.original_event_target() {
        *finger = Finger::default();
    }
    // The press goes on to each of the widget's ancestors, and the nearest with a word counts.
    let has_a_word = |face: &Face| face.hint.is_some() || matches!(face.role, Role::PointsAt(_));
    if press.pointer_id.is_touch() && faces.get(press.entity).is_ok_and(has_a_word) {
        finger.widget.get_or_insert(press.entity);
    }
    if press.button == PointerButton::Primary
        && faces.get(press.entity).is_ok_and(|face| matches!(face.role, Role::Button(..)))
    {
        commands.entity(press.entity).try_insert(Pressed);
    }
}

fn click(
    click: On<Pointer<Click>>,
    pressed: Query<&Face, With<Pressed>>,
    finger: Res<Finger>,
    mut commands: Commands,
) {
    if click.button == PointerButton::Primary
        && let Ok(Face { role: Role::Button(intent, _), hint, .. }) = pressed.get(click.entity)
    {
        if hint.is_none() || !finger.is_looking() {
            intent.send(&mut commands);
            commands.write_message(Cue::from(Sound::Click));
        }
        commands.entity(click.entity).try_remove::<Pressed>();
    }
}

fn let_go(end: On<Pointer<DragEnd>>, pressed: Query<(), With<Pressed>>, mut commands: Commands) {
    if pressed.contains(end.entity) {
        commands.entity(end.entity).try_remove::<Pressed>();
    }
}

/// Bevy scrolls a list by the wheel only.
fn drag_list(
    drag: On<Pointer<Drag>>,
    mut lists: Query<(&ComputedNode, &mut ScrollPosition), With<ScrollArea>>,
    pressed: Query<Entity, With<Pressed>>,
    scale: Res<UiScale>,
    mut commands: Commands,
) {
    let Ok((node, mut scroll)) = lists.get_mut(drag.entity) else { return };
    if drag.pointer_id == PointerId::Mouse || drag.distance.length() < SCROLLING_PIXELS {
        return;
    }
    let most = (node.content_size - node.size).max(Vec2::ZERO) * node.inverse_scale_factor;
    scroll.0 = (scroll.0 - drag.delta / scale.0).clamp(Vec2::ZERO, most);
    for button in &pressed {
        commands.entity(button).try_remove::<Pressed>();
    }
}
