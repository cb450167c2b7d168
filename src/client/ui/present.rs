//! Brings the interface's entities into line with this frame's description.

use std::mem::discriminant;

use bevy::{
    input_focus::{
        FocusCause, InputFocus, InputFocusVisible,
        tab_navigation::{TabGroup, TabIndex},
    },
    picking::hover::Hovered,
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
    ui::{Pressed, auto_directional_navigation::AutoDirectionalNavigation},
    ui_widgets::{ScrollArea, Slider, SliderValue, TrackClick},
};

use super::{
    Content, Face, FieldId, Fields, Layers, Layout, Role, TextStyle, Widget, column, keys::Bindings,
};
use crate::client::{
    pacing::Pace,
    theme::{self, Fonts, Gallery, Models, Typeface},
};

/// The node in which the board is seen.
#[derive(Component)]
pub struct BoardArea;

pub fn present(world: &mut World, mut root: Local<Option<Entity>>) {
    let Layers { screen, dialog, shortcuts } = std::mem::take(&mut *world.resource_mut::<Layers>());
    let mut layers = vec![screen.covering()];
    if let Some(dialog) = dialog {
        layers.push(column([dialog]).centred().fill(theme::INK.with_alpha(0.8)).covering());
    }
    let is_dialog = layers.len() > 1;
    let top = layers.last_mut().expect("there is a screen");
    top.children.extend(shortcuts);
    let mut bindings = Bindings::default();
    // On the board, Tab and the arrows go from unit to unit and from cell to cell.
    let has_board = top.contains(&Role::Board);
    top.visit(&mut |face| {
        (face.is_uncovered, face.takes_keys) = (true, !has_board);
        if let Role::Button(intent, Some(key)) | Role::Shortcut(intent, key) = &face.role {
            bindings.0.push((*key, intent.clone()));
        }
    });
    world.insert_resource(bindings);

    let mut all = column(layers).covering();
    world.resource::<Layout>().adapt(&mut all);
    let entity = Presenter { world, is_dialog }.sync(*root, all);
    if root.replace(entity).is_none() {
        world.entity_mut(entity).insert(TabGroup::default());
    }
}

struct Presenter<'w> {
    world: &'w mut World,
    is_dialog: bool,
}

