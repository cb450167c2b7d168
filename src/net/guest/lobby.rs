//! Asks a server one thing, and hangs up. Each of these blocks until it has the answer.

use serde::Serialize;

use super::{
    Address, LinkError,
    socket::{self, Socket, untrusted},
};
use crate::net::protocol::{
    Cause, Create, Glance, Listing, RoomInfo, ToGuest, ToHost, ToServer, encode,
};

/// Makes a room, and gives its key too.
pub fn create(server: &Address, create: Create) -> Result<(RoomInfo, String), LinkError> {
    match ask(&server.lobby(), &ToServer::Create(create))? {
        ToGuest::Created { room, key } => Ok((room, key)),
        _ => Err(wrong_answer()),
    }
}

pub fn list(server: &Address) -> Result<Vec<Listing>, LinkError> {
    match ask(&server.lobby(), &ToServer::List)? {
        ToGuest::Rooms { rooms } => Ok(rooms),
        _ => Err(wrong_answer()),
    }
}

pub fn look(room: &Address) -> Result<Glance, LinkError> {
    match ask(room, &ToHost::Look)? {
        ToGuest::Glance(glance) => Ok(*glance),
        _ => Err(wrong_answer()),
    }
}

fn ask(address: &Address, question: &impl Serialize) -> Result<ToGuest, LinkError> {
    let asked = socket::runtime()?.block_on(async {
        let (socket, answer) = Socket::open(address, encode(question)).await?;
        socket.close().await;
        Ok(answer)
    });
    match asked {
        Err(LinkError::Refused(cause @ Cause::Malformed, _)) => Err(LinkError::Refused(
            cause,
            "it has no such rooms; is it the host of a single match, or an older Gridlock?".into(),
        )),
        asked => asked,
    }
}

fn wrong_answer() -> LinkError {
    untrusted("its answer is not to the question")
}
