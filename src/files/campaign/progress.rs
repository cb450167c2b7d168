//! How far a player has come. The army is not stored, but follows from the battles won.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Army, Campaign, Choice, Victory};
use crate::{files::Format, rules::tactics::Tactics};

/// Battles go by their names, so that it outlasts changes to the campaign's file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    won: BTreeMap<String, Won>,
    /// The texts of each battle's. They outlast a new start.
    medals: BTreeMap<String, BTreeSet<String>>,
    attempts: BTreeMap<String, Attempt>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Won {
    /// The members who have died in every win of it.
    fallen: BTreeSet<String>,
    chosen: Option<Chosen>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Chosen {
    name: String,
    kind: String,
}

impl Chosen {
    fn of(Choice { member, .. }: &Choice) -> Self {
        Self { name: member.name.clone(), kind: member.kind.clone() }
    }
}

/// The latest match of a battle, whether or not it is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The campaign's path, or its name if it is built in.
    campaign: String,
    /// A hash of the battle as staged. Any match of that counts, such as a restart.
    scenario: String,
    record: Option<String>,
}

impl Attempt {
    pub fn new(campaign: &Path, rules: &Tactics, record: Option<&Path>) -> Self {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        Self { campaign: text(campaign), scenario: hash(rules), record: record.map(text) }
    }
}

/// That a match belongs to a campaign.
pub struct Claim {
    pub campaign: PathBuf,
    /// If not, it only has the same scenario.
    pub is_its_record: bool,
}

fn hash(rules: &Tactics) -> String {
    blake3::hash(rules.write().as_bytes()).to_hex()[..32].into()
}

impl Progress {
    /// The first chapter that has not been won; after the last, their number.
    pub fn next_chapter(&self, campaign: &Campaign) -> usize {
        campaign.chapters.iter().take_while(|it| self.won.contains_key(&it.name)).count()
    }

    pub fn has_medal(&self, battle: &str, text: &str) -> bool {
        self.medals.get(battle).is_some_and(|medals| medals.contains(text))
    }

    pub fn fallen_in(&self, battle: &str) -> impl Iterator<Item = &str> {
        self.won.get(battle).into_iter().flat_map(|won| won.fallen.iter().map(String::as_str))
    }

    /// The army that goes into that chapter.
    pub fn army_before(&self, campaign: &Campaign, chapter: usize) -> Army {
        let Some(previous) = chapter.checked_sub(1) else { return campaign.army.clone() };
        let mut army = self.army_after(campaign, previous);
        if let Some(choice) = self.chosen(campaign, previous, &army) {
            army.enlist(&choice.member);
        }
        army
    }

    /// Those who come out of it, before the choice.
    pub fn army_after(&self, campaign: &Campaign, chapter: usize) -> Army {
        let mut army = self.army_before(campaign, chapter);
        if let Some(won) = self.won.get(&campaign.chapters[chapter].name) {
            army.lose(&won.fallen);
        }
        army
    }

    /// A choice lapses if the army can no longer take it, as when the recruit's place is its first
    /// holder's again.
    fn chosen<'a>(
        &self,
        campaign: &'a Campaign,
        chapter: usize,
        army: &Army,
    ) -> Option<&'a Choice> {
        let chapter = &campaign.chapters[chapter];
        let chosen = self.won.get(&chapter.name)?.chosen.as_ref()?;
        chapter.choices.iter().find(|it| Chosen::of(it) == *chosen && army.may_take(it))
    }

    /// What there is still to choose from after that chapter.
    pub fn open_choices<'a>(&self, campaign: &'a Campaign, chapter: usize) -> Vec<&'a Choice> {
        let army = self.army_after(campaign, chapter);
        let is_won = self.won.contains_key(&campaign.chapters[chapter].name);
        if !is_won || self.chosen(campaign, chapter, &army).is_some() {
            return Vec::new();
        }
        campaign.chapters[chapter].choices.iter().filter(|it| army.may_take(it)).collect()
    }

    pub fn begin(&mut self, battle: &str, attempt: Attempt) {
        self.attempts.insert(battle.into(), attempt);
    }

    pub fn latest_record(&self, battle: &str) -> Option<PathBuf> {
        self.attempts.get(battle)?.record.as_ref().map(PathBuf::from)
    }

    /// If a match with those `rules` and that `record` is one of its battles.
    pub fn claim(&self, rules: &Tactics, record: Option<&Path>) -> Option<Claim> {
        let attempt = self.attempts.get(&rules.header.name)?;
        // The record tells too, in case a later release writes the same scenario in other words.
        let is_its_record = record.is_some() && attempt.record.as_deref().map(Path::new) == record;
        (is_its_record || attempt.scenario == hash(rules))
            .then(|| Claim { campaign: attempt.campaign.clone().into(), is_its_record })
    }

    /// Winning again loses nothing: medals add up, and whoever lives this time is back.
    pub fn add_victory(&mut self, battle: &str, Victory { medals, fallen }: &Victory) {
        self.medals.entry(battle.into()).or_default().extend(medals.iter().cloned());
        let first = Won { fallen: fallen.clone(), chosen: None };
        self.won.entry(battle.into()).or_insert(first).fallen.retain(|name| fallen.contains(name));
    }

    pub fn choose(&mut self, battle: &str, choice: &Choice) {
        if let Some(won) = self.won.get_mut(battle) {
            won.chosen = Some(Chosen::of(choice));
        }
    }

    pub fn start_again(&mut self) {
        (self.won, self.attempts) = Default::default();
    }
}
