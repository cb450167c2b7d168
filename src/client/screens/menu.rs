//! The first screen: every scenario, and the ways back into earlier matches.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Thumbnail, records::Records};
use crate::{
    client::{
        Screen, Step, launch,
        pacing::Pace,
        theme::{self, Art},
        ui::*,
    },
    files::{Document, Setup, Source, builtin, folders, printable},
    report::count,
};

const THUMBNAIL: Vec2 = Vec2::new(116.0, 74.0);

#[derive(Resource)]
struct Menu {
    shelves: Vec<(String, Vec<Entry>)>,
    last_played: Records,
}

struct Entry {
    intent: Intent,
    title: String,
    detail: String,
    thumbnail: Thumbnail,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), gather);
    app.add_systems(OnExit(Screen::Menu), |mut commands: Commands| {
        commands.remove_resource::<Menu>()
    });
    app.add_systems(Update, compose.in_set(Step::Compose).run_if(in_state(Screen::Menu)));
}

fn gather(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let mut entry = |path: PathBuf| match Source::scenario(&path)
        .and_then(|source| launch::preview(&source, &Setup::default()))
    {
        Ok(preview) => {
            let wraps = if preview.ground.margin > 0 { ", wraps" } else { "" };
            let detail = format!("{}{wraps}", count(preview.header.seats.len() as u64, "player"));
            let thumbnail = Thumbnail::new(&preview, 256, &mut images);
            (
                preview.ruleset,
                Entry {
                    intent: Intent::Choose(path),
                    title: preview.header.name,
                    detail,
                    thumbnail,
                },
            )
        }
        Err(_) => {
            let title = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            let thumbnail = Thumbnail::Emblem(Art::Bar, theme::DANGER);
            (
                "",
                Entry {
                    intent: Intent::Choose(path),
                    title,
                    detail: "Has errors".into(),
                    thumbnail,
                },
            )
        }
    };
    let mut shelves: Vec<(String, Vec<Entry>)> = Vec::new();
    for (ruleset, entry) in builtin::names().map(|name| entry(name.into())) {
        match shelves.last_mut().filter(|(name, _)| name == ruleset) {
            Some((_, entries)) => entries.push(entry),
            None => shelves.push((ruleset.into(), vec![entry])),
        }
    }
    if let Some((_, duels)) = shelves.last_mut() {
        let thumbnail = Thumbnail::Emblem(Art::Pawn, theme::ACCENT);
        duels.push(Entry {
            intent: Intent::NewPuzzle,
            title: "New puzzle".into(),
            detail: "Always winnable".into(),
            thumbnail,
        });
    }
    let is_library = |path: &PathBuf| Document::open(path).is_ok_and(|it| it.is_library());
    let own = folders::list("scenarios", "ron").into_iter().filter(|path| !is_library(path));
    let own: Vec<_> = own.map(|path| entry(path).1).collect();
    if !own.is_empty() {
        shelves.insert(0, ("Your scenarios".into(), own));
    }
    commands.insert_resource(Menu { shelves, last_played: Records::latest(1) });
}

fn compose(menu: Res<Menu>, mut pace: ResMut<Pace>, mut layers: ResMut<Layers>) {
    let wide = |button: Widget| button.height(38.0);
    let resume = match menu.last_played.so_far(&mut pace).first() {
        Some((path, Ok(summary))) if !summary.is_over => vec![
            wide(button("Continue", Intent::Continue(path.clone())).primary()),
            note(format!("{}. {}.", summary.title, summary.standing)),
        ],
        _ => Vec::new(),
    };
    let is_newcomer = resume.is_empty() && menu.last_played.is_complete();
    let emblem = [
        (Art::Body1, theme::DANGER),
        (Art::Move, theme::ACCENT),
        (Art::Body2, Color::srgb_u8(0x62, 0xb4, 0xff)),
    ];
    let side = column([
        row(emblem.map(|(art, colour)| icon(art, colour, 40.0))),
        title("GRIDLOCK").size(34.0).one_line(),
        note("Plan in secret. Then everything happens at once.").size(14.0),
        Widget::default().height(14.0),
    ])
    .with(resume)
    .with([
        wide(button("Learn to play", Intent::Choose("tutorial".into())).key('T').lit(is_newcomer)),
        wide(button("Past matches", Intent::Go(Screen::History)).key('P')),
        wide(button("Open a file", Intent::Show(Dialog::Open)).key('O')),
        wide(button("Join online", Intent::Show(Dialog::Join)).key('J')),
        note("To host, choose a scenario and then Host online."),
        spacer(),
        note("Tab and the arrow keys move, and Enter chooses."),
        wide(button("Quit", Intent::Quit).key('Q')),
    ]);
    let shelves = menu.shelves.iter().flat_map(|(name, entries)| {
        [heading(name).size(16.0), row(entries.iter().map(tile)).wrapping().stretched().gap(7.0)]
    });
    layers.screen = row([
        side.gap(10.0).pad(22.0, 24.0).width(246.0).fill(theme::PANEL),
        scroll("scenarios", shelves).gap(8.0).pad(14.0, 16.0),
    ])
    .stretched();
}

fn tile(entry: &Entry) -> Widget {
    let words = column([text(&entry.title).size(13.0).bold(), note(&entry.detail).size(12.0)])
        .gap(0.0)
        .width(THUMBNAIL.x);
    card([entry.thumbnail.widget(THUMBNAIL), words])
        .pad(6.0, 6.0)
        .gap(4.0)
        .role(Role::Button(entry.intent.clone(), None))
}
