//! Turns the mouse and keys into intents.
//!
//! Window events are taken in the order in which they came, and at most one click or key a frame,
//! so that each meets the screen that the last one left, however slow the frames are.

use std::collections::{HashMap, VecDeque};

use bevy::{
    ecs::system::SystemParam,
    input::{keyboard::Key, mouse::MouseScrollUnit},
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    text::EditableText,
    window::WindowEvent,
};

use super::{Hotkey, Intent, PlayIntent, Role, Targets};
use crate::{
    client::{board::Viewport, pacing::Pace},
    grid::{Cell, Direction},
};

/// A press that moves less than this is a click.
const DRAG_PIXELS: f32 = 10.0;
const PIXELS_PER_LINE: f32 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldId {
    Path,
    Seed,
    Listen,
    Address,
    Player,
    Code,
}

/// What was last typed in each field.
#[derive(Resource, Default)]
pub struct Fields(HashMap<FieldId, String>);

impl Fields {
    pub fn get(&self, id: FieldId) -> &str {
        self.0.get(&id).map_or("", |text| text.trim())
    }
}

#[derive(Resource, Default)]
pub struct Cursor {
    position: Vec2,
    pub hovered: Option<Entity>,
    /// Where the keyboard is, among buttons and fields.
    pub focused: Option<Entity>,
    /// The cell under the mouse, or the one that the arrow keys have reached.
    pub cell: Option<Cell>,
    /// The cells that the widget under the mouse tells of.
    pub pointed_at: Vec<Cell>,
    drag: Option<Drag>,
    shift: bool,
    waiting: VecDeque<WindowEvent>,
    pub inputs_handled: u32,
}

#[derive(Clone, Copy)]
enum Drag {
    Board { button: MouseButton, from: Vec2, has_moved: bool },
    Timeline(Rect),
}

impl Cursor {
    /// The box being dragged over the board, in window pixels.
    pub fn selection_box(&self) -> Option<Rect> {
        let Some(Drag::Board { button: MouseButton::Left, from, has_moved: true }) = self.drag
        else {
            return None;
        };
        Some(Rect::from_corners(from, self.position))
    }
}

/// A node's place in the window, in physical pixels.
pub fn bounds(node: &ComputedNode, transform: &UiGlobalTransform) -> Rect {
    Rect::from_center_size(transform.translation, node.size)
}

pub fn read_fields(
    targets: Res<Targets>,
    editors: Query<&EditableText>,
    mut fields: ResMut<Fields>,
) {
    for (entity, role) in targets.live() {
        if let (Role::Field(id), Ok(editor)) = (role, editors.get(*entity)) {
            fields.0.insert(*id, editor.value().to_string());
        }
    }
}

type Layout = (&'static ComputedNode, &'static UiGlobalTransform, Option<&'static CalculatedClip>);

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    cursor: ResMut<'w, Cursor>,
    viewport: ResMut<'w, Viewport>,
    targets: Res<'w, Targets>,
    window: Single<'w, 's, &'static Window>,
    nodes: Query<'w, 's, Layout>,
    scrolls: Query<'w, 's, &'static mut ScrollPosition>,
    intents: MessageWriter<'w, Intent>,
}

pub fn handle(
    mut events: MessageReader<WindowEvent>,
    mut controls: Controls,
    mut focus: ResMut<InputFocus>,
    mut pace: ResMut<Pace>,
) {
    controls.cursor.waiting.extend(events.read().cloned());
    controls.keep_focus_live();
    while let Some(event) = controls.cursor.waiting.pop_front() {
        if controls.take(event) {
            controls.cursor.inputs_handled += 1;
            pace.keep_going();
            break;
        }
    }
    let hovered = controls.under_mouse(|role| !matches!(role, Role::Scroll(_)));
    controls.cursor.hovered = hovered.as_ref().map(|&(entity, _)| entity);
    controls.cursor.pointed_at =
        if let Some((_, Role::PointsAt(cells))) = hovered { cells } else { Vec::new() };
    match controls.focused() {
        Some((field, Role::Field(_))) if focus.get() != Some(field) => {
            focus.set(field, FocusCause::Navigated)
        }
        Some((_, Role::Field(_))) => {}
        _ if focus.get().is_some() => focus.clear(),
        _ => {}
    }
}

