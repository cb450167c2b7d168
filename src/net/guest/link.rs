//! The connection to a host. A task of its own reads it, and reconnects after a drop.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy::platform::time::Instant;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::{
    Address, Ticket,
    error::{LinkError, closed, unreachable, untrusted},
    socket::{self, READ_AHEAD, Socket, sleep},
};
use crate::{
    files::{self, printable},
    net::{
        protocol::{Cause, Hello, RoomInfo, ToGuest, ToHost, VERSION, Welcome, encode},
        secret::{self, TOKEN_LENGTH},
    },
};

const RECONNECT_FOR: Duration = Duration::from_secs(120);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);
/// A connection that has lasted this long has worked.
const SETTLING_TIME: Duration = Duration::from_secs(5);
/// What a turn's line in the record may take beyond the turn's message.
const LINE_ALLOWANCE: usize = 256;

/// Where to join, and as whom.
#[derive(Clone, Debug, Default)]
pub struct Invitation {
    pub address: String,
    /// `None` to watch.
    pub player: Option<String>,
    pub code: Option<String>,
    pub token: Option<String>,
    /// The host's own key, or the room's.
    pub key: Option<String>,
    /// What others see the guest as.
    pub name: Option<String>,
    /// Whether it wants to hear of seats, chat and a rematch.
    pub is_social: bool,
}

pub enum Heard {
    Message(ToGuest),
    Reconnecting(String),
}

/// With its place among those that are read ahead.
type Delivery = (Result<Heard, LinkError>, Option<OwnedSemaphorePermit>);

/// Dropping it hangs up, once all that it was given has been sent.
pub struct Link {
    pub(super) welcome: Box<Welcome>,
    address: Address,
    /// Why the token is not on disk, if it should be.
    unkept: Option<files::Error>,
    outgoing: mpsc::UnboundedSender<ToHost>,
    incoming: mpsc::UnboundedReceiver<Delivery>,
    /// What has been waited for, and not yet heard.
    next: Option<Delivery>,
    match_bytes: Arc<AtomicUsize>,
}

impl Link {
    /// Joins a host. `wake` is called whenever there is something to hear.
    pub async fn connect(invitation: &Invitation, wake: fn()) -> Result<Self, LinkError> {
        let (invitation, (reply, answer)) = (invitation.clone(), oneshot::channel());
        socket::spawn(async move {
            match Self::open(invitation, wake).await {
                Ok((link, connection, socket)) => {
                    let _ = reply.send(Ok(link));
                    connection.run(socket).await;
                }
                Err(error) => _ = reply.send(Err(error)),
            }
        });
        answer.await.map_err(|_| closed())?
    }

    async fn open(
        invitation: Invitation,
        wake: fn(),
    ) -> Result<(Self, Connection, Socket), LinkError> {
        let Invitation { address, player, code, token, key, name, is_social } = invitation;
        let address = Address::parse(&address)?.with_code(code.as_deref());
        let ticket = player.as_ref().map(|player| Ticket::open(&address, player)).transpose();
        let (ticket, mut unkept) = match ticket {
            Ok(ticket) => (ticket.flatten(), None),
            Err(error) => (None, Some(error)),
        };
        let mut hello = Hello {
            version: VERSION,
            player,
            code,
            token,
            key,
            name,
            social: is_social,
            // It plays each turn itself. An older host knows only the first of these.
            brief: true,
            bare: true,
            gzip: true,
            ..Hello::default()
        };
        let (socket, welcome) = sit_down(&address, &hello, ticket.as_ref()).await?;
        hello.token.clone_from(&welcome.token);
        let mut tickets = Vec::from_iter(ticket);
        // A code stops working once the seats are taken, and the link has to find the seat too.
        let link =
            welcome.room.as_ref().map(|room| address.room(&room.id)).filter(|it| *it != address);
        if let (Some(link), Some(player)) = (&link, &hello.player) {
            tickets.extend(Ticket::open(link, player).ok().flatten());
        }
        if let Some(token) = &hello.token {
            unkept = tickets.iter().try_for_each(|ticket| ticket.keep(token)).err().or(unkept);
        }
        let address = link.unwrap_or(address);
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (heard, incoming) = mpsc::unbounded_channel();
        let match_bytes = Arc::new(AtomicUsize::new(2 * welcome.scenario.len()));
        let follower = Follower {
            stays: is_social && welcome.room.is_some(),
            hello,
            tickets,
            heard,
            read_ahead: Arc::new(Semaphore::new(READ_AHEAD)),
            wake,
            match_bytes: Arc::clone(&match_bytes),
        };
        let connection = Connection { address: address.clone(), to_send, follower };
        let link = Self { welcome, address, unkept, outgoing, incoming, next: None, match_bytes };
        Ok((link, connection, socket))
    }

