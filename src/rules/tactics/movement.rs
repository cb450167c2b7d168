//! Stage one: all units move at once, by the four rules of movement in `docs/rules.md`.
//!
//! The tests hold this equal to `plain_movement`, which has the same rules with no care for speed.

use std::{hint::select_unpredictable, mem::take};

use super::{
    Battle, Event, Obstacle, Purpose, Round, Tactics, Unit, UnitId,
    battle::Slot,
    branchless::{self, Sieve},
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
    #[inline(never)]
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
                Terrain::Floor => round.moves.push(Move::new(&self.grid, unit, from, to)),
                _ if self.terrain(to).is_some() => events.emit(|| blocked(Obstacle::Terrain(to))),
                Terrain::Water => events.emit(|| blocked(Obstacle::Water)),
                Terrain::Wall => events.emit(|| blocked(Obstacle::Wall)),
            }
        }
    }

    /// Rule 2: units that head for one cell contest it, occupied or not. The highest initiative
    /// wins, and a fair draw settles a tie. The losers stay.
    fn settle_contests(&self, battle: &Battle, round: &mut Round, dice: Dice) {
        let (moves, mut claims, leaving) = (&round.moves, &mut *round.claims, &mut *round.leaving);
        for step in moves {
            claims[step.goal()] = Slot::of(step.unit);
            leaving[step.unit.index()] = true;
        }
        // The last to claim a cell holds it for now, and the others challenge in turn.
        branchless::for_each_where(
            moves,
            &mut claims,
            |claims, step| claims[step.goal()] != Slot::of(step.unit),
            |claims, _, step| {
                let (unit, claim) = (step.unit, &mut claims[step.goal()]);
                let holder = claim.unwrap_or(unit);
                let wins = self.rank(battle, dice, unit) > self.rank(battle, dice, holder);
                let (winner, loser) = select_unpredictable(wins, (unit, holder), (holder, unit));
                *claim = Slot::of(winner);
                leaving[loser.index()] = false;
            },
        );
    }

    /// Initiative, then the draw, then the unit itself. As one number, it compares without a branch.
    #[inline(always)]
    fn rank(&self, battle: &Battle, dice: Dice, unit: UnitId) -> u128 {
        let draw = self.roll(dice, unit, Purpose::Contest).bits();
        u128::from(self.stats(battle, unit).initiative) << 96
            | u128::from(draw) << 32
            | u128::from(unit.0)
    }

    /// Rule 3: a step onto a unit that stays fails, and so stops the chain of units behind it. A unit
    /// stops at most once, which keeps the round linear.
    fn stop_chains(&self, battle: &Battle, round: &mut Round) {
        let Round { moves, claims, leaving, origins, stopped, .. } = round;
        let mut stopped = Sieve::new(stopped);
        for step @ &Move { unit, .. } in &*moves {
            // An empty cell counts as the unit's own, which it is leaving.
            let ahead = battle.occupants[step.goal()].unwrap_or(unit);
            stopped.push_if(leaving[unit.index()] & !leaving[ahead.index()], unit);
        }
        for unit in stopped.kept() {
            leaving[unit.index()] = false;
        }
        let mut next = 0;
        while let Some(&unit) = stopped.kept().get(next) {
            // With nobody behind it, this is the unit itself, which has stopped already.
            let behind = claims[self.grid.index(origins[unit.index()].at)].unwrap_or(unit);
            stopped.push_if(take(&mut leaving[behind.index()]), behind);
            next += 1;
        }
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
        round.apply_moves(battle);
    }

    /// What came of a step onto open ground, while everyone still stands where they began.
    fn move_event(&self, battle: &Battle, round: &Round, step: Move) -> Event {
        let Move { unit, cells: [from, to], .. } = step;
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
