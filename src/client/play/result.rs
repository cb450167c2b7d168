//! The result: who won and why, the best unit, strength over time, and each side's luck.

use bevy::prelude::*;

use super::{BoardView, Hero, Hud, Mode, PlayIntent, Playback, Session, Side};
use crate::{
    client::{
        Screen,
        cues::Cue,
        platform::IS_BROWSER,
        screens::Navigate,
        settings::Settings,
        sharing::{Means, Share},
        sound::Sound,
        theme::{self, Art, Part},
        ui::*,
    },
    engine::Game,
    report,
    rules::{Controller, Header, Outcome},
};

const CHART: Vec2 = Vec2::new(330.0, 110.0);
/// A longer match is sampled.
const MOST_POINTS: usize = 50;

/// What takes the place of the result's usual parts, for a match that belongs to something more.
#[derive(Default)]
pub struct Epilogue {
    /// In place of the chart.
    pub summary: Option<Widget>,
    /// The button that leads on from a victory.
    pub next: Option<Widget>,
    /// In place of the way to the menu.
    pub back: Option<Widget>,
    /// In place of the rematch on this machine.
    pub again: Option<Widget>,
}

/// What the result is to the people at the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Victory,
    Defeat,
    Draw,
    /// They only watched, or played against each other.
    Decided,
}

impl Ending {
    fn new(header: &Header, outcome: &Outcome, session: &Session) -> Self {
        let winners = session.own.iter().filter(|seat| outcome.winners.contains(seat)).count();
        if outcome.winners.is_empty() && header.seats.len() > 1 {
            Self::Draw
        } else if session.own.is_empty() {
            Self::Decided
        } else if winners == 0 {
            Self::Defeat
        } else if winners == session.own.len() {
            Self::Victory
        } else {
            Self::Decided
        }
    }
}

/// Once, when the end has been shown.
pub fn announce<R: BoardView>(
    (game, playback): (Res<Game<R>>, Res<Playback<R>>),
    (mut session, mut settings): (ResMut<Session>, ResMut<Settings>),
    mut cues: MessageWriter<Cue>,
) {
    let Some(outcome) = game.current().outcome() else { return };
    if !playback.is_live() || std::mem::replace(&mut session.has_announced_result, true) {
        return;
    }
    let header = game.referee.header();
    let ending = Ending::new(header, outcome, &session);
    cues.write(Cue::from(match ending {
        Ending::Victory | Ending::Decided => Sound::Victory,
        Ending::Defeat => Sound::Defeat,
        Ending::Draw => Sound::Draw,
    }));
    let people = game.controllers().iter().filter(|&&it| it == Controller::Human).count();
    if ending == Ending::Victory && session.mode == Mode::Local && people == session.own.len() {
        settings.beaten.insert(header.name.clone());
    }
}

pub fn compose<R: BoardView>(
    (game, playback, session): (Res<Game<R>>, Res<Playback<R>>, Res<Session>),
    fields: Res<Fields>,
    (mut hud, mut layers): (ResMut<Hud>, ResMut<Layers>),
) {
    let Some(outcome) = game.current().outcome() else { return };
    // It would take the rest of a line of chat for its own keys.
    if !playback.is_live() || !session.shows_result || fields.has_focus(FieldId::Chat) {
        return;
    }
    let (rules, header) = (game.current().rules(), game.referee.header());
    let ending = Ending::new(header, outcome, &session);
    let sides = rules.sides(playback.state(), &session.looks.liveries);
    let praised = match ending {
        Ending::Victory | Ending::Defeat => session.own.clone(),
        Ending::Decided => outcome.winners.clone(),
        Ending::Draw => header.seat_ids().collect(),
    };
    let hero = rules.hero(&playback.turns, &praised, &session.looks);
    let turns = report::count(game.current().turns_played(), &R::TURN.to_lowercase());
    let Epilogue { summary, next, back, again } = std::mem::take(&mut hud.epilogue);
    let stands_alone = summary.is_none() && back.is_none();
    let figures = summary.unwrap_or_else(|| {
        column([
            heading(format!("{} over {turns}", R::STRENGTH)),
            chart(&playback.strengths, &sides),
            column(sides.iter().map(|side| legend(side, &playback))).gap(1.0),
        ])
    });
    let next = next.unwrap_or_else(|| {
        button("Next battle", Navigate::Next { shelf: rules.shelf(), after: header.name.clone() })
    });
    let back = back.unwrap_or_else(|| button("Menu", Navigate::Go(Screen::Title)).key('Q'));
    let seed = match game.referee.seed() {
        Some(_) if game.referee.history().is_rewound() => " Rewound on the way.".into(),
        Some(seed) if stands_alone => format!(" Seed {seed}."),
        _ => String::new(),
    };
    let figures = [
        row(hero.map(|hero| portrait(hero, &session))).with([figures]).centred().gap(24.0),
        note(format!("{}.{seed}", header.name)).size(12.0),
    ];
    let figures = scroll("result", figures).snug().gap(10.0);
    let body = column([figures, buttons(ending, session.mode, back, again, next)]);
    let body = body.grow().snug().when_compact(|it| it.gap(4.0).pad(16.0, 8.0));
    let verdict = report::verdict(header, outcome);
    let cause = report::ending(game.current(), outcome);
    let all = card([headline(ending, verdict, cause), body.gap(10.0).pad(22.0, 14.0)]);
    layers.dialog =
        Some(all.pad(0.0, 0.0).gap(0.0).width(660.0).style(|node| node.max_height = percent(98)));
}

