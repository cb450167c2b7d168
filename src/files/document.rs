//! A parsed file, and what has been found wrong with it so far.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeSet,
    ops::Range,
    path::Path,
};

use super::{
    Error, Format, Node, Setup, Source,
    diagnostics::{self, Message},
    findings::{MAX_FINDINGS, Severity},
    syntax::{self, Shape, Tree},
};

/// The newest `format` of scenario files.
const FORMAT: u32 = 2;

pub(crate) struct Document {
    pub(super) source: Source,
    pub(super) tree: Tree,
    messages: RefCell<Vec<Message>>,
    /// The nodes that could not be read as a whole.
    faulty: RefCell<BTreeSet<u32>>,
    /// The first number that did not fit its field, and was read as the nearest that does.
    clamped: OnceCell<u32>,
    /// What has been found in the files that it uses, written out. Their mistakes are its own.
    of_used_files: RefCell<Vec<(Severity, String)>>,
}

impl Document {
    /// A scenario file, or the built-in scenario of that name.
    pub fn open(scenario: &Path) -> Result<Self, Error> {
        Self::parse(Source::scenario(scenario)?)
    }

    pub fn parse(source: Source) -> Result<Self, Error> {
        if source.text.starts_with("{\"format\":") && source.text.contains("\"check\":") {
            let error = Error::new(format!("{} is a record of a match", source.name));
            return Err(
                error.with_help("`replay` shows it, and `resume` or --resume plays on from it")
            );
        }
        if source.text.starts_with('<') && source.text.contains("<map ") {
            let error = Error::new(format!("{} is a map from Tiled", source.name));
            return Err(error.with_help("`gridlock import` makes a scenario of it"));
        }
        let tree = syntax::parse(&source.text).map_err(|message| Error::at(&source, message))?;
        let (messages, faulty, clamped, of_used_files) = Default::default();
        Ok(Self { source, tree, messages, faulty, clamped, of_used_files })
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }

    pub(super) fn is_full(&self) -> bool {
        self.messages.borrow().len() >= MAX_FINDINGS
    }

    pub(super) fn note(&self, message: Message) {
        if !self.is_full() {
            self.messages.borrow_mut().push(message);
        }
    }

    pub(super) fn mark_faulty(&self, node: Node<'_>) {
        if !self.is_full() {
            self.faulty.borrow_mut().insert(node.index);
        }
    }

    pub(super) fn mark_clamped(&self, node: Node<'_>) {
        self.clamped.get_or_init(|| node.index);
    }

    pub(super) fn clamped_number(&self) -> Option<Node<'_>> {
        self.clamped.get().map(|&index| Node { document: self, index })
    }

    pub(super) fn has_fault_in(&self, nodes: Range<u32>) -> bool {
        self.faulty.borrow().range(nodes).next().is_some()
    }

    /// Takes over what has been found in a file that it uses.
    pub(super) fn adopt(&self, used: &Self) {
        let severity = if used.has_errors() { Severity::Error } else { Severity::Warning };
        self.of_used_files.borrow_mut().push((severity, used.take_messages()));
    }

    /// Takes over the `error` of a file that it uses, and that could not be read.
    pub(super) fn adopt_error(&self, error: &Error) {
        self.of_used_files.borrow_mut().push((Severity::Error, error.to_string()));
    }

    pub(super) fn has_errors(&self) -> bool {
        self.messages.borrow().iter().any(|message| message.severity == Severity::Error)
            || self.of_used_files.borrow().iter().any(|(severity, _)| *severity == Severity::Error)
    }

    /// Whether its value opens with that `word`, such as a ruleset's name.
    pub fn holds(&self, word: &str) -> bool {
        self.root().head().eq_ignore_ascii_case(word)
    }

    pub fn is_library(&self) -> bool {
        self.holds("Library")
    }

    pub fn is_campaign(&self) -> bool {
        self.holds("Campaign")
    }

    /// The place among `known` of the scenario's ruleset.
    pub fn ruleset(&self, known: &[&str]) -> Result<usize, Error> {
        let root = self.root();
        if root.shape() == Shape::List {
            let help = "an orders file is checked by `run --orders`";
            root.error_with("this is a list, not a scenario", help);
        } else if self.is_library() {
            let help = "a scenario takes it in with `use: [...]`";
            root.error_with("this is a library, not a scenario", help);
        } else if self.is_campaign() {
            let help =
                "`play`, `check` and `simulate` take one; elsewhere, name one of its battles";
            root.error_with("this is a campaign, not a scenario", help);
        } else {
            let known: Vec<_> = known.iter().copied().zip(0..).collect();
            return self.conclude(root.variant("ruleset", &known));
        }
        self.conclude(None)
    }

    pub fn scenario<R: Format>(&self, setup: &Setup) -> Result<R, Error> {
        self.ruleset(&[R::NAME])?;
        self.conclude(self.check_format())?;
        self.conclude(R::read(self.root(), setup))
    }

    /// A newer file may well have fields that are unknown here: that is not the cause to name.
    pub(super) fn check_format(&self) -> Option<()> {
        let Some(fields) = self.root().as_struct() else {
            return self.root().mismatch(&format!("`{}(field: value, ...)`", self.root().head()));
        };
        let Some(node) = fields.field("format") else { return Some(()) };
        let format = node.number(1..=u32::MAX)?;
        if format > FORMAT {
            node.error_with(
                format!("this file is in format {format}, and the newest known here is {FORMAT}"),
                "open it with a newer Gridlock",
            );
            return None;
        }
        Some(())
    }

    /// All that has been found so far, written out. After a successful read, those are warnings.
    pub fn take_messages(&self) -> String {
        let mut texts = vec![diagnostics::render(&self.source, self.messages.take())];
        texts.extend(self.of_used_files.take().into_iter().map(|(_, text)| text));
        texts.retain(|text| !text.is_empty());
        texts.join("\n\n")
    }

    /// `value`, unless reading it found errors.
    pub(super) fn conclude<T>(&self, value: Option<T>) -> Result<T, Error> {
        if !self.has_errors() {
            match value {
                Some(value) => return Ok(value),
                None => self.root().error("this cannot be read"),
            }
        }
        Err(Error::of(self.take_messages()))
    }
}
