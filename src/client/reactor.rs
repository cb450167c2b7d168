//! Reactor in the window.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Step,
    board::{Canvas, Ground, Layer, centre, ease, progress, vector},
    play::{self, BoardView, Help, Hud, Proposal, Scene, Session},
    theme::{self, Art, Liveries, Livery},
    ui::*,
};
use crate::{
    engine::{Game, ReactorPlugin},
    grid::Cell,
    report::count,
    rules::{
        SeatId,
        reactor::{Board, Event, Reactor},
    },
};

const PLACING: f32 = 0.22;
/// The board rests after a cascade, so that a winning one is seen before the result.
const AFTERGLOW: f32 = 0.45;
/// However many waves there are, those after the first few share this many seconds.
const LONGEST_RUSH: f32 = 4.0;

pub fn plugin(app: &mut App) {
    let playing = resource_exists::<Game<Reactor>>;
    app.add_plugins((ReactorPlugin, play::logic::<Reactor>, play::view::<Reactor>));
    app.add_systems(
        Update,
        (place.in_set(Step::Act), describe.in_set(Step::Describe)).run_if(playing),
    );
}

/// The cells of each wave, and the seconds it takes: less and less as the cascade goes on.
fn waves(events: &[Event]) -> impl Iterator<Item = (&[Cell], f32)> {
    let shortest = (LONGEST_RUSH / events.len() as f32).min(0.06);
    let waves = events.iter().filter_map(|event| {
        if let Event::Wave { cells } = event { Some(cells.as_slice()) } else { None }
    });
    waves
        .zip(std::iter::successors(Some(0.36), move |last: &f32| Some((last * 0.86).max(shortest))))
}

impl BoardView for Reactor {
    const TURN: &'static str = "Turn";
    const STRENGTH: &'static str = "Atoms";
    const HELP: Help = (
        "Take turns to put an atom on an empty cell, or on one of your own. A cell explodes when it has as many atoms \
         as open neighbours: each neighbour gains an atom and becomes yours, and may explode in its turn. An outlined \
         cell is one atom short. Whoever loses all their atoms is out. Reactor is a game by Olaf Thyssen.",
        &[("Click, Space", "Place an atom"), ("S", "Mark the move that the search bot would make")],
    );

    fn ground(&self) -> Ground {
        Ground::indoors(&self.grid)
    }

    fn pieces(&self, liveries: &Liveries) -> Vec<(Cell, Color)> {
        self.atoms.iter().map(|&(cell, stack)| (cell, liveries.of(stack.owner).colour)).collect()
    }

    fn duration(events: &[Event]) -> f32 {
        let cascade: f32 = waves(events).map(|(_, seconds)| seconds).sum();
        PLACING + if cascade > 0.0 { cascade + AFTERGLOW } else { 0.0 }
    }

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas) {
        let mut board = scene.state.clone();
        let mut bursting: (&[Cell], f32) = (&[], 0.0);
        if let Some(&Event::Placed { seat, at }) = scene.events.first() {
            let colour = scene.liveries.of(seat).colour;
            let ripple = progress(scene.time, 0.0, PLACING);
            canvas.put(
                Layer::Effect,
                Art::Ring,
                centre(at),
                0.4 + ripple,
                colour.with_alpha(1.0 - ripple),
            );
            self.drop_atom(&mut board, at, &mut Vec::new());
            let mut start = PLACING;
            for (cells, seconds) in waves(scene.events) {
                if scene.time < start + seconds {
                    bursting = (
                        if scene.time < start { &[] } else { cells },
                        progress(scene.time, start, start + seconds),
                    );
                    break;
                }
                self.explode(&mut board, cells, &mut Vec::new());
                start += seconds;
            }
        }
        let (cells, flight) = bursting;
        for (cell, stack) in self.stacks(&board) {
            let (livery, mass) = (scene.liveries.of(stack.owner), self.critical_mass(cell));
            let bursts = cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok();
            draw_stack(
                canvas,
                centre(cell),
                stack.atoms - if bursts { mass } else { 0 },
                mass,
                livery,
            );
            if bursts {
                canvas.put(
                    Layer::Tint,
                    Art::Burst,
                    centre(cell),
                    0.7 + flight,
                    livery.colour.with_alpha(0.7 * (1.0 - flight)),
                );
                for (direction, _) in self.grid.neighbours(cell) {
                    let at = centre(cell) + vector(direction.offset()) * (0.2 + 0.8 * ease(flight));
                    canvas.put(Layer::Effect, Art::Atom, at, 0.46, livery.colour).turn =
                        flight * 3.0;
                }
            }
        }
    }

    fn standing(&self, board: &Board, seat: SeatId) -> String {
        if board.is_out(seat) { "out".into() } else { count(board.atoms(seat), "atom") }
    }

    fn strengths(&self, board: &Board) -> Vec<u64> {
        self.header.seat_ids().map(|seat| board.atoms(seat).into()).collect()
    }

    fn subject(&self, _: &Board, event: &Event) -> (Option<SeatId>, Vec<Cell>) {
        match event {
            Event::Placed { seat, at } => (Some(*seat), vec![*at]),
            Event::Wave { cells } => (None, cells.clone()),
            Event::Eliminated { seat } => (Some(*seat), Vec::new()),
        }
    }
}

