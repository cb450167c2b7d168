//! Which part of the board is in view, and how large.

use bevy::prelude::*;

use super::{Ground, centre};
use crate::{
    client::{
        pacing::Pace,
        ui::{Targets, bounds},
    },
    grid::{Cell, Direction, Grid},
};

const LARGEST_CELL: f32 = 400.0;

#[derive(Resource, Default)]
pub struct Viewport {
    grid: Option<Grid>,
    /// All that can be seen, in board units.
    extent: Rect,
    /// The board's part of the window, in pixels.
    area: Rect,
    window: Vec2,
    /// The board's point at the middle of the area.
    focus: Vec2,
    scale: f32,
    /// Whether the user has left the view that fits everything in.
    is_free: bool,
}

impl Viewport {
    /// In pixels.
    pub fn cell_size(&self) -> f32 {
        self.scale
    }

    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.area.center() + (point - self.focus) * self.scale
    }

    pub fn to_board(&self, pixel: Vec2) -> Vec2 {
        self.focus + (pixel - self.area.center()) / self.scale.max(f32::EPSILON)
    }

    /// Where the camera sees a point of the board.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        (self.to_screen(point) - self.window / 2.0) * Vec2::new(1.0, -1.0)
    }

    /// What is in view, in board units.
    pub fn visible(&self) -> Rect {
        Rect::from_corners(self.to_board(self.area.min), self.to_board(self.area.max))
    }

    /// The cell at a pixel. The dimmed copy beyond a wrapping edge counts as the real thing.
    pub fn cell_at(&self, pixel: Vec2) -> Option<Cell> {
        let point =
            Some(self.to_board(pixel)).filter(|&point| self.extent.contains(point))?.round();
        self.grid
            .as_ref()?
            .shift(Cell::default(), crate::grid::Offset::new(point.x as i16, point.y as i16))
    }

    /// Moves the keyboard's cursor, and keeps it in view.
    pub fn step_cursor(&mut self, from: Option<Cell>, way: Direction) -> Option<Cell> {
        let grid = self.grid.as_ref()?;
        let middle = Cell::new(grid.width() / 2, grid.height() / 2);
        let cell = from.map_or(middle, |from| grid.shift(from, way.offset()).unwrap_or(from));
        self.reveal(cell);
        Some(cell)
    }

    pub fn reveal(&mut self, cell: Cell) {
        let (point, room) = (centre(cell), self.visible().inflate(-1.0));
        if self.is_free && !room.is_empty() {
            self.focus += point - point.clamp(room.min, room.max);
        }
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.is_free = true;
        self.focus = (self.focus - pixels / self.scale.max(f32::EPSILON))
            .clamp(self.extent.min, self.extent.max);
    }

    /// Zooms about a pixel, or the middle.
    pub fn zoom(&mut self, factor: f32, about: Option<Vec2>) {
        let about = about.unwrap_or(self.area.center());
        let anchor = self.to_board(about);
        self.scale = (self.scale * factor).min(LARGEST_CELL).max(self.fitting_scale() / 2.0);
        self.pan(about - self.to_screen(anchor));
    }

    pub fn fit_everything(&mut self) {
        self.is_free = false;
    }

    fn fitting_scale(&self) -> f32 {
        let exact = ((self.area.size() - 16.0) / self.extent.size())
            .min_element()
            .clamp(0.5, self.area.height().max(4.0) / 3.5);
        // Whole pixels keep the lines between cells even.
        if exact > 8.0 { exact.floor() } else { exact }
    }
}

pub fn fit(
    mut viewport: ResMut<Viewport>,
    ground: If<Res<Ground>>,
    targets: Res<Targets>,
    window: Single<&Window>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    mut pace: ResMut<Pace>,
) {
    if ground.0.is_changed() {
        *viewport =
            Viewport { grid: Some(ground.grid.clone()), extent: ground.extent, ..default() };
    }
    let area = targets
        .board()
        .and_then(|board| nodes.get(board).ok())
        .map_or(Rect::default(), |(node, at)| bounds(node, at));
    let area =
        Rect::from_corners(area.min / window.scale_factor(), area.max / window.scale_factor());
    if viewport.area != area {
        pace.keep_going();
    }
    (viewport.area, viewport.window) = (area, window.size());
    if !viewport.is_free {
        (viewport.focus, viewport.scale) = (viewport.extent.center(), viewport.fitting_scale());
    }
}
