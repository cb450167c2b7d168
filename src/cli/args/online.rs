//! The commands of online play.

use std::{net::SocketAddr, path::PathBuf};

use clap::value_parser;

use super::{Start, parse_seat};
use crate::{
    net::{ALPHABET, server::Limits},
    rules::{BotKind, Controller, Seed},
};

const DEFAULT_ADDRESS: &str = "127.0.0.1:7464";

#[derive(clap::Args)]
pub struct Server {
    /// Where to listen
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_ADDRESS, value_parser = parse_listen)]
    pub listen: SocketAddr,
    /// Take each guest's address from the X-Forwarded-For header of a proxy in front
    #[arg(long)]
    pub behind_proxy: bool,
    /// Begin every new room's link and code with this, for a proxy with several servers behind it
    #[arg(long, value_name = "LETTER", value_parser = parse_shard)]
    pub shard: Option<char>,
    /// Serve the game to browsers too, from the folder that `cargo xtask web` builds
    #[arg(long, value_name = "FOLDER")]
    pub web: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(clap::Args)]
pub struct Room {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// HOST:PORT, or a URL
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_ADDRESS)]
    pub server: String,
    /// A bot for a seat: random, greedy, search, search:easy or search:hard (repeatable)
    #[arg(long = "seat", value_name = "PLAYER=WHO", value_parser = parse_seat)]
    pub seats: Vec<(String, Controller)>,
    /// The number of players, in Reactor
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=6))]
    pub players: Option<u8>,
    /// The planning time for a turn; 0 for no limit [default: the scenario's]
    #[arg(long, value_name = "SECONDS")]
    pub timer: Option<u32>,
    /// Show the room to everyone on the server
    #[arg(long)]
    pub listed: bool,
}

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    pub start: Start,
    /// Where to listen; anywhere but loopback, guests need the code shown
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_ADDRESS, value_parser = parse_listen)]
    pub listen: SocketAddr,
    /// Ask for a code on loopback too, as behind a proxy
    #[arg(long)]
    pub require_code: bool,
    /// The planning time for a turn; 0 for no limit [default: as last hosted, or the scenario's]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=86_400))]
    pub timer: Option<u32>,
    /// Hand a seat to a bot once its guest has been gone for this long [default: as last hosted]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=86_400))]
    pub takeover: Option<u32>,
    /// Hand no seat to a bot, even if the match was last hosted with --takeover
    #[arg(long, conflicts_with = "takeover")]
    pub no_takeover: bool,
    /// Print one JSON object for each turn
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Join {
    /// A room's link, HOST:PORT, or a ws:// or wss:// URL
    pub address: String,
    /// The seat to take [default: in a room, your own, or one that you click]
    #[arg(long = "as", value_name = "PLAYER")]
    pub player: Option<String>,
    /// Take no seat, and see resolved turns only
    #[arg(long, conflicts_with_all = ["player", "bot", "token"])]
    pub watch: bool,
    /// What the others see you as
    #[arg(long)]
    pub name: Option<String>,
    /// The code that the host shows, or that of a room on the server
    #[arg(long)]
    pub code: Option<String>,
    /// The token of a seat held before [default: the one kept in the data folder]
    #[arg(long, requires = "player")]
    pub token: Option<String>,
    /// The key of the host or the room, which lets this window pause the timer and change seats
    #[arg(long)]
    pub key: Option<String>,
    /// Let a bot play, without a window: random, greedy, search, search:easy or search:hard
    #[arg(long, value_parser = parse_bot, requires = "player")]
    pub bot: Option<BotKind>,
    /// The seed of that bot's own choices [default: a fresh one]
    #[arg(long, value_name = "N", requires = "bot")]
    pub seed: Option<Seed>,
    /// Without a window, print one JSON object for each turn
    #[arg(long)]
    pub json: bool,
    /// Keep the record that the host sends at the end in this new file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

fn parse_bot(text: &str) -> Result<BotKind, String> {
    let controller: Controller = text.parse().map_err(|why| format!("{why}"))?;
    controller.bot().ok_or_else(|| "to play yourself, leave out --bot".into())
}

fn parse_listen(text: &str) -> Result<SocketAddr, String> {
    let mut addresses = std::net::ToSocketAddrs::to_socket_addrs(text)
        .map_err(|why| format!("{why}: write it as HOST:PORT"))?;
    addresses.next().ok_or_else(|| "that name has no address".into())
}

fn parse_shard(text: &str) -> Result<char, String> {
    let shard = text.to_ascii_uppercase().parse().ok().filter(|&shard| ALPHABET.contains(shard));
    shard.ok_or_else(|| format!("give one of {ALPHABET}"))
}
