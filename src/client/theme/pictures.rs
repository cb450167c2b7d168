//! The pictures that an author has given to kinds and terrain.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    io::Cursor,
    path::Path,
    sync::Arc,
};

use bevy::prelude::*;
use image::{ImageReader, ImageResult, Limits, RgbaImage, imageops};
use resvg::tiny_skia::{ColorU8, Pixmap};

use super::svg;
use crate::files::{self, folders, printable};

const LONGEST_SIDE: u32 = 4096;
/// No picture is shown larger.
const KEPT_SIDE: u32 = 256;

/// Two are equal only if they were loaded as one.
#[derive(Clone, Debug)]
pub struct Picture(Arc<RgbaImage>);

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

impl Picture {
    fn decode(bytes: &[u8]) -> ImageResult<Self> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        reader.limits(limits);
        // Without smoothing, so that pixel art is enlarged as it was meant to be.
        let image = reader.decode()?;
        let filter = if image.width().max(image.height()) < KEPT_SIDE / 2 {
            imageops::Nearest
        } else {
            imageops::Triangle
        };
        Ok(Self(Arc::new(image.resize(KEPT_SIDE, KEPT_SIDE, filter).into_rgba8())))
    }

    pub fn size(&self) -> Vec2 {
        UVec2::from(self.0.dimensions()).as_vec2()
    }

    pub fn stretched(&self, size: UVec2) -> Pixmap {
        let mut pixmap = svg::blank(size);
        let resized =
            imageops::resize(&*self.0, pixmap.width(), pixmap.height(), imageops::Triangle);
        for (pixel, &image::Rgba([r, g, b, a])) in
            pixmap.pixels_mut().iter_mut().zip(resized.pixels())
        {
            *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        pixmap
    }
}

/// By their paths in the scenario. One that is absent or faulty is left out, for a built-in one
/// to stand in.
#[derive(Clone, Debug, Default)]
pub struct Pictures {
    loaded: BTreeMap<String, Picture>,
    /// Why the first faulty one is not shown.
    pub trouble: Option<String>,
}

impl Pictures {
    /// A scenario that has no `folder`, such as a record's, looks among the user's own scenarios.
    pub fn load<'a>(folder: Option<&Path>, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut pictures = Self::default();
        let own = folders::data("scenarios").ok();
        let Some(folder) = folder.or(own.as_deref()) else { return pictures };
        for name in names {
            if !pictures.loaded.contains_key(name)
                && let Err(why) = pictures.add(folder, name)
            {
                let why = why.trim_end_matches('.');
                let message = format!("The picture {} is not shown: {why}.", printable(name));
                pictures.trouble.get_or_insert(message);
            }
        }
        pictures
    }

    fn add(&mut self, folder: &Path, name: &str) -> Result<(), String> {
        if let Some(bytes) =
            files::read_picture(folder, name).map_err(|it| it.message().to_owned())?
        {
            self.loaded.insert(name.into(), Picture::decode(&bytes).map_err(|it| it.to_string())?);
        }
        Ok(())
    }

    pub fn get(&self, name: Option<&str>) -> Option<Picture> {
        self.loaded.get(name?).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absent_picture_is_left_out_and_a_faulty_one_is_named() {
        let folder = tempfile::tempdir().unwrap();
        RgbaImage::new(16, 8).save(folder.path().join("good.png")).unwrap();
        RgbaImage::new(LONGEST_SIDE + 1, 1).save(folder.path().join("wide.png")).unwrap();
        std::fs::write(folder.path().join("text.png"), "no picture").unwrap();

        let fine = Pictures::load(Some(folder.path()), ["good.png", "absent.png"]);
        assert_eq!(fine.get(Some("good.png")).unwrap().size(), Vec2::new(256.0, 128.0));
        assert_eq!((fine.get(Some("absent.png")), fine.trouble), (None, None));
        for name in ["wide.png", "text.png"] {
            let faulty = Pictures::load(Some(folder.path()), [name]);
            assert_eq!(faulty.get(Some(name)), None);
            assert!(faulty.trouble.unwrap().contains(name));
        }
    }
}
