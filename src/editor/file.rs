//! Where an editor's work comes from and is kept: the author's file, and between saves a backup.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Editor, LONGEST_SIDE};
use crate::files::{AnyDraft, Document, Error, Manuscript, Source, builtin, disk, folders};

const BACKUPS: &str = "drafts";
const BLANK_BATTLE: &str = include_str!("../../assets/blank-battle.ron");
const BLANK_BOARD: &str = include_str!("../../assets/blank-board.ron");

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Battle,
    Reactor,
    /// A file, a built-in's name, or the path of a `.ron` file to be made.
    Scenario(PathBuf),
    Backup(PathBuf),
}

/// Work that has not been saved, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Backup {
    format: u32,
    pub title: String,
    /// The file that it is for, if it has one yet.
    pub path: Option<PathBuf>,
    /// Where its libraries and pictures are.
    folder: Option<PathBuf>,
    /// What that file held when it was last read or written.
    on_disk: Option<String>,
    text: String,
}

impl Backup {
    const FORMAT: u32 = 1;

    /// Each with its own path, the latest first.
    pub fn all() -> Vec<(PathBuf, Result<Self, Error>)> {
        let mut paths = folders::list(BACKUPS, "json");
        paths.sort_by_cached_key(|path| disk::modified(path));
        paths.into_iter().rev().map(|path| (path.clone(), Self::read(&path))).collect()
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let bytes = disk::read(path).map_err(|error| Error::io("read", path, &error))?;
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(backup) if backup.format == Self::FORMAT => Ok(backup),
            _ => {
                Err(Error::new(format!("{} is damaged, or from a newer Gridlock", path.display())))
            }
        }
    }
}

/// Why saving has to be asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Another file is there.
    Exists,
    /// It is no longer what was read.
    Changed,
}

#[derive(Default)]
pub struct File {
    /// `None` until the author has chosen one.
    path: Option<PathBuf>,
    on_disk: Option<String>,
    /// The draft that can be had again without a backup.
    saved: Option<Arc<AnyDraft>>,
    backup: Option<PathBuf>,
}

impl File {
    pub fn open(start: Start) -> Result<(Editor, Self), Error> {
        match start {
            Start::Battle => Self::of(Source::new("a new battle", BLANK_BATTLE), None),
            Start::Reactor => Self::of(Source::new("a new board", BLANK_BOARD), None),
            Start::Backup(path) => Self::recover(&path, Backup::read(&path)?),
            Start::Scenario(path) => {
                let real = Some(real_path(&path));
                let mut backups =
                    Backup::all().into_iter().filter_map(|(path, it)| Some((path, it.ok()?)));
                match backups.find(|(_, backup)| backup.path == real) {
                    Some((path, backup)) => Self::recover(&path, backup),
                    None => Self::read(&path),
                }
            }
        }
    }

    fn read(path: &Path) -> Result<(Editor, Self), Error> {
        let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
        if is_ron && !disk::exists(path) && builtin::find(&path.to_string_lossy()).is_none() {
            let folder = real_path(path).parent().map(Path::to_owned);
            let blank = Source { folder, ..Source::new("a new battle", BLANK_BATTLE) };
            let (editor, file) = Self::of(blank, Some(path))?;
            return Ok((editor, Self { on_disk: None, ..file }));
        }
        let source = Source::scenario(path)?;
        let is_own = source.folder.is_some() && disk::is_lasting(path);
        Self::of(source, is_own.then_some(path))
    }

    fn of(source: Source, path: Option<&Path>) -> Result<(Editor, Self), Error> {
        let on_disk = path.map(|_| source.text.clone());
        let (manuscript, draft) = open(source)?;
        let editor = Editor::new(manuscript, draft);
        let saved = Some(editor.current.draft.clone());
        Ok((editor, Self { path: path.map(real_path), on_disk, saved, backup: None }))
    }

