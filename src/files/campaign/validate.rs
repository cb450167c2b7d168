//! The only way from a campaign's draft to one that can be played.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Army, Campaign, Chapter, Choice, Medal, Member, Speech,
    draft::{self, Draft},
    rehearsal::try_armies,
};
use crate::{
    files::{
        Document, Error, Scenery, Setup, Source, builtin,
        checks::MILLION,
        findings::Spot,
        map::Map,
        paths::{self, Fault},
        tactics::Editable,
    },
    grid::Cell,
    rules::{Ruleset, tactics::Tactics},
};

const MAX_BATTLES: usize = 30;
const MAX_ARMY: usize = 32;
const MAX_LINES: usize = 20;
const MAX_MEDALS: usize = 3;
const MAX_CHOICES: usize = 16;
const MAX_GOAL: usize = 200;
/// Each battle is validated again for every member who could be in it.
const MAX_UNITS: usize = 1000;
const MAX_SIDE: u16 = 256;
/// The battles on one line of the map that a campaign gets if it has none.
const BATTLES_IN_A_LINE: u16 = 5;

/// Everyone who has been named so far, as they were first.
type Roster = BTreeMap<String, Member>;

impl Draft {
    /// The scenarios' own mistakes go to the `document`.
    pub fn validate(
        &self,
        document: &Document,
        setup: &Setup,
        spot: &Spot<'_>,
    ) -> Option<Campaign> {
        let header = spot.header(&self.name, self.description.as_deref(), Vec::new());
        let battles = spot.field("battles");
        battles.limit(self.battles.len(), MAX_BATTLES, "battles")?;
        if self.battles.is_empty() {
            battles.error("a campaign needs at least one battle");
        }
        let map = self.map.clone().unwrap_or_else(|| plain_map(self.battles.len() as u16));
        let scenery = Scenery::validate(&map, self.palette.as_ref(), spot);
        let mut roster = Roster::new();
        let army = check_army(&self.army, &mut roster, &spot.field("army"))?;

        let mut chapters: Vec<Chapter> = Vec::new();
        for (index, (spot, draft)) in (0..).zip(battles.items(&self.battles)) {
            let at = draft.at.unwrap_or(plain_place(index));
            if scenery.as_ref().is_some_and(|scenery| !scenery.grid.contains(at)) {
                spot.field("at").error(format!("this battle is off the campaign's map, at {at}"));
            }
            let Some(chapter) = draft.validate(at, &mut roster, document, setup, &spot) else {
                continue;
            };
            if chapters.iter().any(|other| other.name == chapter.name) {
                let cause = format!("two battles are named `{}`", chapter.name);
                spot.field("scenario").error_with(cause, "progress is stored by their names");
            }
            chapters.push(chapter);
        }
        if spot.any_errors() || document.has_errors() {
            return None;
        }
        let places = roster.into_iter().map(|(name, member)| (name, member.id)).collect();
        let (name, description) = (header.name, header.description);
        let campaign = Campaign { name, description, scenery: scenery?, army, chapters, places };
        (0..campaign.chapters.len()).try_for_each(|it| try_armies(&campaign, it, spot))?;
        Some(campaign)
    }
}

fn plain_map(battles: u16) -> Map {
    let lines = battles.div_ceil(BATTLES_IN_A_LINE).max(1);
    Map { size: Some((3 * BATTLES_IN_A_LINE, 3 * lines + 2)), ..Map::default() }
}

/// To and fro, as a field is ploughed.
fn plain_place(index: u16) -> Cell {
    let (line, along) = (index / BATTLES_IN_A_LINE, index % BATTLES_IN_A_LINE);
    let along = if line.is_multiple_of(2) { along } else { BATTLES_IN_A_LINE - 1 - along };
    Cell::new(3 * along + 1, 3 * line + 2)
}

fn check_army(members: &[draft::Member], roster: &mut Roster, spot: &Spot<'_>) -> Option<Army> {
    spot.limit(members.len(), MAX_ARMY, "members")?;
    let mut army = Army::default();
    for (spot, draft::Member { id, name, kind, leader }) in spot.items(members) {
        let Some(member) = check_member([id, name, kind], *leader, roster, &spot) else { continue };
        if army.in_place(&member.id).is_some() {
            spot.field("id").error(format!("two members have the id `{}`", member.id));
        }
        army.enlist(&member);
    }
    Some(army)
}

fn check_member(
    [id, name, kind]: [&str; 3],
    is_leader: bool,
    roster: &mut Roster,
    spot: &Spot<'_>,
) -> Option<Member> {
    let (id, name, kind) =
        (spot.field("id").name(id), spot.field("name").name(name), spot.field("kind").name(kind));
    let member = Member { id: id?, name: name?, kind: kind?, is_leader };
    if roster.insert(member.name.clone(), member.clone()).is_some() {
        spot.field("name").error(format!("two members are named `{}`", member.name));
    }
    Some(member)
}

