//! How much a server takes on. The doc comments are the help of its options.

use std::time::Duration;

use clap::value_parser;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The most rooms, awake or asleep
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    pub max_rooms: usize,
    /// The most connections
    #[arg(long, value_name = "N", default_value_t = 4096)]
    pub max_connections: usize,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value_t = 64)]
    pub max_per_address: usize,
    /// The rooms that one address may make in an hour
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub rooms_per_hour: u32,
    /// The largest scenario that a guest may bring, in KiB; 0 for built-in ones only
    #[arg(long, value_name = "KIB", default_value_t = 256, value_parser = value_parser!(u16).range(..=8192))]
    pub max_scenario: u16,
    /// What the turns of one match may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = value_parser!(u16).range(1..=4095))]
    pub max_match: u16,
    /// How long the bots of one room may think in all; 0 for no bots
    #[arg(long, value_name = "TIME", default_value = "30min", value_parser = parse_time)]
    pub bot_time: Duration,
    /// How long an empty room stays in memory
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    pub sleep_after: Duration,
    /// How long a room with a free seat and no turn played is kept after a player's last visit
    #[arg(long, value_name = "TIME", default_value = "3days", value_parser = parse_time)]
    pub keep_unfilled: Duration,
    /// The same for a match that has begun
    #[arg(long, value_name = "TIME", default_value = "30days", value_parser = parse_time)]
    pub keep_abandoned: Duration,
    /// The same for a match that is over
    #[arg(long, value_name = "TIME", default_value = "14days", value_parser = parse_time)]
    pub keep_finished: Duration,
}

fn parse_time(text: &str) -> Result<Duration, String> {
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 86_400);
    let time = humantime::parse_duration(text)
        .map_err(|why| format!("{why}; write it as 90s, 12h or 7days"))?;
    Ok(time.min(CENTURY))
}

impl Limits {
    pub(super) fn scenario_bytes(&self) -> usize {
        usize::from(self.max_scenario) << 10
    }

    pub(super) fn match_bytes(&self) -> usize {
        usize::from(self.max_match) << 20
    }

    /// Asks the system for all the open files that it allows. If those are too few, it takes fewer
    /// connections, so that a room can always save.
    #[cfg(unix)]
    pub(super) fn fit_to_open_files(&mut self, strangers: usize) {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        /// A socket, and in a room of its own the record, its lock and a file being written.
        const PER_CONNECTION: usize = 4;
        // macOS states no maximum, and has one.
        let maximum = getrlimit(Nofile).maximum;
        let _ = setrlimit(Nofile, Rlimit { current: maximum.or(Some(24_576)), maximum });
        if let Some(files) = getrlimit(Nofile).current.and_then(|it| usize::try_from(it).ok()) {
            let spare = files - strangers.min(files / 2);
            self.max_connections = self.max_connections.min(spare / PER_CONNECTION);
        }
    }

    #[cfg(not(unix))]
    pub(super) fn fit_to_open_files(&mut self, _: usize) {}
}
