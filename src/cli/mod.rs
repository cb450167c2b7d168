//! The command line, open to more rulesets.

mod args;
mod check;
mod join;
mod list;
mod new;
mod output;
mod replay;
mod run;
mod serve;
mod simulate;
mod solve;
mod window;

use std::{ffi::OsString, io::Write, marker::PhantomData, process::ExitCode};

use clap::Parser;

use self::{
    args::{Args, Command},
    output::{Console, Failure},
};
use crate::{
    bots::Strategy,
    files::{
        self, Document, Format, Origin, Setup,
        record::{Opened, RecordFile},
    },
    net::Link,
    rules::{Header, duel::Duel, reactor::Reactor, tactics::Tactics},
};

/// The `gridlock` command. By default it knows Tactics, Reactor and Duel.
///
/// ```
/// let mut output = Vec::new();
/// let status = gridlock::cli::Cli::default().run(["gridlock", "list"], &mut output, &mut std::io::stderr());
/// assert_eq!(status, 0);
/// assert!(String::from_utf8_lossy(&output).contains("skirmish"));
/// ```
pub struct Cli {
    names: Vec<&'static str>,
    rulesets: Vec<Box<dyn Commands>>,
}

impl Default for Cli {
    fn default() -> Self {
        Self { names: Vec::new(), rulesets: Vec::new() }
            .ruleset::<Tactics>()
            .ruleset::<Reactor>()
            .ruleset::<Duel>()
    }
}

impl Cli {
    /// Adds a ruleset, which then works with every command that needs no window.
    #[must_use]
    pub fn ruleset<R: Format + Strategy>(mut self) -> Self {
        self.names.push(R::NAME);
        self.rulesets.push(Box::new(For::<R>(PhantomData)));
        self
    }

    /// Runs the command that this process was started with.
    pub fn main(&self) -> ExitCode {
        let console = &mut Console { out: &mut std::io::stdout(), err: &mut std::io::stderr() };
        let status = match Args::try_parse() {
            Ok(args) => self.execute(args, console),
            // Printed by clap itself, which knows whether the terminal takes colours.
            Err(usage) => usage_status(&usage, usage.print(), console),
        };
        status.into()
    }

    /// Runs a command, given with the program's name first, and returns its exit status. Results go
    /// to `out`, and messages to `err`.
    pub fn run(
        &self,
        args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
        out: &mut dyn Write,
        err: &mut dyn Write,
    ) -> u8 {
        let console = &mut Console { out, err };
        match Args::try_parse_from(args) {
            Ok(args) => self.execute(args, console),
            Err(usage) => {
                let stream = if usage.use_stderr() { &mut console.err } else { &mut console.out };
                usage_status(&usage, write!(stream, "{usage}"), console)
            }
        }
    }

    fn execute(&self, args: Args, console: &mut Console<'_>) -> u8 {
        match self.dispatch(args, console).and_then(|()| Ok(console.out.flush()?)) {
            Ok(()) => 0,
            Err(failure) => failure.report(console),
        }
    }

    fn dispatch(&self, args: Args, console: &mut Console<'_>) -> Result<(), Failure> {
        let Some(command) = args.command else { return window::open(None) };
        match command {
            Command::List => list::list(self, console),
            Command::New(args) => new::new(&args, console),
            Command::Check(args) => check::check(self, &args, console),
            Command::Solve(args) => solve::solve(&args, console),
            Command::Run(args) => {
                let origin = args.start.open()?;
                self.of_origin(&origin)?.run(origin, &args, console)
            }
            Command::Replay(args) if !args.watch => {
                let record = Opened::file(&args.record)?;
                self.rulesets[record.ruleset(&self.names)?].replay(record, &args, console)
            }
            Command::Simulate(args) => {
                let origin = Origin::scenario(&args.scenario)?;
                self.of_origin(&origin)?.simulate(origin, &args, console)
            }
            Command::Serve(args) => {
                let origin = args.start.open()?;
                self.of_origin(&origin)?.serve(origin, &args, console)
            }
            Command::Join(args) if args.bot.is_some() || args.watch && args.json => {
                let record = RecordFile::reserve(args.record.clone())?;
                let link = Link::connect(&args.invitation(), || {})?;
                self.rulesets[link.ruleset(&self.names)?].join(link, record, &args, console)
            }
            Command::Play(_) | Command::Resume(_) | Command::Replay(_) | Command::Join(_) => {
                window::open(Some(command))
            }
        }
    }

    fn of_scenario(&self, scenario: &Document) -> Result<&dyn Commands, files::Error> {
        Ok(&*self.rulesets[scenario.ruleset(&self.names)?])
    }

    fn of_origin(&self, origin: &Origin) -> Result<&dyn Commands, files::Error> {
        Ok(&*self.rulesets[origin.ruleset(&self.names)?])
    }
}

/// The exit status after help or a usage message has been `printed`.
fn usage_status(
    usage: &clap::Error,
    printed: std::io::Result<()>,
    console: &mut Console<'_>,
) -> u8 {
    match printed {
        Err(error) if !usage.use_stderr() => Failure::Output(error).report(console),
        _ => usage.exit_code() as u8,
    }
}

/// The commands, for a ruleset that is known only once a file has been opened.
trait Commands {
    /// Validates a scenario, and gives its ruleset's name and its header.
    fn load(
        &self,
        scenario: &Document,
        setup: &Setup,
    ) -> Result<(&'static str, Header), files::Error>;
    fn run(
        &self,
        origin: Origin,
        args: &args::Run,
        console: &mut Console<'_>,
    ) -> Result<(), Failure>;
    fn replay(
        &self,
        record: Opened,
        args: &args::Replay,
        console: &mut Console<'_>,
    ) -> Result<(), Failure>;
    fn simulate(
        &self,
        origin: Origin,
        args: &args::Simulate,
        console: &mut Console<'_>,
    ) -> Result<(), Failure>;
    fn serve(
        &self,
        origin: Origin,
        args: &args::Serve,
        console: &mut Console<'_>,
    ) -> Result<(), Failure>;
    fn join(
        &self,
        link: Link,
        record: RecordFile,
        args: &args::Join,
        console: &mut Console<'_>,
    ) -> Result<(), Failure>;
}

struct For<R>(PhantomData<R>);

impl<R: Format + Strategy> Commands for For<R> {
    fn load(
        &self,
        scenario: &Document,
        setup: &Setup,
    ) -> Result<(&'static str, Header), files::Error> {
        Ok((R::NAME, scenario.scenario::<R>(setup)?.header().clone()))
    }

    fn run(
        &self,
        origin: Origin,
        args: &args::Run,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        run::run::<R>(origin, args, console)
    }

    fn replay(
        &self,
        record: Opened,
        args: &args::Replay,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        replay::replay::<R>(record, args, console)
    }

    fn simulate(
        &self,
        origin: Origin,
        args: &args::Simulate,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        simulate::simulate::<R>(origin, args, console)
    }

    fn serve(
        &self,
        origin: Origin,
        args: &args::Serve,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        serve::serve::<R>(origin, args, console)
    }

    fn join(
        &self,
        link: Link,
        record: RecordFile,
        args: &args::Join,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        join::join::<R>(link, record, args, console)
    }
}
