//! What each tool and form does.

use super::{Author, FAULTY, assert_has};
use crate::{
    editor::{Input, Page, Problem, Slot, Start, Subject},
    files,
    grid::{Cell, Offset},
    rules::reactor::Reactor,
};

/// A blank map of 5 x 3.
fn small() -> Author {
    let mut author = Author::start(Start::Battle);
    author.set("Width", "5").set("Height", "3");
    author
}

/// A guard for each side, at (1, 1) and (11, 1).
fn two_guards() -> Author {
    let mut author = Author::start(Start::Battle);
    author.open(Page::Units).press("Mirror").click(1, 1).press("None");
    author
}

#[test]
fn the_brush_leaves_no_gaps_and_a_stroke_is_one_step() {
    let mut author = small();
    author.press("wall").drag(&[(-1, 0), (4, 0), (2, 2)]);
    assert_eq!(author.map(), ["#####", "...#.", "..#.."]);
    assert_eq!(author.give(Input::Undo).map(), ["....."; 3]);
    assert_eq!(author.give(Input::Redo).give(Input::Erase(Offset::ZERO)).map()[0], ".####");
}

#[test]
fn a_rectangle_follows_the_pointer_and_a_fill_stops_at_other_terrain() {
    let mut author = small();
    author.press("Rectangle").drag(&[(1, 0), (4, 2), (2, 9)]);
    assert_eq!(author.map(), [".~~.."; 3]);
    assert_eq!(author.press("Fill").press("forest").click(4, 1).map(), [".~~TT"; 3]);
    assert_eq!(author.press("Wrapping").press("hill").click(3, 0).map(), [".~~^^"; 3]);
}

#[test]
fn a_stroke_that_is_cancelled_leaves_nothing() {
    let mut author = Author::start(Start::Battle);
    author.give(Input::Draw(vec![Offset::ZERO])).give(Input::Cancel).drag(&[(1, 1)]);
    assert!(!author.editor.can_undo());
}

#[test]
fn each_symmetry_paints_its_images() {
    for (symmetry, map) in [
        ("Mirror", [".~~.", "....", "....", "...."]),
        ("Flip", [".~..", "....", "....", ".~.."]),
        ("Rotate", [".~..", "....", "....", "..~."]),
        ("Mirror and flip", [".~~.", "....", "....", ".~~."]),
        ("Quarter turns", [".~..", "...~", "~...", "..~."]),
    ] {
        assert_eq!(
            small().set("Width", "4").set("Height", "4").press(symmetry).click(1, 0).map(),
            map
        );
    }
}

#[test]
fn twins_are_placed_dragged_and_removed_together() {
    let mut author = small();
    author.open(Page::Units).press("Rotate").click(0, 0).click(0, 1);
    assert_eq!(author.units(), "r1 (0, 0) r2 (0, 1) b1 (4, 2) b2 (4, 1)");
    assert_has(author.click(2, 1).warning.as_ref().unwrap(), &["its own mirror image"]);
    assert_has(author.drag(&[(0, 0), (0, 1)]).warning.as_ref().unwrap(), &["one cell"]);
    author.drag(&[(0, 0), (1, 2)]).give(Input::Erase(Offset::new(4, 1)));
    assert_eq!(author.units(), "r1 (1, 2) b1 (3, 0)");
}

