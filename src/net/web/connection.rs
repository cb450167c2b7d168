//! A WebSocket from its handshake to its first message, and hanging up on one.

use std::{
    convert::Infallible, error::Error as _, io::ErrorKind, net::IpAddr, sync::Arc, time::Duration,
};

use axum::{
    extract::{
        FromRequestParts, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code, rejection::WebSocketUpgradeRejection},
    },
    http::{HeaderMap, StatusCode, Uri, header, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::SinkExt;
use tokio::time::{sleep, timeout};
use tungstenite::{
    Utf8Bytes,
    error::{CapacityError, ProtocolError},
};

use super::listener::Line;
use crate::net::{
    life::{HANDSHAKE_TIME, SILENCE},
    protocol::{Cause, MAX_HELLO, Refused, refuse},
};

/// A first message may take this long if its bytes keep coming.
const LONGEST_FIRST_MESSAGE: Duration = Duration::from_secs(60);
/// What a guest that is turned away is given to read why.
pub(super) const LAST_WORD_TIME: Duration = Duration::from_secs(1);

/// What a route asks of those who come.
#[derive(Clone, Copy)]
pub struct Policy {
    /// Any web page can make a browser connect to loopback, which its user takes to be private.
    pub admits_foreign_pages: bool,
    /// Whether a proxy in front says where each request is from.
    pub is_behind_proxy: bool,
    pub max_message: usize,
}

/// A request that may want to become a WebSocket.
pub struct Visitor {
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    headers: HeaderMap,
    line: Arc<Line>,
}

impl<S: Send + Sync> FromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Infallible> {
        Ok(Self {
            upgrade: WebSocketUpgrade::from_request_parts(parts, state).await,
            headers: parts.headers.clone(),
            line: parts.extensions.remove().expect("the listener adds it to every request"),
        })
    }
}

impl Visitor {
    /// Has `attend` take the WebSocket. A plain request gets the `page`, as text.
    pub fn answer<F: Future<Output = ()> + Send + 'static>(
        self,
        policy: Policy,
        page: &'static str,
        attend: impl FnOnce(Connection) -> F + Send + 'static,
    ) -> Response {
        let Self { upgrade, headers, line } = self;
        if !headers.contains_key(header::UPGRADE) {
            // A proxy that drops the header would otherwise get a page, and no hint.
            if headers.contains_key(header::SEC_WEBSOCKET_KEY) {
                let why = "the Upgrade header is missing: have the proxy pass it on\n";
                return (StatusCode::UPGRADE_REQUIRED, why).into_response();
            }
            return page.into_response();
        }
        let upgrade = match upgrade {
            Ok(upgrade) => upgrade,
            Err(rejection) => return rejection.into_response(),
        };
        if !policy.admits_foreign_pages && is_from_foreign_page(&headers) {
            let why = "only local pages may connect to what listens on loopback alone\n";
            return (StatusCode::FORBIDDEN, why).into_response();
        }
        let forwarded = forwarded_for(&headers).filter(|_| policy.is_behind_proxy);
        let address = forwarded.unwrap_or(line.address);
        upgrade
            // The default is made for few connections, and is taken by each.
            .read_buffer_size(4 << 10)
            .max_message_size(policy.max_message)
            .max_frame_size(policy.max_message)
            .on_upgrade(move |socket| attend(Connection { socket, line, address }))
    }
}

fn is_from_foreign_page(headers: &HeaderMap) -> bool {
    headers.get(header::ORIGIN).is_some_and(|origin| {
        !Uri::try_from(origin.as_bytes())
            .is_ok_and(|uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")))
    })
}

/// The last is the one that our own proxy added. The guest may have made up the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let chain = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    Some(chain.rsplit(',').next()?.trim().parse::<IpAddr>().ok()?.to_canonical())
}

pub struct Connection {
    pub(super) socket: WebSocket,
    pub(super) line: Arc<Line>,
    pub address: IpAddr,
}

