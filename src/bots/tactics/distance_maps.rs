//! Which way each role leads: round walls, hazards and units that stand, to a goal or to a cell
//! from which to strike.

use std::cell::RefCell;

use super::{profile::Band, roles::Role, situation::Situation};
use crate::{
    grid::{Cell, Direction, DistanceField, Distances},
    rules::tactics::{Stance, UnitId, routes::STEP},
};

/// The cells that a team's searches may cover in one position, beyond one for each destination.
const MAX_SEARCHED: usize = 1 << 21;
/// The cells that one search may try as firing positions.
const MAX_FIRING_POSITIONS: usize = 1 << 17;
/// Where those who cannot fight wait.
const BEHIND_THE_FRONT: Band = Band { nearest: 3, furthest: 4 };
/// How near to a ward an enemy has to be for its escort to attack.
const ESCORTS_WATCH: u32 = 6;
/// The most steps that a walk round one unit is worth.
const LONGEST_DETOUR: u32 = 40;

/// Where a unit's role leads it.
#[derive(Clone, Copy, Default)]
pub struct Heading {
    /// The steps that are left.
    pub left: u32,
    /// By direction: 1 for a best step, and less for others. Staying is 0.
    progress: [f32; Direction::ALL.len()],
}

impl Heading {
    pub fn progress(&self, step: Option<Direction>) -> f32 {
        step.map_or(0.0, |step| self.progress[step as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    Enemies,
    Quarry,
    /// The enemies near a ward.
    Threats,
    Goal,
    Home,
    Errand(UnitId),
}

/// All the units with the same route go by one map.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    destination: Destination,
    /// Where to stop, if the destination is some enemies.
    band: Band,
    /// The action points for terrain.
    spare: u32,
}

/// The maps that have been needed so far.
#[derive(Default)]
pub struct DistanceMaps(RefCell<Vec<(Route, Distances)>>);

impl Situation<'_> {
    /// A role whose destination cannot be reached leads to the enemy instead.
    pub fn heading(&self, id: UnitId, from: Cell, role: Role) -> Heading {
        let rules = self.context.rules;
        let destination = match role {
            _ if !rules.kind(id).moves => return Heading::default(),
            Role::Wait | Role::Stand => return Heading::default(),
            Role::Attack | Role::Support => Destination::Enemies,
            Role::Hunt => Destination::Quarry,
            Role::Escort => Destination::Threats,
            Role::Guard => Destination::Home,
            Role::Run if self.goals.errands.contains_key(&id) => Destination::Errand(id),
            Role::Run => Destination::Goal,
        };
        let band =
            if role == Role::Support { BEHIND_THE_FRONT } else { self.context.profile(id).band };
        let spare = if rules.grid.has_features() { rules.spare_points(self.battle, id) } else { 0 };
        let follow = |destination| {
            let is_a_place = matches!(
                destination,
                Destination::Goal | Destination::Home | Destination::Errand(_)
            );
            let band = if is_a_place { Band::ADJACENT } else { band };
            self.follow(Route { destination, band, spare }, from)
        };
        follow(destination).or_else(|| follow(Destination::Enemies)).unwrap_or_default()
    }

    fn follow(&self, route: Route, from: Cell) -> Option<Heading> {
        let grid = &self.context.rules.grid;
        let mut maps = self.maps.0.borrow_mut();
        let is_spent = maps.len() * grid.area() >= MAX_SEARCHED || maps.len() >= 64;
        let will_do = |other: &Route| {
            if is_spent { other.destination == route.destination } else { *other == route }
        };
        let place = match (maps.iter().position(|(other, _)| will_do(other)), route.destination) {
            (Some(place), _) => place,
            (None, Destination::Errand(id)) if is_spent => return self.head_straight(id, from),
            (None, _) => {
                maps.push((route, self.measure(route)));
                maps.len() - 1
            }
        };
        let field = &maps[place].1;
        let total = field.get(grid, from)?;
        let mut heading = Heading { left: total / STEP, progress: [-1.0; _] };
        for (step, to) in grid.neighbours(from) {
            if let (Some(rest), Some(cost)) = (field.get(grid, to), self.cost(route, to)) {
                let lost = rest.saturating_add(cost).saturating_sub(total) as f32 / STEP as f32;
                heading.progress[step as usize] = (1.0 - lost).max(-1.5);
            }
        }
        Some(heading)
    }

    fn head_straight(&self, id: UnitId, from: Cell) -> Option<Heading> {
        let grid = &self.context.rules.grid;
        let cells = &self.goals.errands.get(&id)?.cells;
        let &goal = cells.iter().min_by_key(|&&cell| grid.distance(from, cell))?;
        let mut heading = Heading { left: grid.distance(from, goal), ..Heading::default() };
        for (step, to) in grid.neighbours(from) {
            heading.progress[step as usize] = heading.left as f32 - grid.distance(to, goal) as f32;
        }
        Some(heading)
    }

    fn measure(&self, route: Route) -> Distances {
        let (rules, goals) = (self.context.rules, self.goals);
        let cells_of = |place: Option<&super::goals::Place<'_>>| {
            place.map(|place| place.cells.clone()).unwrap_or_default()
        };
        let cells = match route.destination {
            Destination::Enemies => {
                let enemies = self.enemies.all().iter().map(|&(_, at)| at);
                self.firing_positions(enemies.collect(), route.band)
            }
            Destination::Quarry => self.firing_positions(self.quarry(), route.band),
            Destination::Threats => self.escort_positions(route.band),
            Destination::Goal => cells_of(goals.shared.as_ref()),
            Destination::Home => cells_of(goals.home.as_ref()),
            Destination::Errand(id) => cells_of(goals.errands.get(&id)),
        };
        let mut unreached = self.friends.all().len();
        let is_last = |cell| {
            let occupant = rules.occupant(self.battle, cell);
            unreached -= usize::from(occupant.is_some_and(|id| rules.team(id) == self.team));
            unreached == 0
        };
        DistanceField::weighted(&rules.grid, cells, |cell| self.cost(route, cell), is_last).into()
    }

