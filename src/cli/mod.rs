//! The command line, open to more rulesets and bots.

mod arena;
mod args;
mod check;
mod columns;
mod forfeits;
mod import;
mod interrupt;
mod join;
mod list;
mod new;
mod output;
mod record_folder;
mod replay;
mod room;
mod roster;
mod run;
mod serve;
mod server;
mod simulate;
mod solve;
mod table;
mod window;
mod workers;

use std::{ffi::OsString, io::Write, marker::PhantomData, process::ExitCode};

use clap::Parser;

use self::{
    arena::Venue,
    args::{Args, Command},
    output::{Console, Failure},
    roster::{Registered, Roster},
};
use crate::{
    bots::{BotRng, Strategy},
    files::{
        self, Document, Format, Origin, Setup,
        record::{Opened, RecordFile},
    },
    net::{Link, server::Playable},
    rules::{Header, Ruleset, View, duel::Duel, reactor::Reactor, tactics::Tactics},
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
    bots: Vec<Registered>,
}

impl Default for Cli {
    fn default() -> Self {
        Self { names: Vec::new(), rulesets: Vec::new(), bots: Vec::new() }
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

    /// Adds a bot for the ruleset `R`, which `run`, `simulate` and `arena` then know by that name.
    ///
    /// `decide` gives the orders of a seat that acts; illegal ones forfeit the match. It is called
    /// from many threads, and if it goes by its arguments alone, a seed repeats its matches.
    ///
    /// One name can serve several rulesets. It hides an earlier bot of that name, or a built-in one.
    ///
    /// ```
    /// use gridlock::{cli::Cli, rules::tactics::{Orders, Tactics}};
    ///
    /// let cli = Cli::default().bot::<Tactics>("idle", |_view, _rng| Orders::default());
    /// let args = "gridlock arena skirmish --bot idle --bot random --games 2".split(' ');
    /// assert_eq!(cli.run(args, &mut std::io::stdout(), &mut std::io::stderr()), 0);
    /// ```
    #[must_use]
    pub fn bot<R: Ruleset>(
        mut self,
        name: &str,
        decide: impl Fn(View<'_, R>, &mut BotRng) -> R::Orders + Send + Sync + 'static,
    ) -> Self {
        self.bots.push(Registered::new::<R>(name, Box::new(decide)));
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
            Command::Import(args) => import::import(&args, console),
            Command::Check(args) => check::check(self, &args, console),
            Command::Solve(args) => solve::solve(&args, console),
            Command::Run(args) => {
                let roster = Roster::new(&self.bots, &args.programs, args.start.options.called())?;
                let origin = args.start.open()?;
                self.of_origin(&origin)?.run(origin, roster, &args, console)
            }
            Command::Replay(args) if !args.watch => {
                let record = Opened::file(&args.record)?;
                self.rulesets[record.ruleset(&self.names)?].replay(record, &args, console)
            }
            Command::Simulate(args) => {
                let roster = Roster::new(&self.bots, &args.programs, args.options.called())?;
                let scenario = Document::open(&args.scenario)?;
                if scenario.is_campaign() {
                    return simulate::campaign::simulate(&scenario, roster, &args, console);
                }
                self.of_scenario(&scenario)?.simulate(scenario, roster, &args, console)
            }
            Command::Arena(args) => arena::arena(self, &args, console),
            Command::Serve(args) => {
                let origin = args.start.open()?;
                self.of_origin(&origin)?.serve(origin, &args, console)
            }
            Command::Server(args) => {
                let rulesets = self.rulesets.iter().map(|ruleset| ruleset.playable()).collect();
                server::server(args, rulesets, console)
            }
            Command::Room(args) => room::room(self, args, console),
            Command::Join(args) if args.bot.is_some() || args.watch && args.json => {
                let record = RecordFile::reserve(args.record.clone())?;
                let link = bevy::tasks::block_on(Link::connect(&args.invitation(), || {}))?;
                self.rulesets[link.ruleset(&self.names)?].join(link, record, &args, console)
            }
            Command::Play(_)
            | Command::Edit(_)
            | Command::Resume(_)
            | Command::Replay(_)
            | Command::Join(_) => window::open(Some(command)),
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
    /// A scenario's text with all that it uses in it.
    fn flatten(&self, scenario: &Document, setup: &Setup) -> Result<String, files::Error>;
    fn playable(&self) -> Playable;
    fn run(
        &self,
        origin: Origin,
        roster: Roster<'_>,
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
        scenario: Document,
        roster: Roster<'_>,
        args: &args::Simulate,
        console: &mut Console<'_>,
    ) -> Result<(), Failure>;
    fn venue<'a>(
        &self,
        scenario: &Document,
        roster: Roster<'a>,
        bots: &[String],
    ) -> Result<Box<dyn Venue + 'a>, files::Error>;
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

    fn flatten(&self, scenario: &Document, setup: &Setup) -> Result<String, files::Error> {
        Ok(scenario.scenario::<R>(setup)?.write())
    }

    fn playable(&self) -> Playable {
        Playable::of::<R>()
    }

    fn run(
        &self,
        origin: Origin,
        roster: Roster<'_>,
        args: &args::Run,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        run::run::<R>(origin, roster, args, console)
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
        scenario: Document,
        roster: Roster<'_>,
        args: &args::Simulate,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        simulate::simulate::<R>(scenario, roster, args, console)
    }

    fn venue<'a>(
        &self,
        scenario: &Document,
        roster: Roster<'a>,
        bots: &[String],
    ) -> Result<Box<dyn Venue + 'a>, files::Error> {
        arena::open_venue::<R>(scenario, roster, bots)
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
