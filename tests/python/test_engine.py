"""Scenarios and matches."""

import copy
import json
import pickle
import subprocess

import numpy as np
import pytest
from common import ALL, BATTLES, CAMPAIGN, ROOT, as_json, field

import gridlock
from gridlock import Match, OrderError, RecordError, ScenarioError

JOUST = (ROOT / "tests/data/joust.ron").read_text()


@pytest.mark.parametrize("name", ["skirmish", "siege", "moonwell", "tutorial", "reactor-walls", "zombie-arsenal"])
def test_a_match_is_the_one_that_the_command_plays_and_its_record_replays(run, folder, name):
    players = gridlock.load(name).players
    seats = dict.fromkeys(players, "greedy")
    options = [f"--seat={player}=greedy" for player in players]
    lines = run("run", name, "--seed=5", "--json", "--record=theirs.jsonl", *options).splitlines()
    match = Match(name, seed=5, seats=seats)
    for line in map(json.loads, lines):
        match.step()
        assert (match.turns_played, as_json(match.events)) == (line["turn"], line["events"])
        told = {key: value for key, value in line.items() if key not in ("turn", "events", "outcome")}
        assert told.items() <= as_json(match.state).items()
    assert match.outcome == gridlock.Outcome(**line["outcome"])
    match.save("ours.jsonl")
    assert run("replay", "ours.jsonl", "--json").splitlines() == lines
    assert (folder / "ours.jsonl").read_text() == (folder / "theirs.jsonl").read_text()


def test_a_record_of_own_orders_and_changed_dice_replays_and_opens_again(run):
    match = Match("skirmish", seed=1)
    for turn in range(6):
        match.step({player: match.decide(player, "greedy") for player in match.acting})
        match = match.copy(seed=turn) if turn % 2 else match
    match.save("a b;é.jsonl")
    last = json.loads(run("replay", "a b;é.jsonl", "--json").splitlines()[-1])
    assert (last["turn"], last["units"]) == (6, as_json(match.state["units"]))
    opened = Match.open("a b;é.jsonl")
    assert (opened.state, opened.events, opened.seed) == (match.state, match.events, 5)
    with pytest.raises(RecordError, match="exists already: a record is never overwritten$"):
        match.save("a b;é.jsonl")


@pytest.mark.parametrize("record", sorted(ROOT.glob("tests/data/*-1*.record.jsonl")), ids=lambda path: path.name)
def test_the_first_formats_of_records_open(run, record):
    lines, match = run("replay", record, "--json").splitlines(), Match.open(record)
    outcome = json.loads(lines[-1])["outcome"] if lines else None
    assert match.outcome == (outcome and gridlock.Outcome(**outcome))
    assert outcome or match.turns_played == len(lines)


@pytest.mark.parametrize(
    "text",
    [
        JOUST.replace("name:", "nmae:", 1),
        JOUST[:-30],
        "",
        "Reactor(name: 1)",
        (ROOT / "scenarios/puzzles/puzzle-1.ron").read_text().replace("at: (", "at: (9", 1),
    ],
    ids=["misspelt", "cut short", "empty", "wrong type", "off the map"],
)
def test_a_mistake_has_the_message_of_check(program, folder, text):
    (folder / "bad.ron").write_text(text)
    check = subprocess.run([program, "check", "bad.ron"], capture_output=True, text=True, check=False)
    for load in gridlock.load, Match, gridlock.parallel_env:
        with pytest.raises(ScenarioError) as raised:
            load("bad.ron")
        assert check.stderr == f"{raised.value}\n\nerror: 1 of 1 file cannot be played\n"


def test_a_doubt_is_a_warning():
    unwinnable = gridlock.load("zombie").text.replace("turn_limit: ", "turn_limit: 1, // ")
    with pytest.warns(UserWarning, match="this duel cannot be won"):
        gridlock.parse(unwinnable)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_reads_as_a_clean_one(folder, encoding):
    (folder / "saved.ron").write_text(JOUST, encoding=encoding, newline="\r\n")
    assert gridlock.load(folder / "saved.ron").text == gridlock.parse(JOUST).text


def test_players_and_edges_can_be_chosen():
    scenario = gridlock.load("reactor", players=4, edges="Wrap")
    assert len(scenario.players) == 4
    assert scenario.distance((0, 0), (scenario.size[0] - 1, 0)) == 1