    /// For a room on a server, it is the room's link.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// `None` unless the host is a server.
    pub fn room(&self) -> Option<&RoomInfo> {
        self.welcome.room.as_ref()
    }

    /// Whether the host takes that type of message. One that does not would hang up.
    pub fn accepts(&self, message: &str) -> bool {
        self.welcome.accepts.iter().any(|it| it == message)
    }

    /// How many turns had been played when the guest first joined.
    pub fn turns_before_joining(&self) -> u32 {
        self.welcome.turns_played
    }

    /// `None` for a spectator.
    pub fn player(&self) -> Option<&str> {
        self.welcome.you.as_deref()
    }

    pub fn token(&self) -> Option<&str> {
        self.welcome.token.as_deref()
    }

    /// What the user has to be told if the token could not be kept. The guest can still play.
    pub fn token_warning(&self) -> Option<String> {
        let (error, token) = (self.unkept.as_ref()?.message(), printable(self.token()?));
        let advice = if cfg!(target_family = "wasm") {
            "You can play, but would lose the seat if this tab were closed or reloaded.".into()
        } else {
            format!("To get the seat back after a crash, join with --token {token}")
        };
        Some(format!("the seat's token cannot be kept: {error}\n{advice}"))
    }

    /// The place among `known` of the match's ruleset.
    pub fn ruleset(&self, known: &[&str]) -> Result<usize, LinkError> {
        let name = &self.welcome.ruleset;
        let unknown = || {
            LinkError::Refused(
                Cause::Version,
                format!("it plays `{}`, which is not known here", printable(name)),
            )
        };
        known.iter().position(|known| known == name).ok_or_else(unknown)
    }

    pub fn send(&self, message: ToHost) {
        // If the task has ended, `hear` tells why.
        let _ = self.outgoing.send(message);
    }

    /// Hangs up, and returns once the task has let go of the seat's ticket.
    #[cfg(feature = "python")]
    pub(super) async fn close(self) {
        let Self { outgoing, mut incoming, .. } = self;
        drop(outgoing);
        while incoming.recv().await.is_some() {}
    }

    /// Returns once there is something to hear.
    pub(super) async fn news(&mut self) {
        if self.next.is_none() {
            self.next = self.incoming.recv().await;
        }
    }

    pub(super) fn hear(&mut self) -> Result<Option<Heard>, LinkError> {
        match self.next.take().map_or_else(|| self.incoming.try_recv(), Ok) {
            Ok((heard, _place)) => heard.map(Some),
            Err(mpsc::error::TryRecvError::Empty) => Ok(None),
            Err(mpsc::error::TryRecvError::Disconnected) => Err(closed()),
        }
    }

    /// About how many bytes the scenario and the turns have taken.
    pub(super) fn match_bytes(&self) -> usize {
        self.match_bytes.load(Relaxed)
    }
}

/// Says hello with the token given, or else the one kept, or else claims the seat with a new one.
async fn sit_down(
    address: &Address,
    hello: &Hello,
    ticket: Option<&Ticket>,
) -> Result<(Socket, Box<Welcome>), LinkError> {
    let Some(ticket) = ticket.filter(|_| hello.token.is_none()) else {
        return greet(address, hello).await;
    };
    let kept = ticket.token();
    if kept.is_some() {
        match greet(address, &Hello { token: kept.clone(), ..hello.clone() }).await {
            // It was for an earlier match at this address.
            Err(LinkError::Refused(Cause::Token, _)) => {}
            greeted => return greeted,
        }
    }
    // It is on disk before the host hears of it, so no answer that gets lost can lose the seat.
    let claim = secret::new(TOKEN_LENGTH).ok().filter(|claim| ticket.keep(claim).is_ok());
    let greeted = greet(address, &Hello { claim, ..hello.clone() }).await;
    if matches!(greeted, Err(LinkError::Refused(..))) {
        ticket.put_back(kept.as_deref());
    }
    greeted
}

