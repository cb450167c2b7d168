//! Reads a map, with its tilesets and templates.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    io::Cursor,
    path::{Path, PathBuf},
};

use quick_xml::{
    Reader, Writer,
    events::{BytesStart, BytesText, Event},
};
use tiled::{Loader, Map};

use crate::files::{Error, Source, disk};

/// `tiled` makes each of a tileset's tiles, however many it is told there are.
const MOST_TILES: u64 = 1 << 20;
/// And it reads groups by recursion.
const DEEPEST: i32 = 64;

pub fn load(path: &Path) -> Result<Map, Error> {
    let seen = RefCell::default();
    let loaded = Loader::with_reader(|path: &Path| read(path, &seen)).load_tmx_map(path);
    loaded.map_err(|error| {
        if let tiled::Error::ResourceLoadingError { err, .. } = &error
            && let Some(ours) = err.downcast_ref::<Error>()
        {
            return ours.clone();
        }
        not_a_map(path, error)
    })
}

fn not_a_map(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::new(format!("{} is not a sound Tiled map: {why}", path.display()))
        .with_help("in Tiled, save it as a .tmx file, with any tilesets as .tsx files")
}

/// Each file is read once, so one that is asked for again names itself.
fn read(path: &Path, seen: &RefCell<BTreeSet<PathBuf>>) -> Result<Cursor<Vec<u8>>, Error> {
    const MOST_FILES: usize = 200;
    if disk::exists(path) && !disk::is_file(path) {
        return Err(Error::new(format!("{} is not an ordinary file", path.display())));
    }
    let text = Source::read(path)?.text;
    if !seen.borrow_mut().insert(path.into()) || seen.borrow().len() > MOST_FILES {
        let cause = format!("it uses itself, or the map uses over {MOST_FILES} files");
        return Err(Error::new(format!("cannot read {}: {cause}", path.display())));
    }
    if text.trim_start().starts_with('{') {
        return Err(not_a_map(path, "it is JSON"));
    }
    with_csv(&text).map(Cursor::new).map_err(|why| not_a_map(path, why))
}

/// Turns the oldest encoding, a `<tile>` for each cell, into CSV, since `tiled` reads all but that.
fn with_csv(xml: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let (mut reader, mut writer) = (Reader::from_str(xml), Writer::new(Vec::new()));
    // Within such data: whether a number has been written since the last tag.
    let mut has_number: Option<bool> = None;
    let mut depth = 0;
    loop {
        let event = reader.read_event()?;
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        if depth > DEEPEST {
            return Err(format!("its elements nest over {DEEPEST} deep").into());
        }
        let event = match (event, &mut has_number) {
            (Event::Eof, _) => return Ok(writer.into_inner()),
            (Event::Start(mut tag), None)
                if is(&tag, "data") && attribute(&tag, "encoding")?.is_none() =>
            {
                tag.push_attribute(("encoding", "csv"));
                has_number = Some(false);
                Event::Start(tag)
            }
            (Event::Start(tag) | Event::Empty(tag), Some(has_number)) if is(&tag, "tile") => {
                let comma = if std::mem::replace(has_number, true) { "," } else { "" };
                let gid = attribute(&tag, "gid")?.unwrap_or_else(|| "0".into());
                Event::Text(BytesText::new(&format!("{comma}{gid}")).into_owned())
            }
            (Event::Text(_), Some(_)) => continue,
            (Event::End(tag), Some(_)) if tag.name().as_ref() == b"tile" => continue,
            (Event::End(tag), Some(_)) => {
                has_number = (tag.name().as_ref() != b"data").then_some(false);
                Event::End(tag)
            }
            (ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)), None)
                if is(tag, "tileset") =>
            {
                let tiles = attribute(tag, "tilecount")?.and_then(|it| it.parse::<u64>().ok());
                if tiles > Some(MOST_TILES) {
                    return Err(format!("a tileset has over {MOST_TILES} tiles").into());
                }
                event.clone()
            }
            (event, _) => event,
        };
        writer.write_event(event)?;
    }
}

fn is(tag: &BytesStart<'_>, name: &str) -> bool {
    tag.name().as_ref() == name.as_bytes()
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> quick_xml::Result<Option<String>> {
    tag.try_get_attribute(name)?.map(|it| Ok(it.unescape_value()?.into_owned())).transpose()
}
