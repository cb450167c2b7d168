//! The Online screen: the player's own matches, a server's listed rooms, and invitations.

use bevy::prelude::*;

use super::{Bookmark, Games, entries, inquiry::Inquiry, words::sentence};
use crate::{
    client::{
        Request, Screen, Step,
        board::Ground,
        launch::Launching,
        pacing::Pace,
        platform::IS_BROWSER,
        screens::{Navigate, page_head},
        settings::Settings,
        theme::{self, Art},
        ui::*,
    },
    net::{Address, Invitation, LinkError, is_room_code, lobby, protocol::Listing},
    rules::{Ruleset, tactics::Tactics},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum PageIntent {
    Refresh,
    /// The invitation that has been typed.
    Accept,
    /// A room, by its link.
    Enter(String),
    Return(Bookmark),
    Forget(Bookmark),
    NewRoom,
}

/// The player is choosing a scenario in order to make a room of it.
#[derive(Resource)]
pub struct RoomWanted;

type Listed = Result<(Address, Vec<Listing>), LinkError>;

/// The listed rooms of the player's server.
#[derive(Resource, Default)]
struct Page(Inquiry<Listed>);

pub fn plugin(app: &mut App) {
    app.add_message::<PageIntent>();
    app.add_systems(OnEnter(Screen::Online), open).add_systems(OnExit(Screen::Online), close);
    for screen in [Screen::Title, Screen::Online, Screen::Match] {
        app.add_systems(OnEnter(screen), |mut commands: Commands| {
            commands.remove_resource::<RoomWanted>();
        });
    }
    let systems =
        (act.in_set(Step::Act), follow.in_set(Step::Follow), compose.in_set(Step::Compose));
    app.add_systems(Update, systems.run_if(in_state(Screen::Online)));
}

fn open(mut commands: Commands, mut fields: ResMut<Fields>) {
    for id in [FieldId::Name, FieldId::Server, FieldId::Invitation] {
        fields.forget(id);
    }
    commands.remove_resource::<Ground>();
    commands.insert_resource(Page::default());
}

fn close(mut commands: Commands, mut settings: ResMut<Settings>, fields: Res<Fields>) {
    settings.take_online_fields(&fields);
    commands.remove_resource::<Page>();
}

fn act(
    mut intents: MessageReader<PageIntent>,
    mut commands: Commands,
    (mut settings, fields): (ResMut<Settings>, Res<Fields>),
    (mut games, mut dialogs): (ResMut<Games>, ResMut<Dialogs>),
) {
    for intent in intents.read() {
        settings.take_online_fields(&fields);
        let guest = Invitation { name: settings.name(), ..default() };
        match intent {
            PageIntent::Refresh => {
                commands.insert_resource(Page::default());
                games.ask();
            }
            PageIntent::Accept => {
                let typed = fields.get(FieldId::Invitation);
                // A newcomer's first link also says where their friends play.
                if let Some(link) = room_link(typed).filter(|_| settings.server.is_empty()) {
                    settings.server = link.server();
                }
                match invited(typed, &settings.server, guest) {
                    Ok(invitation) => {
                        commands.insert_resource(Launching::new(Request::Enter(invitation, None)))
                    }
                    Err(why) => dialogs.push(Dialog::Notice(why.into())),
                }
            }
            PageIntent::Enter(link) => {
                let invitation = Invitation { address: link.clone(), ..guest };
                commands.insert_resource(Launching::new(Request::Enter(invitation, None)));
            }
            PageIntent::Return(Bookmark { link, player, .. }) => {
                let invitation =
                    Invitation { address: link.clone(), player: player.clone(), ..guest };
                commands.insert_resource(Launching::new(Request::Enter(invitation, None)));
            }
            PageIntent::Forget(bookmark) => {
                dialogs.clear();
                bookmark.forget();
                games.ask();
            }
            PageIntent::NewRoom => {
                commands.insert_resource(RoomWanted);
                commands.write_message(Navigate::Browse(Tactics::NAME));
            }
        }
    }
}

fn room_link(typed: &str) -> Option<Address> {
    Address::parse(typed).ok().filter(|address| address.room_id().is_some())
}

/// Where `typed` leads: a link by itself, and a code to a room of the `server`.
fn invited(typed: &str, server: &str, guest: Invitation) -> Result<Invitation, &'static str> {
    if room_link(typed).is_some() {
        Ok(Invitation { address: typed.into(), ..guest })
    } else if !is_room_code(typed) {
        Err("An invitation is a link, or a code of eight or nine letters and digits.\n\
             For a match that is hosted at an address of its own, choose Join a host.")
    } else if server.is_empty() {
        Err("A code belongs to one server. Fill in that server too, or ask for the link.")
    } else {
        Ok(Invitation { address: server.into(), code: Some(typed.into()), ..guest })
    }
}

