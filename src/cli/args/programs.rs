//! The options that let outside programs play.

use std::{process::Command, str::FromStr, time::Duration};

use crate::files::printable;

const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(86_400);

#[derive(clap::Args)]
pub struct Programs {
    /// Name a program that speaks the protocol on its standard input and output, so that it can
    /// play as a bot. No shell reads the command (repeatable)
    #[arg(long = "program", value_name = "NAME=COMMAND")]
    pub list: Vec<Program>,
    /// How long a program may take over a turn before it forfeits
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_time_limit)]
    pub time_limit: Duration,
}

#[derive(Clone)]
pub struct Program {
    pub name: String,
    pub path: String,
    arguments: Vec<String>,
}

impl Program {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        command
    }
}

impl FromStr for Program {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_word = |name: &str| name.split_whitespace().count() == 1;
        let (name, command) = text
            .split_once('=')
            .filter(|(name, _)| is_word(name))
            .ok_or("write it as NAME=COMMAND, such as 'mine=python3 bot.py'")?;
        let words = shlex::split(command).ok_or("the command ends inside a quote or an escape")?;
        let [path, arguments @ ..] = &words[..] else { return Err("the command is empty") };
        Ok(Self { name: printable(name.trim()), path: path.clone(), arguments: arguments.into() })
    }
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit
        .filter(|&limit| !limit.is_zero() && limit <= LONGEST_TIME_LIMIT)
        .ok_or("give a number of seconds above 0 and up to 86400, such as 0.5")
}
