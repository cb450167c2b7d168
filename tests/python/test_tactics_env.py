"""What `parallel_env` shows and gives."""

import json
import pickle

import numpy as np
import pytest
from common import BATTLES, CAMPAIGN, as_json, field, rounds

import gridlock
from gridlock import OrderError, parallel_env

CHANNELS = ["blocked", "ally", "ally_hp", "enemy", "enemy_hp", "kinds", "recharging", "goal", "enemy_goal"]
CHANNELS += ["opaque", "cover", "slow", "harm", "heal", "x", "y", "round"]
HOLD, EAST, WEST = 0, 2, 4
STRIKE_EAST, STRIKE_WEST = 5 * 2, 5 * 4


def plain_map(match, team):
    """The manual's table of channels, written out: their values by cell, and those off the map."""
    scenario, info, state = match.scenario, match.scenario.info, match.state
    (width, height), teams = scenario.size, {unit.team for unit in match.units()}
    everywhere = {"round": match.turns_played / info["round_limit"]}
    cells = {}
    for y, row in enumerate(info["map"]["rows"]):
        for x, symbol in enumerate(row):
            terrain = info["terrain"].get(symbol, {})
            change = terrain.get("heal", 0) - terrain.get("damage", 0)
            cells[x, y] = everywhere | {
                "blocked": terrain.get("solid", symbol != "."),
                "opaque": terrain.get("opaque", symbol == "#"),
                "cover": terrain.get("cover", 0) / 100,
                "slow": terrain.get("enter", 0) > 0,
                "harm": change < 0,
                "heal": change > 0,
                "x": x / (width - 1),
                "y": y / (height - 1),
            }
    for unit, told in zip(match.units(), state["units"], strict=True):
        side, spells = "ally" if unit.team == team else "enemy", info["kinds"][unit.kind]["spells"]
        cells[unit.at] |= {side: 1, f"{side}_hp": unit.hp / unit.max_hp, f"kind:{unit.kind}": 1}
        cells[unit.at]["recharging"] = len(told.get("cooldowns", {})) / max(len(spells), 1)
    for player in scenario.players:
        for cell in match.goal_cells(player) if scenario.team(player) in teams else []:
            cells[cell]["goal" if scenario.team(player) == team else "enemy_goal"] = 1
    return cells, everywhere | {"blocked": 1}


