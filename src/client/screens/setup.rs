//! Before a match: the map, who sits where, the edges, the timer and the seed.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Thumbnail;
use crate::{
    client::{
        Request, Screen, Step,
        launch::{self, Launching, Preview},
        play::{Lobby, Watcher},
        theme::{self, Liveries},
        ui::*,
    },
    files::{self, Choices, Setup, Source, fresh_seed},
    grid::Edges,
    rules::{BotKind, Controller, Effort, Ruleset, reactor::Reactor, tactics::Tactics},
};

const CONTROLLERS: [(&str, Controller); 6] = [
    ("Person", Controller::Human),
    ("Random", Controller::Bot(BotKind::Random)),
    ("Greedy", Controller::Bot(BotKind::Greedy)),
    ("Easy", Controller::Bot(BotKind::Search(Effort::Easy))),
    ("Normal", Controller::Bot(BotKind::Search(Effort::Normal))),
    ("Hard", Controller::Bot(BotKind::Search(Effort::Hard))),
];

#[derive(Resource)]
struct Form {
    path: PathBuf,
    source: Source,
    setup: Setup,
    preview: Preview,
    thumbnail: Thumbnail,
    seats: Vec<Controller>,
    watcher: Option<Watcher>,
}

impl Form {
    fn new(
        path: &Path,
        setup: Setup,
        seats: &[Controller],
        images: &mut Assets<Image>,
    ) -> Result<Self, files::Error> {
        let source = Source::scenario(path)?;
        let preview = launch::preview(&source, &setup)?;
        let seat = |seat: crate::rules::SeatId| {
            seats
                .get(seat.index())
                .copied()
                .unwrap_or(launch::default_controller(&preview.header, seat))
        };
        Ok(Self {
            seats: preview.header.seat_ids().map(seat).collect(),
            thumbnail: Thumbnail::new(&preview, 768, images),
            watcher: Watcher::new(path.into(), source.clone(), Choices::default()),
            path: path.into(),
            source,
            setup,
            preview,
        })
    }

    fn choices(&self, fields: &Fields) -> Result<Choices, files::Error> {
        let seed = Some(fields.get(FieldId::Seed))
            .filter(|text| !text.is_empty())
            .map(str::parse)
            .transpose();
        let seed = seed.map_err(|_| {
            files::Error::new(format!(
                "the seed is a whole number from 0 to {}, or empty",
                u64::MAX
            ))
        })?;
        let names = self.preview.header.seats.iter().map(|seat| seat.name.clone());
        Ok(Choices {
            setup: self.setup,
            seed,
            seats: names.zip(self.seats.iter().copied()).collect(),
            record: None,
        })
    }

    fn apply(
        &mut self,
        intent: SetupIntent,
        fields: &Fields,
        images: &mut Assets<Image>,
    ) -> Result<Option<Request>, files::Error> {
        let mut setup = self.setup;
        match intent {
            SetupIntent::Seat(seat, controller) => self.seats[seat.index()] = controller,
            SetupIntent::Players(players) => setup.players = Some(players),
            SetupIntent::Edges(edges) => setup.edges = Some(edges),
            SetupIntent::Timer(seconds) => setup.planning_seconds = Some(seconds),
            SetupIntent::Start => {
                return Ok(Some(Request::Play(
                    self.path.clone(),
                    self.source.clone(),
                    self.choices(fields)?,
                )));
            }
            SetupIntent::Host => {
                let listen = fields.get(FieldId::Listen).parse();
                let listen = listen.map_err(|_| {
                    files::Error::new("write the address as IP:PORT, such as 127.0.0.1:7464")
                })?;
                let mut choices = self.choices(fields)?;
                if self.seats.iter().filter(|&&it| it == Controller::Human).count() < 2 {
                    choices.seats.clear();
                }
                return Ok(Some(Request::Host(self.source.clone(), choices, listen)));
            }
        }
        if setup != self.setup {
            *self = Self::new(&self.path, setup, &self.seats, images)?;
        }
        Ok(None)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (choose, adjust.run_if(in_state(Screen::Setup))).in_set(Step::Act));
    app.add_systems(Update, compose.in_set(Step::Compose).run_if(in_state(Screen::Setup)));
    app.add_systems(OnExit(Screen::Setup), |mut commands: Commands| {
        commands.remove_resource::<Form>()
    });
}

