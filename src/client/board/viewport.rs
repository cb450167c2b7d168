//! Which part of the board is in view, and how large. It drives the camera.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};

use super::{Ground, centre, to_world};
use crate::{
    client::{
        Step,
        pacing::Pace,
        ui::{BoardArea, bounds},
    },
    grid::{Cell, Direction, Grid, Offset},
};

const LARGEST_CELL: f32 = 400.0;

#[derive(Resource, Clone, Default)]
pub struct Viewport {
    grid: Option<Grid>,
    /// What fits into view, in board units.
    extent: Rect,
    /// The size of a wrapping map.
    period: Option<Vec2>,
    /// The board's part of the window, in pixels.
    area: Rect,
    window: Vec2,
    ui_scale: f32,
    /// The board's point at the middle of the area.
    focus: Vec2,
    scale: f32,
    /// Whether the user has left the view that fits everything in.
    is_free: bool,
}

impl Viewport {
    /// In pixels.
    pub fn cell_size(&self) -> f32 {
        self.scale.max(0.5)
    }

    /// Whether the screen has made room for the board.
    pub fn is_placed(&self) -> bool {
        self.grid.is_some() && !self.area.is_empty()
    }

    pub fn is_free(&self) -> bool {
        self.is_free
    }

    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.area.center() + (point - self.focus) * self.cell_size()
    }

    pub fn to_board(&self, pixel: Vec2) -> Vec2 {
        self.focus + (pixel - self.area.center()) / self.cell_size()
    }

    /// Where a widget in the board's area has to be, to lie over a point.
    pub fn to_widget(&self, point: Vec2) -> Vec2 {
        (self.to_screen(point) - self.area.min) / self.ui_scale
    }

    /// The cells that a widget of that size covers.
    pub fn cells_under(&self, size: Vec2) -> Vec2 {
        size * self.ui_scale / self.cell_size()
    }

    /// What is in the board's area, in board units.
    pub fn visible(&self) -> Rect {
        Rect::from_corners(self.to_board(self.area.min), self.to_board(self.area.max))
    }

    /// Where something that spreads to `reach` shows in the window: once at most, or on a wrapping
    /// map up to nine times, each with its number.
    pub(super) fn copies(&self, at: Vec2, reach: f32) -> impl Iterator<Item = (u8, Vec2)> + use<> {
        let mut seen = Rect::from_corners(self.to_board(Vec2::ZERO), self.to_board(self.window));
        let laps = match self.period {
            _ if !self.is_placed() => 0..0,
            Some(_) => {
                seen = seen.intersect(self.extent);
                0..9
            }
            None => 4..5,
        };
        let (seen, period) = (seen.inflate(reach), self.period.unwrap_or_default());
        let shift = move |lap: u8| period * (Vec2::new((lap % 3).into(), (lap / 3).into()) - 1.0);
        laps.map(move |lap| (lap, at + shift(lap))).filter(move |&(_, at)| seen.contains(at))
    }

    /// The cell at a pixel. The dimmed copy beyond a wrapping edge counts as the real thing.
    pub fn cell_at(&self, pixel: Vec2) -> Option<Cell> {
        let grid = self.grid.as_ref().filter(|_| self.extent.contains(self.to_board(pixel)))?;
        grid.shift(Cell::default(), self.offset_at(pixel))
    }

    /// The way from the first cell to a pixel, which goes at most a cell beyond what is shown.
    pub fn offset_at(&self, pixel: Vec2) -> Offset {
        let point =
            self.to_board(pixel).clamp(self.extent.min - 1.0, self.extent.max + 1.0).round();
        Offset::new(point.x as i16, point.y as i16)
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
        self.focus =
            (self.focus - pixels / self.cell_size()).clamp(self.extent.min, self.extent.max);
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
        let exact = ((self.area.size() - 10.0) / self.extent.size())
            .min_element()
            .clamp(0.5, self.area.height().max(4.0) / 3.2);
        // Whole pixels keep the lines between cells even.
        if exact > 8.0 { exact.floor() } else { exact }
    }
}

pub fn plugin(app: &mut App) {
    app.world_mut().spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    app.init_resource::<Viewport>();
    app.add_systems(Update, (fit.in_set(Step::Follow), aim_camera.in_set(Step::Present)));
}

pub fn fit(
    mut viewport: ResMut<Viewport>,
    ground: If<Res<Ground>>,
    (window, ui_scale): (Single<&Window>, Res<UiScale>),
    node: Option<Single<(&ComputedNode, &UiGlobalTransform), With<BoardArea>>>,
    mut pace: ResMut<Pace>,
) {
    if ground.0.is_changed() {
        let (grid, extent) = (Some(ground.grid.clone()), ground.extent);
        let period = (ground.margin > 0).then(|| ground.map().size());
        // An editor's ground changes with each stroke, and the view stays.
        let kept = if extent == viewport.extent { viewport.clone() } else { default() };
        *viewport = Viewport { grid, extent, period, ..kept };
    }
    let area = node.map_or(Rect::default(), |node| bounds(node.0, node.1, &window));
    if viewport.area != area {
        pace.keep_going();
    }
    (viewport.area, viewport.window, viewport.ui_scale) = (area, window.size(), ui_scale.0);
    if !viewport.is_free {
        (viewport.focus, viewport.scale) = (viewport.extent.center(), viewport.fitting_scale());
    }
}

fn aim_camera(viewport: Res<Viewport>, camera: Single<(&mut Transform, &mut Projection)>) {
    let (mut transform, mut projection) = camera.into_inner();
    // The board's corner lies on a whole pixel, so that no tile is blurred.
    let corner = viewport.to_screen(Vec2::splat(-0.5));
    let middle = viewport.to_board(viewport.window / 2.0 + corner - corner.round());
    transform.set_if_neq(Transform::from_translation(to_world(middle, 0.0)));
    let scale = 1.0 / viewport.cell_size();
    if !matches!(&*projection, Projection::Orthographic(lens) if lens.scale == scale) {
        *projection =
            OrthographicProjection { scale, ..OrthographicProjection::default_2d() }.into();
    }
}
