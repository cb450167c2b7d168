//! Who attacks, guards, escorts or runs.

use super::{goals::Demand, situation::Situation};
use crate::{grid::Cell, rules::tactics::UnitId};

/// How far a unit looks for a fight that is nearer than its goal.
const LOOKOUT: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Goes to where it can strike the nearest enemy.
    Attack,
    /// Goes for an enemy that must fall, or else for the easiest to kill.
    Hunt,
    /// Goes to where it wins.
    Run,
    /// Stands where the enemy would win.
    Guard,
    /// Clears the way for a unit that must live.
    Escort,
    /// Cannot fight, and keeps a little behind those who do.
    Support,
    /// Goes nowhere, except out of harm's way.
    Wait,
    /// Never steps.
    Stand,
}

/// A way to share out the roles in a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    /// Each unit by rules of thumb.
    Usual,
    /// Some guard, then some run, and the rest all do the same.
    Split { guards: Pick, runners: Pick, rest: Role },
}

/// Which units get a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Nobody,
    Nearest(usize),
    Toughest,
}

impl Posture {
    /// The likeliest first, since a small budget does not reach the others.
    pub const ALL: [Self; 12] = [
        Self::Usual,
        Self::RUSH,
        Self::all(Role::Attack),
        Self::all(Role::Guard),
        Self::Split { guards: Pick::Toughest, runners: Pick::Nobody, rest: Role::Run },
        Self::all(Role::Wait),
        Self::all(Role::Hunt),
        Self::Split { guards: Pick::Nearest(2), runners: Pick::Nobody, rest: Role::Run },
        Self::Split { guards: Pick::Nobody, runners: Pick::Nearest(1), rest: Role::Attack },
        Self::Split { guards: Pick::Nearest(1), runners: Pick::Nobody, rest: Role::Attack },
        Self::Split { guards: Pick::Nobody, runners: Pick::Toughest, rest: Role::Guard },
        Self::all(Role::Escort),
    ];

    pub const RUSH: Self = Self::all(Role::Run);

    const fn all(rest: Role) -> Self {
        Self::Split { guards: Pick::Nobody, runners: Pick::Nobody, rest }
    }

    /// Whether it leaves the next move to the enemy.
    pub fn is_passive(self) -> bool {
        matches!(self, Self::Split { rest: Role::Guard | Role::Wait, .. })
    }

    /// The role of each of the team's units, in the order of `situation.friends`.
    pub fn roles(self, situation: &Situation<'_>) -> Vec<Role> {
        let friends = situation.friends.all();
        let Self::Split { guards, runners, rest } = self else { return usual_roles(situation) };
        let mut roles = vec![None; friends.len()];
        let goals = situation.goals;
        guards.assign(situation, &mut roles, Role::Guard, |_, at| goals.home.as_ref()?.steps(at));
        runners.assign(situation, &mut roles, Role::Run, |id, at| goals.place_for(id)?.steps(at));
        let fitted = |(role, &(id, _)): (Option<Role>, _)| fit(situation, id, role.unwrap_or(rest));
        roles.into_iter().zip(friends).map(fitted).collect()
    }
}

impl Pick {
    /// Gives `role` to some that have none yet, and are so many `steps` from where it takes them.
    fn assign(
        self,
        situation: &Situation<'_>,
        roles: &mut [Option<Role>],
        role: Role,
        steps: impl Fn(UnitId, Cell) -> Option<u32>,
    ) {
        let count = match self {
            Self::Nobody => return,
            Self::Nearest(count) => count,
            Self::Toughest => 1,
        };
        let mut ranking = Vec::new();
        for (place, &(id, at)) in situation.friends.all().iter().enumerate() {
            if roles[place].is_none()
                && situation.context.rules.kind(id).moves
                && let Some(steps) = steps(id, at)
            {
                let hp = situation.hp(id) as i64;
                let steps = i64::from(steps);
                ranking.push((
                    if self == Self::Toughest { (-hp, steps) } else { (steps, -hp) },
                    place,
                ));
            }
        }
        ranking.sort_unstable();
        for &(_, place) in ranking.iter().take(count) {
            roles[place] = Some(role);
        }
    }
}

