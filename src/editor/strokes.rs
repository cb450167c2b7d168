//! What a stroke on the board does, with the tool in hand.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Answer, Control, Desk, Page, Target, Version, army, atoms, land};
use crate::{
    files::{AnyDraft, Outline, map::Map},
    grid::{Adjacency, Cell, Grid, Offset, Terrain},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Brush,
    Rectangle,
    Fill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    HalfTurn,
    BothMirrors,
    /// On a map that is not square, a half turn stands in for it.
    QuarterTurns,
}

impl Symmetry {
    /// The `cell` and its images. Those of the first half are on one side of the map.
    pub fn images(self, cell: Cell, grid: &Grid) -> Vec<Cell> {
        let Cell { x, y } = cell;
        let (far_x, far_y) = (grid.width() - 1 - x, grid.height() - 1 - y);
        let others: &[(u16, u16)] = match self {
            Self::None => &[],
            Self::LeftRight => &[(far_x, y)],
            Self::TopBottom => &[(x, far_y)],
            Self::BothMirrors => &[(x, far_y), (far_x, y), (far_x, far_y)],
            Self::QuarterTurns if grid.width() == grid.height() => {
                &[(far_y, x), (far_x, far_y), (y, far_x)]
            }
            Self::HalfTurn | Self::QuarterTurns => &[(far_x, far_y)],
        };
        [cell].into_iter().chain(others.iter().copied().map(Cell::from)).collect()
    }

    /// The same, each once, with the player who is to have there what `player` has on the `cell`.
    pub fn shares(
        self,
        cell: Cell,
        grid: &Grid,
        player: usize,
        players: usize,
    ) -> Vec<(Cell, usize)> {
        let images = self.images(cell, grid);
        let owner = |place: usize| (player + place * players / images.len()) % players.max(1);
        let places = (0..images.len()).filter(|&place| !images[..place].contains(&images[place]));
        places.map(|place| (images[place], owner(place))).collect()
    }
}

/// `points` has at least one.
pub fn draw(
    draft: &mut AnyDraft,
    desk: &mut Desk,
    outline: &Outline,
    points: &[Offset],
    erases: bool,
) -> Result<(), String> {
    let Some(grid) = &outline.grid else { return Ok(()) };
    match (draft, desk.page) {
        (AnyDraft::Tactics(draft), Page::Land) => paint(&mut draft.map, desk, grid, points, erases),
        (AnyDraft::Reactor(draft), Page::Land) => paint(&mut draft.map, desk, grid, points, erases),
        (AnyDraft::Tactics(draft), _) => return army::draw(draft, desk, grid, points, erases),
        (AnyDraft::Reactor(draft), Page::Atoms) => {
            return atoms::draw(draft, desk, grid, &trace(grid, points), erases);
        }
        _ => {}
    }
    Ok(())
}

fn paint(map: &mut Map, desk: &Desk, grid: &Grid, points: &[Offset], erases: bool) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let cells: Vec<Cell> = match desk.shape {
        Shape::Fill if !erases => cell_at(grid, last).map_or(Vec::new(), |it| area(grid, it)),
        Shape::Rectangle => rectangle(grid, first, last).collect(),
        Shape::Fill => trace(grid, points),
        Shape::Brush => {
            let dabs = BTreeSet::from_iter(path(points).map(|it| (it.dx, it.dy)));
            dabs.into_iter().flat_map(|(dx, dy)| desk.dab(grid, Offset::new(dx, dy))).collect()
        }
    };
    let symbol = if erases { Terrain::Floor.symbol() } else { desk.terrain };
    land::paint(map, cells.into_iter().flat_map(|it| desk.symmetry.images(it, grid)), symbol);
}

impl Desk {
    /// The cells that the brush covers at a `point`.
    pub fn dab(&self, grid: &Grid, point: Offset) -> impl Iterator<Item = Cell> {
        let corner = |by| Offset::new(point.dx + by, point.dy + by);
        rectangle(grid, corner(-self.reach), corner(self.reach))
    }
}

/// The answer that a stroke gives to a row that is being picked for.
pub fn pick(
    control: &Control,
    Version { draft, outline, .. }: &Version,
    points: &[Offset],
    erases: bool,
) -> Result<Answer, String> {
    let (Control::Pick { target, cells, .. }, AnyDraft::Tactics(draft), Some(grid)) =
        (control, &**draft, &outline.grid)
    else {
        return Err("there is nothing to pick".into());
    };
    let traced = trace(grid, points);
    let (&first, &last) = traced.first().zip(traced.last()).ok_or("that is off the map")?;
    let open = traced.iter().copied().filter(|&cell| grid.is_open(cell));
    Ok(match target {
        Target::Unit | Target::Units => {
            let (_, unit) = army::units_on(draft, last).next().ok_or("there is no unit there")?;
            Answer::Unit(unit.id.clone())
        }
        Target::Cells if erases || cells.contains(&first) => {
            Answer::Cells(cells.iter().copied().filter(|it| !traced.contains(it)).collect())
        }
        _ if open.clone().next().is_none() => return Err("nobody can stand there".into()),
        Target::Cell => Answer::Cells(open.rev().take(1).collect()),
        Target::Cells => {
            let known = BTreeSet::from_iter(cells);
            Answer::Cells(
                cells.iter().copied().chain(open.filter(|it| !known.contains(it))).collect(),
            )
        }
    })
}

/// Beyond the edge of a wrapping map is its far side.
pub fn cell_at(grid: &Grid, point: Offset) -> Option<Cell> {
    grid.shift(Cell::default(), point)
}

/// The cells that a stroke passes over, in order and each once.
pub fn trace(grid: &Grid, points: &[Offset]) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    path(points).filter_map(|point| cell_at(grid, point)).filter(|&it| seen.insert(it)).collect()
}

/// The `points`, and those between them that a quick hand has skipped.
fn path(points: &[Offset]) -> impl Iterator<Item = Offset> {
    let lines = points.array_windows().flat_map(|&[from, to]: &[Offset; 2]| {
        let (dx, dy) = (i32::from(to.dx - from.dx), i32::from(to.dy - from.dy));
        let steps = dx.abs().max(dy.abs());
        (1..=steps).map(move |step| {
            let part = |way: i32| (2 * way * step + steps).div_euclid(2 * steps) as i16;
            Offset::new(from.dx + part(dx), from.dy + part(dy))
        })
    });
    points.first().copied().into_iter().chain(lines)
}

fn rectangle(grid: &Grid, from: Offset, to: Offset) -> impl Iterator<Item = Cell> {
    let row =
        move |dy| (from.dx.min(to.dx)..=from.dx.max(to.dx)).map(move |dx| Offset::new(dx, dy));
    (from.dy.min(to.dy)..=from.dy.max(to.dy)).flat_map(row).filter_map(|it| cell_at(grid, it))
}

/// The cells of one terrain that join `start` side by side.
fn area(grid: &Grid, start: Cell) -> Vec<Cell> {
    let mut is_reached = vec![false; grid.area()];
    let (mut cells, mut waiting) = (Vec::new(), vec![start]);
    while let Some(cell) = waiting.pop() {
        let is_alike = grid.symbol(cell) == grid.symbol(start);
        if is_alike && !std::mem::replace(&mut is_reached[grid.index(cell)], true) {
            let sides = Adjacency::Four.directions().iter();
            waiting.extend(sides.filter_map(|side| grid.shift(cell, side.offset())));
            cells.push(cell);
        }
    }
    cells
}
