//! After a win: the story goes on, and the player makes a choice.

use bevy::prelude::*;

use super::{CampaignIntent, journey::Journey, story::Cast};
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
        campaign::{Army, Choice},
    },
    rules::words::joint_clause,
};

const SCENE: Vec2 = Vec2::new(680.0, 130.0);
const CARD_WIDTH: f32 = 246.0;
/// Four fit side by side.
const COMPACT_CARD_WIDTH: f32 = 222.0;

pub struct Interlude {
    pub chapter: usize,
    /// The place among the `offers` of the one that the player has clicked.
    pub considered: Option<usize>,
    /// Those who have come out of the battle.
    army: Army,
    cast: Cast,
    land: Thumbnail,
    offers: Vec<Offer>,
}

struct Offer {
    choice: Choice,
    /// The next battle, if it is taken.
    cast: Cast,
}

impl Interlude {
    pub fn new(journey: &Journey, chapter: usize, assets: &AssetServer) -> Result<Self, Error> {
        let Journey { campaign, progress, .. } = journey;
        let army = progress.army_after(campaign, chapter);
        let mut offers = Vec::new();
        for choice in progress.open_choices(campaign, chapter) {
            let mut changed = army.clone();
            changed.enlist(&choice.member);
            let next = campaign.stage(chapter + 1, &changed)?;
            let cast = Cast::new(next, &campaign.chapters[chapter + 1]);
            offers.push(Offer { choice: choice.clone(), cast });
        }
        let cast = Cast::new(journey.stage(chapter)?, &campaign.chapters[chapter]);
        Ok(Self { chapter, considered: None, army, land: cast.land(assets), cast, offers })
    }

    pub fn choice(&self) -> Option<&Choice> {
        Some(&self.offers.get(self.considered?)?.choice)
    }

    pub fn screen(&self, journey: &Journey) -> Widget {
        let Journey { campaign, progress, .. } = journey;
        let chapter = &campaign.chapters[self.chapter];
        let told = campaign.told(&chapter.after, &self.army);
        let mut story = vec![self.scene().optional()];
        story.extend(told.into_iter().map(|it| self.cast.line(it, 16.0)));
        let fallen = Vec::from_iter(progress.fallen_in(&chapter.name));
        if !fallen.is_empty() {
            let words = joint_clause(&fallen, "has fallen.")
                + " To have them back, win this battle again and keep them alive.";
            let words = text(words).colour(theme::DANGER).grow();
            story.push(row([icon(Art::Skull, theme::DANGER, 22.0), words]).gap(10.0));
        }
        let story = column(story).gap(12.0).width(SCENE.x);
        let mut body =
            vec![story.when_compact(|it| it.gap(4.0).style(|it| it.width = percent(92)))];
        if !self.offers.is_empty() {
            let cards = self.offers.iter().enumerate().map(|(place, it)| self.card(place, it));
            let cards = row(cards).gap(10.0).wrapping().centred().stretched();
            // If it were just as wide as its cards, rounding could push the last one out.
            let cards = cards.style(|node| node.width = percent(100));
            body.extend([heading("Choose one").size(19.0).optional(), cards]);
        } else if self.chapter + 1 == campaign.chapters.len() {
            body.push(ending(journey));
        }
        // Margins centre it while it is short, and still let it scroll from its top.
        let body =
            column(body).centred().gap(14.0).style(|it| it.margin = UiRect::vertical(auto()));
        let head = page_head(&format!("After {}", chapter.name), Navigate::Go(Screen::Title));
        let foot = row([self.button()]).centred().when_compact(|it| {
            it.style(|node| {
                (node.position_type, node.top, node.right) =
                    (PositionType::Absolute, px(6), px(12));
            })
        });
        column([head, scroll("interlude", [body]), foot])
            .pad(24.0, 16.0)
            .when_compact(|it| it.pad(12.0, 6.0))
    }

    /// The survivors, on the field that they have won.
    fn scene(&self) -> Widget {
        let members = self.army.members().iter().filter_map(|it| self.cast.named(&it.name));
        let figures = members.map(|unit| self.cast.figure(unit, 0.8 * SCENE.y));
        self.land.filling(SCENE).with(figures).gap(0.0)
    }

    fn button(&self) -> Widget {
        let label = match self.choice() {
            Some(choice) => deed(choice),
            None if self.offers.is_empty() => "To the map".into(),
            None => "Choose one".into(),
        };
        let button = button(label, CampaignIntent::GoOn).size(18.0).primary().height(52.0);
        let is_ready = self.offers.is_empty() || self.choice().is_some();
        button.enabled(is_ready).style(|node| node.min_width = px(260))
    }

    fn card(&self, place: usize, Offer { choice, cast }: &Offer) -> Widget {
        let Some(unit) = cast.named(&choice.member.name) else { return Widget::default() };
        let before = self.cast.named(&choice.member.name).filter(|_| !choice.recruits);
        let old = before.map(|unit| tactics::facts(&self.cast.rules, unit));
        let facts = tactics::facts(&cast.rules, unit).into_iter().map(|fact| {
            let is_new = old.as_ref().is_some_and(|old| !old.contains(&fact));
            let colour = if is_new { theme::GOOD } else { theme::TEXT };
            row([icon(fact.0, theme::MUTED, 14.0), text(fact.1).size(13.0).colour(colour).grow()])
        });
        let kind = match before {
            Some(unit) => {
                format!("from {} to {}", self.cast.rules.kind(unit).name, choice.member.kind)
            }
            None => choice.member.kind.clone(),
        };
        let names = column([text(deed(choice)).size(17.0).bold(), note(kind)]).gap(0.0).grow();
        let card = card([
            row([cast.figure(unit, 84.0), names]),
            column(facts).gap(1.0),
            note(&choice.say),
        ]);
        let card = card
            .width(CARD_WIDTH)
            .when_compact(|it| it.width(COMPACT_CARD_WIDTH))
            .role(Role::Button(CampaignIntent::Consider(place).into(), Hotkey::digit(place)));
        if self.considered == Some(place) {
            card.fill(theme::RAISED).outlined(theme::ACCENT)
        } else {
            card
        }
    }
}

fn ending(journey: &Journey) -> Widget {
    let (earned, all) = journey.medal_count();
    let medals = format!("{earned} of {all} medals. Any battle on the map can be fought again.");
    column([title("The End").size(40.0).colour(theme::ACCENT), text(medals)]).centred()
}

fn deed(choice: &Choice) -> String {
    format!("{} {}", if choice.recruits { "Recruit" } else { "Promote" }, choice.member.name)
}
