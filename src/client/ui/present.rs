//! Brings the interface's entities into line with this frame's description.

use std::mem::discriminant;

use bevy::{
    prelude::*,
    text::{EditableText, TextCursorStyle},
};

use super::{Content, Cursor, Face, Layers, Role, Widget, column};
use crate::client::{
    pacing::Pace,
    theme::{self, Fonts, Gallery},
};

/// The widgets that take input, from back to front.
#[derive(Resource, Default)]
pub struct Targets {
    root: Option<Entity>,
    all: Vec<(Entity, Role)>,
}

impl Targets {
    /// Those that no dialog covers.
    pub fn live(&self) -> &[(Entity, Role)] {
        &self.all[self.all.iter().rposition(|(_, role)| *role == Role::Modal).unwrap_or(0)..]
    }

    pub fn board(&self) -> Option<Entity> {
        self.all.iter().find(|(_, role)| *role == Role::Board).map(|&(entity, _)| entity)
    }

    /// Whether keys go to the board rather than from button to button.
    pub fn is_on_board(&self) -> bool {
        self.live().iter().any(|(_, role)| *role == Role::Board)
    }
}

pub fn present(world: &mut World) {
    let Layers { screen, dialog } = std::mem::take(&mut *world.resource_mut::<Layers>());
    let whole = |widget: Widget| {
        widget.at(Vec2::ZERO).style(|node| (node.width, node.height) = (percent(100), percent(100)))
    };
    let dialog = dialog.map(|dialog| {
        whole(column([dialog]).centred().fill(Color::BLACK.with_alpha(0.75)).role(Role::Modal))
    });
    let root = whole(column([whole(screen)]).with(dialog));

    let mut targets = world.resource_mut::<Targets>();
    targets.all.clear();
    let old = targets.root;
    world.resource_mut::<Targets>().root = Some(sync(world, old, root));
}

/// Makes an entity show `widget`: `old`, if it is of the same kind.
fn sync(world: &mut World, old: Option<Entity>, Widget { mut face, children }: Widget) -> Entity {
    let is_alike = |shown: &Face| {
        let has_state = |role: &Role| matches!(role, Role::Field(_) | Role::Scroll(_));
        discriminant(&shown.content) == discriminant(&face.content)
            && (shown.role == face.role || !has_state(&shown.role))
    };
    let kept = old.filter(|&entity| world.get(entity).is_some_and(is_alike));
    if let Some(unlike) = old.filter(|_| kept.is_none()) {
        world.despawn(unlike);
    }
    let entity = kept.unwrap_or_else(|| world.spawn_empty().id());
    if face.role != Role::Nothing {
        world.resource_mut::<Targets>().all.push((entity, face.role.clone()));
        highlight(&mut face, entity, world.resource());
    }
    if world.get(entity) != Some(&face) {
        apply(world, entity, face);
        world.resource_mut::<Pace>().keep_going();
    }

    let before = world.get::<Children>(entity).map_or(Vec::new(), |children| children.to_vec());
    before.iter().skip(children.len()).for_each(|&surplus| _ = world.despawn(surplus));
    let after: Vec<_> = children
        .into_iter()
        .enumerate()
        .map(|(place, child)| sync(world, before.get(place).copied(), child))
        .collect();
    if after != before && !after.is_empty() {
        world.entity_mut(entity).replace_children(&after);
    }
    entity
}

fn highlight(face: &mut Face, entity: Entity, cursor: &Cursor) {
    if cursor.hovered == Some(entity) && matches!(face.role, Role::Button(..) | Role::PointsAt(_)) {
        face.fill = Some(
            face.fill.map_or(theme::RAISED, |fill| fill.lighter(0.015).mix(&theme::TEXT, 0.04)),
        );
    }
    if cursor.focused == Some(entity) {
        face.border = Some(Color::WHITE);
    }
}

fn apply(world: &mut World, entity: Entity, face: Face) {
    match &face.content {
        Content::Nothing => {}
        Content::Text { text, size, colour, typeface, wraps } => {
            let font = world.resource::<Fonts>().get(*size, *typeface);
            let layout = TextLayout {
                linebreak: if *wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap },
                ..default()
            };
            world.entity_mut(entity).insert((Text::new(text), font, TextColor(*colour), layout));
        }
        Content::Art(art, colour) => {
            let image = ImageNode::new(world.resource::<Gallery>().get(*art)).with_color(*colour);
            world.entity_mut(entity).insert(image);
        }
        Content::Picture(image) => {
            _ = world.entity_mut(entity).insert(ImageNode::new(image.clone()))
        }
        Content::Field(initial) => {
            let font = world.resource::<Fonts>().get(14.0, theme::Typeface::Regular);
            let caret = TextCursorStyle {
                color: theme::ACCENT,
                selection_color: theme::BORDER,
                ..default()
            };
            let editor = EditableText { max_characters: Some(1000), ..EditableText::new(initial) };
            world.entity_mut(entity).insert_if_new(editor).insert((
                font,
                TextColor(theme::TEXT),
                TextLayout::no_wrap(),
                caret,
            ));
        }
    }
    world.entity_mut(entity).insert((
        face.node.clone(),
        BackgroundColor(face.fill.unwrap_or(Color::NONE)),
        BorderColor::all(face.border.unwrap_or(Color::NONE)),
        UiTransform::from_rotation(Rot2::radians(face.turn)),
        face,
    ));
}
