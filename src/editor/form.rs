//! Forms in immediate mode. A page is one function, which names each control together with the
//! value that it edits. Running it gives the rows to show, and applies the answer to one of them.

use std::cell::RefCell;

use crate::{
    files::{
        draft::{Keyword, unless},
        findings::Step,
        printable, tidy,
    },
    grid::Cell,
    report::count,
};

/// Tells a row from the others of its page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    /// Of its value in the draft, as findings give it. It is empty for a tool.
    pub place: Vec<Step>,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub key: Key,
    pub control: Control,
    pub hint: &'static str,
    /// How far it is indented.
    pub depth: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// With its buttons.
    Heading(Vec<String>),
    Note,
    Buttons(Vec<String>),
    /// An item of a list, which opens when it is pressed.
    Link,
    Choice {
        options: Vec<String>,
        chosen: Option<usize>,
    },
    Toggles(Vec<(String, bool)>),
    /// Each with its name, and a hint.
    Swatches {
        options: Vec<(Swatch, String, String)>,
        chosen: Option<usize>,
    },
    Number {
        value: i64,
        step: i64,
    },
    Text {
        text: String,
        is_prose: bool,
    },
    /// What has been picked, in words that are empty for nothing, and where that is.
    Pick {
        target: Target,
        summary: String,
        cells: Vec<Cell>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Swatch {
    Terrain(char),
    Kind(String),
    Player(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Unit,
    Units,
    Cell,
    Cells,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The place of a button, an option or a swatch in its row.
    Option(usize),
    Number(i64),
    Text(String),
    /// By its id.
    Unit(String),
    /// All that the row is to have.
    Cells(Vec<Cell>),
}

impl Row {
    pub fn is_unpicked(&self) -> bool {
        matches!(&self.control, Control::Pick { summary, .. } if summary.is_empty())
    }

    pub(super) fn takes_one(&self) -> bool {
        matches!(self.control, Control::Pick { target: Target::Unit | Target::Cell, .. })
    }
}

/// One run through a page.
#[derive(Default)]
pub struct Sheet {
    rows: RefCell<Vec<Row>>,
    answer: RefCell<Option<(Key, Answer)>>,
    warning: RefCell<Option<String>>,
}

impl Sheet {
    pub fn answering(key: Key, answer: Answer) -> Self {
        Self { answer: Some((key, answer)).into(), ..Self::default() }
    }

    pub fn form(&self) -> Form<'_> {
        Form { sheet: self, place: Vec::new(), hint: "", step: 1, depth: 0 }
    }

    pub fn into_rows(self) -> Vec<Row> {
        self.rows.into_inner()
    }

    pub fn into_warning(self) -> Option<String> {
        self.warning.into_inner()
    }
}

/// A place in the draft, for which rows are added. A method that gives `Some` has been answered.
#[derive(Clone)]
pub struct Form<'a> {
    sheet: &'a Sheet,
    place: Vec<Step>,
    hint: &'static str,
    step: i64,
    depth: u8,
}

