//! Passes clicks, strokes and typing on to the editor.

use bevy::prelude::*;

use super::{Workbench, saving::FileIntent, trial::Play};
use crate::{
    client::{
        Screen, Step,
        board::{BoardInput, Stroke, Viewport},
        pacing::Pace,
        ui::*,
    },
    editor::{Answer, Control, Input, Key, Subject},
    grid::{Cell, Offset},
    report::capitalised,
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum EditIntent {
    Give(Input),
    /// Adds to the number in a row.
    Add(Key, i64),
    Type(Key),
    FinishTyping,
    /// Spreads a row's options out, or folds them away.
    Unfold(Key),
    /// Opens what a problem is about, and brings its cell into view.
    Visit(Subject, Option<Cell>),
}

/// One value at a time is a field. It counts once Enter is pressed, or anything else is done.
pub struct Typing {
    pub key: Key,
    pub field: FieldId,
    is_number: bool,
    has_had_focus: bool,
}

pub fn plugin(app: &mut App) {
    let systems = (finish_typing, obey).chain().in_set(Step::Act);
    app.add_message::<EditIntent>().add_systems(Update, systems.run_if(in_state(Screen::Editor)));
}

impl Workbench {
    fn give(&mut self, input: Input, toast: &mut Toast) {
        let before = self.editor.current().clone();
        if !matches!(input, Input::Lift) {
            toast.clear();
        }
        self.unfolded = None;
        if let Some(warning) = self.editor.take(input) {
            toast.warn(format!("{}.", capitalised(&warning)));
        }
        if !before.is(self.editor.current()) {
            let backed_up = self.file.back_up(&self.editor);
            self.backup_failure = backed_up.err().map(|error| error.message().into());
        }
    }

    fn control(&self, key: &Key) -> Option<Control> {
        self.editor.rows().into_iter().find(|row| row.key == *key).map(|row| row.control)
    }
}

pub fn finish_typing(
    (mut keys, mut strokes): (MessageReader<Hotkey>, MessageReader<Stroke>),
    mut intents: (MessageReader<EditIntent>, MessageReader<FileIntent>, MessageReader<Play>),
    (mut bench, fields, mut toast): (ResMut<Workbench>, Res<Fields>, ResMut<Toast>),
) {
    let is_cancelled = keys.read().filter(|&&key| key == Hotkey::Esc).count() > 0;
    let others = intents.0.read().count() + intents.1.read().count() + intents.2.read().count();
    let has_gone_on = others + strokes.read().count() > 0;
    let Some(typing) = &mut bench.typing else { return };
    let has_focus = fields.has_focus(typing.field);
    typing.has_had_focus |= has_focus;
    if !is_cancelled && !has_gone_on && (has_focus || !typing.has_had_focus) {
        return;
    }
    let Some(Typing { key, field, is_number, .. }) = bench.typing.take() else { return };
    let Some(typed) = fields.typed(field).filter(|_| !is_cancelled) else { return };
    match typed.parse() {
        _ if !is_number => bench.give(Input::Answer(key, Answer::Text(typed.into())), &mut toast),
        Ok(number) => bench.give(Input::Answer(key, Answer::Number(number)), &mut toast),
        Err(_) => toast.warn(format!("\"{}\" takes a whole number.", key.label)),
    }
}

pub fn obey(
    mut intents: MessageReader<EditIntent>,
    (mut strokes, mut clicks): (MessageReader<Stroke>, MessageReader<BoardInput>),
    (mut bench, mut viewport): (ResMut<Workbench>, ResMut<Viewport>),
    (mut fields, mut toast, mut pace): (ResMut<Fields>, ResMut<Toast>, ResMut<Pace>),
) {
    let mut inputs = Vec::new();
    for &stroke in strokes.read() {
        // A mouse moves many times in a frame, and the stroke is drawn once for them all.
        match (stroke, inputs.last_mut()) {
            (Stroke::To(point), Some(Input::Draw(points))) => points.push(point),
            (Stroke::To(point), _) => inputs.push(Input::Draw(vec![point])),
            (Stroke::Lift, _) => inputs.push(Input::Lift),
            (Stroke::GiveUp, _) => inputs.push(Input::Cancel),
        }
    }
    for &click in clicks.read() {
        let BoardInput::Click { cell, is_secondary, .. } = click else { continue };
        let point = Offset::new(cell.x as i16, cell.y as i16);
        match is_secondary {
            true => inputs.push(Input::Erase(point)),
            false => inputs.extend([Input::Draw(vec![point]), Input::Lift]),
        }
    }
    for intent in intents.read().cloned() {
        pace.keep_going();
        match intent {
            EditIntent::Give(input) => inputs.push(input),
            EditIntent::Add(key, more) => {
                if let Some(Control::Number { value, .. }) = bench.control(&key) {
                    // A step that would pass zero stops there.
                    let sum =
                        if value.signum() * (value + more).signum() < 0 { 0 } else { value + more };
                    inputs.push(Input::Answer(key, Answer::Number(sum)));
                }
            }
            EditIntent::Type(key) => {
                let control = bench.control(&key);
                let is_prose = matches!(control, Some(Control::Text { is_prose: true, .. }));
                let field = if is_prose { FieldId::Prose } else { FieldId::Value };
                fields.forget(field);
                fields.focus(Some(field));
                let is_number = matches!(control, Some(Control::Number { .. }));
                bench.typing = Some(Typing { key, field, is_number, has_had_focus: false });
            }
            EditIntent::FinishTyping => {}
            EditIntent::Unfold(key) => {
                bench.unfolded = Some(key).filter(|key| bench.unfolded.as_ref() != Some(key));
            }
            EditIntent::Visit(subject, cell) => {
                inputs.push(Input::Show(subject));
                cell.into_iter().for_each(|cell| viewport.reveal(cell));
            }
        }
    }
    for input in inputs {
        bench.give(input, &mut toast);
    }
}
