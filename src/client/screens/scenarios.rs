//! A ruleset's scenarios, as cards to choose from.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{Navigate, page_head, thumbnail};
use crate::{
    client::{
        Screen, Step,
        board::Ground,
        launch::{self, Preview},
        pacing::Pace,
        settings::Settings,
        theme::{self, Art, Figurine, Model, Part},
        ui::*,
    },
    files::{self, Document, Setup, Source, builtin, folders, fresh_seed, printable},
    report::count,
    rules::{Ruleset, duel::Duel, reactor::Reactor, tactics::Tactics},
};

const PICTURE: Vec2 = Vec2::new(230.0, 132.0);
const PICTURE_PIXELS: u32 = 420;

#[derive(Resource)]
pub struct Shelf {
    ruleset: &'static str,
    /// Painting them takes a moment.
    reading: Option<Task<Vec<Read>>>,
    entries: Vec<Entry>,
    puzzle: PathBuf,
}

/// An entry, with the picture that has yet to become a texture.
type Read = (Entry, Option<Image>);

struct Entry {
    path: PathBuf,
    title: String,
    /// Its players and its size. `None` if it has errors.
    facts: Option<String>,
    idea: String,
    /// With its size in pixels.
    picture: Option<(Handle<Image>, Vec2)>,
}

fn preview(path: &Path) -> Result<Preview, files::Error> {
    launch::preview(&Source::scenario(path)?, &Setup::default())
}

impl Shelf {
    pub fn new(ruleset: &'static str) -> Self {
        let reading = AsyncComputeTaskPool::get().spawn(async move {
            let is_library = |path: &PathBuf| Document::open(path).is_ok_and(|it| it.is_library());
            let own = folders::list("scenarios", "ron").into_iter().filter(|it| !is_library(it));
            own.chain(builtin::names().map(PathBuf::from))
                .filter_map(|it| read(it, ruleset))
                .collect()
        });
        Self { ruleset, reading: Some(reading), entries: Vec::new(), puzzle: new_puzzle() }
    }
}

fn new_puzzle() -> PathBuf {
    format!("puzzle:{}", fresh_seed().0 % 1_000_000).into()
}

/// `None` if it is of another ruleset. One with errors is shown among the battles.
fn read(path: PathBuf, ruleset: &str) -> Option<Read> {
    let Ok(preview) = preview(&path) else {
        let title = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let idea = "Has errors. Click to see them.".into();
        let entry = Entry { path, title, facts: None, idea, picture: None };
        return (ruleset == Tactics::NAME).then_some((entry, None));
    };
    if preview.ruleset != ruleset {
        return None;
    }
    let Preview { header, ground, .. } = &preview;
    let mut facts = count(header.seats.len() as u64, "player");
    if ground.margin > 0 {
        facts += ", wraps";
    }
    let idea = header.description.split_inclusive(". ").next().unwrap_or_default().into();
    let image = (ruleset != Duel::NAME).then(|| thumbnail::paint(&preview, PICTURE_PIXELS));
    Some((
        Entry { path, title: header.name.clone(), facts: Some(facts), idea, picture: None },
        image,
    ))
}

