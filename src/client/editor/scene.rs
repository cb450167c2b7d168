//! Draws a draft, right or wrong, and what the author is doing to it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;

use super::{Workbench, fairness::Fairness, problems::Review};
use crate::{
    client::{
        board::{Canvas, Cursor, Figure, Ground, Layer, Pose, Viewport, centre},
        launch::{self, Preview},
        pacing::Idle,
        reactor::draw_stack,
        tactics::{mark_places, model_of_kind},
        theme::{self, Art, Figurine, Liveries, Livery, Model, Pictures, tiles::Surface},
    },
    editor::{Control, Desk, Editor, Page, Shape, Symmetry, Version, named_cells, named_units},
    files::{
        AnyDraft, Outline, Setup,
        draft::is_same_name,
        printable, reactor,
        tactics::{
            Draft,
            draft::{Effect, Victory},
        },
    },
    grid::{Cell, Grid, Offset},
    rules::{SeatId, TeamId, tactics::Stance},
};

/// Pixels to a cell from which units show their names.
const NAMES_FROM: f32 = 30.0;
const NOBODY: Livery = Livery { colour: theme::MUTED, shape: Art::Disc };

/// What the board shows that takes work to make.
#[derive(Resource, Default)]
pub struct Stage {
    of: Option<Version>,
    liveries: Liveries,
    players: usize,
    picture_names: Vec<String>,
    pub pictures: Pictures,
    /// A duel is drawn only from its rules, so this is of its last sound draft.
    duel: Option<Preview>,
}

impl Stage {
    pub fn livery(&self, player: usize) -> Livery {
        if player < self.players { self.liveries.of(SeatId(player as u8)) } else { NOBODY }
    }
}

pub fn follow(
    mut commands: Commands,
    (mut bench, mut stage): (ResMut<Workbench>, ResMut<Stage>),
    (ground, viewport): (Option<ResMut<Ground>>, Res<Viewport>),
) {
    bench.view = viewport.clone();
    let version @ Version { manuscript, outline, .. } = bench.editor.shown();
    if stage.of.as_ref().is_some_and(|known| known.is(version)) {
        return;
    }
    let last = stage.of.replace(version.clone());
    let is_same_file = last.as_ref().is_some_and(|it| Arc::ptr_eq(&it.manuscript, manuscript));
    (stage.liveries, stage.players) = (Liveries::new(&outline.header), outline.header.seats.len());
    let catalogue = &outline.catalogue;
    let names = catalogue.kinds.iter().map(|it| &it.value.picture);
    let names: Vec<String> =
        names.chain(catalogue.features.iter().map(|it| &it.picture)).flatten().cloned().collect();
    if names != stage.picture_names || !is_same_file {
        let folder = manuscript.source.folder.as_deref();
        stage.pictures = Pictures::load(folder, names.iter().map(String::as_str));
        stage.picture_names = names;
    }
    let Some(grid) = &outline.grid else {
        stage.duel =
            launch::preview(&version.source(), &Setup::default()).ok().or(stage.duel.take());
        match &stage.duel {
            Some(preview) => commands.insert_resource(preview.ground.clone()),
            None => commands.remove_resource::<Ground>(),
        }
        return;
    };
    let features = catalogue.features.iter().map(|it| Surface::of(it, &stage.pictures));
    let scenery = outline.palette.map(|palette| (palette, features.collect()));
    match ground.filter(|_| last.is_some() && stage.duel.is_none()) {
        Some(mut ground) => ground.redraw(grid, scenery),
        None => commands.insert_resource(Ground::new(grid, scenery)),
    }
    stage.duel = None;
}

pub fn model(outline: &Outline, kind: &str, pictures: &Pictures) -> Model {
    let known = outline.catalogue.kind(kind);
    known.map_or(Model::Drawn(Figurine::Herald), |kind| model_of_kind(kind, pictures))
}

