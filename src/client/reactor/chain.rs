//! What placing an atom would set off.

use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    rules::{
        Dice, Match, SeatId, Turn,
        reactor::{Event, Reactor},
    },
};

pub struct Chain {
    pub turn: u32,
    pub start: Cell,
    pub waves: u32,
    /// The cells that burst, and their neighbours.
    pub reached: BTreeSet<Cell>,
    /// From the other players.
    pub taken: u32,
}

impl Chain {
    /// For a cell on which the `seat` may play.
    pub fn new(game: &Match<Reactor>, seat: SeatId, start: Cell) -> Self {
        let (mut after, mut events) = (game.clone(), Vec::new());
        let turn = Turn { orders: vec![(seat, start)], dice: Dice(0) };
        after.play(&turn, &mut events).expect("the move has been checked");
        let (mut waves, mut reached) = (0, BTreeSet::new());
        for event in events {
            let Event::Wave { cells } = event else { continue };
            waves += 1;
            for cell in cells {
                reached.extend(game.rules().grid.neighbours(cell).map(|(_, it)| it).chain([cell]));
            }
        }
        let taken = after.state().atoms(seat).saturating_sub(game.state().atoms(seat) + 1);
        Self { turn: game.next_turn(), start, waves, reached, taken }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_counts_its_waves_and_the_atoms_that_it_takes() {
        let scenario = r#"Reactor(name: "x", map: (size: (4, 3)), players: 2, atoms: [
            (at: (0, 0), player: "Yellow", atoms: 1),
            (at: (1, 0), player: "Red", atoms: 2), (at: (3, 2), player: "Red", atoms: 1)])"#;
        let game = Match::<Reactor>::new(crate::files::parse::<Reactor>(scenario).unwrap());
        let chain = Chain::new(&game, SeatId(0), Cell::new(0, 0));
        assert_eq!((chain.waves, chain.taken, chain.reached.len()), (2, 2, 5));
    }
}
