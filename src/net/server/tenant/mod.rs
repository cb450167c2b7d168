//! A room while it is awake on a server, from waking to falling asleep.

mod limits;
mod outlook;
mod rematch;

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use tokio::sync::{Notify, oneshot};

use super::{
    Shared, Woken,
    charter::{Charter, Label},
    log::LogEntry,
};
use crate::{
    bots::Strategy,
    files::{
        Error, Format,
        record::{Opened, Recorder},
    },
    net::{
        protocol::{Cause, Glance, ToHost, refuse},
        room::{self, Event, Happening, Keys, Next, Room, Setting, Step},
    },
    referee::Referee,
};

struct Tenant<R: Format + Strategy> {
    shared: Arc<Shared>,
    room: Room<R>,
    label: Label,
    charter: Charter,
    /// As it is on disk.
    saved: Charter,
    /// What its bots have used beyond their thinking since it woke.
    other_bot_time: Duration,
    /// When a guest was last in it or at its door, if one has been since it woke.
    last_guest: Option<Instant>,
    onlookers: Vec<oneshot::Sender<Glance>>,
}

pub fn wake<R: Format + Strategy>(shared: Arc<Shared>, mut charter: Charter) -> Woken {
    let (label, info) = (charter.label(), charter.listing.room.clone());
    let path = label.record(&shared.folder);
    let loaded = Opened::file(&path)?.load::<R>()?.with_pending()?;
    // Fresh keys would hand the players' seats to whoever came first.
    let mut keys = Keys::stored(&loaded)?.ok_or_else(|| Error::new("its keys are missing"))?;
    keys.keep_beside(&path);
    let recorder = Recorder::append(&path, &loaded)?;
    let is_claimed = |seat| keys.token(seat).is_some();
    let mut referee =
        Referee::resume(loaded).hosting(Some(info.timer), None, is_claimed).in_room(info.live);
    if let Some(deadline) = charter.deadline.filter(|it| it.turn == referee.game().next_turn()) {
        referee.set_time_left(deadline.time_left(SystemTime::now()));
    }
    if charter.standing.take().is_some() {
        charter.save(&shared.folder)?;
        shared.registry.update(&charter);
    }
    Ok(Box::new(Tenant {
        room: Room::new(referee, recorder, keys, Setting::Server(info), shared.bots.clone()),
        shared,
        label,
        other_bot_time: Duration::from_secs(charter.bot_seconds),
        saved: charter.clone(),
        charter,
        last_guest: None,
        onlookers: Vec::new(),
    }))
}

impl<R: Format + Strategy> Step for Tenant<R> {
    fn step(&mut self, events: Vec<Event>) -> Result<Next, Error> {
        let start = Instant::now();
        self.note_guests();
        self.room.pass_time();
        for event in events {
            self.handle(event)?;
        }
        match self.check_limits() {
            Ok(()) => {
                self.hold_bots_to_their_time();
                self.room.play();
            }
            Err(why) => self.room.dismiss_all(&why),
        }
        for happening in self.room.save()? {
            self.log(happening);
        }
        if self.is_left_to_bots() {
            self.other_bot_time += start.elapsed();
        }
        self.note_guests();
        let next = self.next();
        self.save_charter(matches!(next, Next::Close))?;
        self.room.tell();
        self.answer_onlookers();
        Ok(next)
    }

    fn bell(&self) -> Arc<Notify> {
        self.room.bell()
    }
}

impl<R: Format + Strategy> Tenant<R> {
    fn handle(&mut self, event: Event) -> Result<(), Error> {
        let newcomer = match event {
            Event::Looked(reply) => {
                self.onlookers.push(reply);
                return Ok(());
            }
            Event::Arrived(ref arrival) => {
                // Even if it is refused, since waking is the dear part.
                self.last_guest = Some(Instant::now());
                Some(arrival.guest)
            }
            _ => None,
        };
        if let Some((guest, message)) = self.room.handle(event)? {
            let handled = match message {
                ToHost::Seat { who, .. } if who.bot().is_some() && !self.has_bot_time() => {
                    refuse(Cause::Limit, "this server has no more time for bots in this room")
                }
                ToHost::Seat { player, who } => self.room.reseat(guest, &player, who),
                ToHost::Stand => self.room.stand(guest),
                ToHost::Rematch => self.rematch(guest),
                _ => Err(room::no_use_here()),
            };
            if let (Err(why), Some(peer)) = (handled, self.room.peer(guest)) {
                peer.refuse(why);
            }
        }
        if let Some(guest) = newcomer {
            self.tell_of_rematch(guest, None);
        }
        Ok(())
    }

    fn log(&self, happening: Happening) {
        let room = &self.label;
        match happening {
            Happening::Joined(seat) => {
                self.shared.log.write(LogEntry::Joined { room, seat: seat.0 })
            }
            Happening::Left(seat) => self.shared.log.write(LogEntry::Left { room, seat: seat.0 }),
            _ => {}
        }
    }

    fn note_guests(&mut self) {
        if self.room.has_guests() {
            self.last_guest = Some(Instant::now());
        }
        if self.room.seats_taken().next().is_some() {
            self.charter.visited = SystemTime::now();
        }
    }

    fn next(&self) -> Next {
        let is_stopped = self.check_limits().is_err();
        let alarm = if is_stopped {
            // Those who are still there are told why in one more step.
            self.room.has_guests().then_some(Duration::ZERO)
        } else {
            self.room.alarm()
        };
        let is_thinking = self.room.is_thinking() && !is_stopped;
        if self.room.has_guests() || is_thinking || alarm == Some(Duration::ZERO) {
            return Next::Wait(alarm);
        }
        let patience = self.shared.settings.limits.sleep_after;
        match self.last_guest.and_then(|left| patience.checked_sub(left.elapsed())) {
            Some(linger) => Next::Wait(Some(alarm.map_or(linger, |alarm| alarm.min(linger)))),
            None => Next::Close,
        }
    }
}