def test_sight_paths_and_routes():
    rest = 'terrain: {"^": (name: "fire", damage: 2)}'
    scenario = field("a^..#b", ".....~", rest=rest)
    assert (scenario.sees((0, 0), (3, 0)), scenario.sees((0, 0), (5, 0))) == (True, False)
    assert (scenario.path((0, 0), (2, 0)), scenario.path((0, 0), (5, 0))) == ([(1, 0), (2, 0)], None)
    assert Match(scenario).route("a0", (2, 0)) == [(0, 1), (1, 1), (2, 1), (2, 0)]
    assert [scenario.direction((3, 0), cell) for cell in [(3, 1), (4, 0), (0, 0)]] == ["South", None, None]
    assert scenario.distance(np.array([0, 0]), [5, 1]) == 6


def test_the_odds_are_what_many_rounds_come_to():
    kinds = '"a": (hp: 1, ranged: (damage: 1, range: 4, accuracy: 80, spread: 40)), "b": (hp: 1)'
    match = Match(field("a..b........", kinds=kinds))
    orders = {"a0": [{"Shoot": {"Unit": "b3"}}]}
    forecast, deaths = match.forecast(orders), 0
    for seed in range(4000):
        trial = match.copy(seed=seed)
        trial.step({"A": orders})
        deaths += trial.unit("b3") is None
    assert forecast.is_exact and 0.1 < forecast.units["b3"].death < 0.8
    assert deaths / 4000 == pytest.approx(forecast.units["b3"].death, abs=0.025)
    assert match.turns_played == 0


def test_what_is_offered_as_legal_is():
    match = Match("arcana", seed=1, seats={"Red": "greedy", "Blue": "greedy"})
    for _ in range(3):
        match.step()
    for unit in match.units():
        legal = match.legal_orders(unit.id)
        for order in legal:
            match.check(unit.player, {unit.id: order})
        assert all(order in legal for order in match.options(unit.id))
    reactor = Match("reactor")
    reactor.step({"Yellow": (0, 0)})
    width, height = reactor.scenario.size
    assert sorted(reactor.legal_moves()) == [(x, y) for x in range(width) for y in range(height)][1:]


@pytest.mark.parametrize("name", [*ALL, *CAMPAIGN])
def test_a_bots_view_is_rebuilt_from_what_the_protocol_tells(name):
    """A view pickles as its `state`. The twin must then play on, and decide, as it does."""
    scenario = gridlock.load(name)
    match = Match(scenario, seed=3, seats=dict.fromkeys(scenario.players, "greedy"))
    while match.acting and match.turns_played < (3 if name == "legions" else 150):
        view = match._view()
        twin = pickle.loads(pickle.dumps(view))
        assert view.seed != match.seed
        for each in view, twin:
            each.step({player: each.decide(player, "greedy") for player in each.acting})
        assert (twin.state, twin.events, twin.outcome) == (view.state, view.events, view.outcome)
        match.step()


def test_a_beaten_teams_reserve_that_never_came_is_not_dead_in_a_view():
    scenario = gridlock.parse(
        """Tactics(name: "Late", map: (size: (6, 1)), kinds: {"k": (hp: 2, melee: (damage: 2, accuracy: 100))},
            players: [(name: "A", units: [(id: "a", kind: "k", at: (0, 0)), (id: "late", kind: "k", at: (2, 0), reserve: true)]),
                      (name: "B", units: [(id: "b", kind: "k", at: (1, 0))]),
                      (name: "C", units: [(id: "c", kind: "k", at: (3, 0))])],
            triggers: [(when: Round(1), then: [Arrive(["late"])]), (when: Dead(["late"]), then: [Win("B")])])"""
    )
    match = Match(scenario)
    match.step({"C": {"c": [{"Move": "West"}]}, "B": {"b": [{"Melee": {"Unit": "a"}}]}})
    twin = pickle.loads(pickle.dumps(match._view()))
    twin.step()
    assert (match.state["left"], twin.outcome) == (["late"], None)


