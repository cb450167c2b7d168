//! The editor's menu, its help, and its questions.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Workbench, saving::FileIntent, workshop::Discard};
use crate::{
    client::{
        platform::{self, IS_BROWSER},
        screens::{Navigate, close, key_list, question},
        theme::Art,
        ui::*,
    },
    files::{AnyDraft, folders, printable},
};

const KEYS: [(&str, &str); 9] = [
    ("1 to 6", "Open a page"),
    ("Z, Y", "Undo, and redo; with Ctrl too"),
    ("Ctrl+S", "Save; with Shift, under another name"),
    ("P", "Play it; F5 comes back"),
    ("Right click, X", "Clear a cell, or remove a unit"),
    ("Del", "Remove the selected unit"),
    ("Arrows, Space", "Move the cursor, and click its cell"),
    ("Wheel, + and -", "Zoom; drag with the right button to pan; F fits it all in"),
    ("Esc", "Cancel, and then open the menu"),
];
const TOUCHES: [(&str, &str); 3] = [
    ("Tap, or drag", "Paint, place a unit, or move one"),
    ("Two fingers", "Zoom, and move the board"),
    ("Hold a button", "See what it does"),
];
const STEPS: &str = "Paint the Land, and place the Units. With a symmetry on, the other side gets the same, which is the \
    quickest way to a fair battle. Goals are optional: the last team standing always wins. Whatever is wrong is marked \
    on the board as you work. Play tries it at once, and \"Is it fair?\" has bots play it many times. Work that you \
    have not saved is kept, even if the game is killed.";

#[derive(Clone, Debug, PartialEq)]
pub enum EditorDialog {
    Menu,
    /// For work that could not be backed up.
    Abandon,
    Help,
    Share,
    /// With the path to offer.
    SaveAs {
        path: PathBuf,
        is_copy: bool,
    },
    Replace {
        path: PathBuf,
        is_copy: bool,
    },
    /// On disk, since it was opened.
    Changed(PathBuf),
    Discard {
        backup: PathBuf,
        title: String,
    },
}

pub fn compose(
    (dialogs, layout): (Res<Dialogs>, Res<Layout>),
    bench: Option<Res<Workbench>>,
    mut layers: ResMut<Layers>,
) {
    let Some(Dialog::Editor(shown)) = dialogs.last() else { return };
    layers.dialog = Some(match shown {
        EditorDialog::Menu => menu(bench.is_some_and(|it| it.backup_failure.is_none())),
        EditorDialog::Abandon => question(
            "Leave without saving?",
            "Your latest work could not be backed up, and will be lost.",
            "Stay",
            button("Leave", Navigate::Workshop),
        ),
        EditorDialog::Help => {
            let keys = if layout.is_touch {
                key_list("With a finger", &TOUCHES)
            } else {
                key_list("Keys", &KEYS)
            };
            dialog("How to edit", 720.0, [text(STEPS), row([keys])], [close("Close").lit(true)])
        }
        EditorDialog::Share if let Some(bench) = bench => share(&bench.editor.current().draft),
        EditorDialog::Share => return,
        EditorDialog::SaveAs { path, is_copy } => save_as(path, *is_copy),
        &EditorDialog::Replace { ref path, is_copy } => question(
            "Replace that file?",
            &format!("{} is there already. What it holds would be lost.", shown_path(path)),
            "Keep it",
            button("Replace", FileIntent::Overwrite { path: path.clone(), is_copy }),
        ),
        EditorDialog::Changed(path) => changed(path),
        EditorDialog::Discard { backup, title } => question(
            "Discard this work?",
            &format!("What you have not saved of {title} will be gone for good."),
            "Keep it",
            button("Discard", Discard(backup.clone())),
        ),
    });
}

fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn show(dialog: EditorDialog) -> Navigate {
    Navigate::Show(Dialog::Editor(dialog))
}

fn menu(is_backed_up: bool) -> Widget {
    let (leave, remark) = match is_backed_up {
        true => {
            (Navigate::Workshop, "If you leave, work that is not saved waits for you under Edit.")
        }
        false => (show(EditorDialog::Abandon), "Your latest work could not be backed up: save it."),
    };
    let buttons = [
        menu_button(Art::Brush, "Go on editing", Hotkey::Esc, Navigate::Close).lit(true),
        menu_button(Art::Book, "How to edit", 'H'.into(), show(EditorDialog::Help)),
        menu_button(Art::Save, "Save as", 'A'.into(), FileIntent::AskWhere { is_copy: false }),
        menu_button(Art::Folder, "Open", 'O'.into(), Navigate::Show(Dialog::Open))
            .enabled(is_backed_up),
        menu_button(Art::Gear, "Settings", 'S'.into(), Navigate::Show(Dialog::Settings)),
        menu_button(Art::Door, "Leave", 'Q'.into(), leave),
    ];
    menu_card("Editor", buttons, remark)
}

fn share(draft: &AnyDraft) -> Widget {
    let has_opponents = !matches!(draft, AnyDraft::Duel(_));
    let contents = match draft.library_files().next() {
        None => "One file, which anyone can open, play and edit.",
        Some(_) => {
            "One file for anyone, with all that it needs from your libraries, and without your comments."
        }
    };
    let way =
        |button: Widget, words: &str| row([button.width(170.0), note(words).grow()]).gap(12.0);
    let file = match IS_BROWSER {
        true => button("Download", FileIntent::Download),
        false => button("As a file", FileIntent::AskWhere { is_copy: true }),
    };
    let link = button("As a link", FileIntent::CopyLink).with_icon(Art::Link);
    let room =
        button("Open a room", FileIntent::OpenRoom).with_icon(Art::Globe).enabled(has_opponents);
    let ways = column([way(file.with_icon(Art::Download), contents)])
        .with(IS_BROWSER.then(|| way(link, "The whole scenario is in the link.")))
        .with([way(room, "Play it online, with whoever you invite.")]);
    dialog("Share", 560.0, [ways.gap(8.0)], [close("Close").lit(true)])
}

fn save_as(path: &Path, is_copy: bool) -> Widget {
    let folder = folders::data("scenarios").map(|it| shown_path(&it)).unwrap_or_default();
    let help = match IS_BROWSER {
        true => "It is kept in this browser, and shows beside the built-in scenarios.".into(),
        false => {
            format!("With no folder it goes in {folder}, and shows beside the built-in scenarios.")
        }
    };
    let name =
        row([field(FieldId::SaveAs, &shown_path(path)).grow()]).with(platform::browse_to_save());
    let save = button("Save", FileIntent::SaveAsTyped { is_copy }).primary();
    dialog(
        if is_copy { "Save a copy" } else { "Save as" },
        620.0,
        [name, note(help)],
        [close("Cancel"), save],
    )
}

fn changed(path: &Path) -> Widget {
    let words = format!(
        "Something else has altered {} since you opened it. If you load it, your version is kept as unsaved work.",
        shown_path(path)
    );
    let buttons = [
        close("Cancel").lit(true),
        button("Load the file", FileIntent::Reload),
        button("Save mine as", FileIntent::AskWhere { is_copy: false }),
        button("Overwrite", FileIntent::Overwrite { path: path.into(), is_copy: false }),
    ];
    dialog("The file has changed", 620.0, [text(words)], buttons)
}
