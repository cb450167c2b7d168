//! Places, drags and removes units. With a symmetry on, each has its twins in the other armies.

use std::collections::BTreeSet;

use super::{
    Desk, Page, Symmetry, references,
    strokes::{cell_at, trace},
};
use crate::{
    files::{
        AnyDraft, Outline,
        draft::is_same_name,
        tactics::{Draft, draft::Unit},
        tidy,
    },
    grid::{Cell, Grid, Offset},
};

/// Where a draft lists a unit. Its id may not be its own yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub player: usize,
    pub index: usize,
}

impl Slot {
    pub fn get(self, draft: &Draft) -> Option<&Unit> {
        draft.players.get(self.player)?.units.get(self.index)
    }

    pub(super) fn unit(self, draft: &mut Draft) -> &mut Unit {
        &mut draft.players[self.player].units[self.index]
    }
}

impl Draft {
    pub fn units(&self) -> impl Iterator<Item = (Slot, &Unit)> {
        self.players.iter().enumerate().flat_map(|(player, it)| {
            it.units.iter().enumerate().map(move |(index, unit)| (Slot { player, index }, unit))
        })
    }

    pub fn unit_with_id(&self, id: &str) -> Option<(Slot, &Unit)> {
        self.units().find(|(_, unit)| is_same_name(&unit.id, id))
    }
}

impl Unit {
    pub fn is_reserve(&self) -> bool {
        self.reserve == Some(true)
    }

    /// For the editor's own lists.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("{} {}", self.kind, self.id))
    }
}

/// One that starts there, and a reserve that arrives there.
pub fn units_on(draft: &Draft, cell: Cell) -> impl Iterator<Item = (Slot, &Unit)> {
    draft.units().filter(move |(_, unit)| unit.at == cell)
}

/// Gives out ids such as `r1`. None is one that the draft still names, for a unit that is gone.
pub struct Ids {
    taken: BTreeSet<String>,
    /// By player: how many have been tried.
    tried: Vec<u32>,
}

impl Ids {
    pub fn new(draft: &mut Draft) -> Self {
        let mut taken: BTreeSet<_> =
            draft.units().map(|(_, it)| tidy(&it.id).into_owned()).collect();
        references::for_each_unit_id(draft, |id| _ = taken.insert(tidy(id).into_owned()));
        Self { taken, tried: vec![0; draft.players.len()] }
    }

