//! Ctrl-C.

use std::{env, fs, io, process, sync::mpsc};

use gridlock::{bots::Strategy, cli::Cli, rules::tactics::Tactics};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::{Folder, Running, wait_until};

fn press_ctrl_c(pid: u32) {
    kill_process(Pid::from_raw(pid.cast_signed()).unwrap(), Signal::INT).unwrap();
}

pub fn wait_for_the_end_of(pid: &str) {
    let pid: u32 = pid.trim().parse().unwrap();
    // Whoever adopts an orphan may never reap it.
    let is_running =
        || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|it| !it.contains(") Z "));
    wait_until(|| format!("the end of process {pid}"), || (!is_running()).then_some(()));
}

/// The report of a command that is interrupted soon after its handler is in place.
fn interrupted(folder: &Folder, args: &str) -> Value {
    let running = folder.start(&format!("{args} --games 1000000000 --seed 1 --json"));
    let pid = running.child.id();
    // The handler is in place once its thread is.
    let has_handler = || {
        folder.shell(&format!("cat /proc/{pid}/task/*/comm")).out.contains("ctrl-c").then_some(())
    };
    wait_until(|| "the handler".into(), has_handler);
    folder.shell(&format!("sleep 0.1; kill -INT {pid}")).ok();
    let partial = running.finish().json().remove(0);
    assert_eq!(partial["interrupted"], true);
    partial
}

#[test]
fn it_gives_partial_results_without_gaps() {
    let folder = Folder::new();
    for args in ["simulate ford.ron", "arena ford.ron --bot greedy --bot random"] {
        let mut partial = interrupted(&folder, args);
        if partial["games"] != 0 {
            let same = folder.run(&format!("{args} --games {} --seed 1 --json", partial["games"]));
            partial["interrupted"] = false.into();
            assert_eq!(partial, same.json()[0]);
        }
    }
    let sweep = interrupted(&folder, "simulate ford.ron --sweep rules.round_limit=5,6");
    assert_eq!(sweep["studies"].as_array().unwrap().len(), 1);
}

#[test]
fn when_it_ends_the_process_it_ends_the_programs_too_and_nobody_forfeits() {
    for args in ["run joust.ron --record r.jsonl", "simulate joust.ron --games 1"] {
        let folder = Folder::new();
        let mut command = folder.command(&format!("{args} --seat Red=mine --time-limit 1000"));
        command.args(["--program", "mine=sh -c 'sleep 1000 & echo child $! >&2; wait'"]);
        let running = Running::new(command);
        let child = running.told("child ");
        press_ctrl_c(running.child.id());
        if args.starts_with("simulate") {
            running.told("Finishing the matches");
            press_ctrl_c(running.child.id());
        }
        let output = running.finish();
        assert_eq!(output.status, Some(130));
        assert!(!output.err.contains("forfeits") && !folder.read("r.jsonl").contains("resigned"));
        wait_for_the_end_of(&child);
    }
}

/// A signal reaches the whole process, so the test called `name` runs `body` in one of its own,
/// with its standard error in the file at `$ERRORS`. Gives that process's exit status.
fn alone(name: &str, body: impl FnOnce()) -> Option<i32> {
    if env::var_os("ERRORS").is_some() {
        body();
        process::exit(0);
    }
    let folder = Folder::new();
    let mut command = folder.program("sh");
    command.args(["-c", r#"exec "$0" --exact "$1" --nocapture 2> "$ERRORS""#]);
    command.arg(env::current_exe().unwrap()).arg(format!("interrupts::{name}"));
    command.env("ERRORS", "errors");
    let output = Running::new(command).finish();
    assert!(output.out.contains("running 1 test"), "{}", output.out);
    eprintln!("{}", folder.read("errors"));
    output.status
}

/// Studies five matches in this process, and calls `meanwhile` in the first.
fn games_played(meanwhile: impl Fn() + Send + Sync + 'static) -> Value {
    let once = std::sync::Once::new();
    let cli = Cli::default().bot::<Tactics>("mine", move |view, rng| {
        once.call_once(&meanwhile);
        Tactics::greedy(view, rng)
    });
    let args = "gridlock simulate joust.ron --games 5 --threads 1 --seat Red=mine --json";
    let mut out = Vec::new();
    assert_eq!(cli.run(args.split(' '), &mut out, &mut io::stderr()), 0);
    serde_json::from_slice::<Value>(&out).unwrap()["games"].take()
}

#[test]
fn a_study_works_again_after_one_and_between_studies_it_ends_the_process() {
    let name = "a_study_works_again_after_one_and_between_studies_it_ends_the_process";
    let status = alone(name, || {
        for presses in 1..=2 {
            let press = move || {
                press_ctrl_c(process::id());
                let heeded = || fs::read_to_string("errors").unwrap().matches("Finishing").count();
                wait_until(|| "the handler".into(), || (heeded() == presses).then_some(()));
            };
            assert_eq!(games_played(press), 1);
            assert_eq!(games_played(|| ()), 5);
        }
        press_ctrl_c(process::id());
        wait_until(|| "the end".into(), || None::<()>);
    });
    assert_eq!(status, Some(130));
}

#[test]
fn a_handler_that_was_there_before_stays() {
    let status = alone("a_handler_that_was_there_before_stays", || {
        // Not `ctrlc`'s, which would refuse a second by itself.
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let _within = runtime.enter();
        let kind = tokio::signal::unix::SignalKind::interrupt();
        let mut signals = tokio::signal::unix::signal(kind).unwrap();
        let (tell, handled) = mpsc::channel();
        runtime
            .spawn(async move { while signals.recv().await.is_some() && tell.send(()).is_ok() {} });

        assert_eq!(games_played(|| press_ctrl_c(process::id())), 5);
        wait_until(|| "the handler".into(), || handled.try_recv().ok());
    });
    assert_eq!(status, Some(0));
}
