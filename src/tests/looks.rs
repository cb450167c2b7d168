//! Palettes and pictures.

use std::fs;

use crate::{
    files::{self, read_picture},
    rules::tactics::{Palette, Tactics},
};

#[test]
fn the_name_picks_the_palette_of_a_scenario_that_gives_none() {
    for (names, palette) in [
        ("tutorial skirmish legions orbit", Palette::Meadow),
        ("arcana bridges labyrinth", Palette::Autumn),
        ("crossroads ringworld", Palette::Desert),
        ("alliance breakout", Palette::Snow),
    ] {
        for name in names.split(' ') {
            assert_eq!(files::load::<Tactics>(name).unwrap().palette(), palette, "{name}");
        }
    }
}

#[test]
fn a_picture_is_read_only_if_it_is_a_small_ordinary_file_in_the_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("maps");
    fs::create_dir_all(folder.join("art")).unwrap();
    fs::write(folder.join("art/a.png"), "a").unwrap();
    fs::write(folder.join("large.png"), vec![0; (4 << 20) + 1]).unwrap();
    fs::write(outer.path().join("b.png"), "b").unwrap();

    assert_eq!(read_picture(&folder, r"art\a.png").unwrap().unwrap(), b"a");
    assert_eq!(read_picture(&folder, "gone.png").unwrap(), None);
    assert_eq!(read_picture(&folder.join("gone"), "a.png").unwrap(), None);

    let refusal = |name| read_picture(&folder, name).unwrap_err().to_string();
    assert!(refusal("../b.png").contains("outside"));
    assert!(refusal("art").contains("a folder"));
    assert!(refusal("large.png").contains("4 MiB"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../b.png", folder.join("link.png")).unwrap();
        assert!(refusal("link.png").contains("a link to outside"));
    }
}
