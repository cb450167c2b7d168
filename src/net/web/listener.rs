//! Accepts connections, and sees each through its one HTTP request.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::Arc,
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

use super::{
    Running, Tasks,
    stranger::{self, Strangers},
};
use crate::net::life::{HANDSHAKE_TIME, Life, Watched};

/// The most bytes in a request's head.
const MAX_HEAD: usize = 32 << 10;

/// What is known of a connection from before it became a WebSocket.
pub struct Line {
    pub address: IpAddr,
    pub life: Life,
    /// Cancelled when the server stops, or needs the place.
    pub cut: CancellationToken,
    _running: Running,
}

impl Line {
    /// Whether it is no longer a [stranger](super::stranger).
    pub fn is_known(&self) -> bool {
        !self.life.is_limited()
    }

    pub fn set_known(&self, is_known: bool) {
        self.life.limit_reading((!is_known).then_some(stranger::MAX_BYTES));
    }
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
pub async fn listen(
    listener: TcpListener,
    routes: Router,
    max_strangers: usize,
    connections: Tasks,
    stop: CancellationToken,
) {
    let mut strangers = Strangers::new(max_strangers);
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
            _running: connections.start(),
        });
        line.set_known(false);
        strangers.add(&line);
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