fn draw_stack(
    canvas: &mut Canvas,
    at: Vec2,
    atoms: u8,
    mass: u8,
    Livery { colour, shape }: Livery,
) {
    if atoms == 0 {
        return;
    }
    let is_primed = atoms + 1 >= mass;
    if is_primed {
        canvas.put(Layer::Tint, Art::Plate, at, 1.0, colour);
        canvas.put(Layer::Goal, Art::Plate, at, 0.92, colour.mix(&theme::INK, 0.84));
        canvas.put(Layer::Path, Art::Glow, at, 0.9, colour.with_alpha(0.1));
    }
    let (orbit, size) = match atoms {
        1 => (0.0, 0.62),
        2 => (0.2, 0.48),
        _ => (0.24, 0.42),
    };
    for atom in 0..atoms {
        let angle =
            TAU * (f32::from(atom) / f32::from(atoms) - if atoms == 2 { 0.125 } else { 0.25 });
        let place =
            at + orbit * Vec2::from_angle(angle) + Vec2::Y * if atoms == 3 { 0.04 } else { 0.0 };
        canvas
            .put(
                Layer::Body,
                Art::Atom,
                place,
                size,
                colour.with_alpha(if atoms > 1 { 0.3 } else { 0.6 }),
            )
            .turn = f32::from(atom);
        // The nucleus has the player's shape.
        canvas.put(Layer::Icon, shape, place, 0.62 * size, colour);
    }
}

fn place(
    mut intents: MessageReader<Intent>,
    mut game: ResMut<Game<Reactor>>,
    session: Res<Session>,
    mut toast: ResMut<Toast>,
) {
    for intent in intents.read() {
        if let (&Intent::Click { cell, secondary: false, .. }, Some(seat)) =
            (intent, session.active)
        {
            toast.clear();
            game.submit(seat, cell).unwrap_or_else(|why| toast.refuse(why));
        }
    }
}

fn describe(
    mut commands: Commands,
    (game, session, cursor): (Res<Game<Reactor>>, Res<Session>, Res<Cursor>),
    proposal: Option<Res<Proposal<Reactor>>>,
    (mut hud, mut canvas): (ResMut<Hud>, ResMut<Canvas>),
) {
    hud.tools =
        vec![button("Suggest", PlayIntent::Suggest).key('S').enabled(session.active.is_some())];
    let Some(seat) = session.active else {
        return commands.remove_resource::<Proposal<Reactor>>();
    };
    let (rules, board) = (game.current().rules(), game.current().state());
    let (player, colour) = (rules.header.player(seat), session.liveries.of(seat).colour);
    hud.hint = format!(
        "{player} to play: click an empty cell, or one of your own. An outlined cell bursts with one more atom."
    );
    if let Some(Proposal(cell)) = proposal.as_deref() {
        canvas.put(Layer::Effect, Art::Reticle, centre(*cell), 0.95, theme::ACCENT);
        hud.hint = format!("The search bot would play {cell}.");
    }
    if let Some(cell) = cursor.cell.filter(|cell| game.current().check(seat, cell).is_ok())
        && rules.stack(board, cell).is_none()
    {
        canvas.put(Layer::Body, Art::Atom, centre(cell), 0.62, colour.with_alpha(0.2));
    }
}
