//! Connections that have not been let in. They are held to little memory and to few places.

use std::{
    collections::VecDeque,
    io,
    pin::Pin,
    sync::{Arc, Weak},
    task::{Context, Poll, ready},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use super::listener::Line;
use crate::net::life::Watched;

/// Room for a request and a `hello`. A WebSocket's own limit has to suit the largest orders.
const MAX_BYTES: usize = 64 << 10;

/// The oldest first. Dropping it puts them all out.
pub struct Strangers {
    lines: VecDeque<Weak<Line>>,
    most: usize,
}

impl Strangers {
    pub fn new(most: usize) -> Self {
        Self { lines: VecDeque::new(), most }
    }

    /// If there are too many, the oldest goes, so that idle connections cannot lock a guest out.
    pub fn add(&mut self, line: &Arc<Line>) {
        self.lines.retain(|line| line.upgrade().is_some_and(|line| !line.is_known()));
        self.lines.push_back(Arc::downgrade(line));
        if self.lines.len() > self.most {
            self.put_out(1);
        }
    }

    fn put_out(&mut self, count: usize) {
        for line in self.lines.drain(..count).filter_map(|line| line.upgrade()) {
            if !line.is_known() {
                line.cut.cancel();
            }
        }
    }
}

impl Drop for Strangers {
    fn drop(&mut self) {
        self.put_out(self.lines.len());
    }
}

/// A stream that fails with `QuotaExceeded` if it brings much before its line may.
pub struct Metered {
    stream: Watched,
    line: Arc<Line>,
    bytes: usize,
}

impl Metered {
    pub fn new(stream: Watched, line: Arc<Line>) -> Self {
        Self { stream, line, bytes: 0 }
    }
}

impl AsyncRead for Metered {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.bytes > MAX_BYTES && !self.line.is_known() {
            return Poll::Ready(Err(io::ErrorKind::QuotaExceeded.into()));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.bytes = self.bytes.saturating_add(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Metered {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