/// The nearest thing to `role` that makes sense for the unit in this scenario.
fn fit(situation: &Situation<'_>, id: UnitId, role: Role) -> Role {
    let goals = situation.goals;
    let has_errand = goals.errands.contains_key(&id);
    match role {
        Role::Stand | Role::Wait => role,
        Role::Run if goals.place_for(id).is_some() => role,
        // While the others clear the way, one that must live keeps out of it.
        Role::Attack if has_errand && goals.wards.contains(&id) => Role::Wait,
        _ if has_errand => Role::Run,
        Role::Guard if goals.home.is_some() => role,
        _ if !situation.context.profile(id).is_armed() => {
            if goals.wards.contains(&id) {
                Role::Wait
            } else {
                Role::Support
            }
        }
        Role::Run | Role::Escort if !goals.wards.is_empty() && !goals.wards.contains(&id) => {
            Role::Escort
        }
        Role::Hunt => role,
        _ => Role::Attack,
    }
}

/// The races to both sides' goals and to the end of the fight, in rounds.
struct Race {
    /// Until the first enemy could stand where it wins, and until it has won there.
    threat: Option<(u32, u32)>,
    /// Until an armed enemy could stand where the team wins.
    blocked_in: u32,
    /// Until the team could have killed every enemy.
    by_force: f32,
}

impl Race {
    fn new(situation: &Situation<'_>) -> Self {
        let Situation { context, battle, goals, .. } = *situation;
        let enemies = situation.enemies.all().iter();
        let threat = goals.home.as_ref().and_then(|home| {
            // If they must bring a certain unit there, the others are no threat.
            let can_win = |id| context.goals(context.rules.team(id)).place_for(id).is_some();
            let runners = enemies.clone().filter(|&&(id, _)| can_win(id));
            let steps = runners.filter_map(|&(_, at)| home.steps(at)).min()?;
            Some((steps, steps.saturating_sub(1) + home.rounds_to_hold(context.rules, battle)))
        });
        let armed = enemies.clone().filter(|&&(id, _)| context.profile(id).is_armed());
        let blocked_in = armed.filter_map(|&(_, at)| goals.shared.as_ref()?.steps(at)).min();
        let hp: f32 = enemies.map(|&(id, _)| situation.hp(id)).sum();
        Self {
            threat,
            blocked_in: blocked_in.unwrap_or(u32::MAX),
            by_force: hp / situation.firepower,
        }
    }

    /// The rounds in which the unit could win by running, if it should try.
    fn run_for(&self, situation: &Situation<'_>, id: UnitId, at: Cell) -> Option<u32> {
        let Situation { context, battle, goals, .. } = *situation;
        let place = goals.place_for(id)?;
        let steps = place.steps(at)?;
        let rounds = steps.saturating_sub(1) + place.rounds_to_hold(context.rules, battle);
        let is_its_task =
            goals.errands.contains_key(&id) || matches!(place.demand, Demand::Escape(_));
        let is_first = steps < self.blocked_in && self.threat.is_none_or(|(_, won)| rounds <= won);
        let is_nearer_than_a_fight = || {
            steps <= LOOKOUT && situation.enemies.find(at, steps.saturating_sub(3), 1).is_empty()
        };
        let is_quicker = self.by_force > 3.0 * rounds as f32;
        (is_its_task || is_first || is_quicker || is_nearer_than_a_fight()).then_some(rounds)
    }
}

fn usual_roles(situation: &Situation<'_>) -> Vec<Role> {
    let (goals, friends) = (situation.goals, situation.friends.all());
    let race = Race::new(situation);
    let runs: Vec<_> = friends.iter().map(|&(id, at)| race.run_for(situation, id, at)).collect();
    let soonest = runs.iter().flatten().min().copied().unwrap_or(u32::MAX);
    let mut roles = vec![None; friends.len()];
    if let (Some(home), Some((arrival, won))) = (&goals.home, race.threat)
        && won <= soonest
    {
        // Those who can still get back in time, but could not if they waited much longer.
        let last_call =
            |_, at| home.steps(at).filter(|&steps| arrival <= steps + 3 && steps <= won + 1);
        Pick::Nearest(friends.len().div_ceil(3)).assign(
            situation,
            &mut roles,
            Role::Guard,
            last_call,
        );
    }
    let is_on_map = |&id: &UnitId| situation.battle.unit(id).is_some();
    let others = if goals.quarry.iter().any(is_on_map) {
        Role::Hunt
    } else if goals.wards.iter().any(|ward| is_on_map(ward) && goals.errands.contains_key(ward)) {
        Role::Escort
    } else {
        Role::Attack
    };
    let role = |place: usize| {
        let usual = if runs[place].is_some() { Role::Run } else { others };
        fit(situation, friends[place].0, roles[place].unwrap_or(usual))
    };
    (0..friends.len()).map(role).collect()
}
