//! The connection to a host. A thread of its own answers pings, and reconnects after a drop.

use std::{
    net::{TcpStream, ToSocketAddrs},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError},
    },
    thread::{self, sleep},
    time::{Duration, Instant},
};

use tungstenite::{HandshakeError, http::Uri, stream::MaybeTlsStream};

use super::ticket::Ticket;
use crate::{
    files::{self, printable},
    net::{
        protocol::{
            Cause, DEFAULT_PORT, Hello, MAX_MESSAGE, ToGuest, ToHost, VERSION, Welcome, encode,
        },
        socket::{Broken, HANDSHAKE_TIME, Metered, Socket, TICK, config},
    },
};

const RECONNECT_FOR: Duration = Duration::from_secs(120);
const RECONNECT_EVERY: Duration = Duration::from_millis(250);
/// Messages read ahead. A host that floods then waits, in place of filling the memory.
const READ_AHEAD: usize = 8;

type HostSocket = Socket<MaybeTlsStream<Metered>>;

/// Where to join, and as whom.
#[derive(Clone, Debug, Default)]
pub struct Invitation {
    pub address: String,
    /// `None` to watch.
    pub player: Option<String>,
    pub code: Option<String>,
    pub token: Option<String>,
    /// The host's own key.
    pub key: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("`{0}` is not an address: write HOST:PORT, or a ws:// or wss:// URL")]
    Address(String),
    #[error("the host refuses: {1}")]
    Refused(Cause, String),
    #[error("cannot reach the host: {0}")]
    Unreachable(String),
    #[error("the host cannot be trusted: {0}")]
    Untrusted(String),
}

impl From<Broken> for LinkError {
    fn from(broken: Broken) -> Self {
        match broken {
            Broken::Closed | Broken::Deaf => Self::Unreachable(broken.to_string()),
            Broken::TooLarge(_) | Broken::NotText => Self::Untrusted(broken.to_string()),
        }
    }
}

pub enum Heard {
    Message(ToGuest),
    Reconnecting(String),
}

/// Dropping it hangs up.
pub struct Link {
    pub(super) welcome: Welcome,
    /// Why the token is not on disk, if it should be.
    unkept: Option<files::Error>,
    outgoing: Sender<ToHost>,
    /// In a mutex only so that the link can live in a Bevy resource.
    incoming: Mutex<Receiver<Result<Heard, LinkError>>>,
    match_bytes: Arc<AtomicUsize>,
}

