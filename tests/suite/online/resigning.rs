//! Giving up, over the protocol.

use serde_json::json;

use super::{Host, with_three_players};
use crate::common::assert_contains;

#[test]
fn a_resignation_ends_the_match_with_a_last_turn_that_has_the_result() {
    for (scenario, [quitter, winner]) in
        [("joust.ron", ["Red", "Blue"]), ("reactor", ["Red", "Yellow"])]
    {
        let host = Host::start(scenario);
        let (mut client, guest) = (host.sit(quitter), host.bot(winner));
        client.wait_until(|it| it["absent"] == json!([]));
        client.send(json!({ "type": "resign" }));
        assert_eq!(client.wait_for("resigned")["player"], quitter);
        let last = client.wait_for("turn");
        assert_eq!(last["report"]["outcome"], json!({ "winners": [winner], "reason": "resigned" }));
        client.wait_for("end");
        drop(client);
        let printed = guest.finish().ok();
        assert_eq!(host.folder.read(format!("{winner}.jsonl")), host.folder.read("host.jsonl"));
        assert_eq!(printed, host.finish());
    }
}

#[test]
fn while_two_teams_fight_on_a_bot_plays_the_seat() {
    let host = Host::start_in(with_three_players(), "three.ron");
    let [mut a, mut b, mut c] = ["A", "B", "C"].map(|player| host.sit(player));
    a.send(json!({ "type": "resign" }));
    b.wait_until(|it| it["bots"] == json!(["A"]) && it["ready"] == json!(["A"]));
    a.confirm(1, json!({}));
    a.expect_refusal("repeated", false);
    b.confirm(1, json!({}));
    c.confirm(1, json!({}));
    let turn = a.wait_for("turn");
    assert_eq!(
        (&turn["report"]["resigned"], &turn["report"]["outcome"]),
        (&json!(["A"]), &json!(null))
    );

    // One who comes late is told of it in its place.
    let late = host.folder.start(&format!("join {} --watch --json", host.address));
    crate::common::wait_until(|| late.err(), || late.out().ends_with('\n').then_some(()));
    host.folder
        .run("run --resume host.jsonl --record x.jsonl --seat A=human")
        .refused(&["A has resigned"]);
    c.send(json!({ "type": "resign" }));
    assert_eq!(
        b.wait_until(|it| it["turn"] == 2 && it["type"] == "turn")["report"]["outcome"]["winners"],
        json!(["B"])
    );
    drop((a, b, c));
    let replayed = host.folder.run("replay host.jsonl").ok();
    assert_contains(&replayed, &["A resigns, and a bot plays on.", "C resigns. B wins."]);
    assert_eq!(late.finish().ok(), host.finish());
}
