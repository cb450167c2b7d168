//! Each kind of bad guest is refused, and the match goes on.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::json;
use tungstenite::{Message, client::IntoClientRequest};

use super::Host;

fn assert_match_goes_on(host: Host) {
    [host.bot("Red"), host.bot("Blue")].into_iter().for_each(|guest| _ = guest.finish().ok());
    host.finish();
}

#[test]
fn a_wrong_hello_is_refused() {
    let host = Host::start("alliance --seat Green=greedy --require-code");
    let code = host.process.told("code: ");
    let mut red = host.hello(json!({ "player": "Red", "code": code }));
    red.wait_for("welcome");
    for (hello, cause) in [
        (json!({ "version": 2, "code": code }), "version"),
        (json!({ "version": 2, "type": "greetings" }), "version"),
        (json!({ "player": "Blue" }), "code"),
        (json!({ "code": "0000000000" }), "code"),
        (json!({ "player": "Red", "code": code, "token": "guess" }), "token"),
        (json!({ "player": "Blue", "code": code, "token": red.heard[0]["token"] }), "token"),
        (json!({ "player": "Red", "code": code }), "seat"),
        (json!({ "player": "Green", "code": code }), "seat"),
        (json!({ "player": "Nobody", "code": code }), "seat"),
    ] {
        host.hello(hello).expect_refusal(cause, true);
    }
    host.bot("Blue").finish().refused(&["the code is wrong or missing"]);
    red.sync();
}

#[test]
fn wrong_orders_are_refused_and_the_seat_plays_on() {
    let host = Host::start("skirmish --seat Blue=human");
    let (mut red, mut blue, mut spectator) =
        (host.sit("Red"), host.sit("Blue"), host.hello(json!({})));
    for (turn, orders, cause) in [
        (1, json!({ "b1": [{ "Move": "West" }] }), "illegal"),
        (1, json!({ "r1": [{ "Move": "NorthEast" }] }), "illegal"),
        (1, json!({ "r1": "charge" }), "illegal"),
        (2, json!({}), "stale"),
    ] {
        red.confirm(turn, orders);
        red.expect_refusal(cause, false);
    }
    spectator.confirm(1, json!({}));
    spectator.expect_refusal("seat", false);
    (0..2).for_each(|_| red.confirm(1, json!({})));
    red.expect_refusal("repeated", false);
    blue.confirm(1, json!({}));
    red.wait_for("turn");
    red.confirm(1, json!({}));
    red.expect_refusal("stale", false);
}

#[test]
fn the_manuals_messages_are_accepted() {
    let host = Host::start("skirmish");
    let (page, mut client) = (crate::manual::page("docs/protocol.md"), host.connect());
    crate::manual::blocks(&page, "json")[0]
        .lines()
        .for_each(|line| client.socket.send(line.into()).unwrap());
    client.sync();
    assert_eq!(client.heard.iter().filter(|it| it["type"] == "refused").count(), 1);
}

#[test]
fn malformed_and_oversized_messages_end_the_connection() {
    let host = Host::start("skirmish");
    for (message, cause) in [
        (Message::text("{"), "malformed"),
        (Message::text(r#"{"type": "withdraw", "turn": 1}"#), "malformed"),
        (Message::text("[".repeat(4000)), "malformed"),
        (Message::binary(vec![0, 159]), "malformed"),
        (Message::text(" ".repeat(5000)), "too_large"),
    ] {
        let mut client = host.connect();
        client.socket.send(message).unwrap();
        client.expect_refusal(cause, true);
    }
    assert_match_goes_on(host);
}

#[test]
fn a_flood_ends_the_connection() {
    let host = Host::start("skirmish");
    let mut client = host.hello(json!({}));
    (0..2000).for_each(|_| client.socket.write(Message::Ping(Default::default())).unwrap());
    client.socket.flush().unwrap();
    let refusal =
        std::iter::from_fn(|| client.socket.read().ok()).filter(Message::is_text).last().unwrap();
    assert!(refusal.to_text().unwrap().contains(r#""cause":"flood""#), "{refusal}");
    assert_match_goes_on(host);
}

#[test]
fn spectators_are_limited_and_web_pages_need_a_code() {
    let host = Host::start("skirmish");
    let mut spectators: Vec<_> = (0..32).map(|_| host.hello(json!({}))).collect();
    spectators.iter_mut().for_each(|client| _ = client.wait_for("welcome"));
    host.hello(json!({})).expect_refusal("full", true);

    let mut request = format!("ws://{}/", host.address).into_client_request().unwrap();
    request.headers_mut().insert("Origin", "https://example.org".parse().unwrap());
    let refusal =
        tungstenite::client(request, TcpStream::connect(&host.address).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("403"), "{refusal}");
}

#[test]
fn guests_that_never_finish_the_handshake_or_never_read_are_dropped_and_stall_nothing() {
    let host = Host::start("skirmish --takeover 0");
    let mut halfway: Vec<_> = (0..80).map(|_| TcpStream::connect(&host.address).unwrap()).collect();
    halfway.iter_mut().for_each(|stream| _ = stream.write_all(b"GET / HTTP/1.1\r\n"));
    let (mut silent, _deaf) = (host.connect(), host.hello(json!({ "player": "Red" })));
    let blue = host.bot("Blue");
    silent.expect_refusal("timeout", true);
    assert!(halfway.iter_mut().all(|stream| !stream.read(&mut [0]).is_ok_and(|length| length > 0)));
    blue.finish().ok();
    host.finish();
}