impl Presenter<'_> {
    /// Makes an entity show `widget`: `old`, if that showed the same thing.
    fn sync(&mut self, old: Option<Entity>, Widget { mut face, children, .. }: Widget) -> Entity {
        let is_same = |entity| self.world.get(entity).is_some_and(|shown| is_same(shown, &face));
        let entity = match old {
            Some(entity) if is_same(entity) => entity,
            _ => {
                if let Some(unlike) = old {
                    self.world.despawn(unlike);
                }
                self.spawn(&face)
            }
        };
        self.highlight(&mut face, entity);
        if self.world.get(entity) != Some(&face) {
            self.apply(entity, face);
        }

        let before = self.world.get::<Children>(entity).map_or(Vec::new(), |it| it.to_vec());
        for &surplus in before.iter().skip(children.len()) {
            self.world.despawn(surplus);
        }
        let mut olds = before.iter().copied();
        let after: Vec<_> = children.into_iter().map(|it| self.sync(olds.next(), it)).collect();
        if after != before && !after.is_empty() {
            self.world.entity_mut(entity).replace_children(&after);
        }
        entity
    }

    fn spawn(&mut self, face: &Face) -> Entity {
        let mut entity = self.world.spawn_empty();
        match face.role {
            Role::Scroll(_) => _ = entity.insert(ScrollArea),
            Role::Board | Role::Backdrop => _ = entity.insert(BoardArea),
            Role::Slider(_) => {
                entity.insert(Slider { track_click: TrackClick::Snap, ..default() });
            }
            _ => {}
        }
        let entity = entity.id();
        // A dialog's first field is ready to be typed in, unless a keyboard would cover the dialog.
        let has_keys = !self.world.resource::<Layout>().is_touch;
        if self.is_dialog && has_keys && face.takes_keys && matches!(face.role, Role::Field(_)) {
            let focused = self.world.resource::<InputFocus>().get();
            let focused = focused.and_then(|it| self.world.get::<Face>(it));
            if !focused.is_some_and(|it| it.takes_keys && matches!(it.role, Role::Field(_))) {
                self.world.resource_mut::<InputFocus>().set(entity, FocusCause::Navigated);
            }
        }
        // A new node's place, and what is under the pointer, are known only a frame later.
        self.world.resource_mut::<Pace>().keep_going();
        entity
    }

    fn highlight(&self, face: &mut Face, entity: Entity) {
        let is_hovered = self.world.get::<Hovered>(entity).is_some_and(|it| it.0);
        let is_pressed = self.world.get::<Pressed>(entity).is_some();
        if (is_hovered || is_pressed) && matches!(face.role, Role::Button(..) | Role::PointsAt(_)) {
            let shade = if is_pressed { theme::INK } else { Color::WHITE };
            face.fill = Some(face.fill.map_or(theme::RAISED, |fill| fill.mix(&shade, 0.12)));
        }
        let is_shown =
            self.world.resource::<InputFocusVisible>().0 || matches!(face.role, Role::Field(_));
        if is_shown && self.world.resource::<InputFocus>().get() == Some(entity) {
            face.border = Some(Color::WHITE);
        }
    }

    fn apply(&mut self, entity: Entity, face: Face) {
        if self.world.get::<Face>(entity).is_none_or(|shown| shown.content != face.content) {
            self.show_content(entity, &face.content);
        }
        let is_solid = match face.role {
            Role::Inert | Role::Backdrop => false,
            Role::Nothing => face.fill.is_some() || face.hint.is_some(),
            _ => true,
        };
        let mut entity = self.world.entity_mut(entity);
        if face.takes_keys && matches!(face.role, Role::Button(..) | Role::Field(_)) {
            entity.insert_if_new((TabIndex(0), AutoDirectionalNavigation::default()));
        } else if face.is_uncovered && matches!(face.role, Role::Field(_)) {
            // Beside the board, a click gives it the focus, and no key does.
            entity.insert(TabIndex(-1));
        } else {
            entity.remove::<(TabIndex, AutoDirectionalNavigation)>();
        }
        if face.hint.is_some() || matches!(face.role, Role::Button(..) | Role::PointsAt(_)) {
            entity.insert_if_new(Hovered::default());
        }
        if let Role::Slider(value) = face.role {
            entity.insert(SliderValue(value));
        }
        entity.insert((
            if is_solid { Pickable::default() } else { Pickable::IGNORE },
            face.node.clone(),
            BackgroundColor(face.fill.unwrap_or(Color::NONE)),
            BorderColor::all(face.border.unwrap_or(Color::NONE)),
            face.transform,
            face,
        ));
    }

    fn show_content(&mut self, entity: Entity, content: &Content) {
        let world = &mut *self.world;
        match content {
            Content::Nothing => {}
            Content::Text(text, TextStyle { size, colour, typeface, wraps }) => {
                let font = world.resource::<Fonts>().get(*size, *typeface);
                let linebreak = if *wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
                let layout = TextLayout { linebreak, ..default() };
                world.entity_mut(entity).insert((
                    Text::new(text),
                    font,
                    TextColor(*colour),
                    layout,
                ));
            }
            Content::Art(art, colour) => {
                let image = ImageNode::new(world.resource::<Gallery>().get(*art));
                world.entity_mut(entity).insert(image.with_color(*colour));
            }
            Content::Picture(image) => {
                world.entity_mut(entity).insert(ImageNode::new(image.clone()));
            }
            Content::Figure(model, colour, part) => {
                let image = world.resource_scope(|world, mut models: Mut<Models>| {
                    models.get(model, *colour, &mut world.resource_mut())
                });
                world.entity_mut(entity).insert(ImageNode::new(image).with_rect(model.rect(*part)));
            }
            Content::Field(id, default_text) => {
                let text = world.resource::<Fields>().texts.get(id).unwrap_or(default_text);
                let mut editor =
                    EditableText { max_characters: Some(id.longest()), ..EditableText::new(text) };
                if id.starts_selected() {
                    editor.queue_edit(TextEdit::SelectAll);
                }
                let is_prose = *id == FieldId::Prose;
                editor.visible_lines = Some(if is_prose { 6.0 } else { 1.0 });
                let layout = if is_prose { default() } else { TextLayout::no_wrap() };
                let caret = TextCursorStyle {
                    color: theme::ACCENT,
                    selection_color: theme::BORDER,
                    ..default()
                };
                let font = world.resource::<Fonts>().get(15.0, Typeface::Regular);
                let style = (font, TextColor(theme::TEXT), layout, caret);
                world.entity_mut(entity).insert_if_new(editor).insert(style);
            }
        }
    }
}

/// A button that does something else is another button, so that a press on the one cannot end as a
/// click on the other. A field or a list keeps its text or its place likewise.
fn is_same(shown: &Face, wanted: &Face) -> bool {
    let is_same_role = match (&shown.role, &wanted.role) {
        (Role::PointsAt(_), Role::PointsAt(_))
        | (Role::Slider(_), Role::Slider(_))
        | (Role::Shortcut(..), Role::Shortcut(..)) => true,
        (Role::Button(shown, _), Role::Button(wanted, _)) => shown == wanted,
        (shown, wanted) => shown == wanted,
    };
    is_same_role && discriminant(&shown.content) == discriminant(&wanted.content)
}
