//! Whether the other end is still there. Any bytes that move count, so a message may take as long
//! as a slow line needs.

use std::{
    io,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, ready},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
    time::{Instant, sleep_until},
};

/// Each side pings this often, so that the other hears of it even when it has nothing to say.
pub const PING_EVERY: Duration = Duration::from_secs(4);
/// A peer that shows no life for this long is taken to be away.
pub const SILENCE: Duration = Duration::from_secs(15);
/// For each step from connecting to the first message.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(5);

/// When a connection last showed life, and how much it may bring.
#[derive(Clone, Debug)]
pub struct Life(Arc<Mutex<Signs>>);

#[derive(Debug)]
struct Signs {
    last: Instant,
    most_bytes: Option<usize>,
}

impl Life {
    fn signs(&self) -> MutexGuard<'_, Signs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn touch(&self) {
        self.signs().last = Instant::now();
    }

    fn last(&self) -> Instant {
        self.signs().last
    }

    /// Once it has brought more in all, reading fails with `QuotaExceeded`.
    pub fn limit_reading(&self, most_bytes: Option<usize>) {
        self.signs().most_bytes = most_bytes;
    }

    pub fn is_limited(&self) -> bool {
        self.signs().most_bytes.is_some()
    }

    /// Returns once it has shown none for so long.
    pub async fn silence(&self, length: Duration) {
        while self.last().elapsed() < length {
            sleep_until(self.last() + length).await;
        }
    }
}

/// A stream that keeps its [`Life`] up to date from deep inside TLS and WebSocket.
#[derive(Debug)]
pub struct Watched {
    stream: TcpStream,
    life: Life,
    bytes_read: usize,
    /// Whether the last write had to wait for the peer.
    was_full: bool,
}

impl Watched {
    pub fn new(stream: TcpStream) -> (Self, Life) {
        // Both only tune a stream that works without them.
        let _ = stream.set_nodelay(true);
        // Otherwise the system takes megabytes at once, and hides how slowly they leave.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(64 << 10);
        let life = Life(Arc::new(Mutex::new(Signs { last: Instant::now(), most_bytes: None })));
        (Self { stream, life: life.clone(), bytes_read: 0, was_full: false }, life)
    }
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.life.signs().most_bytes.is_some_and(|most| self.bytes_read > most) {
            return Poll::Ready(Err(io::ErrorKind::QuotaExceeded.into()));
        }
        let before = buffer.filled().len();
        let read = ready!(Pin::new(&mut self.stream).poll_read(context, buffer));
        self.bytes_read = self.bytes_read.saturating_add(buffer.filled().len() - before);
        self.life.touch();
        Poll::Ready(read)
    }
}

impl AsyncWrite for Watched {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        // A write into a buffer that had room says nothing of the peer.
        if self.was_full && written.is_ready() {
            self.life.touch();
        }
        self.was_full = written.is_pending();
        written
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