    /// Where the enemies stand that must fall, or else the one whose death gains most for least.
    fn quarry(&self) -> Vec<Cell> {
        let on_map = self.goals.quarry.iter().filter_map(|&id| self.battle.unit(id));
        let quarry: Vec<_> = on_map.map(|unit| unit.at).collect();
        if !quarry.is_empty() {
            return quarry;
        }
        let appeal = |id| self.context.profile(id).strength / self.hp(id);
        let easiest = self.enemies.all().iter().max_by(|a, b| appeal(a.0).total_cmp(&appeal(b.0)));
        easiest.map(|&(_, at)| at).into_iter().collect()
    }

    /// Facing those who threaten a ward; if nobody does, beside where it is going.
    fn escort_positions(&self, band: Band) -> Vec<Cell> {
        const MAX_WARDS: usize = 16;
        let (mut threats, mut ahead) = (Vec::new(), Vec::new());
        let wards = self.goals.wards.iter().filter_map(|&id| Some((id, self.battle.unit(id)?.at)));
        for (id, at) in wards.take(MAX_WARDS) {
            let near = self.enemies.find(at, ESCORTS_WATCH, 3);
            threats.extend(
                near.iter().filter(|it| self.context.profile(it.id).is_armed()).map(|it| it.at),
            );
            match self.goals.errands.get(&id) {
                Some(errand) => ahead.extend(&errand.cells),
                None => ahead.push(at),
            }
        }
        if threats.is_empty() {
            self.firing_positions(ahead, Band::ADJACENT)
        } else {
            self.firing_positions(threats, band)
        }
    }

    /// The cells from which one of the `targets` is in the `band` and in sight. In a crowd, only
    /// the nearest targets get more than the cells beside them.
    fn firing_positions(&self, mut targets: Vec<Cell>, band: Band) -> Vec<Cell> {
        let grid = &self.context.rules.grid;
        let furthest = band.furthest.min((grid.width() + grid.height()).into());
        let affordable = (MAX_FIRING_POSITIONS / (2 * furthest as usize + 1).pow(2)).max(1);
        if let Some(&(_, ours)) = self.friends.all().first()
            && targets.len() > affordable
        {
            targets.select_nth_unstable_by_key(affordable, |&at| grid.distance(ours, at));
        }
        let (mut cells, mut is_listed) = (Vec::new(), vec![false; grid.area()]);
        for (place, &target) in targets.iter().enumerate() {
            let (nearest, furthest) =
                if place < affordable { (band.nearest, furthest) } else { (1, 1) };
            for offset in grid.adjacency().disc(furthest) {
                if let Some(cell) = grid.shift(target, offset)
                    && !is_listed[grid.index(cell)]
                    && grid.is_open(cell)
                    && grid.distance(cell, target) >= nearest
                    && (furthest == 1 || self.context.geometry.sees(target, cell))
                {
                    is_listed[grid.index(cell)] = true;
                    cells.push(cell);
                }
            }
        }
        cells
    }

    /// What a step onto `cell` weighs.
    #[inline]
    fn cost(&self, route: Route, cell: Cell) -> Option<u32> {
        let rules = self.context.rules;
        let walker = match route.destination {
            Destination::Errand(id) => Some(id),
            _ => None,
        };
        if self.goals.is_trap(walker, cell) {
            return None;
        }
        let ground =
            if rules.grid.has_features() { rules.step_weight(cell, route.spare)? } else { STEP };
        Some(ground + rules.occupant(self.battle, cell).map_or(0, |id| self.detour_round(id, cell)))
    }

    /// The weight of the longest walk that is worth taking to get round a unit. A bot remembers
    /// nothing, so it takes the passing rounds as a sign that whoever is in the way will stay.
    fn detour_round(&self, id: UnitId, at: Cell) -> u32 {
        let (rules, rounds) = (self.context.rules, self.battle.rounds_played());
        let steps = if rules.team(id) != self.team {
            1 + (self.hp(id) / (2.0 * self.typical_blow())) as u32 + rounds / 4
        } else if !rules.kind(id).moves || self.battle.stance(id) == Stance::Hold {
            LONGEST_DETOUR
        } else if at == rules.placements[id.index()].at {
            rounds
        } else {
            rounds / 4
        };
        1 + STEP * steps.min(LONGEST_DETOUR)
    }
}
