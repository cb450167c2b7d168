//! Choosing a move: what each would bring, and the solver's hint.

use bevy::{
    prelude::*,
    tasks::{Task, futures::check_ready},
};
use serde::{Deserialize, Serialize};

use super::{ZOMBIE, action_board::symbol_art, street::STREET};
use crate::{
    client::{
        board::{BoardInput, Canvas, Cursor, Layer, Viewport, centre},
        pacing::Pace,
        play::{Hud, Playback, Session},
        theme::{self, Art},
        thinking::{self, Question},
        ui::*,
    },
    engine::Game,
    grid::Cell,
    report::{Report, count},
    rules::{
        Match,
        duel::{Action, Choice, Duel, Fight, Move, Symbol},
    },
};

#[derive(Serialize, Deserialize)]
pub struct SolveDuel;

#[derive(Serialize, Deserialize)]
pub struct Hint {
    words: String,
    /// The cell to jump to.
    best: Option<(u16, u16)>,
}

impl Question<Duel> for SolveDuel {
    type Answer = Hint;

    fn answer(self, game: &Match<Duel>) -> Hint {
        let unmarked = |words| Hint { words, best: None };
        let best = match game.rules().solve(game.state()) {
            Ok(Some(best)) => best,
            Ok(None) => return unmarked(
                "The duel cannot be won from here. Step back, and play on from an earlier turn."
                    .into(),
            ),
            Err(limit) => return unmarked(format!("No hint: {limit}.")),
        };
        let (hp, turns) = (count(best.hp, "hit point"), count(best.line.len() as u64, "turn"));
        let (choice, Cell { x, y }) = (name(game.rules(), best.line[0]), best.line[0].to);
        let words =
            format!("Best: the marked cell, then \"{choice}\". That wins with {hp} in {turns}.");
        Hint { words, best: Some((x, y)) }
    }
}

