#!/usr/bin/env python3
"""Trains Red's units to beat `random`, with one policy for them all, by Stable-Baselines3's MaskablePPO.

pip install sb3-contrib matplotlib
python3 train.py --curve curve.svg --record learned.jsonl
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import gridlock

SCENARIO = gridlock.load(Path(__file__).with_name("yard.ron"))
OPTIONS: dict[str, Any] = {
    "seats": {"Blue": "random"},
    "view": 7,
    "jitter": 4,
    # Every agent then has the whole match as its episode, and learns of the result.
    "stay": True,
    "rewards": {"win": 1, "loss": -1, "draw": -1, "damage": 0.05, "hurt": -0.025},
}
MATCHES, ROUNDS = 128, 32
# Far from the seeds of training.
TEST_SEED = 10**9


class Agents(VecEnv):
    """Shows each agent of each match to Stable-Baselines3 as an environment of its own."""

    def __init__(self, env: gridlock.BatchedEnv) -> None:
        self.env = env
        super().__init__(env.matches * len(env.agents), env.single_observation_space, env.single_action_space)

    def reset(self) -> NDArray[Any]:
        observations, self.info = self.env.reset(self._seeds[0])
        return flat(observations).copy()

    def step_async(self, actions: NDArray[Any]) -> None:
        self.actions = actions.reshape(self.env.matches, -1)

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, self.info = self.env.step(self.actions)
        # The round limit counts as an end like any other, since a draw is no win.
        dones = flat(terminated | truncated)
        return flat(observations).copy(), flat(rewards).copy(), dones, [{} for _ in dones]

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        assert method_name == "action_masks"
        return list(flat(self.info["action_mask"]).copy())

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(attr_name)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        pass


def flat(array: NDArray[Any]) -> NDArray[Any]:
    return array.reshape(-1, *array.shape[2:])


def win_rate(model: MaskablePPO, matches: int) -> float:
    """Counts only the first match in each place, or short ones would count more."""
    env = gridlock.BatchedEnv(SCENARIO, matches, **OPTIONS)
    observations, info = env.reset(TEST_SEED)
    open_, wins = np.ones(matches, bool), 0
    while open_.any():
        actions, _ = model.predict(flat(observations), action_masks=flat(info["action_mask"]))
        observations, *_, info = env.step(actions.reshape(matches, -1))
        wins += int(info["won"][open_, 0].sum())
        open_ &= ~info["ended"]
    return wins / matches


def as_bot(model: MaskablePPO) -> gridlock.Bot:
    """The policy as a bot, for `gridlock.play` or `gridlock.main`."""
    env = gridlock.parallel_env(SCENARIO, **OPTIONS)

    def bot(match: gridlock.Match, player: str) -> gridlock.Orders:
        observations, infos = env.reset(options={"match": match})
        orders = {}
        for unit in match.units(player):
            action, _ = model.predict(observations[unit.id], action_masks=infos[unit.id]["action_mask"])
            orders[unit.id] = env.order(unit.id, int(action))
        return orders

    return bot


def draw_curve(points: list[tuple[float, float]], path: Path) -> None:
    figure = Figure(figsize=(6.4, 3), layout="constrained")
    axes = figure.add_subplot(xlabel="Minutes of training", ylabel="Wins against random, %", ylim=(0, 100))
    axes.axhline(90, color="grey", linestyle="dashed", linewidth=1)
    axes.plot([minutes for minutes, _ in points], [100 * rate for _, rate in points], marker=".")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a policy to beat `random` in The Yard.")
    parser.add_argument("--updates", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--curve", type=Path, help="draw the learning curve in this file")
    parser.add_argument("--record", type=Path, help="keep a match of the trained policy in this new file")
    args = parser.parse_args()

    # So small a network gains nothing from more.
    torch.set_num_threads(1)
    agents = Agents(gridlock.BatchedEnv(SCENARIO, MATCHES, **OPTIONS))
    network = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}
    model = MaskablePPO(
        "MlpPolicy",
        agents,
        learning_rate=1e-3,
        n_steps=ROUNDS,
        batch_size=1024,
        n_epochs=3,
        gamma=0.97,
        policy_kwargs=network,
        seed=args.seed,
    )
    start, points = time.monotonic(), [(0.0, win_rate(model, 500))]
    for done in range(0, args.updates, 5):
        model.learn(min(5, args.updates - done) * ROUNDS * agents.num_envs, reset_num_timesteps=False)
        minutes, rate = (time.monotonic() - start) / 60, win_rate(model, 500)
        points.append((minutes, rate))
        print(f"{minutes:4.1f} minutes, {model.num_timesteps:9,} steps: wins {rate:.0%}", flush=True)

    bot = as_bot(model)
    matches = [
        gridlock.play(SCENARIO, {"Red": bot, "Blue": "random"}, seed=seed)
        for seed in range(2 * TEST_SEED, 2 * TEST_SEED + 500)
    ]
    wins = sum(match.outcome is not None and match.outcome.winners == ["Red"] for match in matches)
    print(f"As a bot, from the scenario's own start, it wins {wins} of {len(matches)} matches.")
    if args.curve:
        draw_curve(points, args.curve)
    if args.record:
        matches[0].save(args.record)


if __name__ == "__main__":
    main()
