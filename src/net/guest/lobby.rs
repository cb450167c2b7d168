//! Asks a server one thing, and hangs up.

use serde::Serialize;
use tokio::sync::oneshot;

use super::{
    Address,
    error::{LinkError, closed, untrusted},
    socket::{self, Socket},
};
use crate::net::protocol::{
    Cause, Create, Glance, Listing, RoomInfo, ToGuest, ToHost, ToServer, encode,
};

/// Makes a room, and gives its key too.
pub async fn create(server: &Address, create: Create) -> Result<(RoomInfo, String), LinkError> {
    match ask(&server.lobby(), &ToServer::Create(create)).await? {
        ToGuest::Created { room, key } => Ok((room, key)),
        _ => Err(wrong_answer()),
    }
}

pub async fn list(server: &Address) -> Result<Vec<Listing>, LinkError> {
    match ask(&server.lobby(), &ToServer::List).await? {
        ToGuest::Rooms { rooms } => Ok(rooms),
        _ => Err(wrong_answer()),
    }
}

pub async fn look(room: &Address) -> Result<Glance, LinkError> {
    match ask(room, &ToHost::Look).await? {
        ToGuest::Glance(glance) => Ok(*glance),
        _ => Err(wrong_answer()),
    }
}

async fn ask(address: &Address, question: &impl Serialize) -> Result<ToGuest, LinkError> {
    let (address, question) = (address.clone(), encode(question));
    let (reply, answer) = oneshot::channel();
    socket::spawn(async move {
        let exchange = async {
            let (socket, answer) = Socket::open(&address, question).await?;
            socket.close().await;
            Ok(answer)
        };
        let _ = reply.send(exchange.await);
    });
    match answer.await.map_err(|_| closed())? {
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