impl Link {
    /// Joins a host. `wake` is called whenever there is something to hear.
    pub fn connect(
        invitation: &Invitation,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, LinkError> {
        let url = parse_address(&invitation.address)?;
        let Invitation { player, code, token, key, .. } = invitation.clone();
        let (ticket, mut unkept) =
            match player.as_ref().map(|it| Ticket::open(&url.to_string(), it)) {
                None => (None, None),
                Some(Ok(ticket)) => (ticket, None),
                Some(Err(error)) => (None, Some(error)),
            };
        let mut hello = Hello {
            version: VERSION,
            player,
            code,
            token: token.or_else(|| ticket.as_ref()?.token()),
            key,
            have: 0,
            // It plays each turn itself.
            brief: true,
        };
        let (socket, welcome) = match greet(&url, &hello) {
            // The token on disk was for an earlier match at this address.
            Err(LinkError::Refused(Cause::Token, _)) if invitation.token.is_none() => {
                greet(&url, &Hello { token: None, ..hello.clone() })
            }
            greeted => greeted,
        }?;
        hello.token = welcome.token.clone();
        if let (Some(ticket), Some(token)) = (&ticket, &hello.token) {
            unkept = ticket.keep(token).err();
        }
        let (outgoing, to_send) = mpsc::channel();
        let (heard, incoming) = mpsc::sync_channel(READ_AHEAD);
        let match_bytes = Arc::new(AtomicUsize::new(2 * welcome.scenario.len()));
        let mut connection = Connection {
            url,
            hello,
            ticket,
            to_send,
            heard,
            wake: Box::new(wake),
            match_bytes: Arc::clone(&match_bytes),
        };
        thread::spawn(move || {
            if let Err(error) = connection.keep_up(socket) {
                connection.tell(Err(error));
            }
        });
        Ok(Self { welcome, unkept, outgoing, incoming: Mutex::new(incoming), match_bytes })
    }

    /// How many turns had been played when the guest first joined.
    pub fn turns_before_joining(&self) -> u32 {
        self.welcome.turns_played
    }

    pub fn token(&self) -> Option<&str> {
        self.welcome.token.as_deref()
    }

    /// What the user has to be told if the token could not be kept. The guest can still play.
    pub fn token_warning(&self) -> Option<String> {
        let (error, token) = (self.unkept.as_ref()?.message(), printable(self.token()?));
        Some(format!(
            "the seat's token cannot be kept: {error}\nTo get the seat back after a crash, join with --token {token}"
        ))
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

    pub(super) fn send(&self, message: ToHost) {
        // If the thread has ended, `hear` tells why.
        let _ = self.outgoing.send(message);
    }

    pub(super) fn hear(&mut self, patience: Duration) -> Result<Option<Heard>, LinkError> {
        let incoming = self.incoming.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        match incoming.recv_timeout(patience) {
            Ok(heard) => heard.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Broken::Closed.into()),
        }
    }

    /// About how many bytes the scenario and the turns have taken.
    pub(super) fn match_bytes(&self) -> usize {
        self.match_bytes.load(Relaxed)
    }
}

/// The thread's end of a link.
struct Connection {
    url: Uri,
    hello: Hello,
    ticket: Option<Ticket>,
    to_send: Receiver<ToHost>,
    heard: SyncSender<Result<Heard, LinkError>>,
    wake: Box<dyn Fn() + Send>,
    match_bytes: Arc<AtomicUsize>,
}

impl Connection {
    fn tell(&self, heard: Result<Heard, LinkError>) {
        let _ = self.heard.send(heard);
        (self.wake)();
    }

    fn keep_up(&mut self, mut socket: HostSocket) -> Result<(), LinkError> {
        let mut give_up = Instant::now() + RECONNECT_FOR;
        loop {
            let connected = Instant::now();
            match self.relay(&mut socket) {
                Err(LinkError::Unreachable(why)) => self.tell(Ok(Heard::Reconnecting(why))),
                done => return done,
            }
            // A host that welcomes and drops at once, again and again, does not buy more patience.
            if connected.elapsed() > HANDSHAKE_TIME {
                give_up = Instant::now() + RECONNECT_FOR;
            }
            socket = loop {
                sleep(RECONNECT_EVERY);
                // What was meant for the old connection is sent again on the new `plan`.
                while self.to_send.try_recv().is_ok() {}
                if self.to_send.try_recv().is_err_and(|error| error == TryRecvError::Disconnected) {
                    return Ok(());
                } else if Instant::now() > give_up {
                    return Err(LinkError::Unreachable(format!(
                        "it has been gone for {} seconds",
                        RECONNECT_FOR.as_secs()
                    )));
                }
                match greet(&self.url, &self.hello) {
                    Err(LinkError::Unreachable(_)) => {}
                    greeted => break greeted?.0,
                }
            };
        }
    }

