"""The editor, with a mouse and with fingers."""


def test_a_battle_is_drawn_kept_and_shared(new_tab, site, run, tmp_path):
    tab = new_tab().open(site).press("Edit", "Blank battle", "Rotate").click((5, 1))
    tab.press("Units").click((2, 3), (2, 5)).see("No problems")
    tab.press("Rules", "New battle").page.keyboard.type("Mine")
    tab.keys("Enter").see("Mine | Not saved yet")

    tab.reload().press("Edit", "Go on").see("Your unsaved work is back")
    tab.press("Is it fair?", "Greedy").see("200 of 200 matches").see("It looks fair")
    tab.press("Save", "Save").see("mine.ron, saved")
    assert [name for name in tab.stored() if name != "settings.json"] == ["scenarios/mine.ron"]

    tab.press("Share").download().save_as(file := tmp_path / "mine.ron")
    assert file.read_bytes() == tab.stored()["scenarios/mine.ron"]
    run("check", file)
    new_tab().open(tab.shared_link("As a link")).see("Mine").press("Edit").see("No problems")
    tab.press("Close", "Play").see("End turn").press("Edit").see("mine.ron, saved")


def test_a_library_is_stored_with_its_scenario_and_a_briefing_keeps_its_lines(tab, site, tmp_path):
    (library := tmp_path / "herd.ron").write_text('Library(kinds: {"yak": (hp: 77)})')
    (scenario := tmp_path / "yaks.ron").write_text("""Tactics(
        name: "Yaks", description: "One\\nTwo", use: ["herd.ron"], map: (size: (5, 5)), players: [
            (name: "A", units: [(id: "a", kind: "yak", at: (0, 0))]),
            (name: "B", units: [(id: "b", kind: "yak", at: (4, 4))])])""")
    tab.open(site).choose_files(library, scenario).see("Who plays").press("Edit", "Rules", "One\nTwo")
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.type("!")
    tab.keys("Enter").press("Save", "Save").see("yaks.ron, saved")
    assert b"One\nTwo!" in tab.stored()["scenarios/yaks.ron"]
    tab.reload().press("Edit", "Yaks").see("No problems").press("Units").see("yak")


def test_one_finger_draws_and_two_do_not(phone, site):
    phone.open(site).press("Edit").has_room_for_fingers().press("Blank battle").see("2 problems")
    _, _, fitted = phone.probe()["board"]
    phone.swipe([(560, 200), (520, 200)], [(640, 200), (680, 200)])
    assert phone.probe()["board"][2] > 1.5 * fitted
    assert list(phone.stored()) == ["settings.json"]

    phone.press("Fit").swipe([phone.cell(1, 1), phone.cell(5, 1)])
    assert any(b".~~~~~......." in file for file in phone.stored().values())
    phone.press("Units").click((2, 4), (2, 4)).see("Stance")
    for label in ["Land", "Units", "Kinds", "Players", "Goals", "Rules", "1 problem", "Share", "Close", "The menu"]:
        phone.press(label).has_room_for_fingers()
