//! Lets tests and benchmarks see the real window. If they ask, each frame reports what is on
//! screen and where. It is no public interface.

use bevy::{diagnostic::FrameCount, prelude::*};
use serde_json::json;

use super::{
    board::{Canvas, Viewport},
    pacing::Pace,
    platform,
    ui::{BoardArea, Face, InputQueue, Role, bounds},
};

#[derive(Resource)]
struct Probe(Box<dyn Fn(&str) + Send + Sync>);

pub fn plugin(app: &mut App) {
    if let Some(tell) = platform::probe() {
        app.insert_resource(Probe(Box::new(tell))).add_systems(Last, report);
    }
}

fn report(
    probe: Res<Probe>,
    (frames, pace, inputs): (Res<FrameCount>, Res<Pace>, Res<InputQueue>),
    (viewport, canvas): (Res<Viewport>, Res<Canvas>),
    texts: Query<(&Text, &ComputedNode, &UiGlobalTransform)>,
    faces: Query<(&Face, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<BoardArea>>>,
    (window, world): (Single<&Window>, &World),
) {
    let texts = texts.iter_many(&world.resource::<bevy::ui::UiStack>().uinodes).map(
        |(text, node, transform)| {
            let Rect { min, max } = bounds(node, transform, &window);
            json!({ "text": text.0, "rect": [min.x, min.y, max.x, max.y] })
        },
    );
    let targets = faces.iter().filter(|(face, ..)| {
        face.is_uncovered
            && matches!(face.role, Role::Button(..) | Role::Field(_) | Role::Slider(_))
    });
    let targets = targets.map(|(face, node, transform, clip)| {
        let Rect { min, max } = bounds(node, transform, &window);
        let (role, rect) = (format!("{:?}", face.role), [min.x, min.y, max.x, max.y]);
        json!({ "role": role, "hint": face.hint, "rect": rect, "clipped": clip.is_some() })
    });
    let origin = viewport.to_screen(Vec2::ZERO);
    let area = area.map(|area| bounds(area.0, area.1, &window).size());
    let state = json!({
        "frame": frames.0,
        "settled": pace.is_settled(),
        "inputs": inputs.handled,
        "entities": world.entities().count_spawned(),
        "texts": texts.collect::<Vec<_>>(),
        "targets": targets.collect::<Vec<_>>(),
        "labels": canvas.label_texts().collect::<Vec<_>>(),
        "board": [origin.x, origin.y, viewport.cell_size()],
        "board_share": area.map(|area| (area / window.size()).element_product()),
    });
    probe.0(&state.to_string());
}