impl Form<'_> {
    pub fn field(&self, name: &'static str) -> Self {
        self.at(&[Step::Field(name)])
    }

    pub fn item(&self, index: usize) -> Self {
        self.at(&[Step::Item(index)])
    }

    pub fn at(&self, steps: &[Step]) -> Self {
        Self { place: [&self.place, steps].concat(), hint: "", step: 1, ..*self }
    }

    pub fn hint(&self, hint: &'static str) -> Self {
        Self { hint, ..self.clone() }
    }

    /// Its number goes up and down in fives.
    pub fn coarse(self) -> Self {
        Self { step: 5, ..self }
    }

    pub fn indented(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub fn depth(&self) -> u8 {
        self.depth
    }

    pub fn warn(&self, why: impl Into<String>) {
        self.sheet.warning.replace(Some(why.into()));
    }

    /// Of each noun, so many have gone along with what the author removed.
    pub fn warn_of_losses(&self, losses: &[(usize, &str)]) {
        let lost =
            losses.iter().filter(|it| it.0 > 0).map(|&(number, noun)| count(number as u64, noun));
        let lost = Vec::from_iter(lost).join(" and ");
        if !lost.is_empty() {
            self.warn(format!("that has also removed {lost}. Undo brings all back"));
        }
    }

    pub fn row(&self, label: &str, control: Control) -> Option<Answer> {
        let key = Key { place: self.place.clone(), label: label.into() };
        let answer = self.sheet.answer.borrow_mut().take_if(|(answered, _)| *answered == key);
        self.sheet.rows.borrow_mut().push(Row { key, control, hint: self.hint, depth: self.depth });
        answer.map(|(_, answer)| answer)
    }

    /// The one of the `options` that the row is answered with.
    fn option<T>(
        &self,
        label: &str,
        control: Control,
        options: impl IntoIterator<Item = T>,
    ) -> Option<T> {
        let Answer::Option(place) = self.row(label, control)? else { return None };
        options.into_iter().nth(place)
    }

    pub fn note(&self, words: &str) {
        self.row(words, Control::Note);
    }

    pub fn heading<'b>(&self, label: &str, buttons: &[&'b str]) -> Option<&'b str> {
        let control = Control::Heading(buttons.iter().map(|&it| it.into()).collect());
        self.option(label, control, buttons).copied()
    }

    pub fn buttons<T: Copy>(&self, buttons: &[(&str, T)]) -> Option<T> {
        let control = Control::Buttons(buttons.iter().map(|&(name, _)| name.into()).collect());
        self.option(buttons.first()?.0, control, buttons).map(|&(_, meaning)| meaning)
    }

    pub fn button(&self, label: &str) -> bool {
        self.buttons(&[(label, ())]).is_some()
    }

    pub fn link(&self, label: &str) -> bool {
        self.row(label, Control::Link).is_some()
    }

    /// Gives the option that has been chosen in place of the `current` one.
    pub fn choice<T: Clone + PartialEq>(
        &self,
        label: &str,
        current: &T,
        options: &[(impl AsRef<str>, T)],
    ) -> Option<T> {
        let control = Control::Choice {
            options: options.iter().map(|(name, _)| name.as_ref().into()).collect(),
            chosen: options.iter().position(|(_, option)| option == current),
        };
        let (_, chosen) = self.option(label, control, options)?;
        (chosen != current).then(|| chosen.clone())
    }

    pub fn choose<T: Clone + PartialEq>(
        &self,
        label: &str,
        value: &mut T,
        options: &[(impl AsRef<str>, T)],
    ) {
        if let Some(chosen) = self.choice(label, value, options) {
            *value = chosen;
        }
    }

    pub fn choose_or<T: Clone + PartialEq>(
        &self,
        label: &str,
        value: &mut Option<T>,
        default: T,
        options: &[(impl AsRef<str>, T)],
    ) {
        if let Some(chosen) = self.choice(label, value.as_ref().unwrap_or(&default), options) {
            *value = unless(chosen, default);
        }
    }

    /// One of the `known` words, or none at all, which is called `unset`.
    pub fn keyword<T>(
        &self,
        label: &str,
        word: &mut Option<Keyword>,
        unset: &str,
        known: &[(&str, T)],
    ) {
        let mut options = vec![(unset, None)];
        options.extend(known.iter().map(|&(name, _)| (name, Some(name))));
        let current = word.as_ref().map(|Keyword(word)| {
            let names = known.iter().map(|&(name, _)| name);
            names.into_iter().find(|it| it.eq_ignore_ascii_case(word.trim())).unwrap_or_default()
        });
        if let Some(chosen) = self.choice(label, &current, &options) {
            *word = chosen.map(|name| Keyword(name.into()));
        }
    }

    pub fn flag(&self, label: &str, value: &mut Option<bool>, default: bool) {
        self.choose_or(label, value, default, &[("No", false), ("Yes", true)]);
    }

    /// Whether there is a `value` at all. One that is switched on starts as `fresh`.
    pub fn optional<'v, T>(
        &self,
        label: &str,
        value: &'v mut Option<T>,
        fresh: T,
    ) -> Option<&'v mut T> {
        if let Some(is_on) = self.choice(label, &value.is_some(), &[("No", false), ("Yes", true)]) {
            *value = is_on.then_some(fresh);
        }
        value.as_mut()
    }

    /// Which of the `known` names are in the `list`. One that is not known can still be taken out.
    pub fn toggles<'b>(
        &self,
        label: &str,
        list: &mut Vec<String>,
        known: impl IntoIterator<Item = &'b str>,
    ) {
        let mut names: Vec<String> = known.into_iter().map(Into::into).collect();
        for listed in list.iter().map(|it| tidy(it).into_owned()) {
            if !names.contains(&listed) {
                names.push(listed);
            }
        }
        let states =
            names.iter().map(|name| (name.clone(), list.iter().any(|it| tidy(it) == *name)));
        if let Some(name) = self.option(label, Control::Toggles(states.collect()), names) {
            toggle(list, name);
        }
    }

    pub fn swatches<T: PartialEq>(
        &self,
        label: &str,
        value: &mut T,
        options: impl IntoIterator<Item = (T, (Swatch, String, String))>,
    ) {
        let (values, options): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let chosen = values.iter().position(|it| it == value);
        if let Some(chosen) = self.option(label, Control::Swatches { options, chosen }, values) {
            *value = chosen;
        }
    }

    /// Any that its type can hold. Whether that will do is for the validator to say.
    pub fn number<T: Copy + Into<i64> + TryFrom<i64>>(&self, label: &str, value: &mut T) {
        let control = Control::Number { value: (*value).into(), step: self.step };
        if let Some(Answer::Number(number)) = self.row(label, control) {
            match T::try_from(number) {
                Ok(number) => *value = number,
                Err(_) if number < 0 => self.warn(format!("\"{label}\" cannot be negative")),
                Err(_) => self.warn(format!("{number} is too large for \"{label}\"")),
            }
        }
    }

    pub fn number_or<T>(&self, label: &str, value: &mut Option<T>, default: T)
    where
        T: Copy + PartialEq + Into<i64> + TryFrom<i64>,
    {
        let mut number = value.unwrap_or(default);
        self.number(label, &mut number);
        if number != value.unwrap_or(default) {
            *value = unless(number, default);
        }
    }

    /// Gives the line that has been typed in place of the `current` one.
    pub fn line(&self, label: &str, current: &str) -> Option<String> {
        self.typed(label, current, false)
    }

    /// Empty for none.
    pub fn optional_line(&self, label: &str, value: &mut Option<String>) {
        if let Some(typed) = self.line(label, value.as_deref().unwrap_or_default()) {
            *value = unless(typed, String::new());
        }
    }

    pub fn prose(&self, label: &str, current: &str) -> Option<String> {
        self.typed(label, current, true)
    }

    /// A name by which other parts of the draft refer to something, so that it has to be its own.
    pub fn unique_name(
        &self,
        label: &str,
        current: &str,
        is_taken: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let name = self.line(label, current)?;
        if name.is_empty() {
            self.warn("a name cannot be empty");
        } else if is_taken(&name) {
            self.warn(format!("\"{name}\" is taken"));
        } else {
            return Some(name);
        }
        None
    }

    fn typed(&self, label: &str, current: &str, is_prose: bool) -> Option<String> {
        let Answer::Text(typed) =
            self.row(label, Control::Text { text: current.into(), is_prose })?
        else {
            return None;
        };
        let lines: Vec<_> = typed.lines().map(printable).collect();
        let typed = tidy(&lines.join(if is_prose { "\n" } else { " " })).into_owned();
        (typed != tidy(current)).then_some(typed)
    }
}

/// Takes a `name` out of a `list` that has it, and adds it to one that has not.
pub fn toggle(list: &mut Vec<String>, name: String) {
    let before = list.len();
    list.retain(|it| tidy(it) != tidy(&name));
    if list.len() == before {
        list.push(name);
    }
}
