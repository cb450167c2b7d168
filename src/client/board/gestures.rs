//! What a mouse, fingers and the keys do on the board.

use std::collections::HashMap;

use bevy::{input::mouse::MouseScrollUnit, picking::pointer::PointerId, prelude::*};

use super::Viewport;
use crate::{
    client::{Step, ui::*},
    grid::{Cell, Direction, Offset},
};

/// A press that moves less than this is a click.
const DRAG_PIXELS: f32 = 10.0;

/// For the ruleset's view to act on.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum BoardInput {
    Click {
        cell: Cell,
        is_secondary: bool,
        adds: bool,
    },
    /// A box dragged over the board, in board units.
    Box {
        area: Rect,
        adds: bool,
    },
}

/// In place of clicks and boxes, while the [`Cursor`] draws.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// From the first cell. It may lead off the map.
    To(Offset),
    Lift,
    /// A second finger has come down, so the first was not meant to draw.
    GiveUp,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ViewIntent {
    Step(Direction),
    Click { is_secondary: bool },
    Zoom(f32),
    Fit,
}

#[derive(Resource, Default)]
pub struct Cursor {
    /// The cell under the pointer, or the one that the arrow keys have reached.
    pub cell: Option<Cell>,
    /// The box being dragged, in board units.
    pub selection_box: Option<Rect>,
    /// Whether the left button and a single finger make a [`Stroke`].
    pub draws: bool,
    is_stroking: bool,
    /// Whether the latest press has become a drag or a pinch.
    is_dragging: bool,
    fingers: HashMap<PointerId, Vec2>,
}

/// The part of a screen in which the board is played on, with its keys.
pub fn area() -> Widget {
    let ways = [Direction::North, Direction::East, Direction::South, Direction::West];
    let steps = ways.map(|way| shortcut(Hotkey::Arrow(way), ViewIntent::Step(way)));
    spacer().role(Role::Board).clipped().with(steps).with([
        shortcut(Hotkey::Space, ViewIntent::Click { is_secondary: false }),
        shortcut('X', ViewIntent::Click { is_secondary: true }),
        shortcut('+', ViewIntent::Zoom(1.25)),
        shortcut('=', ViewIntent::Zoom(1.25)),
        shortcut('-', ViewIntent::Zoom(0.8)),
    ])
}

pub fn plugin(app: &mut App) {
    app.add_message::<BoardInput>()
        .add_message::<ViewIntent>()
        .add_message::<Stroke>()
        .init_resource::<Cursor>();
    app.add_systems(Update, obey_keys.after(Step::Input).before(Step::Act));
    app.add_observer(tap_elsewhere);
    app.add_observer(|added: On<Add, BoardArea>, mut commands: Commands| {
        let mut board = commands.entity(added.entity);
        board.observe(hover).observe(leave).observe(press).observe(drag);
        board.observe(click).observe(end_drag).observe(scroll);
    });
}

fn obey_keys(
    mut intents: MessageReader<ViewIntent>,
    (mut cursor, mut viewport): (ResMut<Cursor>, ResMut<Viewport>),
    modifiers: Modifiers,
    mut inputs: MessageWriter<BoardInput>,
) {
    for &intent in intents.read() {
        match (intent, cursor.cell) {
            (ViewIntent::Step(way), from) => cursor.cell = viewport.step_cursor(from, way),
            (ViewIntent::Click { is_secondary }, Some(cell)) => {
                inputs.write(BoardInput::Click { cell, is_secondary, adds: modifiers.is_adding() });
            }
            (ViewIntent::Click { .. }, None) => {}
            (ViewIntent::Zoom(factor), _) => viewport.zoom(factor, None),
            (ViewIntent::Fit, _) => viewport.fit_everything(),
        }
    }
}

/// Whether an event is the board's own, and not that of a button that lies over it.
fn is_own<E: std::fmt::Debug + Clone + Reflect>(event: &On<Pointer<E>>) -> bool {
    event.entity == event.original_event_target()
}

fn hover(moved: On<Pointer<Move>>, mut cursor: ResMut<Cursor>, viewport: Res<Viewport>) {
    if is_own(&moved) {
        cursor.cell = viewport.cell_at(moved.pointer_location.position);
    }
}

/// A finger's last cell stays until it taps something else, since it has no other way to point.
fn leave(out: On<Pointer<Out>>, mut cursor: ResMut<Cursor>) {
    cursor.fingers.remove(&out.pointer_id);
    if is_own(&out) && out.pointer_id == PointerId::Mouse {
        cursor.cell = None;
    }
}

