//! Carries messages between one connection and its room, and holds the guest to its limits.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use axum::extract::ws::{Message, WebSocket};
use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use tokio::{
    task::spawn_blocking,
    time::{Instant, MissedTickBehavior, interval_at, sleep},
};
use tungstenite::Utf8Bytes;

use super::connection::{Connection, Incoming, LAST_WORD_TIME, incoming, text_message};
use crate::{
    files::gzip,
    net::{
        bucket::Bucket,
        life::{Life, PING_EVERY, SILENCE},
        outbox::{self, Dismissal, Outgoing, Queue},
        protocol::{Cause, Hello, Refused, refuse},
        room::{Arrival, Door, Event, GuestId},
    },
};

/// A guest may send this many messages at once, and earns them back with time and with each turn.
const BURST: u32 = 200;
const EARNED_PER_SECOND: u32 = 50;
const EARNED_PER_TURN: u32 = 8;
/// A bot may think for this long without its library answering pings.
const LONGEST_SILENCE: Duration = Duration::from_secs(600);
/// After the end, a guest is waited for until it has shown no life for this long.
const FAREWELL_SILENCE: Duration = Duration::from_secs(30);
const SHORTEST_FAREWELL: Duration = Duration::from_secs(10);
const LONGEST_FAREWELL: Duration = Duration::from_secs(600);
/// Smaller messages are not worth compressing.
const LARGE: usize = 8 << 10;

/// Why a guest's time in its room has ended.
enum Ending {
    /// It has hung up, or the line has broken.
    Gone,
    Dismissed(Refused),
    Stopping,
}

impl Connection {
    /// Takes the guest into a room, until either of them is done. Gives the cause, if that was a
    /// refusal.
    pub async fn enter(self, door: Door, hello: Hello, by_code: bool) -> Option<Cause> {
        let (guest, (outbox, mut queue, mut dismissal)) = (GuestId::next(), outbox::channel());
        let takes_gzip = hello.gzip;
        let arrival = Arrival { guest, hello, outbox, address: self.address, by_code };
        // Already now, since a room may close as soon as it has welcomed its last guest.
        self.let_in();
        let knock = async {
            // If the room has gone, so has the outbox.
            let _ = door.send(Event::Arrived(Box::new(arrival))).await;
            queue.next().await.ok_or_else(Refused::closed_room)
        };
        let welcome = tokio::select! {
            biased;
            () = self.line.cut.cancelled() => Err(Ending::Stopping),
            Ok(dismissed) = &mut dismissal => Err(Ending::Dismissed(dismissed.why)),
            welcome = knock => welcome.map_err(Ending::Dismissed),
        };
        let (connection, ending) = match welcome {
            Ok(welcome) => self.relay(&door, guest, takes_gzip, welcome, (queue, dismissal)).await,
            Err(ending) => {
                self.line.set_known(false);
                (self, ending)
            }
        };
        let _ = door.send(Event::Left(guest)).await;
        match ending {
            Ending::Gone => connection.acknowledge_goodbye().await,
            Ending::Dismissed(why) => return Some(connection.turn_away(why).await),
            Ending::Stopping => connection.hang_up(None, LAST_WORD_TIME).await,
        }
        None
    }

    async fn relay(
        self,
        door: &Door,
        guest: GuestId,
        takes_gzip: bool,
        welcome: Outgoing,
        (queue, dismissal): (Queue, Dismissal),
    ) -> (Self, Ending) {
        // The wait for the room was not the guest's silence.
        self.line.life.touch();
        let Self { socket, line, address } = self;
        let (mut sink, mut stream) = socket.split();
        let earned = AtomicU32::new(0);
        let speaker = Speaker { sink: &mut sink, earned: &earned, takes_gzip };
        let ending = tokio::select! {
            biased;
            () = line.cut.cancelled() => Ending::Stopping,
            ending = wait_for_room(dismissal, &line.life) => ending,
            ending = speaker.speak(welcome, queue) => ending,
            heard = listen(&mut stream, door, guest, &line.life, &earned) => {
                heard.map_or_else(Ending::Dismissed, |()| Ending::Gone)
            }
        };
        let socket = stream.reunite(sink).expect("they are the halves of one socket");
        (Self { socket, line, address }, ending)
    }
}

