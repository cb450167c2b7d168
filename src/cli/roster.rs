//! Everyone who can take a seat in `run`, `simulate` and `arena`, by name.

use std::{any::Any, fmt, time::Duration};

use super::args::{self, MatchOptions};
use crate::{
    bots::BotRng,
    files::{Error, by_seat, printable},
    rules::{Controller, Header, Ruleset, View},
};

pub type BotFn<R> = dyn Fn(View<'_, R>, &mut BotRng) -> <R as Ruleset>::Orders + Send + Sync;

/// A bot that the embedding program has added, for a ruleset that is not known here.
pub struct Registered {
    name: String,
    ruleset: &'static str,
    /// A `Box<BotFn<R>>`.
    decide: Box<dyn Any>,
}

impl Registered {
    pub fn new<R: Ruleset>(name: &str, decide: Box<BotFn<R>>) -> Self {
        Self { name: printable(name.trim()), ruleset: R::NAME, decide: Box::new(decide) }
    }
}

/// Who plays a seat. Unlike a [`Controller`], it is in no file and no message, so that only the
/// command line can start a program.
pub enum Contender<'a, R: Ruleset> {
    Plain(Controller),
    Registered { name: &'a str, decide: &'a BotFn<R> },
    Program { program: &'a args::Program, time_limit: Duration },
}

impl<R: Ruleset> Clone for Contender<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Ruleset> Copy for Contender<'_, R> {}

impl<R: Ruleset> Contender<'_, R> {
    /// What a record says of it: its orders come from outside, unless it is built in.
    pub fn controller(self) -> Controller {
        match self {
            Self::Plain(controller) => controller,
            Self::Registered { .. } | Self::Program { .. } => Controller::Human,
        }
    }

    pub fn is_human(self) -> bool {
        matches!(self, Self::Plain(Controller::Human))
    }
}

impl<R: Ruleset> fmt::Display for Contender<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(controller) => controller.fmt(f),
            Self::Registered { name, .. } => f.write_str(name),
            Self::Program { program, .. } => f.write_str(&program.name),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Roster<'a> {
    registered: &'a [Registered],
    programs: &'a args::Programs,
}

impl<'a> Roster<'a> {
    /// Refuses a program whose name is taken, or is not among those `called` to play.
    pub fn new<'b>(
        registered: &'a [Registered],
        programs: &'a args::Programs,
        called: impl Iterator<Item = &'b str> + Clone,
    ) -> Result<Self, Error> {
        let is_taken = |who| {
            programs.list.iter().any(|program| is_same(&program.name, who))
                || registered.iter().any(|bot| is_same(&bot.name, who))
        };
        for (place, args::Program { name, .. }) in programs.list.iter().enumerate() {
            let earlier = programs.list[..place].iter().map(|program| &program.name);
            let mut others = earlier.chain(registered.iter().map(|bot| &bot.name));
            if name.parse::<Controller>().is_ok() || others.any(|other| is_same(other, name)) {
                return Err(Error::new(format!("--program needs a name of its own, not `{name}`")));
            }
            if !called.clone().any(|who| is_same(who, name)) {
                let help = match called
                    .clone()
                    .find(|who| who.parse::<Controller>().is_err() && !is_taken(who))
                {
                    Some(who) => format!("`{who}` has one, and is nobody's name"),
                    None => format!("add `--seat PLAYER={name}`, or in an arena `--bot {name}`"),
                };
                return Err(
                    Error::new(format!("the program `{name}` has no seat")).with_help(&help)
                );
            }
        }
        Ok(Self { registered, programs })
    }

    /// The built-in bots come last, so that a new one cannot take a name that is in use.
    pub fn find<R: Ruleset>(self, name: &str) -> Result<Contender<'a, R>, Error> {
        if let Some(program) = self.programs.list.iter().find(|it| is_same(&it.name, name)) {
            return Ok(Contender::Program { program, time_limit: self.programs.time_limit });
        }
        for bot in self.registered.iter().rev().filter(|bot| is_same(&bot.name, name)) {
            if let Some(decide) = bot.decide.downcast_ref::<Box<BotFn<R>>>() {
                return Ok(Contender::Registered { name: &bot.name, decide: &**decide });
            }
        }
        name.parse().map(Contender::Plain).map_err(|_| self.unknown::<R>(name))
    }

    fn unknown<R: Ruleset>(self, name: &str) -> Error {
        if let Some(bot) = self.registered.iter().find(|bot| is_same(&bot.name, name)) {
            return Error::new(format!("`{}` plays {}, not {}", bot.name, bot.ruleset, R::NAME));
        }
        let mut known = Controller::NAMES.map(|(name, _)| name).to_vec();
        known.extend(self.registered.iter().filter(|it| it.ruleset == R::NAME).map(|it| &*it.name));
        known.extend(self.programs.list.iter().map(|program| &*program.name));
        Error::new(format!("`{name}` cannot play a seat: use {}", known.join(", ")))
            .with_help("`--program NAME=COMMAND` gives a name to a program of your own")
    }

    /// Those whom `--seat` names, by player.
    pub fn lineup<R: Ruleset>(self, options: &MatchOptions) -> Result<Lineup<'a, R>, Error> {
        let named = options.seats.iter().map(|(player, who)| Ok((player.clone(), self.find(who)?)));
        named.collect::<Result<_, _>>().map(Lineup)
    }
}

fn is_same(name: &str, other: &str) -> bool {
    name.trim().eq_ignore_ascii_case(other.trim())
}

/// Contenders by player name.
pub struct Lineup<'a, R: Ruleset>(Vec<(String, Contender<'a, R>)>);

impl<'a, R: Ruleset> Lineup<'a, R> {
    pub fn controllers(&self) -> Vec<(String, Controller)> {
        self.0.iter().map(|(player, who)| (player.clone(), who.controller())).collect()
    }

    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(player, _)| player.as_str())
    }

    /// Those whose player is in that scenario.
    pub fn present_in(&self, header: &Header) -> Self {
        let is_present = |it: &&(String, _)| by_seat(header, std::slice::from_ref(*it)).is_ok();
        Self(self.0.iter().filter(is_present).cloned().collect())
    }

    /// Who plays each seat: these, and elsewhere the `controllers`.
    pub fn seat(
        &self,
        header: &Header,
        controllers: &[Controller],
    ) -> Result<Vec<Contender<'a, R>>, Error> {
        let mut seats: Vec<_> = controllers.iter().copied().map(Contender::Plain).collect();
        for (seat, contender) in by_seat(header, &self.0)? {
            seats[seat.index()] = contender;
        }
        Ok(seats)
    }
}
