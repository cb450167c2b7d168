//! Reads a record as a stream, playing and verifying each turn.

use std::{
    fmt::Display,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use super::{FORMAT, Head, Line, Loaded, loaded::Tail};
use crate::{
    files::{Document, Error, Format, Setup, Source, disk, printable},
    rules::{Entry, History, SeatId, Turn},
};

/// Room for the most units, each with the longest names and orders.
const MAX_LINE_BYTES: u64 = 256 << 20;

type Cause = Box<dyn std::error::Error>;

/// What a record that is being played has just come to.
pub enum Progress<'a, R: Format> {
    Start,
    Turn(&'a [R::Event]),
    Resigned(SeatId),
    Rewound,
}

/// A record whose first line has been read.
pub struct Opened {
    lines: Lines,
    head: Head,
}

struct Lines {
    name: String,
    input: Box<dyn BufRead>,
    tail: Tail,
}

impl Lines {
    /// The next line that is not blank, and whether it was ended.
    fn read(&mut self) -> Result<Option<(Vec<u8>, bool)>, Error> {
        // Blank lines count towards the limit, so that an endless pipe of them ends too.
        let mut input = self.input.by_ref().take(MAX_LINE_BYTES + 1);
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            let length = input
                .read_until(b'\n', &mut line)
                .map_err(|error| Error::io("read", Path::new(&self.name), &error))?;
            self.tail.read_bytes += length as u64;
            if input.limit() == 0 {
                return Err(Error::new(format!(
                    "{} has an entry longer than the limit of 256 MiB",
                    self.name
                )));
            } else if length == 0 {
                self.tail.sound_bytes = self.tail.read_bytes;
                return Ok(None);
            }
        }
        let is_ended = line.ends_with(b"\n");
        line.truncate(line.trim_ascii_end().len());
        Ok(Some((line, is_ended)))
    }

    fn accept(&mut self, line: &[u8], is_ended: bool) -> bool {
        let is_sound = self.tail.chain.accept(line);
        if is_sound {
            self.tail.sound_bytes = self.tail.read_bytes;
            self.tail.lacks_newline = !is_ended;
        }
        is_sound
    }

    /// The next line after the first, while `turn` is the one to be played.
    fn next(&mut self, turn: u32) -> Result<Option<Line>, Error> {
        let Some((line, is_ended)) = self.read()? else { return Ok(None) };
        if self.accept(&line, is_ended) {
            return serde_json::from_slice(&line).map(Some).map_err(|why| self.wrong(turn, why));
        }
        // A write that was cut short is never whole JSON; an edited last line may be.
        if !is_ended && serde_json::from_slice::<serde::de::IgnoredAny>(&line).is_err() {
            return Ok(None);
        }
        Err(self.wrong(turn, "its line is missing, damaged or edited"))
    }

    fn wrong(&self, turn: u32, why: impl Display) -> Error {
        Error::new(format!("{} is wrong at turn {turn}: {why}", self.name))
    }
}

impl Opened {
    pub fn file(path: &Path) -> Result<Self, Error> {
        let file = disk::open(path).map_err(|error| Error::io("read", path, &error))?;
        let mut opened = Self::stream(&path.to_string_lossy(), Box::new(BufReader::new(file)))?;
        opened.lines.tail.path = Some(path.into());
        Ok(opened)
    }