fn headline(ending: Ending, verdict: String, cause: String) -> Widget {
    let (name, art, fill, ink) = match ending {
        Ending::Victory => ("Victory", Art::Trophy, theme::ACCENT, theme::INK),
        Ending::Defeat => ("Defeat", Art::Skull, theme::rgb(0x5a1a1c), theme::TEXT),
        Ending::Draw => ("Draw", Art::Swords, theme::RAISED, theme::TEXT),
        Ending::Decided => (verdict.as_str(), Art::Trophy, theme::ACCENT, theme::INK),
    };
    let (size, why) = match ending {
        Ending::Decided => (30.0, cause),
        _ => (46.0, format!("{verdict}. {cause}")),
    };
    let emblem = column([icon(art, ink, 48.0)]).centred().width(96.0).height(96.0);
    let wreath = (fill == theme::ACCENT).then(|| icon(Art::Laurel, ink, 96.0).at(Vec2::ZERO));
    let words = column([title(name).size(size), text(why)]).gap(0.0).colour(ink).grow();
    let band = row([emblem.with(wreath), words]).gap(18.0).pad(22.0, 10.0).fill(fill);
    band.when_compact(|it| it.pad(22.0, 0.0))
        .style(|node| node.border_radius = BorderRadius::top(px(7)))
}

fn portrait(Hero { model, seat, name, deeds }: Hero, session: &Session) -> Widget {
    let livery = session.looks.liveries.of(seat);
    let glow = icon(Art::Rays, livery.light().with_alpha(0.35), 130.0).at(Vec2::ZERO);
    let shown = row([glow, figure(model, livery.colour, Part::Whole, 130.0)]);
    column([heading("Best unit"), shown, text(name).bold(), note(deeds)])
        .gap(1.0)
        .centred()
        .width(200.0)
}

fn legend<R: BoardView>(side: &Side, playback: &Playback<R>) -> Widget {
    let attempts = playback.turns.iter().flat_map(|turn| &turn.account.attempts);
    let (mut expected, mut hits) = (0.0, 0_u32);
    for attempt in attempts.filter(|attempt| Some(attempt.seat) == side.seat) {
        expected += attempt.chance;
        hits += u32::from(attempt.hit);
    }
    let luck = (expected > 0.0).then(|| {
        let surplus = f64::from(hits) - expected;
        note(format!("Luck {surplus:+.1}: {}, {expected:.1} expected", report::count(hits, "hit")))
    });
    let name = row([text(&side.name).size(13.0).bold()]).clipped().grow();
    row([badge(side.livery), name]).with(luck).one_line()
}

fn buttons(
    ending: Ending,
    mode: Mode,
    back: Widget,
    again: Option<Widget>,
    next: Widget,
) -> Widget {
    let label = if ending == Ending::Defeat { "Try again" } else { "Rematch" };
    let leads_on = ending == Ending::Victory && mode == Mode::Local;
    let here =
        || button(label, PlayIntent::Rematch).key('R').lit(!leads_on).enabled(mode != Mode::Online);
    let share = button("Share", Share::Match(Means::Link)).with_icon(Art::Link);
    row([back, button("Review", PlayIntent::ShowResult(false)).key(Hotkey::Esc)])
        .with(IS_BROWSER.then_some(share))
        .with([spacer(), again.unwrap_or_else(here)])
        // Not Enter, which a player who has been ending turn after turn presses without looking.
        .with(leads_on.then(|| next.key('N').lit(true)))
        .gap(8.0)
}

fn chart(strengths: &[Vec<u64>], sides: &[Side]) -> Widget {
    let most = strengths.iter().flatten().copied().max().unwrap_or(0).max(1);
    let steps = (strengths.len() - 1).clamp(1, MOST_POINTS);
    let point = |side: usize, step: usize| {
        let strength = strengths[step * (strengths.len() - 1) / steps][side];
        CHART * Vec2::new(step as f32 / steps as f32, 1.0 - strength as f32 / most as f32)
    };
    let mut lines = Vec::new();
    for (side, Side { livery, .. }) in sides.iter().enumerate() {
        for step in 0..steps {
            let (from, to) = (point(side, step), point(side, step + 1));
            let size = Vec2::new(from.distance(to) + 2.0, 3.0);
            let line =
                Widget::default().width(size.x).height(size.y).rounded(1.5).fill(livery.colour);
            lines.push(line.at(from.midpoint(to) - size / 2.0).turned((to - from).to_angle()));
        }
        lines.push(icon(livery.shape, livery.colour, 14.0).at(point(side, steps) - 7.0));
    }
    let scale = column([note(most.to_string()), spacer(), note("0")]).size(12.0).one_line();
    let chart = row([scale.width(32.0), column(lines).width(CHART.x).height(CHART.y)]);
    chart.stretched().pad(10.0, 10.0).fill(theme::INK).rounded(6.0)
}
