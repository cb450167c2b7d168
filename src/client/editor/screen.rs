//! Puts the editor's screen together: its bar, its pages, and the board.

use bevy::prelude::*;

use super::{
    EditorDialog, Workbench, controls,
    fairness::Fairness,
    input::EditIntent,
    problems::{self, Review},
    saving::FileIntent,
    scene::Stage,
    swatches::Swatches,
    trial::Play,
};
use crate::{
    client::{
        board::{self, Cursor, ViewIntent, Viewport},
        screens::Navigate,
        theme::{self, Art},
        ui::*,
    },
    editor::{Control, Input, Page, Row, Shape, Swatch, Target},
    files::{AnyDraft, printable},
};

const PANEL_WIDTH: f32 = 326.0;

pub fn compose(
    (bench, review, fairness, stage): (Res<Workbench>, Res<Review>, Res<Fairness>, Res<Stage>),
    (cursor, viewport, layout): (Res<Cursor>, Res<Viewport>, Res<Layout>),
    (toast, hover): (Res<Toast>, Res<Hover>),
    (mut swatches, mut images): (ResMut<Swatches>, ResMut<Assets<Image>>),
    mut layers: ResMut<Layers>,
) {
    let (desk, outline, rows) =
        (bench.editor.desk(), &bench.editor.shown().outline, bench.editor.rows());
    let mut picture =
        |swatch: &Swatch| swatches.picture(swatch, (outline, desk, &stage), &mut images);
    let content = match desk.page {
        Page::Problems => review.page(),
        Page::Fairness => fairness.page(&stage),
        _ => controls::form(&bench, &rows, &review.problems, &mut picture),
    };
    // Another name starts the list at its top.
    let list =
        scroll(if desk.shows_detail() { "detail" } else { desk.page.name() }, content).gap(5.0);
    let panel = column([list.pad(10.0, 8.0)]).width(PANEL_WIDTH).fill(theme::PANEL);

    let problem = cursor.cell.and_then(|cell| review.at(cell)).filter(|_| desk.picking.is_none());
    let failure = bench
        .backup_failure
        .as_ref()
        .map(|why| text(format!("Not backed up: {why}")).colour(theme::DANGER));
    let status = toast
        .widget()
        .or(failure)
        .or(hover.hint.as_ref().map(text))
        .or(problem.map(problems::remark));
    let status = status.unwrap_or_else(|| note(instruction(&bench, &rows, *layout)));
    let place = cursor
        .cell
        .filter(|_| outline.grid.is_some())
        .map(|cell| note(cell.to_string()).one_line());
    let status = row([status.size(13.0).grow()])
        .with(place)
        .pad(10.0, 0.0)
        .height(40.0)
        .clipped()
        .fill(theme::INK);
    let fit =
        viewport.is_free().then(|| button("Fit", ViewIntent::Fit).key('F').at(Vec2::splat(8.0)));
    let board = column([board::area().with(fit), status]).gap(0.0).grow();

    let body = row([tabs(&bench), panel, board]).stretched().gap(0.0).grow();
    layers.screen = column([top_bar(&bench, &review, &fairness), body]).with(keys(&bench)).gap(0.0);
}

fn give(input: Input) -> EditIntent {
    EditIntent::Give(input)
}

fn top_bar(bench: &Workbench, review: &Review, fairness: &Fairness) -> Widget {
    let Workbench { editor, file, .. } = bench;
    let (draft, page) = (&*editor.current().draft, editor.desk().page);
    let file_name =
        file.path().and_then(|it| it.file_name()).map(|it| printable(&it.to_string_lossy()));
    let state = match file_name {
        Some(name) if !file.has(editor.current()) => format!("{name}, not saved"),
        Some(name) => format!("{name}, saved"),
        None => "Not saved yet".into(),
    };
    let name =
        column([text(printable(draft.name())).bold(), note(state).size(11.5)]).gap(0.0).one_line();
    let fair = button(fairness.label(), give(Input::Open(Page::Fairness))).with_icon(Art::Scales);
    let fair = (!matches!(draft, AnyDraft::Duel(_)))
        .then(|| fair.width(122.0).lit(page == Page::Fairness));
    row([
        icon_button(Art::Menu, "The menu", Navigate::Show(Dialog::Editor(EditorDialog::Menu)))
            .key(Hotkey::Esc),
        name.clipped().grow().pad(6.0, 0.0),
        icon_button(Art::Undo, "Undo", give(Input::Undo)).key('Z').enabled(editor.can_undo()),
        icon_button(Art::Redo, "Redo", give(Input::Redo)).key('Y').enabled(editor.can_redo()),
        review.button(page == Page::Problems),
    ])
    .with(fair)
    .with([
        button("Share", Navigate::Show(Dialog::Editor(EditorDialog::Share))).with_icon(Art::Link),
        button("Save", FileIntent::Save).with_icon(Art::Save).hidden_key(Hotkey::Ctrl('S')),
        button("Play", Play).with_icon(Art::Play).key('P').lit(true),
    ])
    .gap(5.0)
    .pad(6.0, 4.0)
    .fill(theme::INK)
}

