//! "Is it fair?": the matches that `simulate` would play, beside the frames, and their results.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy::prelude::*;

use super::{Workbench, controls::small, scene::Stage};
use crate::{
    bots,
    client::{
        board::{Canvas, Layer, centre},
        launch::controller_name,
        pacing::Pace,
        platform,
        play::BoardView,
        theme::{self, Art},
        ui::*,
    },
    editor::{Page, Version},
    files::{self, AnyDraft, Document, Setup},
    report::{Observer, Statistics},
    rules::{
        BotKind, Controller, Effort, Header, Match, SeatId, Seed, reactor::Reactor,
        tactics::Tactics,
    },
};

/// Enough for a win rate to within seven points.
const GAMES: u64 = 200;
/// Always the same, so that a change in the results comes from a change in the scenario.
const FIRST_SEED: u64 = 1;
const BOTS: [BotKind; 3] =
    [BotKind::Greedy, BotKind::Search(Effort::Easy), BotKind::Search(Effort::Normal)];
/// How much more than its share of the wins a team may have in a fair battle.
const TOLERANCE: f64 = 0.1;
const FEWEST_FOR_A_VERDICT: u64 = 30;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct ChooseBot(BotKind);

#[derive(Resource)]
pub struct Fairness {
    /// In every seat, so that none has the better player.
    bot: BotKind,
    study: Option<Study>,
}

impl Default for Fairness {
    fn default() -> Self {
        Self { bot: BOTS[1], study: None }
    }
}

/// Dropping it stops the matches.
struct Study {
    of: Version,
    /// `None` if the draft cannot be played.
    header: Option<Header>,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    begun: AtomicU64,
    totals: Mutex<Statistics>,
}

impl Study {
    /// Saving or renaming changes nothing in the matches. It may mend a mistake, though.
    fn goes_on_with(&mut self, version: &Version) -> bool {
        let old = std::mem::replace(&mut self.of, version.clone());
        self.header.is_some() && old.plays_as(version)
    }
}

impl Progress {
    fn totals(&self) -> MutexGuard<'_, Statistics> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn follow(
    mut choices: MessageReader<ChooseBot>,
    (bench, mut fairness, mut pace): (Res<Workbench>, ResMut<Fairness>, ResMut<Pace>),
) {
    if let Some(&ChooseBot(bot)) = choices.read().last() {
        *fairness = Fairness { bot, study: None };
    }
    let version = bench.editor.current();
    fairness.study.take_if(|study| !study.of.is(version) && !study.goes_on_with(version));
    if fairness.study.is_none() && bench.editor.desk().page == Page::Fairness {
        let progress = Arc::<Progress>::default();
        let start = if let AnyDraft::Reactor(_) = *version.draft {
            start::<Reactor>
        } else {
            start::<Tactics>
        };
        let header =
            Document::parse(version.source()).and_then(|it| start(&it, fairness.bot, &progress));
        fairness.study = Some(Study { of: version.clone(), header: header.ok(), progress });
    }
    if let Some(study) = &fairness.study
        && Arc::weak_count(&study.progress) > 0
    {
        pace.wake_within(Duration::from_millis(250));
    }
}

fn start<R: BoardView>(
    scenario: &Document,
    bot: BotKind,
    progress: &Arc<Progress>,
) -> Result<Header, files::Error> {
    let game = Match::<R>::new(scenario.scenario::<R>(&Setup::default())?);
    // One core is left for the window.
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    for _ in 0..threads {
        let (game, progress) = (game.clone(), Arc::downgrade(progress));
        platform::spawn(async move || _ = play_matches(&game, bot, &progress).await);
    }
    Ok(game.rules().header().clone())
}

/// Until all have been begun, or nobody waits for them.
async fn play_matches<R: BoardView>(
    start: &Match<R>,
    bot: BotKind,
    progress: &Weak<Progress>,
) -> Option<()> {
    while let number @ ..GAMES = progress.upgrade()?.begun.fetch_add(1, Relaxed) {
        let (mut game, seed) = (start.clone(), Seed(FIRST_SEED + number));
        let mut statistics = Statistics::default();
        let mut observer = Observer::new(&**start.rules(), seed, &mut statistics);
        while !observer.has_seen_the_end(&game) {
            platform::make_way().await;
            progress.upgrade()?;
            game.play(&bots::turn(&game, seed, |_| Some(bot)), &mut observer).ok()?;
        }
        progress.upgrade()?.totals().merge(statistics);
    }
    Some(())
}

impl Fairness {
    /// For the top bar.
    pub fn label(&self) -> String {
        let Some(Study { header: Some(header), progress, .. }) = &self.study else {
            return Page::Fairness.name().into();
        };
        let totals = progress.totals();
        match Verdict::of(header, &totals) {
            _ if totals.games() < GAMES => format!("{} of {GAMES}", totals.games()),
            Verdict::Fair => "Looks fair".into(),
            Verdict::Favours(_) => "Unfair".into(),
            Verdict::TooEarly | Verdict::Drawn => "Undecided".into(),
        }
    }

