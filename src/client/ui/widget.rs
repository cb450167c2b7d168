//! The description of a piece of the interface, and the few kinds that all screens are made of.

use bevy::prelude::*;

use super::{FieldId, Hotkey, Intent};
use crate::{
    client::theme::{self, Art, Livery, Typeface},
    grid::Cell,
};

#[derive(Clone, Debug, Default)]
pub struct Widget {
    pub(super) face: Face,
    pub(super) children: Vec<Widget>,
}

/// A widget without its children.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Face {
    pub node: Node,
    pub fill: Option<Color>,
    pub border: Option<Color>,
    pub turn: f32,
    pub content: Content,
    pub role: Role,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Text {
        text: String,
        size: f32,
        colour: Color,
        typeface: Typeface,
        wraps: bool,
    },
    Art(Art, Color),
    Picture(Handle<Image>),
    /// With the text that it starts with.
    Field(String),
}

/// What a widget does with the mouse and keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Nothing,
    Button(Intent, Option<Hotkey>),
    Field(FieldId),
    /// The name tells lists apart, so that a new one starts at its top.
    Scroll(&'static str),
    Board,
    Timeline,
    /// Marks these cells while the mouse is on it.
    PointsAt(Vec<Cell>),
    /// Keeps input from everything before it.
    Modal,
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
    Widget { face: Face { node, ..default() }, children: children.into_iter().collect() }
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

fn leaf(content: Content) -> Widget {
    Widget { face: Face { content, ..default() }, children: Vec::new() }
}

pub fn text(text: impl Into<String>) -> Widget {
    leaf(Content::Text {
        text: text.into(),
        size: 14.0,
        colour: theme::TEXT,
        typeface: Typeface::Regular,
        wraps: true,
    })
}

/// Small print.
pub fn note(words: impl Into<String>) -> Widget {
    text(words).size(13.0).colour(theme::MUTED)
}

pub fn heading(words: impl Into<String>) -> Widget {
    text(words).size(13.0).colour(theme::ACCENT).bold()
}

pub fn title(words: impl Into<String>) -> Widget {
    text(words).size(24.0).bold()
}

pub fn icon(art: Art, colour: Color, size: f32) -> Widget {
    leaf(Content::Art(art, colour)).width(size).height(size)
}

pub fn badge(livery: Livery) -> Widget {
    icon(livery.shape, livery.colour, 20.0)
}

pub fn picture(image: Handle<Image>, size: Vec2) -> Widget {
    leaf(Content::Picture(image)).width(size.x).height(size.y)
}

pub fn field(id: FieldId, initial: &str) -> Widget {
    leaf(Content::Field(initial.into()))
        .role(Role::Field(id))
        .fill(theme::BACKGROUND)
        .outlined(theme::BORDER)
        .pad(8.0, 6.0)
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

pub fn dialog(
    name: impl Into<String>,
    width: f32,
    body: impl IntoIterator<Item = Widget>,
    buttons: impl IntoIterator<Item = Widget>,
) -> Widget {
    let buttons = row([spacer()].into_iter().chain(buttons));
    let all = card([title(name)].into_iter().chain(body).chain([buttons]));
    all.gap(12.0).pad(22.0, 18.0).width(width).style(|node| node.max_height = percent(96))
}

pub fn button(label: impl Into<String>, intent: impl Into<Intent>) -> Widget {
    let button = row([text(label).one_line()]).role(Role::Button(intent.into(), None));
    button.fill(theme::RAISED).outlined(theme::BORDER).pad(9.0, 0.0).height(30.0).centred()
}

impl Widget {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.face.node);
        self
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
        self.rounded(6.0).style(|node| node.border = px(1.2).all())
    }

    pub fn rounded(self, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn turned(mut self, radians: f32) -> Self {
        self.face.turn = radians;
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
        if matches!(self.face.content, Content::Text { .. } | Content::Field(_)) {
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

    /// Changes its text, and that of everything in it.
    fn restyle(mut self, change: impl Fn(&mut Content) + Copy) -> Self {
        change(&mut self.face.content);
        self.children = self.children.into_iter().map(|child| child.restyle(change)).collect();
        self
    }

    pub fn colour(self, new: Color) -> Self {
        self.restyle(|content| {
            if let Content::Text { colour, .. } = content {
                *colour = new
            }
        })
    }

    pub fn size(self, new: f32) -> Self {
        self.restyle(|content| {
            if let Content::Text { size, .. } = content {
                *size = new
            }
        })
    }

    pub fn bold(self) -> Self {
        self.typeface(Typeface::Bold)
    }

    pub fn typeface(self, new: Typeface) -> Self {
        self.restyle(|content| {
            if let Content::Text { typeface, .. } = content {
                *typeface = new
            }
        })
    }

    pub fn one_line(self) -> Self {
        self.restyle(|content| {
            if let Content::Text { wraps, .. } = content {
                *wraps = false
            }
        })
    }

    /// Gives a button a key without showing it.
    pub fn hidden_key(mut self, key: impl Into<Hotkey>) -> Self {
        if let Role::Button(_, hotkey) = &mut self.face.role {
            *hotkey = Some(key.into());
        }
        self
    }

    pub fn key(self, key: impl Into<Hotkey>) -> Self {
        let key = key.into();
        let cap = row([note(key.to_string()).size(11.0).one_line()]).pad(4.0, 1.0).rounded(4.0);
        self.hidden_key(key).with([cap.fill(Color::BLACK.with_alpha(0.28))])
    }

    pub fn maybe_key(self, key: Option<Hotkey>) -> Self {
        key.into_iter().fold(self, Self::key)
    }

    /// The button that stands out: the main one, or the one chosen.
    pub fn lit(self, is_lit: bool) -> Self {
        if is_lit {
            self.fill(theme::ACCENT).outlined(theme::ACCENT).colour(Color::BLACK).bold()
        } else {
            self
        }
    }

    pub fn primary(self) -> Self {
        self.key(Hotkey::Enter).lit(true)
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        let dimmed = theme::MUTED.mix(&theme::PANEL, 0.3);
        if is_enabled {
            self
        } else {
            self.role(Role::Nothing).fill(theme::PANEL).outlined(theme::RAISED).colour(dimmed)
        }
    }
}
