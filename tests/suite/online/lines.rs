//! Slow lines, slow guests, unread output, and callers that are no guests.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::Stdio,
    sync::atomic::Ordering::Relaxed,
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::Message;

use super::{Client, Host, http, slow_line::SlowLine};
use crate::common::{Folder, assert_contains, wait_until};

const MEGABIT: u32 = 1_000_000;

/// 10,000 units with ids of that length, for one round. Blue moves at random.
fn serve_multitude(id_length: usize) -> Host {
    let army = |half: usize| {
        let unit = |it| {
            format!(
                r#"(id: "u{it:0id_length$}", kind: "k", at: ({}, {})),"#,
                it % 100 * 2,
                it / 100
            )
        };
        (half * 5000..(half + 1) * 5000).map(unit).collect::<String>()
    };
    let folder = Folder::new();
    folder.write(
        "many.ron",
        format!(
            r#"Tactics(name: "Many", map: (size: (200, 100)), rules: (round_limit: 1), kinds: {{"k": (hp: 9, melee: (damage: 1))}},
            players: [(name: "Red", units: [{}]), (name: "Blue", units: [{}])])"#,
            army(0),
            army(1),
        ),
    );
    Host::start_in(folder, "many.ron --seat Blue=random")
}

#[test]
fn our_guest_plays_ten_thousand_units_at_one_megabit() {
    let host = serve_multitude(5);
    let line = SlowLine::to(&host.address, MEGABIT);
    let join = format!("join {} --as Red --bot random --json --record red.jsonl", line.address);
    let guest = host.folder.run(&join);
    assert!(!guest.err.contains("reconnecting"), "{}", guest.err);
    assert_eq!(host.folder.read("red.jsonl"), host.folder.read("host.jsonl"));
    assert_eq!(guest.ok(), host.finish());
}

#[test]
fn a_message_may_take_longer_than_a_ping_and_the_host_waits_for_the_record_to_arrive() {
    let host = serve_multitude(60);
    let line = SlowLine::to(&host.address, MEGABIT);
    // At this speed the `welcome` alone takes more than 15 seconds.
    let mut red = Client::hello(&line.address, "/", json!({ "player": "Red" }));
    assert!(red.wait_for("welcome").to_string().len() > 15 * MEGABIT as usize / 8);
    assert!(!host.process.err().contains("left: Red"), "{}", host.process.err());
    red.send(json!({ "type": "resign" }));
    red.wait_for("end");
    let record: String = red.heard.iter().filter_map(|it| it["text"].as_str()).collect();
    assert!(record == host.folder.read("host.jsonl"));
    drop(red);
    host.finish();
}

#[test]
fn a_bare_guest_gets_no_report_and_large_messages_come_compressed() {
    let host = serve_multitude(5);
    let mut red = host.hello(json!({ "player": "Red", "bare": true, "gzip": true }));
    red.confirm(1, json!({}));
    let (mut heard, mut sent, mut meant) = (Vec::<Value>::new(), 0, 0);
    while heard.last().is_none_or(|it| it["type"] != "end") {
        let mut text = String::new();
        match red.socket.read().unwrap() {
            Message::Text(plain) => text += &plain,
            Message::Binary(packed) => {
                meant += flate2::read::GzDecoder::new(&*packed).read_to_string(&mut text).unwrap();
                sent += packed.len();
            }
            _ => continue,
        }
        heard.push(serde_json::from_str(&text).unwrap());
    }
    assert!(meant > 1_000_000 && sent * 5 < meant, "{sent} for {meant}");
    for (kind, left_out, kept) in
        [("welcome", "info", "scenario"), ("plan", "state", "acting"), ("turn", "report", "orders")]
    {
        let message = heard.iter().find(|it| it["type"] == kind).unwrap();
        assert!(message[left_out].is_null() && !message[kept].is_null(), "{kind}");
    }
}

#[test]
fn a_seat_whose_welcome_was_lost_can_be_taken_again() {
    let host = Host::start("joust.ron");
    let lost = host.hello(json!({ "player": "Red" }));
    host.process.told("joined: ");
    drop(lost);
    host.process.told("left: ");
    let mut red = host.sit("Red");
    red.sync();
    drop(red);
    wait_until(
        || host.process.err(),
        || (host.process.err().matches("left: ").count() == 2).then_some(()),
    );
    host.hello(json!({ "player": "Red" })).expect_refusal("seat", true);
}

#[test]
fn a_first_join_that_times_out_has_its_token_even_if_the_host_restarts() {
    let Host { process, address, folder } = Host::start("joust.ron --seat Blue=greedy");
    let line = SlowLine::to(&address, 1000 * MEGABIT);
    let join = format!("join {} --as Red --bot greedy", line.address);
    line.is_lossy.store(true, Relaxed);
    let lost = folder.run(&join);
    assert_eq!((lost.status, lost.err.contains("does not answer in time")), (Some(1), true));
    process.told("joined: ");
    drop(process);
    let host = folder.start(&format!("serve --resume host.jsonl --listen {address}"));
    host.told("listening on ");
    line.is_lossy.store(false, Relaxed);
    folder.run(&join).ok();
    host.finish().ok();
}

