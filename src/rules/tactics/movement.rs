//! Stage one: all units move at once, by the four rules of movement in `docs/rules.md`.
//!
//! The tests hold this equal to `plain_movement`, which has the same rules with no care for speed.

use super::{
    Battle, Event, Obstacle, Purpose, Round, Tactics, Unit, UnitId, battle::Slot, branchless,
    round::Move,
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
        self.stop_at_terrain(battle, round, events);
        self.settle_contests(battle, round, dice);
        self.stop_chains(battle, round);
        self.move_the_rest(battle, round, events);
    }

    /// Rule 1: a step into a wall, water or solid terrain, or off the map, fails.
    fn stop_at_terrain(&self, battle: &Battle, round: &mut Round, events: &mut impl Events<Event>) {
        round.moves.clear();
        for &(unit, direction) in &round.steps {
            let Some(Unit { at: from, .. }) = battle.unit(unit) else { continue };
            let toward = direction.offset();
            let blocked = |by| Event::Blocked { unit, at: from, toward, by };
            let Some(to) = self.grid.shift(from, toward) else {
                events.emit(|| blocked(Obstacle::Edge));
                continue;
            };
            match self.grid.terrain(to) {
                Terrain::Floor => round.moves.push(Move { unit, from, to }),
                _ if self.terrain(to).is_some() => events.emit(|| blocked(Obstacle::Terrain(to))),
                Terrain::Water => events.emit(|| blocked(Obstacle::Water)),
                Terrain::Wall => events.emit(|| blocked(Obstacle::Wall)),
            }
        }
    }

    /// Rule 2: units that head for one cell contest it, occupied or not. The highest initiative
    /// wins, and a fair draw settles a tie. The losers stay.
    fn settle_contests(&self, battle: &Battle, round: &mut Round, dice: Dice) {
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

    /// Rule 3: a step onto a unit that stays fails, and so stops the chain of units behind it.
    fn stop_chains(&self, battle: &Battle, round: &mut Round) {
        branchless::for_each_where(
            round.moves.len(),
            round,
            |round, index| round.is_barred(&self.grid, battle, round.moves[index]),
            |round, index| self.stop_chain(round, round.moves[index].unit),
        );
    }

    /// Rule 4: every other step succeeds, so swaps and rings need no code of their own.
    fn move_the_rest(
        &self,
        battle: &mut Battle,
        round: &mut Round,
        events: &mut impl Events<Event>,
    ) {
        for &step in &round.moves {
            events.emit(|| self.move_event(battle, round, step));
        }
        round.apply_moves(&self.grid, battle);
    }

    /// Stops `unit`, then whoever has won its cell, and so on. A unit stops at most once, which
    /// keeps the round linear.
    #[inline]
    fn stop_chain(&self, round: &mut Round, mut unit: UnitId) {
        loop {
            round.leaving[unit.index()] = false;
            match round.claimant(&self.grid, round.origins[unit.index()]) {
                Some(behind) if round.leaving[behind.index()] => unit = behind,
                _ => return,
            }
        }
    }

    /// What came of a step onto open ground, while everyone still stands where they began.
    fn move_event(&self, battle: &Battle, round: &Round, Move { unit, from, to }: Move) -> Event {
        if let Some(winner) = round.claimant(&self.grid, to)
            && winner != unit
        {
            let initiative = self.stats(battle, unit).initiative;
            let against = self.stats(battle, winner).initiative;
            return Event::LostContest {
                unit,
                at: from,
                cell: to,
                to: winner,
                initiative,
                against,
            };
        }
        let ahead = self.occupant(battle, to);
        if let Some(ahead) = ahead
            && !round.leaving[unit.index()]
        {
            let toward = self.grid.offset(from, to);
            return Event::Blocked { unit, at: from, toward, by: Obstacle::Unit(ahead) };
        }
        let swapped_with = ahead.filter(|&ahead| round.claimant(&self.grid, from) == Some(ahead));
        Event::Moved { unit, from, to, swapped_with }
    }
}
