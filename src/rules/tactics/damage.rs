//! Stage three: all damage and healing land together, and spells take hold.

use std::mem::take;

use super::{Battle, Event, Round, Tactics, UnitId, branchless};
use crate::rules::Events;

impl Tactics {
    pub(super) fn land_damage(
        &self,
        battle: &mut Battle,
        round: &mut Round,
        events: &mut impl Events<Event>,
    ) {
        if self.grid.has_features() {
            self.apply_terrain(battle, round, events);
        }
        branchless::for_each_where(
            &round.hp_changes,
            battle,
            |_, &change| change != 0,
            |battle, index, &change| {
                let (id, unit) = (UnitId(index as u32), &mut battle.units[index]);
                unit.hp = self.hp_after(id, unit.hp, change);
                if unit.hp == 0 {
                    events.emit(|| Event::Died { unit: id, at: unit.at });
                    battle.remove(self, id);
                }
            },
        );
        round.hp_changes.fill(0);
        self.run_timers(battle, round);
        round.clear();
    }

    /// The hit points that a round's healing less its damage leaves.
    #[inline]
    pub(crate) fn hp_after(&self, unit: UnitId, hp: u32, change: i64) -> u32 {
        let most = if change > 0 { self.kind(unit).hp } else { hp };
        (i64::from(hp) + change).clamp(0, most.into()) as u32
    }

    fn run_timers(&self, battle: &mut Battle, round: &mut Round) {
        for (unit, new_changes) in self.unit_ids().zip(&mut round.new_changes) {
            let new_changes = take(new_changes);
            for spell in self.spell_ids() {
                let timers = &mut battle.timers[self.timer(unit, spell)];
                timers.cooldown = timers.cooldown.saturating_sub(1);
                timers.change = match self.spell(spell).change {
                    Some(change) if new_changes & (1 << spell.0) != 0 => change.rounds,
                    _ => timers.change.saturating_sub(1),
                };
            }
        }
        for (unit, spell) in round.casts.drain(..) {
            battle.timers[self.timer(unit, spell)].cooldown = self.spell(spell).cooldown;
        }
    }
}
