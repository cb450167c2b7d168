"""A phone held sideways."""


def test_the_campaign_begins_with_taps_and_its_progress_is_kept(phone, site):
    phone.open(site).press("Campaign").see("Tap Ada to select her.").press("Skip lessons")
    phone.repeat_until("Review", "Suggest", "End turn")
    phone.see("Medals").has_room_for_fingers().press("Continue")
    phone.see("After Harrow Bridge").has_room_for_fingers()
    assert all(phone.place_of(f"Recruit {name}")[1] < 250 for name in ["Hal", "Brock"])
    phone.press("Recruit Brock").has_room_for_fingers().press("Recruit Brock").see("To battle")
    phone.reload().press("Campaign").see("Battle 2 of 10")
    assert b"Brock" in phone.stored()["campaigns/campaign.json"]


def test_a_finger_that_stays_down_sees_the_odds_and_orders_nothing(phone, site):
    phone.open(f"{site}#play=tutorial").press("Start", "Skip lessons").click((4, 4))
    phone.hold((7, 2)).see("If it | Hit | Damage | Kill").lift()
    assert list(phone.stored()) == ["settings.json"]
    phone.click((7, 2)).see("1 attacking").see("bandit")
    assert "bandit" not in phone.press("End turn").see("Round | 2").text()


def test_a_tap_on_a_unit_closes_the_panel_that_hides_its_orders(phone, site):
    phone.open(f"{site}#play=causeway").press("Start", "The log and the timeline")
    assert "Hold fire" in phone.see("To win").click((3, 3)).text()


def test_the_board_is_pinched_and_dragged_without_giving_an_order(phone, site):
    phone.open(f"{site}#play=causeway").press("Start").click((3, 3))
    _, _, fitted = phone.probe()["board"]
    phone.swipe([(280, 200), (200, 200)], [(340, 200), (420, 200)])
    left, _, zoomed = phone.probe()["board"]
    assert zoomed > 2 * fitted
    phone.swipe([(400, 200), (300, 200)])
    assert phone.probe()["board"][0] < left - 60
    phone.press("Fit").see("6 standing")
    assert phone.probe()["board"][2] == fitted


def test_every_menu_has_room_for_fingers(phone, site):
    phone.open(site).has_room_for_fingers()
    for way in [
        ["Settings", "Close"],
        ["Online", "Join a host", "Cancel", "Back"],
        ["Battles", "The Causeway", "Play online", "Cancel", "Start", "Select all", "End turn"],
        ["The log and the timeline", "The menu", "How to play", "Close", "Leave"],
        ["Past matches", "Delete", "Keep it", "Back"],
    ]:
        for label in way:
            phone.press(label).has_room_for_fingers()


def test_buttons_make_way_for_a_long_name(phone, site):
    phone.open(f"{site}#play=beacons").see("Who plays").has_room_for_fingers()
    assert phone.place_of("Edit")[1] > phone.place_of("The Three Beacons")[1] + 44
    phone.paste_address(f"{site}#play=skirmish").see("Who plays")
    assert abs(phone.place_of("Edit")[1] - phone.place_of("Skirmish")[1]) < 2
