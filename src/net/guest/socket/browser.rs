//! A browser's WebSocket. The browser answers pings by itself, also for a tab in the background,
//! which so keeps its seat.

use std::time::Duration;

use js_sys::Uint8Array;
use tokio::sync::{
    Semaphore,
    mpsc::{self, UnboundedReceiver},
};
use wasm_bindgen::prelude::*;
pub use wasm_bindgen_futures::spawn_local as spawn;
use web_sys::{BinaryType, Event, MessageEvent, WebSocket};

use super::{LONGEST_ANSWER, decode, unpack, within};
pub use crate::browser::sleep;
use crate::net::{
    guest::{
        Address,
        error::{LinkError, closed, too_slow, unreachable},
    },
    protocol::{ToGuest, ToHost, encode},
};

/// The browser reads all that comes, and a hidden tab has to get as far as a drop to mend it.
pub const READ_AHEAD: usize = Semaphore::MAX_PERMITS;
const OPENING_TIME: Duration = Duration::from_secs(15);

pub struct Socket {
    pub reader: Reader,
    pub writer: Writer,
}

pub struct Reader(UnboundedReceiver<Event>);

/// Dropping it hangs up, once all that it was given has been sent.
pub struct Writer {
    socket: WebSocket,
    _listener: Closure<dyn FnMut(Event)>,
}

impl Socket {
    /// Connects, says `first`, and gives the answer.
    pub async fn open(address: &Address, first: String) -> Result<(Self, ToGuest), LinkError> {
        let socket = WebSocket::new(&address.to_string())
            .map_err(|_| unreachable("a secure page can use only servers at https:// addresses"))?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let (heard, events) = mpsc::unbounded_channel();
        let listener = Closure::new(move |event: Event| _ = heard.send(event));
        let handler = Some(listener.as_ref().unchecked_ref());
        socket.set_onopen(handler);
        socket.set_onmessage(handler);
        socket.set_onclose(handler);
        let (mut reader, writer) = (Reader(events), Writer { socket, _listener: listener });

        let event = within(OPENING_TIME, reader.0.recv()).await.ok_or_else(too_slow)?;
        if event.is_none_or(|event| event.type_() != "open") {
            // A browser tells a page no more than that.
            return Err(unreachable("it takes no connection from this page"));
        }
        let _ = writer.socket.send_with_str(&first);
        let (answer, _) = within(LONGEST_ANSWER, reader.receive()).await.ok_or_else(too_slow)??;
        Ok((Self { reader, writer }, answer))
    }

    pub async fn close(self) {}
}

impl Reader {
    /// The next message and its length. A fatal refusal is an error.
    pub async fn receive(&mut self) -> Result<(ToGuest, usize), LinkError> {
        let event = self.0.recv().await.ok_or_else(closed)?;
        let data = event.dyn_into::<MessageEvent>().map_err(|_| closed())?.data();
        match data.as_string() {
            Some(text) => decode(text.as_bytes()),
            None => decode(&unpack(&Uint8Array::new(&data).to_vec())?),
        }
    }
}

impl Writer {
    /// Returns when the link has been dropped. If a write fails, the reader hears of it.
    pub async fn speak(&mut self, to_send: &mut UnboundedReceiver<ToHost>) {
        while let Some(message) = to_send.recv().await {
            // The browser would print an error.
            if self.socket.ready_state() == WebSocket::OPEN {
                let _ = self.socket.send_with_str(&encode(&message));
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.socket.set_onopen(None);
        self.socket.set_onmessage(None);
        self.socket.set_onclose(None);
        let _ = self.socket.close();
    }
}
