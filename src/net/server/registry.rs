//! Which rooms there are. It wakes them when they are wanted, and deletes them when they expire.

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use tokio::{
    sync::{Notify, oneshot},
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::{Limits, Shared, charter::Charter, log::LogEntry};
use crate::{
    files::Error,
    net::{
        protocol::{Cause, Glance, Listing, Refused, refuse},
        room::{self, Door, Event, Inbox},
        secret,
        web::Running,
    },
};

const MOST_LISTED: usize = 100;
/// The rooms are looked over at least this often, since the system's clock can jump.
const LONGEST_NAP: Duration = Duration::from_secs(60);
/// And at most this often, however many fall asleep.
const SHORTEST_NAP: Duration = Duration::from_millis(250);
/// So many that are due are seen to at a time, as after a long stop.
const DUE_AT_ONCE: usize = 64;
const RETRY_AFTER: Duration = Duration::from_secs(60);

pub struct Registry {
    /// By code.
    rooms: Mutex<HashMap<String, Entry>>,
    /// Notified when a room that sleeps may be due sooner than was thought.
    changed: Notify,
}

struct Entry {
    /// As it is on disk.
    charter: Charter,
    /// `None` while it sleeps.
    door: Option<Door>,
    /// When it last failed to wake or to save.
    failed: Option<Instant>,
}

/// What the time has brought for the rooms that sleep.
struct Due {
    /// Their codes.
    timed_out: Vec<String>,
    expired: Vec<Charter>,
    next: Duration,
}

impl Entry {
    fn new(charter: Charter) -> (String, Self) {
        (charter.listing.room.code.clone(), Self { charter, door: None, failed: None })
    }
}

impl Registry {
    pub fn new(charters: Vec<Charter>) -> Self {
        let rooms = Mutex::new(charters.into_iter().map(Entry::new).collect());
        Self { rooms, changed: Notify::new() }
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn len(&self) -> usize {
        self.rooms().len()
    }

    pub fn awake(&self) -> usize {
        self.rooms().values().filter(|entry| entry.door.is_some()).count()
    }

    pub fn add(&self, charter: Charter, limits: &Limits) -> Result<(), Refused> {
        let (mut rooms, (code, entry)) = (self.rooms(), Entry::new(charter));
        if rooms.len() >= limits.max_rooms {
            let why = format!("the server has its limit of {} rooms", limits.max_rooms);
            return refuse(Cause::Limit, why);
        }
        if rooms.contains_key(&code) {
            return refuse(
                Cause::Unavailable,
                "by chance the new room's code was taken: try again",
            );
        }
        rooms.insert(code, entry);
        self.changed.notify_one();
        Ok(())
    }

    pub fn remove(&self, code: &str) {
        self.rooms().remove(code);
    }

    pub fn update(&self, charter: &Charter) {
        if let Some(entry) = self.rooms().get_mut(&charter.listing.room.code) {
            entry.charter.clone_from(charter);
        }
    }

    pub fn has(&self, code: &str) -> bool {
        self.rooms().contains_key(code)
    }

    /// Whether the room with that `code` has that `id`.
    pub fn has_id(&self, code: &str, id: &str) -> bool {
        self.rooms().get(code).is_some_and(|it| secret::is_same(&it.charter.listing.room.id, id))
    }

    /// Those with a free seat first, and then those that a player has been in lately.
    pub fn listed(&self) -> Vec<Listing> {
        let rooms = self.rooms();
        let charters = rooms.values().map(|entry| &entry.charter);
        let mut listed: Vec<_> =
            charters.filter(|it| it.listing.room.listed && !it.listing.over).collect();
        listed.sort_unstable_by_key(|it| (it.listing.open_seats() == 0, Reverse(it.visited)));
        listed.into_iter().take(MOST_LISTED).map(|it| it.listing.clone()).collect()
    }

    fn put_to_sleep(&self, code: &str, has_failed: bool) {
        if let Some(entry) = self.rooms().get_mut(code) {
            (entry.door, entry.failed) = (None, has_failed.then(Instant::now));
        }
        self.changed.notify_one();
    }

    /// Those that have expired are no longer among the rooms.
    fn take_due(&self, limits: &Limits) -> Due {
        let now = SystemTime::now();
        let mut due = Due { timed_out: Vec::new(), expired: Vec::new(), next: LONGEST_NAP };
        self.rooms().retain(|code, Entry { charter, door, failed }| {
            if door.is_some() {
                return true;
            }
            let to_live = charter.time_to_live(limits, now);
            let deadline =
                charter.deadline.filter(|_| failed.is_none_or(|it| it.elapsed() > RETRY_AFTER));
            let to_plan = deadline.map_or(Duration::MAX, |deadline| deadline.time_left(now));
            if to_live.is_zero() && due.expired.len() < DUE_AT_ONCE {
                due.expired.push(charter.clone());
                return false;
            }
            if to_plan.is_zero() && due.timed_out.len() < DUE_AT_ONCE {
                due.timed_out.push(code.clone());
            }
            due.next = due.next.min(to_live).min(to_plan);
            true
        });
        due
    }
}

/// The way into the room with that `code`, which is woken if need be.
pub fn door(shared: &Arc<Shared>, code: &str) -> Option<Door> {
    let mut rooms = shared.registry.rooms();
    let Entry { charter, door, .. } = rooms.get_mut(code)?;
    let door = door.get_or_insert_with(|| {
        let (door, inbox) = room::door();
        tokio::spawn(keep_awake(Arc::clone(shared), charter.clone(), inbox, shared.tasks.start()));
        door
    });
    Some(door.clone())
}

/// How the match stands. A room that sleeps has left word of that, and is not woken for it.
pub async fn glance(shared: &Arc<Shared>, code: &str) -> Option<Glance> {
    if let Some(glance) = shared.registry.rooms().get(code)?.charter.glance(SystemTime::now()) {
        return Some(glance);
    }
    let (reply, answer) = oneshot::channel();
    door(shared, code)?.send(Event::Looked(reply)).await.ok()?;
    answer.await.ok()
}

async fn keep_awake(shared: Arc<Shared>, charter: Charter, mut inbox: Inbox, _: Running) {
    let (code, label) = (charter.listing.room.code.clone(), charter.label());
    let ran = run(&shared, charter, &mut inbox).await;
    shared.registry.put_to_sleep(&code, ran.is_err());
    if let Err(error) = ran {
        return shared.log.write(LogEntry::Failed { room: &label, error: error.message() });
    }
    // Whoever found the door just as the room fell asleep wakes it again, and goes on using this one.
    while let Some(Some(event)) = shared.stop.run_until_cancelled(inbox.recv()).await {
        let door = match event {
            Event::Arrived(_) | Event::Looked(_) => door(&shared, &code),
            _ => shared.registry.rooms().get(&code).and_then(|entry| entry.door.clone()),
        };
        if let Some(door) = door {
            let _ = door.send(event).await;
        }
    }
}

async fn run(shared: &Arc<Shared>, charter: Charter, inbox: &mut Inbox) -> Result<(), Error> {
    let name = &charter.listing.room.ruleset;
    let Some(ruleset) = shared.rulesets.iter().find(|it| it.name == name) else {
        return Err(Error::new(format!("it plays `{name}`, which is not known here")));
    };
    let (wake, owner) = (ruleset.wake, Arc::clone(shared));
    let room = spawn_blocking(move || wake(owner, charter)).await.map_err(Error::new)??;
    room::run(room, inbox, &shared.stop).await
}

/// Sees to the rooms that sleep, for ever.
pub async fn keep_time(shared: &Arc<Shared>) {
    loop {
        shared.quotas.tidy();
        let Due { timed_out, expired, next } = shared.registry.take_due(&shared.settings.limits);
        for code in timed_out {
            door(shared, &code);
        }
        for charter in expired {
            let shared = Arc::clone(shared);
            let _ = spawn_blocking(move || delete(&shared, &charter)).await;
        }
        sleep(SHORTEST_NAP).await;
        let _ =
            timeout(next.saturating_sub(SHORTEST_NAP), shared.registry.changed.notified()).await;
    }
}

fn delete(shared: &Shared, charter: &Charter) {
    let room = &charter.label();
    match room.delete_files(&shared.folder) {
        Ok(()) => shared.log.write(LogEntry::Expired { room }),
        Err(error) => shared.log.write(LogEntry::Failed { room, error: error.message() }),
    }
}
