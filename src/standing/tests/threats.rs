use super::*;
use crate::standing::{in_contact, threatened_cells};

fn threatened_columns(picture: &str, kind: &str) -> Vec<u16> {
    let table = Table::with(picture, &[("A", kind)]);
    let cells = threatened_cells(table.rules(), table.battle(), table.id("A"));
    cells.iter().map(|cell| cell.x).collect()
}

#[test]
fn a_threat_takes_points_range_and_sight_into_account() {
    assert_eq!(threatened_columns("A.....z", SWORD), [0, 1, 2]);
    assert_eq!(threatened_columns("A.....z", BOW), [1, 2, 3]);
    assert_eq!(threatened_columns(".#A~..z", BOW), [4, 5]);
    let lobs = "hp: 1, ranged: (damage: 1, range: 3, min_range: 2)";
    assert_eq!(threatened_columns("A.....z", lobs), [2, 3]);
}

#[test]
fn contact_is_when_either_side_could_attack() {
    let cases =
        [("A..z", true), ("A...z", false), ("A#z", false), ("A...b", true), ("A....b", false)];
    for (picture, expected) in cases {
        let table = Table::with(picture, &[("b", BOW)]);
        let team = table.rules().header.team(RED);
        assert_eq!(in_contact(table.rules(), table.battle(), team), expected, "{picture}");
    }
}
