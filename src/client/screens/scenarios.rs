//! A shelf of scenarios, as cards to choose from.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    Navigate, PUZZLES,
    cards::{Card, Cover},
    page_head,
};
use crate::{
    client::{
        Screen, Step,
        board::Ground,
        editor::Workshop,
        launch::{self, Preview},
        pacing::Pace,
        platform,
        rooms::RoomWanted,
        settings::Settings,
        theme::{self, Art},
        ui::*,
    },
    editor::Start,
    files::{self, Document, Setup, Source, builtin, folders, fresh_seed},
    rules::{Ruleset, duel::Duel, reactor::Reactor, tactics::Tactics},
};

const PICTURE: Vec2 = Vec2::new(222.0, 128.0);
/// For a shelf of few.
const LARGE_PICTURE: Vec2 = Vec2::new(400.0, 200.0);

#[derive(Resource)]
pub struct Shelf {
    name: &'static str,
    /// Painting the cards takes a moment.
    reading: Option<Task<Vec<Card>>>,
    cards: Vec<Card>,
}

fn preview(path: &Path) -> Result<Preview, files::Error> {
    launch::preview(&Source::scenario(path)?, &Setup::default())
}

impl Shelf {
    /// If it `is_to_edit`, its cards open the editor.
    pub fn new(name: &'static str, is_to_edit: bool, assets: AssetServer) -> Self {
        let reading = AsyncComputeTaskPool::get().spawn(async move {
            let is_unwanted = |path: &PathBuf| {
                Document::open(path)
                    .is_ok_and(|it| it.is_library() || is_to_edit && it.is_campaign())
            };
            let own = folders::list("scenarios", "ron").into_iter().filter(|it| !is_unwanted(it));
            let built_in = builtin::names()
                .filter(|name| is_to_edit || builtin::on_offer().any(|it| it == *name));
            let mut cards = if is_to_edit { blanks(name) } else { Vec::new() };
            for path in own.chain(built_in.map(PathBuf::from)) {
                platform::make_way().await;
                let mut card = match preview(&path) {
                    Ok(preview) if preview.shelf == name => {
                        Card::new(path.clone(), &preview, &assets)
                    }
                    Err(_) if name == Tactics::NAME => campaign_or_faulty(path.clone()),
                    _ => continue,
                };
                if is_to_edit {
                    card.opens = Navigate::Edit(Start::Scenario(path));
                }
                cards.push(card);
            }
            if name == Duel::NAME {
                let idea = "A fresh duel that can always be won.";
                cards.push(Card::fresh(
                    Navigate::Choose(new_puzzle()),
                    Art::Puzzle,
                    "New puzzle",
                    idea,
                ));
            }
            cards
        });
        Self { name, reading: Some(reading), cards: Vec::new() }
    }
}

/// What an author can start from on that shelf, beside its scenarios.
fn blanks(shelf: &str) -> Vec<Card> {
    let card = |start, art, title, idea| Card::fresh(Navigate::Edit(start), art, title, idea);
    let generated = Start::Scenario(new_battle());
    match shelf {
        Tactics::NAME => vec![
            card(Start::Battle, Art::Brush, "Blank battle", "An empty field, and two players."),
            card(
                generated,
                Art::Dice,
                "Generated battle",
                "A fresh map and armies, to make your own.",
            ),
        ],
        Reactor::NAME => {
            vec![card(Start::Reactor, Art::Brush, "Blank board", "Add walls and atoms.")]
        }
        _ => Vec::new(),
    }
}

fn campaign_or_faulty(path: PathBuf) -> Card {
    match Document::open(&path).and_then(|document| document.campaign(&Setup::default())) {
        Ok(campaign) => Card::campaign(path, &campaign),
        Err(_) => Card::faulty(path),
    }
}

pub fn new_battle() -> PathBuf {
    generated("random")
}

fn new_puzzle() -> PathBuf {
    generated("puzzle")
}

/// With a seed that is short enough to pass on.
fn generated(generator: &str) -> PathBuf {
    format!("{generator}:{}", fresh_seed().0 % 1_000_000).into()
}