pub fn draw(
    (bench, stage, cursor): (Res<Workbench>, Res<Stage>, Res<Cursor>),
    (review, fairness): (Res<Review>, Res<Fairness>),
    (mut canvas, idle): (ResMut<Canvas>, Res<Idle>),
) {
    let (editor, canvas) = (&bench.editor, &mut *canvas);
    let (Version { draft, outline, .. }, desk) = (editor.shown(), editor.desk());
    let Some(grid) = &outline.grid else {
        return stage.duel.iter().for_each(|preview| (preview.draw)(canvas));
    };
    match &**draft {
        AnyDraft::Tactics(draft) => {
            draw_places(draft, grid, &stage, canvas);
            draw_units(draft, outline, grid, &stage, canvas);
            draw_selection(draft, desk, grid, canvas);
        }
        AnyDraft::Reactor(draft) => draw_atoms(draft, grid, &stage, *idle, canvas),
        AnyDraft::Duel(_) => {}
    }
    if matches!(desk.page, Page::Land | Page::Units | Page::Atoms) {
        draw_axes(desk.symmetry, grid, canvas);
    }
    if desk.page == Page::Fairness {
        fairness.draw(canvas);
    }
    review.draw(canvas);
    draw_picked(editor, grid, canvas);
    if let Some(cell) = cursor.cell.filter(|&cell| grid.contains(cell)) {
        draw_tool(editor, cell, grid, &stage, canvas);
    }
}

fn draw_places(draft: &Draft, grid: &Grid, stage: &Stage, canvas: &mut Canvas) {
    let teams = draft.teams();
    let team = |name: &str| {
        let place = teams.iter().take(stage.players).position(|it| is_same_name(it, name))?;
        Some(TeamId(place as u8))
    };
    let mut places = BTreeMap::new();
    for trigger in &draft.triggers {
        let winner = trigger
            .then
            .iter()
            .find_map(|it| if let Effect::Win(name) = it { team(name) } else { None });
        for cell in named_cells(trigger) {
            // A place that is more than one team's has nobody's colour.
            let (_, known) = places.entry(cell).or_insert((Art::Banner, winner));
            known.take_if(|known| winner.is_some_and(|winner| winner != *known));
        }
    }
    match &draft.victory {
        Some(Victory::Capture { bases, .. }) => {
            for (name, cells) in &bases.0 {
                places.extend(cells.iter().map(|&cell| (cell, (Art::Base, team(name)))));
            }
        }
        Some(Victory::Breakout { team: name, exits, .. }) => {
            places.extend(exits.iter().map(|&cell| (cell, (Art::Exit, team(name)))));
        }
        Some(Victory::Annihilation) | None => {}
    }
    let places = places.into_iter().filter(|&(cell, _)| grid.contains(cell));
    mark_places(
        grid,
        places.map(|(cell, (art, team))| (cell, art, team)),
        |_| None,
        &stage.liveries,
        canvas,
    );
}

/// All face the middle of the map.
fn figure(id: u32, model: Model, livery: Livery, cell: Cell, opacity: f32, grid: &Grid) -> Figure {
    let facing = if 2 * u32::from(cell.x) < grid.width().into() { 1.0 } else { -1.0 };
    Figure { id, model, livery, at: centre(cell), pose: Pose { facing, opacity, ..default() } }
}

fn draw_units(draft: &Draft, outline: &Outline, grid: &Grid, stage: &Stage, canvas: &mut Canvas) {
    let in_goals = BTreeSet::from_iter(
        draft.triggers.iter().filter(|it| it.goal.is_some()).flat_map(named_units),
    );
    for (slot, unit) in draft.units() {
        // Adding a unit to one army leaves the figures of the others as they are.
        let id = (slot.index * 256 + slot.player) as u32;
        let (model, livery) =
            (model(outline, &unit.kind, &stage.pictures), stage.livery(slot.player));
        let (at, opacity) = (centre(unit.at), if unit.is_reserve() { 0.55 } else { 1.0 });
        canvas.stand(figure(id, model, livery, unit.at, opacity, grid));
        if canvas.cell_size < NAMES_FROM {
            continue;
        }
        if unit.is_reserve() {
            canvas.badge(
                Layer::Gauge,
                Art::Hourglass,
                at + Vec2::new(-0.35, -0.05),
                0.3,
                livery.light(),
            );
        }
        if in_goals.contains(&unit.id) {
            canvas.badge(Layer::Gauge, Art::Star, at - 0.35, 0.3, theme::ACCENT);
        }
        if let Some(name) = &unit.name {
            canvas.caption(printable(name), at + 0.45 * Vec2::Y, 0.19, theme::TEXT);
        }
    }
}

fn frame(canvas: &mut Canvas, cell: Cell, colour: Color) {
    canvas.emblem(Layer::Aim, Art::Frame, centre(cell), 0.94, colour);
}