@pytest.mark.parametrize("name", ["arcana", "siege", "moonwell", "orbit", "breakout", "campaign-9"])
@pytest.mark.parametrize(("view", "dtype", "scale"), [(5, "float32", 1), (35, "uint8", 255)])
def test_observations_and_the_state_are_what_the_manual_says(name, view, dtype, scale):
    env = parallel_env(name, channels=CHANNELS, view=view, dtype=dtype)
    (width, height), wraps = env.scenario.size, env.scenario.info["map"]["edges"] == "Wrap"
    teams = sorted({env.scenario.team(player) for player in env.scenario.players})
    for turn, (observations, _) in enumerate(rounds(env, 1, most=13)):
        if turn % 4:
            continue
        match, maps = env.match, []
        for team in teams:
            cells, beyond = plain_map(match, team)
            values = {at: [cell.get(it, 0) for it in env.channels] for at, cell in [*cells.items(), (None, beyond)]}

            def picture(xs, ys, values=values):
                places = [[(x % width, y % height) if wraps else (x, y) for x in xs] for y in ys]
                return scale * np.array([[values.get(at, values[None]) for at in row] for row in places], float)

            maps.append(picture(range(width), range(height)))
            for unit in (it for it in match.units() if it.team == team):
                expected = picture(*(range(it - view // 2, it + view // 2 + 1) for it in unit.at))
                np.testing.assert_allclose(observations[unit.id], expected, atol=0.51 if scale > 1 else 1e-6)
        np.testing.assert_allclose(env.state(), np.concatenate(maps, axis=-1), atol=0.51 if scale > 1 else 1e-6)
        assert env.state_space.contains(env.state())


TINY_WORLD = field("ab.", "...", "...", map_="edges: Wrap, adjacency: Eight")


@pytest.mark.parametrize("scenario", [*BATTLES, *CAMPAIGN, TINY_WORLD], ids=str)
def test_the_mask_has_exactly_the_legal_orders(scenario):
    env = parallel_env(scenario)
    for turn, (_, infos) in enumerate(rounds(env, 2, most=12)):
        for agent in env.agents[turn % 4 :: 4]:
            masked = [env.order(agent, action) for action in np.flatnonzero(infos[agent]["action_mask"])]
            assert masked == env.match.legal_orders(agent)


def test_an_action_that_the_mask_rules_out_holds_unless_strict():
    at_nobody = EAST + 5 * 5
    env = parallel_env(field("a..b"))
    assert env.reset()[1]["a0"]["action_mask"][at_nobody] == 0
    env.step({"a0": at_nobody, "b3": WEST})
    assert [unit.at for unit in env.match.units()] == [(0, 0), (2, 0)]
    env = parallel_env(field("a..b"), strict=True)
    env.reset()
    with pytest.raises(OrderError, match=r"`a0` cannot take action 27: .* none is there"):
        env.step({"a0": at_nobody, "b3": WEST})
    assert env.match.turns_played == 0


def test_each_reward_counts_what_it_says():
    weights = {"win": 1000, "loss": -1000, "damage": 1, "hurt": -10, "kill": 100, "death": -200, "round": 0.5}
    env = parallel_env(field("aab.b"), rewards=weights)
    env.reset()
    rewards = env.step({"a0": STRIKE_EAST, "a1": STRIKE_EAST})[1]
    assert rewards == {"a0": -2 + 0.5, "a1": 2 - 20 + 0.5, "b2": -20 + 0.5, "b4": 0.5}
    observations, rewards, terminated, truncated, _ = env.step({"a1": STRIKE_EAST})
    assert (rewards["a1"], rewards["b2"]) == (2 + 100 + 0.5, -20 - 200)
    assert [agent for agent in terminated if terminated[agent]] == ["b2"] and not any(truncated.values())
    assert not observations["b2"].any() and env.agents == ["a0", "a1", "b4"]
    env.step({"a1": EAST, "b4": WEST})
    env.step({"a1": STRIKE_EAST})
    _, rewards, terminated, *_ = env.step({"a1": STRIKE_EAST})
    assert rewards == {"a0": 1000.5, "a1": 1102.5, "b4": -1020}
    assert all(terminated.values()) and not env.agents


def test_an_exit_is_a_goal_and_leaving_by_it_is_no_death():
    rest = 'victory: Breakout(team: "A", exits: [(0, 0)], need: 2)'
    env = parallel_env(field(".aa..b", rest=rest), rewards={"escape": 5, "death": -1, "win": 1, "loss": -1})
    env.reset()
    assert env.step({"a1": WEST, "a2": WEST})[1:3] == (
        {"a1": 5, "a2": 0, "b5": 0},
        {"a1": True, "a2": False, "b5": False},
    )
    assert env.step({"a2": WEST})[1] == {"a2": 1, "b5": -1}


def test_standing_on_a_goal_can_be_rewarded():
    rest = 'triggers: [(goal: "Hold it", when: Held("A", [(1, 0)], 3), then: [Win("A")])]'
    env = parallel_env(field("a..b", rest=rest), rewards={"goal": 2})
    env.reset()
    assert [env.step({"a0": action})[1]["a0"] for action in (HOLD, EAST, HOLD, WEST, EAST)] == [0, 2, 2, 0, 2]
    assert env.match.outcome.winners == ["A"]


def test_a_goal_for_one_unit_pays_only_that_one():
    rest = 'triggers: [(goal: "Get there", when: At(Unit("a0"), [(2, 0)]), then: [Win("A")])]'
    env = parallel_env(field("aa...b", rest=rest), rewards={"goal": 1})
    env.reset()
    assert [list(env.step({"a0": EAST, "a1": EAST})[1].values()) for _ in range(2)] == [[0, 0, 0], [1, 0, 0]]


def test_taking_a_base_pays_as_a_goal():
    rest = 'victory: Capture(bases: {"A": [(0, 0)], "B": [(2, 0)]}, hold: 1)'
    env = parallel_env(field(".a..b", rest=rest), rewards={"goal": 1})
    env.reset()
    assert env.step({"a1": EAST})[1:3] == ({"a1": 1, "b4": 0}, {"a1": True, "b4": True})


@pytest.mark.parametrize(("weights", "worth"), [(None, -1), ({"death": -3}, -3)])
def test_the_last_to_die_gets_no_less_than_the_first(weights, worth):
    env = parallel_env(field("aba"), rewards=weights)
    env.reset()
    steps = [env.step({"b1": strike})[1] for strike in (STRIKE_WEST, STRIKE_WEST, STRIKE_EAST, STRIKE_EAST)]
    assert (steps[1]["a0"], steps[3]["a2"]) == (worth, worth)


@pytest.mark.parametrize("stay", [False, True])
def test_a_beaten_team_has_lost_although_the_others_draw(stay):
    scenario = field("ab..c", hp=2, rest="rules: (round_limit: 1, at_limit: Draw)")
    env = parallel_env(scenario, stay=stay, rewards={"loss": -1, "draw": 3})
    env.reset()
    got, terminated, truncated = (list(each.values()) for each in env.step({"b1": STRIKE_WEST})[1:4])
    assert (got, terminated, truncated) == ([-1, 3, 3], [True, False, False], [False, True, True])


@pytest.mark.parametrize(
    ("rules", "max_rounds", "rewards", "is_truncated"),
    [
        ("round_limit: 1, at_limit: Draw", None, [3, 3, 3], True),
        ("round_limit: 1, at_limit: MostHp", None, [1, 1, -1], False),
        ("round_limit: 9", 1, [0, 0, 0], True),
    ],
)
def test_running_out_of_rounds_truncates_unless_it_decides(rules, max_rounds, rewards, is_truncated):
    weights = {"win": 1, "loss": -1, "draw": 3}
    env = parallel_env(field("aa.b", rest=f"rules: ({rules})"), max_rounds=max_rounds, rewards=weights)
    env.reset()
    got, terminated, truncated = (list(each.values()) for each in env.step({})[1:4])
    assert (got, terminated, truncated) == (rewards, [not is_truncated] * 3, [is_truncated] * 3)
    with pytest.raises(RuntimeError, match="call `reset`"):
        env.step({})


def test_an_agent_that_stays_gets_the_result_after_its_death():
    env = parallel_env(field("aab"), stay=True, rewards={"win": 1, "loss": -1})
    env.reset()
    for _ in range(2):
        observations, _, terminated, _, infos = env.step({"b2": STRIKE_WEST})
    assert env.match.unit("a1") is None and not terminated["a1"] and "a1" in env.agents
    assert not observations["a1"].any() and np.flatnonzero(infos["a1"]["action_mask"]).tolist() == [HOLD]
    env.step({"a0": EAST, "a1": EAST})
    env.step({"a0": STRIKE_EAST})
    assert env.step({"a0": STRIKE_EAST})[1] == {"a0": 1, "a1": 1, "b2": -1}


def test_a_reserve_becomes_an_agent_when_it_arrives():
    env = parallel_env("siege")
    reserves = set(env.scenario.info["reserves"])
    assert reserves and not reserves & set(env.reset(seed=1)[0])
    while not reserves & set(env.agents):
        observations, rewards, *_ = env.step({})
    assert all(observations[agent].any() and rewards[agent] == 0 for agent in reserves & set(env.agents))


def test_an_episode_ends_with_the_round_in_which_the_agents_go_out():
    env = parallel_env(field("ab.#c", hp=2), seats={"B": "greedy", "C": "greedy"})
    env.reset(seed=1)
    assert env.step({})[1:4] == ({"a0": -1}, {"a0": True}, {"a0": False})
    assert not env.match.outcome and env.match.events[-1]["type"] == "died"


def test_allied_bots_play_on_once_no_agent_is_left():
    scenario = gridlock.parse(
        """Tactics(name: "Allies", map: (size: (9, 1)),
            kinds: {"k": (hp: 2, melee: (damage: 2, accuracy: 100)), "giant": (hp: 50, melee: (damage: 2, accuracy: 100))},
            players: [(name: "A", team: "Us", units: [(id: "a", kind: "k", at: (0, 0))]),
                      (name: "B", units: [(id: "b", kind: "k", at: (1, 0))]),
                      (name: "C", team: "Us", units: [(id: "c", kind: "giant", at: (8, 0))])])"""
    )
    env = parallel_env(scenario, seats={"B": "greedy", "C": "greedy"}, rewards={"win": 1})
    env.reset(seed=1)
    assert env.step({})[1:3] == ({"a": 1}, {"a": True})
    assert env.match.outcome.winners == ["A", "C"] and env.match.turns_played > 1


def test_a_varied_start_keeps_off_what_a_trigger_watches_and_what_cannot_be_entered():
    rest = """terrain: {"%": (name: "bog", enter: 9)}, triggers: [(when: At(Team("A"), [(0, 0)]), then: [Win("A")])]"""
    env, starts = parallel_env(field("..a.%..b", rest=rest), jitter=20), set()
    for seed in range(40):
        env.reset(seed=seed)
        starts.add(env.match.unit("a2").at)
    assert starts == {(1, 0), (2, 0), (3, 0)}


@pytest.mark.parametrize("name", ["skirmish", "siege", "breakout", "moonwell"])
def test_a_varied_start_follows_from_the_seed_and_replays(run, name):
    env, starts = parallel_env(name, jitter=3), []
    for seed in 1, 1, None, 2:
        env.reset(seed=seed)
        starts.append(tuple(unit.at for unit in env.match.units()))
    assert starts[0] == starts[1] and len(set(starts)) == 3
    for unit, usual in zip(env.match.units(), gridlock.Match(name).units(), strict=True):
        assert len(env.scenario.path(usual.at, unit.at)) <= 3
    for _ in rounds(env, 3):
        pass
    env.match.save("episode.jsonl")
    last = json.loads(run("replay", "episode.jsonl", "--json").splitlines()[-1])
    assert last["units"] == as_json(env.match.state["units"]) and last["outcome"]


def test_it_pickles_in_mid_match_and_can_go_on_from_any_match():
    env = parallel_env("arcana", seats={"Blue": "greedy"}, jitter=2)
    for _ in rounds(env, 1, most=4):
        pass
    twin, other = pickle.loads(pickle.dumps(env)), parallel_env("arcana", seats={"Blue": "greedy"})
    other.reset(seed=env.match.seed, options={"match": env.match})
    while env.agents:
        expected = env.step(dict.fromkeys(env.agents, EAST))
        for each in twin, other:
            np.testing.assert_equal(each.step(dict.fromkeys(each.agents, EAST)), expected)
    np.testing.assert_equal(pickle.loads(pickle.dumps(twin)).reset(), env.reset())


def test_resets_from_one_position_follow_the_first_seed_with_other_dice():
    env, position, seeds = parallel_env("skirmish"), gridlock.Match("skirmish"), []
    for seed in 5, None, None, 5, None:
        env.reset(seed=seed, options={"match": position})
        seeds.append(env.match.seed)
    assert len(set(seeds)) == 3 and seeds[3:] == seeds[:2]


def test_actions_may_come_in_any_order_and_the_list_of_agents_is_the_callers():
    env = parallel_env(field("a...b"))
    env.reset()
    env.agents.reverse()
    env.step(dict(zip(env.agents, [WEST, EAST], strict=True)))
    assert [unit.at for unit in env.match.units()] == [(1, 0), (3, 0)]


def test_it_renders_as_text_and_as_an_image():
    text, image = (parallel_env(field("a.#", "..b"), render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(), image.reset()
    assert "a0" in text.render() and "B: b2 b 4/4" in text.render()
    before = image.render()
    assert (before.shape, before.dtype) == ((2 * 48, 3 * 48, 3), np.uint8)
    image.step({"a0": EAST})
    changed = (image.render() != before).reshape(2, 48, 3, 48, 3).any(axis=(1, 3, 4))
    assert changed.tolist() == [[True, True, False], [False, False, False]]


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 0], TypeError, "a dict from agent to number"),
        ({"a9": 0}, OrderError, "no agent 'a9'"),
        ({"a0": 1.0}, TypeError, "`a0` must be a whole number, not 1.0"),
        ({"a0": None}, TypeError, "`a0` must be a whole number"),
        ({"a0": np.array([1, 2])}, TypeError, "`a0` must be a whole number"),
        ({"a0": 145}, OrderError, "`a0` cannot take action 145: the actions go from 0 to 144"),
        ({"a0": -1}, OrderError, "`a0` cannot take action -1"),
        ({"a0": 2**32}, OrderError, "the actions go from 0 to 144"),
        ({"a0": 2**70}, OrderError, "the actions go from 0 to 144"),
    ],
)
def test_wrong_actions_name_their_cause_and_change_nothing(actions, error, cause):
    env = parallel_env(field("a..b"))
    env.reset()
    with pytest.raises(error, match=cause):
        env.step(actions)
    assert env.match.turns_played == 0


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: parallel_env("reactor"), ValueError, "use gridlock.ReactorEnv"),
        (lambda: parallel_env("skirmish", view=4), ValueError, "must be odd"),
        (lambda: parallel_env("skirmish", view=10**9), ValueError, "from 1 to 255"),
        (lambda: parallel_env("skirmish", veiw=5), TypeError, "no option `veiw`: use seats, view"),
        (lambda: parallel_env("skirmish", stay="no"), TypeError, "`stay` must be True or False"),
        (lambda: parallel_env("hill").reset(options={"match": gridlock.play("hill")}), ValueError, "is over"),
        (lambda: parallel_env("skirmish", channels=["foe"]), ValueError, "no channel `foe`: use blocked"),
        (lambda: parallel_env("skirmish", channels="ally"), TypeError, "a list of names"),
        (lambda: parallel_env("skirmish", channels=["x", "x"]), ValueError, "twice"),
        (lambda: parallel_env("skirmish", channels=[]), ValueError, "at least one"),
        (lambda: parallel_env("skirmish", dtype=float), ValueError, "float32 or uint8"),
        (lambda: parallel_env("skirmish", rewards={"kills": 1}), ValueError, "no reward `kills`: use win"),
        (lambda: parallel_env("skirmish", rewards={"win": float("nan")}), ValueError, "`win` is NaN"),
        (lambda: parallel_env("skirmish", seats="greedy"), TypeError, "`seats` names built-in bots"),
        (lambda: parallel_env("skirmish", seats={"Red": "random", "Blue": "random"}), ValueError, "no agents"),
        (lambda: parallel_env("skirmish", render_mode="png"), ValueError, "`render_mode` must be one of"),
        (lambda: parallel_env("puzzle-1", jitter=1), ValueError, "takes no `jitter`"),
        (lambda: parallel_env("skirmish").state(), RuntimeError, "call `reset`"),
        (lambda: parallel_env("skirmish").reset(seed=-1), ValueError, "a seed is"),
        (lambda: parallel_env("hill").reset(options={"match": gridlock.Match("ogre")}), ValueError, "another scenario"),
    ],
)
def test_a_wrong_option_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