#[test]
fn resizing_takes_units_and_goals_along_and_says_what_it_cuts_off() {
    let mut author = Author::of("escort");
    author.set("Width", "17").set("Height", "10");
    assert_has(&author.editor.current().text(), &[r#"kind: "healer", at: (1, 4)"#, "[(15, 5)]"]);
    assert_eq!(author.map()[5], ".....*..~~..T..+.");
    author.set("Width", "15").set("Height", "8");
    assert_eq!(author.rules(), files::load("escort").unwrap());
    assert_has(
        author.press("Top left").set("Width", "11").warning.as_ref().unwrap(),
        &["also removed 1 unit and 1 marked cell"],
    );
    assert_has(author.set("Width", "257").warning.as_ref().unwrap(), &["1 to 256"]);
}

#[test]
fn a_new_name_is_followed_wherever_the_old_one_stood() {
    let mut author = Author::of("escort");
    author.open(Page::Units).click(0, 3).set("Id", "pia").set("Name", "Pia");
    author.open(Page::Players).set("Name", "Post");
    author.open(Page::Kinds).press("healer").set("Name", "courier");
    assert_eq!(author.problems(), []);
    let text = author.editor.current().text();
    assert_has(
        &text,
        &[r#"Hurt("pia", 5)"#, r#"Win("Post")"#, r#"kind: "courier""#, "Pia must live"],
    );
    assert!(!text.contains("\"ida\"") && !text.contains("\"Escort\""), "{text}");
    assert_has(author.set("Name", "guard").warning.as_ref().unwrap(), &["is taken"]);

    let mut tutor = Author::of("campaign-1");
    let Cell { x, y } = tutor.draft().players[0].units[0].at;
    tutor.open(Page::Units).click(x as i16, y as i16).set("Id", "renamed").rules();
}

#[test]
fn renaming_a_scenario_keeps_its_colours() {
    let palette = Author::of("skirmish").rules().palette();
    for name in ["A", "B", "C", "D"] {
        assert_eq!(
            Author::of("skirmish").open(Page::Rules).set("Name", name).rules().palette(),
            palette
        );
    }
}

#[test]
fn a_librarys_kind_becomes_the_scenarios_own_once_it_is_altered() {
    let mut author = two_guards();
    assert!(!author.open(Page::Kinds).editor.current().text().contains("kinds"));
    author.set("Hit points", "11");
    assert_has(
        &author.editor.current().text(),
        &[r#"use: ["standard"]"#, r#""guard": (hp: 11, armor: 2, melee: (damage: 5))"#],
    );
    assert!(!author.press("Reset").editor.current().text().contains("kinds"));
    assert_has(author.set("Armor", "-1").warning.as_ref().unwrap(), &["negative"]);
}

#[test]
fn an_escort_takes_a_button_a_unit_and_a_cell() {
    let mut author = two_guards();
    let lit = author.open(Page::Goals).press("Escort a unit").row("Which one?").key;
    author.give(Input::Pick(lit));
    assert_has(author.click(5, 5).warning.as_ref().unwrap(), &["no unit there"]);
    author.click(11, 1).drag(&[(0, 0), (0, 2)]).click(0, 1);
    assert_eq!(author.problems(), []);
    assert_has(
        &author.editor.current().text(),
        &[
            "Bring the guard to safety",
            r#"At(Unit("b1"), [(0, 0), (0, 2)])"#,
            r#"[Win("Blue")]"#,
            r#"Dead(["b1"])"#,
        ],
    );
}

#[test]
fn both_goals_of_an_escort_go_over_to_another_unit_that_is_picked() {
    let mut author = two_guards();
    author.press("priest").click(2, 2).open(Page::Goals).press("Escort a unit").click(11, 1);
    let unit = author.click(0, 0).row("Unit").key;
    let text = author.give(Input::Pick(unit)).click(2, 2).editor.current().text();
    assert_has(&text, &["Bring the priest", r#"At(Unit("r2"), [(0, 0)])"#, r#"Win("Red")"#]);
    assert_has(&text, &["The priest must live", r#"Dead(["r2"])"#, r#"Lose("Red")"#]);
    assert_eq!(author.draft().triggers.len(), 2);
}

#[test]
fn a_goal_in_the_authors_own_words_keeps_them_and_its_team() {
    let mut author = two_guards();
    author.open(Page::Goals).press("Escort a unit").click(11, 1).click(0, 0);
    let unit = author.set("Shown as", "Lead the envoy to safety").row("Unit").key;
    let text = author.give(Input::Pick(unit)).click(1, 1).editor.current().text();
    assert_has(&text, &["Lead the envoy", r#"Unit("r1")"#, r#"Win("Blue")"#, r#"Dead(["b1"])"#]);
}

#[test]
fn a_seat_is_chosen_in_the_windows_words() {
    let mut author = two_guards();
    assert_has(&author.open(Page::Players).press("Hard").editor.current().text(), &["search:hard"]);
    assert!(!author.press("Anyone").editor.current().text().contains("seat"));
}

#[test]
fn a_zone_is_painted_once_for_all_teams() {
    let mut author = two_guards();
    author.open(Page::Goals).press("Hold a zone").click(6, 4).click(6, 5);
    assert_has(
        &author.editor.current().text(),
        &[r#"Held("Red", [(6, 4), (6, 5)], 3)"#, r#"Held("Blue", [(6, 4), (6, 5)], 3)"#],
    );
    let zone = author.set("Same for all", "No").row("Zone").key;
    author.give(Input::Pick(zone)).click(6, 4);
    assert_has(
        &author.editor.current().text(),
        &[r#"Held("Red", [(6, 5)], 3)"#, r#"Held("Blue", [(6, 4), (6, 5)], 3)"#],
    );
}

#[test]
fn a_goal_stays_with_its_unit_when_a_namesake_is_renamed_or_removed() {
    let mut author = Author::of_text(FAULTY);
    let has_goal = |it: &Author| it.editor.current().text().contains(r#"Dead(["a"])"#);
    assert!(has_goal(author.open(Page::Units).click(0, 1).set("Id", "other")));
    assert!(has_goal(author.give(Input::Undo).give(Input::Remove)));
    assert_eq!(author.units(), "a (0, 0) b (9, 2)");
}

#[test]
fn a_resizing_that_would_put_a_stray_space_at_the_edge_is_refused() {
    let mut author = Author::of_text(FAULTY);
    author.press("Top left").set("Width", "3");
    assert_has(author.warning.as_ref().unwrap(), &["unknown terrain"]);
    assert_eq!(author.click(2, 1).set("Width", "3").map(), ["...", "..~", "..."]);
}

#[test]
fn bases_and_exits_are_painted() {
    let mut author = two_guards();
    author.open(Page::Goals).press("Bases").click(0, 4);
    let key = author.row("Base of Blue").key;
    author.give(Input::Pick(key)).click(12, 4);
    assert_eq!(author.rules().bases().map(|it| it.0.x).collect::<Vec<_>>(), [0, 12]);
    assert_eq!(author.press("Exits").drag(&[(12, 0), (12, 8)]).rules().exits().count(), 9);
}

#[test]
fn a_condition_is_built_of_parts() {
    let mut author = two_guards();
    author.open(Page::Goals).press("Hold out").press("Any of several holds");
    author
        .set("It is that", "Units have died")
        .click(11, 1)
        .press("Add a condition")
        .set("Round", "9");
    assert_has(&author.editor.current().text(), &[r#"Any([Dead(["b1"]), Round(9)])"#]);
}

#[test]
fn the_goals_of_a_removed_unit_wait_for_another() {
    let mut author = two_guards();
    author.click(2, 2).click(4, 4).open(Page::Goals).press("Keep a unit alive").click(4, 4);
    author.open(Page::Goals).press("Escort a unit").click(2, 2).click(9, 2);
    author.open(Page::Units).give(Input::Erase(Offset::new(4, 4)));
    author.click(2, 2).give(Input::Remove).click(3, 3);
    assert_eq!(author.units(), "r1 (1, 1) r2 (3, 3) b1 (11, 1)");
    let Problem { cause, subject, .. } = author.problems().remove(1);
    assert_eq!(cause, "this needs a unit");
    let unit = author.give(Input::Show(subject)).row("Unit").key;
    assert_eq!(author.give(Input::Pick(unit)).click(11, 1).problems().len(), 1);
    let titles = Vec::from_iter(author.draft().triggers.iter().map(|it| it.title()));
    assert_eq!(titles, ["A unit must live", "Bring the guard to safety", "The guard must live"]);
    assert_has(&author.editor.current().text(), &[r#"Win("Blue")"#, r#"Lose("Blue")"#]);
}

#[test]
fn a_problem_has_its_cells_and_the_row_that_mends_it() {
    let mut author = two_guards();
    author.open(Page::Land).click(11, 1);
    let [drowned] = &author.problems()[..] else { panic!() };
    assert_eq!(drowned.cells, [Cell::new(11, 1)]);
    assert_eq!(drowned.subject, Subject::Unit(Slot { player: 1, index: 0 }));

    author.give(Input::Undo).open(Page::Units).press("archer").click(0, 0);
    author.open(Page::Land).press("Top left").set("Height", "2").set("Width", "4");
    let problems = author.problems();
    let range = problems.iter().find(|it| it.cause.contains("covers the whole map")).unwrap();
    assert_eq!(range.cells, [Cell::new(0, 0)]);
    let rows = author.give(Input::Show(range.subject.clone())).editor.rows();
    assert_eq!(rows[range.row(&rows).unwrap()].key.label, "Range");
}

#[test]
fn an_enemy_that_is_cut_off_is_a_warning_on_its_cell() {
    let problems = two_guards().open(Page::Land).drag(&[(6, 0), (6, 8)]).problems();
    let found: Vec<_> = problems.iter().map(|it| (it.is_error, it.cells[0].x)).collect();
    assert_eq!(found, [(false, 11), (false, 1)]);
}

#[test]
fn players_join_and_leave_teams() {
    let mut author = two_guards();
    author
        .open(Page::Players)
        .press("Add a player")
        .set("Team", "With Yellow")
        .set("Team's name", "Allies");
    assert_eq!(author.draft().teams(), ["Allies", "Blue"]);
    assert_eq!(author.set("Team", "Alone").draft().teams(), ["Red", "Blue", "Allies"]);
    assert_eq!(author.press("Remove").units(), "b1 (11, 1)");
}

#[test]
fn a_reactor_board_gets_walls_and_atoms() {
    let mut author = Author::start(Start::Reactor);
    author
        .press("Mirror")
        .click(3, 2)
        .open(Page::Atoms)
        .click(1, 1)
        .click(1, 1)
        .click(0, 0)
        .click(0, 0);
    assert_eq!(author.map()[2], "...##...");
    let rules: Reactor = files::parse(&author.editor.current().text()).unwrap();
    let atoms: Vec<_> = rules.atoms.iter().map(|(at, it)| (at.x, it.owner.0, it.atoms)).collect();
    assert_eq!(atoms, [(1, 0, 2), (6, 1, 2)]);
    assert_eq!(author.open(Page::Land).click(1, 0).problems()[0].cells, [Cell::new(0, 0)]);
}

#[test]
fn a_duel_is_edited_in_forms() {
    let mut author = Author::of("zombie");
    author
        .open(Page::Gear)
        .set("Name", "rake")
        .open(Page::Rules)
        .set("Hits for", "99")
        .set("Grabs for", "99");
    assert_has(&author.editor.current().text(), &[r#"in_hand: "rake""#, "hit: 99"]);
    assert!(author.problems().iter().all(|it| !it.is_error));
}
