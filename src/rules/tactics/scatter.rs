//! Where a shot comes down. The order of the offsets is part of the record format.

use crate::{
    grid::{Adjacency, Offset},
    rules::{Chance, Roll},
};

impl super::Ranged {
    /// How far a shot over `distance` can drift.
    pub fn scatter_radius(&self, distance: u32) -> u32 {
        distance * self.spread / 100
    }
}

impl super::Tactics {
    /// Each way in which a shot over `distance` can drift from its aim, with its chance.
    pub fn scatter(
        &self,
        weapon: &super::Ranged,
        distance: u32,
    ) -> impl Iterator<Item = (Offset, Chance)> + use<> {
        chances(self.grid.adjacency(), weapon.scatter_radius(distance.min(weapon.range)))
    }
}

fn weight(radius: u32, distance: u32) -> u32 {
    (radius + 1 - distance).pow(2)
}

/// How many offsets lie at exactly `distance`.
fn ring_size(adjacency: Adjacency, distance: u32) -> u32 {
    (adjacency.directions().len() as u32 * distance).max(1)
}

fn total_weight(adjacency: Adjacency, radius: u32) -> u32 {
    (0..=radius).map(|distance| ring_size(adjacency, distance) * weight(radius, distance)).sum()
}

/// The offset at `place` on the ring, going clockwise.
fn on_ring(adjacency: Adjacency, distance: u32, place: u32) -> Offset {
    let side = (ring_size(adjacency, distance) / 4).max(1);
    let (distance, along) = (distance as i16, (place % side) as i16);
    let first_side = match adjacency {
        Adjacency::Four => Offset::new(along, along - distance),
        Adjacency::Eight => Offset::new(along - distance, -distance),
    };
    (0..place / side).fold(first_side, |offset, _| Offset::new(-offset.dy, offset.dx))
}

/// Every offset at exactly `distance`.
pub(super) fn ring(adjacency: Adjacency, distance: u32) -> impl Iterator<Item = Offset> {
    (0..ring_size(adjacency, distance)).map(move |place| on_ring(adjacency, distance, place))
}

/// Every drift within `radius`, with its chance.
pub fn chances(adjacency: Adjacency, radius: u32) -> impl Iterator<Item = (Offset, Chance)> {
    let out_of = total_weight(adjacency, radius);
    (0..=radius).flat_map(move |distance| {
        let chance = Chance { ways: weight(radius, distance), out_of };
        ring(adjacency, distance).map(move |offset| (offset, chance))
    })
}

/// The drift that `roll` picks.
pub(super) fn draw(adjacency: Adjacency, radius: u32, roll: Roll) -> Offset {
    let mut ticket = roll.below(total_weight(adjacency, radius));
    let mut distance = 0;
    loop {
        let each = weight(radius, distance);
        let whole_ring = ring_size(adjacency, distance) * each;
        if ticket < whole_ring {
            return on_ring(adjacency, distance, ticket / each);
        }
        ticket -= whole_ring;
        distance += 1;
    }
}