fn tabs(bench: &Workbench) -> Widget {
    let pages = Page::all_of(&bench.editor.current().draft).iter().enumerate();
    let tabs = pages.map(|(place, &page)| {
        let art = match page {
            Page::Land => Art::Brush,
            Page::Units | Page::Board => Art::Pawn,
            Page::Kinds | Page::Gear => Art::Sword,
            Page::Players => Art::Group,
            Page::Goals => Art::Banner,
            Page::Atoms => Art::Orb,
            Page::Rules | Page::Problems | Page::Fairness => Art::Scroll,
        };
        let tab = tile(art, page.name(), Hotkey::digit(place), give(Input::Open(page)));
        tab.lit(page == bench.editor.desk().page)
    });
    column(tabs).gap(4.0).pad(5.0, 5.0).fill(theme::INK)
}

fn keys(bench: &Workbench) -> Vec<Widget> {
    let mut keys = vec![
        shortcut(Hotkey::Ctrl('Z'), give(Input::Undo)),
        shortcut(Hotkey::Ctrl('Y'), give(Input::Redo)),
        shortcut(Hotkey::CtrlShift('Z'), give(Input::Redo)),
        shortcut(Hotkey::CtrlShift('S'), FileIntent::AskWhere { is_copy: false }),
        shortcut(Hotkey::Del, give(Input::Remove)),
        shortcut(Hotkey::F1, Navigate::Show(Dialog::Editor(EditorDialog::Help))),
    ];
    // Before it opens the menu, it closes whatever is open.
    if let Some(key) = &bench.unfolded {
        keys.push(shortcut(Hotkey::Esc, EditIntent::Unfold(key.clone())));
    } else if bench.editor.can_cancel() {
        keys.push(shortcut(Hotkey::Esc, give(Input::Cancel)));
    }
    keys
}

/// What the board does at the moment.
fn instruction(bench: &Workbench, rows: &[Row], layout: Layout) -> String {
    let desk = bench.editor.desk();
    let picked = rows.iter().find_map(|row| match row.control {
        Control::Pick { target, .. } if Some(&row.key) == desk.picking.as_ref() => Some(target),
        _ => None,
    });
    let (words, with_mouse) = match (picked, desk.page) {
        _ if bench.typing.is_some() => ("Type, and press Enter.", " Esc leaves it as it was."),
        (Some(Target::Unit), _) => ("Click the unit on the board.", ""),
        (Some(Target::Units), _) => {
            ("Click units on the board to add them, or to take them out.", "")
        }
        (Some(Target::Cell), _) => ("Click the cell on the board.", ""),
        (Some(Target::Cells), _) => {
            ("Click or drag over cells to add them, or to take them out.", "")
        }
        (_, Page::Land) if desk.shape == Shape::Fill => ("Click an area to fill it.", ""),
        (_, Page::Land) if desk.shape == Shape::Rectangle => ("Drag from corner to corner.", ""),
        (_, Page::Land) => ("Click or drag to paint.", " A right click clears."),
        (_, Page::Units) if desk.unit.is_some() => {
            ("Drag it to move it. Click the ground to go on placing units.", " Del removes it.")
        }
        (_, Page::Units) => (
            "Click to place a unit. Click one to name it, or drag it.",
            " A right click removes it.",
        ),
        (_, Page::Kinds) => (
            "Click a unit to see its kind. Altering a library's kind alters only this scenario.",
            "",
        ),
        (_, Page::Players | Page::Goals) => {
            ("In Play you are the first player, unless another is played by a Person.", "")
        }
        (_, Page::Atoms) => ("Click a cell to add an atom. One too many empties it.", ""),
        (_, Page::Fairness) => ("After any change, the matches are played again.", ""),
        _ => ("", ""),
    };
    layout.instruction(words) + if layout.is_touch { "" } else { with_mouse }
}
