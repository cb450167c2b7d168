//! The page's address. It says where to begin, and keeps up with the player, so that a reload comes
//! back to the same match or room.

use std::path::Path;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::{
    client::{
        Request, Screen, Step,
        launch::Launching,
        links::Place,
        pacing::Pace,
        play::{Lobby, Mode, Session},
        screens::{Form, Navigate},
        settings::Settings,
        ui::Dialogs,
    },
    engine::Core,
    files::{builtin, disk, folders},
    net::{Address, Invitation},
};

#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    /// Without a query or a fragment.
    fn pageAddress() -> String;
    fn fragment() -> String;
    fn setFragment(fragment: &str);
    fn setBeyondTitle(is_beyond: bool);
    /// Whether the browser's Back button has been pressed since the last call.
    fn takeBack() -> bool;
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, arrive).add_systems(Update, go_back.in_set(Step::Input));
    app.add_systems(Last, (offer_back, keep_up).chain().after(Core::Save));
}

pub fn link_to(place: &Place) -> String {
    format!("{}#{}", pageAddress(), place.fragment())
}

/// A room on the page's own server needs only its id.
fn place_of_room(link: &str) -> Option<Place> {
    let room = Address::parse(link).ok()?;
    let id = room.room_id()?;
    Some(Place::Room(if is_on_own_server(&room) { id } else { link }.into()))
}

fn is_on_own_server(room: &Address) -> bool {
    Address::parse(&pageAddress()).is_ok_and(|page| page.lobby() == room.lobby())
}

/// A link that opens the room in a browser, even if its server has no page.
pub fn invitation(link: &str) -> String {
    match Address::parse(link) {
        Ok(room) if is_on_own_server(&room) => link.into(),
        _ => link_to(&Place::Room(link.into())),
    }
}

fn arrive(mut commands: Commands, settings: Res<Settings>, mut dialogs: ResMut<Dialogs>) {
    let navigate = match Place::read(&fragment()) {
        Ok(None) => return,
        Err(error) => return dialogs.fail(error),
        Ok(Some(Place::BuiltIn(name))) => match builtin::named(&name) {
            Ok(source) => Navigate::Choose(source.name.into()),
            Err(error) => return dialogs.fail(error),
        },
        Ok(Some(Place::Scenario(file))) => Navigate::Choose(disk::take_in("linked.ron", file)),
        Ok(Some(Place::Match(file))) => Navigate::Choose(disk::take_in("linked.jsonl", file)),
        Ok(Some(Place::Saved(stem))) => match folders::data(&format!("matches/{stem}.jsonl")) {
            Ok(record) if disk::is_file(&record) => Navigate::Continue(record),
            // It has been deleted, or the address is from another browser.
            _ => return,
        },
        Ok(Some(room @ Place::Room(_))) => {
            let guest = Invitation { address: link_to(&room), name: settings.name(), ..default() };
            return commands.insert_resource(Launching::new(Request::Enter(guest, None)));
        }
    };
    commands.write_message(navigate);
}

fn go_back(dialogs: Res<Dialogs>, mut moves: MessageWriter<Navigate>, mut pace: ResMut<Pace>) {
    if takeBack() {
        moves.write(if dialogs.is_empty() { Navigate::Go(Screen::Title) } else { Navigate::Close });
        pace.keep_going();
    }
}

fn offer_back((screen, next): (Res<State<Screen>>, Res<NextState<Screen>>), dialogs: Res<Dialogs>) {
    if matches!(*next, NextState::Unchanged) {
        setBeyondTitle(*screen.get() != Screen::Title || !dialogs.is_empty());
    }
}

fn keep_up(
    (screen, next): (Res<State<Screen>>, Res<NextState<Screen>>),
    (session, lobby): (Option<Res<Session>>, Option<Res<Lobby>>),
    form: Option<Res<Form>>,
    (launching, dialogs): (Option<Res<Launching>>, Res<Dialogs>),
) {
    // If a link has failed, a reload tries it again.
    if launching.is_some() || !dialogs.is_empty() || !matches!(*next, NextState::Unchanged) {
        return;
    }
    let place = match (screen.get(), session, lobby, form) {
        (Screen::Match, _, Some(lobby), _) => place_of_room(&lobby.visit.invitation.address),
        // These may have come in the address, and are nowhere else.
        (Screen::Match, Some(session), ..) if session.mode == Mode::Watch => {
            return clear_unless("match=");
        }
        (Screen::Setup, .., Some(form)) if form.source.folder.is_some() => {
            return clear_unless("scenario=");
        }
        (Screen::Match, Some(session), ..) => {
            // Until its first order, a match has no record, and a reload may set it up again.
            let record = session.record.as_deref().filter(|record| disk::is_file(record));
            match record.and_then(Path::file_stem) {
                Some(stem) => Some(Place::Saved(stem.to_string_lossy().into())),
                None if fragment().starts_with("saved=") => None,
                None => return,
            }
        }
        (Screen::Setup, .., Some(form)) => Some(Place::BuiltIn(form.source.name.clone())),
        _ => None,
    };
    setFragment(&place.as_ref().map(Place::fragment).unwrap_or_default());
}

/// What the page came with is no longer what it shows.
pub fn clear() {
    setFragment("");
}

fn clear_unless(start: &str) {
    if !fragment().starts_with(start) {
        clear();
    }
}
