#!/usr/bin/env python3
"""Prints every speed ratio from one run. Needs `pip install magent2`; run it on an idle machine."""

import json
import os
import subprocess
import tempfile
import time
from itertools import product
from math import isqrt
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # read once, when the peer's library loads

import magent2
import numpy

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
RACES = 21
GRIDLOCK = TARGET / "release" / "gridlock"


def cargo(*arguments: str) -> str:
    command = ["cargo", arguments[0], "--no-default-features", *arguments[1:]]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def criterion(name: str, file: str) -> dict:
    return json.loads((TARGET / "criterion" / name / "new" / file).read_text())


def seconds(name: str) -> float:
    return criterion(name, "estimates.json")["median"]["point_estimate"] / 1e9


def layout(units: int) -> tuple[int, list[list[int]]]:
    """The side of a square, and the cells of two armies that fill half of it."""
    side = isqrt(2 * units) + 1
    return side, numpy.random.default_rng(1).permutation(side * side)[:units].reshape(2, -1).tolist()


def peer_round(units: int) -> float:
    """The median seconds that MAgent2 takes from an array of actions to the end of the round."""
    gridworld, (side, halves) = magent2.gridworld, layout(units)
    config = gridworld.Config()
    config.set({"map_width": side + 2, "map_height": side + 2})  # it walls the border
    reach = gridworld.CircleRange(1)
    kind = config.register_agent_type(
        "k", {"width": 1, "length": 1, "hp": 1e6, "speed": 1, "damage": 1, "view_range": reach, "attack_range": reach}
    )
    config.add_group(kind)
    config.add_group(kind)
    world = magent2.GridWorld(config)
    world.reset()
    armies = world.get_handles()
    for army, cells in zip(armies, halves):
        world.add_agents(army, method="custom", pos=[[1 + c % side, 1 + c // side, 0] for c in cells])
        assert world.get_action_space(army) == (9,) and world.get_num(army) == units // 2
    actions = numpy.random.default_rng(2).integers(0, 9, size=(50, 2, units // 2), dtype=numpy.int32)
    times = []
    for turn in range(max(30, 5_000_000 // units)):
        start = time.perf_counter()
        for army, chosen in zip(armies, actions[turn % 50]):
            world.set_action(army, chosen)
        world.step()
        world.clear_dead()
        times.append(time.perf_counter() - start)
    return float(numpy.median(times))


def timed(status: int, *arguments: str) -> float:
    start = time.perf_counter()
    assert subprocess.run([GRIDLOCK, *arguments], capture_output=True, check=False).returncode == status
    return time.perf_counter() - start


def library_round(route: str, units: int) -> float:
    cargo("bench", "--bench", "speed", "--", f"{route}/{units}$", "--measurement-time=0.5", "--warm-up-time=0.1")
    return seconds(f"{route}/{units}")


def crowd(units: int, rounds: int) -> str:
    """The battle of `benches/common`, as a scenario that lasts so many rounds."""
    side, halves = layout(units)
    armies = (",".join(f'(id:"u{c}",kind:"k",at:({c % side},{c // side}))' for c in cells) for cells in halves)
    players = ",".join(f'(name:"{name}",units:[{army}])' for name, army in zip(("Red", "Blue"), armies))
    kinds = '{"k":(hp:1000000,melee:(damage:1))}'
    return f'Tactics(name:"Crowd",map:(size:({side},{side})),rules:(round_limit:{rounds}),kinds:{kinds},players:[{players}])'


def simulated_round(units: int) -> float:
    """What a further round adds to `simulate`, so that loading counts no more than the peer's does."""
    rounds, options = 5_000_000 // units, ["--seat=Red=random", "--seat=Blue=random", "--games=1", "--seed=1", "--threads=1"]
    with tempfile.TemporaryDirectory() as folder:
        times = []
        for limit in (1, 1 + rounds):
            Path(folder, "crowd.ron").write_text(crowd(units, limit))
            times.append(timed(0, "simulate", f"{folder}/crowd.ron", *options))
    return (times[1] - times[0]) / rounds


def race(route: str, units: int) -> tuple[float, float, float]:
    """Times both sides back to back, so that a machine whose speed drifts treats them alike."""
    ours = simulated_round(units) if route == "simulate" else library_round(route, units)
    theirs = peer_round(units)
    return theirs / ours, ours, theirs


def speed_up() -> float:
    one, two = (timed(0, "simulate", "skirmish", "--games=2000", "--seed=1", f"--threads={n}") for n in (1, 2))
    return one / two


def slowest_refusal() -> float:
    unit = '(id:"u%d",kind:"k",at:(0,0)),'
    army = '(name:"%s",units:[%s])'
    battle = 'Tactics(name:"x",map:(size:(%d,1024)),kinds:{"k":(hp:%d,ranged:(damage:1,range:%d))},players:[%s,%s])'
    one, many = (army % (name, "".join(unit % n for n in range(count))) for name, count in [("a", 1), ("b", 250_000)])
    texts = [
        " " * (33 << 20),
        "Tactics(map:[" + "1," * (15 << 20) + "])",
        battle % (1024, 1, 1, one, many),
        battle % (1025, 1, 1, one, one),
        battle % (1024, 1_000_001, 1, one, one),
        battle % (1024, 1, 65, one, one),
        "Tactics(triggers:[" + "(when:Round(1))," * 1_000_000 + "])",
        'Reactor(name:"x",map:(size:(65,64)),players:2)',
    ]
    times = [timed(2, "check", "/dev/zero"), timed(2, "replay", "/dev/zero")]
    with tempfile.TemporaryDirectory() as folder:
        for text in texts:
            Path(folder, "large.ron").write_text(text)
            times.append(timed(2, "check", f"{folder}/large.ron"))
    return max(times)


def main() -> None:
    cargo("build", "--release")
    print(cargo("bench", "--bench", "memory"), end="")
    cargo("bench", "--bench", "speed", "--", "reactor|load|greedy|triggers")
    for route, units in product(("flat", "collect", "simulate"), (1_000, 10_000, 100_000)):
        ratio, ours, theirs = sorted(race(route, units) for _ in range(RACES))[RACES // 2]
        print(f"{route}, {units} units: {ratio:.2f}x MAgent2 ({ours * 1e3:.3f} ms against {theirs * 1e3:.3f})")
    packed, general = seconds("reactor/packed"), seconds("reactor/general")
    moves = criterion("reactor/packed", "benchmark.json")["throughput"]["Elements"]
    print(f"Reactor in bit planes: {general / packed:.1f}x the general code, {moves / packed / 1e6:.0f} million moves a second")
    print(f"loading 10x the units: {seconds('load/100000') / seconds('load/10000'):.1f}x the time")
    print(f"greedy for 10x the units: {seconds('greedy/10000') / seconds('greedy/1000'):.1f}x the time")
    print(f"a round with 10x the triggers: {seconds('triggers/1000') / seconds('triggers/100'):.1f}x the time")
    print(f"simulate on two threads: {sorted(speed_up() for _ in range(RACES))[RACES // 2]:.2f}x one thread")
    print(f"slowest refusal of an over-limit input: {slowest_refusal():.2f} s")


if __name__ == "__main__":
    main()
