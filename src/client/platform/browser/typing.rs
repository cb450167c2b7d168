//! Lays one of the browser's own fields over the one that has the focus. Only that brings up a
//! phone's keyboard, and can be pasted into without asking for leave.

use bevy::{input_focus::InputFocus, prelude::*, text::EditableText};
use wasm_bindgen::prelude::*;

use crate::client::{
    Step,
    ui::{Face, FieldId, Role, bounds},
};

#[wasm_bindgen(raw_module = "./typing.js")]
extern "C" {
    /// `place` is the left, the top, the width and the height.
    fn show(field: u32, place: &[f32], text: &str, longest: usize, selects: bool, is_prose: bool);
    fn hide();
    /// The field's text, if it has been changed since this was last asked.
    fn takeTyped() -> Option<String>;
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_typed.before(Step::Input)).add_systems(Last, follow_focus);
    app.init_resource::<Covered>();
}

/// The field that the browser's lies over.
#[derive(Resource, Default)]
struct Covered(Option<Entity>);

fn take_typed(covered: Res<Covered>, mut editors: Query<&mut EditableText>) {
    if let Some(text) = takeTyped()
        && let Some(mut editor) = covered.0.and_then(|field| editors.get_mut(field).ok())
    {
        editor.editor_mut().set_text(&text);
    }
}

fn follow_focus(
    (focus, mut covered): (Res<InputFocus>, ResMut<Covered>),
    fields: Query<(&Face, &EditableText, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
) {
    covered.0 = focus.get().filter(|&entity| fields.contains(entity));
    let Some(entity) = covered.0 else { return hide() };
    let Ok((Face { role: Role::Field(id), .. }, editor, node, transform)) = fields.get(entity)
    else {
        return;
    };
    let place = bounds(node, transform, &window);
    let place = [place.min.x, place.min.y, place.width(), place.height()];
    show(
        *id as u32,
        &place,
        &editor.value().to_string(),
        id.longest(),
        id.starts_selected(),
        *id == FieldId::Prose,
    );
}