    pub fn stream(name: &str, input: Box<dyn BufRead>) -> Result<Self, Error> {
        #[derive(serde::Deserialize)]
        struct Version {
            format: u32,
        }
        let mut lines = Lines { name: printable(name), input, tail: Tail::default() };
        let (line, is_ended) = lines.read()?.unwrap_or_default();
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let Ok(Version { format }) = serde_json::from_slice(line) else {
            let help = match line {
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                    "it has been saved as UTF-16: save it as UTF-8"
                }
                _ => {
                    "records are written by --record and by the window; a scenario is played with `run`"
                }
            };
            return Err(Error::new(format!(
                "{name} is not a record, or its first line is damaged"
            ))
            .with_help(help));
        };
        if format > FORMAT {
            let message = format!(
                "{name} is in record format {format}, and the newest known here is {FORMAT}"
            );
            return Err(Error::new(message).with_help("open it with a newer Gridlock"));
        }
        match serde_json::from_slice(line) {
            Ok(head) if lines.accept(line, is_ended) => Ok(Self { lines, head }),
            _ => Err(Error::new(format!(
                "{name} is wrong before turn 1: its first line has been damaged or edited"
            ))),
        }
    }

    /// The place among `known` of the record's ruleset.
    pub fn ruleset(&self, known: &[&str]) -> Result<usize, Error> {
        known.iter().position(|&name| name == self.head.ruleset).ok_or_else(|| {
            Error::new(format!(
                "{} is a record of `{}`, which is not known here",
                self.lines.name, self.head.ruleset
            ))
        })
    }

    /// The scenario, in RON.
    pub fn scenario(&self) -> &str {
        &self.head.scenario
    }

    /// Plays the record to its end.
    pub fn load<R: Format>(mut self) -> Result<Loaded<R>, Error> {
        let mut loaded = self.start::<R>()?;
        while let Some(line) = self.lines.next(loaded.game.next_turn())? {
            self.apply(line, &mut loaded, &mut Vec::new())?;
        }
        Ok(self.finish(loaded))
    }

    /// Plays the record, keeping no history, and shows `watch` each step once it is verified.
    pub fn play<R: Format, E: From<Error>>(
        mut self,
        mut watch: impl FnMut(&Loaded<R>, Progress<'_, R>) -> Result<(), E>,
    ) -> Result<Loaded<R>, E> {
        let mut loaded = self.start::<R>()?;
        watch(&loaded, Progress::Start)?;
        while let Some(line) = self.lines.next(loaded.game.next_turn())? {
            if let Some(progress) = self.apply(line, &mut loaded, &mut Vec::new())? {
                watch(&loaded, progress)?;
            }
            loaded.history.forget();
        }
        Ok(self.finish(loaded))
    }

    /// The history, without playing it, for a caller that has played the same turns already.
    pub fn skim<R: Format>(mut self) -> Result<History<R>, Error> {
        let Loaded { game, mut history, .. } = self.start::<R>()?;
        let mut turn = 1;
        while let Some(line) = self.lines.next(turn)? {
            note(line, &**game.rules(), turn, &mut history)
                .map_err(|why| self.lines.wrong(turn, why))?;
            turn = history.turns().len() as u32 + 1;
        }
        Ok(history)
    }

    fn apply<'a, R: Format>(
        &self,
        line: Line,
        loaded: &mut Loaded<R>,
        events: &'a mut Vec<R::Event>,
    ) -> Result<Option<Progress<'a, R>>, Error> {
        let turn = loaded.game.next_turn();
        loaded.apply(line, events).map_err(|why| self.lines.wrong(turn, why))
    }

    fn finish<R: Format>(self, loaded: Loaded<R>) -> Loaded<R> {
        let (entries, plans) = (loaded.history.entries().len(), loaded.plans.clone());
        Loaded { tail: Tail { entries, plans, ..self.lines.tail }, ..loaded }
    }

    fn start<R: Format>(&self) -> Result<Loaded<R>, Error> {
        let (name, head) = (&self.lines.name, &self.head);
        self.ruleset(&[R::NAME])?;
        if head.rules != R::VERSION {
            let message = format!(
                "{name} was played by version {} of the rules, and this is version {}",
                head.rules,
                R::VERSION
            );
            return Err(Error::new(message));
        }
        let source = Source::new(&format!("the scenario in {name}"), &head.scenario);
        let rules: R = Document::parse(source)?.scenario(&Setup::default())?;
        match head.seed.parse() {
            Ok(seed) if head.seats.len() == rules.header().seats.len() => {
                Ok(Loaded::fresh(rules, seed, head.seats.clone()))
            }
            _ => Err(Error::new(format!(
                "{name} is wrong before turn 1: its seed or seats are not valid"
            ))),
        }
    }
}

/// Adds a line to the history, while turn `next` is the one to be played.
fn note<R: Format>(
    line: Line,
    rules: &R,
    next: u32,
    history: &mut History<R>,
) -> Result<(), Cause> {
    match line {
        Line::Turn { turn, .. } if turn != next => {
            return Err(format!("turn {turn} stands in its place").into());
        }
        Line::Turn { orders, hash, .. } => {
            let (orders, dice) = (orders.into_orders(rules)?, history.seed().dice(next));
            history.add_turn(next, Turn { orders, dice }, hash);
        }
        Line::Seats { seats } if seats.len() != history.seats().len() => {
            return Err("the seats do not match the players".into());
        }
        Line::Seats { seats } => history.set_seats(seats),
        Line::Resigned { resigned } => history.add_resignation(rules.header().find(&resigned)?),
        Line::Rewound { rewound } => history.reseed(rewound.parse()?),
        Line::Plans { .. } => {}
    }
    Ok(())
}

impl<R: Format> Loaded<R> {
    fn apply<'a>(
        &mut self,
        line: Line,
        events: &'a mut Vec<R::Event>,
    ) -> Result<Option<Progress<'a, R>>, Cause> {
        if let Line::Plans { plans } = line {
            self.plans = plans;
            return Ok(None);
        }
        let known = self.history.entries().len();
        note(line, &**self.game.rules(), self.game.next_turn(), &mut self.history)?;
        match (self.history.entries().get(known), self.history.turns().last()) {
            (Some(Entry::Turn { hash, .. }), Some(turn)) => {
                self.game.play(turn, events)?;
                if self.game.hash() != *hash {
                    return Err("playing it does not give the recorded position".into());
                }
                self.plans.clear();
                Ok(Some(Progress::Turn(events)))
            }
            (Some(&Entry::Resigned(seat)), _) => {
                self.game.resign(seat)?;
                Ok(Some(Progress::Resigned(seat)))
            }
            (Some(Entry::Rewound(_)), _) => Ok(Some(Progress::Rewound)),
            _ => Ok(None),
        }
    }
}
