//! Outside programs in seats. Here they are shell scripts.

use serde_json::{Value, json};

use crate::common::{Folder, Output, Running, assert_contains};

/// Keeps what it is told in `heard`, and passes each turn.
const IDLER: &str = r#"
turn=0
while read -r line; do
    printf '%s\n' "$line" >> heard
    case $line in *'"type":"plan"'*)
        turn=$((turn + 1))
        echo "{\"type\": \"confirm\", \"turn\": $turn, \"orders\": {}}"
    esac
done
"#;

/// A script that writes that line, and then listens to the end.
fn saying(line: &str) -> String {
    format!("echo '{line}'; cat >> heard")
}

/// Runs a command in which `mine` is that script.
fn with_script(folder: &Folder, script: &str, args: &str) -> Output {
    let mut command = folder.write("bot.sh", script).command(args);
    command.args(["--program", "mine=sh bot.sh"]);
    Running::new(command).finish()
}

fn heard(folder: &Folder) -> Vec<Value> {
    folder.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn types(messages: &[Value]) -> Vec<&str> {
    messages.iter().map(|message| message["type"].as_str().unwrap()).collect()
}

#[test]
fn a_program_plays_as_an_orders_file_would_and_learns_no_secret() {
    let folder = Folder::new();
    let args = "run ford.ron --seed 987654321 --seat Red=greedy --json";
    let played = with_script(&folder, IDLER, &format!("{args} --seat Blue=mine")).json();
    folder.write("o.ron", format!("[{}]", "{},".repeat(played.len())));
    assert_eq!(played, folder.run(&format!("{args} --orders o.ron")).json());

    let messages = heard(&folder);
    let turns = ["plan", "turn"].repeat(played.len());
    assert_eq!(types(&messages), [&["welcome"][..], &turns, &["end"]].concat());
    assert_eq!((&messages[0]["you"], &messages[2]["report"]), (&json!("Blue"), &played[0]));
    assert!(messages.iter().all(|it| it["type"] != "turn" || it["dice"] == "0"));
    assert!(!folder.read("heard").contains("987654321"));
}

#[test]
fn it_may_say_hello_and_confirm_a_draft() {
    let script = saying(
        r#"{"type": "hello", "version": 1, "player": "red"}

        {"type": "draft", "turn": 1, "orders": {"r": [{"Move": "North"}]}}
        {"type": "confirm", "turn": 1}"#,
    );
    let output =
        with_script(&Folder::new(), &script, "run joust.ron --seat Red=mine --turns 1 --json");
    assert_eq!(output.json()[0]["units"][0]["at"], json!([1, 0]));
}

#[test]
fn one_that_crashes_or_cheats_forfeits_and_the_record_replays() {
    let confirm = |turn, orders| {
        saying(&format!(r#"{{"type": "confirm", "turn": {turn}, "orders": {orders}}}"#))
    };
    for (script, cause) in [
        ("exit 3".into(), "stopped before the match was over (exit status: 3)"),
        ("kill -KILL $$".into(), "signal: 9"),
        ("exec >&-; cat > /dev/null".into(), "closed its standard output"),
        (saying("thinking..."), "it wrote `thinking...`"),
        (r"printf '\033[2J\377\n'".into(), "it wrote `\u{fffd}[2J\u{fffd}`"),
        ("cat /dev/zero".into(), "a line of more than"),
        ("yes ''".into(), "more than 200 lines"),
        (r#"yes '{"type": "draft", "turn": 1, "orders": {}}'"#.into(), "more than 200 lines"),
        (confirm(1, r#"{"b": [{"Move": "East"}]}"#), "its orders were refused"),
        (confirm(1, "[1, 2]"), "the orders are malformed"),
        (confirm(2, "{}"), "orders for turn 2 in turn 1"),
        (saying(r#"{"type": "hello", "version": 1, "player": "Blue"}"#), "the seat of `Blue`"),
        (saying(r#"{"type": "hello", "version": 7}"#), "version 7"),
        (saying(r#"{"type": "pause"}"#), "`pause`"),
    ] {
        let folder = Folder::new();
        let output = with_script(
            &folder,
            &script,
            "run joust.ron --seat Red=mine --time-limit 50 --record r.jsonl --json",
        );
        assert_contains(&output.err, &["mine forfeits as Red on turn 1: ", cause]);
        let played = output.json();
        assert_eq!(played[0]["outcome"], json!({ "winners": ["Blue"], "reason": "resigned" }));
        assert_eq!(folder.run("replay r.jsonl --json").json(), played);
    }
}

#[test]
fn one_that_hangs_forfeits() {
    let output = with_script(
        &Folder::new(),
        "sleep 1000",
        "run joust.ron --seat Red=mine --time-limit 0.05",
    );
    assert_contains(&output.err, &["no orders within 50ms", "--time-limit"]);
    assert_contains(&output.ok(), &["Red: mine", "Red resigns. Blue wins."]);
}

#[test]
fn one_that_never_reads_cannot_hold_up_the_match() {
    let folder = Folder::new();
    let endless = folder.read("joust.ron").replace("rules: (", "rules: (round_limit: 1000000, ");
    let script = r#"seq 1000000 | sed 's/.*/{"type": "confirm", "turn": &}/'"#;
    let mut command = folder
        .write("s.ron", endless)
        .write("bot.sh", script)
        .command("simulate s.ron --games 1 --seat Red=a --seat Blue=a --time-limit 3");
    command.args(["--program", "a=sh bot.sh"]);
    assert_contains(&Running::new(command).finish().ok(), &["does not read its standard input"]);
}

#[test]
fn a_cheat_is_told_why_and_its_standard_error_is_shown() {
    let folder = Folder::new();
    let script = format!("echo 'my note' >&2; {}", saying(r#"{"type": "confirm", "turn": 9}"#));
    assert_contains(
        &with_script(&folder, &script, "run joust.ron --seat Red=mine").err,
        &["my note\n"],
    );
    let refusal = heard(&folder).pop().unwrap();
    assert_eq!((&refusal["cause"], &refusal["fatal"]), (&json!("stale"), &json!(true)));
}

#[test]
fn the_winner_by_a_resignation_is_told_the_result() {
    let folder = Folder::new();
    folder.write("quit.sh", r#"echo '{"type": "resign"}'"#).write("bot.sh", IDLER);
    let output = folder.shell(
        r#""$GRIDLOCK" run joust.ron --program 'a=sh bot.sh' --program 'b=sh quit.sh' --seat Red=a --seat Blue=b"#,
    );
    assert_eq!(output.err, "");
    let messages = heard(&folder);
    assert_eq!(types(&messages), ["welcome", "plan", "resigned", "turn", "end"]);
    assert_eq!(messages[3]["report"]["outcome"]["winners"], json!(["Red"]));
}

#[test]
fn with_others_left_a_bot_plays_on_for_one_that_forfeits() {
    let folder = Folder::new();
    let args = "run reactor --players 3 --seat Red=mine --seed 1 --turns 5 --record r.jsonl --json";
    let played = with_script(&folder, "exit 1", args).json();
    assert_eq!((played.len(), &played[4]["resigned"]), (5, &json!(["Red"])));
    assert_eq!(folder.run("replay r.jsonl --json").json(), played);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_that_it_started_is_left_running() {
    for rest in ["exit 0", "wait", IDLER, &format!("{IDLER}\nwait")] {
        let folder = Folder::new();
        let script = format!("sleep 1000 & echo $! > pid\n{rest}");
        with_script(&folder, &script, "run joust.ron --seat Red=mine --time-limit 2").ok();
        crate::interrupts::wait_for_the_end_of(&folder.read("pid"));
    }
}

#[test]
fn forfeits_are_counted_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let report = |args: &str| {
        let on = |threads| {
            with_script(
                &folder,
                "exit 3",
                &format!("{args} --games 8 --seed 4 --threads {threads} --json"),
            )
        };
        let (one, three) = (on(1), on(3));
        assert_eq!(one.err.matches("warning: ").count(), 5, "{}", one.err);
        assert_eq!(one.out, three.out);
        one.json().remove(0)
    };
    let study = report("simulate joust.ron --seat Blue=mine");
    assert_eq!(
        (&study["wins"]["Red"], &study["forfeits"]["Blue"]["games"]),
        (&json!(8), &json!(8))
    );
    assert_contains(&study["forfeits"]["Blue"]["first"].to_string(), &["seed 4: mine forfeits"]);

    // Here a bot has two seats, and its stand-in must not win for it.
    let arena = report("arena alliance --bot mine --bot random");
    assert_eq!(
        (&arena["bots"][1]["losses"], &arena["forfeits"]["mine"]["games"]),
        (&json!(8), &json!(8))
    );
    assert!(arena["bots"][0]["rating_interval"][1].is_f64());
}

#[test]
fn no_file_can_start_a_program() {
    let folder = Folder::new();
    with_script(&folder, IDLER, "run ford.ron --seat Red=mine --seed 1 --turns 1 --record r.jsonl")
        .ok();
    assert!(!folder.read("r.jsonl").contains("bot.sh"));
    folder.write("heard", "").run("replay r.jsonl").ok();
    assert_contains(
        &folder.run("run --resume r.jsonl --turns 1").err,
        &["greedy stands in for Red"],
    );

    let asking =
        folder.read("joust.ron").replace(r#"name: "Red","#, r#"name: "Red", seat: "mine","#);
    with_script(folder.write("s.ron", asking), IDLER, "run s.ron --seat Blue=mine")
        .refused(&["s.ron:", "mine"]);
    assert_eq!(folder.read("heard"), "");
}

#[test]
fn its_command_is_split_into_words_and_no_shell_reads_it() {
    let folder = Folder::new();
    folder.write("my bot.sh", r#"printf '%s|' "$@" > words"#);
    let mut command = folder.command("run joust.ron --seat Red=mine");
    command.args(["--program", r#"mine=sh "my bot.sh" --depth=2 'a b' $HOME * ; `id` > x"#]);
    Running::new(command).finish().ok();
    assert_eq!(folder.read("words"), "--depth=2|a b|$HOME|*|;|`id`|>|x|");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (args, cause) in [
        ("run joust.ron --seat Red=a --program a=./gone --record r.jsonl", "cannot start ./gone"),
        ("simulate joust.ron --games 9 --seat Red=a --program a=./gone", "cannot start ./gone"),
        ("arena joust.ron --bot a --bot random --program a=./joust.ron", "cannot start"),
        ("run joust.ron --program a=true", "`a` has no seat"),
        ("run joust.ron --program mine=true --seat Red=mien", "`mien` has one, and is nobody's"),
        ("run joust.ron --program a=joust.ron --seat Red=a", "start with `./`"),
        ("run joust.ron --seat Red=a --program a=true --program A=false", "a name of its own"),
        ("run joust.ron --seat Red=greedy --program greedy=true", "a name of its own"),
        ("run joust.ron --program true", "NAME=COMMAND"),
        ("run joust.ron --program a=", "the command is empty"),
        ("run joust.ron --program a='true", "inside a quote"),
        ("run joust.ron --time-limit 0", "above 0"),
        ("run joust.ron --time-limit NaN", "above 0"),
        ("run joust.ron --time-limit 1e30", "up to 86400"),
        ("serve joust.ron --seat Red=a --program a=true", "--program"),
        ("serve joust.ron --seat Red=a", "`a` cannot play a seat"),
    ] {
        folder.run(args).refused(&[cause]);
    }
    assert!(!folder.path("r.jsonl").exists());
}

#[test]
#[ignore = "needs Python"]
fn the_python_bot_plays_an_arena_without_a_forfeit() {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../../examples/bot.py"));
    let mut command = folder.command(
        "arena arcana alliance ambush reactor --bot mine --bot random --games 2 --seed 1 --json",
    );
    command.args(["--program", "mine=python3 bot.py --stdio"]);
    let output = Running::new(command).finish();
    assert_eq!(output.err, "");
    let results = output.json().remove(0);
    assert_eq!((&results["games"], &results["forfeits"]), (&json!(8), &json!({})));
}
