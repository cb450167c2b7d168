//! A room while it is awake on a server: its limits, its deadline, its rematch, and its sleep.

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use tokio::sync::Notify;

use super::{
    Shared, Woken,
    charter::{Charter, Deadline, Label},
    log::LogEntry,
    making::Manner,
};
use crate::{
    bots::Strategy,
    files::{
        Error, Format, fresh_seed,
        record::{Loaded, Opened, Recorder},
    },
    net::{
        outbox::{Outbox, Outgoing},
        protocol::{Cause, Glance, Listing, Refused, ToGuest, ToHost, refuse, whole_seconds},
        room::{self, Event, GuestId, Happening, Keys, Next, Room, Step},
    },
    referee::Referee,
    rules::{BotKind, Controller},
};

/// While players are there, their visit is noted on disk this often.
const VISIT_NOTED_EVERY: Duration = Duration::from_secs(600);
/// What plays on once a room's bots have had their time.
const CHEAP_BOT: Controller = Controller::Bot(BotKind::Random);

struct Tenant<R: Format + Strategy> {
    shared: Arc<Shared>,
    room: Room<R>,
    label: Label,
    charter: Charter,
    /// As it is on disk.
    saved: Charter,
    /// What its bots had used before it woke.
    earlier_bot_time: Duration,
    /// When a guest was last there, if one has been since it woke.
    last_guest: Option<Instant>,
    /// Those who wait for a glance at the room, each with whether it has only its code.
    onlookers: Vec<(Outbox, bool)>,
}

pub fn wake<R: Format + Strategy>(shared: Arc<Shared>, charter: Charter) -> Woken {
    let (label, info) = (charter.label(), charter.listing.room.clone());
    let path = label.record(&shared.folder);
    let loaded = Opened::file(&path)?.load::<R>()?.with_pending()?;
    // Fresh keys would hand the players' seats to whoever came first.
    let mut keys = Keys::stored(&loaded)?.ok_or_else(|| Error::new("its keys are missing"))?;
    keys.keep_beside(&path);
    let recorder = Recorder::append(&path, &loaded)?;
    let is_claimed = |seat| keys.token(seat).is_some();
    let mut referee = Referee::resume(loaded).hosting(Some(info.timer), None, is_claimed);
    if !info.live {
        referee.go_on_unattended();
    }
    if let Some(deadline) = charter.deadline.filter(|it| it.turn == referee.game().next_turn()) {
        referee.set_time_left(deadline.time_left(SystemTime::now()));
    }
    Ok(Box::new(Tenant {
        room: Room::new(referee, recorder, keys, Some(info), shared.bots.clone()),
        shared,
        label,
        earlier_bot_time: Duration::from_secs(charter.bot_seconds),
        saved: charter.clone(),
        charter,
        last_guest: None,
        onlookers: Vec::new(),
    }))
}

