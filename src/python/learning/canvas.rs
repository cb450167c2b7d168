//! The map as one team sees it, with a margin, so that an agent's view is a few rows copied out.

use super::channels::Channel;
use crate::{
    grid::{Cell, Edges, Offset},
    python::tactics::goal_cells,
    rules::{Match, TeamId, tactics::Tactics},
};

/// How a share from 0 to 1 is stored.
#[derive(Clone, Copy)]
pub enum Depth {
    Byte = 1,
    Float = 4,
}

impl Depth {
    #[inline]
    fn write(self, share: f32, to: &mut [u8]) {
        match self {
            Self::Byte => to[0] = (share * 255.0 + 0.5) as u8,
            Self::Float => to[..4].copy_from_slice(&share.to_ne_bytes()),
        }
    }
}

/// Where in a cell's bytes each channel that changes is, if it has been chosen.
#[derive(Clone)]
struct Slots {
    /// Allies' and then enemies': whether there is one, and its hit points.
    sides: [[Option<usize>; 2]; 2],
    /// Allies' and then enemies'.
    goals: [Option<usize>; 2],
    /// By kind.
    kinds: Vec<Option<usize>>,
    recharging: Option<usize>,
    round: Option<usize>,
}

#[derive(Clone)]
pub struct Canvas {
    bytes: Vec<u8>,
    depth: Depth,
    slots: Slots,
    /// The side of a view, in cells.
    view: usize,
    cell_bytes: usize,
    row_bytes: usize,
    /// For each column and each row of the map: the bytes to its copies on the canvas. On a map
    /// that wraps, the margin has further ones.
    columns: Vec<Vec<usize>>,
    rows: Vec<Vec<usize>>,
    /// Where there is more than the ground.
    painted: Vec<usize>,
    round: f32,
}

impl Canvas {
    pub fn new(rules: &Tactics, channels: &[Channel], view: usize, depth: Depth) -> Self {
        let (grid, margin) = (rules.grid(), view / 2);
        let (width, height) = (usize::from(grid.width()), usize::from(grid.height()));
        let cell_bytes = channels.len() * depth as usize;
        let row_bytes = (width + 2 * margin) * cell_bytes;

        let mut bytes = vec![0; (height + 2 * margin) * row_bytes];
        for (y, row) in (-(margin as i16)..).zip(bytes.chunks_exact_mut(row_bytes)) {
            for (x, values) in (-(margin as i16)..).zip(row.chunks_exact_mut(cell_bytes)) {
                let cell = grid.shift(Cell::default(), Offset::new(x, y));
                for (channel, to) in channels.iter().zip(values.chunks_exact_mut(depth as usize)) {
                    if let Channel::Ground(ground) = channel {
                        depth.write(ground.value(rules, cell), to);
                    }
                }
            }
        }

        let slot =
            |wanted| channels.iter().position(|&it| it == wanted).map(|it| it * depth as usize);
        let slots = Slots {
            sides: [[Channel::Ally, Channel::AllyHp], [Channel::Enemy, Channel::EnemyHp]]
                .map(|side| side.map(slot)),
            goals: [Channel::Goal, Channel::EnemyGoal].map(slot),
            kinds: (0..rules.kinds.len() as u16).map(Channel::Kind).map(slot).collect(),
            recharging: slot(Channel::Recharging),
            round: slot(Channel::Round),
        };
        let copies = |side: usize, stride: usize| {
            let of = |place: usize| match grid.edges() {
                Edges::Bounded => vec![(place + margin) * stride],
                Edges::Wrap => {
                    let places = ((place + margin) % side..side + 2 * margin).step_by(side);
                    places.map(|it| it * stride).collect()
                }
            };
            (0..side).map(of).collect()
        };
        let (columns, rows) = (copies(width, cell_bytes), copies(height, row_bytes));
        let (painted, round) = Default::default();
        Self { bytes, depth, slots, view, cell_bytes, row_bytes, columns, rows, painted, round }
    }

    pub fn view_bytes(&self) -> usize {
        self.view * self.view * self.cell_bytes
    }

    pub fn cell_bytes(&self) -> usize {
        self.cell_bytes
    }

    /// Shows `game` as `team` sees it, in place of whatever was shown.
    pub fn paint(&mut self, game: &Match<Tactics>, team: TeamId) {
        for place in self.painted.drain(..) {
            self.depth.write(0.0, &mut self.bytes[place..]);
        }
        let (rules, battle) = (&**game.rules(), game.state());
        self.round = battle.rounds_played() as f32 / rules.settings.round_limit as f32;
        for (id, unit) in battle.units() {
            let (placement, kind) = (rules.placements[id.index()], rules.kind(id));
            let [presence, hp] = self.slots.sides[usize::from(placement.team != team)];
            self.set(presence, unit.at, 1.0);
            self.set(hp, unit.at, unit.hp as f32 / kind.hp as f32);
            self.set(self.slots.kinds[usize::from(placement.kind)], unit.at, 1.0);
            if self.slots.recharging.is_some() && !kind.spells.is_empty() {
                let waiting = kind.spells.iter().filter(|&&it| rules.cooldown(battle, id, it) > 0);
                let share = waiting.count() as f32 / kind.spells.len() as f32;
                self.set(self.slots.recharging, unit.at, share);
            }
        }
        for other in rules.team_ids().filter(|&other| !battle.is_out(other)) {
            let slot = self.slots.goals[usize::from(other != team)];
            if slot.is_some() {
                goal_cells(game, other).into_iter().for_each(|cell| self.set(slot, cell, 1.0));
            }
        }
    }

    #[inline(always)]
    fn set(&mut self, slot: Option<usize>, cell: Cell, share: f32) {
        let Some(slot) = slot else { return };
        for row in &self.rows[usize::from(cell.y)] {
            for column in &self.columns[usize::from(cell.x)] {
                let place = row + column + slot;
                self.depth.write(share, &mut self.bytes[place..]);
                self.painted.push(place);
            }
        }
    }

    /// Copies out the view that has `centre` in its middle.
    pub fn cut_view(&self, centre: Cell, to: &mut [u8]) {
        // The margin is half a view wide, so the view's corner is where the cell would be without it.
        let corner =
            usize::from(centre.y) * self.row_bytes + usize::from(centre.x) * self.cell_bytes;
        self.cut(corner, self.view, to);
    }

    /// Copies out the whole map, without the margin.
    pub fn cut_map(&self, to: &mut [u8]) {
        self.cut(self.view / 2 * (self.row_bytes + self.cell_bytes), self.columns.len(), to);
    }

    #[inline]
    fn cut(&self, corner: usize, width: usize, to: &mut [u8]) {
        let length = width * self.cell_bytes;
        for (y, row) in to.chunks_exact_mut(length).enumerate() {
            row.copy_from_slice(&self.bytes[corner + y * self.row_bytes..][..length]);
        }
        if let Some(slot) = self.slots.round {
            for cell in to.chunks_exact_mut(self.cell_bytes) {
                self.depth.write(self.round, &mut cell[slot..]);
            }
        }
    }
}
