//! Each limit, and its refusal.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;

use super::{Client, Room, Server, assert_refused};

fn skirmish() -> Value {
    json!({ "scenario": "skirmish" })
}

/// The answer to a `create` whose request has that header.
fn create_with(server: &Server, name: &'static str, value: &str) -> Result<Value, String> {
    let mut request = format!("ws://{}/rooms", server.address).into_client_request().unwrap();
    request.headers_mut().insert(name, value.parse().unwrap());
    let stream = TcpStream::connect(&server.address).unwrap();
    let (socket, _) = tungstenite::client(request, stream).map_err(|error| error.to_string())?;
    let mut client = Client { socket, heard: Vec::new() };
    client.send(json!({ "type": "create", "scenario": "skirmish" }));
    Ok(client.wait_until(|_| true))
}

#[test]
fn rooms_are_limited() {
    let server = Server::start("--max-rooms 1");
    server.create(skirmish());
    assert_refused(&server.try_create(skirmish()), "limit", "its limit of 1 rooms");
}

#[test]
fn an_address_makes_so_many_rooms_and_only_a_proxy_says_which_address_it_is() {
    let server = Server::start("--rooms-per-hour 1");
    server.create(skirmish());
    let again = create_with(&server, "X-Forwarded-For", "192.0.2.1").unwrap();
    assert_refused(&again, "limit", "1 rooms in an hour: try again in ");

    let server = Server::start("--rooms-per-hour 1 --behind-proxy");
    for (chain, answer) in [
        ("192.0.2.1", "created"),
        ("192.0.2.9, 192.0.2.1", "refused"),
        ("192.0.2.1, 192.0.2.2", "created"),
        ("2001:db8::1", "created"),
        ("2001:db8::2", "refused"),
    ] {
        assert_eq!(
            create_with(&server, "X-Forwarded-For", chain).unwrap()["type"],
            answer,
            "{chain}"
        );
    }
}

#[test]
fn a_server_for_this_machine_alone_turns_foreign_pages_away() {
    let from = |args, page| create_with(&Server::start(args), "Origin", page);
    assert!(from("", "https://example.org").unwrap_err().contains("403"));
    assert!(from("", "http://localhost:8000").is_ok());
    assert!(from("--behind-proxy", "https://example.org").is_ok());
}

#[test]
fn connections_are_limited_in_all_and_by_address() {
    for (option, words) in [("connections", "the server has"), ("per-address", "your address has")]
    {
        let server = Server::start(&format!("--max-{option} 2"));
        let room = server.create(skirmish());
        server.wait_for_health("connections", 0);
        let (red, _blue) = (server.sit(&room, "Red"), server.sit(&room, "Blue"));
        assert_refused(
            &server.look(&room),
            "unavailable",
            &format!("{words} its limit of 2 connections"),
        );
        drop(red);
        server.wait_for_health("connections", 1);
        assert_eq!(server.look(&room)["turn"], 1);
    }
}

#[test]
fn wrong_codes_are_limited_and_links_still_work() {
    let server = Server::start("");
    let room = server.create(skirmish());
    let look = |code: &str| server.look(&Room { id: code.into(), ..room.clone() });
    (0..20).for_each(|_| assert_eq!(look(&room.code)["turn"], 1));
    (0..10).for_each(|_| assert_eq!(look("00000000")["cause"], "room"));
    assert_refused(&look(&room.code), "limit", "too many wrong codes");
    assert_eq!(look(&room.id)["turn"], 1);
}

#[test]
fn a_hello_of_the_first_release_may_have_any_fields_of_its_own() {
    let server = Server::start("");
    let room = server.create(skirmish());
    let own = json!({ "player": "Red", "name": 7, "claim": "mine", "bare": "no", "gzip": [], "social": 1 });
    let welcome = server.hello(&room, own).wait_for("welcome");
    assert_eq!(welcome["token"].as_str().unwrap().len(), 26);
    assert!(welcome["info"].is_object());
}

