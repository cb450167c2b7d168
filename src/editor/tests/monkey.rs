//! Any inputs at all, to any row that is on the page.

use proptest::{
    prelude::*,
    sample::{Index, select},
};

use super::{Author, FAULTY, options};
use crate::{
    editor::{Answer, Control, Input, Page, Problem, Start},
    files::{AnyDraft, Setup, builtin, findings, tactics::libraries::Shelf, tests::seeded},
    grid::Offset,
    rules::tactics::Tactics,
};

/// An input, but for what depends on the page.
#[derive(Clone, Debug)]
enum Gesture {
    Plain(Input),
    Open(Index),
    Row {
        row: Index,
        option: Index,
        number: i64,
        text: String,
    },
    /// From a unit, since most cells have none.
    Grab(Index, Vec<Offset>),
    Stroke(Vec<Offset>),
    Problem(Index),
}

fn gesture() -> impl Strategy<Value = Gesture> {
    let point = || (-2..16_i16, -2..12_i16).prop_map(|(dx, dy)| Offset::new(dx, dy));
    let points = |least| prop::collection::vec(point(), least..3);
    let number =
        prop_oneof![4 => -1..12_i64, 1 => select(vec![40, 300, 65_536, u32::MAX.into(), i64::MIN])];
    let text = "Red|Blue|r1|guard||[a-c\"\\\\#/*(é\u{301}\u{2028}\r\n ]{0,6}";
    let plain = select(vec![Input::Undo, Input::Redo, Input::Cancel, Input::Remove, Input::Lift]);
    prop_oneof![
        2 => plain.prop_map(Gesture::Plain),
        1 => point().prop_map(|it| Gesture::Plain(Input::Erase(it))),
        1 => points(0).prop_map(|it| Gesture::Plain(Input::Draw(it))),
        3 => any::<Index>().prop_map(Gesture::Open),
        14 => (any::<Index>(), any::<Index>(), number, text)
            .prop_map(|(row, option, number, text)| Gesture::Row { row, option, number, text }),
        3 => (any::<Index>(), points(0)).prop_map(|(unit, points)| Gesture::Grab(unit, points)),
        4 => points(1).prop_map(Gesture::Stroke),
        1 => any::<Index>().prop_map(Gesture::Problem),
    ]
}

fn one_of<T: Clone>(index: Index, all: &[T]) -> Option<T> {
    (!all.is_empty()).then(|| index.get(all).clone())
}

fn inputs(author: &Author, gesture: Gesture) -> Option<Vec<Input>> {
    let editor = &author.editor;
    Some(match gesture {
        Gesture::Plain(input) => vec![input],
        Gesture::Open(page) => {
            vec![Input::Open(one_of(page, Page::all_of(&editor.current().draft))?)]
        }
        Gesture::Row { row, option, number, text } => {
            let row = one_of(row, &editor.rows())?;
            let answer = match row.control {
                Control::Pick { .. } => return Some(vec![Input::Pick(row.key)]),
                Control::Number { .. } => Answer::Number(number),
                Control::Text { .. } => Answer::Text(text),
                _ => Answer::Option(option.index(options(&row).len().max(1))),
            };
            vec![Input::Answer(row.key, answer)]
        }
        Gesture::Grab(unit, mut points) => {
            editor.current().outline.palette?;
            let at = one_of(unit, &Vec::from_iter(author.draft().units().map(|it| it.1.at)))?;
            points.insert(0, Offset::new(at.x as i16, at.y as i16));
            vec![Input::Draw(points), Input::Lift]
        }
        Gesture::Stroke(points) => vec![Input::Draw(points), Input::Lift],
        Gesture::Problem(problem) => {
            let problems = Problem::all_in(editor.current(), false);
            vec![Input::Show(one_of(problem, &problems)?.subject)]
        }
    })
}

/// `None` for the faulty file.
fn start() -> impl Strategy<Value = Option<Start>> {
    let built_ins =
        select(Vec::from_iter(builtin::names())).prop_map(|it| Start::Scenario(it.into()));
    let sound = prop_oneof![2 => Just(Start::Battle), 1 => Just(Start::Reactor), 7 => built_ins];
    prop::option::weighted(0.85, sound)
}

/// A battle's rules, made straight from its draft, and the causes of its errors.
fn meaning(author: &Author) -> (Option<Tactics>, Vec<String>) {
    let version = author.editor.current();
    let rules = match &*version.draft {
        AnyDraft::Tactics(draft) => {
            let libraries = Shelf::default().named(&draft.libraries);
            findings::collect(|it| draft.validate_in(None, &libraries, &Setup::default(), it)).0
        }
        _ => None,
    };
    (rules, Problem::all_in(version, false).into_iter().map(|it| it.cause).collect())
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn any_run_of_edits_is_undone_and_redone(start in start(), gestures in prop::collection::vec(gesture(), 0..120)) {
        let mut author = start.map_or_else(|| Author::of_text(FAULTY), Author::start);
        let (first, first_text) = (author.editor.current().draft.clone(), author.editor.current().text());
        for gesture in gestures {
            for input in inputs(&author, gesture).unwrap_or_default() {
                author.give(input);
            }
        }
        while author.give(Input::Cancel).give(Input::Redo).editor.can_redo() {}
        let (last, text) = (author.editor.current().clone(), author.editor.current().text());

        // However faulty it has become, it is saved whole, and means the same then.
        let reopened = Author::of_text(&text);
        prop_assert_eq!(reopened.editor.current().text(), text);
        prop_assert_eq!(meaning(&reopened), meaning(&author));

        while author.give(Input::Undo).editor.can_undo() {}
        prop_assert_eq!(&author.editor.current().draft, &first);
        prop_assert_eq!(author.editor.current().text(), first_text);
        while author.give(Input::Redo).editor.can_redo() {}
        prop_assert_eq!(&author.editor.current().draft, &last.draft);
    }
}
