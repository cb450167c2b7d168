//! Gives each key to the button that has it.

use std::fmt;

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::{Key, KeyboardInput},
    input_focus::{InputFocus, InputFocusVisible},
    prelude::*,
};

use super::{Face, Intent, Role};
use crate::{client::Step, grid::Direction};

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    /// In upper case.
    Char(char),
    /// With Ctrl, or Cmd on a Mac.
    Ctrl(char),
    CtrlShift(char),
    Arrow(Direction),
    Enter,
    AltEnter,
    Esc,
    Tab,
    ShiftTab,
    Space,
    Del,
    Home,
    End,
    F1,
    F5,
    F11,
}

/// The modifier keys that are held.
#[derive(Clone, Copy, Default)]
struct Held {
    shift: bool,
    ctrl: bool,
    alt: bool,
}

#[derive(SystemParam)]
pub struct Modifiers<'w>(Res<'w, ButtonInput<KeyCode>>);

impl Modifiers<'_> {
    fn held(&self) -> Held {
        use KeyCode::*;
        Held {
            shift: self.0.any_pressed([ShiftLeft, ShiftRight]),
            ctrl: self.0.any_pressed([ControlLeft, ControlRight, SuperLeft, SuperRight]),
            alt: self.0.any_pressed([AltLeft, AltRight]),
        }
    }

    /// Whether a click adds to the selection.
    pub fn is_adding(&self) -> bool {
        self.held().shift || self.held().ctrl
    }
}

impl Hotkey {
    fn of(key: &Key, place: KeyCode, Held { shift, ctrl, alt }: Held) -> Option<Self> {
        let plain = match key {
            Key::Character(text) => Self::Char(latin(text.chars().next()?, place)?),
            Key::ArrowUp => Self::Arrow(Direction::North),
            Key::ArrowRight => Self::Arrow(Direction::East),
            Key::ArrowDown => Self::Arrow(Direction::South),
            Key::ArrowLeft => Self::Arrow(Direction::West),
            Key::Enter => Self::Enter,
            Key::Escape => Self::Esc,
            Key::Tab if shift => Self::ShiftTab,
            Key::Tab => Self::Tab,
            Key::Space => Self::Space,
            Key::Backspace | Key::Delete => Self::Del,
            Key::Home => Self::Home,
            Key::End => Self::End,
            Key::F1 => Self::F1,
            Key::F5 => Self::F5,
            Key::F11 => Self::F11,
            _ => return None,
        };
        match (plain, ctrl, alt) {
            (_, false, false) => Some(plain),
            (Self::Enter, false, true) => Some(Self::AltEnter),
            (Self::Char(letter), true, false) if shift => Some(Self::CtrlShift(letter)),
            (Self::Char(letter), true, false) => Some(Self::Ctrl(letter)),
            _ => None,
        }
    }

    /// The key for the item at `place` of a list, if it is among the first nine.
    pub fn digit(place: usize) -> Option<Self> {
        char::from_digit(place as u32 + 1, 10).map(Self::Char)
    }

    /// Whether holding it down acts again and again. A held Enter must not end turn after turn.
    fn repeats(self) -> bool {
        matches!(self, Self::Arrow(_) | Self::Char('+' | '=' | '-' | ',' | '.'))
    }
}

/// The character that a key stands for. One that means nothing here, as on a Russian or Greek
/// layout, stands for the letter or digit at the same place on a US keyboard.
fn latin(typed: char, place: KeyCode) -> Option<char> {
    use KeyCode::*;
    #[rustfmt::skip]
    const PLACES: [KeyCode; 37] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN,
        KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Comma, Period,
    ];
    if typed.is_ascii_alphanumeric() || matches!(typed, '+' | '=' | '-' | ',' | '.') {
        return Some(typed.to_ascii_uppercase());
    }
    let mut keys = PLACES.into_iter().zip(('A'..='Z').chain('1'..='9').chain([',', '.']));
    keys.find(|&(key, _)| key == place).map(|(_, character)| character)
}

