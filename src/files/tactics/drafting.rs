//! The draft of a scenario that has been validated: flattened, and with every default filled in.
//!
//! The fields of format 2 appear only where they are used, so that any other scenario is written in
//! format 1, which every release reads.

use super::{
    draft::{self, Draft},
    wire,
};
use crate::{
    files::{
        draft::{Keyword, unless},
        map::Map,
    },
    rules::{
        SeatId, TeamId,
        tactics::{
            Affects, AtLimit, Condition, Effect, Icon, Kind, Lesson, Palette, Prompt, Puzzle,
            Spell, Tactics, Task, TerrainKind, Trigger, UnitId, Victory, Who,
        },
    },
};

impl Draft {
    pub fn of(rules: &Tactics) -> Self {
        let palette = unless(rules.palette(), Palette::default_for(&rules.header.name));
        let mut draft = Self {
            format: None,
            name: rules.header.name.clone(),
            description: Some(rules.header.description.clone()),
            libraries: Vec::new(),
            map: Map::of(&rules.grid),
            palette: palette.map(|it| Keyword(it.name().into())),
            terrain: rules.terrains.iter().map(|it| (it.symbol.into(), terrain(it))).collect(),
            rules: Some(settings(rules)),
            spells: rules.spells.iter().map(|it| (it.name.clone(), spell(it))).collect(),
            kinds: rules.kinds.iter().map(|it| (it.name.clone(), kind(rules, it))).collect(),
            players: rules.header.seat_ids().map(|seat| player(rules, seat)).collect(),
            victory: Some(victory(rules)),
            triggers: rules.triggers.list.iter().map(|it| trigger(rules, it)).collect(),
            prompts: rules.prompts.iter().map(|it| prompt(rules, it)).collect(),
            puzzle: rules.puzzle.as_ref().map(|it| puzzle(rules, it)),
        };
        draft.format = Some(if draft.needs_format_2() { 2 } else { 1 });
        draft
    }

    fn needs_format_2(&self) -> bool {
        let new_icons =
            [Icon::Gate, Icon::Tower, Icon::Dagger, Icon::Crown, Icon::Ogre, Icon::Wolf, Icon::Ram]
                .map(Icon::name);
        let is_new_kind = |kind: &draft::Kind| {
            kind.moves.is_some()
                || kind.picture.is_some()
                || kind.melee.as_ref().is_some_and(|it| it.speed_damage.is_some())
                || kind.ranged.as_ref().is_some_and(|it| it.speed_damage.or(it.min_range).is_some())
                || kind.icon.as_ref().is_some_and(|icon| new_icons.contains(&icon.0.as_str()))
        };
        let is_new_unit = |unit: &draft::Unit| {
            unit.name.is_some() || unit.reserve.is_some() || unit.stance.is_some()
        };
        !self.terrain.0.is_empty()
            || self.palette.is_some()
            || !self.triggers.is_empty()
            || self.puzzle.is_some()
            || self.prompts.iter().any(|prompt| !prompt.lessons.is_empty())
            || self.rules.as_ref().is_some_and(|rules| rules.reaction.is_some())
            || self.spells.0.iter().any(|(_, spell)| spell.affects.is_some())
            || self.kinds.0.iter().any(|(_, kind)| is_new_kind(kind))
            || self.players.iter().any(|it| it.color.is_some() || it.units.iter().any(is_new_unit))
    }
}

fn team(rules: &Tactics, team: TeamId) -> String {
    rules.team_name(team).into()
}

fn ids(rules: &Tactics, units: &[UnitId]) -> Vec<String> {
    units.iter().map(|&unit| rules.name(unit).into()).collect()
}

fn terrain(terrain: &TerrainKind) -> draft::Terrain {
    draft::Terrain {
        name: terrain.name.clone(),
        enter: Some(terrain.enter),
        cover: Some(terrain.cover),
        damage: Some(terrain.damage),
        heal: Some(terrain.heal),
        solid: Some(terrain.solid),
        opaque: Some(terrain.opaque),
        look: Some(Keyword(terrain.look.name().into())),
        picture: terrain.picture.clone(),
    }
}

fn settings(rules: &Tactics) -> draft::Rules {
    let settings = rules.settings;
    draft::Rules {
        speed_damage: Some(settings.speed_damage),
        speed_miss: Some(settings.speed_miss),
        reaction: settings.reaction,
        round_limit: Some(settings.round_limit),
        at_limit: Some(match settings.at_limit {
            AtLimit::Draw => draft::AtLimit::Draw,
            AtLimit::MostHp => draft::AtLimit::MostHp,
            AtLimit::Team(defender) => draft::AtLimit::Team(team(rules, defender)),
        }),
        planning_seconds: rules.header.planning_seconds,
    }
}

fn spell(spell: &Spell) -> draft::Spell {
    draft::Spell {
        range: spell.range,
        cost: Some(spell.cost),
        area: Some(spell.area),
        cooldown: Some(spell.cooldown),
        damage: Some(spell.damage),
        heal: Some(spell.heal),
        change: spell.change.map(|change| draft::Change {
            rounds: change.rounds,
            armor: Some(change.armor),
            damage: Some(change.damage),
            accuracy: Some(change.accuracy),
            initiative: Some(change.initiative),
            points: Some(change.points),
        }),
        affects: unless(spell.affects, Affects::All),
    }
}

