//! What is left on disk, and what a failing disk does.

#![cfg(target_os = "linux")]

use crate::common::{Folder, assert_contains};

fn names(folder: &Folder, within: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(within)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_record_that_is_being_written_is_not_itself_locked() {
    let folder = Folder::new();
    let host = folder.start("serve skirmish --listen 127.0.0.1:0 --record r.jsonl");
    host.told("listening on ");
    std::fs::File::open(folder.path("r.jsonl")).unwrap().try_lock_shared().unwrap();
    std::os::unix::fs::symlink("r.jsonl", folder.path("link.jsonl")).unwrap();
    folder.run("run --resume link.jsonl").refused(&["another Gridlock"]);
}

#[test]
fn a_finished_match_leaves_only_its_record_and_takes_no_file_of_the_users() {
    let folder = Folder::new();
    folder.write("out/Cargo.lock", "mine").run("run joust.ron --record out/r.jsonl").ok();
    folder.run("run joust.ron --record out/Cargo").ok();
    assert_eq!(names(&folder, "out"), ["Cargo", "Cargo.lock", "r.jsonl"]);
}

#[test]
fn a_record_may_have_the_longest_name() {
    let (folder, name) = (Folder::new(), "r".repeat(255));
    let bots = "--seat Red=greedy --seat Blue=greedy";
    folder.run(&format!("serve joust.ron --listen 127.0.0.1:0 {bots} --record {name}")).ok();
    folder.run(&format!("replay {name}")).ok();
}

#[test]
fn turns_added_through_another_name_are_not_erased() {
    let folder = Folder::new();
    let host =
        folder.start("serve joust.ron --listen 127.0.0.1:0 --seat Blue=greedy --record r.jsonl");
    let address = host.told("listening on ");
    std::fs::hard_link(folder.path("r.jsonl"), folder.path("twin.jsonl")).unwrap();
    let played = folder.run("run --resume twin.jsonl --json").ok();
    let _guest = folder.start(&format!("join {address} --as Red --bot greedy"));
    assert_contains(&host.finish().err, &["something else has written to it"]);
    assert_eq!(folder.run("replay r.jsonl --json").ok(), played);
}

#[test]
#[ignore = "needs strace"]
fn the_folder_is_synced_after_a_file_takes_its_name() {
    let folder = Folder::new();
    let script = r#"mkdir out; strace -f -y -o trace -e trace=fsync,%file "$GRIDLOCK" run joust.ron --turns 0 --record out/r.jsonl"#;
    folder.shell(script).ok();
    let trace = folder.read("trace");
    let mut after_naming =
        trace.lines().skip_while(|it| !it.contains("rename") && !it.contains("linkat("));
    assert!(after_naming.any(|it| it.contains("fsync(") && it.contains("/out>)")), "{trace}");
}

#[test]
#[ignore = "needs strace"]
fn what_kills_leave_half_written_is_cleared_away() {
    let folder = Folder::new();
    let run = r#""$GRIDLOCK" run joust.ron --record out/r.jsonl"#;
    let killed = format!("strace -f -o trace -e inject=fdatasync:signal=KILL {run}");
    folder.shell(&format!("mkdir out; {killed}; {killed}; test ! -e out/r.jsonl && {run}")).ok();
    assert_eq!(names(&folder, "out"), ["r.jsonl"]);
}

#[test]
fn old_leftovers_in_the_data_folder_are_cleared_away() {
    let folder = Folder::new();
    for name in [".tmpAb12Cd", "1.jsonl.gridlock-new", "2.jsonl.lock", "1.jsonl"] {
        let path = format!("matches/{name}");
        let file = std::fs::File::open(folder.write(&path, "").path(&path)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    folder.run("serve joust.ron --listen 127.0.0.1:0 --seat Red=greedy --seat Blue=greedy").ok();
    let names = names(&folder, "matches");
    assert!(names.len() == 2 && names.iter().all(|name| name.ends_with(".jsonl")), "{names:?}");
}

#[test]
fn a_disk_that_is_full_from_the_start_is_the_machines_fault() {
    let folder = Folder::new();
    for command in [
        "run joust.ron --record /dev/full",
        "serve joust.ron --listen 127.0.0.1:0 --record /dev/full",
        "join 127.0.0.1:0 --as Red --bot greedy --record /dev/full",
    ] {
        let output = folder.run(command);
        assert_contains(&output.err, &["cannot save to /dev/full"]);
        assert_eq!(output.status, Some(1), "{command}");
    }
    let script = r#"(trap '' XFSZ; ulimit -f 0; "$GRIDLOCK" run joust.ron --record r.jsonl 2>&1; echo "status $?") | cat"#;
    assert_contains(&folder.shell(script).out, &["cannot save to r.jsonl", "status 1"]);
}

#[test]
fn output_that_cannot_be_written_is_a_failure_of_every_command() {
    let folder = Folder::new();
    for command in [
        "check joust.ron",
        "list",
        "--help",
        "--version",
        "run joust.ron",
        "replay duel-1.record.jsonl",
        "simulate joust.ron --games 1",
        "arena joust.ron --bot random --bot random --games 2",
        "solve zombie",
        "serve joust.ron --listen 127.0.0.1:0 --seat Red=greedy --seat Blue=greedy",
    ] {
        let output = folder.shell(&format!(r#""$GRIDLOCK" {command} >/dev/full"#));
        assert_contains(&output.err, &["cannot write the output"]);
        assert_eq!(output.status, Some(1), "{command}");
    }
}
