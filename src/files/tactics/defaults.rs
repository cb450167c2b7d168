//! What a field is when a file leaves it out, unless that is zero or follows from other fields.

use super::{
    Catalogue,
    draft::{AtLimit, Draft, Kind, Rules, Spell, Terrain, Victory},
    kinds::default_icon,
    terrain::default_look,
};
use crate::{
    files::{
        checks::tidy,
        draft::{Keyword, drop_default},
    },
    rules::tactics::{Affects, Palette, Stance},
};

pub const SPEED_DAMAGE: u32 = 50;
pub const SPEED_MISS: u32 = 25;
pub const ROUND_LIMIT: u32 = 200;
pub const POINTS: u32 = 2;
pub const MOVE_COST: u32 = 1;
pub const ACCURACY: u32 = 90;
pub const MELEE_COST: u32 = 1;
pub const SHOT_COST: u32 = 2;
pub const MIN_RANGE: u32 = 1;
pub const LAUNCH: u32 = 95;
pub const SPREAD: u32 = 25;
pub const SPELL_COST: u32 = 2;
pub const HOLD: u32 = 1;
pub const NEED: u32 = 1;

impl Draft {
    /// Of a weapon that has none of its own.
    pub fn speed_damage(&self) -> u32 {
        self.rules.as_ref().and_then(|rules| rules.speed_damage).unwrap_or(SPEED_DAMAGE)
    }

    /// Unsets each field without which the scenario is the same.
    pub fn drop_defaults(&mut self, catalogue: &Catalogue) {
        drop_default(&mut self.description, String::new());
        drop_keyword(&mut self.palette, Palette::default_for(&tidy(&self.name)).name());
        self.map.drop_defaults();
        if let Some(rules) = &mut self.rules {
            drop_default(&mut rules.speed_damage, SPEED_DAMAGE);
            drop_default(&mut rules.speed_miss, SPEED_MISS);
            drop_default(&mut rules.round_limit, ROUND_LIMIT);
            drop_default(&mut rules.at_limit, AtLimit::Draw);
        }
        drop_default(&mut self.rules, Rules::default());
        self.drop_defaults_of_definitions(catalogue);
        for player in &mut self.players {
            drop_default(&mut player.team, player.name.clone());
            for unit in &mut player.units {
                unit.hp.take_if(|hp| catalogue.kind(&unit.kind).is_some_and(|it| it.hp == *hp));
                drop_default(&mut unit.reserve, false);
                drop_default(&mut unit.stance, Stance::Attack);
            }
        }
        match &mut self.victory {
            Some(Victory::Capture { hold, .. }) => drop_default(hold, HOLD),
            Some(Victory::Breakout { need, .. }) => drop_default(need, NEED),
            Some(Victory::Annihilation) | None => self.victory = None,
        }
    }

    fn drop_defaults_of_definitions(&mut self, catalogue: &Catalogue) {
        for (symbol, terrain) in &mut self.terrain.0 {
            drop_defaults_of_terrain(terrain);
            if let Some(known) = catalogue.features.iter().find(|it| symbol.starts_with(it.symbol))
            {
                drop_keyword(&mut terrain.look, default_look(known).name());
            }
        }
        for (_, spell) in &mut self.spells.0 {
            drop_defaults_of_spell(spell);
        }
        let speed_damage = self.speed_damage();
        for (name, kind) in &mut self.kinds.0 {
            drop_defaults_of_kind(kind, speed_damage);
            if let Some(known) = catalogue.kind(name) {
                drop_keyword(&mut kind.icon, default_icon(known).name());
            }
        }
    }
}

fn drop_keyword(field: &mut Option<Keyword>, default: &str) {
    field.take_if(|word| word.0.eq_ignore_ascii_case(default));
}

fn drop_defaults_of_terrain(terrain: &mut Terrain) {
    for number in [&mut terrain.enter, &mut terrain.cover, &mut terrain.damage, &mut terrain.heal] {
        drop_default(number, 0);
    }
    drop_default(&mut terrain.solid, false);
    drop_default(&mut terrain.opaque, false);
}

fn drop_defaults_of_spell(spell: &mut Spell) {
    for number in [&mut spell.area, &mut spell.damage, &mut spell.heal] {
        drop_default(number, 0);
    }
    drop_default(&mut spell.cooldown, 0);
    drop_default(&mut spell.cost, SPELL_COST);
    drop_default(&mut spell.affects, Affects::All);
    if let Some(it) = &mut spell.change {
        for by in
            [&mut it.armor, &mut it.damage, &mut it.accuracy, &mut it.initiative, &mut it.points]
        {
            drop_default(by, 0);
        }
    }
}

fn drop_defaults_of_kind(kind: &mut Kind, speed_damage: u32) {
    drop_default(&mut kind.armor, 0);
    drop_default(&mut kind.initiative, 0);
    drop_default(&mut kind.points, POINTS);
    drop_default(&mut kind.move_cost, MOVE_COST);
    drop_default(&mut kind.moves, true);
    if let Some(weapon) = &mut kind.melee {
        drop_default(&mut weapon.accuracy, ACCURACY);
        drop_default(&mut weapon.cost, MELEE_COST);
        drop_default(&mut weapon.speed_damage, speed_damage);
    }
    if let Some(weapon) = &mut kind.ranged {
        drop_default(&mut weapon.min_range, MIN_RANGE);
        drop_default(&mut weapon.accuracy, ACCURACY);
        drop_default(&mut weapon.launch, LAUNCH);
        drop_default(&mut weapon.spread, SPREAD);
        drop_default(&mut weapon.cost, SHOT_COST);
        drop_default(&mut weapon.speed_damage, speed_damage);
    }
}
