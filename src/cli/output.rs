//! What the commands print, and how they fail.

use std::io::{self, BufWriter, Write};

use crate::{
    files::{self, Format, printable, record::Loaded},
    report,
    rules::{Header, Match, SeatId},
};

/// Why a command stopped.
#[derive(Debug)]
pub enum Failure {
    /// The input is wrong, for exit status 2, unless a file failed through the machine's fault.
    Input(files::Error),
    /// There is nothing more to say, only this exit status.
    Quiet(u8),
    /// The machine or the network let us down: exit status 1.
    System(String),
    Output(io::Error),
}

impl Failure {
    pub fn input(message: impl std::fmt::Display) -> Self {
        Self::Input(files::Error::new(message))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self, console: &mut Console<'_>) -> u8 {
        let (message, status) = match self {
            Self::Quiet(status) => return status,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(error) => (format!("error: cannot write the output: {error}"), 1),
            Self::System(message) => (format!("error: {}", printable(&message)), 1),
            Self::Input(error) if error.is_machine_failure() => (error.to_string(), 1),
            Self::Input(error) => (error.to_string(), 2),
        };
        console.tell(message);
        status
    }
}

impl From<files::Error> for Failure {
    fn from(error: files::Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// "Red: greedy, Blue: human".
pub fn seating(header: &Header, seats: &[impl std::fmt::Display]) -> String {
    let seats = header.seats.iter().zip(seats).map(|(seat, who)| format!("{}: {who}", seat.name));
    seats.collect::<Vec<_>>().join(", ")
}

/// Standard output and standard error.
pub struct Console<'a> {
    pub out: &'a mut dyn Write,
    pub err: &'a mut dyn Write,
}

impl Console<'_> {
    /// Writes a message. Unlike `eprintln!`, it does not panic if nobody listens.
    pub fn tell(&mut self, message: impl std::fmt::Display) {
        let _ = self.err.write_all(format!("{message}\n").as_bytes());
    }

    pub fn warn_if_cut_short<R: Format>(&mut self, loaded: &Loaded<R>) {
        if loaded.was_cut_short() {
            let turn = loaded.game.turns_played();
            self.tell(format!(
                "warning: the record's last line is cut short; it is whole up to turn {turn}"
            ));
        }
    }

    /// Prints a match before its next turn. JSON has no such line.
    pub fn opening<R: Format>(
        &mut self,
        json: bool,
        loaded: &Loaded<R>,
        seats: &[impl std::fmt::Display],
    ) -> io::Result<()> {
        if json {
            return Ok(());
        }
        let (rules, header) = (loaded.game.rules(), loaded.game.rules().header());
        writeln!(self.out, "{} (seed {}; {})", header.name, loaded.seed(), seating(header, seats))?;
        if !header.description.is_empty() {
            writeln!(self.out, "{}", header.description)?;
        }
        writeln!(self.out, "\n{}", rules.picture(loaded.game.state()))
    }

    pub fn turn<R: Format>(
        &mut self,
        json: bool,
        game: &Match<R>,
        events: &[R::Event],
    ) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(64 << 10, &mut *self.out);
        if json {
            serde_json::to_writer(&mut out, &report::streamed_turn(game, events))?;
        } else {
            write!(out, "{}", report::streamed_text(game, events))?;
        }
        writeln!(out)?;
        out.flush()
    }

    /// Prints the resignation that `game` has just taken. In JSON it has a line of its own only if
    /// it ends the match.
    pub fn resignation<R: Format>(
        &mut self,
        json: bool,
        game: &Match<R>,
        seat: SeatId,
    ) -> io::Result<()> {
        if !json {
            writeln!(self.out, "{}", report::resignation_text(game, seat))?;
        } else if game.ends_with_resignation_of(seat) {
            writeln!(self.out, "{}", report::turn_json(game, &[]))?;
        }
        self.out.flush()
    }
}
