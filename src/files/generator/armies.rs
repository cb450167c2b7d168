//! A generated battle's armies. Both sides get the same one.

use super::{Lots, land::Land};
use crate::{files::tactics::draft, grid::Cell};

const FIGHTERS: [&str; 6] = ["guard", "axeman", "fencer", "lancer", "rider", "wolf"];
const SHOOTERS: [&str; 4] = ["archer", "longbow", "crossbow", "slinger"];
const CASTERS: [&str; 2] = ["mage", "priest"];
const LEADER: &str = "chief";
/// From the middle, so that the front lines meet in the third round.
const FRONT: u16 = 3;

/// The western army: each unit's kind and cell.
pub struct Army(Vec<(&'static str, Cell)>);

impl Army {
    /// If it has a leader, that is the first unit.
    pub fn new(land: &Land, has_leader: bool, lots: &mut Lots) -> Self {
        let middle = land.middle();
        let mut line = |x| {
            let mut cells = Vec::from_iter((middle.y - 2..=middle.y + 2).map(|y| Cell::new(x, y)));
            lots.shuffle(&mut cells);
            cells
        };
        let (front, rear) = (line(middle.x - FRONT), line(middle.x - FRONT - 1));

        let mut fighters = FIGHTERS;
        lots.shuffle(&mut fighters);
        let fighters = fighters.into_iter().take(3 + lots.below(2) as usize);
        let mut supports = Vec::from_iter(has_leader.then_some(LEADER));
        supports.push(lots.pick(&SHOOTERS));
        if !has_leader {
            let others = if lots.one_in(2) { &CASTERS[..] } else { &SHOOTERS };
            supports.push(lots.pick(others));
        }
        Self(supports.into_iter().zip(rear).chain(fighters.zip(front)).collect())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|&(_, cell)| cell)
    }

    /// The player of that `name`, with each unit where `place` puts it.
    pub fn player(&self, name: &str, place: impl Fn(Cell) -> Cell) -> draft::Player {
        let unit = |(index, &(kind, at)): (usize, &(&str, Cell))| draft::Unit {
            id: unit_id(name, index),
            name: (kind == LEADER).then(|| format!("{name}'s {LEADER}")),
            kind: kind.into(),
            at: place(at),
            ..Default::default()
        };
        let units = self.0.iter().enumerate().map(unit).collect();
        draft::Player { name: name.into(), units, ..Default::default() }
    }
}

/// Such as `b1` for Blue's first.
pub fn unit_id(player: &str, index: usize) -> String {
    format!("{}{}", player[..1].to_lowercase(), index + 1)
}