impl Connection {
    /// `None` if the connection ends before one comes.
    pub async fn first_message(&mut self) -> Result<Option<Utf8Bytes>, Refused> {
        let first = async {
            loop {
                match incoming(self.socket.recv().await)? {
                    Incoming::Text(text) => return Ok(Some(text)),
                    Incoming::Ping | Incoming::Pong => {}
                    Incoming::Closed => return Ok(None),
                }
            }
        };
        tokio::select! {
            first = first => return first,
            () = self.line.cut.cancelled() => return Ok(None),
            () = self.line.life.silence(HANDSHAKE_TIME) => {}
            () = sleep(LONGEST_FIRST_MESSAGE) => {}
        }
        let seconds = HANDSHAKE_TIME.as_secs();
        refuse(Cause::Timeout, format!("no `hello` came within {seconds} seconds"))
    }

    /// From now on it may send large messages, and is not put out to make room for newer ones.
    pub fn let_in(&self) {
        self.line.set_known(true);
    }

    /// Hangs up after the one `answer` that was asked for.
    pub async fn answer(self, answer: Utf8Bytes) {
        self.hang_up(Some(answer), SILENCE).await;
    }

    /// Gives the cause back, for the log.
    pub async fn turn_away(self, why: Refused) -> Cause {
        let cause = why.cause;
        self.hang_up(Some(why.encode(true)), LAST_WORD_TIME).await;
        cause
    }

    /// Completes the goodbye of a guest that has said one.
    pub(super) async fn acknowledge_goodbye(mut self) {
        let _ = timeout(LAST_WORD_TIME, self.socket.flush()).await;
    }

    /// Says goodbye, and waits for the guest to hang up too. Closing any sooner, with bytes unread,
    /// would reset the connection and could lose the last messages.
    pub(super) async fn hang_up(mut self, last_word: Option<Utf8Bytes>, patience: Duration) {
        let code = if self.line.cut.is_cancelled() { close_code::AWAY } else { close_code::NORMAL };
        let goodbye = async {
            if let Some(text) = last_word {
                self.socket.send(text_message(text)).await?;
            }
            self.socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await?;
            loop {
                match self.socket.recv().await {
                    Some(Ok(Message::Close(_)) | Err(_)) => return Ok::<_, axum::Error>(()),
                    Some(Ok(_)) => {}
                    // A faulty message has ended the reading, with the rest of it unread.
                    None => break,
                }
            }
            sleep(LAST_WORD_TIME).await;
            Ok(())
        };
        let _ = timeout(patience, goodbye).await;
    }
}

/// `axum` wraps the same bytes in a type of its own.
pub(super) fn text_message(text: Utf8Bytes) -> Message {
    Message::Text(tungstenite::Bytes::from(text).try_into().expect("it was text"))
}

pub(super) enum Incoming {
    Text(Utf8Bytes),
    Ping,
    Pong,
    Closed,
}

pub(super) fn incoming(read: Option<Result<Message, axum::Error>>) -> Result<Incoming, Refused> {
    use tungstenite::Error::{Capacity, Io, Protocol, Utf8};
    let not_text = || refuse(Cause::Malformed, "a message was not WebSocket text");
    match read {
        Some(Ok(Message::Text(text))) => Ok(Incoming::Text(text.as_str().into())),
        Some(Ok(Message::Ping(_))) => Ok(Incoming::Ping),
        Some(Ok(Message::Pong(_))) => Ok(Incoming::Pong),
        Some(Ok(Message::Binary(_))) => not_text(),
        Some(Ok(Message::Close(_))) | None => Ok(Incoming::Closed),
        Some(Err(error)) => match error.source().and_then(|it| it.downcast_ref()) {
            Some(&Capacity(CapacityError::MessageTooLong { max_size, .. })) => {
                Err(Refused::too_large(max_size))
            }
            Some(Io(error)) if error.kind() == ErrorKind::QuotaExceeded => {
                Err(Refused::too_large(MAX_HELLO))
            }
            Some(Protocol(ProtocolError::ResetWithoutClosingHandshake)) => Ok(Incoming::Closed),
            Some(Protocol(_) | Utf8(_)) => not_text(),
            _ => Ok(Incoming::Closed),
        },
    }
}