    /// If its file can be read, one undo leads to that.
    fn recover(old_backup: &Path, backup: Backup) -> Result<(Editor, Self), Error> {
        let Backup { title, path, folder, on_disk, text, .. } = backup;
        let (manuscript, draft) = open(Source { folder, ..Source::new(&title, &text) })?;
        let (editor, saved) = match path.as_deref().map(Self::read) {
            Some(Ok((mut editor, file))) => {
                editor.replace(manuscript, draft);
                (editor, file.saved.filter(|_| file.on_disk == on_disk))
            }
            _ => (Editor::new(manuscript, draft), None),
        };
        // Under a new name, since the window that wrote it may still be open.
        let mut file = Self { path, on_disk, saved, backup: None };
        file.back_up(&editor)?;
        let _ = disk::remove_file(old_backup);
        Ok((editor, file))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_on_disk(&self) -> bool {
        self.on_disk.is_some()
    }

    /// Whether there is work that only the backup has.
    pub fn has_unsaved_work(&self) -> bool {
        self.backup.is_some()
    }

    /// To be called after each step.
    pub fn back_up(&mut self, editor: &Editor) -> Result<(), Error> {
        if self.saved.as_ref() == Some(&editor.current.draft) {
            self.backup.take().map(disk::remove_file);
            return Ok(());
        }
        let backup = Backup {
            format: Backup::FORMAT,
            title: editor.current.draft.name().into(),
            // JSON holds only a path that is Unicode. The work matters more than its place.
            path: self.path.clone().filter(|it| it.to_str().is_some()),
            folder: editor.manuscript.source.folder.clone().filter(|it| it.to_str().is_some()),
            on_disk: self.on_disk.clone(),
            text: editor.text(),
        };
        let path = self.backup.take().map_or_else(|| folders::new_file(BACKUPS, "json"), Ok)?;
        folders::replace(
            self.backup.insert(path),
            &serde_json::to_vec(&backup).map_err(Error::new)?,
        )
    }

    /// What would be lost by writing to `path`.
    pub fn conflict(&self, path: &Path) -> Option<Conflict> {
        if !disk::exists(path) {
            None
        } else if self.path != Some(real_path(path)) || self.on_disk.is_none() {
            Some(Conflict::Exists)
        } else {
            let now = disk::is_file(path).then(|| Source::read(path).ok()).flatten();
            (now.map(|it| it.text) != self.on_disk).then_some(Conflict::Changed)
        }
    }

    /// Writes over whatever is there.
    pub fn save(&mut self, editor: &mut Editor, path: &Path) -> Result<(), Error> {
        let text = editor.text();
        let folder = real_path(path).parent().map(Path::to_owned);
        // It must open again, for which it needs its libraries.
        let source = Source { folder, ..Source::new(&path.to_string_lossy(), &text) };
        if let Some(library) = editor.current.draft.library_files().next()
            && open(source.clone()).is_err()
        {
            return Err(Error::new(format!(
                "it uses the library {library}, which it could not read from that folder"
            ))
            .with_help(
                "copy its libraries there first; or choose Share, for a file with all in it",
            ));
        }
        write(path, &text)?;
        if editor.manuscript.source.folder != source.folder {
            editor.manuscript = editor.manuscript.moved_to(source.folder).into();
        }
        (self.path, self.on_disk) = (Some(real_path(path)), Some(source.text));
        self.saved = Some(editor.current.draft.clone());
        self.back_up(editor)
    }

    /// Takes what the file holds now, as a step that can be undone.
    pub fn reload(&mut self, editor: &mut Editor) -> Result<(), Error> {
        let Some(path) = &self.path else { return Ok(()) };
        let source = Source::read(path)?;
        let (manuscript, draft) = open(source.clone())?;
        editor.replace(manuscript, draft);
        (self.on_disk, self.saved) = (Some(source.text), Some(editor.current.draft.clone()));
        self.back_up(editor)
    }
}

impl Editor {
    /// The draft as a file that has just been read.
    pub fn source(&self) -> Source {
        let folder = self.manuscript.source.folder.clone();
        Source { folder, ..Source::new(self.current.draft.name(), &self.text()) }
    }
}

/// What has no folder gets that of the user's own scenarios, where it is likely to be saved.
fn open(source: Source) -> Result<(Manuscript, AnyDraft), Error> {
    if Document::parse(source.clone())?.is_campaign() {
        let help = "each of its battles is a file of its own, which the editor opens";
        return Err(Error::new(format!("{} is a campaign", source.name)).with_help(help));
    }
    let folder =
        source.folder.as_deref().map(real_path).or_else(|| folders::data("scenarios").ok());
    Manuscript::open(Source { folder, ..source }, LONGEST_SIDE)
}

pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    disk::rewrite(path, text.as_bytes()).map_err(|error| Error::io("write", path, &error))
}

/// The same from any working folder. A link is left as it is, since libraries lie beside it.
fn real_path(path: &Path) -> PathBuf {
    // The folder of a bare file name is the empty path.
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    disk::absolute(path).unwrap_or_else(|_| path.into())
}
