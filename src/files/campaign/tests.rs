use std::fs;

use super::*;
use crate::files::Source;

fn built_in() -> Campaign {
    Document::open("campaign".as_ref()).unwrap().campaign(&Setup::default()).unwrap()
}

fn victory(medals: &[&str], fallen: &[&str]) -> Victory {
    let set = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
    Victory { medals: set(medals), fallen: set(fallen) }
}

fn names(army: &Army) -> String {
    let mut names =
        Vec::from_iter(army.members().iter().map(|it| format!("{} {}", it.kind, it.name)));
    names.sort();
    names.join(", ")
}

/// Wins the next battle with those `fallen`, and takes the choice that is about the one `named`.
fn advance(campaign: &Campaign, progress: &mut Progress, fallen: &[&str], named: &str) {
    let index = progress.next_chapter(campaign);
    let battle = &campaign.chapters[index].name;
    progress.add_victory(battle, &victory(&["Win"], fallen));
    let choices = progress.open_choices(campaign, index);
    progress.choose(battle, choices.into_iter().find(|it| it.member.name == named).unwrap());
}

#[test]
fn survivors_and_choices_carry_over_and_a_stand_in_takes_an_empty_place() {
    let (campaign, mut progress) = (built_in(), Progress::default());
    advance(&campaign, &mut progress, &[], "Brock");
    advance(&campaign, &mut progress, &["Bo"], "Wren");
    advance(&campaign, &mut progress, &[], "Ada");
    let army = progress.army_before(&campaign, 3);
    assert_eq!(names(&army), "axeman Brock, fencer Wren, knight Ada");
    assert!(progress.open_choices(&campaign, 2).is_empty());

    let rules = campaign.stage(3, &army).unwrap();
    let shown = |id| {
        let unit = rules.unit_named(id).unwrap();
        format!("{} {}", rules.kind(unit).name, rules.display_name(unit))
    };
    assert_eq!(["ada", "p3", "bo"].map(shown), ["knight Ada", "axeman Brock", "slinger bo"]);
    assert_eq!(campaign.told(&campaign.chapters[2].before, &army).len(), 1, "Bo no longer speaks");
}

#[test]
fn a_new_win_adds_medals_and_brings_back_whoever_lives_through_it() {
    let (campaign, mut progress) = (built_in(), Progress::default());
    for (fallen, named) in [(&[][..], "Hal"), (&["Bo", "Hal"], "Wren"), (&[], "Ada"), (&[], "Pip")]
    {
        advance(&campaign, &mut progress, fallen, named);
    }
    advance(&campaign, &mut progress, &[], "Nell");
    assert!(progress.army_before(&campaign, 5).has("Nell"));

    let second = &campaign.chapters[1].name;
    progress.add_victory(second, &victory(&["Win within 10 rounds"], &["Hal", "Wren"]));
    assert!(
        progress.has_medal(second, "Win") && progress.has_medal(second, "Win within 10 rounds")
    );
    assert_eq!(Vec::from_iter(progress.fallen_in(second)), ["Hal"]);
    // Bo has his place back, so the choice of his successor is open again.
    let army = progress.army_before(&campaign, 5);
    assert!(army.has("Bo") && !army.has("Nell"));
    let open = progress.open_choices(&campaign, 4).into_iter().map(|it| &it.member.name);
    assert_eq!(Vec::from_iter(open), ["Bo", "Gus"]);

    progress.start_again();
    assert_eq!(progress.next_chapter(&campaign), 0);
    assert!(progress.has_medal(second, "Win"));
}

#[test]
fn whoever_falls_there_is_a_choice_after_every_battle_but_the_last() {
    let campaign = built_in();
    let mut armies = vec![campaign.army.clone()];
    for chapter in &campaign.chapters[..campaign.chapters.len() - 1] {
        let mut next = BTreeMap::new();
        for army in &armies {
            for deaths in 0..1 << army.members().len() {
                let mut army = army.clone();
                let dead =
                    army.members().iter().enumerate().filter(|(at, _)| deaths >> at & 1 == 1);
                army.lose(&dead.map(|(_, member)| member.name.clone()).collect());
                let offered = Vec::from_iter(chapter.choices.iter().filter(|it| army.may_take(it)));
                assert!(offered.len() >= 2, "{}: {}", chapter.name, names(&army));
                for choice in offered {
                    let mut army = army.clone();
                    army.enlist(&choice.member);
                    next.insert(names(&army), army);
                }
            }
        }
        armies = next.into_values().collect();
    }
}

