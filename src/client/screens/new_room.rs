//! The dialog that makes a room on a server of the scenario being set up.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{
    Navigate,
    dialogs::{close, confirm, labelled},
    setup::Form,
};
use crate::{
    client::{
        Request, Screen, Step,
        launch::{self, Launching},
        platform::IS_BROWSER,
        rooms::{self, DAY},
        settings::Settings,
        ui::*,
    },
    files,
    net::{
        Invitation,
        protocol::{Create, LONG_TIMER},
    },
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
enum NewRoomIntent {
    Timer(u32),
    Listed(bool),
    Make,
}

#[derive(Resource, Default)]
struct NewRoom {
    /// In place of the one set up.
    timer: Option<u32>,
    is_listed: bool,
}

impl NewRoom {
    fn timer(&self, form: &Form) -> u32 {
        self.timer.unwrap_or_else(|| form.timer())
    }

    fn request(&self, form: &Form, settings: &Settings) -> Result<Request, files::Error> {
        let setup = form.setup();
        let create = Create {
            players: setup.players,
            edges: setup.edges,
            timer: Some(self.timer(form)),
            listed: self.is_listed,
            ..launch::portable(&form.source, &setup)?.into()
        };
        let first_seat = form.preview.header.seats.iter().find(|seat| !seat.is_scripted);
        let maker = Invitation {
            address: settings.server.clone(),
            player: first_seat.map(|seat| seat.name.clone()),
            name: settings.name(),
            ..default()
        };
        Ok(Request::MakeRoom(create, maker))
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<NewRoomIntent>().init_resource::<NewRoom>();
    app.add_systems(OnEnter(Screen::Setup), reset).add_systems(OnEnter(Screen::Editor), reset);
    let systems = (act.in_set(Step::Act), compose.in_set(Step::Compose));
    app.add_systems(Update, systems.run_if(resource_exists::<Form>));
}

fn reset(mut commands: Commands, mut fields: ResMut<Fields>) {
    fields.forget(FieldId::Name);
    fields.forget(FieldId::Server);
    commands.insert_resource(NewRoom::default());
}

fn act(
    mut intents: MessageReader<NewRoomIntent>,
    mut commands: Commands,
    (mut room, form, fields): (ResMut<NewRoom>, Res<Form>, Res<Fields>),
    (mut settings, mut dialogs): (ResMut<Settings>, ResMut<Dialogs>),
) {
    for &intent in intents.read() {
        settings.take_online_fields(&fields);
        match intent {
            NewRoomIntent::Timer(seconds) => room.timer = Some(seconds),
            NewRoomIntent::Listed(is_listed) => room.is_listed = is_listed,
            NewRoomIntent::Make if settings.server.is_empty() => dialogs.push(Dialog::Notice(
                "A room needs a server: give its address. Anyone can run one, with the command \"gridlock server\".".into(),
            )),
            NewRoomIntent::Make => match room.request(&form, &settings) {
                Ok(request) => commands.insert_resource(Launching::new(request)),
                Err(error) => dialogs.fail(error),
            },
        }
    }
}

fn compose(
    (room, form): (Res<NewRoom>, Res<Form>),
    (settings, dialogs): (Res<Settings>, Res<Dialogs>),
    launching: Option<Res<Launching>>,
    mut layers: ResMut<Layers>,
) {
    if dialogs.last() != Some(&Dialog::NewRoom) {
        return;
    }
    let timer = room.timer(&form);
    let timers = BTreeSet::from([0, 60, 180, DAY, 3 * DAY, form.timer()]);
    let timers = timers.into_iter().map(|seconds| (rooms::timer(seconds), seconds));
    let pace = match timer {
        0 => "Play at once or over days: anyone may leave and come back.",
        1..LONG_TIMER => "A live match: when the time is up, the orders count as they stand.",
        LONG_TIMER.. => "A match over days: the time runs whether or not anyone is connected.",
    };
    let doors = [("Invited only", false), ("Listed for all", true)];
    let no_server =
        note("No server? This window can host one match, for as long as it stays open.");
    let host_here = row([no_server.grow(), button("Host it here", Navigate::Show(Dialog::Host))]);
    let body = column([
        text("You take the first seat. In the room, you invite people or add bots."),
        labelled("Server", field(FieldId::Server, &settings.server)),
        labelled("Your name", field(FieldId::Name, &settings.name)),
        labelled("Who can come", choices(doors, &room.is_listed, NewRoomIntent::Listed)),
        labelled("Timer", choices(timers, &timer, NewRoomIntent::Timer)),
        labelled("", note(pace)),
    ])
    .with((!IS_BROWSER).then(|| host_here.gap(12.0)));
    let make = confirm("Make the room", NewRoomIntent::Make, launching.is_some());
    layers.dialog = Some(dialog("Play online", 660.0, [body.gap(10.0)], [close("Cancel"), make]));
}