impl draft::Chapter {
    fn validate(
        &self,
        at: Cell,
        roster: &mut Roster,
        campaign: &Document,
        setup: &Setup,
        spot: &Spot<'_>,
    ) -> Option<Chapter> {
        let before = check_story(&self.before, &spot.field("before"));
        let after = check_story(&self.after, &spot.field("after"));
        let medals = check_medals(&self.medals, &spot.field("medals"));
        let choices = check_choices(&self.choices, roster, &spot.field("choices"));
        let source = find_scenario(&self.scenario, campaign, &spot.field("scenario"))?;
        let folder = source.folder.clone();
        let (name, scenario) = read_scenario(source, campaign, setup, &spot.field("scenario"))?;
        let (before, after, medals, choices) = (before?, after?, medals?, choices?);
        Some(Chapter { name, at, before, after, medals, choices, folder, scenario })
    }
}

fn check_story(story: &[draft::Speech], spot: &Spot<'_>) -> Option<Vec<Speech>> {
    spot.limit(story.len(), MAX_LINES, "lines")?;
    let check = |(spot, speech): (Spot<'_>, &draft::Speech)| {
        let who = speech.who.as_ref().and_then(|name| spot.field("who").name(name));
        Some(Speech { who, say: spot.field("say").prose(&speech.say)? })
    };
    Some(spot.items(story).filter_map(check).collect())
}

fn check_medals(medals: &[draft::Medal], spot: &Spot<'_>) -> Option<Vec<Medal>> {
    spot.limit(medals.len(), MAX_MEDALS, "medals")?;
    let (mut checked, mut texts) = (Vec::new(), BTreeSet::new());
    for (spot, medal) in spot.items(medals) {
        let medal = match medal {
            draft::Medal::Victory => Medal::Victory,
            draft::Medal::Within(rounds) => {
                Medal::Within(spot.item(0).within(*rounds, 1..=MILLION)?)
            }
            draft::Medal::NobodyLost => Medal::NobodyLost,
            draft::Medal::Goal(text, when) => {
                Medal::Goal(spot.item(0).line(text, MAX_GOAL, "a goal")?, when.clone())
            }
        };
        if !texts.insert(medal.text()) {
            spot.error("this medal is listed twice");
        }
        checked.push(medal);
    }
    Some(checked)
}

fn check_choices(
    choices: &[draft::Choice],
    roster: &mut Roster,
    spot: &Spot<'_>,
) -> Option<Vec<Choice>> {
    spot.limit(choices.len(), MAX_CHOICES, "choices")?;
    let earlier = roster.clone();
    let check = |(spot, choice): (Spot<'_>, &draft::Choice)| {
        let (member, say) = match choice {
            draft::Choice::Recruit { id, name, kind, say } => {
                (check_member([id, name, kind], false, roster, &spot)?, say)
            }
            draft::Choice::Promote { name, kind, say } => {
                let names = roster.keys().map(String::as_str);
                let place = spot.field("name").reference("member", name, names)?;
                let kind = spot.field("kind").name(kind)?;
                (Member { kind, ..roster.values().nth(place)?.clone() }, say)
            }
        };
        let say = say.as_ref().and_then(|say| spot.field("say").prose(say)).unwrap_or_default();
        let recruits = matches!(choice, draft::Choice::Recruit { .. });
        if recruits && earlier.values().any(|it| it.is_leader && it.id == member.id) {
            spot.field("id").warn("this is never offered: a leader's place is never empty");
        } else if !recruits && !earlier.contains_key(&member.name) {
            spot.field("name").warn("this is never offered: they have not joined yet");
        }
        Some(Choice { member, recruits, say })
    };
    Some(spot.items(choices).filter_map(check).collect())
}

/// A file in the campaign's folder, or else the built-in scenario of that name.
fn find_scenario(name: &str, campaign: &Document, spot: &Spot<'_>) -> Option<Source> {
    let name = name.trim();
    let file = campaign.source.folder.as_ref().map(|folder| paths::locate(folder, name));
    if let Some(Ok(path)) = file {
        return Source::read(&path).inspect_err(|error| campaign.adopt_error(error)).ok();
    }
    let built_in = builtin::find(name);
    match file {
        _ if built_in.is_some() => {}
        Some(Err(fault @ Fault::Unreadable(_))) => {
            spot.error_with(fault.explain(name), "a battle's path is relative to the campaign");
        }
        Some(Err(fault)) => spot.error(fault.explain(name)),
        _ => spot.error_with("there is no such scenario", builtin::help_for(name)),
    }
    built_in
}

/// Its name and its draft, if it is a sound battle by itself.
fn read_scenario(
    source: Source,
    campaign: &Document,
    setup: &Setup,
    spot: &Spot<'_>,
) -> Option<(String, Editable)> {
    let blame = |error: &Error| {
        spot.error("this battle has a mistake of its own");
        campaign.adopt_error(error);
    };
    let document = Document::parse(source).inspect_err(blame).ok()?;
    if !document.holds(Tactics::NAME) {
        spot.error("a campaign's battle has to be a `Tactics` scenario");
        return None;
    }
    let rules: Tactics = document.scenario(setup).inspect_err(blame).ok()?;
    campaign.adopt(&document);
    spot.limit(rules.placements.len(), MAX_UNITS, "units in this battle")?;
    let side = rules.grid.width().max(rules.grid.height());
    spot.limit(side.into(), MAX_SIDE.into(), "cells along a side of this battle's map")?;
    if rules.puzzle.is_some() {
        spot.error("a puzzle is made for its own units, and cannot take in an army");
    }
    Some((rules.header.name, Editable::read(document.root())?))
}
