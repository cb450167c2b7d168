//! Before a match: the map, who sits where, the edges, the timer and the seed.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{Navigate, page_head};
use crate::{
    client::{
        Request, Screen, Step,
        board::Canvas,
        launch::{self, Launching, Preview},
        platform::IS_BROWSER,
        play::Watcher,
        rooms::RoomWanted,
        settings::{LastSetup, Settings},
        sharing::{Means, Share},
        theme::{self, Art, Liveries},
        ui::*,
    },
    editor::Start,
    files::{self, Choices, Setup, Source},
    grid::Edges,
    rules::{Controller, Ruleset, SeatId, reactor::Reactor, tactics::Tactics},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SetupIntent {
    Seat(SeatId, Controller),
    Players(u8),
    Edges(Edges),
    Timer(u32),
    Start,
    Host,
}

#[derive(Resource)]
pub struct Form {
    path: PathBuf,
    pub source: Source,
    chosen: LastSetup,
    pub preview: Preview,
    watcher: Option<Watcher>,
}

fn setup(&LastSetup { players, edges, planning_seconds, .. }: &LastSetup) -> Setup {
    Setup { players, edges, planning_seconds, ..default() }
}

impl Form {
    fn new(path: &Path, chosen: LastSetup) -> Result<Self, files::Error> {
        Self::of(path, Source::scenario(path)?, chosen)
    }

    /// For what an editor has, to share it or make a room of it.
    pub fn unsaved(source: Source) -> Result<Self, files::Error> {
        Self::of(Path::new(""), source, default())
    }

    fn of(path: &Path, source: Source, chosen: LastSetup) -> Result<Self, files::Error> {
        let preview = launch::preview(&source, &setup(&chosen))?;
        let watcher = Watcher::new(path.into(), source.clone(), Choices::default());
        Ok(Self { path: path.into(), source, chosen, preview, watcher })
    }

    pub fn setup(&self) -> Setup {
        setup(&self.chosen)
    }

    /// In seconds; 0 for none.
    pub fn timer(&self) -> u32 {
        self.chosen.planning_seconds.or(self.preview.header.planning_seconds).unwrap_or(0)
    }

    fn controller(&self, seat: SeatId) -> Controller {
        let header = &self.preview.header;
        let chosen = self.chosen.seats.get(header.player(seat)).copied();
        chosen.unwrap_or_else(|| launch::default_controller(header, seat))
    }

    fn choices(&self, fields: &Fields) -> Result<Choices, files::Error> {
        let typed = Some(fields.get(FieldId::Seed)).filter(|text| !text.is_empty());
        let seed = typed.map(str::parse).transpose().map_err(|_| {
            files::Error::new(format!(
                "the seed is a whole number from 0 to {}, or empty",
                u64::MAX
            ))
        })?;
        let header = &self.preview.header;
        let seats = header.seat_ids().map(|it| (header.player(it).into(), self.controller(it)));
        Ok(Choices { setup: self.setup(), seed, seats: seats.collect(), record: None })
    }

    fn hosting(&self, fields: &Fields) -> Result<Request, files::Error> {
        let listen = fields.get(FieldId::Listen).parse();
        let listen = listen.map_err(|_| {
            files::Error::new("write the address as IP:PORT, such as 127.0.0.1:7464")
        })?;
        let mut choices = self.choices(fields)?;
        if choices.seats.iter().filter(|(_, who)| *who == Controller::Human).count() < 2 {
            choices.seats.clear();
        }
        Ok(Request::Host(self.source.clone(), choices, listen))
    }

    fn apply(
        &mut self,
        intent: SetupIntent,
        fields: &Fields,
    ) -> Result<Option<Request>, files::Error> {
        let mut chosen = self.chosen.clone();
        match intent {
            SetupIntent::Seat(seat, controller) => {
                self.chosen.seats.insert(self.preview.header.player(seat).into(), controller);
                return Ok(None);
            }
            SetupIntent::Timer(seconds) => {
                self.chosen.planning_seconds = Some(seconds);
                return Ok(None);
            }
            SetupIntent::Players(players) => chosen.players = Some(players),
            SetupIntent::Edges(edges) => chosen.edges = Some(edges),
            SetupIntent::Start => {
                let (path, source) = (self.path.clone(), self.source.clone());
                return Ok(Some(Request::Play(path, source, self.choices(fields)?)));
            }
            SetupIntent::Host => return self.hosting(fields).map(Some),
        }
        *self = Self::new(&self.path, chosen)?;
        Ok(None)
    }
}

pub fn plugin(app: &mut App) {
    let show = (draw.in_set(Step::Describe), compose.in_set(Step::Compose));
    app.add_message::<SetupIntent>().add_systems(Update, show.run_if(in_state(Screen::Setup)));
    app.add_systems(Update, adjust.in_set(Step::Act).run_if(resource_exists::<Form>));
    app.add_systems(OnExit(Screen::Setup), |mut commands: Commands| {
        commands.remove_resource::<Form>();
    });
}

pub fn open(
    In(path): In<PathBuf>,
    mut commands: Commands,
    (settings, mut fields): (Res<Settings>, ResMut<Fields>),
    (mut screen, mut dialogs): (ResMut<NextState<Screen>>, ResMut<Dialogs>),
) {
    let last = settings.setups.get(&*path.to_string_lossy()).cloned().unwrap_or_default();
    // The last choices may not suit a file that has changed since.
    match Form::new(&path, last).or_else(|_| Form::new(&path, default())) {
        Ok(form) => {
            dialogs.clear();
            fields.forget(FieldId::Seed);
            commands.insert_resource(form);
            NextState::set_if_neq(&mut screen, Screen::Setup);
        }
        // A campaign has nothing to set up.
        Err(_) if files::Document::open(&path).is_ok_and(|it| it.is_campaign()) => {
            super::play(&mut commands, path);
        }
        Err(error) => dialogs.fail(error),
    }
}

fn adjust(
    mut intents: MessageReader<SetupIntent>,
    mut commands: Commands,
    (mut form, fields, screen): (ResMut<Form>, Res<Fields>, Res<State<Screen>>),
    (mut settings, mut dialogs): (ResMut<Settings>, ResMut<Dialogs>),
) {
    for &intent in intents.read() {
        match form.apply(intent, &fields) {
            Ok(Some(request)) => commands.insert_resource(Launching::new(request)),
            Ok(None) => {
                settings.setups.insert(form.path.to_string_lossy().into(), form.chosen.clone());
            }
            Err(error) => dialogs.fail(error),
        }
    }
    if form.is_changed() && *screen == Screen::Setup {
        commands.insert_resource(form.preview.ground.clone());
    }
}

fn draw(form: Res<Form>, mut canvas: ResMut<Canvas>) {
    (form.preview.draw)(&mut canvas);
}

fn compose(form: Res<Form>, wanted: Option<Res<RoomWanted>>, mut layers: ResMut<Layers>) {
    let Preview { shelf, header, .. } = &form.preview;
    let has_changed = form.watcher.as_ref().is_some_and(Watcher::has_changed);
    let reload = button("The file has changed: reload", Navigate::Choose(form.path.clone()));
    let briefing = scroll("briefing", [text(&header.description)]);
    let briefing = briefing.snug().style(|node| node.max_height = px(96));
    // On the way to a room, its link would be taken for the invitation.
    let share = (IS_BROWSER && wanted.is_none()).then(|| {
        row([
            button("Share", Share::Scenario(Means::Link)).with_icon(Art::Link),
            icon_button(Art::Download, "Download", Share::Scenario(Means::File)),
        ])
    });
    let edit = Navigate::Edit(Start::Scenario(form.path.clone()));
    let edit = wanted.is_none().then(|| button("Edit", edit).with_icon(Art::Brush));
    // As wide as the name, so that the buttons go under one that leaves them no room.
    let head = page_head(&header.name, Navigate::Browse(shelf));
    let head = head.grow().style(|node| node.flex_basis = Val::Auto);
    let about = column([
        row([head, row(edit).with(share)]).wrapping(),
        spacer().role(Role::Backdrop),
        briefing,
    ])
    .with(has_changed.then(|| reload.key(Hotkey::F5).lit(true)));

    let online = button("Play online", Navigate::Show(Dialog::NewRoom));
    let main = |button: Widget| button.size(18.0).primary().grow().height(52.0);
    let (options, buttons) = if wanted.is_some() && header.seats.len() > 1 {
        let seats =
            format!("For {} players. You choose seats and bots in the room.", header.seats.len());
        (
            column([heading("A new room"), note(seats)]).with(board_options(&form)),
            row([main(online)]),
        )
    } else {
        let online = online.enabled(header.seats.len() > 1).height(52.0);
        (column(options(&form)), row([online, main(button("Start", SetupIntent::Start))]))
    };
    let options = column([scroll("options", [options.gap(8.0)]), buttons]);
    layers.screen = row([
        about.gap(12.0).pad(24.0, 16.0).grow().when_compact(|it| it.gap(6.0).pad(12.0, 8.0)),
        options
            .gap(10.0)
            .pad(18.0, 18.0)
            .width(462.0)
            .fill(theme::PANEL)
            .when_compact(|it| it.pad(12.0, 8.0)),
    ])
    .stretched()
    .gap(0.0);
}

fn labelled(label: &str, control: Widget) -> Widget {
    row([text(label).width(66.0), control.grow()])
}

fn board_options(form: &Form) -> Vec<Widget> {
    let Preview { ruleset, header, ground, .. } = &form.preview;
    let mut lines = Vec::new();
    if *ruleset == Reactor::NAME {
        let counts = (2..=6_u8).map(|count| (count.to_string(), count));
        let players = header.seats.len() as u8;
        lines.push(labelled("Players", choices(counts, &players, SetupIntent::Players)));
    }
    if header.seats.len() > 1 {
        let edges = [("Bounded", Edges::Bounded), ("Wrapping", Edges::Wrap)];
        lines.push(labelled("Edges", choices(edges, &ground.grid.edges(), SetupIntent::Edges)));
    }
    lines
}

fn options(form: &Form) -> Vec<Widget> {
    let Preview { ruleset, header, .. } = &form.preview;
    let liveries = Liveries::new(header);
    let mut lines = vec![heading("Who plays")];
    for seat in header.seat_ids() {
        let name = row([badge(liveries.of(seat)), text(header.player(seat)).bold().grow()]);
        let who =
            choices(Controller::TITLES, &form.controller(seat), |who| SetupIntent::Seat(seat, who));
        lines.push(column([name, who]).gap(3.0));
    }
    lines.push(note("Easy, Normal and Hard look ahead. Several people can share this screen."));
    lines.push(heading("Match"));
    lines.extend(board_options(form));
    if *ruleset == Tactics::NAME {
        let chosen = form.timer();
        let name = |seconds| if seconds == 0 { "Off".into() } else { format!("{seconds} s") };
        let times =
            BTreeSet::from([0, 15, 30, 60, 120, chosen]).into_iter().map(|it| (name(it), it));
        lines.push(labelled("Timer", choices(times, &chosen, SetupIntent::Timer)));
    }
    let seed = row([field(FieldId::Seed, "").width(170.0), note("Empty for a fresh one")]);
    lines.push(labelled("Seed", seed));
    lines
}
