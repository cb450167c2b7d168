//! How lively a battle is between `normal` bots, and whether initiative pays in it.

use std::{fmt, sync::Arc};

use gridlock::{
    bots,
    files::{self, Format},
    grid::Offset,
    rules::{
        Match, Ruleset, Seed, TeamId,
        tactics::{Action, Event, Tactics},
    },
};
use rayon::prelude::*;

use crate::NORMAL;

/// What one match had.
#[derive(Default)]
struct Course {
    /// By round, as `simulate` counts it.
    contact: Vec<bool>,
    winner: Option<TeamId>,
    has_scatter: bool,
    has_landed_charge: bool,
    has_contest: bool,
}

impl Course {
    fn add_round(&mut self, rules: &Tactics, events: &[Event]) {
        let mut has_contact = false;
        for event in events {
            match *event {
                Event::LostContest { unit, to, .. } => {
                    self.has_contest |= rules.team(unit) != rules.team(to);
                }
                Event::Shot { drift, .. } => {
                    self.has_scatter |= drift != Offset::ZERO;
                    has_contact = true;
                }
                Event::Struck { action: Action::Melee, blow, hit, .. } => {
                    self.has_landed_charge |= hit && blow.speed > 0;
                    has_contact = true;
                }
                Event::Affected { unit, victim, .. } => {
                    has_contact |= rules.team(unit) != rules.team(victim);
                }
                _ => {}
            }
        }
        self.contact.push(has_contact);
    }

    fn half_points(&self, team: TeamId) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == team))
    }
}

fn play(rules: &Arc<Tactics>, seed: u32) -> Course {
    let (mut game, mut course) = (Match::<Tactics>::new(rules.clone()), Course::default());
    while game.outcome().is_none() {
        let mut events = Vec::new();
        game.play(&bots::turn(&game, Seed(seed.into()), |_| Some(NORMAL)), &mut events).unwrap();
        course.add_round(rules, &events);
    }
    course.winner = game.outcome().unwrap().winners.first().map(|&seat| rules.header().team(seat));
    course
}

pub struct Courses(Vec<Course>);

impl Courses {
    pub fn of_battle(name: &str, matches: u32) -> Self {
        let rules = Arc::new(files::load(name).unwrap());
        Self((0..matches).into_par_iter().with_max_len(1).map(|seed| play(&rules, seed)).collect())
    }

    /// As many of each of the first hundred.
    pub fn of_generated(matches: u32) -> Self {
        let generate = |seed: u32| Arc::new(files::load(format!("random:{}", seed % 100)).unwrap());
        let seeds = (0..matches).into_par_iter().with_max_len(1);
        Self(seeds.map(|seed| play(&generate(seed), seed)).collect())
    }

    fn percent(&self, has: impl Fn(&Course) -> bool) -> f64 {
        100.0 * self.0.iter().filter(|it| has(it)).count() as f64 / self.0.len() as f64
    }
}

impl fmt::Display for Courses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lengths: Vec<_> = self.0.iter().map(|it| it.contact.len()).collect();
        lengths.sort_unstable();
        let quiet = self.0.iter().flat_map(|it| &it.contact).filter(|&&contact| !contact).count();
        let half_points: usize = self.0.iter().map(|it| it.half_points(TeamId(0))).sum();
        write!(
            f,
            "median {} rounds, contact by round 3 in {:.1}%, quiet {:.1}%, draws {:.1}%, first team \
             {:.1}%; matches with a scatter {:.0}%, a landed charge {:.0}%, a contest {:.0}%",
            lengths[lengths.len() / 2],
            self.percent(|it| it.contact.iter().take(3).any(|&contact| contact)),
            100.0 * quiet as f64 / lengths.iter().sum::<usize>() as f64,
            self.percent(|it| it.winner.is_none()),
            50.0 * half_points as f64 / self.0.len() as f64,
            self.percent(|it| it.has_scatter),
            self.percent(|it| it.has_landed_charge),
            self.percent(|it| it.has_contest),
        )
    }
}

/// The score of a team that wins every contest with an enemy. It is each team in turn.
pub fn score_with_initiative(name: &str, matches: u32) -> f64 {
    let rules: Tactics = files::load(name).unwrap();
    let favoured = [0, 1].map(|team| Arc::new(with_initiative(&rules, TeamId(team))));
    let half_points = (0..matches)
        .into_par_iter()
        .with_max_len(1)
        .map(|seed| play(&favoured[seed as usize % 2], seed).half_points(TeamId(seed as u8 % 2)));
    50.0 * half_points.sum::<usize>() as f64 / f64::from(matches)
}

/// Gives that team a copy of each kind, with a 1 before its initiative: 10 more.
fn with_initiative(rules: &Tactics, team: TeamId) -> Tactics {
    let text = rules.write();
    let (start, end) = (text.find("kinds: {").unwrap() + 8, text.find("\n    players: [").unwrap());
    let kinds = text[start..end].strip_suffix("\n    },").unwrap();
    let copies = kinds.replace("\": (", "+\": (").replace("initiative: ", "initiative: 1");
    let mut text = text.replacen("kinds: {", &format!("kinds: {{{copies}"), 1);
    for unit in rules.unit_ids().filter(|&unit| rules.team(unit) == team) {
        let entry = text.find(&format!("(id: \"{}\"", rules.name(unit))).unwrap();
        text.insert(entry + text[entry..].find("\", at: ").unwrap(), '+');
    }
    files::parse(&text).unwrap()
}
