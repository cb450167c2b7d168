//! Reads a record as a stream, playing and verifying each turn.

use std::{
    fmt::Display,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use super::{Entry, FORMAT, Head, line::Chain};
use crate::{
    files::{Document, Error, Format, Setup, Source, printable},
    rules::{Controller, Match, Seed, Turn},
};

/// Room for the most units, each with the longest names and orders.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// A match with all that it takes to carry on with it.
pub struct Loaded<R: Format> {
    /// As it stands after the last turn.
    pub game: Match<R>,
    pub seed: Seed,
    pub seats: Vec<Controller>,
    pub turns: Vec<Turn<R>>,
    /// The orders queued after the last turn.
    pub plans: Option<serde_json::Value>,
    pub(super) tail: Tail,
}

/// How far the file has been read.
#[derive(Debug, Default)]
pub(super) struct Tail {
    pub path: Option<PathBuf>,
    pub chain: Chain,
    pub read_bytes: u64,
    /// The same, without a last line that was cut short.
    pub sound_bytes: u64,
    pub lacks_newline: bool,
}

impl<R: Format> Loaded<R> {
    /// A match that has not begun.
    pub fn fresh(rules: impl Into<std::sync::Arc<R>>, seed: Seed, seats: Vec<Controller>) -> Self {
        Self {
            game: Match::new(rules),
            seed,
            seats,
            turns: Vec::new(),
            plans: None,
            tail: Tail::default(),
        }
    }

    /// The record that it came from.
    pub fn origin(&self) -> Option<&Path> {
        self.tail.path.as_deref()
    }

    /// Whether the record ended in the middle of a line, as after a kill or on a full disk.
    pub fn was_cut_short(&self) -> bool {
        self.tail.sound_bytes < self.tail.read_bytes
    }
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
    fn next(&mut self) -> Result<Option<(Vec<u8>, bool)>, Error> {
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
}

impl Opened {
    pub fn file(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::io("read", path, &error))?;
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
        let (line, is_ended) = lines.next()?.unwrap_or_default();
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
        match serde_json::from_slice(line).ok().filter(|_| lines.accept(line, is_ended)) {
            Some(head) => Ok(Self { lines, head }),
            None => Err(Error::new(format!(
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

    /// Plays the record to its end.
    pub fn load<R: Format>(self) -> Result<Loaded<R>, Error> {
        let mut turns = Vec::new();
        let loaded = self.play(|_, played| {
            turns.extend(played.map(|(turn, _)| turn));
            Ok::<_, Error>(())
        })?;
        Ok(Loaded { turns, ..loaded })
    }

    /// Plays the record, keeping no turns. `watch` sees the start, and then each verified turn.
    pub fn play<R: Format, E: From<Error>>(
        self,
        mut watch: impl FnMut(&Loaded<R>, Option<(Turn<R>, &[R::Event])>) -> Result<(), E>,
    ) -> Result<Loaded<R>, E> {
        let mut loaded = self.start::<R>()?;
        let mut lines = self.lines;
        watch(&loaded, None)?;
        while let Some((line, is_ended)) = lines.next()? {
            let is_sound = lines.accept(&line, is_ended);
            // A write that was cut short is never whole JSON; an edited last line may be.
            if !is_sound
                && !is_ended
                && serde_json::from_slice::<serde::de::IgnoredAny>(&line).is_err()
            {
                break;
            }
            let number = loaded.game.next_turn();
            let wrong = |why: &dyn Display| {
                Error::new(format!("{} is wrong at turn {number}: {why}", lines.name))
            };
            if !is_sound {
                return Err(wrong(&"its line is missing, damaged or edited").into());
            }
            let entry = serde_json::from_slice(&line).map_err(|error| wrong(&error))?;
            let mut events = Vec::new();
            if let Some(turn) = loaded.apply(entry, &mut events).map_err(|why| wrong(&why))? {
                watch(&loaded, Some((turn, &events)))?;
            }
        }
        Ok(Loaded { tail: lines.tail, ..loaded })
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

impl<R: Format> Loaded<R> {
    fn apply(
        &mut self,
        entry: Entry,
        events: &mut Vec<R::Event>,
    ) -> Result<Option<Turn<R>>, Box<dyn std::error::Error>> {
        if let Some(seats) = entry.seats {
            (seats.len() == self.seats.len())
                .then_some(())
                .ok_or("the seats do not match the players")?;
            self.seats = seats;
        }
        if entry.plans.is_some() || entry.turn.is_some() {
            self.plans = entry.plans;
        }
        let Some(number) = entry.turn else { return Ok(None) };
        if number != self.game.next_turn() {
            return Err(format!("turn {number} stands in its place").into());
        }
        let orders = entry.orders.unwrap_or_default().into_orders(&**self.game.rules())?;
        let turn = Turn { orders, dice: self.seed.dice(number) };
        self.game.play(&turn, events)?;
        if entry.hash != Some(self.game.hash()) {
            return Err("playing it does not give the recorded position".into());
        }
        Ok(Some(turn))
    }
}
