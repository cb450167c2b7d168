//! The window's part in a room: taking and leaving seats, chat, and the rematch.

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::{BoardView, Hud, Lobby, online::Online, room_panel};
use crate::{
    client::{
        Request,
        cues::Cue,
        launch::{self, Launching},
        settings::{Change, Settings},
        sound::Sound,
        ui::{Dialogs, Face, FieldId, Fields, Role, Toast},
    },
    engine::Game,
    net::{Invitation, protocol::ToHost},
    rules::{Controller, SeatId},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum RoomIntent {
    Show(bool),
    Sit(String),
    Stand,
    /// Show or hide the choice of bots for a seat.
    OfferBots(Option<SeatId>),
    /// The maker gives a seat to a bot, or opens it.
    Reseat(String, Controller),
    Say,
    Rematch,
    /// After the connection has been given up.
    Reconnect,
}

pub fn command<R: BoardView>(
    (mut intents, mut changes): (MessageReader<RoomIntent>, MessageReader<Change>),
    mut commands: Commands,
    (online, mut lobby): (Option<Res<Online<R>>>, If<ResMut<Lobby>>),
    (mut fields, mut settings): (ResMut<Fields>, ResMut<Settings>),
    (mut toast, mut dialogs): (ResMut<Toast>, ResMut<Dialogs>),
) {
    if lobby.is_added() {
        // It was meant for other people.
        fields.clear(FieldId::Chat);
    }
    // The log takes the panel's place.
    if changes.read().any(|&change| change == Change::Log(true)) {
        lobby.visit.shows_panel = false;
    }
    // Only orders are sent again after a drop, so anything else would be lost.
    let link = online.as_ref().map(|it| it.guest.link()).filter(|_| lobby.trouble.is_none());
    for intent in intents.read().cloned() {
        match (intent, link) {
            (RoomIntent::Show(shows), _) => {
                lobby.visit.shows_panel = shows;
                fields.focus(shows.then_some(FieldId::Chat));
            }
            (RoomIntent::OfferBots(seat), _) => lobby.visit.choosing_for = seat,
            (RoomIntent::Sit(player), _) => {
                if lobby.visit.invitation.name.is_none() {
                    settings.take_online_fields(&fields);
                    lobby.visit.invitation.name = settings.name();
                }
                commands.insert_resource(lobby.sit(player));
            }
            (RoomIntent::Reconnect, _) => commands.insert_resource(lobby.rejoin(None)),
            (_, None) => toast.refuse("there is no connection just now"),
            (RoomIntent::Stand, Some(link)) => link.send(ToHost::Stand),
            (RoomIntent::Reseat(player, who), Some(link)) => {
                dialogs.clear();
                lobby.visit.choosing_for = None;
                link.send(ToHost::Seat { player, who });
            }
            (RoomIntent::Say, Some(link)) => {
                link.send(ToHost::Chat { text: fields.get(FieldId::Chat).into() });
                fields.clear(FieldId::Chat);
                // Otherwise the next line would be taken for orders.
                fields.focus(Some(FieldId::Chat));
            }
            (RoomIntent::Rematch, Some(link)) => {
                lobby.visit.wants_rematch = true;
                link.send(ToHost::Rematch);
            }
        }
    }
}

/// Goes where the room's news leads: from a seat that has been given up, or on to the rematch.
pub fn follow<R: BoardView>(
    mut commands: Commands,
    (online, mut lobby): (If<Res<Online<R>>>, If<ResMut<Lobby>>),
) {
    let guest = &online.guest;
    let Some(seat) = guest.seat().and_then(|seat| guest.company.seating.seats.get(seat.index()))
    else {
        return;
    };
    if seat.open && lobby.visit.invitation.player.is_some() {
        commands.insert_resource(lobby.leave_seat(None));
    }
    if let Some((room, key)) = &guest.company.rematch
        && std::mem::take(&mut lobby.visit.wants_rematch)
    {
        let invitation = Invitation {
            address: guest.link().address().room(&room.id).link(),
            player: Some(seat.player.clone()),
            key: key.clone(),
            name: lobby.visit.invitation.name.clone(),
            ..default()
        };
        let notice = key.is_some().then_some("The other players have been offered this rematch.");
        commands.insert_resource(Launching::with(async move || {
            Ok(launch::telling(Request::Join(invitation, None).prepare().await?, notice))
        }));
    }
}

/// Calls attention to a guest who has sat down.
pub fn announce_seats<R: BoardView>(
    (online, mut lobby): (If<Res<Online<R>>>, If<ResMut<Lobby>>),
    (mut toast, mut cues): (ResMut<Toast>, MessageWriter<Cue>),
) {
    let seats = &online.guest.company.seating.seats;
    let free = seats.iter().filter(|seat| seat.open).map(|seat| seat.player.clone());
    let were_free = std::mem::replace(&mut lobby.visit.free_seats, free.collect());
    for seat in seats.iter().filter(|seat| !seat.open && were_free.contains(&seat.player)) {
        if seat.who == Controller::Human {
            let name = seat.name.as_deref().unwrap_or("A guest");
            toast.tell(format!("{name} sits down as {}.", seat.player));
            cues.write(Sound::Order.into());
        }
    }
}

/// Calls attention to a new line, and keeps the list at its end.
pub fn announce_chat<R: BoardView>(
    (online, mut lobby): (If<Res<Online<R>>>, If<ResMut<Lobby>>),
    (mut toast, mut cues): (ResMut<Toast>, MessageWriter<Cue>),
    mut lists: Query<(&Face, &mut ScrollPosition, Ref<ScrollArea>)>,
) {
    let Some(last) = online.guest.company.chat.back() else { return };
    let visit = &mut lobby.visit;
    let is_new = visit.chat_heard < last.number;
    visit.chat_heard = visit.chat_heard.max(last.number);
    if visit.shows_panel {
        visit.chat_read = visit.chat_heard;
    } else if last.number > visit.chat_read && is_new {
        toast.tell(format!("{}: {}", room_panel::speaker(last), last.text));
        cues.write(Sound::Select.into());
    }
    for (face, mut position, area) in &mut lists {
        if face.role == Role::Scroll(room_panel::CHAT) && (is_new || area.is_added()) {
            position.y = f32::MAX;
        }
    }
}

/// In a room, the result leads to a rematch there.
pub fn offer_rematch<R: BoardView>(
    online: If<Res<Online<R>>>,
    game: Res<Game<R>>,
    mut hud: ResMut<Hud>,
) {
    if game.current().outcome().is_some() {
        hud.epilogue.again = room_panel::rematch(&online.guest);
    }
}
