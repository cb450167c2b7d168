//! Shows the odds of a whole round, with guessed orders for the enemy.

use bevy::prelude::*;

use super::{
    looks,
    odds::{draw_forecast, percentage},
    outlook::Outlook,
    pen::draw_footing,
    planner::Planner,
};
use crate::{
    client::{
        board::{Canvas, Tag, centre},
        play::Hud,
        theme::{self, Art},
        ui::*,
    },
    grid::Cell,
    odds::Prospect,
};

const MOST_LISTED: usize = 40;
/// Pixels to a cell from which a number fits on a unit.
const NUMBERS_FROM: f32 = 30.0;

pub fn describe(
    (planner, outlook): (Planner, Res<Outlook>),
    (mut canvas, mut hud): (ResMut<Canvas>, ResMut<Hud>),
) {
    let Some(forecast) = &outlook.forecast else { return };
    let name = match forecast.is_exact {
        _ if planner.is_puzzle() => "With these orders",
        true => "What if: exact odds",
        false => "What if: estimated odds",
    };
    let mut lines = Vec::new();
    for (&id, prospect) in &forecast.units {
        let Some(unit) = planner.battle().unit(id) else { continue };
        let livery = planner.session.looks.liveries.of(planner.rules().owner(id));
        for (&cell, &chance) in prospect.cells.iter().filter(|&(&cell, _)| cell != unit.at) {
            draw_footing(&mut canvas, centre(cell), livery, 0.3 + 0.7 * chance as f32);
        }
        let change = prospect.mean_hp() - f64::from(unit.hp);
        if change.abs() > 1e-9 {
            draw_forecast(&planner, &mut canvas, id, prospect.mean_hp());
            draw_number(&mut canvas, unit.at, prospect, change);
        }
        if lines.len() < MOST_LISTED {
            let words = format!(
                "{} {}",
                looks::title(planner.rules(), id),
                describe_fate(prospect, unit.at, change)
            );
            lines.push(
                row([note(words).colour(livery.light()).grow()])
                    .role(Role::PointsAt(vec![unit.at])),
            );
        }
    }
    if lines.is_empty() {
        lines.push(note("Nobody has orders yet."));
    }
    hud.details.extend([heading(name)].into_iter().chain(lines));
}

/// Just over the unit's own health bar.
fn draw_number(canvas: &mut Canvas, at: Cell, prospect: &Prospect, change: f64) {
    let (at, is_sure) = (centre(at) + Vec2::Y * 0.25, prospect.hp.len() == 1);
    if prospect.death() > 0.0 {
        let tag =
            Tag { icon: Some(Art::Skull), plate: theme::ALARM, ..Tag::new(0.18, Color::WHITE) };
        canvas.tag(if is_sure { "falls".into() } else { percentage(prospect.death()) }, at, tag);
    } else if canvas.cell_size >= NUMBERS_FROM {
        let colour = if change < 0.0 { theme::ATTACK } else { theme::GOOD };
        let decimals = usize::from(!is_sure);
        canvas.caption(format!("{change:+.decimals$}"), at, 0.18, colour);
    }
}

fn describe_fate(prospect: &Prospect, from: Cell, change: f64) -> String {
    let mut parts = vec![match prospect.cells.iter().find(|&(&cell, _)| cell != from) {
        Some((cell, &chance)) if chance < 1.0 - 1e-9 => {
            format!("reaches {cell} {}", percentage(chance))
        }
        Some((cell, _)) => format!("reaches {cell}"),
        None => "stays".into(),
    }];
    if let Some(chance) = prospect.hits.values().copied().reduce(f64::max) {
        parts.push(format!("hits {}", percentage(chance)));
    }
    if change.abs() > 1e-9 {
        parts.push(format!("{change:+.1} hp on average"));
    }
    if prospect.death() > 0.0 {
        parts.push(format!("dies {}", percentage(prospect.death())));
    }
    parts.join(", ") + "."
}
