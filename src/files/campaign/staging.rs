//! Puts an army into a battle's scenario.

use super::{Army, Campaign, Medal, PLAYER};
use crate::{
    files::{
        checks::tidy,
        draft::Keyword,
        tactics::draft::{Condition, Draft, Effect, Trigger},
    },
    rules::{BotKind, Controller, Effort, Refusal, tactics::Tactics},
};

/// For an opponent whose `seat` names no bot.
const USUAL_BOT: Controller = Controller::Bot(BotKind::Search(Effort::Easy));

impl Campaign {
    /// The rules of that `chapter` for that `army`, with a `seat` for every player.
    pub fn stage(&self, chapter: usize, army: &Army) -> Result<Tactics, Refusal> {
        self.stage_with_medals(chapter, army, &self.chapters[chapter].medals)
    }

    pub(super) fn stage_with_medals(
        &self,
        chapter: usize,
        army: &Army,
        medals: &[Medal],
    ) -> Result<Tactics, Refusal> {
        let mut scenario = self.chapters[chapter].scenario.clone();
        self.field(army, &mut scenario.draft);
        for medal in medals {
            if let Medal::Goal(text, when) = medal {
                let (goal, when) = (Some(text.clone()), when.clone());
                scenario.draft.triggers.push(Trigger { goal, when, then: Vec::new() });
            }
        }
        seat_everyone(&mut scenario.draft);
        scenario.validate()
    }

    /// Where a place is empty, a unit with a name is left out, and one without stands in.
    fn field(&self, army: &Army, draft: &mut Draft) {
        let player = &mut draft.players[PLAYER.index()];
        let team = player.team().to_owned();
        player.units.retain_mut(|unit| {
            let id = tidy(&unit.id);
            let Some(member) = army.in_place(&id) else {
                return unit.name.is_none() || self.places.values().all(|place| *place != id);
            };
            (unit.name, unit.kind, unit.hp) =
                (Some(member.name.clone()), member.kind.clone(), None);
            if member.is_leader {
                draft.triggers.push(Trigger {
                    goal: Some(format!("{} must live", member.name)),
                    when: Condition::Dead(vec![member.id.clone()]),
                    then: vec![Effect::Lose(team.clone())],
                });
            }
            true
        });
    }
}

fn seat_everyone(draft: &mut Draft) {
    for (place, player) in draft.players.iter_mut().enumerate() {
        let named = player.seat.as_ref().and_then(|seat| seat.0.parse::<Controller>().ok());
        let bot = named.filter(|it| it.bot().is_some()).unwrap_or(USUAL_BOT);
        let controller = if place == PLAYER.index() { Controller::Human } else { bot };
        player.seat = Some(Keyword(controller.to_string()));
    }
}