impl Controls<'_, '_> {
    /// Handles an event, and says whether it was a click, a key or a dropped file.
    fn take(&mut self, event: WindowEvent) -> bool {
        match event {
            WindowEvent::CursorMoved(moved) => self.move_to(moved.position),
            WindowEvent::MouseWheel(wheel) => self.roll(
                wheel.y / if wheel.unit == MouseScrollUnit::Line { 1.0 } else { PIXELS_PER_LINE },
            ),
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                self.press(input.button)
            }
            WindowEvent::MouseButtonInput(_) => {
                self.release();
                return true;
            }
            WindowEvent::KeyboardInput(input) if input.logical_key == Key::Shift => {
                self.cursor.shift = input.state.is_pressed()
            }
            WindowEvent::KeyboardInput(input) if input.state.is_pressed() => {
                // A held Enter must not end one turn after another.
                let key = Hotkey::of(&input.logical_key)
                    .filter(|&key| !input.repeat || key != Hotkey::Enter);
                key.into_iter().for_each(|key| self.type_key(key));
                return true;
            }
            WindowEvent::KeyboardFocusLost(_) => self.cursor.shift = false,
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                self.send(Intent::Choose(path_buf));
                return true;
            }
            _ => {}
        }
        false
    }

    fn send(&mut self, intent: impl Into<Intent>) {
        self.intents.write(intent.into());
    }

    /// In window pixels, and the part of that which is not scrolled out of sight.
    fn places(&self, entity: Entity) -> Option<(Rect, Rect)> {
        let (node, transform, clip) = self.nodes.get(entity).ok()?;
        let whole = bounds(node, transform);
        let logical = |rect: Rect| {
            Rect::from_corners(
                rect.min / self.window.scale_factor(),
                rect.max / self.window.scale_factor(),
            )
        };
        Some((logical(whole), logical(clip.map_or(whole, |clip| clip.clip.intersect(whole)))))
    }

    fn under_mouse(&self, wanted: impl Fn(&Role) -> bool) -> Option<(Entity, Role)> {
        let is_hit = |entity| {
            self.places(entity).is_some_and(|(_, visible)| visible.contains(self.cursor.position))
        };
        self.targets.live().iter().rfind(|(entity, role)| wanted(role) && is_hit(*entity)).cloned()
    }

    fn focused(&self) -> Option<(Entity, Role)> {
        self.targets.live().iter().find(|(entity, _)| Some(*entity) == self.cursor.focused).cloned()
    }

    /// A dialog's first field is ready to be typed in.
    fn keep_focus_live(&mut self) {
        if self.focused().is_none() || self.targets.is_on_board() {
            let live = self.targets.live();
            let is_dialog = matches!(live.first(), Some((_, Role::Modal)));
            self.cursor.focused = live
                .iter()
                .find(|(_, role)| is_dialog && matches!(role, Role::Field(_)))
                .map(|&(entity, _)| entity);
        }
    }

    fn move_to(&mut self, position: Vec2) {
        let step = position - std::mem::replace(&mut self.cursor.position, position);
        self.cursor.cell = self
            .under_mouse(|role| *role == Role::Board)
            .and_then(|_| self.viewport.cell_at(position));
        match &mut self.cursor.drag {
            Some(Drag::Board { button, from, has_moved }) => {
                *has_moved |= from.distance(position) > DRAG_PIXELS;
                if *has_moved && *button != MouseButton::Left {
                    self.viewport.pan(step);
                }
            }
            &mut Some(Drag::Timeline(track)) => {
                self.send(PlayIntent::Scrub((position.x - track.min.x) / track.width()))
            }
            None => {}
        }
    }

    fn roll(&mut self, lines: f32) {
        match self.under_mouse(|role| matches!(role, Role::Scroll(_) | Role::Board)) {
            Some((_, Role::Board)) => {
                self.viewport.zoom(1.15_f32.powf(lines), Some(self.cursor.position))
            }
            Some((list, _)) => self.scroll_by(list, -lines * PIXELS_PER_LINE),
            None => {}
        }
    }

    fn scroll_by(&mut self, list: Entity, pixels: f32) {
        if let (Ok(mut scroll), Ok((node, ..))) = (self.scrolls.get_mut(list), self.nodes.get(list))
        {
            let most = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
            scroll.y = (scroll.y + pixels * self.window.scale_factor() * node.inverse_scale_factor)
                .clamp(0.0, most);
        }
    }

    fn press(&mut self, button: MouseButton) {
        let position = self.cursor.position;
        self.cursor.drag =
            match self.under_mouse(|role| matches!(role, Role::Board | Role::Timeline)) {
                Some((_, Role::Board)) => {
                    Some(Drag::Board { button, from: position, has_moved: false })
                }
                Some((track, _)) => self.places(track).map(|(track, _)| Drag::Timeline(track)),
                None => None,
            };
        self.move_to(position);
    }

    fn release(&mut self) {
        let selection = self.cursor.selection_box();
        match (self.cursor.drag.take(), selection) {
            (_, Some(Rect { min, max })) => self.send(Intent::Box(Rect::from_corners(
                self.viewport.to_board(min),
                self.viewport.to_board(max),
            ))),
            (Some(Drag::Board { button, has_moved: false, .. }), _)
                if button != MouseButton::Middle =>
            {
                self.click(button == MouseButton::Right)
            }
            (Some(_), _) => {}
            (None, _) => {
                match self.under_mouse(|role| matches!(role, Role::Button(..) | Role::Field(_))) {
                    Some((_, Role::Button(intent, _))) => self.activate(intent),
                    field => self.cursor.focused = field.map(|(entity, _)| entity),
                }
            }
        }
    }

    fn click(&mut self, secondary: bool) {
        if let Some(cell) = self.cursor.cell {
            self.send(Intent::Click { cell, secondary, shift: self.cursor.shift });
        }
    }

    fn activate(&mut self, intent: Intent) {
        // Options stay under the keyboard; anything else leads to another screen.
        if !matches!(intent, Intent::Setup(_)) {
            self.cursor.focused = None;
        }
        self.send(intent);
    }

    fn type_key(&mut self, key: Hotkey) {
        let bound = self.targets.live().iter().find_map(|(_, role)| match role {
            Role::Button(intent, hotkey) if *hotkey == Some(key) => Some(intent.clone()),
            _ => None,
        });
        let on_board = self.targets.is_on_board();
        match (key, self.focused().map(|(_, role)| role), bound) {
            (Hotkey::Enter | Hotkey::Space, Some(Role::Button(intent, _)), _) => {
                self.activate(intent)
            }
            (Hotkey::Tab, ..) if !on_board => self.move_focus(!self.cursor.shift),
            (Hotkey::Arrow(way @ (Direction::North | Direction::South)), ..) if !on_board => {
                self.move_focus_toward(way)
            }
            (Hotkey::Enter | Hotkey::Esc, _, Some(intent)) => self.activate(intent),
            (_, Some(Role::Field(_)), _) => {}
            (_, _, Some(intent)) => self.activate(intent),
            (Hotkey::Arrow(way), ..) if !on_board => self.move_focus(way == Direction::East),
            (Hotkey::Arrow(way), ..) => {
                self.cursor.cell = self.viewport.step_cursor(self.cursor.cell, way)
            }
            _ if !on_board => {}
            (Hotkey::Space | Hotkey::Char('X'), ..) => self.click(key != Hotkey::Space),
            (Hotkey::Char('+' | '='), ..) => self.viewport.zoom(1.25, None),
            (Hotkey::Char('-'), ..) => self.viewport.zoom(0.8, None),
            _ => self.send(Intent::Key { key, shift: self.cursor.shift }),
        }
    }

    fn stops(&self) -> Vec<Entity> {
        let stops = self
            .targets
            .live()
            .iter()
            .filter(|(_, role)| matches!(role, Role::Button(..) | Role::Field(_)));
        stops.map(|&(entity, _)| entity).collect()
    }

    fn move_focus(&mut self, forwards: bool) {
        let mut stops = self.stops();
        if !forwards {
            stops.reverse();
        }
        let next = stops
            .iter()
            .position(|&stop| Some(stop) == self.cursor.focused)
            .map_or(0, |place| place + 1);
        self.focus(stops.get(next).or(stops.first()).copied());
    }

    /// To the nearest stop above or below. With none, a long text scrolls.
    fn move_focus_toward(&mut self, way: Direction) {
        let down = f32::from(way.offset().dy);
        let Some((from, _)) = self.cursor.focused.and_then(|it| self.places(it)) else {
            return self.move_focus(down > 0.0);
        };
        let ahead = self.stops().into_iter().filter_map(|stop| {
            let gap = self.places(stop)?.0.center() - from.center();
            (gap.y * down > from.height() / 2.0)
                .then_some(((gap * Vec2::new(1.0, 2.0)).length() as u32, stop))
        });
        match (ahead.min(), self.list()) {
            (Some((_, stop)), _) => self.focus(Some(stop)),
            (None, Some(list)) => self.scroll_by(list, down * PIXELS_PER_LINE),
            (None, None) => {}
        }
    }

    fn list(&self) -> Option<Entity> {
        self.targets
            .live()
            .iter()
            .rfind(|(_, role)| matches!(role, Role::Scroll(_)))
            .map(|&(entity, _)| entity)
    }

    fn focus(&mut self, stop: Option<Entity>) {
        self.cursor.focused = stop;
        let clip = stop.and_then(|stop| self.nodes.get(stop).ok()?.2);
        if let (Some(list), Some(_), Some((stop, _))) =
            (self.list(), clip, stop.and_then(|it| self.places(it)))
            && let Some((room, _)) = self.places(list)
        {
            self.scroll_by(
                list,
                (stop.max.y - room.max.y).max(0.0) + (stop.min.y - room.min.y).min(0.0),
            );
        }
    }
}