/// It lasts only as long as the position that it is about.
#[derive(Resource, Default)]
pub struct Chooser {
    fight: Option<Fight>,
    /// A cell that has been clicked and offers several choices.
    cell: Option<Cell>,
    solving: Option<Task<Hint>>,
    hint: Option<Hint>,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum DuelIntent {
    Play(Move),
    /// Put the choice off.
    Cancel,
    /// Not `Suggest`, because the solver also knows when there is no way to win.
    Hint,
}

pub fn choose_move(
    (mut intents, mut inputs): (MessageReader<DuelIntent>, MessageReader<BoardInput>),
    (mut game, session): (ResMut<Game<Duel>>, Res<Session>),
    mut chooser: ResMut<Chooser>,
    (mut toast, mut pace): (ResMut<Toast>, ResMut<Pace>),
) {
    let (rules, fight) = (game.current().rules().clone(), *game.current().state());
    if chooser.fight != Some(fight) || session.is_added() {
        *chooser = Chooser { fight: Some(fight), ..default() };
    }
    if let Some(task) = &mut chooser.solving {
        pace.keep_going();
        chooser.hint = check_ready(task);
        chooser.solving = chooser.solving.take().filter(|_| chooser.hint.is_none());
    }
    let mut intents: Vec<_> = intents.read().copied().collect();
    for &input in inputs.read() {
        match input {
            BoardInput::Click { cell, is_secondary: false, .. } if session.active.is_some() => {
                if rules.moves(&fight).filter(|it| it.to == cell).count() > 1 {
                    chooser.cell = Some(cell);
                } else {
                    intents.push(DuelIntent::Play(Move { to: cell, choose: None }));
                }
            }
            _ => {}
        }
    }
    let Some(seat) = session.active else { return };
    for intent in intents {
        match intent {
            DuelIntent::Play(step) => {
                chooser.cell = None;
                toast.clear();
                game.submit(seat, step).unwrap_or_else(|why| toast.refuse(why));
            }
            DuelIntent::Cancel => chooser.cell = None,
            DuelIntent::Hint => chooser.solving = Some(thinking::ask(&game.referee, SolveDuel)),
        }
    }
}

fn name(rules: &Duel, step: Move) -> String {
    match (step.choose, rules.action(step.to)) {
        (Some(Choice::Closer), _) => "Closer".into(),
        (Some(Choice::Away), _) => "Away".into(),
        (Some(Choice::Equip(weapon)), _) => format!("Equip the {}", rules.weapon_name(weapon)),
        (Some(Choice::Use(item)), _) => format!("Use the {}", rules.item_name(item)),
        (None, Some(Action::Attack)) => "Attack".into(),
        (None, Some(Action::Kick)) => "Kick".into(),
        (None, _) => "Do nothing".into(),
    }
}

/// What the move would bring, as the rules themselves tell it.
fn outcome(rules: &Duel, fight: Fight, step: Move) -> Widget {
    let mut events = Vec::new();
    let after = rules.after(fight, step, &mut events);
    let story: Vec<_> = events.iter().skip(1).map(|event| rules.narrate(event)).collect();
    let (ending, colour) = match (after.zombie_hp, after.hp) {
        (0, _) => (" You win!", theme::GOOD),
        (_, 0) => (" You die.", theme::DANGER),
        _ => ("", theme::TEXT),
    };
    note(story.join(" ") + ending).colour(colour)
}

pub fn describe(
    (game, playback, session): (Res<Game<Duel>>, Res<Playback<Duel>>, Res<Session>),
    (chooser, cursor, viewport): (Res<Chooser>, Res<Cursor>, Res<Viewport>),
    (mut hud, mut canvas, layout): (ResMut<Hud>, ResMut<Canvas>, Res<Layout>),
) {
    let (rules, fight) = (game.current().rules(), *playback.state());
    hud.strip = Some(gear(rules, &fight));
    let hint = tile(Art::Bulb, "Hint", Some('S'.into()), DuelIntent::Hint);
    hud.tools = vec![legend(rules), hint.enabled(session.active.is_some())];
    if session.active.is_none() {
        return;
    }
    hud.hint = match &chooser.hint {
        None => "Your pawn jumps like a knight. Point at a lit cell to see what it would bring, and click to jump.".into(),
        Some(hint) => hint.words.clone(),
    };
    if let Some(Hint { best: Some((x, y)), .. }) = chooser.hint {
        canvas.caption("Best", centre(Cell::new(x, y)) + Vec2::new(0.24, -0.36), 0.11, theme::GOOD);
    }
    for cell in rules.destinations(fight.pawn) {
        canvas.put(Layer::Tint, Art::Plate, centre(cell), 0.96, theme::ACCENT.with_alpha(0.14));
        canvas.put(Layer::Goal, Art::Frame, centre(cell), 0.96, theme::ACCENT);
    }
    let pointed = cursor.cell.filter(|&cell| rules.destinations(fight.pawn).any(|it| it == cell));
    let Some(cell) = chooser.cell.or(pointed) else { return };
    let symbol = Vec2::ONE + 0.34 * (centre(cell) - Vec2::ONE).normalize();
    canvas.put(Layer::Effect, Art::Ring, symbol, 0.3, theme::TEXT);
    let panel = choices_at(rules, fight, cell, chooser.cell.is_some());
    if layout.is_compact {
        hud.card = Some(panel);
        if chooser.cell.is_some() {
            (hud.strip, hud.hint, hud.tools) = default();
        }
        return;
    }
    // Over the sky, where it hides neither the fighters nor the track.
    let (corner, end) = (viewport.to_widget(STREET.min), viewport.to_widget(STREET.max));
    hud.overlays.push(panel.width(end.x - corner.x).at(corner).style(|node| {
        (node.top, node.bottom) = (px(4), auto());
    }));
}

/// Each move to `cell` with what it would bring, as buttons once the cell `is_chosen`.
fn choices_at(rules: &Duel, fight: Fight, cell: Cell, is_chosen: bool) -> Widget {
    let moves = rules.moves(&fight).filter(|step| step.to == cell);
    let lines = moves.enumerate().map(|(place, step)| {
        let mut label = text(name(rules, step)).size(13.0).bold();
        if is_chosen {
            label = button(name(rules, step), DuelIntent::Play(step)).size(13.0).height(32.0);
            if let Some(key) = Hotkey::digit(place) {
                label = label.key(key);
            }
        }
        let label = label.width(170.0).when_compact(|it| it.width(100.0).many_lines());
        row([label, outcome(rules, fight, step).grow()]).gap(10.0)
    });
    if !is_chosen {
        return card([heading("If you jump there")]).with(lines).gap(3.0).inert();
    }
    let cancel = button("Cancel", DuelIntent::Cancel).size(13.0).height(28.0).key(Hotkey::Esc);
    card([row([heading("Choose").grow(), cancel])]).with(lines).gap(3.0).pad(12.0, 6.0)
}

fn gear(rules: &Duel, fight: &Fight) -> Widget {
    let backpack = rules.describe_backpack(fight);
    let backpack = if backpack.is_empty() { "Empty".into() } else { backpack.join(".  ") };
    let in_hand = text(rules.describe_weapon(fight, fight.in_hand.into())).size(13.5).bold();
    let gear = row([
        row([icon(Art::Reticle, theme::ATTACK, 18.0), in_hand.one_line()]),
        row([icon(Art::Backpack, theme::MUTED, 18.0), note(backpack).grow()])
            .style(|node| node.flex_grow = 1.0),
    ]);
    gear.gap(20.0).pad(12.0, 0.0).height(38.0).clipped().fill(theme::INK).when_compact(Hud::stacked)
}

/// What the token's symbols tell the zombie.
fn legend(rules: &Duel) -> Widget {
    let legend = [
        (Symbol::Arrow, format!("It walks 1, or at X hits for {}", rules.hit_damage)),
        (Symbol::Filled, format!("It runs 2, or at X grabs for {}", rules.grab_damage)),
        (Symbol::Dot, "It waits".into()),
    ];
    let lines = legend.map(|(symbol, meaning)| {
        let (art, colour, size) = symbol_art(symbol);
        row([row([icon(art, colour, 16.0 * size)]).centred().width(18.0), note(meaning)])
    });
    let name = text("The zombie obeys the token:").size(13.0).bold().colour(ZOMBIE.light());
    let legend = row([name.width(84.0).optional(), column(lines).gap(2.0).one_line()]);
    legend.pad(14.0, 0.0).when_compact(|it| {
        it.pad(0.0, 0.0).size(11.5).style(|node| node.grid_column = GridPlacement::span(3))
    })
}
