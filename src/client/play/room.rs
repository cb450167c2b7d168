//! The window's part in a room: taking and leaving seats, chat, the rematch, and the bookmark.

use bevy::{clipboard::Clipboard, prelude::*, ui_widgets::ScrollArea};

use super::{BoardView, Hud, Lobby, Playback, online::Online, room_panel};
use crate::{
    client::{
        Request,
        cues::Cue,
        launch::Launching,
        rooms::Bookmark,
        settings::Change,
        sound::Sound,
        ui::{Face, FieldId, Fields, Role, Toast},
    },
    engine::Game,
    net::{Invitation, protocol::ToHost},
    rules::{Controller, SeatId},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum RoomIntent {
    Show(bool),
    CopyLink,
    Sit(String),
    Stand,
    /// Show or hide the choice of bots for a seat.
    OfferBots(Option<SeatId>),
    /// The maker gives a seat to a bot, or opens it.
    Reseat(String, Controller),
    Say,
    Rematch,
}

/// What the window keeps about the people in an online match.
#[derive(Default)]
pub struct Visit {
    /// As it joined.
    pub invitation: Invitation,
    pub bookmark: Option<Bookmark>,
    pub shows_panel: bool,
    /// The seat that a bot is being chosen for.
    pub choosing_for: Option<SeatId>,
    /// The numbers of the last line of chat that has come, and that has been on screen.
    pub chat_heard: u64,
    pub chat_read: u64,
    pub wants_rematch: bool,
}

impl Visit {
    /// The way into the room at `link`, for the same person.
    fn to(&self, link: String, player: Option<String>, key: Option<String>) -> Launching {
        let name = self.invitation.name.clone();
        let invitation = Invitation { address: link, player, key, name, ..default() };
        Launching::new(Request::Join(invitation, None))
    }

    pub fn forget_bookmark(&mut self) {
        if let Some(bookmark) = self.bookmark.take() {
            bookmark.forget();
        }
    }
}

pub fn command<R: BoardView>(
    mut intents: MessageReader<RoomIntent>,
    (mut changes, mut commands): (MessageReader<Change>, Commands),
    (online, mut lobby): (If<Res<Online<R>>>, If<ResMut<Lobby>>),
    (mut fields, mut clipboard, mut toast): (ResMut<Fields>, ResMut<Clipboard>, ResMut<Toast>),
) {
    let (link, is_cut_off) = (online.guest.link(), lobby.trouble.is_some());
    let visit = &mut lobby.visit;
    // The log takes the panel's place.
    if changes.read().any(|&change| change == Change::Log(true)) {
        visit.shows_panel = false;
    }
    for intent in intents.read().cloned() {
        match intent {
            RoomIntent::Show(shows) => visit.shows_panel = shows,
            RoomIntent::OfferBots(seat) => visit.choosing_for = seat,
            RoomIntent::CopyLink => match clipboard.set_text(link.address().link()) {
                Ok(()) => toast.tell("The link is copied. Send it to whoever should come."),
                Err(error) => toast.refuse(error),
            },
            RoomIntent::Sit(player) => {
                let key = visit.invitation.key.clone();
                commands.insert_resource(visit.to(link.address().link(), Some(player), key));
            }
            // It would be lost, since only orders are sent again.
            _ if is_cut_off => toast.refuse("the server is out of reach just now"),
            RoomIntent::Stand => link.send(ToHost::Stand),
            RoomIntent::Reseat(player, who) => {
                visit.choosing_for = None;
                link.send(ToHost::Seat { player, who });
            }
            RoomIntent::Say => {
                link.send(ToHost::Chat { text: fields.get(FieldId::Chat).into() });
                fields.clear(FieldId::Chat);
            }
            RoomIntent::Rematch => {
                visit.wants_rematch = true;
                link.send(ToHost::Rematch);
            }
        }
    }
}

/// Goes where the room's news leads: from a seat that is no longer ours, or on to the rematch.
pub fn follow<R: BoardView>(
    mut commands: Commands,
    (online, mut lobby): (If<Res<Online<R>>>, If<ResMut<Lobby>>),
    launching: Option<Res<Launching>>,
) {
    let (guest, visit) = (&online.guest, &mut lobby.visit);
    let Some(seat) = guest.seat().and_then(|seat| guest.company.seating.seats.get(seat.index()))
    else {
        return;
    };
    let address = guest.link().address();
    if seat.open && launching.is_none() && visit.invitation.player.take().is_some() {
        visit.forget_bookmark();
        commands.insert_resource(visit.to(address.link(), None, visit.invitation.key.clone()));
    }
    if let Some((room, key)) = &guest.company.rematch
        && std::mem::take(&mut visit.wants_rematch)
    {
        let link = address.room(&room.id).link();
        commands.insert_resource(visit.to(link, Some(seat.player.clone()), key.clone()));
    }
}

/// Notes how far the player has watched, for the reveal that they come back to.
pub fn keep_bookmark<R: BoardView>(mut lobby: If<ResMut<Lobby>>, playback: Res<Playback<R>>) {
    let seen = playback.turn() as u32;
    if let Some(bookmark) = lobby.visit.bookmark.as_mut().filter(|it| it.seen < seen) {
        bookmark.seen = seen;
        // At worst, a turn is shown twice.
        let _ = bookmark.save();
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
    let is_new = std::mem::replace(&mut visit.chat_heard, last.number) < last.number;
    if visit.shows_panel {
        visit.chat_read = last.number;
    } else if is_new {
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
