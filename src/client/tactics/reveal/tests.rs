use super::*;
use crate::{
    bots,
    client::{
        board::{Canvas, Layer},
        play::{BoardView, Looks, Scene},
        sound::Sound::{self, *},
    },
    files,
    grid::Direction::{self, East, West},
    rules::{BotKind, Dice, Match, SeatId, Seed, Turn, tactics::Order},
};

/// Red's `r` at (0, 0) and Blue's `b` so many cells to its east, with a spare unit each.
fn duel(red: &str, distance: u16, more: &str) -> Tactics {
    let scenario = format!(
        r#"Tactics(name: "x", use: ["standard"], map: (rows: ["............", "*+.........."]), rules: (speed_miss: 0), {more}
        kinds: {{"r": (hp: 20, initiative: 1, points: 3, {red}), "b": (hp: 10)}}, players: [
            (name: "Red", units: [(id: "r", kind: "r", at: (0, 0), hp: 15), (id: "late", kind: "b", at: (5, 1), reserve: true)]),
            (name: "Blue", units: [(id: "b", kind: "b", at: ({distance}, 0)), (id: "c", kind: "b", at: (6, 1))])])"#
    );
    files::parse(&scenario).unwrap()
}

/// Plays one order for each seat. Gives the match, the battle as it was before, and the events.
fn first_round(rules: Tactics, orders: [Order; 2]) -> (Match<Tactics>, Battle, Vec<Event>) {
    let orders = (0..).map(SeatId).zip(orders.map(|order| [order].into_iter().collect())).collect();
    let (mut game, mut events) = (Match::<Tactics>::new(rules), Vec::new());
    let before = game.state().clone();
    game.play(&Turn { orders, dice: Dice(0) }, &mut events).unwrap();
    (game, before, events)
}

/// What is heard after the drum, if `r` takes its step and makes its first attack on `b`.
fn heard(rules: Tactics, red: Option<Direction>, blue: Option<Direction>) -> Vec<Sound> {
    let [r, b] = ["r", "b"].map(|name| rules.unit_named(name).unwrap());
    let attack = rules.actions(r).next().map(|action| action.at(Target::Unit(b)));
    let orders = [Order::hold(r).moving(red).attacking(attack), Order::hold(b).moving(blue)];
    let (game, before, events) = first_round(rules, orders);
    let sounds: Vec<_> =
        game.rules().reveal(&before, &events).cues.iter().map(|(_, cue)| cue.sound).collect();
    assert_eq!(sounds[0], EndTurn);
    sounds[1..].into()
}

#[test]
fn each_step_and_blow_has_its_sound() {
    let sword = "melee: (damage: 6, accuracy: 100)";
    assert_eq!(heard(duel("", 3, ""), Some(East), None), [Steps]);
    assert_eq!(heard(duel("", 2, ""), Some(East), Some(West)), [Steps, Clash]);
    assert_eq!(heard(duel(sword, 1, ""), None, None), [Hit]);
    assert_eq!(heard(duel(sword, 3, ""), Some(East), Some(West)), [Steps, Charge, Death]);
    assert_eq!(heard(duel("melee: (damage: 6, accuracy: 0)", 1, ""), None, None), [Miss]);
    // A swing at air, but none at an enemy that never came near.
    assert_eq!(heard(duel(sword, 1, ""), None, Some(East)), [Steps, Miss]);
    assert_eq!(heard(duel(sword, 3, ""), None, Some(East)), [Steps]);
}

#[test]
fn each_shot_has_its_sound() {
    let bow = |rest| duel(&format!("ranged: (damage: 1, range: 5, accuracy: 100, {rest})"), 4, "");
    assert_eq!(heard(bow("launch: 100, spread: 0"), None, None), [Bow, Hit]);
    assert_eq!(heard(bow("launch: 100, spread: 99"), None, None), [Bow, Thud]);
    assert_eq!(heard(bow("launch: 0"), None, None), [Miss]);
}

