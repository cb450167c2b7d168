"""Rooms on a server that has the page."""

import time
from pathlib import Path

from driver import Desktop


def make_room(tab, scenario):
    tab.press("Battles", scenario, "Play online").enter_field("Name")
    tab.page.keyboard.insert_text("Zoë")
    return tab.press("Make the room").see("Invite with the link").shared_link("Copy link")


def test_a_browser_plays_a_desktop_window_that_has_invited_it(phone, server, program, run, tmp_path):
    link = run("room", Path(__file__).parents[1] / "data/joust.ron", "--server", server).strip()
    with Desktop(program, tmp_path / "desktop", "join", link, "--as", "Red") as window:
        window.see("Free")
        phone.open(link).see("Take a seat to play").has_room_for_fingers().press("Sit here")
        phone.see("You").has_room_for_fingers().enter_field("Chat")
        phone.page.keyboard.insert_text("Grüße!")
        phone.keys("Enter").see("Grüße!").press("The seats and the chat")
        window.see("Grüße!")
        for game in [phone, window]:
            game.press("Suggest", "End turn")
        window.see("Round 2")
        phone.see("Round | 2").press("Suggest").reload().see("Round | 2")
        phone.press("The menu", "Resign", "Resign").see("Defeat")
        window.see("Victory")
    [record] = [text for path, text in phone.stored().items() if path.startswith("matches/")]
    [twin] = (tmp_path / "desktop/matches").glob("*.jsonl")
    assert record == twin.read_bytes()


def test_a_tab_that_is_frozen_in_the_background_keeps_its_seat(new_tab, server):
    maker = new_tab().open(server)
    link = make_room(maker, "The Causeway")
    assert link.startswith(f"{server}r/")
    guest = new_tab().open(link).press("Sit here").see("Zoë")
    # Nothing of the page runs: it is what a browser does at worst. A silent guest is away after 15 s.
    maker.devtools.send("Debugger.enable")
    maker.devtools.send("Debugger.pause")
    time.sleep(17)
    assert "away" not in guest.press("End turn").see("Waiting for Blue.").text()
    maker.devtools.send("Debugger.disable")
    maker.press("End turn").see("Round 2")


def test_a_page_on_a_plain_host_invites_to_a_server_elsewhere(new_tab, site, server):
    maker = new_tab().open(site).press("Online").enter_field("Server")
    maker.page.keyboard.insert_text(server)
    maker.keys("Enter").see("No room is listed here").press("Back")
    link = make_room(maker, "The Causeway")
    assert link.startswith(f"{site}#room={server}r/")
    new_tab().open(link).press("Sit here").see("Zoë")
