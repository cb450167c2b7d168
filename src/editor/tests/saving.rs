//! The files that the editor opens and writes.

use std::{fs, path::Path};

use super::{Author, assert_has};
use crate::{
    bots::{self, Strategy},
    editor::{Conflict, Editor, File, Input, Start},
    files::{self, AnyDraft, Format, builtin},
    grid::Offset,
    report::turn_json,
    rules::{BotKind, Match, Seed, duel::Duel, reactor::Reactor, tactics::Tactics},
};

fn open(path: &Path) -> (Editor, File) {
    File::open(Start::Scenario(path.into())).unwrap()
}

fn assert_plays_alike<R: Format + Strategy + PartialEq + std::fmt::Debug>(
    name: &str,
    saved: &Path,
) {
    let [original, saved] = [Path::new(name), saved].map(|it| files::load::<R>(it).unwrap());
    assert_eq!(saved, original, "{name}");
    let play = |rules: R| {
        let (mut game, mut turns) = (Match::new(rules), Vec::new());
        while game.outcome().is_none() {
            let mut events = Vec::new();
            game.play(&bots::turn(&game, Seed(7), |_| Some(BotKind::Greedy)), &mut events).unwrap();
            turns.push(turn_json(&game, &events));
        }
        turns
    };
    assert_eq!(play(saved), play(original), "{name}");
}

#[test]
fn every_built_in_plays_the_same_match_once_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.ron");
    for name in builtin::names().chain(["random:7", "puzzle:7"]) {
        let (mut editor, mut file) = open(name.as_ref());
        file.save(&mut editor, &path).unwrap();
        match *editor.current().draft {
            AnyDraft::Tactics(_) => assert_plays_alike::<Tactics>(name, &path),
            AnyDraft::Reactor(_) => assert_plays_alike::<Reactor>(name, &path),
            AnyDraft::Duel(_) => assert_plays_alike::<Duel>(name, &path),
        }
    }
}

#[test]
fn a_file_with_every_default_spelled_out_loses_only_those() {
    for name in ["arcana", "siege", "bridges", "breakout"] {
        let rules: Tactics = files::load(name).unwrap();
        let (full, saved) =
            (rules.write(), Author::of_text(&rules.write()).editor.current().text());
        assert_eq!(files::parse(&saved), Ok(rules));
        for default in [
            "accuracy: 90",
            "armor: 0",
            "points: 2",
            "edges: Bounded",
            "solid: false",
            "Annihilation",
        ] {
            assert!(!saved.contains(default), "{default} is in {saved}");
        }
        assert_has(&full, &["armor: 0"]);
    }
    assert!(
        !Author::of_text(&files::load::<Duel>("zombie").unwrap().write())
            .editor
            .current()
            .text()
            .contains("turn_limit")
    );
}

#[test]
fn a_file_that_has_changed_or_is_anothers_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let [mine, other] = ["mine.ron", "other.ron"].map(|name| folder.path().join(name));
    let (mut editor, mut file) = open(&mine);
    assert_eq!((file.conflict(&mine), mine.exists()), (None, false));
    fs::write(&other, "kept").unwrap();
    assert_eq!(file.conflict(&other), Some(Conflict::Exists));

    file.save(&mut editor, &mine).unwrap();
    let text = fs::read_to_string(&mine).unwrap();
    fs::write(&mine, text.replace('\n', "\r\n")).unwrap();
    assert_eq!(file.conflict(&mine), None);
    fs::write(&mine, text.replace("Mine", "Theirs")).unwrap();
    assert_eq!(file.conflict(&mine), Some(Conflict::Changed));
}

#[test]
fn only_what_has_no_title_is_called_after_its_file() {
    let folder = tempfile::tempdir().unwrap();
    for (start, name, title) in [
        (Start::Battle, "river-crossing.ron", "River crossing"),
        (Start::Reactor, "état_2.ron", "État 2"),
        (Start::Battle, "--.ron", "New battle"),
        (Start::Scenario("skirmish".into()), "mine.ron", "Skirmish"),
    ] {
        let ((mut editor, mut file), path) = (File::open(start).unwrap(), folder.path().join(name));
        let before = editor.current().clone();
        file.save(&mut editor, &path).unwrap();
        assert!(file.has(editor.current()) && editor.current().plays_as(&before));
        assert_eq!(
            [editor.current(), open(&path).0.current()].map(|it| it.draft.name()),
            [title; 2]
        );
    }
}

#[test]
fn a_stroke_under_way_does_not_take_a_save_back() {
    let (folder, (mut editor, mut file)) =
        (tempfile::tempdir().unwrap(), File::open(Start::Battle).unwrap());
    editor.take(Input::Draw(vec![Offset::new(2, 2)]));
    file.save(&mut editor, &folder.path().join("pond.ron")).unwrap();
    editor.take(Input::Lift);
    assert!(file.has(editor.current()));
}

#[test]
fn a_library_stays_a_use_line_and_has_to_be_where_the_file_goes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, elsewhere) = (folder.path().join("yaks.ron"), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("herd.ron"), r#"Library(kinds: {"yak": (hp: 77)})"#).unwrap();
    let units =
        |id, x| format!(r#"(name: "{id}", units: [(id: "{id}", kind: "yak", at: ({x}, 0))])"#);
    let text = format!(
        r#"Tactics(name: "Y", use: ["herd.ron"], map: (size: (5, 5)), players: [{}, {}])"#,
        units("a", 0),
        units("b", 4)
    );
    fs::write(&path, text).unwrap();

    let (mut editor, mut file) = open(&path);
    editor.take(Input::Draw(vec![Offset::new(2, 2)]));
    editor.take(Input::Lift);
    file.save(&mut editor, &path).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert_has(&saved, &[r#"use: ["herd.ron"]"#, "..~.."]);
    assert!(!saved.contains("77"));
    let error = file.save(&mut editor, &elsewhere.path().join("yaks.ron")).unwrap_err();
    assert_has(error.message(), &["herd.ron"]);
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
}

#[test]
fn a_file_of_which_something_would_be_lost_is_not_opened() {
    let folder = tempfile::tempdir().unwrap();
    let (path, escort) =
        (folder.path().join("a.ron"), Author::of("escort").editor.current().text());
    for (from, to, cause) in [
        ("palette", "pallette", "unknown field"),
        ("hp: 10", "hp: \"ten\"", "a whole number"),
        ("hp: 10", "hp: 99999999999999999999999", "too large"),
        ("..T....~~..TT..", "..T", "ragged rows"),
        ("\"standard\"", "\"absent.ron\"", "absent.ron"),
        ("Tactics(", "Campaign(", "is a campaign"),
    ] {
        fs::write(&path, escort.replace(from, to)).unwrap();
        assert_has(&File::open(Start::Scenario(path.clone())).err().unwrap().to_string(), &[cause]);
    }
    // A mistake of meaning loses nothing, and is what an editor is for.
    let mut faulty = Author::of_text(
        &escort.replace("..T....~~", "..?....~~").replace("\"guard\"", "\"gaurd\""),
    );
    assert_eq!(faulty.problems().len(), 2);
    assert_has(&faulty.click(5, 0).editor.current().text(), &["..?..~.~~", "gaurd"]);
}

#[cfg(unix)]
#[test]
fn a_saved_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.ron", "link.ron"].map(|name| folder.path().join(name));
    fs::write(&real, builtin::find("hill").unwrap().text).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    let (mut editor, mut file) = open(&link);
    file.save(&mut editor, &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(fs::read_to_string(&real).unwrap(), editor.current().text());
}
