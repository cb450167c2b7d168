//! What briefings and interludes share: a staged battle's people, and what they say.

use bevy::prelude::*;

use crate::{
    client::{
        launch::Preview,
        play::Looks,
        screens::Thumbnail,
        tactics,
        theme::{self, Art, Part},
        ui::*,
    },
    files::campaign::{Chapter, Speech},
    rules::tactics::{Tactics, UnitId},
};

/// A battle as it would begin, which tells what everyone in it looks like.
pub struct Cast {
    pub rules: Tactics,
    pub looks: Looks,
}

impl Cast {
    pub fn new(rules: Tactics, chapter: &Chapter) -> Self {
        Self { looks: Looks::new(&rules, chapter.folder.as_deref()), rules }
    }

    pub fn picture(&self, assets: &AssetServer) -> Thumbnail {
        Thumbnail::new(&self.preview(), 700, assets)
    }

    /// The same with nobody on it.
    pub fn land(&self, assets: &AssetServer) -> Thumbnail {
        Thumbnail::new(&Preview { draw: Box::new(|_| {}), ..self.preview() }, 1000, assets)
    }

    fn preview(&self) -> Preview {
        Preview::new(self.rules.clone(), self.looks.clone())
    }

    pub fn named(&self, name: &str) -> Option<UnitId> {
        self.rules.unit_ids().find(|&unit| self.rules.display_name(unit) == name)
    }

    pub fn figure(&self, unit: UnitId, size: f32) -> Widget {
        let colour = self.looks.liveries.of(self.rules.owner(unit)).colour;
        figure(tactics::model(&self.rules, &self.looks, unit), colour, Part::Whole, size)
    }

    /// In text of that `size`.
    pub fn line(&self, Speech { who, say }: &Speech, size: f32) -> Widget {
        let Some(who) = who else { return text(say).size(size).colour(theme::MUTED) };
        let face =
            self.named(who).map(|it| tactics::portrait(&self.rules, &self.looks, it, 3.0 * size));
        let words = column([heading(who).size(size - 1.0), text(say).size(size)]).gap(0.0);
        row(face).with([words.grow()]).gap(10.0).style(|node| node.align_items = AlignItems::Start)
    }
}

pub fn medal(words: String, is_earned: bool) -> Widget {
    let (colour, ink) =
        if is_earned { (theme::ACCENT, theme::TEXT) } else { (theme::BORDER, theme::MUTED) };
    row([icon(Art::Medal, colour, 22.0), text(words).size(14.0).colour(ink).grow()])
}
