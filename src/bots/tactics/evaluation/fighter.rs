//! A unit as it will begin the next round.

use crate::{
    bots::tactics::{context::Context, profile, side::Side},
    grid::Cell,
    rules::tactics::{Action, Battle, SpellId, Stance, UnitId},
};

/// What spells have done to a unit, or it has done with them, in the round being tried.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Magic {
    pub cast: Option<SpellId>,
    /// One bit for each spell that has reached it.
    pub touched: u16,
}

/// One way to do harm. All is 0 for a unit that cannot.
#[derive(Clone, Copy, Default)]
pub struct Threat {
    pub damage: f32,
    pub chance: f32,
}

impl Threat {
    /// The damage to expect against that much armor.
    #[inline]
    pub fn against(self, armor: f32) -> f32 {
        self.chance * (self.damage - armor).max(1.0)
    }
}

#[derive(Clone, Copy)]
pub struct Fighter {
    pub id: UnitId,
    pub side: Side,
    pub at: Cell,
    /// The chance that it lives.
    pub alive: f32,
    pub hp: f32,
    pub full: f32,
    pub armor: f32,
    pub initiative: f32,
    pub melee: Threat,
    /// The better of its shot and its spells that are ready.
    pub missile: Threat,
    pub min_range: u32,
    pub range: u32,
    /// Whether that missile has an area.
    pub blasts: bool,
    /// The most that a spell that is ready heals.
    pub heal: f32,
    /// The share of its spells that are ready.
    pub readiness: f32,
    pub moves: bool,
    /// Whether it has the points to step and to strike in one round.
    pub charges: bool,
    pub is_leashed: bool,
    pub is_ward: bool,
    pub firepower: f32,
    pub strength: f32,
}

impl Fighter {
    /// `battle` is the position before the round.
    pub fn new(
        context: &Context<'_>,
        battle: &Battle,
        id: UnitId,
        side: Side,
        magic: Magic,
    ) -> Self {
        let (rules, profile) = (context.rules, context.profile(id));
        let kind = rules.kind(id);
        let (mut armor, mut points, mut initiative) =
            (kind.armor as i32, kind.points as i32, kind.initiative as i32);
        let (mut damage, mut accuracy) = (0, 0);
        let lasting = rules.changes(battle, id).filter(|&(_, rounds)| rounds > 1);
        let changing = lasting.fold(magic.touched, |bits, (spell, _)| bits | 1 << spell.0);
        for spell in rules.spell_ids().filter(|spell| changing & 1 << spell.0 != 0) {
            if let Some(change) = rules.spell(spell).change {
                armor += change.armor;
                points += change.points;
                initiative += change.initiative;
                damage += change.damage;
                accuracy += change.accuracy;
            }
        }
        let points = points.max(0) as u32;
        let threat = |base: u32, percent: u32| Threat {
            damage: base.saturating_add_signed(damage) as f32,
            chance: percent.saturating_add_signed(accuracy).min(100) as f32 / 100.0,
        };
        let stance = battle.stance(id);
        let moves = kind.moves && kind.move_cost <= points && stance != Stance::Hold;
        let melee = kind.melee.filter(|weapon| weapon.cost <= points);
        let mut fighter = Self {
            id,
            side,
            at: Cell::default(),
            alive: 1.0,
            hp: battle.unit(id).map_or(1.0, |unit| unit.hp as f32),
            full: kind.hp as f32,
            armor: armor.max(0) as f32,
            initiative: initiative.max(0) as f32,
            melee: melee.map(|it| threat(it.damage, it.accuracy)).unwrap_or_default(),
            missile: Threat::default(),
            min_range: 0,
            range: 0,
            blasts: false,
            heal: 0.0,
            readiness: 0.0,
            moves,
            charges: moves && melee.is_some_and(|it| it.cost + kind.move_cost <= points),
            is_leashed: stance != Stance::Attack,
            is_ward: context.goals(rules.team(id)).wards.contains(&id),
            firepower: profile.firepower,
            strength: profile.strength,
        };
        if let Some(weapon) = kind.ranged.filter(|weapon| weapon.cost <= points) {
            fighter.missile = threat(weapon.damage, weapon.accuracy);
            fighter.missile.chance *= profile::usual_arrival(rules.grid.adjacency(), &weapon);
            (fighter.min_range, fighter.range) = (weapon.min_range, weapon.range);
        }
        for &id_of_spell in &kind.spells {
            let spell = rules.spell(id_of_spell);
            let is_ready = match magic.cast {
                Some(cast) if cast == id_of_spell => spell.cooldown == 0,
                _ => rules.cooldown(battle, id, id_of_spell) <= 1,
            };
            if !is_ready {
                continue;
            }
            fighter.readiness += 1.0 / kind.spells.len() as f32;
            if rules.reach(kind, Action::Cast(id_of_spell)).is_some_and(|it| it.cost <= points) {
                fighter.heal = fighter.heal.max(spell.heal as f32);
                let missile = Threat { chance: 1.0, ..threat(spell.damage, 0) };
                if spell.damage > 0 && missile.against(0.0) > fighter.missile.against(0.0) {
                    fighter.missile = missile;
                    fighter.blasts = spell.area > 0;
                    fighter.min_range = 0;
                    fighter.range = if spell.range == 0 { spell.area } else { spell.range };
                }
            }
        }
        fighter
    }

    /// Its strength, less what its wounds have taken.
    pub fn might(&self) -> f32 {
        self.alive * self.strength * (self.hp / self.full).sqrt()
    }
}
