//! Lets tests and benchmarks see the real window. If `GRIDLOCK_PROBE` names a file, each frame
//! writes there what is on screen and where. It is no public interface.

use std::path::PathBuf;

use bevy::{diagnostic::FrameCount, prelude::*};
use serde_json::json;

use super::{
    board::{Canvas, Viewport},
    pacing::Pace,
    ui::{BoardArea, InputQueue, bounds},
};

#[derive(Resource)]
struct Probe(PathBuf);

pub fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("GRIDLOCK_PROBE") {
        app.insert_resource(Probe(path.into())).add_systems(Last, report);
    }
}

fn report(
    probe: Res<Probe>,
    (frames, pace, inputs): (Res<FrameCount>, Res<Pace>, Res<InputQueue>),
    (viewport, canvas): (Res<Viewport>, Res<Canvas>),
    texts: Query<(&Text, &ComputedNode, &UiGlobalTransform)>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<BoardArea>>>,
    window: Single<&Window>,
    world: &World,
) {
    let texts = texts.iter_many(&world.resource::<bevy::ui::UiStack>().uinodes).map(
        |(text, node, transform)| {
            let Rect { min, max } = bounds(node, transform, &window);
            json!({ "text": text.0, "rect": [min.x, min.y, max.x, max.y] })
        },
    );
    let origin = viewport.to_screen(Vec2::ZERO);
    let area = area.map(|area| bounds(area.0, area.1, &window).size());
    let state = json!({
        "frame": frames.0,
        "settled": pace.is_settled(),
        "inputs": inputs.handled,
        "entities": world.entities().count_spawned(),
        "texts": texts.collect::<Vec<_>>(),
        "labels": canvas.label_texts().collect::<Vec<_>>(),
        "board": [origin.x, origin.y, viewport.cell_size()],
        "board_share": area.map(|area| (area / window.size()).element_product()),
    });
    let staged = probe.0.with_added_extension("new");
    let _ = std::fs::write(&staged, state.to_string())
        .and_then(|()| std::fs::rename(&staged, &probe.0));
}
