//! New rooms.

use std::net::IpAddr;

use super::{
    Shared,
    charter::{Charter, Label},
    log::LogEntry,
};
use crate::{
    bots::Strategy,
    files::{
        Choices, Document, Error, Format, Origin, Setup, Source, brief, builtin,
        record::{Loaded, RecordFile, Recorder},
    },
    net::{
        protocol::{Cause, Create, LONG_TIMER, Listing, Refused, RoomInfo, SeatInfo, refuse},
        room::Keys,
        secret::{self, ROOM_CODE_LENGTH, TOKEN_LENGTH},
    },
    rules::Controller,
};

/// In seconds.
const LONGEST_TIMER: u32 = 7 * 86_400;
/// What an id has after its code.
const REST_OF_ID: usize = TOKEN_LENGTH - ROOM_CODE_LENGTH;

pub struct Made {
    pub room: RoomInfo,
    pub key: String,
}

/// How a room is played, and who finds it.
#[derive(Clone, Copy)]
pub struct Manner {
    pub timer: u32,
    pub is_live: bool,
    pub is_listed: bool,
}

fn faulty(error: Error) -> Refused {
    Refused::new(Cause::Scenario, error.message())
}

/// The code that an `id` begins with.
pub fn code_of(id: &str) -> Option<&str> {
    id.get(..id.len().checked_sub(REST_OF_ID)?)
}

impl Shared {
    pub(super) fn create(&self, create: &Create, address: IpAddr) -> Result<Made, Refused> {
        self.make_for(address, || {
            let document = Document::parse(self.source(create)?).map_err(faulty)?;
            let names: Vec<_> = self.rulesets.iter().map(|it| it.name).collect();
            (self.rulesets[document.ruleset(&names).map_err(faulty)?].make)(self, document, create)
        })
    }

    /// A try that fails counts too, since reading a scenario is most of the work.
    pub(super) fn make_for(
        &self,
        address: IpAddr,
        make: impl FnOnce() -> Result<Made, Refused>,
    ) -> Result<Made, Refused> {
        self.quotas.take_room(address)?;
        let made = make()?;
        let RoomInfo { ruleset, listed, .. } = &made.room;
        let room = &Label::of(&made.room);
        self.log.write(LogEntry::Created { room, ruleset, listed: *listed, address });
        Ok(made)
    }

    /// A guest's words never become a path.
    fn source(&self, create: &Create) -> Result<Source, Refused> {
        match (&create.scenario, &create.text) {
            (Some(name), None) => builtin::find(name).ok_or_else(|| {
                let (name, help) = (brief(name), builtin::help_for(name));
                Refused::new(Cause::Scenario, format!("`{name}` is not built in: {help}"))
            }),
            (None, Some(text)) => {
                self.check_size(text.len())?;
                Ok(Source::new("the scenario", text))
            }
            _ => refuse(Cause::Scenario, "give either a built-in `scenario` or the `text` of one"),
        }
    }

    fn check_size(&self, bytes: usize) -> Result<(), Refused> {
        let limits = &self.settings.limits;
        if limits.max_scenario == 0 {
            return refuse(Cause::Limit, "this server plays built-in scenarios only");
        }
        if bytes > limits.scenario_bytes() {
            let (size, most) = (bytes.div_ceil(1024), limits.max_scenario);
            let why =
                format!("the scenario takes {size} KiB, and this server's limit is {most} KiB");
            return refuse(Cause::Limit, why);
        }
        Ok(())
    }

    /// Puts a room for `loaded` on disk, asleep.
    pub(super) fn found<R: Format>(
        &self,
        loaded: &Loaded<R>,
        manner: Manner,
    ) -> Result<Made, Refused> {
        let unavailable =
            |_| Refused::new(Cause::Unavailable, "the server cannot store a room just now");
        let header = loaded.game.rules().header();
        let id = secret::new(TOKEN_LENGTH).map_err(unavailable)?;
        let id: String = self.settings.shard.into_iter().chain(id.chars()).collect();
        let room = RoomInfo {
            code: code_of(&id).unwrap_or_default().into(),
            id,
            title: header.name.clone(),
            ruleset: R::NAME.into(),
            timer: manner.timer,
            live: manner.is_live,
            listed: manner.is_listed,
        };
        let seats = header.seats.iter().zip(loaded.seats()).map(|(seat, &who)| SeatInfo {
            player: seat.name.clone(),
            who,
            open: who == Controller::Human,
            name: None,
        });
        let charter =
            Charter::new(Listing { room: room.clone(), seats: seats.collect(), over: false });
        // First, so that two at once cannot both take the last place. It is not listed just yet.
        let mut unlisted = charter.clone();
        unlisted.listing.room.listed = false;
        self.registry.add(unlisted, &self.settings.limits)?;
        match self.store(loaded, &charter) {
            Ok(key) => {
                self.registry.update(&charter);
                Ok(Made { room, key })
            }
            Err(error) => {
                self.registry.remove(&room.code);
                self.log.write(LogEntry::Failed { room: &charter.label(), error: error.message() });
                Err(unavailable(error))
            }
        }
    }

    /// Gives the room's key.
    fn store<R: Format>(&self, loaded: &Loaded<R>, charter: &Charter) -> Result<String, Error> {
        let path = charter.label().record(&self.folder);
        let (file, rules) = (RecordFile::new(path.clone()), &**loaded.game.rules());
        Recorder::new(file, rules, &loaded.history).save()?;
        let mut keys = Keys::new(loaded);
        keys.issue(None, false)?;
        keys.keep_beside(&path);
        keys.save()?;
        charter.save(&self.folder)?;
        Ok(keys.key().unwrap_or_default().into())
    }
}

pub fn make<R: Format + Strategy>(
    shared: &Shared,
    document: Document,
    create: &Create,
) -> Result<Made, Refused> {
    if create.players.is_some_and(|players| !(2..=6).contains(&players)) {
        return refuse(Cause::Scenario, "`players` is a number from 2 to 6");
    }
    if create.timer.is_some_and(|timer| timer > LONGEST_TIMER) {
        return refuse(Cause::Limit, format!("a timer is at most {LONGEST_TIMER} seconds, a week"));
    }
    if shared.settings.limits.bot_time.is_zero()
        && create.seats.values().any(|it| it.bot().is_some())
    {
        return refuse(Cause::Limit, "this server has no bots");
    }
    let choices = Choices {
        setup: Setup { players: create.players, edges: create.edges, ..Setup::default() },
        seats: create.seats.clone().into_iter().collect(),
        ..Choices::default()
    };
    let started = Origin::Scenario(document).start::<R>(&choices, |_, _| Controller::Human);
    let loaded = started.map_err(faulty)?.loaded;
    let rules = loaded.game.rules();
    if create.text.is_some() {
        // A few words can describe a huge map.
        shared.check_size(rules.write().len().max(rules.scenario_json().to_string().len()))?;
    }
    if loaded.seats().len() < 2 {
        return refuse(
            Cause::Scenario,
            "this scenario has one seat, so there is nobody to play with",
        );
    }
    if !loaded.seats().contains(&Controller::Human) {
        return refuse(Cause::Seat, "a room needs a seat for a guest");
    }
    let timer = create.timer.or(rules.header().planning_seconds).unwrap_or(0);
    let is_live = create.live.unwrap_or((1..LONG_TIMER).contains(&timer));
    shared.found(&loaded, Manner { timer, is_live, is_listed: create.listed })
}