fn follow(mut page: ResMut<Page>, settings: Res<Settings>, mut pace: ResMut<Pace>) {
    if settings.server.is_empty() {
        return;
    }
    page.0.follow(&mut pace, || {
        let server = Address::parse(&settings.server);
        async { Ok((server.clone()?, lobby::list(&server?).await?)) }
    });
}

fn compose(
    (page, games, settings): (Res<Page>, Res<Games>, Res<Settings>),
    launching: Option<Res<Launching>>,
    mut layers: ResMut<Layers>,
) {
    let head = page_head("Online", Navigate::Go(Screen::Title)).with([
        text("Your name").one_line(),
        field(FieldId::Name, &settings.name).width(190.0),
        button("Join a host", Navigate::Show(Dialog::JoinHost)).key('H'),
    ]);
    let join = match launching {
        Some(_) => button("Connecting...", PageIntent::Accept).enabled(false),
        None => button("Join", PageIntent::Accept),
    };
    let invited = column([
        heading("Invited? Paste the link, or type the code"),
        row([field(FieldId::Invitation, "").on_enter(PageIntent::Accept).grow(), join]),
    ]);
    let server = field(FieldId::Server, &settings.server).on_enter(PageIntent::Refresh);
    let refresh = icon_button(Art::Rotate, "Refresh", PageIntent::Refresh);
    let server = column([
        heading("Server"),
        row([server.grow(), if IS_BROWSER { refresh } else { refresh.key(Hotkey::F5) }]),
    ]);
    let new_room =
        button("New room", PageIntent::NewRoom).with_icon(Art::Swords).key('N').lit(true);
    let half = |top: Widget, name: Widget, list: Widget| {
        card([top, name.height(40.0), list]).gap(10.0).pad(16.0, 12.0).grow()
    };
    let own = half(invited, row([title("Your games").size(20.0)]), own_games(&games));
    let others = row([title("Open rooms").size(20.0).grow(), new_room]);
    let others = half(server, others, listed_rooms(&page, &settings));
    let halves = row([own, others]).stretched().gap(14.0).grow();
    layers.screen = column([head.gap(10.0), halves]).gap(14.0).pad(24.0, 16.0);
}

fn own_games(games: &Games) -> Widget {
    let (due, others): (Vec<_>, Vec<_>) = games.all.iter().partition(|game| game.is_due());
    let remark = games.all.is_empty().then(|| {
        note("A room in which you take a seat shows here until its match is over. Give your orders, leave, and come back when it is your move.")
    });
    scroll("games", due.into_iter().chain(others).map(entries::own_game)).with(remark)
}

fn listed_rooms(page: &Page, settings: &Settings) -> Widget {
    let remark = match &page.0.answer {
        _ if settings.server.is_empty() => note(
            "Type the address of a server above. Anyone can run one, with the command \"gridlock server\".",
        ),
        None => note("Asking the server..."),
        Some(Err(error)) => text(sentence(error)).size(13.0).colour(theme::DANGER),
        Some(Ok((_, rooms))) if rooms.is_empty() => {
            note("No room is listed here just now. Make one, and others will see it.")
        }
        Some(Ok((server, rooms))) => {
            return scroll("rooms", rooms.iter().map(|room| entries::listed_room(server, room)));
        }
    };
    scroll("rooms", [remark])
}
