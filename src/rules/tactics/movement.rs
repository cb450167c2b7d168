//! Stage one: all units move at once.

use super::{
    Battle, Event, Obstacle, Purpose, Round, Tactics, UnitId, battle::Slot, round::Move, sift,
};
use crate::{
    grid::Terrain,
    rules::{Dice, Events},
};

impl Tactics {
    /// Takes time linear in the steps ordered, once the round has begun.
    pub(crate) fn move_units(
        &self,
        battle: &mut Battle,
        round: &mut Round,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) {
        self.head_out(battle, round, events);
        self.contest(battle, round, dice);
        self.stop_chains(battle, round);
        for &step in &round.moves {
            events.emit(|| self.report_move(battle, round, step));
        }
        self.arrive(battle, round);
    }

    /// Puts everyone back, so that a forecast or a bot can try other orders on the same position.
    pub(crate) fn take_back_moves(&self, battle: &mut Battle, round: &mut Round) {
        for &Move { unit, .. } in &round.moves {
            battle.occupants[self.grid.index(battle.units[unit.index()].at)] = Slot::EMPTY;
        }
        for Move { unit, from, .. } in round.moves.drain(..) {
            battle.units[unit.index()].at = from;
            battle.occupants[self.grid.index(from)] = Slot::of(unit);
        }
    }

    /// Keeps the steps that lead onto open ground.
    fn head_out(&self, battle: &Battle, round: &mut Round, events: &mut impl Events<Event>) {
        round.moves.clear();
        for &(unit, direction) in &round.steps {
            let Some(from) = battle.unit(unit).map(|unit| unit.at) else { continue };
            let by = match self
                .grid
                .shift(from, direction.offset())
                .map(|to| (to, self.grid.terrain(to)))
            {
                Some((to, Terrain::Floor)) => {
                    round.moves.push(Move { unit, from, to });
                    continue;
                }
                Some((_, Terrain::Water)) => Obstacle::Water,
                Some((_, Terrain::Wall)) => Obstacle::Wall,
                None => Obstacle::Edge,
            };
            events.emit(|| Event::Blocked { unit, at: from, toward: direction.offset(), by });
        }
    }

    /// Gives each wanted cell to one unit.
    fn contest(&self, battle: &Battle, round: &mut Round, dice: Dice) {
        let rank =
            |unit| (self.stats(battle, unit).initiative, self.roll(dice, unit, Purpose::Contest));
        for &Move { unit, to, .. } in &round.moves {
            let claim = &mut round.claims[self.grid.index(to)];
            if let Some(rival) = claim.get() {
                if rank(rival) > rank(unit) {
                    continue;
                }
                round.leaving[rival.index()] = false;
            }
            *claim = Slot::of(unit);
            round.leaving[unit.index()] = true;
        }
    }

    /// Stops each unit whose way is barred by one that stays, and the line behind it. A unit stops
    /// at most once, so this is linear. Whatever is left, swaps and rings included, can move.
    fn stop_chains(&self, battle: &Battle, round: &mut Round) {
        let Round { moves, claims, leaving, origins, .. } = round;
        let is_barred = |leaving: &Vec<bool>, index: usize| {
            let Move { unit, to, .. } = moves[index];
            // An empty cell counts as the unit's own, which it is leaving.
            let ahead = battle.occupants[self.grid.index(to)].or(unit);
            leaving[unit.index()] & !leaving[ahead.index()]
        };
        sift::each(moves.len(), leaving, is_barred, |leaving, index| {
            let Move { unit, from, .. } = moves[index];
            leaving[unit.index()] = false;
            let mut behind = claims[self.grid.index(from)].get();
            while let Some(stopped) = behind.filter(|unit| leaving[unit.index()]) {
                leaving[stopped.index()] = false;
                behind = claims[self.grid.index(origins[stopped.index()])].get();
            }
        });
    }

    fn arrive(&self, battle: &mut Battle, round: &mut Round) {
        // Lifting every unit that tried, and setting it down at one end or the other, leaves no
        // branch for the processor to guess wrong.
        for &Move { from, to, .. } in &round.moves {
            battle.occupants[self.grid.index(from)] = Slot::EMPTY;
            round.claims[self.grid.index(to)] = Slot::EMPTY;
        }
        for &Move { unit, from, to } in &round.moves {
            let moved = std::mem::take(&mut round.leaving[unit.index()]);
            let at = std::hint::select_unpredictable(moved, to, from);
            battle.units[unit.index()].at = at;
            battle.occupants[self.grid.index(at)] = Slot::of(unit);
        }
    }

    fn report_move(&self, battle: &Battle, round: &Round, Move { unit, from, to }: Move) -> Event {
        let claimant = |cell| round.claims[self.grid.index(cell)].get();
        let initiative = |unit: UnitId| self.stats(battle, unit).initiative;
        let leaves = |unit: &UnitId| round.leaving[unit.index()];
        match (claimant(to), self.occupant(battle, to)) {
            (Some(winner), _) if winner != unit => {
                let (initiative, against) = (initiative(unit), initiative(winner));
                Event::LostContest { unit, at: from, cell: to, to: winner, initiative, against }
            }
            (_, Some(ahead)) if !leaves(&unit) => {
                let toward = self.grid.offset(from, to);
                Event::Blocked { unit, at: from, toward, by: Obstacle::Unit(ahead) }
            }
            (_, ahead) => {
                let swapped_with = ahead.filter(|&ahead| claimant(from) == Some(ahead));
                Event::Moved { unit, from, to, swapped_with }
            }
        }
    }
}