#[test]
fn a_named_unit_is_left_out_once_its_member_has_fallen() {
    let text = r#"Campaign(name: "x",
        army: [(id: "h1", name: "Aldric", kind: "guard", leader: true), (id: "h2", name: "Wren", kind: "mage")],
        battles: [(scenario: "ogre")])"#;
    let document = Document::parse(Source::new("x", text)).unwrap();
    let campaign = document.campaign(&Setup::default()).unwrap();
    let mut army = campaign.army.clone();
    assert!(campaign.stage(0, &army).unwrap().unit_named("h2").is_some());
    army.lose(&["Wren".into()].into());
    let rules = campaign.stage(0, &army).unwrap();
    assert!(rules.unit_named("h2").is_none() && rules.unit_named("h3").is_some());
}

fn saved() -> (tempfile::TempDir, PathBuf, ProgressFile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("campaigns/a.json");
    let file = ProgressFile::at(path.clone());
    file.update(|progress| progress.add_victory("Harrow Bridge", &victory(&["Win"], &["Bo"])))
        .unwrap();
    (folder, path, file)
}

#[test]
fn two_windows_add_to_one_file() {
    let (_folder, path, file) = saved();
    let other = ProgressFile::at(path);
    other.update(|progress| progress.add_victory("Grimgate", &victory(&["Win"], &[]))).unwrap();
    let both = file.update(|_| {}).unwrap();
    assert!(both.has_medal("Harrow Bridge", "Win") && both.has_medal("Grimgate", "Win"));
}

#[test]
fn a_damaged_file_is_reported_and_never_overwritten() {
    let (_folder, path, file) = saved();
    let sound = fs::read_to_string(&path).unwrap();
    let cut = (0..sound.len() - 1).map(|length| (sound[..length].into(), "is damaged"));
    let altered = [
        (sound.replace("Bo", "Al").into_bytes(), "has been altered"),
        (sound.replace("\"format\":1", "\"format\":2").into_bytes(), "a newer Gridlock"),
        (vec![0xff; 40], "is not UTF-8"),
    ];
    for (damaged, cause) in cut.chain(altered) {
        fs::write(&path, &damaged).unwrap();
        let error = file.update(Progress::start_again).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("a.json"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

#[test]
fn setting_a_file_aside_keeps_it_and_every_earlier_one() {
    let (_folder, path, file) = saved();
    let kept = ["first", "second"].map(|content| {
        fs::write(&path, content).unwrap();
        file.set_aside().unwrap()
    });
    assert_eq!(kept.map(|path| fs::read_to_string(path).unwrap()), ["first", "second"]);
    assert_eq!(file.load().unwrap(), Progress::default());
}

#[test]
#[cfg(unix)]
fn a_file_that_can_get_no_other_name_stays_where_it_is() {
    let folder = tempfile::tempdir().unwrap();
    // Its lock's name is the longest that a file can have.
    let path = folder.path().join("x".repeat(250));
    fs::write(&path, "damaged").unwrap();
    let error = ProgressFile::at(path.clone()).set_aside().unwrap_err();
    assert!(error.to_string().contains("cannot rename"), "{error}");
    assert_eq!(fs::read_to_string(path).unwrap(), "damaged");
}

#[test]
fn a_file_that_an_editor_has_saved_again_reads_the_same() {
    let (_folder, path, file) = saved();
    let (before, text) = (file.load().unwrap(), fs::read_to_string(&path).unwrap());
    fs::write(&path, format!("\u{feff}{}\r\n\r\n", text.trim_end())).unwrap();
    assert_eq!(file.load().unwrap(), before);
}

#[test]
fn progress_in_format_1_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/progress-1.json");
    let (campaign, progress) = (built_in(), ProgressFile::at(path.into()).load().unwrap());
    assert_eq!(progress.next_chapter(&campaign), 2);
    assert_eq!(names(&progress.army_before(&campaign, 2)), "fencer Wren, hunter Bo, squire Ada");
    assert!(progress.has_medal("Harrow Bridge", "Lose nobody"));
    assert!(progress.latest_record("The Barley Field").is_some());
}