impl<R: Format + Strategy> Step for Tenant<R> {
    fn step(&mut self, events: Vec<Event>) -> Result<Next, Error> {
        self.note_guests();
        self.room.pass_time();
        for event in events {
            self.handle(event)?;
        }
        if self.is_too_long() {
            let most = self.shared.settings.limits.max_match;
            let why = format!("the match has outgrown this server's limit of {most} MiB");
            self.room.dismiss_all(&Refused::new(Cause::Limit, why));
        } else {
            self.hold_bots_to_their_time();
            self.room.play();
        }
        for happening in self.room.save()? {
            self.log(happening);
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
            Event::Looked { outbox, by_code } => {
                self.onlookers.push((outbox, by_code));
                return Ok(());
            }
            Event::Arrived(ref arrival) => Some(arrival.guest),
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

    /// The first player to ask makes the room, and the others are told of it.
    fn rematch(&mut self, guest: GuestId) -> Result<(), Refused> {
        let Some(peer) = self.room.peer(guest).filter(|peer| peer.seat().is_some()) else {
            return refuse(Cause::Seat, "only a player may ask for a rematch");
        };
        let address = peer.address;
        if !self.room.is_over() {
            return refuse(Cause::Stale, "the match is not over yet");
        }
        if self.charter.rematch.is_some() {
            self.tell_of_rematch(guest, None);
            return Ok(());
        }
        let (Room { referee, keys, .. }, info) = (&self.room, &self.charter.listing.room);
        let who = |seat| keys.token(seat).map_or(referee.controller(seat), |_| Controller::Human);
        let seats = referee.header().seat_ids().map(who).collect();
        let loaded = Loaded::<R>::fresh(Arc::clone(referee.game().rules()), fresh_seed(), seats);
        let manner = Manner { timer: info.timer, is_live: info.live, is_listed: false };
        let made = self.shared.make_for(address, || self.shared.found(&loaded, manner))?;
        self.charter.rematch = Some(made.room);
        for other in self.room.guests() {
            self.tell_of_rematch(other, (other == guest).then(|| made.key.clone()));
        }
        Ok(())
    }

    /// Not a spectator, who could take a player's seat there.
    fn tell_of_rematch(&mut self, guest: GuestId, key: Option<String>) {
        if let (Some(room), Some(peer)) = (&self.charter.rematch, self.room.peer(guest))
            && peer.is_social
            && peer.seat().is_some()
        {
            peer.send(ToGuest::Rematch { room: room.clone(), key }.encode());
        }
    }

    fn is_too_long(&self) -> bool {
        !self.room.is_over() && self.room.match_bytes() > self.shared.settings.limits.match_bytes()
    }

    fn bot_time(&self) -> Duration {
        self.earlier_bot_time.saturating_add(self.room.bot_time())
    }

    fn has_bot_time(&self) -> bool {
        self.bot_time() < self.shared.settings.limits.bot_time
    }

    fn hold_bots_to_their_time(&mut self) {
        if self.has_bot_time() || self.room.is_over() {
            return;
        }
        let Room { referee, keys, .. } = &mut self.room;
        for seat in referee.header().seat_ids() {
            if ![Controller::Human, CHEAP_BOT].contains(&referee.controller(seat)) {
                referee.set_controller(seat, CHEAP_BOT);
                let player = referee.header().player(seat);
                let notice =
                    format!("This room's time for bots is used up. {player} moves at random.");
                keys.add_chat(None, None, notice);
            }
        }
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
        let alarm = self.room.alarm();
        if self.is_too_long() {
            // Those who are still there are told why in one more step.
            return if self.room.has_guests() {
                Next::Wait(Some(Duration::ZERO))
            } else {
                Next::Close
            };
        }
        if self.room.has_guests() || self.room.is_thinking() || alarm == Some(Duration::ZERO) {
            return Next::Wait(alarm);
        }
        let patience = self.shared.settings.limits.sleep_after;
        match self.last_guest.and_then(|left| patience.checked_sub(left.elapsed())) {
            Some(linger) => Next::Wait(Some(alarm.map_or(linger, |alarm| alarm.min(linger)))),
            None => Next::Close,
        }
    }

    fn save_charter(&mut self, is_last: bool) -> Result<(), Error> {
        let game = self.room.referee.game();
        if self.room.is_over() && !self.charter.listing.over {
            self.shared
                .log
                .write(LogEntry::Finished { room: &self.label, turns: game.turns_played() });
            self.charter.visited = SystemTime::now();
        }
        self.charter = Charter {
            listing: self.listing(),
            has_begun: game.turns_played() > 0,
            deadline: self.deadline(),
            bot_seconds: whole_seconds(self.bot_time()).into(),
            ..self.charter.clone()
        };
        // The time of the visit alone changes with every step, and can wait.
        let unnoted = self.charter.visited.duration_since(self.saved.visited).unwrap_or_default();
        let mut compared = self.charter.clone();
        if !is_last && unnoted < VISIT_NOTED_EVERY {
            compared.visited = self.saved.visited;
        }
        if compared != self.saved {
            self.charter.save(&self.shared.folder)?;
            self.shared.registry.update(&self.charter);
            self.saved.clone_from(&self.charter);
        }
        Ok(())
    }

    fn listing(&self) -> Listing {
        let room = self.charter.listing.room.clone();
        Listing { room, seats: self.room.seating().seats, over: self.room.is_over() }
    }

    fn deadline(&self) -> Option<Deadline> {
        let referee = &self.room.referee;
        if self.charter.listing.room.live || referee.is_paused() || self.is_too_long() {
            return None;
        }
        let (turn, left) = (referee.game().next_turn(), referee.time_left()?);
        let fixed = self.charter.deadline.filter(|deadline| deadline.turn == turn);
        Some(fixed.unwrap_or_else(|| Deadline { turn, at: SystemTime::now() + left }))
    }

    fn answer_onlookers(&mut self) {
        let referee = &self.room.referee;
        for (outbox, by_code) in std::mem::take(&mut self.onlookers) {
            if by_code && let Err(why) = self.room.check_code_is_needed() {
                outbox.dismiss(why);
                continue;
            }
            let glance = Glance {
                listing: self.charter.listing.clone(),
                turn: referee.game().next_turn(),
                waiting: referee
                    .waiting_for()
                    .map(|it| referee.header().player(it).into())
                    .collect(),
                seconds_left: referee
                    .time_left()
                    .filter(|_| !referee.is_paused())
                    .map(whole_seconds),
            };
            let _ = outbox.send(Outgoing::Own(ToGuest::Glance(Box::new(glance)).encode()));
        }
    }
}
