//! Measures the bots' strength and the scenarios' balance.
//!
//! `cargo bench --no-default-features --bench balance -- [SECTION [MATCHES [SCENARIO...]]]`, where a
//! section is `hard`, `easy`, `greedy`, `scripts` or the name of one, `fairness`, `lively`,
//! `initiative`, `generated`, `reactor`, `kinds` or `mirror`. Run it from the checkout.

mod battles;
mod kinds;
mod reactor;
mod scripts;
mod series;

use std::sync::Arc;

use battles::Courses;
use gridlock::{
    files,
    rules::{BotKind, Effort, reactor::Reactor, tactics::Tactics},
};
use series::{Player, Seating, series};

const TWO_TEAMS: &str = "skirmish ringworld arcana alliance legions labyrinth orbit breakout hill \
                         ambush ogre siege bridges escort";
const FIRST_IN_THE_MENU: &str = "causeway tourney regicide moonwell caravan beacons";
const NORMAL: BotKind = BotKind::Search(Effort::Normal);

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let wanted = |section| args.first().is_none_or(|it| it == section);
    let matches = args.get(1).map_or(200, |it| it.parse().expect("MATCHES is a number"));
    let named: Vec<&str> = args.iter().skip(2).map(String::as_str).collect();
    let or_named = |usual: &'static str| -> Vec<&str> {
        if named.is_empty() { usual.split(' ').collect() } else { named.clone() }
    };
    let measure = |title: &str, usual, players: [Player<Tactics>; 2], matches, seating| {
        let names = or_named(usual);
        let mut total = 0.0;
        for name in &names {
            let score = series(&Arc::new(files::load(name).unwrap()), players, matches, seating);
            println!("{name}: {title}: {score}");
            total += score.percent();
        }
        println!("on average: {title}: {:.1}%", total / names.len() as f64);
    };
    let duel =
        |title: &str, usual, players| measure(title, usual, players, matches, Seating::Exchanged);
    let [easy, normal, hard] =
        [Effort::Easy, Effort::Normal, Effort::Hard].map(|it| Player::Bot(BotKind::Search(it)));
    let greedy = Player::Bot(BotKind::Greedy);

    if wanted("hard") {
        duel("hard against normal", "skirmish", [hard, normal]);
    }
    if wanted("easy") {
        duel("normal against easy", TWO_TEAMS, [normal, easy]);
    }
    if wanted("greedy") {
        duel("greedy against random", "skirmish", [greedy, Player::Bot(BotKind::Random)]);
        duel("greedy against easy", TWO_TEAMS, [greedy, easy]);
    }
    for (name, script) in scripts::ALL {
        if wanted("scripts") || wanted(name) {
            duel(&format!("{name} against normal"), TWO_TEAMS, [Player::Script(script), normal]);
        }
    }
    if wanted("fairness") {
        measure("first team, all normal", TWO_TEAMS, [normal, normal], matches, Seating::Fixed);
    }
    for name in or_named(FIRST_IN_THE_MENU) {
        if wanted("lively") {
            println!("{name}: {}", Courses::of_battle(name, matches));
        }
        if wanted("initiative") {
            let score = battles::score_with_initiative(name, matches);
            println!("{name}: the team with more initiative: {score:.1}%");
        }
    }
    if wanted("generated") {
        println!("random:0 to random:99: {}", Courses::of_generated(2 * matches));
    }
    if wanted("mirror") {
        measure("first team, all greedy", "skirmish", [greedy, greedy], 40_000, Seating::Fixed);
    }
    if wanted("reactor") {
        let rules = Arc::new(files::load::<Reactor>("reactor").unwrap());
        let others = [
            ("greedy", Player::Bot(BotKind::Greedy)),
            ("four plies", Player::Script(reactor::four_plies)),
        ];
        for (name, other) in others {
            let score = series(&rules, [Player::Bot(NORMAL), other], matches, Seating::Exchanged);
            println!("reactor: normal against {name}: {score}");
        }
        let large = r#"Reactor(name: "Large", map: (size: (20, 20)), players: 2)"#;
        let rules = Arc::new(files::parse::<Reactor>(large).unwrap());
        let players = [NORMAL, BotKind::Greedy].map(Player::Bot);
        let score = series(&rules, players, matches / 5, Seating::Exchanged);
        println!("reactor on 20 x 20: normal against greedy: {score}");
    }
    if wanted("kinds") {
        kinds::round_robin(normal, matches);
    }
}
