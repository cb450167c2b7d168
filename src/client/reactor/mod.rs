//! Reactor in the window.

mod chain;
mod scene;

use bevy::prelude::*;

pub use scene::draw_stack;

use self::chain::Chain;
use super::{
    Step,
    board::{BoardInput, Canvas, Cursor, Ground, Layer, centre},
    play::{
        self, Account, BoardView, Help, Hud, Line, PlayIntent, Proposal, Reveal, Scene, Session,
        Side,
    },
    theme::{self, Art, Liveries, Pictures},
    ui::*,
};
use crate::{
    engine::{Game, ReactorPlugin},
    grid::{Cell, Grid},
    report::count,
    rules::{
        SeatId, Turn,
        reactor::{Board, Event, Reactor},
        words::clause,
    },
};

pub fn plugin(app: &mut App) {
    let playing = resource_exists::<Game<Reactor>>;
    app.add_plugins((ReactorPlugin, play::logic::<Reactor>, play::view::<Reactor>));
    app.add_systems(
        Update,
        (place.in_set(Step::Act), describe.in_set(Step::Describe)).run_if(playing),
    );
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

    type Script = scene::Cascade;

    fn board(&self) -> &Grid {
        &self.grid
    }

    fn ground(&self, _: &Pictures) -> Ground {
        Ground::indoors(&self.grid)
    }

    fn reveal(&self, _: &Board, events: &[Event]) -> Reveal<scene::Cascade> {
        scene::reveal(events)
    }

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas) {
        scene::draw(self, scene, canvas);
    }

    fn sides(&self, board: &Board, liveries: &Liveries) -> Vec<Side> {
        let side = |seat| Side {
            seat: Some(seat),
            name: self.header.player(seat).into(),
            livery: liveries.of(seat),
            standing: if board.is_out(seat) {
                "out".into()
            } else {
                count(board.atoms(seat), "atom")
            },
        };
        self.header.seat_ids().map(side).collect()
    }

    fn account(&self, _: &Board, _: &Turn<Self>, events: &[Event]) -> Account {
        let line = |icon, seat, words: &str, cells| Line {
            icon,
            seat: Some(seat),
            text: clause(self.header.player(seat), words),
            cells,
        };
        let waves = events.iter().filter(|event| matches!(event, Event::Wave { .. })).count();
        let deed = match waves {
            0 => "places an atom.".into(),
            _ => format!("sets off a chain of {}.", count(waves as u64, "wave")),
        };
        let mut summary = Vec::new();
        for event in events.iter().rev() {
            match *event {
                Event::Eliminated { seat } => {
                    summary.push(line(Art::Skull, seat, "is out.", Vec::new()))
                }
                Event::Placed { seat, at } => summary.push(line(Art::Orb, seat, &deed, vec![at])),
                Event::Wave { .. } => {}
            }
        }
        Account { summary, ..default() }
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

fn place(
    mut inputs: MessageReader<BoardInput>,
    (mut game, session): (ResMut<Game<Reactor>>, Res<Session>),
    mut toast: ResMut<Toast>,
) {
    for &input in inputs.read() {
        if let (BoardInput::Click { cell, is_secondary: false, .. }, Some(seat)) =
            (input, session.active)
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
    mut chain: Local<Option<Chain>>,
) {
    let suggest = tile(Art::Bulb, "Suggest", Some('S'.into()), PlayIntent::Suggest);
    hud.tools = vec![suggest.enabled(session.active.is_some())];
    let known = chain.take().filter(|it| Some(it.start) == cursor.cell && !session.is_added());
    let Some(seat) = session.active else {
        return commands.remove_resource::<Proposal<Reactor>>();
    };
    let (rules, board) = (game.current().rules(), game.current().state());
    let (player, livery) = (rules.header.player(seat), session.looks.liveries.of(seat));
    let to_play = text(format!("{player} to play")).size(17.0).bold().colour(livery.light());
    hud.main = Some(row([icon(livery.shape, livery.colour, 26.0), to_play]).one_line().centred());
    hud.hint =
        "Click an empty cell, or one of your own. An outlined cell bursts with one more atom."
            .into();
    if let Some(Proposal(cell)) = proposal.as_deref() {
        canvas.emblem(Layer::Effect, Art::Reticle, centre(*cell), 0.9, theme::ACCENT);
        hud.hint = "The search bot would play the marked cell.".into();
    }
    let Some(cell) = cursor.cell.filter(|cell| game.current().check(seat, cell).is_ok()) else {
        return;
    };
    let known = known.filter(|it| it.turn == game.current().next_turn());
    let chain = chain.insert(known.unwrap_or_else(|| Chain::new(game.current(), seat, cell)));
    if chain.waves > 0 {
        canvas.region(Layer::Aim, &chain.reached, livery.light());
        let (waves, atoms) = (count(chain.waves, "wave"), count(chain.taken, "atom"));
        hud.hint = format!("Click to set off {waves} over the outlined cells, and take {atoms}.");
    } else if rules.stack(board, cell).is_none() {
        canvas.put(Layer::Gauge, Art::Orb, centre(cell), 0.46, livery.colour.with_alpha(0.3));
    }
}
