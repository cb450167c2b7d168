//! A guest's WebSocket: opening it, and reading the host's messages from it.

use std::{fmt::Display, io::Read as _, time::Duration};

use flate2::read::GzDecoder;
use futures_util::{SinkExt, Stream, StreamExt};
use tokio::{
    net::{TcpStream, lookup_host},
    runtime::{Builder, Runtime},
    time::timeout,
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_tls_with_config};
use tungstenite::{Error, Message, Utf8Bytes, error::ProtocolError, protocol::WebSocketConfig};

use super::Address;
use crate::{
    files::printable,
    net::{
        life::{HANDSHAKE_TIME, Life, SILENCE, Watched},
        protocol::{Cause, ToGuest},
    },
};

/// Room for a bare turn of the most units, each with the longest names and orders.
const MAX_RECEIVED: usize = 256 << 20;
/// The first answer may take this long if its bytes keep coming.
const LONGEST_ANSWER: Duration = Duration::from_secs(600);
const GOODBYE_TIME: Duration = Duration::from_secs(2);

pub type WebSocket = WebSocketStream<MaybeTlsStream<Watched>>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error("`{0}` is not an address: write HOST:PORT, a room's link, or a ws:// or wss:// URL")]
    Address(String),
    #[error("the host refuses: {1}")]
    Refused(Cause, String),
    #[error("cannot reach the host: {0}")]
    Unreachable(String),
    #[error("the host cannot be trusted: {0}")]
    Untrusted(String),
}

pub fn unreachable(why: impl Display) -> LinkError {
    LinkError::Unreachable(printable(&why.to_string()))
}

pub fn untrusted(why: impl Display) -> LinkError {
    LinkError::Untrusted(printable(&why.to_string().chars().take(600).collect::<String>()))
}

impl From<Error> for LinkError {
    fn from(error: Error) -> Self {
        match error {
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => closed(),
            Error::Capacity(_) | Error::Utf8(_) | Error::Protocol(_) => untrusted(error),
            _ => closed(),
        }
    }
}

pub fn closed() -> LinkError {
    unreachable("the connection closed")
}

fn too_slow() -> LinkError {
    unreachable("it does not answer in time")
}

/// For one thread's connections.
pub fn runtime() -> Result<Runtime, LinkError> {
    Builder::new_current_thread().enable_all().build().map_err(unreachable)
}

pub struct Socket {
    pub inner: WebSocket,
    pub life: Life,
}

impl Socket {
    /// Connects, says `first`, and gives the answer.
    pub async fn open(address: &Address, first: Utf8Bytes) -> Result<(Self, ToGuest), LinkError> {
        let (stream, life) = Watched::new(connect(address).await?);
        let config = WebSocketConfig::default()
            .max_message_size(Some(MAX_RECEIVED))
            .max_frame_size(Some(MAX_RECEIVED));
        let handshake = client_async_tls_with_config(address.uri(), stream, Some(config), None);
        let shaken = timeout(2 * HANDSHAKE_TIME, handshake).await.map_err(|_| too_slow())?;
        let (mut inner, _) = shaken.map_err(unreachable)?;
        let exchange = async {
            // A host that has hung up may have said why.
            tokio::select! {
                _ = inner.send(Message::Text(first)) => {}
                () = life.silence(SILENCE) => return Err(too_slow()),
            }
            receive(&mut inner, &life).await
        };
        let (answer, _) = timeout(LONGEST_ANSWER, exchange).await.map_err(|_| too_slow())??;
        Ok((Self { inner, life }, answer))
    }

    /// Says goodbye, and gives the host a moment to take all that came before.
    pub async fn close(mut self) {
        let goodbye = async {
            let _ = self.inner.close(None).await;
            while let Some(Ok(_)) = self.inner.next().await {}
        };
        let _ = timeout(GOODBYE_TIME, goodbye).await;
    }
}

async fn connect(address: &Address) -> Result<TcpStream, LinkError> {
    let mut failure = unreachable("its name has no address");
    for socket in lookup_host(address.socket()).await.map_err(unreachable)? {
        failure = match timeout(HANDSHAKE_TIME, TcpStream::connect(socket)).await {
            Ok(Ok(stream)) => return Ok(stream),
            Ok(Err(error)) => unreachable(error),
            Err(_) => too_slow(),
        };
    }
    Err(failure)
}

/// The next message and its length. A fatal refusal is an error.
pub async fn receive(
    stream: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
    life: &Life,
) -> Result<(ToGuest, usize), LinkError> {
    // The time in which nobody was listening is not the host's silence.
    life.touch();
    loop {
        let read = tokio::select! {
            biased;
            read = stream.next() => read.ok_or_else(closed)??,
            () = life.silence(SILENCE) => return Err(too_slow()),
        };
        match read {
            Message::Text(text) => return decode(text.as_bytes()),
            Message::Binary(packed) => return decode(&unpack(&packed)?),
            Message::Close(_) => return Err(closed()),
            Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => {}
        }
    }
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, LinkError> {
    let mut json = Vec::new();
    let unpacked = GzDecoder::new(packed).take(MAX_RECEIVED as u64 + 1).read_to_end(&mut json);
    match unpacked.map_err(|why| untrusted(format!("it sent a malformed message: {why}")))? {
        ..=MAX_RECEIVED => Ok(json),
        _ => Err(untrusted(format!("a message was larger than the limit of {MAX_RECEIVED} bytes"))),
    }
}

fn decode(json: &[u8]) -> Result<(ToGuest, usize), LinkError> {
    match serde_json::from_slice(json) {
        Ok(ToGuest::Refused { cause: Cause::Unavailable, message, fatal: true }) => {
            Err(unreachable(shown(&message)))
        }
        Ok(ToGuest::Refused { cause, message, fatal: true }) => {
            Err(LinkError::Refused(cause, shown(&message)))
        }
        Ok(message) => Ok((message, json.len())),
        Err(error) => Err(untrusted(format!("it sent a malformed message: {error}"))),
    }
}

/// A host's reason, fit to be shown. That for a faulty scenario has several lines.
fn shown(reason: &str) -> String {
    let start: String = reason.chars().take(4000).collect();
    start.lines().take(60).map(printable).collect::<Vec<_>>().join("\n")
}
