//! Text that the user types.

use std::collections::HashMap;

use bevy::{prelude::*, text::EditableText};

use super::{Content, Face, Role, Widget, leaf};
use crate::client::{Step, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldId {
    Path,
    Seed,
    Listen,
    Address,
    Player,
    Code,
}

/// What was last typed in each field. A field that shows again starts with it.
#[derive(Resource, Default)]
pub struct Fields(pub(super) HashMap<FieldId, String>);

impl Fields {
    pub fn get(&self, id: FieldId) -> &str {
        self.0.get(&id).map_or("", |text| text.trim())
    }

    pub fn forget(&mut self, id: FieldId) {
        self.0.remove(&id);
    }
}

/// It has the `default` text until something is typed.
pub fn field(id: FieldId, default: &str) -> Widget {
    leaf(Content::Field(id, default.into()))
        .role(Role::Field(id))
        .fill(theme::INK)
        .outlined(theme::BORDER)
        .pad(10.0, 8.0)
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Fields>().add_systems(Update, read.in_set(Step::Input));
}

fn read(editors: Query<(&Face, &EditableText)>, mut fields: ResMut<Fields>) {
    for (face, editor) in &editors {
        if let Role::Field(id) = face.role {
            fields.0.insert(id, editor.value().to_string());
        }
    }
}
