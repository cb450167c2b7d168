//! Where an editor's work comes from, and the author's file in which it is saved.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Backup, Editor, LONGEST_SIDE, Version};
use crate::{
    files::{
        AnyDraft, Document, Error, MAX_NAME, Manuscript, Source, disk, folders, printable, tidy,
    },
    report::capitalised,
};

const BLANK_BATTLE: &str = include_str!("../../assets/blank-battle.ron");
const BLANK_BOARD: &str = include_str!("../../assets/blank-board.ron");
const BLANK_TITLES: [&str; 2] = ["New battle", "New board"];

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Battle,
    Reactor,
    /// A file, a built-in's name, or the path of a `.ron` file to be made.
    Scenario(PathBuf),
    Backup(PathBuf),
}

/// Why saving has to be asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Another file is there.
    Exists,
    /// It is no longer what was read.
    Changed,
}

pub struct File {
    /// `None` until the author has chosen one.
    path: Option<PathBuf>,
    on_disk: Option<String>,
    /// What can be had again without a backup.
    saved: Option<Version>,
    /// What the file had become when unsaved work on it was recovered. A look at that must not cost
    /// the backup.
    rival: Option<Version>,
    backup: Option<PathBuf>,
    /// What the author should know of how it was opened.
    pub notice: Option<&'static str>,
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
                let Some((stored, backup)) = backups.find(|(_, it)| it.path == real) else {
                    return Self::read(&path);
                };
                Self::recover(&stored, backup).or_else(|_| {
                    let (editor, file) = Self::read(&path)?;
                    let notice =
                        "Unsaved work on this file could not be opened. It waits under Edit.";
                    Ok((editor, Self { notice: Some(notice), ..file }))
                })
            }
        }
    }

    fn read(path: &Path) -> Result<(Editor, Self), Error> {
        let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
        if is_ron && !disk::exists(path) {
            let folder = real_path(path).parent().map(Path::to_owned);
            let blank = Source { folder, ..Source::new("a new battle", BLANK_BATTLE) };
            let (editor, file) = Self::of(blank, Some(path))?;
            let notice = Some("There is no such file yet. Saving will make it.");
            return Ok((editor, Self { on_disk: None, notice, ..file }));
        }
        let source = Source::scenario(path)?;
        let is_own = source.folder.is_some() && disk::is_lasting(path);
        Self::of(source, is_own.then_some(path))
    }

    fn of(source: Source, path: Option<&Path>) -> Result<(Editor, Self), Error> {
        let on_disk = path.map(|_| source.text.clone());
        let (manuscript, draft) = open(source)?;
        let editor = Editor::new(manuscript, draft);
        let (path, saved) = (path.map(real_path), Some(editor.current.clone()));
        Ok((editor, Self { path, on_disk, saved, rival: None, backup: None, notice: None }))
    }

    /// If its file can be read, one undo leads to that.
    fn recover(stored: &Path, backup: Backup) -> Result<(Editor, Self), Error> {
        let Backup { title, path, folder, on_disk, text, symmetry, .. } = backup;
        let name = format!("the unsaved work on {title}");
        let (manuscript, draft) = open(Source { folder, ..Source::new(&name, &text) })?;
        let its_file = path.as_deref().filter(|it| disk::exists(it)).map(Self::read);
        let (mut editor, saved, rival) = match its_file {
            Some(Ok((mut editor, file))) => {
                editor.replace(manuscript, draft);
                match file.on_disk == on_disk {
                    true => (editor, file.saved, None),
                    false => (editor, None, file.saved),
                }
            }
            _ => (Editor::new(manuscript, draft), None, None),
        };
        let notice = match (&saved, &rival) {
            (Some(_), _) => "Your unsaved work is back. Undo goes back to the file.",
            (_, Some(_)) => "Your unsaved work is back. The file has changed since: Undo shows it.",
            _ => "Your unsaved work is back.",
        };
        editor.desk.symmetry = symmetry;
        // It gets a new name if it can, since the window that wrote it may still be open.
        let renamed = Backup::new_path().ok().filter(|new| disk::rename(stored, new).is_ok());
        let backup = Some(renamed.unwrap_or_else(|| stored.into()));
        Ok((editor, Self { path, on_disk, saved, rival, backup, notice: Some(notice) }))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether its file holds that `version`.
    pub fn has(&self, version: &Version) -> bool {
        self.on_disk.is_some() && is_same(&self.saved, version)
    }

    /// To be called after each step.
    pub fn back_up(&mut self, editor: &Editor) -> Result<(), Error> {
        if is_same(&self.saved, &editor.current) {
            self.backup.take().map(disk::remove_file);
            return Ok(());
        } else if is_same(&self.rival, &editor.current) && self.backup.is_some() {
            return Ok(());
        }
        let stored = self.backup.take().map_or_else(Backup::new_path, Ok)?;
        let backup = Backup::new(editor, self.path.clone(), self.on_disk.clone());
        backup.write(self.backup.insert(stored))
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

    /// Writes over whatever is there. What has no title yet is called after its first file.
    pub fn save(&mut self, editor: &mut Editor, path: &Path) -> Result<(), Error> {
        let (Version { manuscript, mut draft, .. }, path) =
            (editor.current.clone(), real_path(path));
        let is_untitled = self.on_disk.is_none() && BLANK_TITLES.contains(&draft.name());
        let title = title_of(&path).filter(|title| is_untitled && title != draft.name());
        if let Some(title) = &title {
            draft = draft.named(title).into();
        }
        let (text, folder) = (manuscript.print(&draft), path.parent().map(Path::to_owned));
        if let (Some(from), Some(to)) = (&manuscript.source.folder, &folder) {
            draft
                .library_files()
                .try_for_each(|name| keep_library(&from.join(name), &to.join(name)))?;
        }
        // Nothing is written that would not open again.
        let source = Source { folder, ..Source::new(&path.to_string_lossy(), &text) };
        let (reopened, _) =
            open(source.clone()).map_err(|error| match draft.library_files().next() {
                Some(_) => error.with_help(
                    "copy its libraries there first; or choose Share, for a file with all in it",
                ),
                None => error,
            })?;
        write(&path, &text)?;
        if title.is_some() {
            editor.history.push((manuscript.clone(), draft.clone()));
        }
        // Its libraries and pictures are now those of that folder.
        editor.history.replace_manuscript(manuscript.moved_to(reopened).into());
        editor.follow_history();
        (self.path, self.on_disk, self.saved) =
            (Some(path), Some(source.text), Some(editor.current.clone()));
        self.back_up(editor)
    }

    /// Takes what the file holds now, as a step that can be undone. The work that it replaces is
    /// kept as a backup of its own.
    pub fn reload(&mut self, editor: &mut Editor) -> Result<(), Error> {
        let Some(path) = &self.path else { return Ok(()) };
        let source = Source::read(path)?;
        let (manuscript, draft) = open(source.clone())?;
        if editor.current.text() != manuscript.print(&draft) {
            let mut backup = Backup::new(editor, None, None);
            backup.title +=
                &format!(", as you had it in {}", path.file_name().unwrap_or_default().display());
            backup.write(&Backup::new_path()?)?;
        }
        editor.replace(manuscript, draft);
        (self.on_disk, self.saved) = (Some(source.text), Some(editor.current.clone()));
        self.back_up(editor)
    }
}

/// In its comments too.
fn is_same(known: &Option<Version>, version: &Version) -> bool {
    known.as_ref().is_some_and(|it| {
        Arc::ptr_eq(&it.manuscript, &version.manuscript) && it.draft == version.draft
    })
}

/// "River crossing", for `river-crossing.ron`.
pub fn title_of(path: &Path) -> Option<String> {
    let stem = printable(&path.file_stem()?.to_string_lossy());
    let title = capitalised(&tidy(&stem.replace(['-', '_'], " ")));
    (!title.is_empty()).then(|| title.chars().take(MAX_NAME).collect())
}

/// A library that a browser has only been shown is stored beside the scenario that needs it.
fn keep_library(from: &Path, to: &Path) -> Result<(), Error> {
    if disk::is_lasting(from) || !disk::is_file(from) {
        return Ok(());
    }
    let text = Source::read(from)?.text;
    match Source::read(to) {
        Ok(stored) if stored.text != text => {
            Err(Error::new(format!("another library is stored as {}", to.display()))
                .with_help("give yours another name, or download the scenario under Share"))
        }
        _ => write(to, &text),
    }
}

/// What has no folder gets that of the user's own scenarios, where it is likely to be saved.
fn open(source: Source) -> Result<(Manuscript, AnyDraft), Error> {
    if Document::parse(source.clone())?.is_campaign() {
        let help = "each of its battles is a file of its own, which the editor opens";
        return Err(Error::new(format!("{} is a campaign", source.name)).with_help(help));
    }
    let folder =
        source.folder.as_deref().map(real_folder).or_else(|| folders::data("scenarios").ok());
    Manuscript::open(Source { folder, ..source }, LONGEST_SIDE)
}

pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    disk::rewrite(path, text.as_bytes()).map_err(|error| Error::io("write", path, &error))
}

/// The same from any working folder. A link to a file stays, since its libraries lie beside it.
fn real_path(path: &Path) -> PathBuf {
    let folder = real_folder(path.parent().unwrap_or(path));
    path.file_name().map_or_else(|| path.into(), |name| folder.join(name))
}

fn real_folder(folder: &Path) -> PathBuf {
    // The folder of a bare file name is the empty path.
    let folder = Path::new(".").join(folder);
    disk::canonicalize(&folder).or_else(|_| disk::absolute(&folder)).unwrap_or(folder)
}