#[test]
fn chat_and_names_are_limited_and_connecting_again_earns_nothing() {
    let server = Server::start("");
    let room = server.create(skirmish());
    let _blue = server.enter(&room, json!({ "player": "Blue", "name": "n".repeat(25) }));
    assert!(server.look(&room).to_string().contains(&format!("\"{}\"", "n".repeat(24))));
    let mut red = server.sit(&room, "Red");
    red.send(json!({ "type": "chat", "text": "é".repeat(301) }));
    assert_refused(&red.wait_for("refused"), "limit", "at most 300 characters");
    (0..40).for_each(|_| red.send(json!({ "type": "chat", "text": "é".repeat(300) })));
    assert_refused(&red.wait_for("refused"), "limit", "8 lines at once");
    let mut red = server.return_as(&room, &red.heard);
    (0..7).for_each(|_| red.send(json!({ "type": "chat", "text": "again" })));
    red.expect_refusal("limit", false);
}

#[test]
fn a_scenario_is_limited_as_sent_and_as_written_out() {
    let server = Server::start("--max-scenario 2");
    let joust = server.folder.read("joust.ron");
    for text in [format!("{joust}{}", " ".repeat(2048)), joust.replace("(7, 3)", "(1000, 1000)")] {
        assert_refused(
            &server.try_create(json!({ "text": text })),
            "limit",
            "this server's limit is 2 KiB",
        );
    }
    server.create(json!({ "text": joust }));
    server.create(json!({ "scenario": "legions" }));
    let server = Server::start("--max-scenario 0");
    assert_refused(
        &server.try_create(json!({ "text": joust })),
        "limit",
        "built-in scenarios only",
    );
}

#[test]
fn bots_that_have_had_their_time_move_at_random_and_the_room_is_told() {
    let with_bot = json!({ "scenario": "skirmish", "seats": { "Blue": "search" } });
    assert_refused(
        &Server::start("--bot-time 0s").try_create(with_bot.clone()),
        "limit",
        "no bots",
    );
    let server = Server::start("--bot-time 1us");
    let room = server.create(with_bot);
    let mut red = server.hello(&room, json!({ "player": "Red", "key": room.key, "social": true }));
    red.confirm(1, json!({}));
    let notice = red.wait_for("chat");
    assert_eq!(notice["text"], "This room's time for bots is used up. Blue moves at random.");
    assert_eq!(red.last("seats")["seats"][1]["who"], "random");
    red.send(json!({ "type": "seat", "player": "Blue", "who": "greedy" }));
    assert_refused(&red.wait_for("refused"), "limit", "no more time for bots");
}

#[test]
fn a_match_that_outgrows_its_limit_stops_and_goes_on_under_a_higher_one() {
    let server = Server::start("--max-match 1");
    let room = server.create(json!({ "scenario": "legions", "seats": { "Blue": "random" } }));
    let join = format!("join {} --as Red --bot random --json", server.link(&room));
    let stopped = server.folder.run(&join);
    let turns = stopped.out.lines().count();
    stopped.refused(&["outgrown this server's limit of 1 MiB"]);
    let glance = server.restarted("").look(&room);
    assert!(turns > 0 && glance["turn"].as_u64() > Some(turns as u64), "{turns}: {glance}");
}

#[test]
fn a_match_that_is_left_to_bots_stops_when_they_have_had_their_time() {
    let server = Server::start("--bot-time 50ms --sleep-after 0s");
    let unit =
        |name, x| format!(r#"(name: "{name}", units: [(id: "{name}", kind: "k", at: ({x}, 0))]),"#);
    let text = format!(
        r#"Tactics(name: "Endless", map: (size: (5, 5)), rules: (round_limit: 1000000), kinds: {{"k": (hp: 1)}}, players: [{}])"#,
        [unit("A", 0), unit("B", 2), unit("C", 4)].concat(),
    );
    let room = server.create(json!({ "text": text, "seats": { "B": "random", "C": "random" } }));
    let mut a = server.sit(&room, "A");
    a.send(json!({ "type": "resign" }));
    a.wait_for("resigned");
    drop(a);
    server.wait_for_health("awake", 0);
    let glance = server.look(&room);
    assert!(glance["turn"].as_u64() < Some(5000) && glance["over"] == false, "{glance}");
}

#[test]
fn changes_of_seats_are_limited() {
    let server = Server::start("");
    let room = server.create(skirmish());
    let mut maker = server.enter(&room, json!({ "key": room.key }));
    for who in ["random", "human"].repeat(51) {
        maker.send(json!({ "type": "seat", "player": "Blue", "who": who }));
    }
    let refusal = std::iter::from_fn(|| maker.socket.read().ok())
        .find(|it| it.to_string().contains("refused"));
    assert_refused(
        &serde_json::from_slice(&refusal.unwrap().into_data()).unwrap(),
        "limit",
        "100 times",
    );
}
