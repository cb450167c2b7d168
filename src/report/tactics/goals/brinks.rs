//! Who is one round from winning, or from being put out.

use super::{cause, outlook::Outlook};
use crate::{
    grid::Cell,
    report::count,
    rules::{
        TeamId,
        tactics::{AtLimit, Battle, Condition, Effect, Tactics, UnitId, Victory, Who},
        words::{clause, possessive},
    },
};

/// A team that can spare more units than this is not called one round from losing them.
const MAX_DEATHS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brink {
    pub team: TeamId,
    /// Whether it could win, or else be put out.
    pub wins: bool,
    /// It completes "Blue can win this round", or "Blue can lose this round".
    pub how: String,
}

/// What the coming round of a match that is not over could decide. Each team has at most one way
/// to win and one to lose, and hidden triggers count too.
pub fn brinks(rules: &Tactics, battle: &Battle) -> Vec<Brink> {
    let outlook = Outlook::new(rules, battle);
    let mut search = Search { rules, battle, outlook, found: Vec::new() };
    let teams = rules.team_ids().filter(|&team| !battle.is_out(team));
    match rules.victory {
        Victory::Annihilation => {}
        Victory::Capture { hold, .. } => teams.clone().for_each(|team| search.base(team, hold)),
        Victory::Breakout { team, ref exits, need } => search.breakout(team, exits, need),
    }
    search.triggers();
    for team in teams {
        search.round_limit(team);
        search.annihilation(team);
    }
    search.found
}

struct Search<'a> {
    rules: &'a Tactics,
    battle: &'a Battle,
    outlook: Outlook<'a>,
    found: Vec<Brink>,
}

impl Search<'_> {
    fn add(&mut self, team: TeamId, wins: bool, how: impl Into<String>) {
        let is_known = self.found.iter().any(|brink| brink.team == team && brink.wins == wins);
        if !is_known && !self.battle.is_out(team) {
            self.found.push(Brink { team, wins, how: how.into() });
        }
    }

    /// The end of `team` is a win for its rival, if it has only one.
    fn add_defeat(&mut self, team: TeamId, how: impl Into<String>) {
        match self.rules.only_rival(self.battle, team) {
            Some(rival) => self.add(rival, true, how),
            None => self.add(team, false, how),
        }
    }

    fn base(&mut self, owner: TeamId, hold: u32) {
        let Self { rules, battle, .. } = *self;
        let held = battle.held_for(owner);
        if held + 1 < hold {
            return;
        }
        let comers = self.outlook.could_end_on(&rules.base_of(owner));
        if comers.into_iter().all(|id| rules.team(id) == owner) {
            return;
        }
        let how = match rules.only_rival(battle, owner) {
            Some(_) if held > 0 => "by holding the base".into(),
            Some(_) => "by taking the base".into(),
            None => format!("if {} base is taken", possessive(rules.team_name(owner))),
        };
        self.add_defeat(owner, how);
    }

    fn breakout(&mut self, team: TeamId, exits: &[Cell], need: u32) {
        let Self { rules, battle, .. } = *self;
        let missing = need.saturating_sub(battle.escaped());
        let mut leavers = self.outlook.could_end_on(exits);
        leavers.retain(|&id| rules.team(id) == team);
        if leavers.len().min(exits.len()) >= missing as usize {
            let how = match missing {
                1 => "by reaching an exit".into(),
                _ => format!("by getting {missing} out"),
            };
            self.add(team, true, how);
        }

        let living = self.units_of(team);
        let to_come = rules.reserves_to_come(battle).filter(|&id| rules.team(id) == team).count();
        let fatal = (living.len() + to_come + 1).saturating_sub(missing as usize);
        let could_fall = |id: &&UnitId| self.outlook.could_drop_to(**id, 0);
        let could_go = |id: &UnitId| leavers.contains(id) || could_fall(&id);
        if fatal <= MAX_DEATHS && living.iter().filter(could_fall).take(fatal).count() == fatal {
            let loses = clause(rules.team_name(team), "loses");
            self.add_defeat(team, format!("if {loses} {}", count(fatal as u64, "unit")));
        } else if living.len() < missing as usize && living.iter().all(could_go) {
            // Its reserves would make up the number, but a team with nobody on the map is out.
            self.add_defeat(team, "if too few get out");
        }
    }

    fn triggers(&mut self) {
        for trigger in self.rules.open_triggers(self.battle) {
            for effect in &trigger.then {
                let (team, wins) = match *effect {
                    Effect::Win(team) => (team, true),
                    Effect::Lose(team) => (team, false),
                    _ => continue,
                };
                if self.outlook.could_hold(&trigger.when) {
                    let part = trigger.when.narrowed(&|part| self.outlook.could_hold(part));
                    self.add(team, wins, how(self.rules, team, &self.what_is_left_of(part)));
                }
            }
        }
    }

    /// Leaves out those who have died already.
    fn what_is_left_of(&self, condition: &Condition) -> Condition {
        let Condition::Dead(units) = condition else { return condition.clone() };
        Condition::Dead(units.iter().copied().filter(|&id| !self.battle.has_died(id)).collect())
    }

    fn round_limit(&mut self, team: TeamId) {
        let settings = self.rules.settings;
        if self.battle.rounds_played() + 1 < settings.round_limit {
            return;
        }
        match settings.at_limit {
            AtLimit::MostHp => self.add(team, true, "by having the most hit points"),
            AtLimit::Team(winner) if winner == team => self.add(team, true, "by holding out"),
            AtLimit::Team(_) | AtLimit::Draw => {}
        }
    }

    fn annihilation(&mut self, team: TeamId) {
        let last = self.units_of(team);
        if last.len() <= MAX_DEATHS
            && last.iter().all(|&id| self.outlook.could_drop_to(id, 0))
            && !self.outlook.gets_help(team, &last)
        {
            let whose = possessive(self.rules.team_name(team));
            let how = match last.len() {
                1 => format!("if {whose} last unit falls"),
                units => format!("if {whose} last {units} units fall"),
            };
            self.add_defeat(team, how);
        }
    }

    fn units_of(&self, team: TeamId) -> Vec<UnitId> {
        let units = self.battle.units().map(|(id, _)| id);
        units.filter(|&id| self.rules.team(id) == team).collect()
    }
}

/// How `condition` would decide things for `team`. No goal's text stands beside it, so it cannot
/// say "there" or "it".
fn how(rules: &Tactics, team: TeamId, condition: &Condition) -> String {
    let reaches = |name| format!("if {}", clause(name, "reaches the goal"));
    match *condition {
        Condition::Round(_) => "as time runs out".into(),
        Condition::At(Who::Unit(id), _) => reaches(rules.display_name(id)),
        Condition::At(Who::Team(mover), _) if mover == team => "by reaching the goal".into(),
        Condition::At(Who::Team(mover), _) => reaches(rules.team_name(mover)),
        Condition::Held(zone) => match rules.triggers.zones[zone].team {
            holder if holder == team => "by holding the zone".into(),
            holder => format!("if {}", clause(rules.team_name(holder), "holds the zone")),
        },
        _ => format!("if {}", cause(rules, condition)),
    }
}
