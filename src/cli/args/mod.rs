//! The grammar of the command line. The doc comments are its help.

mod online;
mod programs;
mod sweep;

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

pub use self::{
    online::{Join, Room, Serve, Server},
    programs::{Program, Programs},
    sweep::Sweep,
};
use crate::{
    files::{self, Choices, Origin, fresh_seed},
    rules::{Controller, Seed},
};

const MAX_GAMES: u64 = 1_000_000_000_000;

/// A simultaneous-turn tactics game. With no command, it opens the window at the menu.
#[derive(Parser)]
#[command(name = "gridlock", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the window in a match or a campaign
    Play(Play),
    /// List the built-in scenarios
    List,
    /// Write a scenario file to start from
    New(New),
    /// Open the editor, in the window
    Edit(Edit),
    /// Make a scenario of a map from the Tiled editor
    Import(Import),
    /// Validate scenarios, libraries and campaigns
    Check(Check),
    /// Play without a window, printing the board and what happened
    Run(Run),
    /// Print a recorded match as `run` did
    Replay(Replay),
    /// Play on from a record, in the window
    Resume(Resume),
    /// Play many matches between bots and report on them
    Simulate(Simulate),
    /// Play bots against each other in a round robin, and rate them
    Arena(Arena),
    /// Print the best line of a duel or a puzzle, as an orders file
    Solve(Solve),
    /// Host one online match
    Serve(Serve),
    /// Run a server with rooms for many online matches
    Server(Server),
    /// Make a room on a server, and print its link
    Room(Room),
    /// Join an online match
    Join(Join),
}

/// How any match is set up.
#[derive(clap::Args)]
pub struct MatchOptions {
    /// The seed of the dice and the bots [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// Who plays a seat: human, random, greedy, search, search:easy or search:hard; in `run` and
    /// `simulate`, also the name of a --program (repeatable)
    #[arg(long = "seat", value_name = "PLAYER=WHO", value_parser = split_seat)]
    pub seats: Vec<(String, String)>,
    /// The number of players, in Reactor
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=6))]
    pub players: Option<u8>,
}

impl MatchOptions {
    /// For a command in which only people and the built-in bots play.
    pub fn choices(&self, record: Option<&PathBuf>) -> Result<Choices, files::Error> {
        let seats = self.seats.iter().map(|(player, who)| Ok((player.clone(), who.parse()?)));
        Ok(self.choices_with(seats.collect::<Result<_, files::Error>>()?, record))
    }

    pub fn choices_with(
        &self,
        seats: Vec<(String, Controller)>,
        record: Option<&PathBuf>,
    ) -> Choices {
        let setup = files::Setup { players: self.players, ..Default::default() };
        Choices { setup, seed: self.seed, seats, record: record.cloned() }
    }

    /// The names of those who are to have seats.
    pub fn called(&self) -> impl Iterator<Item = &str> + Clone {
        self.seats.iter().map(|(_, who)| who.as_str())
    }
}

/// A fresh seed that is short enough to type, and for any JSON reader to keep exact.
pub fn short_seed() -> Seed {
    Seed(fresh_seed().0 >> 32)
}

/// A new match, or one that goes on.
#[derive(clap::Args)]
pub struct Start {
    /// A scenario file, or the name of a built-in scenario
    #[arg(required_unless_present = "resume")]
    pub scenario: Option<PathBuf>,
    /// Play on from a record, and add to it unless --record names another file
    #[arg(long, value_name = "RECORD", conflicts_with_all = ["scenario", "seed", "players"])]
    pub resume: Option<PathBuf>,
    /// Record the match in this new file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub options: MatchOptions,
}

impl Start {
    pub fn open(&self) -> Result<Origin, files::Error> {
        match (&self.resume, &self.scenario) {
            (Some(record), _) => Origin::record(record),
            (None, scenario) => Origin::scenario(&scenario.clone().unwrap_or_default()),
        }
    }
}

