//! Warnings: what is legal in a sound scenario, but cannot matter or cannot happen.

use std::collections::BTreeSet;

use super::{
    armies::unit_spot,
    draft::{self, Draft},
    kinds::most_points,
    libraries::Definitions,
};
use crate::{
    files::{checks::Entry, findings::Spot},
    grid::{Cell, DistanceField},
    report::count,
    rules::{
        TeamId,
        tactics::{Condition, Effect, Kind, Tactics, UnitId, Victory, Who},
    },
};

/// The cells that the searches for single units may cover in all, so that a check stays quick.
const MAX_SEARCHED: usize = 1 << 25;

pub fn warn(draft: &Draft, definitions: &Definitions<'_>, rules: &Tactics, spot: &Spot<'_>) {
    let on_map: BTreeSet<usize> =
        rules.grid.cells().filter_map(|it| rules.grid.feature_place(it)).collect();
    let dearest = on_map
        .iter()
        .map(|&place| &rules.terrains[place])
        .filter(|it| !it.solid)
        .map(|it| it.enter)
        .max();
    for (kind, entry) in rules.kinds.iter().zip(&definitions.kinds.used) {
        warn_of_idle_points(rules, kind, dearest.unwrap_or(0), entry);
        warn_of_idle_spread(kind, entry);
    }
    let fielded: BTreeSet<u16> = rules.placements.iter().map(|placement| placement.kind).collect();
    for place in on_map {
        warn_of_dear_terrain(rules, &fielded, place, &definitions.terrain.used[place].spot);
    }

    let players = spot.field("players");
    let mut search = Search::new(rules);
    for &unit in rules.reserves.iter().filter(|&&unit| !search.ever_comes(unit)) {
        unit_spot(&draft.players, unit, &players).field("reserve").warn_with(
            format!("no trigger can call the reserve `{}`", rules.name(unit)),
            format!("add one with `then: [Arrive([\"{}\"])]`", rules.name(unit)),
        );
    }
    for (spot, trigger) in spot.field("triggers").items(&rules.triggers.list) {
        warn_of_early_wounds(rules, &trigger.when, &spot.field("when"));
        if let Some(why) = search.why_never(&trigger.when) {
            let what = if trigger.goal.is_some() {
                "goal can never be reached"
            } else {
                "trigger can never fire"
            };
            spot.field("when").warn(format!("this {what}: {why}"));
        }
    }
    warn_of_odd_captures(rules, &spot.field("victory"));
    for team in rules.team_ids() {
        warn_of_far_objectives(rules, team, &search.teams[team.index()], &spot.field("victory"));
        warn_of_far_enemies(rules, team, &draft.players, &players);
    }
}

/// The defaults suit any kind well enough, so only what a file says is questioned.
fn warn_of_idle_points(
    rules: &Tactics,
    kind: &Kind,
    dearest_terrain: u32,
    entry: &Entry<'_, draft::Kind>,
) {
    let step = if kind.moves { kind.move_cost + dearest_terrain } else { 0 };
    let weapons = [kind.melee.map(|it| it.cost), kind.ranged.map(|it| it.cost)];
    let spells = kind.spells.iter().map(|&spell| rules.spell(spell).cost);
    let most = step + weapons.into_iter().flatten().chain(spells).max().unwrap_or(0);
    // Spare points are some use against a spell that drains them.
    let drains = rules.spells.iter().filter_map(|spell| u32::try_from(-spell.change?.points).ok());
    if entry.value.points.is_some() && kind.points > most + drains.sum::<u32>() {
        entry.spot.field("points").warn_with(
            format!(
                "a `{}` has {}, and can never spend more than {most}",
                kind.name,
                count(kind.points, "point")
            ),
            "a unit takes one step and makes one attack a round, and points do not carry over",
        );
    }
}

fn warn_of_idle_spread(kind: &Kind, entry: &Entry<'_, draft::Kind>) {
    let is_written =
        entry.value.ranged.as_ref().is_some_and(|it| it.spread.is_some_and(|spread| spread > 0));
    if let Some(weapon) = kind.ranged.filter(|_| is_written)
        && weapon.scatter_radius(weapon.range) == 0
    {
        let help = match weapon.range {
            1 => "a shot at a neighbour never scatters".into(),
            range => format!("at that range it takes a spread of {}", 100_u32.div_ceil(range)),
        };
        entry.spot.field("ranged").field("spread").warn_with(
            format!(
                "a spread of {} never scatters a shot of range {}",
                weapon.spread, weapon.range
            ),
            help,
        );
    }
}