impl From<char> for Hotkey {
    fn from(character: char) -> Self {
        Self::Char(character)
    }
}

impl fmt::Display for Hotkey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => character.fmt(f),
            named => write!(f, "{named:?}"),
        }
    }
}

/// The keys of the widgets that no dialog covers. Of two alike, the later counts.
#[derive(Resource, Default)]
pub struct Bindings(pub Vec<(Hotkey, Intent)>);

pub fn plugin(app: &mut App) {
    app.add_message::<Hotkey>().init_resource::<Bindings>();
    app.add_systems(Update, (read, (dispatch, super::focus::step)).chain().in_set(Step::Input));
}

fn read(
    mut inputs: MessageReader<KeyboardInput>,
    modifiers: Modifiers,
    mut keys: MessageWriter<Hotkey>,
) {
    for input in inputs.read().filter(|input| input.state.is_pressed()) {
        if let Some(key) = Hotkey::of(&input.logical_key, input.key_code, modifiers.held())
            && (key.repeats() || !input.repeat)
        {
            keys.write(key);
        }
    }
}

fn dispatch(
    mut keys: MessageReader<Hotkey>,
    mut commands: Commands,
    bindings: Res<Bindings>,
    (mut focus, is_visible): (ResMut<InputFocus>, Res<InputFocusVisible>),
    faces: Query<&Face>,
) {
    use Hotkey::{Arrow, Char, Ctrl, CtrlShift, Del, End, Enter, Esc, Home, Space};
    let focused = focus.get().and_then(|entity| faces.get(entity).ok());
    for &key in keys.read() {
        let is_editing = matches!(
            key,
            Char(_)
                | Space
                | Del
                | Arrow(_)
                | Home
                | End
                | Ctrl('A' | 'C' | 'V' | 'X' | 'Y' | 'Z')
                | CtrlShift(_)
        );
        match (focused, key) {
            // A click gives the focus too, unseen, and must not take Enter from the main button.
            (Some(Face { role: Role::Button(intent, _), .. }), Enter | Space) if is_visible.0 => {
                intent.send(&mut commands);
            }
            (Some(Face { on_enter: Some(intent), .. }), Enter) => intent.send(&mut commands),
            (Some(Face { role: Role::Field(_), .. }), _) if is_editing => {}
            // It gives the keys back to the board.
            (Some(Face { role: Role::Field(_), takes_keys: false, .. }), Esc) => focus.clear(),
            _ => {
                if let Some((_, intent)) = bindings.0.iter().rfind(|(bound, _)| *bound == key) {
                    intent.send(&mut commands);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str, place: KeyCode, held: Held) -> Option<Hotkey> {
        Hotkey::of(&Key::Character(text.into()), place, held)
    }

    #[test]
    fn letters_work_on_any_layout() {
        let russian = [("я", KeyCode::KeyZ, 'Z'), ("б", KeyCode::Comma, ',')];
        let greek = [("σ", KeyCode::KeyS, 'S'), (";", KeyCode::KeyQ, 'Q')];
        let german = [("z", KeyCode::KeyY, 'Z'), ("+", KeyCode::BracketRight, '+')];
        let french = [("&", KeyCode::Digit1, '1'), ("-", KeyCode::Digit6, '-')];
        for (text, place, wanted) in [russian, greek, german, french].concat() {
            assert_eq!(typed(text, place, Held::default()), Some(Hotkey::Char(wanted)));
        }
    }

    #[test]
    fn a_modifier_makes_another_key() {
        let (ctrl, alt) = (Held { ctrl: true, ..default() }, Held { alt: true, ..default() });
        assert_eq!(Hotkey::of(&Key::Enter, KeyCode::Enter, alt), Some(Hotkey::AltEnter));
        assert_eq!(Hotkey::of(&Key::Enter, KeyCode::Enter, ctrl), None);
        assert_eq!(typed("я", KeyCode::KeyZ, ctrl), Some(Hotkey::Ctrl('Z')));
        assert_eq!(typed("s", KeyCode::KeyS, alt), None);
    }
}