async fn greet(address: &Address, hello: &Hello) -> Result<(Socket, Box<Welcome>), LinkError> {
    match Socket::open(address, encode(&ToHost::Hello(hello.clone()))).await? {
        (socket, ToGuest::Welcome(welcome)) if welcome.version == VERSION => Ok((socket, welcome)),
        _ => Err(untrusted(format!("its first message is not a version {VERSION} `welcome`"))),
    }
}

/// The task's end of a link.
struct Connection {
    address: Address,
    to_send: mpsc::UnboundedReceiver<ToHost>,
    follower: Follower,
}

/// Keeps track of what the host has said, and passes it on.
struct Follower {
    /// For the next connection.
    hello: Hello,
    /// Whether the room has anything to say after the end.
    stays: bool,
    tickets: Vec<Ticket>,
    heard: mpsc::UnboundedSender<Delivery>,
    read_ahead: Arc<Semaphore>,
    wake: fn(),
    match_bytes: Arc<AtomicUsize>,
}

impl Connection {
    async fn run(mut self, socket: Socket) {
        if let Err(error) = self.keep_up(socket).await {
            self.follower.tell(Err(error), None);
        }
    }

    async fn keep_up(&mut self, mut socket: Socket) -> Result<(), LinkError> {
        let mut give_up = Instant::now() + RECONNECT_FOR;
        loop {
            let connected = Instant::now();
            match self.relay(socket).await {
                Err(LinkError::Unreachable(why)) => {
                    self.follower.tell(Ok(Heard::Reconnecting(why)), None)
                }
                done => return done,
            }
            // A host that welcomes and drops at once, again and again, does not buy more patience.
            if connected.elapsed() > SETTLING_TIME {
                give_up = Instant::now() + RECONNECT_FOR;
            }
            let Some(again) = self.reconnect(give_up).await? else { return Ok(()) };
            socket = again;
        }
    }

    /// `None` if the link has been dropped meanwhile.
    async fn reconnect(&mut self, give_up: Instant) -> Result<Option<Socket>, LinkError> {
        let mut pause = FIRST_RETRY;
        while Instant::now() < give_up {
            sleep(pause).await;
            pause = SLOWEST_RETRY.min(pause * 5 / 4);
            // What was meant for the old connection is sent again on the new `plan`.
            while self.to_send.try_recv().is_ok() {}
            if self.to_send.is_closed() {
                return Ok(None);
            }
            match greet(&self.address, &self.follower.hello).await {
                Err(LinkError::Unreachable(_)) => {}
                greeted => return Ok(Some(greeted?.0)),
            }
        }
        Err(unreachable(format!("it has been gone for {} seconds", RECONNECT_FOR.as_secs())))
    }

    /// Passes messages both ways until there are no more, or the link is dropped.
    async fn relay(&mut self, mut socket: Socket) -> Result<(), LinkError> {
        let follow = async {
            loop {
                let place = Arc::clone(&self.follower.read_ahead).acquire_owned().await.ok();
                let (message, length) = socket.reader.receive().await?;
                if self.follower.pass_on(message, length, place) {
                    return Ok::<_, LinkError>(());
                }
            }
        };
        tokio::select! {
            followed = follow => followed?,
            () = socket.writer.speak(&mut self.to_send) => {}
        }
        // So that the seat can be taken up again from this machine at once.
        self.follower.tickets.clear();
        socket.close().await;
        Ok(())
    }
}

impl Follower {
    fn tell(&self, heard: Result<Heard, LinkError>, place: Option<OwnedSemaphorePermit>) {
        let _ = self.heard.send((heard, place));
        (self.wake)();
    }

    /// Says whether that was the last message.
    fn pass_on(
        &mut self,
        message: ToGuest,
        length: usize,
        place: Option<OwnedSemaphorePermit>,
    ) -> bool {
        let is_end = matches!(message, ToGuest::End);
        if matches!(message, ToGuest::Turn { .. }) {
            self.hello.have += 1;
            self.match_bytes.fetch_add(length + LINE_ALLOWANCE, Relaxed);
        }
        if is_end {
            self.tickets.drain(..).for_each(|ticket| ticket.put_back(None));
        }
        self.tell(Ok(Heard::Message(message)), place);
        is_end && !self.stays
    }
}
