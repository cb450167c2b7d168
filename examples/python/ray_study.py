#!/usr/bin/env python3
"""Spreads a balance study over Ray's workers, and gets the counts that `gridlock simulate` does.

    pip install ray
    python3 ray_study.py skirmish --games 1000 --seed 1

With RAY_ADDRESS set it uses that cluster, whose machines need the package but not the scenario's file.
"""

import argparse
import json
from collections import Counter

import ray

import gridlock

MATCHES_PER_TASK = 50


@ray.remote
def play_range(scenario: gridlock.Scenario, seats: dict[str, str], seeds: range) -> Counter[str | None]:
    """The wins of each player, with the draws under `None`."""
    counts: Counter[str | None] = Counter()
    for seed in seeds:
        outcome = gridlock.play(scenario, seats, seed=seed).outcome
        assert outcome is not None
        counts.update(outcome.winners)
        counts[None] += not outcome.winners
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts who wins a scenario, on Ray's workers.")
    parser.add_argument("scenario", help="a file, or a built-in scenario")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="the first match's; the others count up from it")
    parser.add_argument("--seat", action="append", default=[], metavar="PLAYER=BOT")
    args = parser.parse_args()
    scenario = gridlock.load(args.scenario)
    seats = {player: bot for player, _, bot in (seat.rpartition("=") for seat in args.seat)}

    seeds = range(args.seed, args.seed + args.games)
    ranges = [seeds[first : first + MATCHES_PER_TASK] for first in range(0, args.games, MATCHES_PER_TASK)]
    # Sent to each machine once, and not with every task.
    shared = ray.put(scenario)
    counts: Counter[str | None] = sum(ray.get([play_range.remote(shared, seats, it) for it in ranges]), Counter())
    wins = {player: counts[player] for player in scenario.players}
    print(json.dumps({"games": args.games, "wins": wins, "draws": counts[None]}))


if __name__ == "__main__":
    main()