fn choose(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    fields: Res<Fields>,
    mut images: ResMut<Assets<Image>>,
    mut screen: ResMut<NextState<Screen>>,
    lobby: Option<Res<Lobby>>,
) {
    for intent in intents.read() {
        let path = match intent {
            Intent::Choose(path) => path.clone(),
            // File managers copy a path with quotes round it.
            Intent::ChooseTyped => fields.get(FieldId::Path).trim_matches(['"', '\'']).into(),
            Intent::NewPuzzle => format!("puzzle:{}", fresh_seed().0 % 1_000_000).into(),
            _ => continue,
        };
        // A file can be dropped on any screen.
        if lobby.as_deref().is_some_and(Lobby::is_hosting) {
            commands.insert_resource(Dialog::StopHosting);
            continue;
        }
        commands.remove_resource::<Dialog>();
        if path.extension().is_some_and(|it| it == "jsonl") {
            commands.insert_resource(Launching::new(Request::Watch(path)));
            continue;
        }
        match Form::new(&path, Setup::default(), &[], &mut images) {
            Ok(form) => {
                commands.insert_resource(form);
                NextState::set_if_neq(&mut screen, Screen::Setup);
            }
            Err(error) => commands.insert_resource(Dialog::Error(error.to_string())),
        }
    }
}

fn adjust(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    mut form: If<ResMut<Form>>,
    fields: Res<Fields>,
    mut images: ResMut<Assets<Image>>,
) {
    for intent in intents.read() {
        let Intent::Setup(intent) = *intent else { continue };
        match form.apply(intent, &fields, &mut images) {
            Ok(Some(request)) => commands.insert_resource(Launching::new(request)),
            Ok(None) => {}
            Err(error) => commands.insert_resource(Dialog::Error(error.to_string())),
        }
    }
}

fn compose(form: If<Res<Form>>, mut layers: ResMut<Layers>) {
    let Preview { ruleset, header, ground, .. } = &form.preview;
    let labelled =
        |label: Widget, options: Vec<Widget>| row([label.width(110.0)]).with(options).gap(5.0);
    let liveries = Liveries::new(header);
    let seats = header.seat_ids().map(|seat| {
        let name = row([badge(liveries.of(seat)), text(header.player(seat)).bold().grow()]);
        let options = CONTROLLERS.map(|(label, who)| {
            button(label, SetupIntent::Seat(seat, who)).lit(form.seats[seat.index()] == who)
        });
        labelled(name, options.into())
    });
    let players = (*ruleset == Reactor::NAME).then(|| {
        let option = |count: u8| {
            button(count.to_string(), SetupIntent::Players(count))
                .width(40.0)
                .lit(header.seats.len() == usize::from(count))
        };
        labelled(text("Players"), (2..=6).map(option).collect())
    });
    let is_solo = header.seats.len() == 1;
    let edges = (!is_solo).then(|| {
        let option = |(label, edges)| {
            button(label, SetupIntent::Edges(edges)).lit(ground.grid.edges() == edges)
        };
        labelled(
            text("Edges"),
            [("Bounded", Edges::Bounded), ("Wrapping", Edges::Wrap)].map(option).into(),
        )
    });
    let timer = (*ruleset == Tactics::NAME).then(|| {
        let chosen = header.planning_seconds.unwrap_or(0);
        let options = std::collections::BTreeSet::from([0, 15, 30, 60, 120, chosen])
            .into_iter()
            .map(|seconds| {
                button(
                    if seconds == 0 { "Off".into() } else { format!("{seconds} s") },
                    SetupIntent::Timer(seconds),
                )
                .lit(seconds == chosen)
            });
        labelled(text("Timer"), options.collect())
    });
    let seed = labelled(
        text("Seed"),
        vec![field(FieldId::Seed, "").width(200.0), note("Empty for a fresh one")],
    );
    let options = scroll("options", [heading("Who plays")].into_iter().chain(seats))
        .with([
            note("Easy, Normal and Hard look ahead. Several people can share this screen."),
            heading("Match"),
        ])
        .with(players.into_iter().chain(edges).chain(timer).chain([seed]));

    let changed = form.watcher.as_ref().is_some_and(Watcher::has_changed);
    let reload = changed.then(|| {
        button("The file has changed: reload", Intent::Choose(form.path.clone())).key('L').lit(true)
    });
    let size = if is_solo {
        (*ruleset).into()
    } else {
        format!("{ruleset}, {} x {}", ground.grid.width(), ground.grid.height())
    };
    let about = card([
        form.thumbnail.widget(Vec2::new(400.0, 300.0)),
        heading(size),
        scroll("briefing", [text(&header.description).size(15.0)]),
    ]);
    let page = column([
        row([button("Back", Intent::Go(Screen::Menu)).key(Hotkey::Esc), title(&header.name)])
            .gap(16.0),
        row([about.gap(10.0).width(426.0), card([options.gap(9.0)]).grow()])
            .stretched()
            .gap(14.0)
            .grow(),
        row(reload).with([
            spacer(),
            button("Host online", Intent::Show(Dialog::Host)).height(38.0).enabled(!is_solo),
            button("Start", SetupIntent::Start).primary().height(38.0).width(180.0),
        ]),
    ]);
    layers.screen =
        column([page.gap(14.0).width(1040.0).height(640.0)]).centred().fill(theme::BACKGROUND);
}
