//! Before a battle: the map of progress, the army, and what lies ahead.

use bevy::prelude::*;

use super::{
    CampaignIntent,
    journey::Journey,
    map,
    page::Page,
    story::{self, Cast},
};
use crate::{
    client::{
        Screen,
        screens::{Navigate, Thumbnail, page_head},
        tactics,
        theme::{self, Art},
        ui::*,
    },
    files::{
        Error,
        campaign::{Army, PLAYER},
    },
    rules::tactics::UnitId,
};

const PANEL_WIDTH: f32 = 380.0;
const PICTURE: Vec2 = Vec2::new(PANEL_WIDTH - 36.0, 160.0);
/// What the map leaves for the panel, the heading and the army.
const AROUND_THE_MAP: Vec2 = Vec2::new(PANEL_WIDTH + 48.0, 220.0);
/// The same on a compact screen, which leaves the army out.
const AROUND_THE_COMPACT_MAP: Vec2 = Vec2::new(PANEL_WIDTH + 24.0, 80.0);

pub struct Briefing {
    pub chapter: usize,
    army: Army,
    cast: Cast,
    picture: Thumbnail,
}

impl Briefing {
    pub fn new(journey: &Journey, chapter: usize, assets: &AssetServer) -> Result<Self, Error> {
        let cast = Cast::new(journey.stage(chapter)?, &journey.campaign.chapters[chapter]);
        let army = journey.progress.army_before(&journey.campaign, chapter);
        Ok(Self { chapter, army, picture: cast.picture(assets), cast })
    }

    /// For a window of that `size`.
    pub fn screen(&self, page: &Page, size: Vec2, layout: Layout) -> Widget {
        let journey = &page.journey;
        let (earned, all) = journey.medal_count();
        let tally =
            row([icon(Art::Medal, theme::ACCENT, 22.0), text(format!("{earned} of {all}")).bold()]);
        let again = icon_button(Art::Rotate, "Start again", Navigate::Show(Dialog::StartAgain));
        let head = page_head(&journey.campaign.name, Navigate::Go(Screen::Title))
            .with((all > 0).then_some(tally))
            .with([again.enabled(journey.next_chapter() > 0)]);
        let leader = self.army.members().iter().find(|member| member.is_leader);
        let leader = leader.and_then(|it| Some(self.cast.figure(self.cast.named(&it.name)?, 58.0)));
        let around = if layout.is_compact { AROUND_THE_COMPACT_MAP } else { AROUND_THE_MAP };
        let map = column([map::widget(page, size - around, leader)]).centred().grow();
        let left = column([head, map, self.company().optional()]).gap(10.0).pad(24.0, 16.0).grow();
        let left = left.when_compact(|it| it.gap(4.0).pad(12.0, 8.0));
        row([left, self.panel(journey)]).stretched().gap(0.0)
    }

    fn company(&self) -> Widget {
        let Cast { rules, looks } = &self.cast;
        let person = |unit: UnitId| {
            let is_named = rules.display_names.contains_key(&unit);
            let name = if is_named { rules.display_name(unit) } else { "Stand-in" };
            let lines =
                column([text(name).size(13.5).bold(), note(&rules.kind(unit).name).size(12.0)]);
            row([tactics::portrait(rules, looks, unit, 44.0), lines.gap(0.0).one_line()])
        };
        let own = rules.unit_ids().filter(|&unit| rules.owner(unit) == PLAYER);
        let people = row(own.map(person)).gap(14.0).wrapping().clipped();
        column([heading("Your company"), people.style(|node| node.max_height = px(102))]).gap(4.0)
    }

    fn panel(&self, journey: &Journey) -> Widget {
        let Journey { campaign, progress, .. } = journey;
        let chapter = &campaign.chapters[self.chapter];
        let told = campaign.told(&chapter.before, &self.army);
        let mut lines = Vec::from_iter(told.into_iter().map(|it| self.cast.line(it, 14.0)));
        lines.push(text(&self.cast.rules.header.description).size(14.0).bold());
        let fallen = Vec::from_iter(progress.fallen_in(&chapter.name));
        if !fallen.is_empty() {
            let words = format!(
                "Fell here: {}. Win it again and keep them alive, to have them back.",
                fallen.join(", ")
            );
            lines.push(note(words).colour(theme::DANGER));
        }
        let medals = chapter.medals.iter().map(|medal| {
            story::medal(medal.text(), progress.has_medal(&chapter.name, &medal.text()))
        });
        column([
            note(format!("Battle {} of {}", self.chapter + 1, campaign.chapters.len())),
            title(&chapter.name).size(24.0),
            self.picture.filling(PICTURE).optional(),
            scroll("story", lines).gap(9.0).pad(0.0, 4.0),
            column(medals).gap(1.0),
            self.buttons(journey),
        ])
        .pad(18.0, 14.0)
        .width(PANEL_WIDTH)
        .fill(theme::PANEL)
    }

    fn buttons(&self, journey: &Journey) -> Widget {
        let large = |button: Widget| button.size(18.0).primary().grow().height(52.0);
        let Some(battle) = journey.unfinished(self.chapter) else {
            let is_won = self.chapter < journey.next_chapter();
            let label = if is_won { "Fight it again" } else { "To battle" };
            return row([large(button(label, CampaignIntent::Fight))]);
        };
        let go_on = Navigate::Continue(battle.record.clone());
        row([
            button("Restart", CampaignIntent::Fight).height(52.0),
            large(button(format!("Continue, round {}", battle.round), go_on)),
        ])
    }
}
