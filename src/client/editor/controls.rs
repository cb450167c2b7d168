//! The widgets for the rows of a form.

use bevy::prelude::*;

use super::{Workbench, input::EditIntent, problems};
use crate::{
    client::{
        theme::{self, Art},
        ui::*,
    },
    editor::{Answer, Control, Input, Key, Problem, Row, Swatch, Target},
};

const LABEL_WIDTH: f32 = 100.0;
const INDENT: f32 = 10.0;
const HEIGHT: f32 = 30.0;
/// Options with more letters than this in all fold away, unless they are a tool's.
const MOST_LETTERS: usize = 19;
const SWATCHES_IN_A_ROW: u16 = 5;

/// Under each row are the `problems` that it can mend.
pub fn form(
    bench: &Workbench,
    rows: &[Row],
    problems: &[Problem],
    picture: &mut dyn FnMut(&Swatch) -> Widget,
) -> Vec<Widget> {
    let places: Vec<_> = problems.iter().map(|problem| problem.row(rows)).collect();
    let widgets = rows.iter().enumerate().map(|(place, it)| {
        let own = problems.iter().zip(&places).filter(|(_, row)| **row == Some(place));
        // What is being picked is not yet missing.
        let is_awaited = it.is_unpicked() && bench.editor.desk().picking.as_ref() == Some(&it.key);
        let remarks =
            own.filter(|_| !is_awaited).take(2).map(|(problem, _)| problems::remark(problem));
        let all = column([control(bench, it, picture)]).with(remarks).gap(3.0);
        let all = all.style(|node| node.padding.left = px(INDENT * f32::from(it.depth)));
        if it.hint.is_empty() { all } else { all.hint(it.hint) }
    });
    widgets.collect()
}

fn answer(key: &Key, option: usize) -> EditIntent {
    EditIntent::Give(Input::Answer(key.clone(), Answer::Option(option)))
}

pub fn small(label: &str, intent: impl Into<Intent>) -> Widget {
    button(label, intent)
        .size(13.0)
        .pad(7.0, 0.0)
        .height(HEIGHT)
        .style(|it| it.min_width = px(HEIGHT))
}

fn buttons<'a>(key: &Key, options: impl IntoIterator<Item = (&'a String, bool)>) -> Widget {
    let options = options.into_iter().enumerate();
    row(options.map(|(place, (label, is_lit))| small(label, answer(key, place)).lit(is_lit)))
        .gap(3.0)
        .wrapping()
}