    /// Passes messages both ways until the match ends or the link is dropped.
    fn relay(&mut self, socket: &mut HostSocket) -> Result<(), LinkError> {
        loop {
            match self.to_send.try_recv() {
                Ok(message) => socket.send(encode(&message)),
                Err(TryRecvError::Disconnected) => return Ok(()),
                Err(TryRecvError::Empty) => {}
            }
            // A failed write is told only once all that the host did send has been read.
            let flushed = socket.flush();
            let Some((message, length)) = receive(socket)? else {
                flushed?;
                sleep(TICK);
                continue;
            };
            if matches!(message, ToGuest::Turn { .. }) {
                self.hello.have += 1;
                self.match_bytes.fetch_add(length, Relaxed);
            } else if matches!(message, ToGuest::End) {
                if let Some(ticket) = self.ticket.take() {
                    ticket.discard();
                }
                socket.linger();
                self.tell(Ok(Heard::Message(message)));
                return Ok(());
            }
            self.tell(Ok(Heard::Message(message)));
        }
    }
}

fn parse_address(address: &str) -> Result<Uri, LinkError> {
    let address = address.trim();
    let url = match address.parse::<tungstenite::http::uri::Authority>() {
        Ok(bare) if bare.as_str() == bare.host() => format!("ws://{address}:{DEFAULT_PORT}/"),
        Ok(_) => format!("ws://{address}/"),
        Err(_) => address.to_owned(),
    };
    let is_sound = |url: &Uri| {
        let has_sound_port =
            url.authority().is_some_and(|it| it.port_u16().is_some() || it.as_str() == it.host());
        matches!(url.scheme_str(), Some("ws" | "wss")) && has_sound_port && url.host() != Some("")
    };
    url.parse().ok().filter(is_sound).ok_or_else(|| LinkError::Address(printable(address)))
}

fn unreachable(why: impl std::fmt::Display) -> LinkError {
    LinkError::Unreachable(printable(&why.to_string()))
}

fn greet(url: &Uri, hello: &Hello) -> Result<(HostSocket, Welcome), LinkError> {
    let port = url.port_u16().unwrap_or(if url.scheme_str() == Some("wss") { 443 } else { 80 });
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let mut connected = Err(std::io::ErrorKind::NotFound.into());
    for address in (host, port).to_socket_addrs().map_err(unreachable)? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, HANDSHAKE_TIME));
    }
    let (stream, allowance) = connected.and_then(Metered::new).map_err(unreachable)?;

    let deadline = Instant::now() + HANDSHAKE_TIME;
    let wait = |deadline| {
        sleep(TICK);
        if Instant::now() >= deadline {
            return Err(unreachable("it does not answer in time"));
        }
        Ok(())
    };
    let mut progress =
        tungstenite::client_tls_with_config(url.clone(), stream, Some(config(MAX_MESSAGE)), None);
    let mut socket = loop {
        match progress {
            Ok((socket, _)) => break Socket::new(socket, allowance),
            Err(HandshakeError::Failure(error)) => return Err(unreachable(error)),
            Err(HandshakeError::Interrupted(rest)) => {
                wait(deadline)?;
                allowance.refill();
                progress = rest.handshake();
            }
        }
    };
    socket.send(encode(&ToHost::Hello(hello.clone())));
    loop {
        socket.flush()?;
        match receive(&mut socket)? {
            Some((ToGuest::Welcome(welcome), _)) if welcome.version == VERSION => {
                return Ok((socket, welcome));
            }
            Some(_) => {
                return Err(LinkError::Untrusted(format!(
                    "its first message is not a version {VERSION} `welcome`"
                )));
            }
            // A large scenario takes a while to arrive.
            None => wait(deadline + HANDSHAKE_TIME)?,
        }
    }
}

/// The next message and its length. A fatal refusal is an error.
fn receive(socket: &mut HostSocket) -> Result<Option<(ToGuest, usize)>, LinkError> {
    let Some(text) = socket.receive()? else { return Ok(None) };
    let shorten = |text: &str| printable(&text.chars().take(300).collect::<String>());
    match serde_json::from_str(&text) {
        Ok(ToGuest::Refused { cause, message, fatal: true }) => {
            Err(LinkError::Refused(cause, shorten(&message)))
        }
        Ok(message) => Ok(Some((message, text.len()))),
        Err(error) => Err(LinkError::Untrusted(format!(
            "it sent a malformed message: {}",
            shorten(&error.to_string())
        ))),
    }
}