    pub fn next(&mut self, draft: &Draft, player: usize) -> String {
        let initial = draft.players[player].name.chars().find(|it| it.is_alphabetic());
        loop {
            self.tried[player] += 1;
            let id = format!("{}{}", initial.unwrap_or('u').to_lowercase(), self.tried[player]);
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// A stroke from a unit drags it, and a click on one selects it. Elsewhere, it places units.
pub fn draw(
    draft: &mut Draft,
    desk: &mut Desk,
    grid: &Grid,
    points: &[Offset],
    erases: bool,
) -> Result<(), String> {
    let Some(start) = cell_at(grid, points[0]) else { return Ok(()) };
    let here: Vec<Slot> = units_on(draft, start).map(|(slot, _)| slot).collect();
    let selected = here.iter().position(|&slot| Some(slot) == desk.unit);
    let Some(&held) = here.get(selected.unwrap_or(0)) else {
        // While the page shows a unit, and not the kinds, a click beside it only lets go of it.
        if desk.page != Page::Units || desk.unit.take().is_some() || erases {
            return Ok(());
        }
        return place(draft, desk, grid, &trace(grid, points));
    };
    match (points, desk.page) {
        (_, Page::Units) if erases => remove(draft, desk, grid, held),
        ([_], Page::Units) => {
            desk.unit = Some(here[selected.map_or(0, |it| (it + 1) % here.len())])
        }
        ([_], Page::Kinds) => desk.kind = tidy(&held.unit(draft).kind).into(),
        ([_] | [], _) => {}
        ([.., last], _) => {
            let to = cell_at(grid, *last).ok_or("that is off the map")?;
            return drag(draft, desk.symmetry, grid, held, to);
        }
    }
    Ok(())
}

fn place(draft: &mut Draft, desk: &Desk, grid: &Grid, cells: &[Cell]) -> Result<(), String> {
    if desk.kind.is_empty() || draft.players.is_empty() {
        return Err("a unit needs a kind and a player: add them first".into());
    }
    let mut taken: BTreeSet<Cell> = draft.units().map(|(_, unit)| unit.at).collect();
    let (mut ids, mut refusal) = (Ids::new(draft), None);
    for &cell in cells {
        let shares = desk.symmetry.shares(cell, grid, desk.player, draft.players.len());
        if shares.len() < desk.symmetry.images(cell, grid).len() {
            refusal = Some("that cell is its own mirror image, so a unit there can have no twin");
        } else if !grid.is_open(cell) {
            refusal = Some("nobody can stand there");
        } else if shares.iter().any(|(at, _)| taken.contains(at) || !grid.is_open(*at)) {
            refusal = Some("there is no room there for the unit and its twin");
        } else {
            for (at, player) in shares {
                let (id, kind) = (ids.next(draft, player), desk.kind.clone());
                draft.players[player].units.push(Unit { id, kind, at, ..Unit::default() });
                taken.insert(at);
            }
        }
    }
    // A long stroke is bound to pass over some.
    refusal.filter(|_| cells.len() == 1).map_or(Ok(()), |why| Err(why.into()))
}

/// The unit and its twins, each with the place of its cell among the images of the unit's.
fn with_twins(draft: &Draft, symmetry: Symmetry, grid: &Grid, slot: Slot) -> Vec<(Slot, usize)> {
    let mut all = vec![(slot, 0)];
    let Some(unit) = slot.get(draft).filter(|unit| grid.contains(unit.at)) else { return all };
    for (place, image) in symmetry.images(unit.at, grid).into_iter().enumerate() {
        let is_twin = |&(other, it): &(Slot, &Unit)| {
            let is_alike =
                is_same_name(&it.kind, &unit.kind) && it.is_reserve() == unit.is_reserve();
            is_alike && all.iter().all(|&(known, _)| known != other)
        };
        let twin = units_on(draft, image).find(is_twin);
        all.extend(twin.map(|(twin, _)| (twin, place)));
    }
    all
}

fn drag(
    draft: &mut Draft,
    symmetry: Symmetry,
    grid: &Grid,
    slot: Slot,
    to: Cell,
) -> Result<(), String> {
    let (movers, images) = (with_twins(draft, symmetry, grid, slot), symmetry.images(to, grid));
    let is_reserve = slot.unit(draft).is_reserve();
    let is_in_the_way = |&(other, unit): &(Slot, &Unit)| {
        unit.is_reserve() == is_reserve && movers.iter().all(|&(mover, _)| mover != other)
    };
    let mut taken: BTreeSet<Cell> =
        draft.units().filter(is_in_the_way).map(|(_, it)| it.at).collect();
    for &(_, place) in &movers {
        if !grid.is_open(images[place]) {
            return Err("nobody can stand there".into());
        } else if !taken.insert(images[place]) {
            return Err("two units cannot start on one cell".into());
        }
    }
    for (mover, place) in movers {
        mover.unit(draft).at = images[place];
    }
    Ok(())
}

pub fn remove(draft: &mut Draft, desk: &mut Desk, grid: &Grid, slot: Slot) {
    let leaving = with_twins(draft, desk.symmetry, grid, slot);
    references::remove_units(draft, |slot, _| leaving.iter().any(|&(it, _)| it == slot));
    desk.unit = None;
}

pub fn remove_selected(draft: &mut AnyDraft, desk: &mut Desk, outline: &Outline) {
    if let (AnyDraft::Tactics(draft), Some(slot), Some(grid)) = (draft, desk.unit, &outline.grid) {
        remove(draft, desk, grid, slot);
    }
}
