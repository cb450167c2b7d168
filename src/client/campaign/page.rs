//! What the campaign's screen shows, and how the player moves on from it.

use bevy::prelude::*;

use super::{
    Arrival,
    briefing::Briefing,
    interlude::Interlude,
    journey::Journey,
    map::{Chart, Painting},
};
use crate::{
    client::{Screen, launch::Install, ui::Dialogs},
    files::Error,
};

#[derive(Resource)]
pub struct Page {
    pub journey: Journey,
    pub chart: Chart,
    pub view: View,
}

pub enum View {
    Briefing(Briefing),
    Interlude(Interlude),
}

impl View {
    pub fn chapter(&self) -> usize {
        match self {
            Self::Briefing(briefing) => briefing.chapter,
            Self::Interlude(interlude) => interlude.chapter,
        }
    }

    /// A choice that has yet to be made comes before any battle.
    fn next(journey: &Journey, chapter: usize, assets: &AssetServer) -> Result<Self, Error> {
        let Journey { campaign, progress, .. } = journey;
        let is_open = |&earlier: &usize| !progress.open_choices(campaign, earlier).is_empty();
        if let Some(earlier) = (0..journey.next_chapter()).find(is_open) {
            return Interlude::new(journey, earlier, assets).map(Self::Interlude);
        }
        let chapter = chapter.min(journey.next_chapter()).min(campaign.chapters.len() - 1);
        Briefing::new(journey, chapter, assets).map(Self::Briefing)
    }
}

impl Page {
    pub fn install(journey: Journey, arrival: Arrival) -> Install {
        let painting = Painting::new(&journey.campaign);
        Box::new(move |world| {
            let (assets, next) = (world.resource::<AssetServer>().clone(), journey.next_chapter());
            let view = match arrival {
                Arrival::Victory(chapter) if chapter < next => {
                    Interlude::new(&journey, chapter, &assets).map(View::Interlude)
                }
                Arrival::Battle(chapter) => View::next(&journey, chapter, &assets),
                _ => View::next(&journey, next, &assets),
            };
            match view {
                Ok(view) => {
                    world.insert_resource(Self { journey, chart: painting.hang(&assets), view });
                    NextState::set_if_neq(&mut world.resource_mut(), Screen::Campaign);
                }
                Err(error) => {
                    world.resource_mut::<Dialogs>().fail(error);
                    NextState::set_if_neq(&mut world.resource_mut(), Screen::Title);
                }
            }
        })
    }

    pub fn show_briefing(&mut self, chapter: usize, assets: &AssetServer) -> Result<(), Error> {
        self.view = View::next(&self.journey, chapter, assets)?;
        Ok(())
    }

    pub fn consider(&mut self, choice: usize) {
        if let View::Interlude(interlude) = &mut self.view {
            interlude.considered = Some(choice);
        }
    }

    pub fn go_on(&mut self, assets: &AssetServer) -> Result<(), Error> {
        if let View::Interlude(interlude) = &self.view
            && let Some(choice) = interlude.choice()
        {
            let battle = self.journey.campaign.chapters[interlude.chapter].name.clone();
            self.journey.update(|progress| progress.choose(&battle, choice))?;
        }
        self.show_briefing(self.journey.next_chapter(), assets)
    }

    pub fn start_again(&mut self, assets: &AssetServer) -> Result<(), Error> {
        self.journey.start_again()?;
        self.show_briefing(0, assets)
    }
}
