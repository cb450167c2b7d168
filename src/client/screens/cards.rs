//! The card that stands for a scenario.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Navigate, PUZZLES, Thumbnail};
use crate::{
    client::{
        launch::Preview,
        theme::{self, Art, Figurine, Liveries, Livery, Model, Part},
        ui::*,
    },
    files::{campaign::Campaign, printable},
    report::count,
    rules::{Ruleset, SeatId, duel::Duel, reactor::Reactor},
};

pub struct Card {
    pub opens: Navigate,
    pub title: String,
    facts: String,
    idea: String,
    pub cover: Cover,
    wraps: bool,
}

pub enum Cover {
    /// With the players whose atoms lie on it.
    Map(Thumbnail, Vec<Livery>),
    /// Shown whole, since every cell counts.
    Puzzle(Thumbnail),
    /// The survivor's colour, and the zombie's size against the survivor's.
    Street(Color, f32),
    Emblem(Art, Color),
}

impl Card {
    pub fn new(path: PathBuf, preview: &Preview, assets: &AssetServer) -> Self {
        let Preview { ruleset, shelf, header, ground, strengths, .. } = preview;
        let liveries = Liveries::new(header);
        let wraps = ground.margin > 0;
        let (facts, cover) = if let (Duel::NAME, &[own, zombie]) = (*ruleset, &strengths[..]) {
            let size = (zombie as f32 / own as f32).sqrt().clamp(0.8, 1.3);
            (
                format!("{own} hp against {zombie}"),
                Cover::Street(liveries.of(SeatId(0)).colour, size),
            )
        } else if *shelf == PUZZLES {
            (String::new(), Cover::Puzzle(Thumbnail::new(preview, 360, assets)))
        } else {
            let players = header.seat_ids().filter(|_| *ruleset == Reactor::NAME);
            let atoms = players.map(|seat| liveries.of(seat)).collect();
            let players = count(header.seats.len() as u64, "player");
            let facts = players + if wraps { ", wraps" } else { "" };
            (facts, Cover::Map(Thumbnail::new(preview, 560, assets), atoms))
        };
        let idea =
            header.description.split_inclusive(". ").next().unwrap_or_default().trim_end().into();
        // A puzzle has nothing to set up.
        let opens = if *shelf == PUZZLES { Navigate::Play(path) } else { Navigate::Choose(path) };
        Self { opens, title: header.name.clone(), facts, idea, cover, wraps }
    }

    pub fn campaign(path: PathBuf, campaign: &Campaign) -> Self {
        Self {
            opens: Navigate::Play(path),
            title: campaign.name.clone(),
            facts: count(campaign.chapters.len() as u64, "battle"),
            idea: campaign.description.clone(),
            cover: Cover::Emblem(Art::Medal, theme::ACCENT),
            wraps: false,
        }
    }

    pub fn faulty(path: PathBuf) -> Self {
        Self {
            title: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            opens: Navigate::Choose(path),
            facts: String::new(),
            idea: "Has errors. Click to see them.".into(),
            cover: Cover::Emblem(Art::Warning, theme::DANGER),
            wraps: false,
        }
    }

    /// For something that does not exist yet.
    pub fn fresh(opens: Navigate, art: Art, title: &str, idea: &str) -> Self {
        Self {
            opens,
            title: title.into(),
            facts: String::new(),
            idea: idea.into(),
            cover: Cover::Emblem(art, theme::ACCENT),
            wraps: false,
        }
    }

    /// With a picture of that `size`, and on it perhaps a `medal`.
    pub fn widget(&self, size: Vec2, medal: Option<(Art, &str, Color)>) -> Widget {
        let window = row(self.cover.widgets(size)).centred().width(size.x).height(size.y).clipped();
        // Out by one side, and in at the other.
        let seams = [0.0, size.x - 32.0].into_iter().filter(|_| self.wraps).map(|left| {
            let arrow =
                row([icon(Art::Flee, theme::TEXT, 22.0)]).centred().width(32.0).height(32.0);
            arrow.fill(theme::INK.with_alpha(0.8)).at(Vec2::new(left, size.y / 2.0 - 16.0))
        });
        let window = window.with(seams);
        let name = row([text(&self.title).size(16.0).bold()]).clipped().grow();
        let head = row([name, note(&self.facts).size(12.0)]).one_line();
        let idea =
            column([note(&self.idea).size(12.5)]).clipped().style(|node| node.max_height = px(46));
        let medal = medal.map(|(art, words, colour)| {
            let medal = row([icon(art, theme::INK, 15.0), text(words).size(12.0).bold()]).gap(4.0);
            medal.colour(theme::INK).pad(7.0, 2.0).rounded(10.0).fill(colour).at(Vec2::splat(13.0))
        });
        let card = card([window, head, idea]).with(medal);
        card.pad(8.0, 8.0).gap(4.0).role(Role::Button(self.opens.clone().into(), None))
    }
}

impl Cover {
    fn widgets(&self, room: Vec2) -> Vec<Widget> {
        match self {
            Self::Emblem(art, colour) => vec![icon(*art, *colour, 0.55 * room.y)],
            Self::Puzzle(map) => vec![map.within(room)],
            Self::Map(map, players) => {
                let atoms = players.iter().map(|livery| {
                    let orbit =
                        icon(Art::Orbit, livery.light(), 0.5 * room.y).turned(-0.5).at(Vec2::ZERO);
                    let atom = row([orbit, icon(Art::Orb, livery.colour, 0.26 * room.y)]);
                    atom.centred().width(0.5 * room.y).height(0.5 * room.y)
                });
                vec![map.filling(room).with(atoms)]
            }
            &Self::Street(colour, zombie) => {
                let fighter = |figurine, x: f32, side: f32| {
                    let corner = Vec2::new(x * room.x - side / 2.0, 0.94 * room.y - 0.85 * side);
                    figure(Model::Drawn(figurine), colour, Part::Whole, side).at(corner)
                };
                let street = icon(Art::Street, Color::WHITE, room.x).height(0.6 * room.x);
                vec![
                    street.at(Vec2::new(0.0, room.y - 0.6 * room.x)),
                    fighter(Figurine::Survivor, 0.25, 0.8 * room.y),
                    fighter(Figurine::Zombie, 0.74, 0.8 * room.y * zombie).mirrored(),
                ]
            }
        }
    }
}
