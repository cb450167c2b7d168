//! Saving and sharing, and the questions that come with them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{EditorDialog, Workbench, input};
use crate::{
    client::{
        Screen, Step, launch,
        platform::IS_BROWSER,
        screens::Form,
        sharing::{Means, Share},
        ui::*,
    },
    editor::{self, Conflict},
    files::{Error, Portable, Setup, disk, folders, printable},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum FileIntent {
    Save,
    /// A copy is for someone else, and is not what is edited from then on.
    AskWhere {
        is_copy: bool,
    },
    SaveAsTyped {
        is_copy: bool,
    },
    Overwrite {
        path: PathBuf,
        is_copy: bool,
    },
    /// Takes what the file holds now.
    Reload,
    Download,
    CopyLink,
    OpenRoom,
}

pub fn plugin(app: &mut App) {
    let obey = obey.after(input::finish_typing).in_set(Step::Act);
    app.add_message::<FileIntent>().add_systems(Update, obey.run_if(in_state(Screen::Editor)));
}

pub fn obey(
    mut intents: MessageReader<FileIntent>,
    mut commands: Commands,
    (mut bench, mut fields): (ResMut<Workbench>, ResMut<Fields>),
    (mut dialogs, mut toast): (ResMut<Dialogs>, ResMut<Toast>),
) {
    for intent in intents.read().cloned() {
        let mut saver = Saver { bench: &mut bench, dialogs: &mut dialogs, toast: &mut toast };
        let own = saver.bench.file.path().map(Path::to_owned);
        let done =
            match (intent, own) {
                (FileIntent::Save, Some(path)) => saver.save_or_ask(path, false),
                (FileIntent::Save, None) => saver.ask_where(false, &mut fields),
                (FileIntent::AskWhere { is_copy }, _) => saver.ask_where(is_copy, &mut fields),
                (FileIntent::SaveAsTyped { is_copy }, _) => typed_path(fields.get(FieldId::SaveAs))
                    .and_then(|it| saver.save_or_ask(it, is_copy)),
                (FileIntent::Overwrite { path, is_copy }, _) => saver.save(&path, is_copy),
                (FileIntent::Reload, _) => saver.reload(),
                (FileIntent::Download, _) => saver.bench.self_contained().map(|text| {
                    commands.write_message(Share::Text { name: saver.bench.file_name(), text });
                }),
                (FileIntent::CopyLink, _) => Form::unsaved(saver.bench.editor.current().source())
                    .map(|form| {
                        commands.insert_resource(form);
                        commands.write_message(Share::Scenario(Means::Link));
                    }),
                (FileIntent::OpenRoom, _) => Form::unsaved(saver.bench.editor.current().source())
                    .map(|form| {
                        commands.insert_resource(form);
                        saver.dialogs.push(Dialog::NewRoom);
                    }),
            };
        done.unwrap_or_else(|error| dialogs.fail(error));
    }
}

/// A bare name is of a file among the user's own scenarios.
fn typed_path(typed: &str) -> Result<PathBuf, Error> {
    // File managers copy a path with quotes round it.
    let typed = Path::new(typed.trim_matches(['"', '\'']));
    let name = typed.file_name().ok_or_else(|| Error::new("the file needs a name"))?;
    let folder = folders::data("scenarios")?;
    disk::create_dir_all(&folder).map_err(|error| Error::io("create", &folder, &error))?;
    let path = folder.join(if IS_BROWSER { Path::new(name) } else { typed });
    let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    Ok(if is_ron { path } else { path.with_added_extension("ron") })
}

impl Workbench {
    fn file_name(&self) -> String {
        let own = self.file.path().and_then(Path::file_name).map(|it| it.to_string_lossy().into());
        own.unwrap_or_else(|| folders::file_name(self.editor.current().draft.name(), "ron"))
    }

    /// The file, with whatever it needs from other files in it.
    fn self_contained(&self) -> Result<String, Error> {
        if self.editor.current().draft.library_files().next().is_none() {
            return Ok(self.editor.current().text());
        }
        let (Portable::Text(text) | Portable::BuiltIn(text)) =
            launch::portable(&self.editor.current().source(), &Setup::default())?;
        Ok(text)
    }
}

struct Saver<'a> {
    bench: &'a mut Workbench,
    dialogs: &'a mut Dialogs,
    toast: &'a mut Toast,
}

impl Saver<'_> {
    fn ask_where(&mut self, is_copy: bool, fields: &mut Fields) -> Result<(), Error> {
        let folder = match is_copy {
            true => std::env::home_dir(),
            false => self.bench.editor.current().manuscript.source.folder.clone(),
        };
        let folder =
            folder.filter(|it| !IS_BROWSER && Ok(it) != folders::data("scenarios").as_ref());
        let path = folder.unwrap_or_default().join(self.bench.file_name());
        fields.forget(FieldId::SaveAs);
        self.dialogs.clear();
        self.dialogs.push(Dialog::Editor(EditorDialog::SaveAs { path, is_copy }));
        Ok(())
    }

    fn save_or_ask(&mut self, path: PathBuf, is_copy: bool) -> Result<(), Error> {
        let is_own = self.bench.file.path().is_some_and(|own| disk::is_same_file(own, &path));
        if is_copy && is_own {
            return Err(Error::new(
                "that is the file that you are editing: give the copy another name",
            ));
        }
        let question = match self.bench.file.conflict(&path) {
            None => return self.save(&path, is_copy),
            Some(Conflict::Exists) => EditorDialog::Replace { path, is_copy },
            Some(Conflict::Changed) => EditorDialog::Changed(path),
        };
        self.dialogs.push(Dialog::Editor(question));
        Ok(())
    }

    fn save(&mut self, path: &Path, is_copy: bool) -> Result<(), Error> {
        if is_copy {
            editor::write(path, &self.bench.self_contained()?)?;
        } else {
            self.bench.file.save(&mut self.bench.editor, path)?;
            self.bench.backup_failure = None;
        }
        self.dialogs.clear();
        self.toast.tell(match IS_BROWSER {
            true => "Saved in this browser. To keep it for good, download it under Share.".into(),
            false if is_copy => format!("The copy is {}", printable(&path.to_string_lossy())),
            false => format!("Saved as {}", printable(&path.to_string_lossy())),
        });
        Ok(())
    }

    fn reload(&mut self) -> Result<(), Error> {
        self.bench.file.reload(&mut self.bench.editor)?;
        self.dialogs.clear();
        self.toast.tell("This is what the file holds. Undo brings your version back, and it also waits under Edit.");
        Ok(())
    }
}
