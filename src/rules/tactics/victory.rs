//! The end of a round: triggers, objectives, and who has won.

use std::collections::BTreeMap;

use super::{AtLimit, Battle, Event, Tactics, Victory};
use crate::{
    grid::Cell,
    rules::{Events, Outcome, TeamId},
};

/// What a round has made of the bases or exits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Objective {
    Open,
    Captured,
    BrokenOut(TeamId),
    /// Too few of the team are left to break out.
    Trapped(TeamId),
}

impl Objective {
    /// Why the match ends, if it does so now.
    fn reason(self) -> &'static str {
        match self {
            Self::Open => "annihilation",
            Self::Captured => "capture",
            Self::BrokenOut(_) => "breakout",
            Self::Trapped(_) => "breakout_stopped",
        }
    }
}

/// The team, if there is exactly one.
pub(super) fn only(mut teams: impl Iterator<Item = TeamId>) -> Option<TeamId> {
    match (teams.next(), teams.next()) {
        (Some(team), None) => Some(team),
        _ => None,
    }
}

impl Tactics {
    /// The steps are those of "The end of a round" in `docs/rules.md`.
    pub(super) fn judge_round(
        &self,
        battle: &mut Battle,
        events: &mut impl Events<Event>,
    ) -> Option<Outcome> {
        battle.rounds_played += 1;
        let verdicts = self.fire_triggers(battle, events);
        self.bring_reserves(battle, events);

        let mut any_defeated = false;
        for team in self.team_ids() {
            if verdicts.lose[team.index()] && !battle.is_out(team) {
                any_defeated = true;
                events.emit(|| Event::Defeated { team });
                self.withdraw_team(battle, team);
            }
        }
        let objective = self.judge_objective(battle, events);

        let mut winners = verdicts.win;
        for team in self.team_ids() {
            winners[team.index()] &= !verdicts.lose[team.index()] && !battle.is_out(team);
            battle.out[team.index()] = self.team_size(battle, team) == 0;
        }
        let reason =
            if any_defeated || winners.contains(&true) { "goal" } else { objective.reason() };
        if let Objective::BrokenOut(team) = objective {
            winners[team.index()] = true;
        }
        if winners.contains(&true) {
            return Some(
                self.won_by(only(self.team_ids().filter(|it| winners[it.index()])), reason),
            );
        }

        let is_in = |team| !battle.is_out(team) && objective != Objective::Trapped(team);
        let teams_left = self.team_ids().filter(|&team| is_in(team));
        if teams_left.clone().count() < 2 {
            return Some(self.won_by(only(teams_left), reason));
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

    fn judge_objective(&self, battle: &mut Battle, events: &mut impl Events<Event>) -> Objective {
        match self.victory {
            Victory::Annihilation => Objective::Open,
            Victory::Capture { ref bases, hold } => {
                let any_fell = self.capture(battle, bases, hold, events);
                if any_fell { Objective::Captured } else { Objective::Open }
            }
            Victory::Breakout { team, ref exits, need } => {
                self.escape(battle, team, exits, events);
                let (living, escaped) = (self.team_size(battle, team), battle.escaped);
                let to_come = self.reserves_to_come(battle).filter(|&it| self.team(it) == team);
                let is_hopeless = living == 0 || living + escaped + (to_come.count() as u32) < need;
                // That ends the match as any other annihilation does.
                let is_wiped_out = living + escaped == 0;
                if escaped >= need {
                    Objective::BrokenOut(team)
                } else if is_hopeless && !is_wiped_out {
                    Objective::Trapped(team)
                } else {
                    Objective::Open
                }
            }
        }
    }

    fn withdraw_team(&self, battle: &mut Battle, team: TeamId) {
        for id in self.unit_ids().filter(|&id| self.team(id) == team) {
            if battle.unit(id).is_some() {
                battle.withdraw(self, id);
            }
        }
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
                self.withdraw_team(battle, team);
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
                battle.withdraw(self, id);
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
        only(self.team_ids().filter(|team| totals[team.index()] == *most))
    }

    fn won_by(&self, team: Option<TeamId>, reason: &'static str) -> Outcome {
        match team {
            Some(team) => Outcome::new(self.seats_of(team), reason),
            None => Outcome::new([], reason),
        }
    }
}