fn control(bench: &Workbench, it: &Row, picture: &mut dyn FnMut(&Swatch) -> Widget) -> Widget {
    let Row { key, control, depth, .. } = it;
    let label = || text(&key.label).size(13.0).width(LABEL_WIDTH - INDENT * f32::from(*depth));
    let labelled = |control: Widget| row([label(), control.grow()]).gap(4.0);
    match control {
        Control::Heading(options) => {
            let name = row([heading(&key.label).one_line()]).clipped().grow();
            let all = row([name, buttons(key, options.iter().map(|it| (it, false)))]);
            all.style(|node| node.margin.top = px(6))
        }
        Control::Note => note(&key.label),
        Control::Buttons(options) => buttons(key, options.iter().map(|it| (it, false)))
            .in_columns(options.len().min(2) as u16),
        Control::Link => link([text(&key.label).size(13.5)], answer(key, 0)),
        Control::Choice { options, chosen } => {
            let all = buttons(
                key,
                options.iter().enumerate().map(|(place, it)| (it, Some(place) == *chosen)),
            );
            let letters: usize = options.iter().map(|it| it.chars().count()).sum();
            if key.place.is_empty() || letters <= MOST_LETTERS && options.len() <= 5 {
                return labelled(all);
            }
            let is_unfolded = bench.unfolded.as_ref() == Some(key);
            let current = chosen.map_or("Choose one", |place| &options[place]);
            let arrow = icon(Art::Chevron, theme::TEXT, 11.0);
            let content = row([row([text(current).size(13.0).bold()]).clipped().grow(), arrow]);
            let folder =
                raised(content, EditIntent::Unfold(key.clone())).pad(8.0, 0.0).height(HEIGHT);
            column([labelled(folder)])
                .with(is_unfolded.then(|| all.fill(theme::INK).rounded(8.0).pad(5.0, 5.0)))
                .gap(3.0)
        }
        Control::Toggles(options) => {
            labelled(buttons(key, options.iter().map(|(it, is_on)| (it, *is_on))))
        }
        Control::Swatches { options, chosen } => swatches(key, options, *chosen, picture),
        Control::Number { value, step } => {
            let add = |art, hint, more| {
                let button =
                    raised(row([icon(art, theme::TEXT, 11.0)]), EditIntent::Add(key.clone(), more));
                button
                    .hint(if it.hint.is_empty() { hint } else { it.hint })
                    .width(HEIGHT + 4.0)
                    .height(HEIGHT)
            };
            let number = value_box(bench, key, &value.to_string()).width(76.0);
            labelled(
                row([add(Art::Minus, "Less", -step), number, add(Art::Plus, "More", *step)])
                    .gap(3.0),
            )
        }
        Control::Text { text, is_prose: false } => labelled(value_box(bench, key, text)),
        Control::Text { text, is_prose: true } => {
            column([label(), value_box(bench, key, text).many_lines()]).gap(3.0)
        }
        Control::Pick { target, summary, .. } => {
            let is_picking = bench.editor.desk().picking.as_ref() == Some(key);
            let words = match target {
                _ if !summary.is_empty() => summary,
                _ if is_picking => "Pick on the board",
                Target::Unit => "Pick a unit",
                Target::Units => "Pick units",
                Target::Cell | Target::Cells => "Pick cells",
            };
            let content = row([
                icon(Art::Reticle, theme::TEXT, 16.0),
                row([text(words).size(13.0).bold()]).clipped().grow(),
            ]);
            labelled(
                raised(content, EditIntent::Give(Input::Pick(key.clone())))
                    .pad(8.0, 0.0)
                    .height(HEIGHT)
                    .lit(is_picking),
            )
        }
    }
}

/// An item of a list, as high as its `content`.
pub fn link(content: impl IntoIterator<Item = Widget>, intent: EditIntent) -> Widget {
    let arrow = icon(Art::Chevron, theme::MUTED, 11.0).turned(-std::f32::consts::FRAC_PI_2);
    raised(row([column(content).gap(0.0).grow(), arrow]), intent).many_lines().pad(10.0, 6.0)
}

/// It looks like a field, and becomes one when it is pressed.
fn value_box(bench: &Workbench, key: &Key, value: &str) -> Widget {
    if let Some(typing) = bench.typing.as_ref().filter(|typing| typing.key == *key) {
        return field(typing.field, value).pad(7.0, 5.0).on_enter(EditIntent::FinishTyping);
    }
    let words = if value.is_empty() { note("none") } else { text(value).size(14.0) };
    let all = raised(row([words.grow()]).clipped(), EditIntent::Type(key.clone()));
    all.fill(theme::INK)
        .outlined(theme::BORDER)
        .pad(8.0, 5.0)
        .style(|node| node.min_height = px(HEIGHT))
}

fn swatches(
    key: &Key,
    options: &[(Swatch, String, String)],
    chosen: Option<usize>,
    picture: &mut dyn FnMut(&Swatch) -> Widget,
) -> Widget {
    let are_players = matches!(options.first(), Some((Swatch::Player(_), ..)));
    let tiles = options.iter().enumerate().map(|(place, (swatch, name, hint))| {
        let is_chosen = Some(place) == chosen;
        if are_players {
            // Its badge keeps its colour when the button is lit.
            let button =
                raised(row([text(name).size(13.5).bold()]), answer(key, place)).lit(is_chosen);
            return button
                .with([picture(swatch)])
                .pad(10.0, 0.0)
                .height(HEIGHT + 4.0)
                .shrinking(1.0);
        }
        let content = column([picture(swatch), text(name).size(10.5).bold()]);
        let tile =
            raised(content, answer(key, place)).gap(1.0).pad(0.0, 3.0).clipped().lit(is_chosen);
        tile.hint(format!("{name}: {hint}"))
    });
    let all = row(tiles).gap(3.0);
    if are_players { all.wrapping() } else { all.in_columns(SWATCHES_IN_A_ROW) }
}
