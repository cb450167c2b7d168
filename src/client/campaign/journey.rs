//! A campaign with the player's progress in it, and the ways from there to a page or a battle.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{battle::Latest, page::Page};
use crate::{
    client::{
        Request, Screen,
        launch::{Install, Prepared},
        play::{Mode, Opening, Session},
        ui::{Dialog, Dialogs},
    },
    files::{
        Document, Error, Setup,
        campaign::{Attempt, Campaign, Progress, ProgressFile},
        disk, fresh_seed,
        record::{Loaded, Opened},
    },
    rules::tactics::Tactics,
};

/// Where the player comes to a campaign from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Outside,
    /// From that chapter's battle, without a win.
    Battle(usize),
    Victory(usize),
}

#[derive(Clone)]
pub struct Journey {
    /// The campaign's, or its name if it is built in.
    pub path: PathBuf,
    pub campaign: Arc<Campaign>,
    pub progress: Progress,
    file: ProgressFile,
    /// By chapter.
    unfinished: BTreeMap<usize, Unfinished>,
}

/// A battle that was left in the middle.
#[derive(Clone)]
pub struct Unfinished {
    pub record: PathBuf,
    pub round: u32,
}

/// A new player goes straight to a first battle that has no briefing.
pub async fn open(path: &Path, arrival: Arrival) -> Prepared {
    let mut journey = Journey::before_loading(path)?;
    if let Err(error) = journey.load() {
        return Ok(report_unreadable(error, journey));
    }
    journey.look_at_attempts()?;
    let is_new = journey.next_chapter() == 0 && journey.campaign.chapters[0].before.is_empty();
    if is_new && arrival == Arrival::Outside {
        return match journey.unfinished(0) {
            Some(battle) => Box::pin(Request::Continue(battle.record.clone()).prepare()).await,
            None => journey.fight(0),
        };
    }
    Ok(Page::install(journey, arrival))
}

fn report_unreadable(error: Error, Journey { path, file, .. }: Journey) -> Install {
    Box::new(move |world| {
        let message = error.message().into();
        world.resource_mut::<Dialogs>().push(Dialog::UnreadableProgress { message, file, path });
        if !world.contains_resource::<Session>() {
            NextState::set_if_neq(&mut world.resource_mut(), Screen::Title);
        }
    })
}

impl Journey {
    pub fn before_loading(path: &Path) -> Result<Self, Error> {
        let campaign = Arc::new(Document::open(path)?.campaign(&Setup::default())?);
        // It is opened again later, perhaps from another folder.
        let (path, file) = match disk::canonicalize(path).ok().filter(|it| disk::is_file(it)) {
            Some(path) => (path, ProgressFile::of(&campaign.name)?),
            None => (path.into(), ProgressFile::of_built_in()?),
        };
        Ok(Self { path, file, campaign, progress: default(), unfinished: default() })
    }

    fn load(&mut self) -> Result<(), Error> {
        self.progress = self.file.load()?;
        Ok(())
    }

    /// Makes a `change` to the progress, and saves it.
    pub fn update(&mut self, change: impl FnOnce(&mut Progress)) -> Result<(), Error> {
        self.progress = self.file.update(change)?;
        Ok(())
    }

    pub fn start_again(&mut self) -> Result<(), Error> {
        self.update(Progress::start_again)?;
        self.unfinished.clear();
        Ok(())
    }

    /// Finds the battles that are under way, and any win that a kill kept from being noted.
    fn look_at_attempts(&mut self) -> Result<(), Error> {
        let campaign = self.campaign.clone();
        for (index, chapter) in campaign.chapters.iter().enumerate() {
            let Some(record) = self.progress.latest_record(&chapter.name) else { continue };
            // It may have been deleted; and Past matches tells of one that is damaged.
            let Ok(loaded) = Opened::file(&record).and_then(Opened::load::<Tactics>) else {
                continue;
            };
            if loaded.game.outcome().is_none() {
                self.unfinished
                    .insert(index, Unfinished { record, round: loaded.game.next_turn() });
                continue;
            }
            let Some(victory) = campaign.recorded_victory(index, &loaded) else { continue };
            let mut credited = self.progress.clone();
            credited.add_victory(&chapter.name, &victory);
            if credited != self.progress {
                self.update(|progress| progress.add_victory(&chapter.name, &victory))?;
            }
        }
        Ok(())
    }

    pub fn unfinished(&self, chapter: usize) -> Option<&Unfinished> {
        self.unfinished.get(&chapter)
    }

    /// Once all are won, their number.
    pub fn next_chapter(&self) -> usize {
        self.progress.next_chapter(&self.campaign)
    }

    /// That chapter's battle, with the army that goes into it.
    pub fn stage(&self, chapter: usize) -> Result<Tactics, Error> {
        Ok(self.campaign.stage(chapter, &self.progress.army_before(&self.campaign, chapter))?)
    }

    pub fn note_attempt(&mut self, rules: &Tactics, record: Option<&Path>) -> Result<(), Error> {
        let attempt = Attempt::new(&self.path, rules, record);
        self.update(|progress| progress.begin(&rules.header.name, attempt))
    }

    pub fn fight(mut self, chapter: usize) -> Prepared {
        let rules = self.stage(chapter)?;
        let noted = self.note_attempt(&rules, None);
        let seats = rules.header.seats.iter().filter_map(|seat| seat.preferred).collect();
        let loaded = Loaded::<Tactics>::fresh(rules, fresh_seed(), seats);
        let mut opening = Opening::local(loaded, Mode::Local, None).saved(None);
        if let Err(error) = noted {
            opening
                .warnings
                .push(format!("{error}\nYou can fight this battle, but it will not count."));
        }
        let install = opening.install();
        Ok(Box::new(move |world| {
            world.insert_resource(Latest(self.path));
            install(world);
        }))
    }

    /// How many medals have been earned, and how many there are.
    pub fn medal_count(&self) -> (usize, usize) {
        let chapters = self.campaign.chapters.iter();
        let all = chapters.flat_map(|chapter| chapter.medals.iter().map(|it| (&chapter.name, it)));
        let earned = all.clone().filter(|(battle, it)| self.progress.has_medal(battle, &it.text()));
        (earned.count(), all.count())
    }
}
