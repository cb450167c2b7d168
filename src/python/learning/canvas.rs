//! The map as one team sees it, with a margin, so that an agent's view is a few rows copied out.

use std::hint::select_unpredictable;

use super::{
    channels::Channel,
    rows::{copy_rows, repeat_outwards},
};
use crate::{
    grid::{Cell, Edges, Offset},
    python::tactics::goal_cells,
    rules::{
        Match, TeamId,
        tactics::{Tactics, UnitId},
    },
};

/// How a share from 0 to 1 is stored, and in how many bytes.
#[derive(Clone, Copy)]
pub enum Depth {
    Byte = 1,
    Float = 4,
}

/// A share as it is stored. A byte is the lowest.
type Value = u32;

impl Depth {
    #[inline(always)]
    fn value(self, share: f32) -> Value {
        match self {
            Self::Byte => ((share * 255.0 + 0.5) as u8).into(),
            Self::Float => share.to_bits(),
        }
    }

    /// Writes each value at its place.
    #[inline(always)]
    fn write(self, to: &mut [u8], values: impl IntoIterator<Item = (usize, Value)>) {
        let values = values.into_iter();
        match self {
            Self::Byte => values.for_each(|(place, value)| to[place] = value as u8),
            Self::Float => values
                .for_each(|(place, it)| to[place..place + 4].copy_from_slice(&it.to_ne_bytes())),
        }
    }
}

/// A unit on the map.
#[derive(Clone, Copy)]
struct Piece {
    /// Of its cell's bytes.
    place: usize,
    hp: Value,
    id: UnitId,
    team: TeamId,
}

#[derive(Clone, Copy)]
struct Shape {
    /// These three are in cells, and without the margin.
    width: usize,
    height: usize,
    view: usize,
    cell_bytes: usize,
    row_bytes: usize,
}

impl Shape {
    fn margin(self) -> usize {
        self.view / 2
    }

    /// Of the view that has `centre` in its middle.
    fn corner(self, centre: Cell) -> usize {
        usize::from(centre.y) * self.row_bytes + usize::from(centre.x) * self.cell_bytes
    }

    fn place(self, cell: Cell) -> usize {
        self.corner(cell) + self.margin() * (self.row_bytes + self.cell_bytes)
    }
}

#[derive(Clone)]
pub struct Canvas {
    bytes: Vec<u8>,
    depth: Depth,
    shape: Shape,
    channels: Vec<Channel>,
    pieces: Vec<Piece>,
    /// The places at which goals are shown.
    goals: Vec<usize>,
    /// Its place in a cell's bytes, and its value. It is in every cell, so it is added to what is cut.
    round: Option<(usize, Value)>,
}

impl Canvas {
    pub fn new(rules: &Tactics, channels: &[Channel], view: usize, depth: Depth) -> Self {
        let (grid, margin) = (rules.grid(), view / 2);
        let (width, height) = (usize::from(grid.width()), usize::from(grid.height()));
        let cell_bytes = channels.len() * depth as usize;
        let row_bytes = (width + 2 * margin) * cell_bytes;
        let shape = Shape { width, height, view, cell_bytes, row_bytes };

        let mut bytes = vec![0; (height + 2 * margin) * row_bytes];
        for (y, row) in (-(margin as i16)..).zip(bytes.chunks_exact_mut(row_bytes)) {
            for (x, values) in (-(margin as i16)..).zip(row.chunks_exact_mut(cell_bytes)) {
                let cell = grid.shift(Cell::default(), Offset::new(x, y));
                for (place, channel) in channels.iter().enumerate() {
                    if let Channel::Ground(ground) = channel {
                        let value = depth.value(ground.value(rules, cell));
                        depth.write(values, [(place * depth as usize, value)]);
                    }
                }
            }
        }

        let (pieces, goals) = Default::default();
        Self { bytes, depth, shape, channels: channels.into(), pieces, goals, round: None }
    }