def test_a_cell_is_a_tuple_wherever_it_is():
    match = Match("breakout")
    assert set(match.scenario.info["victory"]["exits"]) == {
        cell for player in match.scenario.players for cell in match.goal_cells(player)
    }
    assert [unit["at"] for unit in match.state["units"]] == [unit.at for unit in match.units()]
    reactor = Match("reactor")
    reactor.step({"Yellow": (1, 2)})
    assert reactor.events[0]["at"] == reactor.state["cells"][0]["at"] == (1, 2)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_by_itself_as_the_original_would(duplicate):
    match = Match(BATTLES[0], seed=2**64 - 1, seats=dict.fromkeys(gridlock.load(BATTLES[0]).players, "random"))
    match.step()
    twin = duplicate(match)
    while match.acting:
        assert twin.turns_played == match.turns_played
        match.step()
        twin.step()
    assert (duplicate(twin).state, duplicate(twin.outcome)) == (match.state, match.outcome)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Match("skirmish", seats={"Blue": print}), "`seats` names built-in bots"),
        (lambda: Match("reactor").step((0, 0)), "a dict from each player to its orders, not"),
        (lambda: gridlock.play("skirmish", ["random"]), "a dict from player to bot"),
    ],
)
def test_seats_and_orders_of_another_shape_are_told_the_right_one(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ({"Rde": {}}, "no player `Rde`"),
        ({"Red": {"zz": []}}, "no unit `zz`"),
        ({"Red": {"b1": [{"Move": "East"}]}}, "belongs to Blue"),
        ({"Red": {"r1": [{"Move": "east"}]}}, "unknown variant `east`"),
        ({"Red": {"r1": [{"Move": "NorthEast"}]}}, "cannot step diagonally"),
        ({"Red": {"r1": [{"Melee": {"Cell": (10**9, 0)}}]}}, "malformed"),
        ({"Red": {"r1": {"Move": "East"}}}, r"They are {'r1': {'Move': 'East'}}, and should look like {'r1': \[{"),
        ({"Red": {"r1": ENDLESS}}, "malformed"),
        ({"Red": None}, "malformed"),
        ({"Red": {}, "red": {}}, "gave orders twice"),
    ],
)
def test_wrong_orders_name_their_cause_and_change_nothing(orders, cause):
    match = Match("skirmish", seats={"Blue": "greedy"})
    match.step()
    before = match.state, match.events
    with pytest.raises(OrderError, match=cause):
        match.step(orders)
    assert (match.state, match.events) == before


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Match("skirmsh"), ScenarioError, "did you mean the built-in `skirmish`"),
        (lambda: Match("campaign"), ScenarioError, "a campaign, not a scenario"),
        (lambda: Match(7), TypeError, "a scenario is a name"),
        (lambda: Match("skirmish", seed=-1), ValueError, "a seed is a whole number"),
        (lambda: Match("skirmish", seed=1.5), TypeError, "a seed is a whole number"),
        (lambda: Match("skirmish", seats={"Blue": "clever"}), ValueError, "use human, random, greedy"),
        (lambda: Match("skirmish", seats={"Green": "random"}), ValueError, "the players are"),
        (lambda: Match("skirmish").route("r1", (99, 0)), ValueError, "off the 13 x"),
        (lambda: Match("skirmish").route("r1", (-1, 0)), ValueError, "off the 13 x"),
        (lambda: Match("skirmish").route("r1", "b1"), TypeError, "a cell is"),
        (lambda: Match("skirmish").unit("nobody"), ValueError, "no unit `nobody`"),
        (lambda: Match("skirmish").legal_moves(), TypeError, "legal_orders"),
        (lambda: Match("skirmish").decide("Red", "human"), ValueError, "not a bot"),
        (lambda: Match("skirmish").save("no/such/folder.jsonl"), RecordError, "cannot"),
        (lambda: Match("skirmish")._view().save("view.jsonl"), RecordError, "without its record"),
        (lambda: Match.open(ROOT / "README.md"), RecordError, "is not a record"),
        (lambda: Match("reactor").units(), TypeError, "for Tactics, not Reactor"),
        (lambda: Match("reactor").decide("Red", "random"), ValueError, "no move for Red"),
        (lambda: Match("reactor").step(), OrderError, "has to move"),
        (lambda: Match("reactor").step({"Yellow": (99, 0)}), OrderError, "off the"),
        (lambda: gridlock.play("reactor").step(), OrderError, "the match is over"),
        (lambda: gridlock.play("reactor", {"Red": "human"}), ValueError, "is for bots"),
        (lambda: gridlock.play("reactor", {"Red": None}), TypeError, "Red"),
        (lambda: gridlock.load("zombie").size, TypeError, "has no map"),
        (lambda: gridlock.load("skirmish", players=3), ValueError, "seats 2 players, not 3"),
        (lambda: gridlock.load("reactor", edges="Round"), ValueError, "`Bounded` or `Wrap`"),
    ],
)
def test_a_wrong_argument_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
