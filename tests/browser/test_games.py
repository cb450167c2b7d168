"""Each game, to its result."""

import json


def test_the_tutorial_is_won_with_a_mouse_and_replays_on_the_desktop(tab, site, run, tmp_path):
    tab.open(f"{site}#play=tutorial").press("Start").see("Moving.")
    tab.click((3, 2), (4, 2)).press("End turn").see("Ada moves to (4, 2).")
    tab.click((4, 2), (5, 2)).press("End turn").see("Cal loses (5, 2) to Ada")
    tab.click((5, 2)).press("Move").click((6, 2)).press("End turn").see("Ada swaps with Cal")
    tab.click((6, 2), (7, 2)).keys("Enter").see("Charging and scatter.")
    tab.click((7, 2), (6, 2), (4, 2), (4, 4), (8, 4)).keys("Enter").see("Ada hits Cal for 10")
    tab.repeat_until("Review", "Suggest", "End turn")
    tab.see("You win. Bandits has no units left.").press("Review", "The menu")

    download = tab.download()
    assert download.suggested_filename == "tutorial.jsonl"
    download.save_as(record := tmp_path / "record.jsonl")
    last_turn = json.loads(run("replay", record, "--json").splitlines()[-1])
    assert last_turn["outcome"]["winners"] == ["You"]


def test_reactor_is_played_with_a_finger(phone, site):
    phone.open(site).press("Reactor", "Place atoms until a cell bursts and takes its neighbours.")
    phone.press("Person", "Start").see("Yellow to play")
    phone.click((0, 0), (1, 0), (0, 0)).see("Yellow wins").has_room_for_fingers()


def test_the_duel_is_won_by_the_line_of_its_solver(phone, site):
    phone.open(site).press("Duel", "Zombie", "Start", "Hint").see("wins with 5 hit points")
    phone.hold((2, 1)).see("The zombie waits.").lift().see("Turn | 1")
    phone.click((1, 2)).has_room_for_fingers().press("Do nothing")
    phone.click((2, 0), (0, 1), (2, 2), (1, 0)).press("Away")
    phone.click((0, 2)).press("Equip the knife").click((2, 1), (0, 0)).press("Use the bandage")
    phone.click((1, 2)).press("Away").click((2, 0), (0, 1)).see("Player wins")


def test_a_puzzle_is_solved_by_its_hints_and_stays_solved(tab, site):
    tab.open(f"{site}#play=puzzle-1").press("Start")
    tab.repeat_until("These orders are right", "Hint")
    tab.press("End turn").see("Victory").press("Puzzles").reload()
    tab.press("Puzzles").see("1 of 20 solved")
