//! The system's sockets. One thread runs them all, and answers pings whatever the guest is doing.

use std::{sync::LazyLock, time::Duration};

use futures_util::{
    SinkExt, Stream, StreamExt,
    stream::{SplitSink, SplitStream},
};
use tokio::{
    net::{TcpStream, lookup_host},
    runtime::{Builder, Runtime},
    sync::mpsc::UnboundedReceiver,
    time::{MissedTickBehavior, Sleep, interval, timeout},
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_tls_with_config};
use tungstenite::{Error, Message, Utf8Bytes, error::ProtocolError, protocol::WebSocketConfig};

use super::{LONGEST_ANSWER, MAX_RECEIVED, decode, unpack};
use crate::net::{
    guest::{
        Address,
        error::{LinkError, closed, too_slow, unreachable, untrusted},
    },
    life::{HANDSHAKE_TIME, Life, PING_EVERY, SILENCE, Watched},
    protocol::{ToGuest, ToHost, encode},
};

/// Messages read ahead. A host that floods then waits, in place of filling the memory.
pub const READ_AHEAD: usize = 8;
const GOODBYE_TIME: Duration = Duration::from_secs(2);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build();
    runtime.expect("the system has a thread to spare")
});

type WebSocket = WebSocketStream<MaybeTlsStream<Watched>>;

/// Sockets can be opened only in a task that was started here.
pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    RUNTIME.spawn(task);
}

/// Any executor can wait for it.
pub fn sleep(time: Duration) -> Sleep {
    let _inside = RUNTIME.enter();
    tokio::time::sleep(time)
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

pub struct Socket {
    pub reader: Reader,
    pub writer: Writer,
}

pub struct Reader {
    stream: SplitStream<WebSocket>,
    life: Life,
}

pub struct Writer(SplitSink<WebSocket, Message>);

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
        let (sink, stream) = inner.split();
        Ok((Self { reader: Reader { stream, life }, writer: Writer(sink) }, answer))
    }

    /// Says goodbye, and gives the host a moment to take all that came before.
    pub async fn close(self) {
        let Ok(mut whole) = self.reader.stream.reunite(self.writer.0) else { return };
        let goodbye = async {
            let _ = whole.close(None).await;
            while let Some(Ok(_)) = whole.next().await {}
        };
        let _ = timeout(GOODBYE_TIME, goodbye).await;
    }
}

impl Reader {
    /// The next message and its length. A fatal refusal is an error.
    pub async fn receive(&mut self) -> Result<(ToGuest, usize), LinkError> {
        receive(&mut self.stream, &self.life).await
    }
}

impl Writer {
    /// Returns when the link has been dropped. A failed write is not its to tell: that waits until all
    /// that the host did send has been read.
    pub async fn speak(&mut self, to_send: &mut UnboundedReceiver<ToHost>) {
        let mut pings = interval(PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let message = tokio::select! {
                next = to_send.recv() => match next {
                    Some(message) => Message::Text(encode(&message)),
                    None => return,
                },
                // Behind a long message on a slow line, the host's pings cannot be answered.
                _ = pings.tick() => Message::Ping(Default::default()),
            };
            let _ = self.0.send(message).await;
        }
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

async fn receive(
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