fn tap_elsewhere(
    click: On<Pointer<Click>>,
    boards: Query<(), With<BoardArea>>,
    mut cursor: ResMut<Cursor>,
) {
    if click.pointer_id.is_touch() && !boards.contains(click.original_event_target()) {
        cursor.cell = None;
    }
}

fn press(
    press: On<Pointer<Press>>,
    mut cursor: ResMut<Cursor>,
    viewport: Res<Viewport>,
    mut strokes: MessageWriter<Stroke>,
) {
    if !is_own(&press) {
        return;
    }
    let position = press.pointer_location.position;
    if press.pointer_id.is_touch() {
        cursor.fingers.insert(press.pointer_id, position);
    }
    (cursor.cell, cursor.is_dragging) = (viewport.cell_at(position), cursor.fingers.len() > 1);
    if std::mem::take(&mut cursor.is_stroking) {
        strokes.write_batch([Stroke::GiveUp, Stroke::Lift]);
    }
    if cursor.draws && !cursor.is_dragging && press.button == PointerButton::Primary {
        cursor.is_stroking = true;
        strokes.write(Stroke::To(viewport.offset_at(position)));
    }
}

fn drag(
    drag: On<Pointer<Drag>>,
    mut cursor: ResMut<Cursor>,
    mut viewport: ResMut<Viewport>,
    finger: Res<Finger>,
    mut strokes: MessageWriter<Stroke>,
) {
    // It slides from cell to cell, to look at each.
    if finger.is_looking() && !cursor.is_dragging && !cursor.draws {
        return;
    }
    cursor.is_dragging |= drag.distance.length() > DRAG_PIXELS;
    if !is_own(&drag) || !cursor.is_dragging {
        return;
    }
    let position = drag.pointer_location.position;
    if let Some(finger) = cursor.fingers.get_mut(&drag.pointer_id) {
        *finger = position;
    }
    if let Some((_, &other)) = cursor.fingers.iter().find(|(id, _)| **id != drag.pointer_id) {
        let spread = position.distance(other) / (position - drag.delta).distance(other).max(1.0);
        viewport.zoom(spread, Some(other));
    } else if cursor.is_stroking {
        strokes.write(Stroke::To(viewport.offset_at(position)));
    } else if drag.pointer_id == PointerId::Mouse
        && drag.button == PointerButton::Primary
        && !cursor.draws
    {
        let corners = [position - drag.distance, position].map(|pixel| viewport.to_board(pixel));
        cursor.selection_box = Some(Rect::from_corners(corners[0], corners[1]));
    } else {
        viewport.pan(drag.delta);
    }
}

fn click(
    click: On<Pointer<Click>>,
    mut cursor: ResMut<Cursor>,
    (modifiers, finger): (Modifiers, Res<Finger>),
    (mut inputs, mut strokes): (MessageWriter<BoardInput>, MessageWriter<Stroke>),
) {
    cursor.fingers.remove(&click.pointer_id);
    if std::mem::take(&mut cursor.is_stroking) {
        strokes.write(Stroke::Lift);
        return;
    }
    if !is_own(&click)
        || cursor.is_dragging
        || finger.is_looking()
        || click.button == PointerButton::Middle
    {
        return;
    }
    let is_secondary = click.button == PointerButton::Secondary;
    if let Some(cell) = cursor.cell {
        inputs.write(BoardInput::Click { cell, is_secondary, adds: modifiers.is_adding() });
    }
}

fn end_drag(
    end: On<Pointer<DragEnd>>,
    mut cursor: ResMut<Cursor>,
    modifiers: Modifiers,
    (mut inputs, mut strokes): (MessageWriter<BoardInput>, MessageWriter<Stroke>),
) {
    cursor.fingers.remove(&end.pointer_id);
    if std::mem::take(&mut cursor.is_stroking) {
        strokes.write(Stroke::Lift);
    }
    if let Some(area) = cursor.selection_box.take() {
        inputs.write(BoardInput::Box { area, adds: modifiers.is_adding() });
    }
}

fn scroll(wheel: On<Pointer<Scroll>>, mut viewport: ResMut<Viewport>) {
    let lines = match wheel.unit {
        MouseScrollUnit::Line => wheel.y,
        MouseScrollUnit::Pixel => wheel.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    viewport.zoom(1.15_f32.powf(lines), Some(wheel.pointer_location.position));
}