fn kind(rules: &Tactics, kind: &Kind) -> draft::Kind {
    draft::Kind {
        hp: kind.hp,
        armor: Some(kind.armor),
        initiative: Some(kind.initiative),
        points: Some(kind.points),
        move_cost: Some(kind.move_cost),
        moves: unless(kind.moves, true),
        melee: kind.melee.map(|weapon| draft::Melee {
            damage: weapon.damage,
            accuracy: Some(weapon.accuracy),
            cost: Some(weapon.cost),
            speed_damage: unless(weapon.speed_damage, rules.settings.speed_damage),
        }),
        ranged: kind.ranged.map(|weapon| draft::Ranged {
            damage: weapon.damage,
            range: weapon.range,
            min_range: unless(weapon.min_range, 1),
            accuracy: Some(weapon.accuracy),
            launch: Some(weapon.launch),
            spread: Some(weapon.spread),
            cost: Some(weapon.cost),
            speed_damage: unless(weapon.speed_damage, rules.settings.speed_damage),
        }),
        spells: kind.spells.iter().map(|&spell| rules.spell(spell).name.clone()).collect(),
        icon: Some(Keyword(kind.icon.name().into())),
        picture: kind.picture.clone(),
    }
}

fn player(rules: &Tactics, seat: SeatId) -> draft::Player {
    let own =
        rules.unit_ids().zip(&rules.placements).filter(|(_, placement)| placement.seat == seat);
    let units = own.map(|(id, placement)| draft::Unit {
        id: rules.name(id).into(),
        name: rules.display_names.get(&id).cloned(),
        kind: rules.kind(id).name.clone(),
        at: placement.at,
        hp: Some(placement.hp),
        reserve: unless(rules.is_reserve(id), false),
        stance: rules.stances.get(&id).copied(),
    });
    let player = &rules.header.seats[seat.index()];
    draft::Player {
        name: player.name.clone(),
        team: Some(team(rules, player.team)),
        color: player.color.map(|color| Keyword(color.name().into())),
        seat: player.preferred.map(|controller| Keyword(controller.to_string())),
        units: units.collect(),
    }
}

fn victory(rules: &Tactics) -> draft::Victory {
    match &rules.victory {
        Victory::Annihilation => draft::Victory::Annihilation,
        Victory::Capture { hold, .. } => {
            let base = |owner| (team(rules, owner), rules.base_of(owner));
            let bases = rules.team_ids().map(base).filter(|(_, cells)| !cells.is_empty());
            draft::Victory::Capture { bases: bases.collect(), hold: Some(*hold) }
        }
        Victory::Breakout { team: encircled, exits, need } => draft::Victory::Breakout {
            team: team(rules, *encircled),
            exits: exits.clone(),
            need: Some(*need),
        },
    }
}

fn trigger(rules: &Tactics, trigger: &Trigger) -> draft::Trigger {
    let effects = trigger.then.iter().map(|effect| match effect {
        Effect::Win(winner) => draft::Effect::Win(team(rules, *winner)),
        Effect::Lose(loser) => draft::Effect::Lose(team(rules, *loser)),
        Effect::Arrive(units) => draft::Effect::Arrive(ids(rules, units)),
        Effect::Say(text) => draft::Effect::Say(rules.text(*text).into()),
        Effect::Stance(units, stance) => draft::Effect::Stance(ids(rules, units), *stance),
    });
    draft::Trigger {
        goal: trigger.goal.map(|goal| rules.text(goal).into()),
        when: condition(rules, &trigger.when),
        then: effects.collect(),
    }
}

fn condition(rules: &Tactics, when: &Condition) -> draft::Condition {
    let each = |parts: &[Condition]| parts.iter().map(|part| condition(rules, part)).collect();
    match when {
        Condition::Round(round) => draft::Condition::Round(*round),
        Condition::Dead(units) => draft::Condition::Dead(ids(rules, units)),
        Condition::Hurt(unit, hp) => draft::Condition::Hurt(rules.name(*unit).into(), *hp),
        Condition::At(who, cells) => {
            let who = match *who {
                Who::Unit(unit) => draft::Who::Unit(rules.name(unit).into()),
                Who::Team(side) => draft::Who::Team(team(rules, side)),
            };
            draft::Condition::At(who, cells.clone())
        }
        Condition::Held(zone) => {
            let zone = &rules.triggers.zones[*zone];
            draft::Condition::Held(team(rules, zone.team), zone.cells.clone(), zone.rounds)
        }
        Condition::All(parts) => draft::Condition::All(each(parts)),
        Condition::Any(parts) => draft::Condition::Any(each(parts)),
    }
}

fn prompt(rules: &Tactics, prompt: &Prompt) -> draft::Prompt {
    draft::Prompt {
        lessons: prompt.lessons.iter().map(|it| lesson(rules, it)).collect(),
        say: prompt.say.clone(),
        mark: prompt.mark.clone(),
        orders: wire::encode(rules, &prompt.orders).into_iter().collect(),
    }
}

fn lesson(rules: &Tactics, lesson: &Lesson) -> draft::Lesson {
    let id = |unit| rules.name(unit).to_owned();
    let until = match lesson.until {
        Task::Read => draft::Task::Read,
        Task::Select(unit) => draft::Task::Select(id(unit)),
        Task::Walk(unit, cell) => draft::Task::Walk(id(unit), cell),
        Task::Attack(unit, target) => draft::Task::Attack(id(unit), id(target)),
        Task::WhatIf => draft::Task::WhatIf,
        Task::Guess(unit, target) => draft::Task::Guess(id(unit), id(target)),
    };
    draft::Lesson { say: lesson.say.clone(), until }
}

fn puzzle(rules: &Tactics, puzzle: &Puzzle) -> draft::Puzzle {
    let rounds = puzzle.rounds.iter().map(|it| wire::encode(rules, it).into_iter().collect());
    draft::Puzzle { hint: puzzle.hint.clone(), rounds: rounds.collect() }
}
