//! Finds the mistakes that show only once an army is put into a battle.

use super::{Army, Campaign, Chapter, Choice, Member, PLAYER};
use crate::files::{checks::tidy, findings::Spot};

/// Stages a battle with the fewest that can reach it, and then with each medal and each member.
pub fn try_armies(campaign: &Campaign, index: usize, spot: &Spot<'_>) -> Option<()> {
    let (chapter, battle) = (&campaign.chapters[index], |it| spot.field("battles").item(it));
    let try_out = |army: &Army, medals, spot: Spot<'_>, what: &str| {
        let staged = campaign.stage_with_medals(index, army, medals);
        let name = &chapter.name;
        spot.check(staged.map_err(|why| format!("`{name}` cannot be played with {what}: {why}")))
    };
    // Nobody can have fallen before the first.
    let sure = campaign.army.members().iter().filter(|member| member.is_leader || index == 0);
    let fewest: Army = sure.cloned().collect();
    try_out(&fewest, &[], battle(index).field("scenario"), "the fewest that can reach it")?;
    for (spot, medal) in battle(index).field("medals").items(&chapter.medals) {
        try_out(&fewest, std::slice::from_ref(medal), spot, "this medal");
    }

    let mut possible = Vec::from_iter(spot.field("army").items(campaign.army.members()));
    for (spot, member) in possible.iter().filter(|_| index == 0) {
        check_place(chapter, member, spot);
    }
    for (earlier, Chapter { choices, .. }) in campaign.chapters[..index].iter().enumerate() {
        for (spot, Choice { member, .. }) in battle(earlier).field("choices").items(choices) {
            if earlier + 1 == index {
                check_place(chapter, member, &spot);
            }
            possible.push((spot, member));
        }
    }
    for (spot, member) in possible {
        let mut army = fewest.clone();
        army.enlist(member);
        try_out(&army, &[], spot.field("kind"), "this member");
    }
    if index + 1 == campaign.chapters.len() && !chapter.choices.is_empty() {
        battle(index).field("choices").error("no battle comes after this one");
    }
    if spot.any_errors() { None } else { Some(()) }
}

/// Whoever has just joined or been promoted is in the next battle. They may sit out later ones.
fn check_place(next: &Chapter, Member { id, .. }: &Member, spot: &Spot<'_>) {
    let units = &next.scenario.draft.players[PLAYER.index()].units;
    if units.iter().all(|unit| tidy(&unit.id) != *id) {
        let cause = format!("the first player of `{}` has no unit with the id `{id}`", next.name);
        spot.field("id").error_with(cause, "a member takes the place of the unit with their `id`");
    }
}
