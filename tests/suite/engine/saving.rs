//! Saving, for a plugin user.

use gridlock::rules::tactics::OrderQueue;

use super::*;
use crate::common::Folder;

fn reopened(app: App, folder: &Folder, name: &str) -> App {
    drop(app);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TacticsPlugin::default()));
    app.insert_resource(Game::<Tactics>::load(folder.path(name)).unwrap()).update();
    app
}

fn queues(app: &mut App) -> Vec<(String, OrderQueue)> {
    let mut units = app.world_mut().query::<(&Name, &Queue)>();
    let planned = units.iter(app.world()).filter(|(_, queue)| !queue.is_empty());
    planned.map(|(name, queue)| (name.to_string(), queue.0.clone())).collect()
}

#[test]
fn queues_drafts_and_confirmations_are_saved_as_they_change() {
    let (folder, mut app) = (Folder::new(), hot_seat(Field::new("A... ...b")));
    let start = game(&mut app).current().clone();
    let mut units = app.world_mut().query::<(&Mirror, &mut Queue)>();
    let (unit, mut queue) = units.iter_mut(app.world_mut()).next().unwrap();
    queue.0 = queue.walking_to(start.rules(), start.state(), unit.id(), Cell::new(3, 0)).unwrap();
    app.update();
    game(&mut app).save_to(folder.path("r.jsonl")).unwrap();
    let blue = Order::hold(start.rules().unit_named("b").unwrap()).moving(Direction::West);
    game(&mut app).draft(SeatId(1), [blue].into_iter().collect()).unwrap();
    game(&mut app).confirm(SeatId(0)).unwrap();
    app.update();

    let mut app = reopened(app, &folder, "r.jsonl");
    assert_eq!(game(&mut app).waiting_for().collect::<Vec<_>>(), [SeatId(1)]);
    game(&mut app).confirm(SeatId(1)).unwrap();
    while game(&mut app).history().is_empty() {
        app.update();
    }
    assert!(game(&mut app).save_error().is_none());

    let mut app = reopened(app, &folder, "r.jsonl");
    assert_eq!(mirrors(&mut app), [(Cell::new(1, 0), 20), (Cell::new(2, 1), 20)]);
    assert_eq!(
        queues(&mut app)[0].1.route().collect::<Vec<_>>(),
        [Cell::new(2, 0), Cell::new(3, 0)]
    );
    assert_eq!(folder.run("replay r.jsonl --json").json().len(), 1);
}

#[test]
fn a_resignation_is_recorded_and_replayed() {
    let (folder, mut app) = (Folder::new(), hot_seat(Field::new("A..b")));
    game(&mut app).save_to(folder.path("r.jsonl")).unwrap();
    end_turn(&mut app, None);
    game(&mut app).resign(SeatId(0)).unwrap();
    app.update();
    let last = folder.run("replay r.jsonl --json").json().pop().unwrap();
    let outcome = serde_json::json!({ "winners": ["Blue"], "reason": "resigned" });
    assert_eq!(
        (&last["turn"], &last["outcome"], &last["resigned"][0]),
        (&2.into(), &outcome, &"Red".into())
    );
    assert!(folder.run("replay r.jsonl").ok().ends_with("Red resigns. Blue wins.\n"));
}

#[test]
fn a_file_is_never_overwritten_and_damaged_orders_are_named() {
    let (folder, mut app) = (Folder::new(), hot_seat(Field::new("A..b")));
    let error = game(&mut app).save_to(folder.path("ford.ron")).unwrap_err();
    assert!(error.to_string().contains("exists already"));

    folder.run("run joust.ron --turns 1 --record r.jsonl").ok();
    folder
        .write("r.jsonl.pending", "{")
        .run("run --resume r.jsonl")
        .refused(&["r.jsonl.pending is damaged"]);
    folder.run("replay r.jsonl").ok();
}

/// The first release's window wrote this file. It must never be regenerated.
#[test]
fn a_save_of_the_first_window_opens_with_its_queued_orders() {
    let folder = Folder::new();
    let mut app = reopened(App::new(), &folder, "window-1.record.jsonl");
    let rules = game(&mut app).current().rules().clone();
    let plans: Vec<_> = queues(&mut app)
        .into_iter()
        .map(|(name, queue)| {
            let goal = queue.route().last().map(<(u16, u16)>::from);
            (
                name,
                goal,
                queue.attack().is_some(),
                queue.chase().map(|it| rules.name(it).to_owned()),
            )
        })
        .collect();
    let expected = [
        ("r1".to_owned(), Some((5, 1)), false, None),
        ("r3".to_owned(), None, false, Some("b3".to_owned())),
        ("r4".to_owned(), None, true, None),
    ];
    assert_eq!((game(&mut app).history().len(), plans), (1, expected.into()));
}
