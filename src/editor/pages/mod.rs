//! The forms of the editor's pages.

mod definitions;
mod duel;
mod goals;
mod kinds;
mod land;
mod picks;
mod players;
mod reactor;
mod rules;
mod triggers;
mod units;

use super::{Desk, Page, Swatch, Symmetry, form::Form};
use crate::files::{AnyDraft, Outline, draft::unless};

pub fn fill_in(form: &Form<'_>, draft: &mut AnyDraft, desk: &mut Desk, outline: &Outline) {
    match (draft, desk.page) {
        (AnyDraft::Tactics(draft), Page::Land) => land::outdoors(form, draft, desk, outline),
        (AnyDraft::Tactics(draft), Page::Units) => units::page(form, draft, desk, outline),
        (AnyDraft::Tactics(draft), Page::Kinds) => kinds::page(form, draft, desk, outline),
        (AnyDraft::Tactics(draft), Page::Players) => players::page(form, draft),
        (AnyDraft::Tactics(draft), Page::Goals) => goals::page(form, draft, desk),
        (AnyDraft::Tactics(draft), Page::Rules) => rules::page(form, draft, outline),
        (AnyDraft::Reactor(draft), _) => reactor::page(form, draft, desk, outline),
        (AnyDraft::Duel(draft), page) => duel::page(form, draft, page),
        (AnyDraft::Tactics(_), _) => {}
    }
}

fn title(form: &Form<'_>, name: &mut String, description: &mut Option<String>) {
    form.heading("Scenario", &[]);
    if let Some(typed) = form.field("name").line("Name", name) {
        *name = typed;
    }
    let briefing = form.field("description").hint("What the players read before they start");
    if let Some(typed) = briefing.prose("Briefing", description.as_deref().unwrap_or_default()) {
        *description = unless(typed, String::new());
    }
}

fn symmetry(form: &Form<'_>, desk: &mut Desk, outline: &Outline) {
    let mut options = vec![
        ("None", Symmetry::None),
        ("Mirror", Symmetry::LeftRight),
        ("Rotate", Symmetry::HalfTurn),
        ("Flip", Symmetry::TopBottom),
        ("Mirror and flip", Symmetry::BothMirrors),
    ];
    let is_square = outline.grid.as_ref().is_some_and(|grid| grid.width() == grid.height());
    if is_square || desk.symmetry == Symmetry::QuarterTurns {
        options.push(("Quarter turns", Symmetry::QuarterTurns));
    }
    let hint = "For a fair map: all that you draw or place appears on the other side too";
    form.hint(hint).choose("Symmetry", &mut desk.symmetry, &options);
}

fn player_in_hand(form: &Form<'_>, desk: &mut Desk, outline: &Outline) {
    let seats = outline.header.seats.iter().enumerate();
    let players =
        seats.map(|(place, it)| (place, (Swatch::Player(place), it.name.clone(), String::new())));
    form.swatches("Player", &mut desk.player, players);
}

/// `base`, or else the first of `base 2`, `base 3` and so on that is free.
fn free_name(base: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [base.to_owned()].into_iter().chain((2..).map(|it| format!("{base} {it}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
