//! What a mouse or a finger does to widgets.

use bevy::{
    picking::{hover::Hovered, pointer::PointerId},
    prelude::*,
    ui::Pressed,
    ui_widgets::ScrollArea,
};

use super::{Face, Role};
use crate::{
    client::{Step, cues::Cue, sound::Sound},
    grid::Cell,
};

/// A finger that has moved this far is scrolling a list, and presses no button in it.
const SCROLLING_PIXELS: f32 = 12.0;

/// What the widget under the pointer has to tell.
#[derive(Resource, Default)]
pub struct Hover {
    pub hint: Option<String>,
    pub cells: Vec<Cell>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hover>().add_systems(Update, track_hover.in_set(Step::Input));
    app.add_observer(press).add_observer(click).add_observer(let_go).add_observer(drag_list);
}

fn track_hover(widgets: Query<(&Face, &Hovered)>, mut hover: ResMut<Hover>) {
    *hover = Hover::default();
    for (face, _) in widgets.iter().filter(|(_, hovered)| hovered.0) {
        hover.hint = face.hint.clone().or(hover.hint.take());
        if let Role::PointsAt(cells) = &face.role {
            hover.cells.clone_from(cells);
        }
    }
}

// Not Bevy's own `Button`, which fires for every button of the mouse.
fn press(press: On<Pointer<Press>>, faces: Query<&Face>, mut commands: Commands) {
    if press.button == PointerButton::Primary
        && faces.get(press.entity).is_ok_and(|face| matches!(face.role, Role::Button(..)))
    {
        commands.entity(press.entity).try_insert(Pressed);
    }
}

fn click(click: On<Pointer<Click>>, pressed: Query<&Face, With<Pressed>>, mut commands: Commands) {
    if click.button == PointerButton::Primary
        && let Ok(Face { role: Role::Button(intent, _), .. }) = pressed.get(click.entity)
    {
        intent.send(&mut commands);
        commands.write_message(Cue::from(Sound::Click));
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
