//! Buttons of all shapes, and their keys.

use bevy::prelude::*;

use super::*;
use crate::client::theme::{self, Art};

const HEIGHT: f32 = 40.0;

/// A button with any `content`.
pub fn raised(content: Widget, intent: impl Into<Intent>) -> Widget {
    let mut button = content.role(Role::Button(intent.into(), None)).one_line().centred();
    button.face.is_target = true;
    button.fill(theme::RAISED).outlined(theme::BORDER).style(|node| node.border.bottom = px(3))
}

pub fn button(label: impl Into<String>, intent: impl Into<Intent>) -> Widget {
    raised(row([text(label).bold()]), intent).pad(12.0, 0.0).height(HEIGHT)
}

/// One of a column of wide ones.
pub fn menu_button(art: Art, label: &str, key: Hotkey, intent: impl Into<Intent>) -> Widget {
    let content = row([icon(art, theme::TEXT, 22.0), text(label).size(17.0).bold(), spacer()]);
    raised(content, intent).gap(12.0).pad(14.0, 0.0).height(46.0).key(key)
}

/// The `hint` says what it does, while the pointer is on it.
pub fn icon_button(art: Art, hint: &str, intent: impl Into<Intent>) -> Widget {
    let button = raised(row([icon(art, theme::TEXT, 18.0)]), intent).hint(hint).gap(4.0);
    button.pad(8.0, 0.0).height(HEIGHT).style(|node| node.min_width = px(HEIGHT))
}

/// A picture with a word under it, and its key in the corner.
pub fn tile(art: Art, label: &str, key: Option<Hotkey>, intent: impl Into<Intent>) -> Widget {
    let content = column([icon(art, theme::TEXT, 26.0), text(label).size(11.5).bold()]);
    let tile = raised(content, intent).gap(2.0).height(62.0).clipped().style(|node| {
        (node.min_width, node.max_width) = (px(56), px(96));
        node.padding = UiRect::new(px(5), px(5), px(8), px(0));
    });
    let tile = tile.when_compact(|tile| {
        tile.height(52.0).pad(0.0, 0.0).gap(0.0).size(10.5).style(|node| node.max_width = auto())
    });
    let Some(key) = key else { return tile };
    let cap = note(key.to_string()).size(10.5).one_line().at(Vec2::new(4.0, 1.0));
    tile.hidden_key(key).with([cap.key_cap()])
}

/// A key that has no button.
pub fn shortcut(key: impl Into<Hotkey>, intent: impl Into<Intent>) -> Widget {
    let role = Role::Shortcut(intent.into(), key.into());
    Widget::default().role(role).style(|node| node.display = Display::None)
}

/// A row of options, with the `chosen` one lit.
pub fn choices<T: PartialEq, I: Into<Intent>>(
    options: impl IntoIterator<Item = (impl Into<String>, T)>,
    chosen: &T,
    intent: impl Fn(T) -> I,
) -> Widget {
    let buttons = options.into_iter().map(|(label, option)| {
        let is_chosen = option == *chosen;
        button(label, intent(option))
            .size(13.5)
            .pad(9.0, 0.0)
            .height(36.0)
            .lit(is_chosen)
            .style(|node| node.min_width = px(HEIGHT))
    });
    row(buttons).gap(4.0).wrapping()
}

pub fn dialog(
    name: impl Into<String>,
    width: f32,
    body: impl IntoIterator<Item = Widget>,
    buttons: impl IntoIterator<Item = Widget>,
) -> Widget {
    let buttons = row([spacer()]).with(buttons).gap(8.0);
    let name = title(name).when_compact(|name| name.size(20.0));
    let body = scroll("dialog", body).snug().gap(14.0).when_compact(|body| body.gap(6.0));
    let all = card([name, body, buttons]).gap(14.0).pad(24.0, 20.0);
    let all = all.when_compact(|all| all.gap(8.0).pad(18.0, 10.0));
    all.width(width).style(|node| (node.max_width, node.max_height) = (percent(97), percent(97)))
}

/// A dialog of [menu buttons](menu_button).
pub fn menu_card(name: &str, buttons: impl IntoIterator<Item = Widget>, remark: &str) -> Widget {
    let buttons = column(buttons).gap(8.0).when_compact(|it| it.in_columns(2));
    let menu = card([title(name), buttons, note(remark)]).gap(8.0).pad(24.0, 20.0).width(340.0);
    menu.when_compact(|it| it.width(520.0))
}

impl Widget {
    /// Gives a button a key without showing it.
    pub fn hidden_key(mut self, key: impl Into<Hotkey>) -> Self {
        if let Role::Button(_, hotkey) = &mut self.face.role {
            *hotkey = Some(key.into());
        }
        self
    }

    pub fn key(self, key: impl Into<Hotkey>) -> Self {
        let key = key.into();
        let cap = row([note(key.to_string()).size(11.0).one_line()]).pad(4.0, 0.0).rounded(4.0);
        self.hidden_key(key).with([cap.fill(Color::BLACK.with_alpha(0.3)).inert().key_cap()])
    }

    fn key_cap(mut self) -> Self {
        self.face.is_key_cap = true;
        self
    }

    /// Puts a picture before a button's label.
    pub fn with_icon(mut self, art: Art) -> Self {
        self.children.insert(0, icon(art, theme::TEXT, 18.0));
        self
    }

    /// The button that stands out: the main one, or the one chosen.
    pub fn lit(self, is_lit: bool) -> Self {
        if is_lit { self.painted(theme::ACCENT, theme::ACCENT_EDGE, theme::INK) } else { self }
    }

    pub fn primary(self) -> Self {
        self.key(Hotkey::Enter).lit(true)
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        if is_enabled {
            return self;
        }
        let dimmed = theme::MUTED.mix(&theme::PANEL, 0.45);
        self.role(Role::Nothing).painted(theme::PANEL, theme::RAISED, dimmed)
    }

    fn painted(mut self, fill: Color, border: Color, ink: Color) -> Self {
        (self.face.fill, self.face.border) = (Some(fill), Some(border));
        self.visit(&mut |face| {
            if let Content::Text(_, TextStyle { colour, .. }) | Content::Art(_, colour) =
                &mut face.content
            {
                *colour = ink;
            }
        });
        self
    }
}
