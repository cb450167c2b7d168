"""Many matches at once."""

import multiprocessing
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
from common import YARD, field, legal_actions

from gridlock import BatchedEnv, OrderError, parallel_env

OPTIONS = {"jitter": 2, "max_rounds": 25, "rewards": {"win": 1, "loss": -1, "damage": 0.1, "kill": 1}}


def steps(env, count):
    """Copies of all that so many steps give."""
    rng, shape = np.random.default_rng(1), (env.matches, len(env.agents))
    return [pickle.loads(pickle.dumps(env.step(rng.integers(25, size=shape)))) for _ in range(count)]


@pytest.mark.parametrize(("name", "bot"), [("skirmish", "Blue"), ("siege", None)])
def test_each_match_plays_as_the_parallel_env_does_from_its_seed(name, bot):
    options = OPTIONS | {"seats": {bot: "greedy"} if bot else {}}
    batch, singles = BatchedEnv(name, 3, **options), [parallel_env(name, **options) for _ in range(3)]
    observations, info = batch.reset(seed=10)
    seen = [single.reset(seed=10 + index) for index, single in enumerate(singles)]
    rng, ends = np.random.default_rng(1), 0
    for _ in range(60):
        for index, (single, (views, infos)) in enumerate(zip(singles, seen, strict=True)):
            places = np.flatnonzero(info["active"][index])
            assert [batch.agents[place] for place in places] == single.agents
            np.testing.assert_equal(observations[index, places], [views[it] for it in single.agents])
            np.testing.assert_equal(
                info["action_mask"][index, places], [infos[it]["action_mask"] for it in single.agents]
            )
            np.testing.assert_equal(batch.state()[index], single.state())
        actions = legal_actions(rng, info["action_mask"])
        observations, *feedback, info = batch.step(actions)
        for index, single in enumerate(singles):
            views, *expected, infos = single.step(dict(zip(batch.agents, actions[index], strict=True)))
            for array, values in zip(feedback, expected, strict=True):
                assert array[index].tolist() == [values.get(agent, 0) for agent in batch.agents]
            assert info["ended"][index] == (not single.agents)
            seen[index] = views, infos
            if not single.agents:
                ends += 1
                for agent, view in views.items():
                    np.testing.assert_equal(info["final_obs"][index, batch.agents.index(agent)], view)
                seen[index] = single.reset()
    assert ends >= 6


def test_won_is_for_the_winners_and_only_in_the_step_that_ends_the_match():
    env = BatchedEnv(YARD, 32, stay=True, rewards={"win": 1})
    rng, (_, info), wins = np.random.default_rng(1), env.reset(seed=1), 0
    for _ in range(300):
        _, rewards, _, _, info = env.step(legal_actions(rng, info["action_mask"]))
        np.testing.assert_equal(info["won"], rewards == 1)
        wins += info["won"].sum()
    assert wins


def test_the_results_do_not_depend_on_the_threads():
    results = []
    for threads in 1, 2, 5:
        env = BatchedEnv("arcana", 11, threads=threads, seats={"Blue": "greedy"}, **OPTIONS)
        env.reset(seed=1)
        results.append(steps(env, 40))
    np.testing.assert_equal(results[1], results[0])
    np.testing.assert_equal(results[2], results[0])


def test_it_writes_into_the_same_arrays():
    env = BatchedEnv("skirmish", 2)
    actions = np.zeros((2, len(env.agents)), np.uint8)
    observations, _ = env.reset()
    (*first, first_info), (*second, second_info) = env.step(actions), env.step(actions.astype(int, order="F"))
    assert observations is first[0]
    assert all(a is b for a, b in zip([*first, *first_info.values()], [*second, *second_info.values()], strict=True))


def test_other_threads_run_while_it_steps_but_may_not_use_it():
    env = BatchedEnv("skirmish", 16, threads=1, seats={"Blue": "search"})
    env.reset()
    stepping = threading.Thread(target=env.step, args=[np.zeros((16, len(env.agents)), int)])
    stepping.start()
    with pytest.raises(RuntimeError, match="borrowed"):
        while stepping.is_alive():
            env._batch.action_count  # noqa: B018
    stepping.join()


