"""Reactor and the Duel."""

import json
import pickle

import numpy as np
import pytest

import gridlock
from gridlock import DuelEnv, OrderError, ReactorEnv


def test_each_player_of_reactor_sees_its_own_atoms_first():
    env = ReactorEnv(gridlock.load("reactor", players=3))
    with pytest.raises(RuntimeError, match="call `reset`"):
        env.last()
    env.reset()
    width, _ = env.scenario.size
    for action in 0, 1 + width, 2:
        env.step(action)
    board = env.observe("Red")["observation"]
    assert [board[0, 0].tolist(), board[1, 1].tolist(), board[0, 2].tolist()] == [
        [2, 0, 0, 1],
        [4, 1, 0, 0],
        [3, 0, 1, 0],
    ]
    assert np.flatnonzero(env.observe("Yellow")["action_mask"] == 0).tolist() == [2, 1 + width]
    assert not env.observe("Red")["action_mask"].any()
    for action, error, cause in [
        (2, OrderError, "belongs to Blue"),
        (-1, OrderError, "go from 0"),
        (0.5, TypeError, "whole"),
    ]:
        with pytest.raises(error, match=cause):
            env.step(action)
    assert env.agent_selection == "Yellow"


@pytest.mark.parametrize("seats", [{}, {"Red": "greedy"}])
def test_reactor_rewards_the_winner_and_those_who_go_out(run, seats):
    env, rng, totals = ReactorEnv("reactor-walls", seats=seats), np.random.default_rng(1), {}
    env.reset(seed=1)
    while env.agents:
        observation, reward, terminated, _, _ = env.last()
        totals[env.agent_selection] = totals.get(env.agent_selection, 0) + reward
        env.step(None if terminated else rng.choice(np.flatnonzero(observation["action_mask"])))
        env = pickle.loads(pickle.dumps(env))
    env.match.save("match.jsonl")
    winners = json.loads(run("replay", "match.jsonl", "--json").splitlines()[-1])["outcome"]["winners"]
    assert totals == {agent: 1 if agent in winners else -1 for agent in env.possible_agents}


def test_copies_of_a_reactor_that_was_never_seeded_play_different_matches():
    data = pickle.dumps(ReactorEnv())
    first, second = pickle.loads(data), pickle.loads(data)
    first.reset(), second.reset()
    assert first.match.seed != second.match.seed


def test_the_solvers_moves_win_the_duel_by_their_numbers():
    env = DuelEnv("zombie-arsenal", strict=True)
    (observation, info), reward = env.reset(), 0
    assert observation[8] == 1 and observation[14] == 1 and observation[16] == 0
    while not reward:
        match = env.match
        assert info["action_mask"].sum() == len(match.legal_moves())
        match.step({"Player": match.decide("Player", "search")})
        for action in np.flatnonzero(info["action_mask"]):
            trial = pickle.loads(pickle.dumps(env))
            observation, reward, terminated, truncated, info = trial.step(action)
            if trial.match.state == match.state:
                break
        env = trial
        assert env.observation_space.contains(observation)
    assert (reward, terminated, truncated, observation[14]) == (1, True, False, 0)


def test_a_choice_that_the_mask_rules_out_is_declined_unless_strict():
    lenient, declining, strict = DuelEnv(), DuelEnv(), DuelEnv(strict=True)
    assert [env.reset()[1]["action_mask"][29] for env in (lenient, declining, strict)] == [0, 0, 0]
    np.testing.assert_equal(lenient.step(29), declining.step(1))
    with pytest.raises(OrderError, match="cannot take action 29 now"):
        strict.step(29)
    with pytest.raises(OrderError, match="from 0 to 29"):
        lenient.step(30)


def test_running_out_of_turns_loses_the_duel():
    with pytest.warns(UserWarning, match="cannot be won"):
        env = DuelEnv(gridlock.parse(gridlock.load("zombie").text.replace("turn_limit: ", "turn_limit: 1, // ")))
    env.reset()
    assert env.step(0)[1:4] == (-1, True, False)
