"""The environments, by the libraries' own checks."""

import warnings

import pytest
from common import BATTLES
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test, seed_test, state_test
from pettingzoo.utils import parallel_to_aec

import gridlock


@pytest.fixture(autouse=True)
def no_warnings():
    """But for advice that does not fit: agents have the names that scenarios give them."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for advice in [
            "We recommend agents to be named",
            "Observation space for each agent probably should be",
            "Observation is not a NumPy array",
            "Action mask numpy array is all zeros",
            "Observation numpy array is all zeros",
            # A reserve that is never called.
            "No agents present but not all possible_agents",
            ".*Not able to test alternative render modes",
        ]:
            warnings.filterwarnings("ignore", advice)
        yield


@pytest.mark.parametrize("name", BATTLES)
def test_every_battle_is_a_parallel_env(name):
    env = gridlock.parallel_env(name, strict=True)
    with warnings.catch_warnings():
        if env.scenario.info["reserves"]:
            warnings.filterwarnings("ignore", "Agent was given .* but was dead last turn")
        parallel_api_test(env)
    parallel_seed_test(lambda: gridlock.parallel_env(name))


@pytest.mark.parametrize(
    "options", [{}, {"stay": True, "dtype": "uint8"}, {"jitter": 3, "max_rounds": 9, "seats": {"Blue": "greedy"}}]
)
def test_it_is_also_an_aec_env(options):
    def make(render_mode=None):
        return parallel_to_aec(gridlock.parallel_env("skirmish", render_mode=render_mode, **options))

    parallel_api_test(gridlock.parallel_env("skirmish", **options))
    parallel_seed_test(lambda: gridlock.parallel_env("skirmish", **options))
    api_test(make())
    seed_test(make)
    render_test(make)
    state_test(make(), gridlock.parallel_env("skirmish", **options), num_cycles=10)


@pytest.mark.parametrize(
    ("name", "seats"), [("reactor", {}), ("reactor-walls", {}), ("reactor-walls", {"Yellow": "random"})]
)
def test_reactor_is_an_aec_env(name, seats):
    def make(render_mode=None):
        return gridlock.ReactorEnv(name, seats=seats, render_mode=render_mode)

    api_test(make())
    seed_test(make)
    render_test(make)


@pytest.mark.parametrize("name", ["zombie", "zombie-hard", "zombie-arsenal", "puzzle:3"])
def test_the_duel_is_a_gymnasium_env(name):
    check_env(gridlock.DuelEnv(name, render_mode="ansi"))
