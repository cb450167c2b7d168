//! A scenario written out in full, so that no later change of a default can alter it.

use super::wire;
use crate::{
    files::{
        format::{commas, quote, write_header},
        map::write_grid,
    },
    rules::{
        SeatId, TeamId,
        tactics::{AtLimit, Kind, Prompt, Settings, Spell, Tactics, Victory},
    },
};

pub fn scenario(rules: &Tactics) -> String {
    format!(
        "Tactics({}, map: {}, rules: {}, spells: {{{}}}, kinds: {{{}}}, players: [{}], victory: {}, prompts: [{}])",
        write_header(&rules.header),
        write_grid(&rules.grid),
        settings(rules),
        commas(rules.spells.iter().map(spell)),
        commas(rules.kinds.iter().map(|it| kind(rules, it))),
        commas(rules.header.seat_ids().map(|seat| player(rules, seat))),
        victory(rules),
        commas(rules.prompts.iter().map(|it| prompt(rules, it))),
    )
}

/// For the types whose fields are named as in the file.
fn plain(value: &impl serde::Serialize) -> String {
    ron::to_string(value).expect("numbers and names are always valid RON")
}

fn team(rules: &Tactics, team: TeamId) -> String {
    quote(&rules.teams[team.index()])
}

fn settings(rules: &Tactics) -> String {
    let Settings { speed_damage, speed_miss, round_limit, at_limit } = rules.settings;
    let at_limit = match at_limit {
        AtLimit::Team(defender) => format!("Team({})", team(rules, defender)),
        keyword => format!("{keyword:?}"),
    };
    format!(
        "(speed_damage: {speed_damage}, speed_miss: {speed_miss}, round_limit: {round_limit}, \
         at_limit: {at_limit}, planning_seconds: {})",
        plain(&rules.header.planning_seconds)
    )
}

fn spell(spell: &Spell) -> String {
    format!("{}: {}", quote(&spell.name), plain(spell))
}

fn kind(rules: &Tactics, kind: &Kind) -> String {
    let Kind { hp, armor, initiative, points, move_cost, .. } = kind;
    format!(
        "{}: (hp: {hp}, armor: {armor}, initiative: {initiative}, points: {points}, move_cost: {move_cost}, \
         melee: {}, ranged: {}, spells: [{}], icon: {})",
        quote(&kind.name),
        plain(&kind.melee),
        plain(&kind.ranged),
        commas(kind.spells.iter().map(|&spell| quote(&rules.spell(spell).name))),
        quote(kind.icon.name()),
    )
}

fn player(rules: &Tactics, seat: SeatId) -> String {
    let units = rules.unit_ids().zip(&rules.placements).filter(|(_, it)| it.seat == seat).map(
        |(id, it)| {
            format!(
                "(id: {}, kind: {}, at: {}, hp: {})",
                quote(rules.name(id)),
                quote(&rules.kind(id).name),
                it.at,
                it.hp
            )
        },
    );
    let player = &rules.header.seats[seat.index()];
    let (name, team, seat) =
        (quote(&player.name), team(rules, player.team), plain(&player.preferred));
    format!("(name: {name}, team: {team}, seat: {seat}, units: [{}])", commas(units))
}

fn victory(rules: &Tactics) -> String {
    match &rules.victory {
        Victory::Annihilation => "Annihilation".into(),
        Victory::Capture { bases, hold } => {
            let mut entries = Vec::new();
            for owner in rules.team_ids() {
                let cells =
                    commas(bases.iter().filter(|&(_, &it)| it == owner).map(|(cell, _)| cell));
                if !cells.is_empty() {
                    entries.push(format!("{}: [{cells}]", team(rules, owner)));
                }
            }
            format!("Capture(hold: {hold}, bases: {{{}}})", commas(entries))
        }
        Victory::Breakout { team: encircled, exits, need } => {
            format!(
                "Breakout(team: {}, need: {need}, exits: [{}])",
                team(rules, *encircled),
                commas(exits)
            )
        }
    }
}

fn prompt(rules: &Tactics, prompt: &Prompt) -> String {
    let orders = plain(&wire::encode(rules, &prompt.orders));
    format!("(say: {}, mark: [{}], orders: {orders})", quote(&prompt.say), commas(&prompt.mark))
}
