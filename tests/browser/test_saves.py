"""The browser's storage, files and links."""

import json

from driver import ROOT, text_of

DATA = ROOT / "tests/data"
CAMPAIGN = """Campaign(
    name: "Mine", army: [(id: "r1", name: "Isa", kind: "guard")], battles: [(scenario: "battles/one.ron")],
)"""
FILL_THE_STORAGE = """() => {
    for (let size = 1 << 22, key = 0; size; ) {
        try { localStorage.setItem(`other ${key++}`, "x".repeat(size)) } catch { size >>= 1 }
    }
}"""


def begin(tab, site):
    tab.open(f"{site}#play=causeway").press("Start")
    return tab.click((3, 3), (5, 3)).see("1 moving")


def hashes(record):
    lines = [json.loads(line) for line in record.splitlines()]
    return [line["hash"] for line in lines if "turn" in line]


def test_a_reload_in_mid_turn_finds_the_orders(tab, site):
    begin(tab, site).press("End turn").see("Round 2").click((2, 1), (1, 1)).see("2 moving")
    tab.reload().see("Round 2").see("2 moving").press("End turn")
    tab.see("Blue's archer moves to (1, 1).").see("Blue's fencer moves to (5, 3).")
    tab.press("The menu", "Leave").reload().press("Continue").see("Round 3")


def test_a_tab_that_has_fallen_behind_leaves_the_match_alone(new_tab, site):
    first = begin(new_tab(), site)
    second = new_tab(beside=first).open(first.page.url).see("1 moving")
    second.click((2, 1), (1, 1)).see("2 moving")
    stored = second.stored()
    first.click((4, 3)).see("another tab has played on").press("End turn").see("Round 2")
    assert first.stored() == stored
    first.reload().see("Round 1").see("2 moving")


def test_a_full_store_is_shown_and_the_save_catches_up(tab, site):
    begin(tab, site).page.evaluate(FILL_THE_STORAGE)
    tab.press("End turn").see("Not saved: the browser's storage is full")
    tab.page.evaluate("localStorage.removeItem('other 0')")
    tab.press("End turn").see("Round 3").reload().see("Round 3")


def test_a_refused_store_is_shown_and_the_game_goes_on(tab, site):
    refusal = "{ get() { throw new DOMException('denied', 'SecurityError') } }"
    tab.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refusal})")
    begin(tab, site).see("Not saved: the browser does not let this page store anything")


def test_a_faulty_scenario_shows_its_error_and_opens_once_it_is_mended(tab, site, tmp_path):
    joust, file = (DATA / "joust.ron").read_text(), tmp_path / "<b> my joust.ron"
    file.write_text(joust.replace("name:", "nmae:", 1))
    tab.open(site).choose_files(file).see("did you mean `name`?").see("<b> my joust.ron")
    file.write_text(joust, encoding="utf-16", newline="\r\n")
    tab.press("Close", "Cancel").choose_files(file).see("Who plays")
    assert tab.download().path().read_text() == joust


def test_a_scenario_with_its_library_has_a_link_that_holds_both(new_tab, site, tmp_path):
    (library := tmp_path / "kinds.ron").write_text('Library(kinds: {"yak": (hp: 77)})')
    (scenario := tmp_path / "yaks.ron").write_text("""Tactics(
        format: 2, name: "Yaks", use: ["parts/kinds.ron"], map: (size: (5, 5)), players: [
            (name: "A", units: [(id: "a", kind: "yak", at: (0, 0))]),
            (name: "B", units: [(id: "b", kind: "yak", at: (4, 4))])])""")
    author = new_tab().open(site).choose_files(library, scenario).see("Yaks")
    new_tab().open(author.shared_link("Share")).press("Start").see("77 hp")


def test_a_campaign_finds_a_battle_that_was_opened_before_it(tab, site, run, tmp_path):
    (tmp_path / "battles").mkdir()
    run("new", battle := tmp_path / "battles/one.ron")
    (campaign := tmp_path / "mine.ron").write_text(CAMPAIGN)
    tab.open(site).drop(ROOT / "docs/round.gif").see("round.gif is not a scenario").press("Close")
    tab.drop(campaign).see("open it, and then try this again").press("Close")
    tab.drop(battle).see("Who plays").drop(campaign).see("End turn").click((1, 2)).see("Isa")


def test_every_fixture_replays_to_its_hashes(tab, site):
    def is_open(probe):
        return probe["settled"] and not any(it in text_of(probe) for it in ["GRIDLOCK", "Paused"])

    tab.open(site)
    records = sorted([*DATA.glob("*-1*.jsonl"), *(ROOT / "tests/campaign").glob("*.jsonl")])
    assert len(records) > 30
    for record in records:
        # The game plays each turn of a record that it opens, and refuses it at a wrong hash.
        tab.drop(record).wait(record, is_open)
        if "Review" in tab.keys("End").text():
            tab.keys("Escape")
        tab.keys("Escape").see("This is a record.")
        assert hashes(tab.download().path().read_text()) == hashes(record.read_text()), record


def test_a_finished_match_has_a_link(new_tab, site):
    player = begin(new_tab(), site).press("End turn").see("Round 2")
    link = player.press("The menu", "Resign", "Resign").shared_link("Share")
    friend = new_tab().open(link).see("The Causeway")
    friend.keys("End").see("Blue resigned.")
    friend.drop(min(DATA.glob("*-1*.jsonl"))).page.wait_for_url(site)
    friend.paste_address(link[:-40]).see("this link has been cut short")
    friend.paste_address(f"{site}#play=gridlock/settings.json").see("there is no built-in scenario")


def test_the_first_formats_of_the_storage_and_of_links_still_open(tab, site):
    """The first release for browsers wrote this file. It must never be regenerated."""
    kept = json.loads((DATA / "browser-1.json").read_text())
    tab.open(site).page.evaluate("kept => Object.assign(localStorage, kept)", kept["storage"])
    tab.reload().press("Continue").see("Round 2").see("2 moving")
    for fragment, words in kept["links"].items():
        tab.paste_address(f"{site}#{fragment}").see(words)