#[derive(clap::Args)]
pub struct Play {
    /// A scenario or campaign file, or the name of a built-in one
    pub scenario: PathBuf,
    /// Record the match in this new file [default: one in the data folder]
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(clap::Args)]
pub struct New {
    /// The file to write, which must not be there yet
    pub file: PathBuf,
    /// Start from this built-in scenario, or from `campaign` [default: a small battle]
    #[arg(long, value_name = "BUILT-IN")]
    pub from: Option<String>,
}

#[derive(clap::Args)]
pub struct Edit {
    /// A scenario file, a `.ron` file to make, or the name of a built-in scenario [default: choose
    /// in the window]
    pub scenario: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Import {
    /// An orthogonal map, as a .tmx file
    pub map: PathBuf,
    /// The file to write, which must not be there yet [default: MAP with the extension .ron]
    pub file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Check {
    /// Scenario, library or campaign files, or names of built-in ones
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    pub start: Start,
    /// An orders file, which plays every seat that no --seat names
    #[arg(long, value_name = "FILE")]
    pub orders: Option<PathBuf>,
    /// Stop after playing this many turns
    #[arg(long, value_name = "N")]
    pub turns: Option<u64>,
    /// Print one JSON object for each turn
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub programs: Programs,
}

#[derive(clap::Args)]
pub struct Replay {
    /// A record, as --record or the window wrote it
    pub record: PathBuf,
    /// Print one JSON object for each turn
    #[arg(long)]
    pub json: bool,
    /// Open it in the window
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
}

#[derive(clap::Args)]
pub struct Resume {
    /// A record, as --record or the window wrote it
    pub record: PathBuf,
    /// Who plays a seat from here on (repeatable)
    #[arg(long = "seat", value_name = "PLAYER=WHO", value_parser = parse_seat)]
    pub seats: Vec<(String, Controller)>,
    /// Carry on in this new file, and leave the record as it is
    #[arg(long = "record", value_name = "FILE")]
    pub copy: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Simulate {
    /// A scenario or campaign file, or the name of a built-in one
    pub scenario: PathBuf,
    /// How many matches to play; match i, from 0, has the seed SEED + i
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    pub games: u64,
    /// Play them for each value of one number of the scenario, as in kinds.ogre.hp=40..80:10 or
    /// rules.round_limit=20,50
    #[arg(long, value_name = "PATH=VALUES")]
    pub sweep: Option<Sweep>,
    /// For a campaign: keep in this folder the first match that earned each medal
    #[arg(long, value_name = "FOLDER")]
    pub records: Option<PathBuf>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: MatchOptions,
    #[command(flatten)]
    pub programs: Programs,
}

#[derive(clap::Args)]
pub struct Arena {
    /// Scenario files, or names of built-in scenarios, each with two teams
    #[arg(required = true, value_name = "SCENARIO")]
    pub scenarios: Vec<PathBuf>,
    /// A bot that takes part: random, greedy, search, search:easy, search:hard or the name of a
    /// --program (two or more)
    #[arg(long = "bot", required = true, value_name = "BOT")]
    pub bots: Vec<String>,
    /// How many matches each two bots play on each scenario; each seed is played both ways round
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse_paired_games)]
    pub games: u64,
    /// The first seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Record every match in this folder, which must have no records yet
    #[arg(long, value_name = "FOLDER")]
    pub records: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub programs: Programs,
}

#[derive(clap::Args)]
pub struct Solve {
    /// A Duel scenario file, or the name of a built-in one
    pub scenario: PathBuf,
}

fn split_seat(text: &str) -> Result<(String, String), String> {
    let (player, who) =
        text.rsplit_once('=').ok_or("write it as PLAYER=WHO, such as Red=greedy")?;
    Ok((player.trim().into(), who.into()))
}

fn parse_seat(text: &str) -> Result<(String, Controller), String> {
    let (player, who) = split_seat(text)?;
    Ok((player, who.parse().map_err(|why| format!("{why}"))?))
}

fn parse_paired_games(text: &str) -> Result<u64, String> {
    let games = text.parse().ok().filter(|games| (2..=MAX_GAMES).contains(games) && games % 2 == 0);
    games.ok_or_else(|| {
        format!("each seed is played both ways round, so give an even number from 2 to {MAX_GAMES}")
    })
}
