//! Accepts connections, and sees each through its one HTTP request.

use std::{
    collections::VecDeque,
    io,
    net::{IpAddr, SocketAddr},
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, runtime::Runtime};
use tokio_util::sync::CancellationToken;

use super::{Running, Tasks};
use crate::net::life::{HANDSHAKE_TIME, Life, Watched};

/// The most bytes in a request's head.
const MAX_HEAD: usize = 32 << 10;

/// What is known of a connection from before it became a WebSocket.
pub struct Line {
    pub address: IpAddr,
    pub life: Life,
    /// Cancelled when the server stops, or needs the place.
    pub cut: CancellationToken,
    /// Whether it has been let in.
    pub is_known: AtomicBool,
    _running: Running,
}

/// Gives the address too, since port 0 picks a free one.
pub fn bind(address: SocketAddr) -> io::Result<(std::net::TcpListener, SocketAddr)> {
    let listener = std::net::TcpListener::bind(address)?;
    // After a restart, every guest comes back at once.
    socket2::SockRef::from(&listener).listen(4096)?;
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

/// A runtime, with `listener` in it.
pub fn runtime(listener: std::net::TcpListener) -> io::Result<(Runtime, TcpListener)> {
    let runtime = Runtime::new()?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    Ok((runtime, listener))
}

/// Serves `routes` until stopped. `connections` counts those that are still open.
///
/// Beyond `max_strangers` that have not been let in, the oldest goes, so that idle connections
/// cannot lock a real guest out.
pub async fn listen(
    listener: TcpListener,
    routes: Router,
    max_strangers: usize,
    connections: Tasks,
    stop: CancellationToken,
) {
    let mut strangers = VecDeque::<Weak<Line>>::new();
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        let Ok((stream, peer)) = accepted else {
            // Out of files, most likely, and asking again at once would not help.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let (stream, life) = Watched::new(stream);
        let line = Arc::new(Line {
            address: peer.ip().to_canonical(),
            life,
            cut: stop.child_token(),
            is_known: AtomicBool::new(false),
            _running: connections.start(),
        });
        strangers.retain(|line| line.upgrade().is_some_and(|line| !line.is_known.load(Relaxed)));
        strangers.push_back(Arc::downgrade(&line));
        if strangers.len() > max_strangers
            && let Some(oldest) = strangers.pop_front().and_then(|line| line.upgrade())
        {
            oldest.cut.cancel();
        }
        tokio::spawn(answer(stream, line, routes.clone()));
    }
}

/// `axum::serve` would wait for ever for a request that never ends.
async fn answer(stream: Watched, line: Arc<Line>, routes: Router) {
    let service = TowerToHyperService::new(routes.layer(Extension(Arc::clone(&line))));
    let exchange = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HANDSHAKE_TIME)
        .max_buf_size(MAX_HEAD)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // It has answered a faulty request itself, and nobody else cares.
    let _ = line.cut.run_until_cancelled(exchange).await;
}
