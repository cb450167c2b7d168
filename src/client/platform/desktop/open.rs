//! Choosing a file: by the system's dialog, by a typed path, or by dropping it on the window.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use bevy::{ecs::system::NonSendMarker, prelude::*, tasks::IoTaskPool, text::EditableText};
use rfd::{AsyncFileDialog, FileHandle};

use crate::{
    client::{
        Step,
        pacing::{self, Pace},
        screens::{Navigate, navigate},
        settings::Settings,
        ui::*,
    },
    files::{folders, printable},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
enum OpenIntent {
    Browse,
    BrowseToSave,
    Typed,
}

/// The system's dialog is open, and will leave its answer here.
#[derive(Resource)]
struct Browsing(Arc<OnceLock<Option<PathBuf>>>);

impl Browsing {
    fn new(picked: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Self {
        let answer = Arc::new(OnceLock::new());
        let browsing = Self(Arc::clone(&answer));
        let wait = async move {
            let _ = answer.set(picked.await.map(|file| file.path().into()));
            pacing::wake();
        };
        IoTaskPool::get().spawn(wait).detach();
        browsing
    }
}

pub fn plugin(app: &mut App) {
    let systems = (open, browse_at_once, collect, take_dropped).before(navigate);
    app.add_message::<OpenIntent>().add_systems(Update, systems.in_set(Step::Act));
}

/// Where the system has no dialog, this one is all there is.
pub fn open_dialog(settings: &Settings) -> Widget {
    let folder = folders::data("scenarios").map(|it| printable(&it.to_string_lossy()));
    let help = format!(
        "A scenario, or a record to watch. You can also drop a file on the window. Scenarios in {} \
         show beside the built-in ones.",
        folder.unwrap_or_default()
    );
    let path =
        row([field(FieldId::Path, &settings.opened).grow(), button("Browse", OpenIntent::Browse)]);
    let buttons = [
        button("Cancel", Navigate::Close).key(Hotkey::Esc),
        button("Open", OpenIntent::Typed).primary(),
    ];
    dialog("Open a file", 620.0, [path, note(help)], buttons)
}

/// It fills in the field of the editor's dialog.
pub fn browse_to_save() -> Option<Widget> {
    Some(button("Browse", OpenIntent::BrowseToSave))
}

fn browse_at_once(mut intents: MessageReader<Navigate>, mut open: MessageWriter<OpenIntent>) {
    if intents.read().any(|intent| *intent == Navigate::Show(Dialog::Open)) {
        open.write(OpenIntent::Browse);
    }
}

fn open(
    mut intents: MessageReader<OpenIntent>,
    mut commands: Commands,
    (fields, browsing): (Res<Fields>, Option<Res<Browsing>>),
    mut settings: ResMut<Settings>,
    // macOS opens its dialogs only from the main thread.
    _: NonSendMarker,
) {
    for intent in intents.read() {
        match intent {
            OpenIntent::Typed => {
                // File managers copy a path with quotes round it.
                let path = fields.get(FieldId::Path).trim_matches(['"', '\'']);
                settings.opened = path.into();
                commands.write_message(Navigate::Choose(path.into()));
            }
            OpenIntent::Browse | OpenIntent::BrowseToSave if browsing.is_some() => {}
            OpenIntent::Browse => {
                let dialog = AsyncFileDialog::new().set_title("Open a scenario or a record");
                let folder = Path::new(&settings.opened).parent().filter(|it| it.is_dir());
                let dialog = dialog.set_directory(folder.unwrap_or(Path::new(".")));
                let picked =
                    dialog.add_filter("Scenarios and records", &["ron", "jsonl"]).pick_file();
                commands.insert_resource(Browsing::new(picked));
            }
            OpenIntent::BrowseToSave => {
                let name = Path::new(fields.get(FieldId::SaveAs)).file_name().unwrap_or_default();
                let dialog = AsyncFileDialog::new().set_file_name(name.to_string_lossy());
                commands.insert_resource(Browsing::new(
                    dialog.add_filter("Scenarios", &["ron"]).save_file(),
                ));
            }
        }
    }
}

fn collect(
    mut commands: Commands,
    (browsing, dialogs): (If<Res<Browsing>>, Res<Dialogs>),
    (mut settings, mut pace): (ResMut<Settings>, ResMut<Pace>),
    mut fields: Query<&mut EditableText>,
) {
    let Browsing(answer) = &**browsing;
    let Some(picked) = answer.get() else { return };
    pace.keep_going();
    commands.remove_resource::<Browsing>();
    // The player may have gone on to something else meanwhile.
    let (Some(path), Some(dialog @ (Dialog::Open | Dialog::Editor(_)))) = (picked, dialogs.last())
    else {
        return;
    };
    for mut field in &mut fields {
        field.editor_mut().set_text(&path.to_string_lossy());
    }
    if *dialog == Dialog::Open {
        settings.opened = path.to_string_lossy().into();
        commands.write_message(Navigate::Choose(path.clone()));
    }
}

fn take_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    mut commands: Commands,
    mut pace: ResMut<Pace>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.write_message(Navigate::Choose(path_buf.clone()));
            pace.keep_going();
        }
    }
}
