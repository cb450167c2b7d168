//! Rows that the board answers, and others that name the parts of a battle.

use crate::{
    editor::{
        Answer, Control, Target,
        form::{Form, toggle},
    },
    files::{tactics::Draft, tidy},
    grid::Cell,
    report::count,
    rules::tactics::Stance,
};

/// Gives the id of the unit that has been clicked.
fn pick_unit(
    form: &Form<'_>,
    label: &str,
    target: Target,
    ids: &[String],
    draft: &Draft,
) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let units: Vec<_> = ids.iter().map(|id| draft.unit_with_id(id).map(|(_, unit)| unit)).collect();
    let summary = if ids.len() > MOST_NAMED {
        count(ids.len() as u64, "unit")
    } else {
        let titles =
            ids.iter().zip(&units).map(|(id, unit)| unit.map_or(id.clone(), |it| it.title()));
        Vec::from_iter(titles).join(", ")
    };
    let cells = units.into_iter().flatten().map(|unit| unit.at).collect();
    match form.row(label, Control::Pick { target, summary, cells })? {
        Answer::Unit(id) => Some(id),
        _ => None,
    }
}

/// Its `id` is empty until one has been picked.
pub fn unit(form: &Form<'_>, label: &str, id: &mut String, draft: &Draft) {
    if let Some(picked) = pick_unit(form, label, Target::Unit, std::slice::from_ref(id), draft) {
        *id = picked;
    }
}

pub fn units(form: &Form<'_>, label: &str, ids: &mut Vec<String>, draft: &Draft) {
    if let Some(picked) = pick_unit(form, label, Target::Units, ids, draft) {
        toggle(ids, picked);
    }
}

fn pick_cells(form: &Form<'_>, label: &str, target: Target, cells: &[Cell]) -> Option<Vec<Cell>> {
    let summary = match cells {
        [] => String::new(),
        [only] => only.to_string(),
        _ => count(cells.len() as u64, "cell"),
    };
    match form.row(label, Control::Pick { target, summary, cells: cells.into() })? {
        Answer::Cells(cells) => Some(cells),
        _ => None,
    }
}

pub fn cells(form: &Form<'_>, label: &str, cells: &mut Vec<Cell>) {
    if let Some(picked) = pick_cells(form, label, Target::Cells, cells) {
        *cells = picked;
    }
}

pub fn team(form: &Form<'_>, label: &str, team: &mut String, draft: &Draft) {
    let teams: Vec<_> = draft.teams().into_iter().map(|it| (it.clone(), it)).collect();
    if let Some(chosen) = form.choice(label, &tidy(team).into_owned(), &teams) {
        *team = chosen;
    }
}

/// A new destination is `here` at first.
pub fn stance(form: &Form<'_>, stance: &mut Stance, here: Cell) {
    let (guard, goto) = match *stance {
        Stance::Guard(_) => (*stance, Stance::Goto(here)),
        Stance::Goto(_) => (Stance::Guard(2), *stance),
        Stance::Attack | Stance::Hold => (Stance::Guard(2), Stance::Goto(here)),
    };
    let stances =
        [("Attack", Stance::Attack), ("Hold", Stance::Hold), ("Guard", guard), ("Go to", goto)];
    form.hint("How a bot moves it: freely, not at all, near its start, or to a cell")
        .choose("Stance", stance, &stances);
    let detail = form.item(0).indented();
    match stance {
        Stance::Guard(radius) => detail.number("Radius", radius),
        Stance::Goto(cell) => {
            if let Some(&[picked]) = pick_cells(&detail, "Cell", Target::Cell, &[*cell]).as_deref()
            {
                *cell = picked;
            }
        }
        Stance::Attack | Stance::Hold => {}
    }
}
