//! Tactics in plain words, with the reason and the arithmetic.

use crate::{
    grid::Offset,
    report::count,
    rules::{
        tactics::{
            Action, AtLimit, Attack, Battle, Blow, Event, Fizzle, Obstacle, Spell, Tactics, Target,
            TerrainKind, UnitId, Victory,
        },
        words::clause,
    },
};

pub fn narrate(rules: &Tactics, event: &Event) -> String {
    tell(rules, event, &|unit| rules.display_name(unit).into())
}

fn tell(rules: &Tactics, event: &Event, name: &dyn Fn(UnitId) -> String) -> String {
    let terrain = |cell| rules.terrain(cell).map_or("ground", |terrain| &terrain.name);
    match *event {
        Event::Moved { unit, to, swapped_with: Some(other), .. } => {
            format!("{} swaps with {}, passing to {to}.", name(unit), name(other))
        }
        Event::Moved { unit, to, .. } => format!("{} moves to {to}.", name(unit)),
        Event::Blocked { unit, by, .. } => {
            let obstacle = match by {
                Obstacle::Edge => "the edge of the map".into(),
                Obstacle::Wall => "a wall".into(),
                Obstacle::Water => "water".into(),
                Obstacle::Terrain(cell) => format!("the {}", terrain(cell)),
                Obstacle::Unit(other) => format!("{}, who stays put", name(other)),
            };
            format!("{} is blocked by {obstacle}.", name(unit))
        }
        Event::LostContest { unit, cell, to, initiative, against, .. } => {
            let how = if initiative == against {
                format!("a draw at initiative {initiative}")
            } else {
                format!("initiative {initiative} against {against}")
            };
            format!("{} loses {cell} to {}: {how}.", name(unit), name(to))
        }
        Event::Fizzled { unit, attack, why } => {
            let target = match attack.target {
                Target::Unit(other) => name(other),
                Target::Cell(_) => "the cell".into(),
                Target::Nearest => "the enemy".into(),
            };
            let why = match why {
                Fizzle::TargetGone if matches!(attack.target, Target::Unit(it) if rules.is_reserve(it)) =>
                {
                    format!("{target} is not on the map")
                }
                Fizzle::TargetGone => format!("{target} has left the map"),
                Fizzle::NobodyThere => "nobody is on the cell".into(),
                Fizzle::OutOfRange => format!("{target} is out of range"),
                Fizzle::OutOfSight if rules.grid.has_features() => {
                    format!("{target} is out of sight")
                }
                Fizzle::OutOfSight => format!("a wall hides {target}"),
            };
            format!("{} cannot {}: {why}.", name(unit), rules.verb(attack.action))
        }
        Event::Misfired { unit, launch } => {
            format!("{} fails to loose a shot ({launch} to launch).", name(unit))
        }
        Event::Shot { unit, aimed, drift, landed, victim } => {
            let fate = match (landed, victim) {
                (None, _) => "flies off the map".into(),
                (Some(cell), None) => format!("scatters to {cell}, where nobody stands"),
                (_, Some(_)) if drift == Offset::ZERO => "flies true".into(),
                (Some(cell), Some(victim)) => format!("scatters onto {} at {cell}", name(victim)),
            };
            format!("{} shoots at {aimed}; the shot {fate}.", name(unit))
        }
        Event::Struck { unit, victim, blow, hit, .. } => {
            let friend = if rules.team(unit) == rules.team(victim) { "its friend " } else { "" };
            let mut odds = format!("{} to hit {}", blow.chance, describe_speed(blow.speed));
            if blow.is_reaction {
                odds += ", as a reaction";
            }
            if blow.cover > 0 {
                odds += &format!(", against {}% cover", blow.cover);
            }
            let (unit, victim) = (name(unit), name(victim));
            if hit {
                let arithmetic = damage_arithmetic(blow);
                format!("{unit} hits {friend}{victim} for {} ({arithmetic}{odds}).", blow.damage)
            } else {
                format!("{unit} misses {friend}{victim} ({odds}).")
            }
        }
        Event::Cast { unit, spell, cell } => {
            format!("{} casts {} on {cell}.", name(unit), rules.spell(spell).name)
        }
        Event::Affected { victim, spell, damage, .. } => {
            affected(&name(victim), rules.spell(spell), damage, "heals")
        }
        Event::Exposed { unit, at, damage, heal } => {
            let effect = match (damage, heal) {
                (_, 0) => format!("takes {damage} damage"),
                (0, _) => format!("heals up to {heal}"),
                _ => format!("takes {damage} damage and heals up to {heal}"),
            };
            format!("{} {effect} from the {}.", name(unit), terrain(at))
        }
        Event::Died { unit, .. } => format!("{} falls.", name(unit)),
        Event::Escaped { unit, at } => format!("{} escapes by the exit at {at}.", name(unit)),
        Event::BaseHeld { team, rounds, hold } => {
            format!(
                "The base of {} is being taken: round {rounds} of {hold}.",
                rules.teams[team.index()]
            )
        }
        Event::Captured { team } => {
            format!("The base of {} is captured.", rules.teams[team.index()])
        }
        Event::Decided { goal } => super::goals::decision(rules, goal),
        Event::Said { text } => format!("\"{}\"", rules.text(text).replace('\n', " ")),
        Event::Arrived { unit, at } => format!("{} arrives at {at}.", name(unit)),
        Event::Defeated { team } => clause(rules.team_name(team), "is defeated."),
    }
}