def test_it_pickles_in_mid_match_also_with_arrays_that_come_back_read_only():
    env = BatchedEnv("siege", 4, **OPTIONS)
    env.reset(seed=1)
    steps(env, 12)
    buffers = []
    data = pickle.dumps(env, protocol=5, buffer_callback=buffers.append)
    twin = pickle.loads(data, buffers=[bytes(buffer) for buffer in buffers])
    np.testing.assert_equal(steps(twin, 30), steps(env, 30))


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_forked_process_can_step_it():
    env = BatchedEnv("skirmish", 4, threads=2)
    env.reset()
    child = multiprocessing.get_context("fork").Process(target=steps, args=[env, 3], daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        (np.zeros((2, 6)), TypeError, "whole numbers, not float64"),
        (np.zeros((2, 6), bool), TypeError, "whole numbers, not bool"),
        (None, TypeError, "whole numbers"),
        (np.zeros(12, int), ValueError, r"\(2, 6\), not \(12,\)"),
        (np.zeros((6, 2), int), ValueError, r"\(2, 6\), not \(6, 2\)"),
        ([[2] * 6, [2] * 5 + [145]], OrderError, "in match 1, `b3` cannot take action 145"),
        ([[2] * 6, [-1] * 6], OrderError, "in match 1, `r1` cannot take action -1"),
        ([[2] * 6, [25] * 6], OrderError, "in match 1, `r1` cannot take action 25: .* none is there"),
    ],
)
def test_wrong_actions_name_their_cause_and_step_no_match(actions, error, cause):
    env = BatchedEnv(YARD, 2, strict=True)
    env.reset()
    before = env.state()
    with pytest.raises(error, match=cause):
        env.step(actions)
    np.testing.assert_equal(env.state(), before)


def test_misuse_is_an_exception():
    env, actions = BatchedEnv(YARD, 2), np.zeros((2, 6), int)
    with pytest.raises(RuntimeError, match="call `reset`"):
        env.step(actions)
    env.reset()
    rewards = env.step(actions)[1]
    rewards.flags.writeable = False
    with pytest.raises(TypeError, match="rewards"):
        env.step(actions)
    rewards.flags.writeable = True
    rewards.resize(1, refcheck=False)
    with pytest.raises(ValueError, match="resized"):
        env.step(actions)
    with pytest.raises(ValueError, match="`matches` must be from 1"):
        BatchedEnv(YARD, 0)
    with pytest.raises(MemoryError):
        BatchedEnv("legions", 65_536, view=255)
    with pytest.raises(MemoryError, match="that batch needs over 256 GiB"):
        BatchedEnv(field("a" + "." * 1023, *["." * 1024] * 1022, "." * 1023 + "b"), 65_536, view=1)


MEMORY = """
import re, sys
import numpy as np, gridlock

if sys.argv[2] == "batched":
    env, actions = gridlock.BatchedEnv(sys.argv[1], 1, jitter=2, seats={"Blue": "random"}), np.full((1, 3), 12)
    step = lambda: env.step(actions)
else:
    env = gridlock.parallel_env(sys.argv[1], jitter=2, seats={"Blue": "random"})
    step = lambda: env.step(dict.fromkeys(env.agents, 12)) if env.agents else env.reset()
env.reset(seed=1)
for count in 20_000, 1_000_000:
    for _ in range(count):
        step()
    print(re.search("VmRSS:(.*)kB", open("/proc/self/status").read())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_is_flat_over_a_million_steps():
    """In processes of their own, where no other test has left free memory. A leak of two bytes a step would show."""
    commands = [[sys.executable, "-c", MEMORY, YARD, kind] for kind in ("batched", "parallel")]
    for running in [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]:
        early, late = map(int, running.communicate()[0].split())
        assert late - early < 1024, "KiB"