    /// The map of deaths.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(study) = &self.study else { return };
        let totals = study.progress.totals();
        let most = totals.tally.deaths.values().copied().max().unwrap_or(1);
        for (&cell, &deaths) in &totals.tally.deaths {
            let share = (deaths as f32 / most as f32).sqrt();
            let heat = theme::ATTACK.mix(&theme::ALARM, share).with_alpha(0.25 + 0.65 * share);
            canvas.put(Layer::Trail, Art::Plate, centre(cell), 1.0, heat);
            if share > 0.5 {
                canvas.put(
                    Layer::Path,
                    Art::Skull,
                    centre(cell),
                    0.5 * share,
                    Color::WHITE.with_alpha(0.85),
                );
            }
        }
    }

    pub fn page(&self, stage: &Stage) -> Vec<Widget> {
        let name = |bot| controller_name(Controller::Bot(bot));
        let bots = BOTS.map(|bot| small(name(bot), ChooseBot(bot)).lit(bot == self.bot));
        let mut lines = vec![
            heading(Page::Fairness.name()),
            row([text("All played by").size(13.0)]).with(bots).gap(4.0),
        ];
        let Some(Study { header: Some(header), progress, .. }) = &self.study else {
            lines.push(
                text("Mend its problems first: it cannot be played yet.").colour(theme::DANGER),
            );
            return lines;
        };
        let totals = progress.totals();
        let games = totals.games();
        let bar = meter(games as f32 / GAMES as f32, theme::ACCENT)
            .grow()
            .height(10.0)
            .style(|it| it.flex_shrink = 1.0);
        lines.push(row([bar, note(format!("{games} of {GAMES} matches")).one_line()]));
        if games == 0 {
            return lines;
        }
        lines.push(Verdict::of(header, &totals).widget(header).size(17.0).bold());
        for seat in header.seat_ids() {
            lines.push(share(
                header.player(seat),
                totals.wins(Some(seat)),
                stage.livery(seat.index()).colour,
                &totals,
            ));
        }
        lines.push(share("Nobody", totals.wins(None), theme::MUTED, &totals));
        lines.extend(pace(&totals));
        lines.push(note("Bots are not people: try more than one, and play it yourself."));
        lines
    }
}

fn percent_of(totals: &Statistics, count: u64) -> String {
    format!("{:.0}%", 100.0 * totals.per_game(count))
}

enum Verdict {
    TooEarly,
    Drawn,
    Favours(SeatId),
    Fair,
}

impl Verdict {
    fn of(header: &Header, totals: &Statistics) -> Self {
        let is_first_of_team = |&seat: &SeatId| {
            header.seat_ids().find(|&it| header.team(it) == header.team(seat)) == Some(seat)
        };
        let teams = header.seat_ids().filter(is_first_of_team);
        let teams: Vec<_> = teams.map(|it| (totals.wins(Some(it)), it)).collect();
        let decided = totals.games() - totals.wins(None);
        let most_that_is_fair = 1.0 / teams.len() as f64 + TOLERANCE;
        match teams.iter().max() {
            _ if totals.games() < FEWEST_FOR_A_VERDICT => Self::TooEarly,
            _ if 2 * decided < totals.games() => Self::Drawn,
            Some(&(wins, seat)) if wins as f64 / decided as f64 > most_that_is_fair => {
                Self::Favours(seat)
            }
            _ => Self::Fair,
        }
    }

    fn widget(self, header: &Header) -> Widget {
        match self {
            Self::TooEarly => text("Too early to say").colour(theme::MUTED),
            Self::Drawn => text("Mostly, nobody wins").colour(theme::ACCENT),
            Self::Favours(seat) => {
                text(format!("It favours {}", header.player(seat))).colour(theme::DANGER)
            }
            Self::Fair => text("It looks fair").colour(theme::GOOD),
        }
    }
}

fn share(name: &str, wins: u64, colour: Color, totals: &Statistics) -> Widget {
    let [low, high] = totals.interval(wins).map(|share| 100.0 * share);
    let bar = meter(totals.per_game(wins) as f32, colour)
        .grow()
        .height(16.0)
        .style(|it| it.flex_shrink = 1.0);
    let name = row([text(name).size(13.5).bold().one_line()]).clipped().width(84.0);
    let all = row([name, bar, text(percent_of(totals, wins)).size(13.5).bold().width(40.0)]);
    all.hint(format!(
        "{wins} of {} matches: the true rate is likely to be {low:.0}% to {high:.0}%",
        totals.games()
    ))
}

fn pace(totals: &Statistics) -> Vec<Widget> {
    let line = |what: &str, figure: String| {
        row([note(what).grow(), text(figure).size(13.5).bold().one_line()])
    };
    let [short, usual, long] = [10, 50, 90].map(|percent| totals.length_at(percent));
    let has_battles = totals.tally.grid.is_some();
    let length = line(
        if has_battles { "Rounds" } else { "Turns" },
        format!("about {usual} ({short} to {long})"),
    );
    let mut lines = vec![heading("Pace"), length];
    if has_battles {
        let first =
            totals.pacing.first_contact().map_or("never".into(), |it| format!("round {it:.1}"));
        lines.push(line("First contact", first));
        lines.push(line("Quiet rounds", format!("{:.0}%", 100.0 * totals.quiet_share())));
        lines.extend(
            (!totals.tally.goals.is_empty()).then(|| heading("How often each goal is decided")),
        );
        lines.extend(
            totals.tally.goals.iter().map(|(goal, &fired)| line(goal, percent_of(totals, fired))),
        );
        lines.push(note("The board shows where units died: the redder, the more often."));
    }
    lines
}
