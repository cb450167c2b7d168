//! Accepts connections and sees them through the WebSocket handshake.

use std::{
    collections::VecDeque,
    io,
    net::{SocketAddr, TcpListener},
    time::Instant,
};

use tungstenite::{
    HandshakeError, ServerHandshake,
    handshake::{
        MidHandshake,
        server::{Callback, ErrorResponse, Request, Response},
    },
    http::{StatusCode, Uri},
};

use super::peer::{MAX_HELLO, Peer};
use crate::net::socket::{Allowance, HANDSHAKE_TIME, Metered, Socket, config};

/// When there are more, the oldest goes, so that idle connections cannot lock a real guest out.
const MAX_HANDSHAKES: usize = 64;
const ACCEPTS_PER_TICK: usize = 8;

pub struct Listener {
    pub address: SocketAddr,
    listener: TcpListener,
    check: OriginCheck,
    handshakes: VecDeque<Handshake>,
}

struct Handshake {
    progress: MidHandshake<ServerHandshake<Metered, OriginCheck>>,
    allowance: Allowance,
    since: Instant,
}

/// Any web page can make a browser connect to loopback. Without a code, only local pages may.
#[derive(Clone, Copy)]
struct OriginCheck {
    has_code: bool,
}

impl Callback for OriginCheck {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let is_local = |origin: &tungstenite::http::HeaderValue| {
            Uri::try_from(origin.as_bytes())
                .is_ok_and(|uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")))
        };
        if self.has_code || request.headers().get("origin").is_none_or(is_local) {
            return Ok(response);
        }
        let mut refusal =
            ErrorResponse::new(Some("pages from other sites need a host with a code".into()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}

impl Listener {
    pub fn new(listener: TcpListener, has_code: bool) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            check: OriginCheck { has_code },
            handshakes: VecDeque::new(),
        })
    }

    /// The connections that have finished their handshake since the last call.
    pub fn admit(&mut self) -> Vec<Peer> {
        for stream in self.listener.incoming().take(ACCEPTS_PER_TICK).map_while(Result::ok) {
            let Ok((stream, allowance)) = Metered::new(stream) else { continue };
            let progress = ServerHandshake::start(stream, self.check, Some(config(MAX_HELLO)));
            self.handshakes.push_back(Handshake { progress, allowance, since: Instant::now() });
        }
        self.handshakes.drain(..self.handshakes.len().saturating_sub(MAX_HANDSHAKES));
        let mut admitted = Vec::new();
        for Handshake { progress, allowance, since } in std::mem::take(&mut self.handshakes) {
            allowance.refill();
            match progress.handshake() {
                Ok(socket) => admitted.push(Peer::new(Socket::new(socket, allowance), since)),
                Err(HandshakeError::Interrupted(progress)) if since.elapsed() < HANDSHAKE_TIME => {
                    self.handshakes.push_back(Handshake { progress, allowance, since });
                }
                Err(_) => {}
            }
        }
        admitted
    }
}
