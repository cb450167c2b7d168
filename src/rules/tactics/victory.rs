//! The end of a round: objectives, and who has won.

use std::collections::BTreeMap;

use super::{AtLimit, Battle, Event, Tactics, Victory};
use crate::{
    grid::Cell,
    rules::{Events, Outcome, TeamId},
};

impl Tactics {
    pub(super) fn judge_round(
        &self,
        battle: &mut Battle,
        events: &mut impl Events<Event>,
    ) -> Option<Outcome> {
        battle.rounds_played += 1;
        let mut reason = "annihilation";
        let mut trapped = None;
        match &self.victory {
            Victory::Annihilation => {}
            Victory::Capture { bases, hold } => {
                if self.capture(battle, bases, *hold, events) {
                    reason = "capture";
                }
            }
            Victory::Breakout { team, exits, need } => {
                self.escape(battle, *team, exits, events);
                let living = self.team_size(battle, *team);
                if battle.escaped >= *need {
                    return Some(self.won_by(Some(*team), "breakout"));
                } else if living + battle.escaped < *need {
                    trapped = Some(*team);
                    if living + battle.escaped > 0 {
                        reason = "breakout_stopped";
                    }
                }
            }
        }
        let is_in = |team| Some(team) != trapped && self.team_size(battle, team) > 0;
        let mut teams_left = self.team_ids().filter(|&team| is_in(team));
        let first = teams_left.next();
        if teams_left.next().is_none() {
            return Some(self.won_by(first, reason));
        }
        if battle.rounds_played < self.settings.round_limit {
            return None;
        }
        let winner = match self.settings.at_limit {
            AtLimit::MostHp => self.team_with_most_hp(battle),
            AtLimit::Team(team) if is_in(team) => Some(team),
            AtLimit::Team(_) | AtLimit::Draw => None,
        };
        Some(self.won_by(winner, "round_limit"))
    }

    /// Judges all bases together, and says whether any fell.
    fn capture(
        &self,
        battle: &mut Battle,
        bases: &BTreeMap<Cell, TeamId>,
        hold: u32,
        events: &mut impl Events<Event>,
    ) -> bool {
        let mut held = [false; Self::MAX_PLAYERS];
        for (id, unit) in battle.units() {
            if let Some(&owner) = bases.get(&unit.at)
                && owner != self.team(id)
            {
                held[owner.index()] = true;
            }
        }
        let mut any_fell = false;
        for team in self.team_ids() {
            let counts = held[team.index()] && self.team_size(battle, team) > 0;
            let rounds = if counts { battle.held_for(team) + 1 } else { 0 };
            battle.held_for[team.index()] = rounds;
            if rounds >= hold {
                any_fell = true;
                events.emit(|| Event::Captured { team });
                for id in self.unit_ids().filter(|&id| self.team(id) == team) {
                    if battle.unit(id).is_some() {
                        battle.remove(self, id);
                    }
                }
            } else if counts {
                events.emit(|| Event::BaseHeld { team, rounds, hold });
            }
        }
        any_fell
    }

    fn escape(
        &self,
        battle: &mut Battle,
        team: TeamId,
        exits: &[Cell],
        events: &mut impl Events<Event>,
    ) {
        for id in self.unit_ids().filter(|&id| self.team(id) == team) {
            if let Some(unit) = battle.unit(id)
                && exits.binary_search(&unit.at).is_ok()
            {
                battle.remove(self, id);
                battle.escaped += 1;
                events.emit(|| Event::Escaped { unit: id, at: unit.at });
            }
        }
    }

    /// The team with the most hit points, unless there is a tie.
    fn team_with_most_hp(&self, battle: &Battle) -> Option<TeamId> {
        let mut totals = [0_u64; Self::MAX_PLAYERS];
        for (id, unit) in battle.units() {
            totals[self.team(id).index()] += u64::from(unit.hp);
        }
        let most = totals.iter().max()?;
        let mut leaders = self.team_ids().filter(|team| totals[team.index()] == *most);
        match (leaders.next(), leaders.next()) {
            (Some(leader), None) => Some(leader),
            _ => None,
        }
    }

    fn won_by(&self, team: Option<TeamId>, reason: &'static str) -> Outcome {
        match team {
            Some(team) => Outcome::new(self.seats_of(team), reason),
            None => Outcome::new([], reason),
        }
    }
}
