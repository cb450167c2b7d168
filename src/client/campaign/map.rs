//! The map of progress: the land, the way across it, and a button on each battle.

use bevy::prelude::*;
use resvg::tiny_skia::{self, LineCap, Paint, PathBuilder, Stroke, StrokeDash};

use super::{CampaignIntent, journey::Journey, page::Page};
use crate::{
    client::{
        board::{Ground, centre},
        theme::{self, Art, texture, tiles::Surface},
        ui::*,
    },
    files::{Scenery, campaign::Campaign},
    grid::Cell,
};

/// Along the picture's longer side.
const PIXELS: u32 = 1400;
const BUTTON: f32 = 38.0;
/// The room for a battle's button and what goes with it.
const SPOT: Vec2 = Vec2::new(130.0, 150.0);

fn ground(Scenery { grid, terrains, palette }: &Scenery) -> Ground {
    let surfaces = Vec::from_iter(terrains.iter().map(|terrain| Surface::Drawn(terrain.look)));
    Ground::outdoors(grid, *palette, surfaces)
}

pub struct Chart {
    pub image: Handle<Image>,
    /// All that the image shows, in board units.
    area: Rect,
}

/// A chart that is not yet among the assets.
pub struct Painting(Image, Rect);

impl Painting {
    pub fn new(campaign: &Campaign) -> Self {
        let ground = ground(&campaign.scenery);
        let area = ground.tiled();
        let cell = (PIXELS / area.size().max_element() as u32).min(128);
        let mut picture = ground.paint(cell);

        let mut way = PathBuilder::new();
        for [from, to] in campaign.chapters.array_windows() {
            let (from, to) = (centre(from.at) - area.min, centre(to.at) - area.min);
            // A slight bend, as a road has.
            let bend = from.midpoint(to) + 0.14 * (to - from).perp();
            way.move_to(from.x, from.y);
            way.quad_to(bend.x, bend.y, to.x, to.y);
        }
        if let Some(way) = way.finish() {
            let scale = tiny_skia::Transform::from_scale(cell as f32, cell as f32);
            for (colour, width) in [(theme::INK, 0.24), (theme::TEXT, 0.14)] {
                let [red, green, blue, alpha] = colour.to_srgba().to_u8_array();
                let mut paint = Paint::default();
                paint.set_color_rgba8(red, green, blue, alpha);
                let dash = StrokeDash::new(vec![0.12, 0.32], 0.0);
                let stroke = Stroke { width, line_cap: LineCap::Round, dash, ..default() };
                picture.stroke_path(&way, &paint, &stroke, scale, None);
            }
        }
        Self(texture(&[picture]), area)
    }

    pub fn hang(self, assets: &AssetServer) -> Chart {
        Chart { image: assets.add(self.0), area: self.1 }
    }
}

/// As large as fits the `room`. The `leader` stands on the battle that is next.
pub fn widget(page: &Page, room: Vec2, leader: Option<Widget>) -> Widget {
    let Page { journey, chart, view } = page;
    let cell = (room / chart.area.size()).min_element();
    let place = |at: Cell| (centre(at) - chart.area.min) * cell - SPOT / 2.0;
    let spots = journey.campaign.chapters.iter().enumerate().map(|(index, chapter)| {
        let above =
            leader.clone().map(Widget::optional).filter(|_| index == journey.next_chapter());
        spot(journey, index, index == view.chapter(), above).at(place(chapter.at))
    });
    row([picture(chart.image.clone(), chart.area.size() * cell)]).with(spots)
}

fn spot(journey: &Journey, index: usize, is_selected: bool, above: Option<Widget>) -> Widget {
    let (chapter, is_reached) =
        (&journey.campaign.chapters[index], index <= journey.next_chapter());
    let button = button((index + 1).to_string(), CampaignIntent::Select(index));
    let button = button.pad(0.0, 0.0).width(BUTTON).height(BUTTON).rounded(BUTTON);
    let medals = chapter.medals.iter().map(|medal| {
        let is_earned = journey.progress.has_medal(&chapter.name, &medal.text());
        icon(Art::Medal, if is_earned { theme::ACCENT } else { theme::BORDER }, 15.0)
    });
    let name = text(&chapter.name).size(11.5).bold().one_line().optional();
    let label = column([name, row(medals).gap(1.0)]).centred().gap(0.0).pad(6.0, 2.0).clipped();
    let label = label.rounded(6.0).fill(theme::INK.with_alpha(0.88));
    let label = label.style(|node| node.max_width = px(SPOT.x));
    // The two halves keep the button in the middle.
    let half = |content: Option<Widget>| column(content).centred().grow().inert();
    column([
        half(above).style(|node| node.justify_content = JustifyContent::End),
        button.lit(is_selected).enabled(is_reached),
        half(is_reached.then_some(label))
            .style(|node| node.justify_content = JustifyContent::Start),
    ])
    .centred()
    .gap(1.0)
    .width(SPOT.x)
    .height(SPOT.y)
}