#[test]
fn each_spell_terrain_and_trigger_has_its_sound() {
    for (spell, sound) in [("fireball", Fire), ("frost", Frost), ("mend", Heal), ("ward", Ward)] {
        assert_eq!(heard(duel(&format!(r#"spells: ["{spell}"]"#), 2, ""), None, None), [sound]);
    }
    let curse = r#"spells: {"curse": (range: 3, change: (armor: -1, rounds: 1))},"#;
    assert_eq!(heard(duel(r#"spells: ["curse"]"#, 2, curse), None, None), [Hex]);
    assert_eq!(heard(duel("", 3, ""), Some(Direction::South), None), [Steps, Fire]);
    let relief = r#"triggers: [(when: Round(1), then: [Arrive(["late"])])],"#;
    assert_eq!(heard(duel("", 3, relief), None, None), [Horn]);
}

#[test]
fn the_words_of_neighbours_keep_to_their_own_sides() {
    let scenario = r#"Tactics(name: "x", map: (size: (4, 1)), kinds: {"k": (hp: 5, melee: (damage: 1, accuracy: 0))},
        players: [(name: "Red", units: [(id: "r", kind: "k", at: (1, 0))]), (name: "Blue", units: [(id: "b", kind: "k", at: (2, 0))])])"#;
    let rules: Tactics = files::parse(scenario).unwrap();
    let [r, b] = ["r", "b"].map(|name| rules.unit_named(name).unwrap());
    let orders = [(r, b), (b, r)].map(|(unit, foe)| {
        let attack = rules.actions(unit).next().map(|action| action.at(Target::Unit(foe)));
        Order::hold(unit).attacking(attack)
    });
    let (game, before, events) = first_round(rules, orders);

    let rules = game.rules();
    let (script, looks) = (Script::new(rules, &before, &events), Looks::new(&**rules, None));
    let time = script.blows.values().map(|blow| blow.impact).fold(0.0, f32::max) + 0.2;
    let mut canvas = Canvas::default();
    canvas.cell_size = 30.0;
    let scene = Scene { reveal: Some((&script, time)), ..Scene::still(&before, &looks) };
    rules.draw(&scene, &mut canvas);
    assert_eq!(canvas.label_texts().filter(|&text| text == "misses").count(), 2);
    for area in canvas.areas(Layer::Caption) {
        assert!(area.max.x < 1.501 || area.min.x > 1.499, "{area:?}");
    }
}

/// So nothing jumps when an animation ends, however large the crowd.
#[test]
fn every_reveal_is_short_and_ends_with_each_figure_where_the_next_round_has_it() {
    for name in ["arcana", "ringworld", "ambush", "breakout", "legions"] {
        let mut game = Match::<Tactics>::new(files::load::<Tactics>(name).unwrap());
        let rules = game.rules().clone();
        let looks = Looks::new(&*rules, None);
        let size = Vec2::new(rules.grid.width().into(), rules.grid.height().into());
        let standing = |scene: &Scene<'_, Tactics>| {
            let mut canvas = Canvas::default();
            rules.draw(scene, &mut canvas);
            let shown = canvas.figures().iter().filter(|figure| figure.pose.opacity > 0.01);
            let place =
                |at: Vec2| (100.0 * (at + 0.5).rem_euclid(size)).round().as_ivec2().to_array();
            shown.map(|figure| (figure.id, place(figure.at))).collect::<BTreeMap<_, _>>()
        };
        while game.outcome().is_none() && game.turns_played() < 25 {
            let (before, mut events) = (game.state().clone(), Vec::new());
            game.play(&bots::turn(&game, Seed(1), |_| Some(BotKind::Greedy)), &mut events).unwrap();
            let script = Script::new(&rules, &before, &events);
            assert!(script.end < 4.2, "{name}: {}", script.end);
            let last_frame =
                Scene { reveal: Some((&script, script.end)), ..Scene::still(&before, &looks) };
            assert_eq!(
                standing(&last_frame),
                standing(&Scene::still(game.state(), &looks)),
                "{name}"
            );
        }
    }
}
