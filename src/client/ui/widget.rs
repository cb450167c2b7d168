//! The description of a piece of the interface, and the few kinds that all screens are made of.

use bevy::prelude::*;

use super::{FieldId, Hotkey, Intent};
use crate::{
    client::theme::{self, Art, Livery, Model, Part, Typeface},
    grid::Cell,
};

#[derive(Clone, Debug, Default)]
pub struct Widget {
    pub(super) face: Face,
    pub(super) children: Vec<Widget>,
    pub(super) when_compact: Option<fn(Widget) -> Widget>,
}

/// A widget without its children.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Face {
    pub node: Node,
    pub fill: Option<Color>,
    pub border: Option<Color>,
    pub transform: UiTransform,
    pub content: Content,
    pub role: Role,
    pub hint: Option<String>,
    /// What Enter does while this field has the focus.
    pub on_enter: Option<Intent>,
    /// Whether it is a button, even one that is disabled.
    pub is_target: bool,
    /// Whether it names a key.
    pub is_key_cap: bool,
    /// Whether no dialog lies over it.
    pub is_uncovered: bool,
    /// Whether the keyboard's focus may come to it.
    pub takes_keys: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Text(String, TextStyle),
    Art(Art, Color),
    Picture(Handle<Image>),
    /// In a team's colour.
    Figure(Model, Color, Part),
    /// With its default text.
    Field(FieldId, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub size: f32,
    pub colour: Color,
    pub typeface: Typeface,
    pub wraps: bool,
}

/// What a widget does with the pointer and the keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    /// It stops the pointer if it has a fill.
    #[default]
    Nothing,
    Inert,
    Button(Intent, Option<Hotkey>),
    Shortcut(Intent, Hotkey),
    Field(FieldId),
    /// The name tells lists apart, so that a new one starts at its top.
    Scroll(&'static str),
    /// From 0 to 1.
    Slider(f32),
    Board,
    /// Shows the board, which takes no input.
    Backdrop,
    /// Marks these cells while the pointer is on it.
    PointsAt(Vec<Cell>),
}

fn flex(
    direction: FlexDirection,
    align_items: AlignItems,
    children: impl IntoIterator<Item = Widget>,
) -> Widget {
    let node = Node {
        flex_direction: direction,
        align_items,
        row_gap: px(6),
        column_gap: px(6),
        flex_shrink: 0.0,
        ..default()
    };
    Widget {
        face: Face { node, ..default() },
        children: children.into_iter().collect(),
        when_compact: None,
    }
}

pub fn row(children: impl IntoIterator<Item = Widget>) -> Widget {
    flex(FlexDirection::Row, AlignItems::Center, children)
}

pub fn column(children: impl IntoIterator<Item = Widget>) -> Widget {
    flex(FlexDirection::Column, AlignItems::Stretch, children)
}

pub fn spacer() -> Widget {
    Widget::default().grow()
}

pub(super) fn leaf(content: Content) -> Widget {
    Widget { face: Face { content, ..default() }, ..default() }
}

pub fn text(text: impl Into<String>) -> Widget {
    let style =
        TextStyle { size: 15.0, colour: theme::TEXT, typeface: Typeface::Regular, wraps: true };
    leaf(Content::Text(text.into(), style))
}

/// Small print.
pub fn note(words: impl Into<String>) -> Widget {
    text(words).size(13.0).colour(theme::MUTED)
}

pub fn heading(words: impl Into<String>) -> Widget {
    text(words).colour(theme::ACCENT).bold()
}

pub fn title(words: impl Into<String>) -> Widget {
    text(words).size(28.0).typeface(Typeface::Display)
}

pub fn icon(art: Art, colour: Color, size: f32) -> Widget {
    leaf(Content::Art(art, colour)).width(size).height(size)
}

pub fn badge(livery: Livery) -> Widget {
    icon(livery.shape, livery.colour, 18.0)
}

pub fn picture(image: Handle<Image>, size: Vec2) -> Widget {
    leaf(Content::Picture(image)).width(size.x).height(size.y)
}

pub fn figure(model: Model, colour: Color, part: Part, size: f32) -> Widget {
    leaf(Content::Figure(model, colour, part)).width(size).height(size)
}

/// A bar that is filled to `fraction`.
pub fn meter(fraction: f32, colour: Color) -> Widget {
    let filled = Widget::default().fill(colour).rounded(3.0);
    let filled = filled.style(|node| node.width = percent(100.0 * fraction.clamp(0.0, 1.0)));
    row([filled]).stretched().fill(theme::INK).outlined(theme::BORDER).rounded(4.0).height(10.0)
}

/// A list that scrolls within the room that is left.
pub fn scroll(name: &'static str, children: impl IntoIterator<Item = Widget>) -> Widget {
    column(children)
        .role(Role::Scroll(name))
        .grow()
        .style(|node| node.overflow = Overflow::scroll_y())
}

/// A box that stands out from a panel.
pub fn card(children: impl IntoIterator<Item = Widget>) -> Widget {
    column(children).fill(theme::PANEL).outlined(theme::BORDER).pad(12.0, 10.0)
}