fn warn_of_dear_terrain(rules: &Tactics, fielded: &BTreeSet<u16>, place: usize, spot: &Spot<'_>) {
    const MOST_LISTED: usize = 8;
    let terrain = &rules.terrains[place];
    let kinds = fielded.iter().map(|&kind| &rules.kinds[usize::from(kind)]);
    let barred = kinds.filter(|kind| kind.moves && terrain.enter > most_spare_points(rules, kind));
    let barred: Vec<_> = barred.take(MOST_LISTED).map(|kind| format!("`{}`", kind.name)).collect();
    if !terrain.solid && !barred.is_empty() {
        spot.field("enter").warn_with(
            format!("no {} can ever afford a step into the {}", barred.join(" or "), terrain.name),
            "a step costs the kind's `move_cost` and the terrain's `enter`, out of its `points`",
        );
    }
}

fn most_spare_points(rules: &Tactics, kind: &Kind) -> u32 {
    most_points(kind, &rules.spells).saturating_sub(kind.move_cost)
}

fn warn_of_early_wounds(rules: &Tactics, condition: &Condition, spot: &Spot<'_>) {
    for leaf in condition.leaves() {
        // For a reserve, it is a way to ask whether it has arrived.
        if let Condition::Hurt(unit, hp) = *leaf
            && hp >= rules.kind(unit).hp
            && !rules.is_reserve(unit)
        {
            let (name, full) = (rules.name(unit), rules.kind(unit).hp);
            spot.warn_with(
                format!("`{name}` never has more than {full} hp, so this holds from the start"),
                "the number in `Hurt` is of hit points, not a percentage",
            );
        }
    }
}

/// Warns of a capture that is impossible, or under way from the start.
fn warn_of_odd_captures(rules: &Tactics, spot: &Spot<'_>) {
    let Victory::Capture { hold, .. } = rules.victory else { return };
    if hold > rules.settings.round_limit {
        spot.warn(format!("no base can be held for {hold} rounds before `round_limit`"));
    }
    let is_intruder = |&id: &UnitId| {
        let owner = rules.base_owner(rules.placements[id.index()].at);
        !rules.is_reserve(id) && owner.is_some_and(|owner| owner != rules.team(id))
    };
    if let Some(id) = rules.unit_ids().find(is_intruder) {
        let spot = spot.clone().on(rules.placements[id.index()].at);
        spot.warn(format!("`{}` starts on an enemy's base", rules.name(id)));
    }
}

fn warn_of_far_objectives(rules: &Tactics, team: TeamId, reach: &Reach<'_>, spot: &Spot<'_>) {
    if let Some(cell) =
        rules.goals(team, |_| true).into_iter().find(|&it| reach.steps(it).is_none())
    {
        let what = if matches!(rules.victory, Victory::Capture { .. }) { "base" } else { "exit" };
        let spot = spot.clone().on(cell);
        spot.warn(format!("no unit of {} can reach the {what} at {cell}", rules.team_name(team)));
    }
}

/// Only walls and water count here, since an enemy on terrain that is too dear can still be hit.
fn warn_of_far_enemies(rules: &Tactics, team: TeamId, players: &[draft::Player], spot: &Spot<'_>) {
    let own = rules.placements.iter().filter(|placement| placement.team == team);
    let reach = DistanceField::new(&rules.grid, own.map(|placement| placement.at));
    let mut enemies = rules.unit_ids().zip(&rules.placements).filter(|(_, it)| it.team != team);
    if let Some((id, enemy)) = enemies.find(|(_, enemy)| reach.get(enemy.at).is_none()) {
        let (team, name) = (rules.team_name(team), rules.name(id));
        unit_spot(players, id, spot)
            .warn(format!("no unit of {team} can reach the enemy `{name}` at {}", enemy.at));
    }
}

/// Where some units could get to at best, with nobody in their way.
struct Reach<'a> {
    walkers: DistanceField<'a>,
    /// The cells of those that cannot move.
    fixed: BTreeSet<Cell>,
}

