//! A battle's name, its rules and its libraries.

use crate::{
    editor::form::Form,
    files::{
        Outline,
        draft::{Keyword, unless},
        tactics::{
            Draft, defaults,
            draft::{AtLimit, Rules},
            libraries::BUILT_IN,
        },
    },
    report::count,
};

pub const SPEED_DAMAGE: &str =
    "Damage added for each step of closing in, and taken off for parting";

pub fn page(form: &Form<'_>, draft: &mut Draft, outline: &Outline) {
    let name = draft.name.clone();
    super::title(form, &mut draft.name, &mut draft.description);
    // By default they follow from the name.
    if draft.name != name && draft.palette.is_none() {
        draft.palette = outline.palette.map(|palette| Keyword(palette.name().into()));
    }

    let mut rules = draft.rules.clone().unwrap_or_default();
    self::rules(&form.field("rules"), &mut rules, draft);
    if rules != draft.rules.clone().unwrap_or_default() {
        draft.rules = unless(rules, Rules::default());
    }
    let libraries =
        form.field("use").hint("Kinds, spells and terrain that the scenario need not define");
    libraries.toggles("Libraries", &mut draft.libraries, BUILT_IN.map(|(name, _)| name));

    const AS_TEXT: &str =
        "It follows its units as they are renamed. To alter it, edit the saved file as text.";
    if !draft.prompts.is_empty() {
        let (form, prompts) = (form.field("prompts"), count(draft.prompts.len() as u64, "prompt"));
        if form.heading(&format!("A tutorial of {prompts}"), &["Remove"]).is_some() {
            draft.prompts.clear();
        }
        form.note(AS_TEXT);
    }
    if let Some(puzzle) = &draft.puzzle {
        let (form, rounds) = (form.field("puzzle"), count(puzzle.rounds.len() as u64, "round"));
        if form.heading(&format!("A puzzle of {rounds}"), &["Remove"]).is_some() {
            draft.puzzle = None;
        }
        form.note(AS_TEXT);
    }
}

fn rules(form: &Form<'_>, rules: &mut Rules, draft: &Draft) {
    form.heading("Rules", &[]);
    form.field("round_limit").coarse().number_or(
        "Round limit",
        &mut rules.round_limit,
        defaults::ROUND_LIMIT,
    );
    let mut results =
        vec![("A draw".into(), AtLimit::Draw), ("Most hit points win".into(), AtLimit::MostHp)];
    results.extend(
        draft.teams().into_iter().map(|it| (format!("Victory for {it}"), AtLimit::Team(it))),
    );
    form.field("at_limit").choose_or("At the limit", &mut rules.at_limit, AtLimit::Draw, &results);
    let reaction = form
        .field("reaction")
        .hint("A unit with a point to spare attacks the nearest enemy by itself");
    if let Some(percent) = reaction.optional("Reactions", &mut rules.reaction, 75) {
        reaction.indented().hint("Of its usual accuracy").coarse().number("Accuracy %", percent);
    }
    form.field("speed_damage").hint(SPEED_DAMAGE).coarse().number_or(
        "Charge %",
        &mut rules.speed_damage,
        defaults::SPEED_DAMAGE,
    );
    let miss =
        form.field("speed_miss").hint("How much less likely a hit is for each step of speed");
    miss.coarse().number_or("Speed miss %", &mut rules.speed_miss, defaults::SPEED_MISS);
    let timer = form.field("planning_seconds");
    if let Some(seconds) = timer.optional("Timer", &mut rules.planning_seconds, 60) {
        timer.indented().coarse().number("Seconds", seconds);
    }
}
