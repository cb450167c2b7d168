#!/usr/bin/env python3
"""Races the Python package against MAgent2's battle, on one thread. Needs `pip install . magent2`."""

import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"  # read once, when the peer's library loads

import numpy as np
from magent2.environments import battle_v4

import gridlock

RACES = 11
ROUNDS = 100
AGENTS, SIDE, VIEW = 162, 45, (13, 13, 5)
REWARDS = {"round": -0.005, "death": -0.1, "damage": 0.1, "kill": 5}

Runner = Callable[[int], float]
"""Plays from a seed, and gives the living agents' steps a second. Each match is reset once in that time."""


def battle() -> gridlock.Scenario:
    """The peer's map, armies, hit points and damage."""
    world = battle_v4.parallel_env()
    world.reset()
    armies = []
    for name, handle in zip(("red", "blue"), world.handles, strict=True):
        cells = world.env.get_pos(handle)
        units = ",".join(f'(id:"{name}_{n}",kind:"k",at:({x},{y}))' for n, (x, y) in enumerate(cells))
        armies.append(f'(name:"{name}",units:[{units}])')
    kinds = '{"k":(hp:10,melee:(damage:2))}'
    return gridlock.parse(
        f'Tactics(name:"Battle",map:(size:({SIDE},{SIDE})),rules:(round_limit:1000),'
        f"kinds:{kinds},players:[{','.join(armies)}])"
    )


def parallel(env: Any, seed: int) -> float:
    """The same loop for both. Making the dict of actions is the user's work, and is not timed."""
    actions = np.random.default_rng(seed).integers(env.action_space("red_0").n, size=(ROUNDS, AGENTS)).tolist()
    start = time.perf_counter()
    observations, _ = env.reset(seed=seed)
    seconds, steps = time.perf_counter() - start, 0
    assert len(observations) == AGENTS and observations["red_0"].shape == VIEW
    for numbers in actions:
        chosen = dict(zip(env.agents, numbers))
        start = time.perf_counter()
        env.step(chosen)
        seconds += time.perf_counter() - start
        steps += len(chosen)
    return steps / seconds


def peer_arrays(envs: list[Any], seed: int) -> float:
    shape = (ROUNDS, len(envs), 2, AGENTS // 2)
    actions = np.random.default_rng(seed).integers(envs[0].action_space("red_0").n, size=shape, dtype=np.int32)
    start, steps = time.perf_counter(), 0
    for env in envs:
        env.env.reset()
        env.generate_map()
    for round_ in actions:
        for env, armies in zip(envs, round_):
            world = env.env
            for handle, chosen in zip(env.handles, armies):
                views, _ = world.get_observation(handle)
                world.set_action(handle, chosen[: len(views)])
                steps += len(views)
            world.step()
            world.clear_dead()
    return steps / (time.perf_counter() - start)


def batched(env: gridlock.BatchedEnv, seed: int) -> float:
    actions = np.random.default_rng(seed).integers(env.single_action_space.n, size=(ROUNDS, env.matches, AGENTS))
    start, steps = time.perf_counter(), 0
    observations, info = env.reset(seed)
    assert observations.shape[1:] == (AGENTS, *VIEW)
    for round_ in actions:
        steps += int(np.count_nonzero(info["active"]))
        *_, info = env.step(round_)
    return steps / (time.perf_counter() - start)


def race(what: str, ours: Runner, theirs: Runner) -> None:
    """Times both back to back, so that a machine whose speed drifts treats them alike."""
    rates = [(ours(seed), theirs(seed)) for seed in range(RACES)]
    a, b = sorted(rates, key=lambda pair: pair[0] / pair[1])[RACES // 2]
    print(f"{what}: {a / b:.1f}x ({a / 1e6:.2f} million agent-steps a second against {b / 1e6:.2f})", flush=True)


def main() -> None:
    scenario = battle()
    ours = gridlock.parallel_env(scenario, rewards=REWARDS)
    race("parallel_env", partial(parallel, ours), partial(parallel, battle_v4.parallel_env()))

    def batch(matches: int, dtype: str, masks: bool = True, threads: int = 1) -> Runner:
        env = gridlock.BatchedEnv(scenario, matches, threads=threads, rewards=REWARDS, dtype=dtype, masks=masks)
        return partial(batched, env)

    for matches in 16, 64:
        theirs = partial(peer_arrays, [battle_v4.parallel_env() for _ in range(matches)])
        for dtype in "float32", "uint8":
            for masks in True, False:
                race(f"batch of {matches}, {dtype}, {masks=}", batch(matches, dtype, masks), theirs)
    race("batch of 64, uint8, two threads against one", batch(64, "uint8", threads=2), batch(64, "uint8"))


if __name__ == "__main__":
    main()
