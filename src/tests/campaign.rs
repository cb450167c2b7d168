//! The built-in campaign can be won, medals and all, and not by waiting.

use std::{collections::BTreeSet, fs, path::PathBuf};

use crate::{
    bots,
    files::{
        Document, Setup,
        campaign::{Army, Campaign, PLAYER, Victory},
        record::Opened,
    },
    rules::{
        Match, Seed,
        tactics::{OrderQueue, Orders, Tactics},
    },
    standing,
};

fn built_in() -> Campaign {
    Document::open("campaign".as_ref()).unwrap().campaign(&Setup::default()).unwrap()
}

/// The army of a player who has lost nobody, and always taken the first choice or always the last.
fn whole_army(campaign: &Campaign, chapter: usize, takes_last: bool) -> Army {
    let mut army = campaign.army.clone();
    for earlier in &campaign.chapters[..chapter] {
        let mut offered = earlier.choices.iter().filter(|choice| army.may_take(choice));
        let choice = if takes_last { offered.next_back() } else { offered.next() };
        army.enlist(&choice.unwrap().member);
    }
    army
}

/// A kept record, which must be of today's battle: its chapter, its army and what it won.
fn open_record(campaign: &Campaign, path: &PathBuf) -> (usize, Army, Victory) {
    let loaded = Opened::file(path).unwrap().load::<Tactics>().unwrap();
    let rules = loaded.game.rules();
    let index = campaign.chapters.iter().position(|it| it.name == rules.header.name).unwrap();
    let chosen = campaign.chapters[..index].iter().flat_map(|it| &it.choices).map(|it| &it.member);
    let possible = campaign.army.members().iter().chain(chosen);
    let fielded = possible.filter(|member| {
        let unit = rules.unit_named(&member.id);
        unit.is_some_and(|it| {
            rules.display_name(it) == member.name && rules.kind(it).name == member.kind
        })
    });
    let army: Army = fielded.cloned().collect();
    assert!(campaign.stage(index, &army).unwrap() == **rules, "{path:?} is of another battle");
    let enemy = rules.header.seats[1].preferred.unwrap();
    assert_eq!(loaded.history.first_seats[1], enemy, "{path:?}");
    (index, army, campaign.recorded_victory(index, &loaded).unwrap())
}

fn kept_records(campaign: &Campaign) -> Vec<(usize, Army, Victory)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/campaign")).unwrap();
    folder.map(|entry| open_record(campaign, &entry.unwrap().path())).collect()
}

#[test]
fn every_medal_has_been_earned_in_a_kept_record() {
    let campaign = built_in();
    let records = kept_records(&campaign);
    for (index, chapter) in campaign.chapters.iter().enumerate() {
        let wins = records.iter().filter(|(of, ..)| *of == index);
        let earned = BTreeSet::from_iter(wins.flat_map(|(.., victory)| victory.medals.clone()));
        assert_eq!(earned, chapter.medals.iter().map(|it| it.text()).collect(), "{}", chapter.name);
    }
}

/// That is weaker than any that can reach a battle, since two promotions of hers cannot be refused.
#[test]
fn every_battle_has_been_won_by_the_leader_as_she_starts_and_stand_ins() {
    let campaign = built_in();
    let records = kept_records(&campaign);
    for (index, chapter) in campaign.chapters.iter().enumerate() {
        let sure = campaign.army.members().iter().filter(|it| it.is_leader || index == 0);
        let weakest: Army = sure.cloned().collect();
        let is_won = records.iter().any(|(of, army, _)| *of == index && *army == weakest);
        assert!(is_won, "{}", chapter.name);
    }
}

/// Whether the player wins with no orders at all, or with units that defend themselves.
fn wins_by_waiting(rules: Tactics, seed: Seed, defends: bool) -> bool {
    let (mut game, no_plan) = (Match::<Tactics>::new(rules), OrderQueue::default());
    while game.outcome().is_none() {
        let (rules, battle) = (game.rules(), game.state());
        let mut turn =
            bots::turn(&game, seed, |seat| rules.header.seats[seat.index()].preferred?.bot());
        let own = battle.units().filter(|&(unit, _)| rules.owner(unit) == PLAYER);
        let plans = own.map(|(unit, _)| (unit, &no_plan)).collect();
        let orders =
            if defends { standing::orders(rules, battle, &plans) } else { Orders::default() };
        turn.orders.push((PLAYER, orders));
        game.play(&turn, &mut ()).unwrap();
    }
    game.outcome().unwrap().winners.contains(&PLAYER)
}

#[test]
fn doing_nothing_wins_no_battle() {
    let campaign = built_in();
    for (index, chapter) in campaign.chapters.iter().enumerate() {
        for seed in 0..6 {
            let rules =
                campaign.stage(index, &whole_army(&campaign, index, seed % 2 == 0)).unwrap();
            assert!(!wins_by_waiting(rules, Seed(seed), seed > 0), "{}, seed {seed}", chapter.name);
        }
    }
}