impl Widget {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.face.node);
        self
    }

    /// What becomes of it on a [compact](super::Layout::is_compact) screen.
    pub fn when_compact(mut self, change: fn(Self) -> Self) -> Self {
        self.when_compact = Some(change);
        self
    }

    /// Leaves it out of a compact screen.
    pub fn optional(self) -> Self {
        self.when_compact(|_| Self::default().style(|node| node.display = Display::None))
    }

    pub fn with(mut self, more: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(more);
        self
    }

    pub fn role(mut self, role: Role) -> Self {
        self.face.role = role;
        self
    }

    pub fn fill(mut self, colour: Color) -> Self {
        self.face.fill = Some(colour);
        self
    }

    pub fn outlined(mut self, colour: Color) -> Self {
        self.face.border = Some(colour);
        // Still a whole pixel in the smallest window.
        self.rounded(8.0).style(|node| node.border = px(1.2).all())
    }

    pub fn rounded(self, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn turned(mut self, radians: f32) -> Self {
        self.face.transform.rotation = Rot2::radians(radians);
        self
    }

    pub fn mirrored(mut self) -> Self {
        self.face.transform.scale.x = -1.0;
        self
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn gap(self, gap: f32) -> Self {
        self.style(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    /// Bevy measures a text wrongly if its own node has a width, so that goes on a box around it.
    fn sizable(self) -> Self {
        if matches!(self.face.content, Content::Text(..) | Content::Field(..)) {
            column([self])
        } else {
            self
        }
    }

    pub fn width(self, width: f32) -> Self {
        self.sizable().style(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    pub fn height(self, height: f32) -> Self {
        self.style(|node| (node.height, node.flex_shrink) = (px(height), 0.0))
    }

    /// Takes the room that its siblings leave, and no more.
    pub fn grow(self) -> Self {
        self.sizable().style(|node| {
            (node.flex_grow, node.flex_shrink, node.flex_basis) = (1.0, 1.0, px(0));
            (node.min_width, node.min_height) = (px(0), px(0));
        })
    }

    /// Gives up room when there is too little, by its `share` among its siblings, and is cut off.
    pub fn shrinking(self, share: f32) -> Self {
        self.clipped().style(|node| (node.flex_shrink, node.min_width) = (share, px(0)))
    }

    pub fn centred(self) -> Self {
        self.style(|node| {
            (node.justify_content, node.align_items) = (JustifyContent::Center, AlignItems::Center)
        })
    }

    pub fn stretched(self) -> Self {
        self.style(|node| node.align_items = AlignItems::Stretch)
    }

    pub fn wrapping(self) -> Self {
        self.style(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    /// Has a row's children stand one above the other.
    pub fn stacked(self) -> Self {
        self.stretched().style(|node| node.flex_direction = FlexDirection::Column)
    }

    /// In so many columns of one width.
    pub fn in_columns(self, columns: u16) -> Self {
        self.style(|node| {
            node.display = Display::Grid;
            node.grid_template_columns = RepeatedGridTrack::flex(columns, 1.0);
        })
    }

    /// Is as high as its content, but gives up room when there is too little.
    pub fn snug(self) -> Self {
        self.style(|node| (node.flex_grow, node.flex_basis) = (0.0, auto()))
    }

    pub fn clipped(self) -> Self {
        self.style(|node| node.overflow = Overflow::clip())
    }

    /// Out of the flow, that far from its parent's top left.
    pub fn at(self, place: Vec2) -> Self {
        self.style(|node| {
            (node.position_type, node.left, node.top) =
                (PositionType::Absolute, px(place.x), px(place.y))
        })
    }

    /// Over the whole of its parent.
    pub fn covering(self) -> Self {
        self.at(Vec2::ZERO).style(|node| (node.width, node.height) = (percent(100), percent(100)))
    }

    /// What the status line says while the pointer is on it.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.face.hint = Some(hint.into());
        self
    }

    pub fn on_enter(mut self, intent: impl Into<Intent>) -> Self {
        self.face.on_enter = Some(intent.into());
        self
    }

    /// Lets the pointer through to whatever is behind it.
    pub fn inert(mut self) -> Self {
        self.visit(&mut |face| face.role = Role::Inert);
        self
    }

    /// Changes it and everything in it, from back to front.
    pub(super) fn visit(&mut self, change: &mut impl FnMut(&mut Face)) {
        change(&mut self.face);
        for child in &mut self.children {
            child.visit(change);
        }
    }

    pub(super) fn contains(&self, role: &Role) -> bool {
        self.face.role == *role || self.children.iter().any(|child| child.contains(role))
    }

    fn restyle(mut self, change: impl Fn(&mut TextStyle)) -> Self {
        self.visit(&mut |face| {
            if let Content::Text(_, style) = &mut face.content {
                change(style);
            }
        });
        self
    }

    pub fn colour(self, colour: Color) -> Self {
        self.restyle(|style| style.colour = colour)
    }

    pub fn size(self, size: f32) -> Self {
        self.restyle(|style| style.size = size)
    }

    pub fn bold(self) -> Self {
        self.typeface(Typeface::Bold)
    }

    pub fn typeface(self, typeface: Typeface) -> Self {
        self.restyle(|style| style.typeface = typeface)
    }

    pub fn many_lines(self) -> Self {
        self.restyle(|style| style.wraps = true)
    }

    pub fn one_line(self) -> Self {
        self.restyle(|style| style.wraps = false)
    }
}
