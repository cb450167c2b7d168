//! A WebSocket that never blocks, so that no peer can hold up the side that it talks to.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind::WouldBlock, Read, Write},
    net::TcpStream,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use tungstenite::{Error, Message, Utf8Bytes, WebSocket, protocol::WebSocketConfig};

/// How long to sleep when there is nothing to do.
pub const TICK: Duration = Duration::from_millis(3);
/// From connecting to the `welcome`.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
const PING_EVERY: Duration = Duration::from_secs(3);
/// A peer that leaves pings unanswered for this long is not reading.
const PONG_TIME: Duration = Duration::from_secs(15);
/// A peer that never stops sending still gives the others their turn after this much.
const BYTES_PER_POLL: usize = 64 << 10;

pub fn config(max_message: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(16 << 10)
        .max_message_size(Some(max_message))
        .max_frame_size(Some(max_message))
}

/// A non-blocking stream that reads only as much as its [`Allowance`] says.
#[derive(Debug)]
pub struct Metered {
    stream: TcpStream,
    allowance: Allowance,
}

/// Shared, because the stream ends up deep inside TLS and WebSocket wrappers.
#[derive(Clone, Debug, Default)]
pub struct Allowance(Arc<AtomicUsize>);

impl Allowance {
    pub fn refill(&self) {
        self.0.store(BYTES_PER_POLL, Relaxed);
    }
}

impl Metered {
    pub fn new(stream: TcpStream) -> io::Result<(Self, Allowance)> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let allowance = Allowance::default();
        Ok((Self { stream, allowance: allowance.clone() }, allowance))
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let allowed = self.allowance.0.load(Relaxed).min(buffer.len());
        if allowed == 0 {
            return Err(WouldBlock.into());
        }
        let length = self.stream.read(&mut buffer[..allowed])?;
        self.allowance.0.fetch_sub(length, Relaxed);
        Ok(length)
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Why a socket is of no more use.
#[derive(Debug, thiserror::Error)]
pub enum Broken {
    #[error("the connection closed")]
    Closed,
    #[error("a message was larger than the limit of {0} bytes")]
    TooLarge(usize),
    #[error("a message was not WebSocket text")]
    NotText,
    #[error("pings went unanswered for {} seconds", PONG_TIME.as_secs())]
    Deaf,
}

/// What waits for the peer to have room.
pub enum Outgoing {
    Text(Utf8Bytes),
    /// Messages that are made one at a time, since together they may be too large to hold.
    Stream(Box<dyn Iterator<Item = Utf8Bytes> + Send + Sync>),
}

impl From<Utf8Bytes> for Outgoing {
    fn from(text: Utf8Bytes) -> Self {
        Self::Text(text)
    }
}

pub struct Socket<S> {
    pub inner: WebSocket<S>,
    allowance: Allowance,
    outbox: VecDeque<Outgoing>,
    /// When the peer last had room for a message.
    pub last_sent: Instant,
    last_ping: Instant,
    last_pong: Instant,
    /// Every message counts, pings too, for the host to notice a flood.
    pub received: u64,
}

impl<S: Read + Write> Socket<S> {
    pub fn new(inner: WebSocket<S>, allowance: Allowance) -> Self {
        let now = Instant::now();
        Self {
            inner,
            allowance,
            outbox: VecDeque::new(),
            last_sent: now,
            last_ping: now,
            last_pong: now,
            received: 0,
        }
    }

    pub fn send(&mut self, message: impl Into<Outgoing>) {
        self.outbox.push_back(message.into());
    }

    /// The messages that wait for the peer to read the earlier ones.
    pub fn backlog(&self) -> usize {
        self.outbox.len()
    }

    /// Keeps only the latest message, to get a last word through.
    pub fn drop_backlog(&mut self) {
        self.outbox.clear();
    }

    /// Writes what the peer has room for, and says whether that was everything.
    pub fn flush(&mut self) -> Result<bool, Broken> {
        if self.last_pong.elapsed() > PONG_TIME {
            return Err(Broken::Deaf);
        }
        match self.write() {
            Ok(()) => Ok(self.outbox.is_empty()),
            Err(Error::Io(error)) if error.kind() == WouldBlock => Ok(false),
            Err(_) => Err(Broken::Closed),
        }
    }

    fn write(&mut self) -> Result<(), Error> {
        // A message is handed over only when the last has gone, so that little is ever copied.
        self.inner.flush()?;
        if self.last_ping.elapsed() > PING_EVERY {
            self.last_ping = Instant::now();
            self.inner.send(Message::Ping(Default::default()))?;
        }
        while let Some(outgoing) = self.outbox.pop_front() {
            match outgoing {
                Outgoing::Text(text) => self.hand_over(text)?,
                Outgoing::Stream(mut stream) => {
                    let Some(text) = stream.next() else { continue };
                    self.outbox.push_front(Outgoing::Stream(stream));
                    // Making a message takes time, so the other peers have their turn before the next.
                    return self.hand_over(text);
                }
            }
        }
        Ok(())
    }

    fn hand_over(&mut self, text: Utf8Bytes) -> Result<(), Error> {
        self.last_sent = Instant::now();
        self.inner.send(Message::Text(text))
    }

    /// The next message, if a whole one has arrived.
    pub fn receive(&mut self) -> Result<Option<Utf8Bytes>, Broken> {
        use tungstenite::error::{
            CapacityError::MessageTooLong, ProtocolError::ResetWithoutClosingHandshake,
        };
        self.allowance.refill();
        loop {
            let message = match self.inner.read() {
                Ok(message) => message,
                Err(Error::Io(error)) if error.kind() == WouldBlock => return Ok(None),
                Err(Error::Capacity(MessageTooLong { max_size, .. })) => {
                    return Err(Broken::TooLarge(max_size));
                }
                Err(Error::Protocol(ResetWithoutClosingHandshake)) => return Err(Broken::Closed),
                Err(Error::Utf8(_) | Error::Protocol(_)) => return Err(Broken::NotText),
                Err(_) => return Err(Broken::Closed),
            };
            self.received += 1;
            match message {
                Message::Text(text) => return Ok(Some(text)),
                Message::Pong(_) => self.last_pong = Instant::now(),
                Message::Ping(_) | Message::Frame(_) => {}
                Message::Binary(_) => return Err(Broken::NotText),
                Message::Close(_) => return Err(Broken::Closed),
            }
        }
    }

    /// Says goodbye, and throws away what arrives. True once the peer has hung up too: closing any
    /// sooner, with bytes unread, would reset the connection and could lose the last messages.
    pub fn linger(&mut self) -> bool {
        match self.flush() {
            Ok(true) if self.inner.can_write() => _ = self.inner.close(None),
            Ok(_) => {}
            Err(_) => return true,
        }
        match self.receive() {
            Ok(_) => false,
            Err(Broken::Closed) => {
                let _ = self.inner.flush();
                true
            }
            Err(_) => self.inner.get_mut().read(&mut [0; 16 << 10]).is_ok_and(|length| length == 0),
        }
    }
}