/// The built-in to play after the one of that title: the next that has not been `beaten`, if any.
pub fn next(ruleset: &str, after: &str, beaten: &BTreeSet<String>) -> PathBuf {
    let title = |name: &str| preview(name.as_ref()).ok().filter(|it| it.ruleset == ruleset);
    let titled = builtin::names().filter_map(|name| Some((name, title(name)?.header.name)));
    let mut all: Vec<_> = titled.filter(|(name, _)| *name != "tutorial").collect();
    let following = all.iter().position(|(_, title)| title == after).map_or(0, |place| place + 1);
    all.rotate_left(following);
    match all.iter().find(|(_, title)| !beaten.contains(title)) {
        Some((name, _)) => name.into(),
        None if ruleset == Duel::NAME => new_puzzle(),
        None => all[0].0.into(),
    }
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

fn collect(mut shelf: ResMut<Shelf>, mut images: ResMut<Assets<Image>>, mut pace: ResMut<Pace>) {
    let Some(reading) = &mut shelf.reading else { return };
    pace.keep_going();
    let Some(read) = check_ready(reading) else { return };
    shelf.reading = None;
    for (entry, image) in read {
        let picture = image.map(|image| (image.size_f32(), images.add(image)));
        shelf.entries.push(Entry { picture: picture.map(|(size, it)| (it, size)), ..entry });
    }
}

fn compose(shelf: Res<Shelf>, settings: Res<Settings>, mut layers: ResMut<Layers>) {
    let is_beaten = |entry: &Entry| settings.beaten.contains(&entry.title);
    let mut cards: Vec<_> =
        shelf.entries.iter().map(|it| scenario_card(it, shelf.ruleset, is_beaten(it))).collect();
    if shelf.ruleset == Duel::NAME && shelf.reading.is_none() {
        let picture = icon(Art::Puzzle, theme::ACCENT, 72.0);
        let idea = "A fresh duel that can always be won.";
        cards.push(card_of(picture, "New puzzle", "1 player", idea, shelf.puzzle.clone()));
    }
    let beaten = shelf.entries.iter().filter(|entry| is_beaten(entry)).count();
    let tally = format!("{beaten} of {} beaten", shelf.entries.len());
    let tally = row([icon(Art::Trophy, theme::ACCENT, 20.0), text(tally).bold()]);
    let name = if shelf.ruleset == Tactics::NAME { "Battles" } else { shelf.ruleset };
    let head =
        page_head(name, Navigate::Go(Screen::Title)).with(shelf.reading.is_none().then_some(tally));
    let grid = column(cards).gap(10.0).style(|node| {
        node.display = Display::Grid;
        node.grid_template_columns =
            RepeatedGridTrack::px(GridTrackRepetition::AutoFill, PICTURE.x + 18.0);
        node.justify_content = JustifyContent::Center;
    });
    layers.screen = column([head.pad(24.0, 0.0), scroll("scenarios", [grid.pad(0.0, 8.0)])])
        .style(|node| node.padding.top = px(16));
}

fn scenario_card(entry: &Entry, ruleset: &str, is_beaten: bool) -> Widget {
    let fighter = |figurine, colour| figure(Model::Drawn(figurine), colour, Part::Whole, 112.0);
    let shown = match (&entry.picture, &entry.facts) {
        (_, None) => icon(Art::Warning, theme::DANGER, 64.0),
        // It covers the card's window, and what sticks out is cut off.
        (Some((image, size)), _) => picture(image.clone(), *size * (PICTURE / *size).max_element()),
        (None, _) => row([
            icon(Art::Street, Color::WHITE, PICTURE.x).height(PICTURE.y).at(Vec2::ZERO),
            fighter(Figurine::Survivor, theme::rgb(0x3b86e8)),
            fighter(Figurine::Zombie, Color::WHITE).mirrored(),
        ])
        .width(PICTURE.x)
        .height(PICTURE.y)
        .centred(),
    };
    let atoms = [(0xf2d335, 62.0, 30.0), (0xf2d335, 84.0, 52.0), (0xe0483e, 132.0, 58.0)];
    let atoms = atoms.map(|(hex, x, y)| icon(Art::Orb, theme::rgb(hex), 40.0).at(Vec2::new(x, y)));
    let shown = row([shown]).with(atoms.into_iter().filter(|_| ruleset == Reactor::NAME));
    let facts = entry.facts.as_deref().unwrap_or_default();
    let card = card_of(shown, &entry.title, facts, &entry.idea, entry.path.clone());
    let medal = row([icon(Art::Trophy, theme::INK, 15.0), text("Beaten").size(12.0).bold()]);
    let medal = medal.colour(theme::INK).gap(4.0).pad(7.0, 2.0).rounded(10.0).fill(theme::ACCENT);
    card.with(is_beaten.then(|| medal.at(Vec2::splat(13.0)).inert()))
}

fn card_of(picture: Widget, name: &str, facts: &str, idea: &str, path: PathBuf) -> Widget {
    let window = row([picture]).centred().width(PICTURE.x).height(PICTURE.y).clipped();
    let name = row([text(name).size(16.0).bold()]).clipped().grow();
    let head = row([name, note(facts).size(12.0)]).one_line();
    let idea = column([note(idea).size(12.5)]).height(46.0).clipped();
    card([window, head, idea])
        .pad(8.0, 8.0)
        .gap(4.0)
        .role(Role::Button(Navigate::Choose(path).into(), None))
}