#[test]
fn a_bot_that_thinks_without_answering_pings_is_away_and_keeps_its_connection() {
    let host = Host::start("joust.ron");
    let (mut red, mut blue) = (host.sit("Red"), host.sit("Blue"));
    blue.confirm(1, json!({}));
    blue.wait_until(|it| it["absent"] == json!(["Red"]));
    std::thread::sleep(Duration::from_secs(2));
    red.confirm(1, json!({}));
    red.wait_for("turn");
    assert_eq!(red.wait_for("status")["absent"], json!([]));
}

#[test]
fn a_match_goes_on_while_nobody_reads_the_hosts_output() {
    let folder = Folder::new();
    let mut serve = folder.command("serve legions --listen 127.0.0.1:0 --seat Blue=greedy --json");
    let mut host = serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(host.stderr.take().unwrap()).lines();
    let address = notes.next().unwrap().unwrap().replace("listening on ", "");
    let played = folder.run(&format!("join {address} --as Red --bot greedy --json"));
    if played.status != Some(0) {
        host.kill().unwrap();
    }
    let (printed, played) = (host.wait_with_output().unwrap(), played.ok());
    assert!(played.len() > 1 << 18, "far more than a pipe holds");
    assert!(printed.status.success() && printed.stdout == played.as_bytes());
}

#[test]
fn every_http_request_is_answered() {
    let host = Host::start("joust.ron");
    let upgrade = "GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: upgrade\r\n";
    for (request, status) in [
        ("GET / HTTP/1.0\r\n", "200 OK"),
        ("HEAD /health HTTP/1.0\r\n", "200 OK"),
        ("GET / HTTP/1.0\r\nSec-WebSocket-Key: a\r\n", "426 Upgrade Required"),
        (upgrade, "400 Bad Request"),
        ("what is this\r\n", "400 Bad Request"),
    ] {
        assert_contains(&http(&host.address, request), &[status]);
    }
}

#[test]
fn a_health_check_does_not_keep_a_finished_host_alive() {
    let host = Host::start("joust.ron --seat Blue=greedy");
    let mut checker = super::dial(&host.address);
    std::thread::spawn(move || {
        while checker.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").is_ok() {
            std::thread::sleep(Duration::from_secs(1));
        }
    });
    host.bot("Red").finish().ok();
    host.finish();
}

#[test]
fn a_stranger_is_stopped_long_before_the_end_of_a_large_message() {
    let host = serve_multitude(5);
    let mut stranger = host.connect();
    // The head of a masked text frame of a mebibyte, which a guest with a seat might send.
    let head = [0x81, 0xff, 0, 0, 0, 0, 0, 0x10, 0, 0, 0, 0, 0, 0];
    stranger.socket.get_mut().write_all(&[&head[..], &[b' '; 80 << 10]].concat()).unwrap();
    stranger.expect_refusal("too_large", true);
}

#[test]
fn every_spelling_of_an_address_reaches_the_host() {
    for spelling in ["WS://{}", "ws://{}?x=1", "http://{}/"] {
        let host = Host::start("joust.ron --seat Blue=greedy");
        let address = spelling.replace("{}", &host.address);
        host.folder.run(&format!("join {address} --as Red --bot greedy")).ok();
    }
}

#[test]
fn tls_begins_with_an_address_of_ipv6() {
    const TLS_HANDSHAKE: u8 = 0x16;
    // Not every machine has IPv6.
    let Ok(listener) = TcpListener::bind("[::1]:0") else { return };
    let folder = Folder::new();
    let join = format!("join wss://{} --as Red --bot greedy", listener.local_addr().unwrap());
    let guest = folder.start(&join);
    let mut first = [0];
    listener.set_nonblocking(true).unwrap();
    let (stream, _) = wait_until(|| guest.err(), || listener.accept().ok());
    stream.set_nonblocking(true).unwrap();
    wait_until(|| guest.err(), || stream.peek(&mut first).ok());
    assert_eq!(first, [TLS_HANDSHAKE]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_host_and_an_idle_server_do_not_poll() {
    let (host, server) = (Host::start("joust.ron"), super::server::Server::start(""));
    server.create(json!({ "scenario": "skirmish" }));
    let wake_ups = || {
        let threads = [&host.process, &server.process]
            .map(|it| std::fs::read_dir(format!("/proc/{}/task", it.child.id())).unwrap());
        let statuses = threads
            .into_iter()
            .flatten()
            .flat_map(|it| std::fs::read_to_string(it.unwrap().path().join("status")));
        let count = |status: String| {
            status.lines().find_map(|it| {
                it.strip_prefix("voluntary_ctxt_switches:")?.trim().parse::<i64>().ok()
            })
        };
        statuses.filter_map(count).sum::<i64>()
    };
    // Starting up is over once a whole second has passed in which no thread has woken.
    wait_until(
        || "a quiet second".into(),
        || {
            let before = wake_ups();
            std::thread::sleep(Duration::from_secs(1));
            (wake_ups() == before).then_some(())
        },
    );
}
