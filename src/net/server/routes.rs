//! What a server answers at each path.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tungstenite::Utf8Bytes;

use super::{
    Shared,
    log::LogEntry,
    making::{Made, code_of},
    page, registry,
};
use crate::net::{
    protocol::{self, Cause, Hello, Refused, ToGuest, ToHost, ToServer, max_incoming, refuse},
    room::Door,
    secret,
    web::{Connection, Policy, Visitor},
};

const FRONT_PAGE: &str = "\
This is a Gridlock server. In the game, choose Online, and give this address as the server.
";
/// The same for every id, so that it tells nobody which rooms there are.
const ROOM_PAGE: &str = "\
This is an invitation to a match of Gridlock. In the game, choose Online and paste this page's
address, or give that to `gridlock join`.
";
/// The built-in scenarios are no larger, written out.
const LARGEST_BUILT_IN: usize = 64 << 10;

type Server = State<Arc<Shared>>;

/// Where a connection has come in.
enum Entrance {
    /// With a room's id or code, unless its `hello` has the code.
    Room(Option<String>),
    Lobby,
}

/// Where its first message leads.
enum Errand {
    Enter { door: Door, hello: Hello, by_code: bool },
    Answered(Utf8Bytes),
}

pub fn all(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/", get(front))
        .route("/rooms", get(lobby))
        .route("/r/{room}", get(room))
        .route("/r/{room}/", get(room))
        .route("/health", get(health))
        .fallback(file)
        .with_state(Arc::clone(shared))
}

async fn health(State(shared): Server) -> Json<Value> {
    Json(json!({
        "status": "ok",
        "rooms": shared.registry.len(),
        "awake": shared.registry.awake(),
        "connections": shared.quotas.connections(),
    }))
}

pub fn nothing() -> Response {
    (StatusCode::NOT_FOUND, "There is nothing at this address.\n").into_response()
}

async fn file(State(shared): Server, request: Request) -> Response {
    match &shared.page {
        Some(page) => page.serve(request).await,
        None => nothing(),
    }
}

async fn front(State(shared): Server, visitor: Visitor, request: Request) -> Response {
    match &shared.page {
        Some(page) if page::is_wanted(request.headers()) => page.serve(request).await,
        _ => answer(shared, visitor, Entrance::Room(None), FRONT_PAGE),
    }
}

async fn lobby(State(shared): Server, visitor: Visitor) -> Response {
    answer(shared, visitor, Entrance::Lobby, FRONT_PAGE)
}

async fn room(
    State(shared): Server,
    Path(room): Path<String>,
    visitor: Visitor,
    request: Request,
) -> Response {
    if shared.page.is_some() && page::is_wanted(request.headers()) {
        return page::lead_to_room(request.uri().path(), &room);
    }
    answer(shared, visitor, Entrance::Room(Some(room)), ROOM_PAGE)
}

fn answer(
    shared: Arc<Shared>,
    visitor: Visitor,
    entrance: Entrance,
    page: &'static str,
) -> Response {
    let settings = &shared.settings;
    let policy = Policy {
        admits_foreign_pages: settings.is_behind_proxy || !settings.listen.ip().is_loopback(),
        is_behind_proxy: settings.is_behind_proxy,
        max_message: max_incoming(settings.limits.scenario_bytes().max(LARGEST_BUILT_IN)),
    };
    visitor.answer(policy, page, async move |connection| {
        let address = connection.address;
        if let Some(cause) = attend(&shared, connection, entrance).await {
            shared.log.write(LogEntry::Refused { address, cause });
        }
    })
}

/// Gives the cause, if the connection ended with a refusal.
async fn attend(
    shared: &Arc<Shared>,
    mut connection: Connection,
    entrance: Entrance,
) -> Option<Cause> {
    let _admission = match shared.quotas.admit(connection.address) {
        Ok(admission) => admission,
        Err(why) => return Some(connection.turn_away(why).await),
    };
    if matches!(entrance, Entrance::Lobby) {
        // Its first message may have a whole scenario in it.
        connection.let_in();
    }
    let (first, address) = (connection.first_message().await.transpose()?, connection.address);
    let errand = match (first, entrance) {
        (Err(why), _) => Err(why),
        (Ok(text), Entrance::Room(room)) => find_room(shared, address, room, &text).await,
        (Ok(text), Entrance::Lobby) => {
            let shared = Arc::clone(shared);
            spawn_blocking(move || serve_lobby(&shared, address, &text)).await.ok()?
        }
    };
    match errand {
        Ok(Errand::Enter { door, hello, by_code }) => connection.enter(door, hello, by_code).await,
        Ok(Errand::Answered(answer)) => {
            connection.answer(answer).await;
            None
        }
        Err(why) => Some(connection.turn_away(why).await),
    }
}

fn serve_lobby(shared: &Shared, address: IpAddr, text: &str) -> Result<Errand, Refused> {
    let answer = match protocol::decode(text)? {
        ToServer::List => ToGuest::Rooms { rooms: shared.registry.listed() },
        ToServer::Create(create) => {
            let Made { room, key } = shared.create(&create, address)?;
            ToGuest::Created { room, key }
        }
    };
    Ok(Errand::Answered(answer.encode()))
}

async fn find_room(
    shared: &Arc<Shared>,
    address: IpAddr,
    in_path: Option<String>,
    text: &str,
) -> Result<Errand, Refused> {
    let first = ToHost::decode_first(text)?;
    let in_hello = if let ToHost::Hello(hello) = &first { hello.code.clone() } else { None };
    let Some(given) = in_path.or(in_hello).map(|given| secret::normalise(&given)) else {
        return refuse(Cause::Room, "this is a server with many rooms: give a room's link or code");
    };
    let by_code = secret::is_room_code(&given);
    let code = if by_code {
        shared.quotas.try_code(address, || shared.registry.has(&given).then_some(given.as_str()))?
    } else {
        code_of(&given).filter(|code| shared.registry.has_id(code, &given))
    };
    let no_room =
        || Refused::new(Cause::Room, "there is no such room: it has expired, or this is mistyped");
    let code = code.ok_or_else(no_room)?;
    match first {
        ToHost::Hello(hello) => Ok(Errand::Enter {
            door: registry::door(shared, code).ok_or_else(no_room)?,
            hello,
            by_code,
        }),
        ToHost::Look => {
            let glance = registry::glance(shared, code).await.ok_or_else(Refused::closed_room)?;
            if by_code && glance.listing.open_seats() == 0 {
                return Err(Refused::spent_code());
            }
            Ok(Errand::Answered(ToGuest::Glance(Box::new(glance)).encode()))
        }
        _ => Err(Refused::no_hello()),
    }
}