/// Returns when the room dismisses the guest, or has let go of it and it takes nothing more.
async fn wait_for_room(dismissal: Dismissal, life: &Life) -> Ending {
    if !dismissal.is_terminated()
        && let Ok(dismissed) = dismissal.await
    {
        return Ending::Dismissed(dismissed.why);
    }
    sleep(SHORTEST_FAREWELL).await;
    let _ = tokio::time::timeout(LONGEST_FAREWELL, life.silence(FAREWELL_SILENCE)).await;
    Ending::Gone
}

/// Passes the guest's messages to the room until it hangs up.
async fn listen(
    stream: &mut SplitStream<WebSocket>,
    door: &Door,
    guest: GuestId,
    life: &Life,
    earned: &AtomicU32,
) -> Result<(), Refused> {
    let mut credit = Bucket::new(BURST, Duration::from_secs(1) / EARNED_PER_SECOND);
    let (mut has_answered, mut is_silent) = (false, false);
    loop {
        let patience = if is_silent { LONGEST_SILENCE } else { SILENCE };
        let read = tokio::select! {
            biased;
            read = stream.next() => incoming(read)?,
            () = life.silence(patience) => {
                if is_silent {
                    let why = format!("nothing was heard of you for {} seconds", patience.as_secs());
                    return refuse(Cause::Timeout, why);
                }
                (has_answered, is_silent) = (false, true);
                let _ = door.send(Event::FellSilent(guest)).await;
                continue;
            }
        };
        credit.give_back(earned.swap(0, Relaxed).min(BURST));
        if !credit.take() {
            let why =
                format!("more than {BURST} messages at once, or {EARNED_PER_SECOND} a second");
            return refuse(Cause::Flood, why);
        }
        let text = match read {
            Incoming::Closed => return Ok(()),
            // Unlike a pong, it does not show that the guest has read its `welcome`.
            Incoming::Ping if !is_silent => continue,
            Incoming::Ping | Incoming::Pong => None,
            Incoming::Text(text) => Some(text),
        };
        if !has_answered {
            (has_answered, is_silent) = (true, false);
            let _ = door.send(Event::Answered(guest)).await;
        }
        if let Some(text) = text {
            let _ = door.send(Event::Said(guest, text)).await;
        }
    }
}

struct Speaker<'a> {
    sink: &'a mut SplitSink<WebSocket, Message>,
    /// The messages that the guest has earned back by the turns sent to it.
    earned: &'a AtomicU32,
    takes_gzip: bool,
}

impl Speaker<'_> {
    /// Returns only if the guest cannot be told any more. After a goodbye, it is the guest's move.
    async fn speak(mut self, welcome: Outgoing, queue: Queue) -> Ending {
        if self.drain(welcome, queue).await.is_ok() {
            return std::future::pending().await;
        }
        // All that the guest sent before it went is still to be read.
        sleep(LAST_WORD_TIME).await;
        Ending::Gone
    }

    /// Sends all that the room has for the guest, and a goodbye.
    async fn drain(&mut self, welcome: Outgoing, mut queue: Queue) -> Result<(), axum::Error> {
        self.send(welcome).await?;
        // Its answer shows that the guest has got its token.
        self.ping().await?;
        let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = pings.tick() => self.ping().await?,
                next = queue.next() => match next {
                    Some(outgoing) => self.send(outgoing).await?,
                    None => break,
                },
            }
        }
        self.sink.send(Message::Close(None)).await
    }

    async fn ping(&mut self) -> Result<(), axum::Error> {
        self.sink.send(Message::Ping(Default::default())).await
    }

    async fn send(&mut self, outgoing: Outgoing) -> Result<(), axum::Error> {
        if !matches!(outgoing, Outgoing::Own(_)) {
            self.earned.fetch_add(EARNED_PER_TURN, Relaxed);
        }
        let mut pieces = match outgoing {
            Outgoing::Own(text) | Outgoing::Shared(text) => return self.send_text(text).await,
            Outgoing::Stream(pieces) => pieces,
        };
        loop {
            let made = spawn_blocking(move || (pieces.next(), pieces)).await;
            let (Some(text), rest) = made.map_err(axum::Error::new)? else { return Ok(()) };
            pieces = rest;
            self.send_text(text).await?;
        }
    }

    async fn send_text(&mut self, text: Utf8Bytes) -> Result<(), axum::Error> {
        if !self.takes_gzip || text.len() < LARGE {
            return self.sink.send(text_message(text)).await;
        }
        // Each by itself, so that its size tells nothing of any other message.
        let packed = spawn_blocking(move || gzip::pack(text.as_bytes(), gzip::QUICKLY));
        let packed = packed.await.map_err(axum::Error::new)?;
        self.sink.send(Message::Binary(packed.into())).await
    }
}
