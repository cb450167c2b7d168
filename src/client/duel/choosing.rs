//! Choosing a move: what each would bring, and the solver's hint.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::scene::symbol_art;
use crate::{
    client::{
        board::{Canvas, Layer, centre},
        pacing::Pace,
        play::{BoardView, Hud, Playback, Session},
        theme::{self, Art},
        ui::*,
    },
    engine::Game,
    grid::Cell,
    report::{Report, count},
    rules::duel::{Action, Choice, Duel, Fight, Move, Solution, Symbol, TooManyStates},
};

type Solved = Result<Option<Solution>, TooManyStates>;

/// It lasts only as long as the position that it is about.
#[derive(Resource, Default)]
pub struct Chooser {
    fight: Option<Fight>,
    /// A cell that has been clicked and offers several choices.
    cell: Option<Cell>,
    solving: Option<Task<Solved>>,
    hint: Option<Solved>,
}

/// Asks for the hint. Not `Suggest`, because the solver also knows when there is no way to win.
const HINT: Intent = Intent::Key { key: Hotkey::Char('S'), shift: false };

pub fn choose_move(
    mut intents: MessageReader<Intent>,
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
    for intent in intents.read() {
        let Some(seat) = session.active else { continue };
        let step = match *intent {
            Intent::Click { cell, .. }
                if rules.moves(&fight).filter(|it| it.to == cell).count() > 1 =>
            {
                chooser.cell = Some(cell);
                continue;
            }
            Intent::Click { cell, .. } => Some(Move { to: cell, choose: None }),
            Intent::Duel(step) => step,
            _ if *intent == HINT => {
                let rules = rules.clone();
                chooser.solving =
                    Some(AsyncComputeTaskPool::get().spawn(async move { rules.solve(&fight) }));
                continue;
            }
            _ => continue,
        };
        chooser.cell = None;
        toast.clear();
        step.map_or(Ok(()), |step| game.submit(seat, step)).unwrap_or_else(|why| toast.refuse(why));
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
    (chooser, cursor): (Res<Chooser>, Res<Cursor>),
    (mut hud, mut canvas, mut layers): (ResMut<Hud>, ResMut<Canvas>, ResMut<Layers>),
) {
    let (rules, fight) = (game.current().rules(), *playback.state());
    hud.panel = panel(rules, &fight);
    let prompt =
        |lines: Vec<Widget>| Some(column(lines).gap(1.0).style(|node| node.min_height = px(88)));
    hud.prompt =
        prompt(vec![heading("How it works"), text(<Duel as BoardView>::HELP.0).size(13.0)]);
    hud.tools = vec![button("Hint", HINT).key('S').enabled(session.active.is_some())];
    if session.active.is_none() {
        return;
    }
    hud.hint = match &chooser.hint {
        None => {
            "Point at one of the two lit cells to see what it would bring, and click to jump there."
                .into()
        }
        Some(Err(limit)) => format!("No hint: {limit}."),
        Some(Ok(None)) => {
            "The duel cannot be won from here. Step back, and play on from an earlier turn.".into()
        }
        Some(Ok(Some(best))) => {
            canvas.caption(
                "Best",
                centre(best.line[0].to) + Vec2::new(0.26, -0.36),
                0.11,
                theme::GOOD,
            );
            let (hp, turns) = (count(best.hp, "hit point"), count(best.line.len() as u64, "turn"));
            format!(
                "Best: the marked cell, then \"{}\". That wins with {hp} in {turns}.",
                name(rules, best.line[0])
            )
        }
    };
    let moves = |cell| rules.moves(&fight).filter(move |step| step.to == cell);
    for cell in rules.destinations(fight.pawn) {
        canvas.put(Layer::Tint, Art::Plate, centre(cell), 1.0, theme::ACCENT.with_alpha(0.08));
        canvas.put(Layer::Goal, Art::Frame, centre(cell), 0.96, theme::ACCENT);
        if cursor.cell == Some(cell) {
            canvas.put(
                Layer::Order,
                Art::Ring,
                Vec2::ONE + 0.37 * (centre(cell) - Vec2::ONE).normalize(),
                0.34,
                theme::TEXT,
            );
            let lines = moves(cell).map(|step| {
                row([
                    text(name(rules, step)).size(13.0).bold().width(150.0),
                    outcome(rules, fight, step).grow(),
                ])
            });
            hud.prompt = prompt([heading("If you jump there")].into_iter().chain(lines).collect());
        }
    }
    if let Some((cell, action)) = chooser.cell.and_then(|cell| Some((cell, rules.action(cell)?))) {
        let options = moves(cell).enumerate().map(|(place, step)| {
            row([
                button(name(rules, step), Intent::Duel(Some(step)))
                    .maybe_key(Hotkey::digit(place))
                    .width(200.0),
                outcome(rules, fight, step).grow(),
            ])
            .gap(12.0)
        });
        layers.dialog = Some(dialog(
            format!("{action:?}"),
            600.0,
            options,
            [button("Cancel", Intent::Duel(None)).key(Hotkey::Esc)],
        ));
    }
}

fn panel(rules: &Duel, fight: &Fight) -> Vec<Widget> {
    let backpack = rules.describe_backpack(fight);
    let backpack = if backpack.is_empty() {
        vec![note("Empty")]
    } else {
        backpack.into_iter().map(note).collect()
    };
    let legend = [
        (Symbol::Arrow, format!("Walks 1. On X: hits for {}.", rules.hit_damage)),
        (Symbol::Filled, format!("Runs 2. On X: grabs for {}.", rules.grab_damage)),
        (Symbol::Dot, "Waits.".into()),
    ];
    let legend = legend.map(|(symbol, meaning)| {
        let (art, colour, size) = symbol_art(symbol);
        row([row([icon(art, colour, 18.0 * size)]).centred().width(20.0), note(meaning)])
    });
    vec![
        column([
            heading("In hand"),
            text(rules.describe_weapon(fight, fight.in_hand.into())).size(13.0),
            heading("Backpack"),
        ])
        .with(backpack)
        .gap(3.0),
        column([heading("The token tells the zombie")]).with(legend).gap(3.0),
    ]
}