impl<'a> Reach<'a> {
    fn new(rules: &'a Tactics, units: impl Iterator<Item = UnitId>) -> Self {
        let (walkers, fixed): (Vec<_>, Vec<_>) = units.partition(|&unit| rules.kind(unit).moves);
        let start = |unit: UnitId| rules.placements[unit.index()].at;
        let spare = walkers.iter().map(|&unit| most_spare_points(rules, rules.kind(unit))).max();
        let is_affordable = |cell| Some(rules.entry_cost(cell)) <= spare;
        Self {
            walkers: DistanceField::flood(
                &rules.grid,
                walkers.into_iter().map(start),
                is_affordable,
                None,
            ),
            fixed: fixed.into_iter().map(start).collect(),
        }
    }

    fn steps(&self, cell: Cell) -> Option<u32> {
        if self.fixed.contains(&cell) { Some(0) } else { self.walkers.get(cell) }
    }

    fn steps_to_any(&self, cells: &[Cell]) -> Option<u32> {
        cells.iter().filter_map(|&cell| self.steps(cell)).min()
    }
}

/// Units that must have been on the map before `condition` can hold, and so cannot be called by it.
fn awaited_units(condition: &Condition) -> BTreeSet<UnitId> {
    match condition {
        Condition::All(parts) => parts.iter().flat_map(awaited_units).collect(),
        _ => condition.units().iter().copied().collect(),
    }
}

/// Finds conditions that cannot hold. It gives each the benefit of any doubt.
struct Search<'a> {
    rules: &'a Tactics,
    called: BTreeSet<UnitId>,
    teams: Vec<Reach<'a>>,
    searches_left: usize,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Tactics) -> Self {
        let mut called = BTreeSet::new();
        for trigger in &rules.triggers.list {
            let awaited = awaited_units(&trigger.when);
            for effect in &trigger.then {
                if let Effect::Arrive(units) = effect {
                    called.extend(units.iter().filter(|unit| !awaited.contains(unit)));
                }
            }
        }
        let mut search = Self {
            rules,
            called,
            teams: Vec::new(),
            searches_left: MAX_SEARCHED / rules.grid.area(),
        };
        for team in rules.team_ids() {
            let units =
                rules.unit_ids().filter(|&it| rules.team(it) == team && search.ever_comes(it));
            search.teams.push(Reach::new(rules, units));
        }
        search
    }

    fn ever_comes(&self, unit: UnitId) -> bool {
        !self.rules.is_reserve(unit) || self.called.contains(&unit)
    }

    fn why_never(&mut self, condition: &Condition) -> Option<String> {
        let rules = self.rules;
        let absent = |units: &[UnitId]| {
            let unit = units.iter().find(|&&unit| !self.ever_comes(unit))?;
            Some(format!("`{}` never arrives", rules.name(*unit)))
        };
        let (who, steps, rounds) = match condition {
            Condition::Round(round) => return self.too_late(*round),
            Condition::Dead(units) => return absent(units),
            Condition::Hurt(unit, _) => return absent(&[*unit]),
            Condition::All(parts) => return parts.iter().find_map(|part| self.why_never(part)),
            Condition::Any(parts) => {
                let causes: Option<Vec<_>> =
                    parts.iter().map(|part| self.why_never(part)).collect();
                return causes?.into_iter().next();
            }
            Condition::At(Who::Unit(unit), _) if !self.ever_comes(*unit) => {
                return absent(&[*unit]);
            }
            Condition::At(Who::Unit(unit), cells) => {
                self.searches_left = self.searches_left.checked_sub(1)?;
                let steps = Reach::new(rules, [*unit].into_iter()).steps_to_any(cells);
                (format!("`{}`", rules.name(*unit)), steps, 1)
            }
            Condition::At(Who::Team(team), cells) => {
                (rules.team_name(*team).into(), self.teams[team.index()].steps_to_any(cells), 1)
            }
            Condition::Held(zone) => {
                let zone = &rules.triggers.zones[*zone];
                let steps = self.teams[zone.team.index()].steps_to_any(&zone.cells);
                (rules.team_name(zone.team).into(), steps, zone.rounds)
            }
        };
        match steps {
            Some(steps) => self.too_late(steps.max(1) + rounds - 1),
            None => Some(format!("{who} has no way to its cells")),
        }
    }

    fn too_late(&self, round: u32) -> Option<String> {
        let limit = self.rules.settings.round_limit;
        (round > limit).then(|| format!("it takes {round} rounds, and `round_limit` is {limit}"))
    }
}