    /// In bytes, with the margin.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn view_bytes(&self) -> usize {
        self.shape.view.pow(2) * self.shape.cell_bytes
    }

    pub fn map_bytes(&self) -> usize {
        self.shape.width * self.shape.height * self.shape.cell_bytes
    }

    /// Takes the units of `game`, in place of the last one's.
    pub fn set_up(&mut self, game: &Match<Tactics>) {
        for index in 0..self.channels.len() {
            if !matches!(self.channels[index], Channel::Ground(_)) {
                self.plot(index, |_| 0);
            }
        }
        let (rules, depth, shape) = (&**game.rules(), self.depth, self.shape);
        self.pieces.clear();
        self.pieces.extend(game.state().units().map(|(id, unit)| Piece {
            place: shape.place(unit.at),
            hp: depth.value(unit.hp as f32 / rules.kind(id).hp as f32),
            id,
            team: rules.team(id),
        }));
    }

    /// Shows the `game` that has been set up as `team` sees it.
    pub fn paint(&mut self, game: &Match<Tactics>, team: TeamId) {
        let (rules, battle, depth) = (&**game.rules(), game.state(), self.depth);
        let when = |is_so: bool, value: Value| select_unpredictable(is_so, value, 0);
        let one = depth.value(1.0);
        let recharging = |piece: &Piece| {
            let spells = &rules.kind(piece.id).spells;
            let waiting = spells.iter().filter(|&&it| rules.cooldown(battle, piece.id, it) > 0);
            depth.value(waiting.count() as f32 / spells.len().max(1) as f32)
        };
        depth.write(&mut self.bytes, self.goals.drain(..).map(|place| (place, 0)));
        for index in 0..self.channels.len() {
            match self.channels[index] {
                Channel::Ground(_) => {}
                Channel::Ally => self.plot(index, |it| when(it.team == team, one)),
                Channel::AllyHp => self.plot(index, |it| when(it.team == team, it.hp)),
                Channel::Enemy => self.plot(index, |it| when(it.team != team, one)),
                Channel::EnemyHp => self.plot(index, |it| when(it.team != team, it.hp)),
                Channel::Kind(kind) => {
                    self.plot(index, |it| when(rules.placements[it.id.index()].kind == kind, one));
                }
                Channel::Recharging => self.plot(index, recharging),
                Channel::Goal => self.add_goals(index, game, |it| it == team),
                Channel::EnemyGoal => self.add_goals(index, game, |it| it != team),
                Channel::Round => {
                    let share = battle.rounds_played() as f32 / rules.settings.round_limit as f32;
                    self.round = Some((index * depth as usize, depth.value(share)));
                }
            }
        }
        depth.write(&mut self.bytes, self.goals.iter().map(|&place| (place, one)));
        if rules.grid.edges() == Edges::Wrap {
            self.wrap_margin();
        }
    }

    /// Gives each piece a `value` in the channel with that `index`.
    #[inline(never)]
    fn plot(&mut self, index: usize, value: impl Fn(&Piece) -> Value) {
        let channel = &mut self.bytes[index * self.depth as usize..];
        self.depth.write(channel, self.pieces.iter().map(|piece| (piece.place, value(piece))));
    }

    fn add_goals(
        &mut self,
        index: usize,
        game: &Match<Tactics>,
        is_shown: impl Fn(TeamId) -> bool,
    ) {
        let teams = game.rules().team_ids().filter(|&it| is_shown(it) && !game.state().is_out(it));
        let places = teams.flat_map(|team| goal_cells(game, team)).map(|it| self.shape.place(it));
        self.goals.extend(places.map(|place| place + index * self.depth as usize));
    }

    fn wrap_margin(&mut self) {
        let Shape { width, height, cell_bytes, row_bytes, .. } = self.shape;
        let margin = self.shape.margin();
        for row in self.bytes.chunks_exact_mut(row_bytes).skip(margin).take(height) {
            repeat_outwards(row, margin * cell_bytes, width * cell_bytes);
        }
        repeat_outwards(&mut self.bytes, margin * row_bytes, height * row_bytes);
    }

    /// Copies out the view that has `centre` in its middle.
    pub fn cut_view(&self, centre: Cell, to: &mut [u8]) {
        self.cut(self.shape.corner(centre), self.shape.view, to);
    }

    /// Copies out the whole map, without the margin.
    pub fn cut_map(&self, to: &mut [u8]) {
        self.cut(self.shape.place(Cell::default()), self.shape.width, to);
    }

    #[inline]
    fn cut(&self, corner: usize, width: usize, to: &mut [u8]) {
        let Shape { cell_bytes, row_bytes, .. } = self.shape;
        copy_rows(&self.bytes[corner..], row_bytes, to, width * cell_bytes);
        if let Some((first, value)) = self.round {
            let places = (first..to.len()).step_by(cell_bytes);
            self.depth.write(to, places.map(|place| (place, value)));
        }
    }
}
