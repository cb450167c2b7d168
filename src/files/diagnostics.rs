//! Messages that show the spot, in the manner of rustc.

use std::{fmt, io, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{
    Source,
    findings::{MAX_FINDINGS, Severity},
};

/// One or more mistakes in a file, written out for its author and safe for a terminal.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    text: String,
    is_machine_failure: bool,
}

/// The same as `Display`, so that a `main` that returns it prints it readably.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let text = format!("error: {}", printable(&message.to_string()));
        Self { text, is_machine_failure: false }
    }

    pub(crate) fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        /// A failing disk, which has no kind of its own.
        const EIO: i32 = 5;
        let is_machine_failure = matches!(
            error.kind(),
            StorageFull | QuotaExceeded | FileTooLarge | WriteZero | OutOfMemory | TimedOut
        ) || cfg!(unix) && error.raw_os_error() == Some(EIO);
        let message = format!("cannot {verb} {}: {error}", path.display());
        Self { is_machine_failure, ..Self::new(message) }
    }

    /// Whether the machine is at fault, as with a full disk, and not what the user gave.
    pub(crate) fn is_machine_failure(&self) -> bool {
        self.is_machine_failure
    }

    pub(crate) fn with_help(self, help: &str) -> Self {
        Self { text: format!("{}\n  = help: {}", self.text, printable(help)), ..self }
    }

    /// The message without its leading "error: ".
    pub(crate) fn message(&self) -> &str {
        self.text.strip_prefix("error: ").unwrap_or(&self.text)
    }

    /// An error of `text`, which has been rendered.
    pub(super) fn of(text: String) -> Self {
        Self { text, is_machine_failure: false }
    }

    pub(super) fn at(source: &Source, message: Message) -> Self {
        Self::of(render(source, vec![message]))
    }
}

impl From<crate::rules::Refusal> for Error {
    fn from(refusal: crate::rules::Refusal) -> Self {
        Self::new(refusal)
    }
}

/// A finding with its spot in the text.
#[derive(Debug)]
pub(super) struct Message {
    pub severity: Severity,
    pub span: Range<usize>,
    pub cause: String,
    pub help: Option<String>,
}

impl Message {
    pub fn error(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, cause: cause.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Whether a character could steer a terminal, or reorder the text around it.
pub(super) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with a stand-in for each control character.
pub(crate) fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' | '\n' => ' ',
        _ if is_control(character) => '\u{fffd}',
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// `text`, cut to a length fit for a message.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(64) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The candidate that `word` is most likely a slip for.
pub(super) fn suggest<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    // Beyond a few thousand, the search would be slow and the guess poor.
    const CONSIDERED: usize = 2000;
    let word = brief(word).to_lowercase();
    let tolerance = word.chars().count().div_ceil(3);
    let scored =
        candidates.take(CONSIDERED).map(|it| (strsim::osa_distance(&word, &it.to_lowercase()), it));
    scored
        .filter(|&(edits, _)| edits <= tolerance)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, it)| it)
}

pub(super) fn render(source: &Source, mut findings: Vec<Message>) -> String {
    findings.sort_by_key(|finding| finding.span.start);
    let (mut line, mut column, mut counted) = (1, 1, 0);
    let mut messages = Vec::new();
    for finding in &findings {
        let passed = &source.text[counted..finding.span.start];
        counted = finding.span.start;
        line += passed.bytes().filter(|&byte| byte == b'\n').count();
        column = match passed.rsplit_once('\n') {
            Some((_, last)) => 1 + last.chars().count(),
            None => column + passed.chars().count(),
        };
        messages.push(render_one(source, finding, line, column));
    }
    if findings.len() >= MAX_FINDINGS {
        messages.push(format!(
            "note: only the first {MAX_FINDINGS} problems in {} are shown",
            source.name
        ));
    }
    messages.join("\n\n")
}

fn render_one(source: &Source, finding: &Message, line: usize, column: usize) -> String {
    // A generated file may be a single line of megabytes.
    const CONTEXT: usize = 160;
    let (head, tail) = source.text.split_at(finding.span.start);
    let on_line = |&character: &char| character != '\n';
    let before: Vec<char> = head.chars().rev().take_while(on_line).take(CONTEXT).collect();
    let rest: String = tail.chars().take_while(on_line).take(CONTEXT).collect();
    let (marked, after) = rest.split_at(finding.span.len().min(rest.len()));
    let is_cut = before.len() + 1 < column;
    let before = printable(&before.into_iter().rev().collect::<String>());
    let marked = printable(marked);

    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let snippet = Snippet::source(format!("{before}{marked}{}\n", printable(after)))
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
    let group = Group::with_title(level.primary_title(printable(&finding.cause)));
    let group = if is_cut {
        group.element(Origin::path(&source.name).line(line).char_column(column)).element(snippet)
    } else {
        group.element(snippet.path(&source.name))
    };
    let help = finding.help.as_deref().map(|help| Level::HELP.message(printable(help)));
    let text = Renderer::plain().render(&[group.elements(help)]);
    // A cut line's place is given apart from its snippet, which then gets an empty heading.
    text.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n")
}