fn draw_selection(draft: &Draft, desk: &Desk, grid: &Grid, canvas: &mut Canvas) {
    if let Some(unit) = desk.unit.and_then(|slot| slot.get(draft)).filter(|it| grid.contains(it.at))
    {
        frame(canvas, unit.at, theme::ACCENT);
        match unit.stance {
            Some(Stance::Goto(cell)) => {
                canvas.arrow(Layer::Path, centre(unit.at), centre(cell), 0.06, theme::MOVE)
            }
            Some(Stance::Guard(radius @ ..=16)) => {
                let near = grid.adjacency().disc(radius).filter_map(|it| grid.shift(unit.at, it));
                canvas.region(Layer::Path, &near.collect(), theme::MOVE);
            }
            _ => {}
        }
    }
    if let Some(trigger) = desk.trigger.and_then(|place| draft.triggers.get(place)) {
        for (_, unit) in named_units(trigger).iter().filter_map(|id| draft.unit_with_id(id)) {
            frame(canvas, unit.at, theme::ACCENT);
        }
    }
}

fn draw_atoms(draft: &reactor::Draft, grid: &Grid, stage: &Stage, idle: Idle, canvas: &mut Canvas) {
    let names = reactor::player_names(draft.players);
    for stack in draft.atoms.iter().filter(|stack| grid.contains(stack.at)) {
        let player = names.iter().position(|it| it.eq_ignore_ascii_case(&stack.player.0));
        let is_critical = usize::from(stack.atoms) + 1 >= grid.neighbours(stack.at).count();
        draw_stack(
            idle,
            canvas,
            stack.at,
            stack.atoms,
            is_critical,
            player.map_or(NOBODY, |it| stage.livery(it)),
        );
    }
}

fn draw_axes(symmetry: Symmetry, grid: &Grid, canvas: &mut Canvas) {
    let far = centre(Cell::new(grid.width(), grid.height())) - 0.5;
    let (middle, colour) = ((far - 0.5) / 2.0, Color::WHITE.with_alpha(0.7));
    let width = (1.5 / canvas.cell_size).max(0.025);
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::BothMirrors) {
        canvas.stroke(Layer::Path, middle.with_y(-0.5), middle.with_y(far.y), width, colour);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::BothMirrors) {
        canvas.stroke(Layer::Path, middle.with_x(-0.5), middle.with_x(far.x), width, colour);
    }
    if matches!(symmetry, Symmetry::HalfTurn | Symmetry::QuarterTurns) {
        canvas.emblem(
            Layer::Path,
            Art::Rotate,
            middle,
            (24.0 / canvas.cell_size).max(0.45),
            colour,
        );
    }
}

fn draw_picked(editor: &Editor, grid: &Grid, canvas: &mut Canvas) {
    let Some(key) = &editor.desk().picking else { return };
    let row = editor.rows().into_iter().find(|row| row.key == *key);
    if let Some(Control::Pick { cells, .. }) = row.map(|row| row.control) {
        let cells = cells.into_iter().filter(|&cell| grid.contains(cell));
        canvas.region(Layer::Aim, &cells.collect(), theme::ACCENT);
    }
}

/// What a press on the `cell` would touch.
fn draw_tool(editor: &Editor, cell: Cell, grid: &Grid, stage: &Stage, canvas: &mut Canvas) {
    let (Version { draft, outline, .. }, desk) = (editor.shown(), editor.desk());
    let images = |cell| desk.symmetry.images(cell, grid);
    let cells: BTreeSet<Cell> = match desk.page {
        _ if desk.has_selection() => [cell].into(),
        Page::Land if desk.shape == Shape::Brush => {
            desk.dab(grid, Offset::new(cell.x as i16, cell.y as i16)).flat_map(images).collect()
        }
        Page::Land | Page::Units | Page::Atoms => images(cell).into_iter().collect(),
        _ => [cell].into(),
    };
    canvas.region(Layer::Cursor, &cells, Color::WHITE);
    if let (AnyDraft::Tactics(draft), Page::Units, false) =
        (&**draft, desk.page, desk.has_selection())
        && cells.iter().all(|&cell| grid.is_open(cell))
        && draft.units().all(|(_, unit)| !cells.contains(&unit.at))
    {
        let shares = desk.symmetry.shares(cell, grid, desk.player, draft.players.len());
        for (id, (at, player)) in (u32::MAX - 4..u32::MAX).zip(shares) {
            let model = model(outline, &desk.kind, &stage.pictures);
            canvas.stand(figure(id, model, stage.livery(player), at, 0.45, grid));
        }
    }
}
