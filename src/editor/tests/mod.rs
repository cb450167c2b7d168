//! The editor, driven as its window drives it: by the labels of its rows, and by strokes.

mod comments;
mod editing;
mod monkey;
mod saving;

use super::{Answer, Control, Editor, File, Input, LONGEST_SIDE, Page, Problem, Row, Start};
use crate::{
    files::{self, AnyDraft, Manuscript, Source, tactics::Draft},
    grid::Offset,
    rules::tactics::Tactics,
};

/// It opens, with a mistake of meaning in most of its parts.
const FAULTY: &str = r#"Tactics(
    name: " Faulty ", // with spaces
    use: ["standard"],
    map: (rows: [".....", ".. ?.", "....."]),
    kinds: {"yak": (hp: 0, spells: ["moo"])},
    players: [
        // Twice the same id.
        (name: "Red", units: [(id: "a", kind: "guard", at: (0, 0)), (id: "a", kind: "yak", at: (0, 1))]),
        (name: "Red", color: Plaid, units: [(id: "b", kind: "gaurd", at: (9, 2))]),
    ],
    triggers: [(when: Dead(["a"]), then: [Win("Blue")])],
)"#;

struct Author {
    editor: Editor,
    /// Of the last input.
    warning: Option<String>,
}

impl Author {
    fn start(start: Start) -> Self {
        Self { editor: File::open(start).unwrap().0, warning: None }
    }

    fn of(built_in: &str) -> Self {
        Self::start(Start::Scenario(built_in.into()))
    }

    fn of_text(text: &str) -> Self {
        let (manuscript, draft) =
            Manuscript::open(Source::new("test", text), LONGEST_SIDE).unwrap();
        Self { editor: Editor::new(manuscript, draft), warning: None }
    }

    fn give(&mut self, input: Input) -> &mut Self {
        self.warning = self.editor.take(input);
        self
    }

    fn open(&mut self, page: Page) -> &mut Self {
        self.give(Input::Open(page))
    }

    #[track_caller]
    fn row(&self, label: &str) -> Row {
        let rows = self.editor.rows();
        rows.iter()
            .find(|row| row.key.label == label)
            .unwrap_or_else(|| panic!("no {label} in {rows:#?}"))
            .clone()
    }

    /// Presses the first button, option or link that has that `label`.
    #[track_caller]
    fn press(&mut self, label: &str) -> &mut Self {
        let rows = self.editor.rows();
        let found = rows
            .iter()
            .find_map(|row| Some((row, options(row).iter().position(|it| it == label)?)));
        let (row, place) = found.unwrap_or_else(|| panic!("no {label} in {rows:#?}"));
        self.give(Input::Answer(row.key.clone(), Answer::Option(place)))
    }

    #[track_caller]
    fn set(&mut self, label: &str, value: &str) -> &mut Self {
        let row = self.row(label);
        let answer = match row.control {
            Control::Number { .. } => Answer::Number(value.parse().unwrap()),
            Control::Text { .. } => Answer::Text(value.into()),
            _ => Answer::Option(options(&row).iter().position(|it| it == value).unwrap()),
        };
        self.give(Input::Answer(row.key, answer))
    }

    fn drag(&mut self, points: &[(i16, i16)]) -> &mut Self {
        for &(dx, dy) in points {
            self.give(Input::Draw(vec![Offset::new(dx, dy)]));
        }
        self.give(Input::Lift)
    }

    fn click(&mut self, x: i16, y: i16) -> &mut Self {
        self.drag(&[(x, y)])
    }

    fn draft(&self) -> &Draft {
        let AnyDraft::Tactics(draft) = &*self.editor.current().draft else { panic!("no battle") };
        draft
    }

    fn map(&self) -> Vec<String> {
        self.editor.current().outline.grid.as_ref().unwrap().rows().collect()
    }

    /// Each unit's id and cell.
    fn units(&self) -> String {
        Vec::from_iter(self.draft().units().map(|(_, it)| format!("{} {}", it.id, it.at))).join(" ")
    }

    fn problems(&self) -> Vec<Problem> {
        Problem::all_in(self.editor.current(), true)
    }

    #[track_caller]
    fn rules(&self) -> Tactics {
        files::parse(&self.editor.current().text()).unwrap()
    }
}

fn options(row: &Row) -> Vec<String> {
    match &row.control {
        Control::Heading(options) | Control::Buttons(options) | Control::Choice { options, .. } => {
            options.clone()
        }
        Control::Toggles(options) => options.iter().map(|it| it.0.clone()).collect(),
        Control::Swatches { options, .. } => options.iter().map(|it| it.1.clone()).collect(),
        Control::Link => vec![row.key.label.clone()],
        _ => Vec::new(),
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
