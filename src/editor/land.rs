//! Edits of a draft's map. They work on its characters, so one that is unknown is not lost.

use crate::{
    files::{map::Map, tidy},
    grid::{Cell, Terrain},
};

/// What stays in place when a map is resized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    TopLeft,
    Centre,
    BottomRight,
}

/// Where the cells of a map have gone.
#[derive(Clone, Copy)]
pub struct Resizing {
    shift: (i32, i32),
    size: (u16, u16),
}

impl Resizing {
    /// `None` if it has been cut off.
    pub fn moved(self, cell: Cell) -> Option<Cell> {
        let along = |place: u16, by: i32, side: u16| {
            u16::try_from(i32::from(place) + by).ok().filter(|&place| place < side)
        };
        let x = along(cell.x, self.shift.0, self.size.0)?;
        Some(Cell::new(x, along(cell.y, self.shift.1, self.size.1)?))
    }

    /// Moves the `cell` of each of the `things`, and gives the number of those that were cut off.
    pub fn move_all<T>(self, things: &mut Vec<T>, cell: impl Fn(&mut T) -> &mut Cell) -> usize {
        let before = things.len();
        things.retain_mut(|it| self.moved(*cell(it)).map(|moved| *cell(it) = moved).is_some());
        before - things.len()
    }

    /// As [`moved`](Self::moved), or else the nearest cell that is left.
    pub fn nearest(self, cell: Cell) -> Cell {
        let along = |place: u16, by: i32, side: u16| {
            (i32::from(place) + by).clamp(0, i32::from(side) - 1) as u16
        };
        Cell::new(
            along(cell.x, self.shift.0, self.size.0),
            along(cell.y, self.shift.1, self.size.1),
        )
    }
}

pub fn size(map: &Map) -> (u16, u16) {
    match map.rows.as_deref() {
        Some(rows @ [first, ..]) => (tidy(first).chars().count() as u16, rows.len() as u16),
        _ => map.size.unwrap_or_default(),
    }
}

pub fn is_rectangle(map: &Map) -> bool {
    let (width, _) = size(map);
    width > 0
        && map.rows.iter().flatten().all(|row| tidy(row).chars().count() == usize::from(width))
}

pub fn symbols(map: &Map) -> Vec<Vec<char>> {
    match &map.rows {
        Some(rows) => rows.iter().map(|row| tidy(row).chars().collect()).collect(),
        None => floor(size(map)),
    }
}

pub fn floor((width, height): (u16, u16)) -> Vec<Vec<char>> {
    vec![vec![Terrain::Floor.symbol(); width.into()]; height.into()]
}

pub fn set_symbols(map: &mut Map, symbols: &[Vec<char>]) {
    (map.size, map.rows) = (None, Some(symbols.iter().map(String::from_iter).collect()));
}

pub fn paint(map: &mut Map, cells: impl IntoIterator<Item = Cell>, symbol: char) {
    let (mut symbols, mut has_changed) = (symbols(map), false);
    for cell in cells {
        let row = symbols.get_mut(usize::from(cell.y));
        if let Some(old) = row.and_then(|row| row.get_mut(usize::from(cell.x))) {
            has_changed |= std::mem::replace(old, symbol) != symbol;
        }
    }
    if has_changed {
        set_symbols(map, &symbols);
    }
}

/// The cells that have that `symbol`.
pub fn cells_with(map: &Map, symbol: char) -> Vec<Cell> {
    cells(map).filter(|&(_, it)| it == symbol).map(|(cell, _)| cell).collect()
}

fn cells(map: &Map) -> impl Iterator<Item = (Cell, char)> + use<> {
    let row = |(y, row): (u16, Vec<char>)| (0..).zip(row).map(move |(x, it)| (Cell::new(x, y), it));
    (0..).zip(symbols(map)).flat_map(row)
}

pub fn resize(map: &mut Map, new: (u16, u16), anchor: Anchor) -> Resizing {
    let old = size(map);
    let shift = |old: u16, new: u16| match anchor {
        Anchor::TopLeft => 0,
        // So the two sides take turns to grow.
        Anchor::Centre => i32::from(new / 2) - i32::from(old / 2),
        Anchor::BottomRight => i32::from(new) - i32::from(old),
    };
    let resizing = Resizing { shift: (shift(old.0, new.0), shift(old.1, new.1)), size: new };
    let mut symbols = floor(new);
    for (cell, symbol) in cells(map) {
        if let Some(Cell { x, y }) = resizing.moved(cell) {
            symbols[usize::from(y)][usize::from(x)] = symbol;
        }
    }
    set_symbols(map, &symbols);
    resizing
}

/// A character for the terrain of that `name`, which none of the `taken` ones is.
pub fn free_symbol(name: &str, is_taken: impl Fn(char) -> bool) -> Option<char> {
    let own = name.chars().filter(char::is_ascii_alphanumeric);
    own.chain('a'..='z').chain('A'..='Z').chain('0'..='9').find(|&it| !is_taken(it))
}
