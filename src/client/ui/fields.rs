//! Text that the user types.

use std::collections::HashMap;

use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    text::EditableText,
};

use super::{Content, Face, Layout, Role, Widget, leaf};
use crate::{
    client::{Step, theme},
    net::protocol::{LONGEST_CHAT, LONGEST_NAME},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldId {
    Path,
    Seed,
    Listen,
    Address,
    Player,
    Code,
    Name,
    Server,
    Invitation,
    Chat,
    SaveAs,
    /// Whichever of the editor's values is being typed, if it is short, and if it is long.
    Value,
    Prose,
}

impl FieldId {
    /// In characters.
    pub fn longest(self) -> usize {
        match self {
            Self::Name => LONGEST_NAME,
            Self::Chat => LONGEST_CHAT,
            Self::Prose => 2000,
            _ => 1000,
        }
    }

    /// Whether its text starts selected, for typing to replace.
    pub fn starts_selected(self) -> bool {
        matches!(self, Self::SaveAs | Self::Value)
    }
}

/// What was last typed in each field. A field that shows again starts with it.
#[derive(Resource, Default)]
pub struct Fields {
    pub(super) texts: HashMap<FieldId, String>,
    to_clear: Vec<FieldId>,
    to_focus: Option<FieldId>,
    focused: Option<FieldId>,
}

impl Fields {
    pub fn get(&self, id: FieldId) -> &str {
        self.typed(id).unwrap_or_default()
    }

    /// `None` if the field has not been shown.
    pub fn typed(&self, id: FieldId) -> Option<&str> {
        self.texts.get(&id).map(|text| text.trim())
    }

    /// Empties a field that is on screen.
    pub fn clear(&mut self, id: FieldId) {
        self.forget(id);
        self.to_clear.push(id);
    }

    /// Gives the keys to a field as soon as it shows. On a touch screen only a tap does, since a
    /// keyboard comes up with it.
    pub fn focus(&mut self, id: Option<FieldId>) {
        self.to_focus = id;
    }

    pub fn has_focus(&self, id: FieldId) -> bool {
        self.focused == Some(id)
    }

    pub fn forget(&mut self, id: FieldId) {
        self.texts.remove(&id);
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

fn read(
    mut editors: Query<(Entity, &Face, &mut EditableText)>,
    mut fields: ResMut<Fields>,
    (mut focus, layout): (ResMut<InputFocus>, Res<Layout>),
) {
    fields.focused = None;
    let to_clear = std::mem::take(&mut fields.to_clear);
    for (entity, face, mut editor) in &mut editors {
        let Role::Field(id) = face.role else { continue };
        if to_clear.contains(&id) {
            editor.clear();
        }
        // A tap has brought these up.
        let may_focus = !layout.is_touch || matches!(id, FieldId::Value | FieldId::Prose);
        if fields.to_focus.take_if(|wanted| *wanted == id).is_some() && may_focus {
            focus.set(entity, FocusCause::Navigated);
        }
        if focus.get() == Some(entity) {
            fields.focused = Some(id);
        }
        fields.texts.insert(id, editor.value().to_string());
    }
}