fn affected(victim: &str, spell: &Spell, damage: u32, heals: &str) -> String {
    let effects = spell.worded_effects(damage, heals);
    format!("The {} reaches {victim}: {effects}.", spell.name)
}

fn describe_speed(speed: i32) -> String {
    match speed {
        0 => "at rest".into(),
        1.. => format!("closing at +{speed}"),
        _ => format!("parting at {speed}"),
    }
}

/// How the damage came about, unless it is just the weapon's.
fn damage_arithmetic(blow: Blow) -> String {
    match (blow.percent, blow.armor) {
        (100, 0) => String::new(),
        (100, armor) => format!("{} - {armor} armor; ", blow.base),
        (percent, 0) => format!("{} x {percent}%; ", blow.base),
        (percent, armor) => format!("{} x {percent}% - {armor} armor; ", blow.base),
    }
}

/// The unit that acted in an event, and the one that it concerns.
pub fn subjects(event: &Event) -> [Option<UnitId>; 2] {
    match *event {
        Event::Moved { unit, swapped_with: other, .. }
        | Event::Shot { unit, victim: other, .. } => [Some(unit), other],
        Event::Blocked { unit, by: Obstacle::Unit(other), .. }
        | Event::LostContest { unit, to: other, .. }
        | Event::Fizzled { unit, attack: Attack { target: Target::Unit(other), .. }, .. }
        | Event::Struck { unit, victim: other, .. }
        | Event::Affected { unit, victim: other, .. } => [Some(unit), Some(other)],
        Event::Blocked { unit, .. }
        | Event::Fizzled { unit, .. }
        | Event::Misfired { unit, .. }
        | Event::Cast { unit, .. }
        | Event::Exposed { unit, .. }
        | Event::Arrived { unit, .. }
        | Event::Died { unit, .. }
        | Event::Escaped { unit, .. } => [Some(unit), None],
        Event::BaseHeld { .. }
        | Event::Captured { .. }
        | Event::Decided { .. }
        | Event::Said { .. }
        | Event::Defeated { .. } => [None, None],
    }
}

impl Spell {
    /// What it does to one unit, if it deals that much `damage`.
    #[cfg(feature = "client")]
    pub(crate) fn effects(&self, damage: u32) -> String {
        self.worded_effects(damage, "heals")
    }

    fn worded_effects(&self, damage: u32, heals: &str) -> String {
        let mut effects = Vec::new();
        if damage > 0 {
            effects.push(format!("{damage} damage"));
        }
        if self.heal > 0 {
            effects.push(format!("{heals} {}", self.heal));
        }
        if let Some(change) = self.change {
            let changed = change.amounts().into_iter().filter(|&(_, amount)| amount != 0);
            let changed: Vec<_> =
                changed.map(|(stat, amount)| format!("{stat} {amount:+}")).collect();
            effects.push(format!("{} for {}", changed.join(", "), count(change.rounds, "round")));
        }
        effects.join(", ")
    }
}

impl TerrainKind {
    /// Its name, and what it does.
    pub(crate) fn describe(&self) -> String {
        match self.traits().join(", ") {
            none if none.is_empty() => self.name.clone(),
            traits => format!("{}: {traits}", self.name),
        }
    }

    pub(crate) fn traits(&self) -> Vec<String> {
        let traits = [
            (self.solid, "cannot be entered".into()),
            (
                self.enter > 0 && !self.solid,
                format!("{} more to enter", count(self.enter, "point")),
            ),
            (self.cover > 0, format!("{}% cover", self.cover)),
            (self.damage > 0, format!("{} damage a round", self.damage)),
            (self.heal > 0, format!("heals {} a round", self.heal)),
            (self.opaque, "blocks sight".into()),
        ];
        traits.into_iter().filter(|(has, _)| *has).map(|(_, words)| words).collect()
    }
}

impl Tactics {
    /// An event as a sentence for the window, with its `name` for each unit. It differs from [`narrate`], which keeps the first
    /// release's words, in being true of healing at full health.
    #[cfg(any(feature = "client", test))]
    pub(crate) fn caption(&self, event: &Event, name: &dyn Fn(UnitId) -> String) -> String {
        let Event::Affected { victim, spell, damage, .. } = *event else {
            return tell(self, event, name);
        };
        affected(&name(victim), self.spell(spell), damage, "heals up to")
    }

    pub(crate) fn verb(&self, action: Action) -> String {
        match action {
            Action::Melee => "strike".into(),
            Action::Shoot => "shoot".into(),
            Action::Cast(spell) => format!("cast {}", self.spell(spell).name),
        }
    }

    /// How the battle is won.
    pub(crate) fn objective(&self, battle: &Battle) -> String {
        let goal = match &self.victory {
            Victory::Annihilation => "Be the last team standing.".into(),
            Victory::Capture { hold, .. } => {
                format!("Hold an enemy base for {}.", count(*hold, "round"))
            }
            Victory::Breakout { team, need, .. } => {
                format!(
                    "{} must bring {need} to an exit ({} so far).",
                    self.teams[team.index()],
                    battle.escaped()
                )
            }
        };
        let limit = self.settings.round_limit;
        match self.settings.at_limit {
            AtLimit::Draw => format!("{goal} After round {limit} it is a draw."),
            AtLimit::MostHp => format!("{goal} After round {limit}, most hit points wins."),
            AtLimit::Team(team) => {
                format!("{goal} After round {limit}, {}.", clause(self.team_name(team), "wins"))
            }
        }
    }
}