/// The built-in to play after the one of that title: the next that has not been `beaten`, if any.
pub fn next(shelf: &str, after: &str, beaten: &BTreeSet<String>) -> Option<PathBuf> {
    let title = |name: &str| preview(name.as_ref()).ok().filter(|it| it.shelf == shelf);
    let titled = builtin::on_offer().filter_map(|name| Some((name, title(name)?.header.name)));
    let mut all: Vec<_> = titled.collect();
    let following = all.iter().position(|(_, title)| title == after).map_or(0, |place| place + 1);
    all.rotate_left(following);
    let open = all.iter().find(|(_, title)| !beaten.contains(title));
    open.map(|(name, _)| name.into()).or_else(|| (shelf == Duel::NAME).then(new_puzzle))
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Scenarios), |mut commands: Commands| {
        commands.remove_resource::<Ground>();
    });
    app.add_systems(OnExit(Screen::Scenarios), |mut commands: Commands| {
        commands.remove_resource::<Shelf>();
    });
    let show = (collect, compose).chain().in_set(Step::Compose);
    app.add_systems(Update, show.run_if(in_state(Screen::Scenarios)));
}

fn collect(mut shelf: ResMut<Shelf>, mut pace: ResMut<Pace>) {
    let Some(reading) = &mut shelf.reading else { return };
    pace.keep_going();
    if let Some(cards) = check_ready(reading) {
        (shelf.reading, shelf.cards) = (None, cards);
    }
}

fn compose(
    (shelf, settings, layout): (Res<Shelf>, Res<Settings>, Res<Layout>),
    (wanted, workshop): (Option<Res<RoomWanted>>, Option<Res<Workshop>>),
    mut layers: ResMut<Layers>,
) {
    let is_beaten = |card: &Card| settings.beaten.contains(&card.title);
    let size = if shelf.cards.len() <= 4 && !layout.is_compact && workshop.is_none() {
        LARGE_PICTURE
    } else {
        PICTURE
    };
    let next = shelf.cards.iter().position(|card| !is_beaten(card));
    let done = if shelf.name == PUZZLES { "Solved" } else { "Beaten" };
    let medal = |place, card| match is_beaten(card) {
        _ if workshop.is_some() => None,
        true => Some((Art::Trophy, done, theme::ACCENT)),
        false => (next == Some(place)).then_some((Art::Play, "Play next", theme::TEXT)),
    };
    let cards =
        shelf.cards.iter().enumerate().map(|(place, card)| card.widget(size, medal(place, card)));
    let grid = column(cards).gap(10.0).pad(20.0, 8.0).style(|node| {
        node.display = Display::Grid;
        node.grid_template_columns =
            RepeatedGridTrack::px(GridTrackRepetition::AutoFill, size.x + 18.0);
        node.justify_content = JustifyContent::Center;
    });
    let beatable = shelf.cards.iter().filter(|card| !matches!(card.cover, Cover::Emblem(..)));
    let beaten = beatable.clone().filter(|card| is_beaten(card)).count();
    let tally = text(format!("{beaten} of {} {}", beatable.count(), done.to_lowercase())).bold();
    let tally =
        shelf.reading.is_none().then(|| row([icon(Art::Trophy, theme::ACCENT, 20.0), tally]));
    let name = if shelf.name == Tactics::NAME { "Battles" } else { shelf.name };
    let head = if workshop.is_some() {
        let shelves = [
            ("Battles", Tactics::NAME),
            (PUZZLES, PUZZLES),
            ("Reactor", Reactor::NAME),
            ("Duel", Duel::NAME),
        ];
        let open =
            button("Open a file", Navigate::Show(Dialog::Open)).with_icon(Art::Folder).key('O');
        let head = page_head("What will you start from?", Navigate::Go(Screen::Title));
        head.with([choices(shelves, &shelf.name, Navigate::Browse), open])
    } else if wanted.is_some() {
        let shelves = [("Battles", Tactics::NAME), ("Reactor", Reactor::NAME)];
        let head = page_head("What is played in your room?", Navigate::Go(Screen::Online));
        head.with([choices(shelves, &shelf.name, Navigate::Browse)])
    } else {
        page_head(name, Navigate::Go(Screen::Title)).with(tally)
    };
    let head = head.pad(24.0, 0.0);
    let unsaved = workshop.and_then(|it| it.unsaved_work());
    layers.screen = column([head, scroll("scenarios", unsaved).with([grid])])
        .style(|node| node.padding.top = px(16));
}
