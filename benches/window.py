#!/usr/bin/env python3
"""Measures the real window under Xvfb, on Linux: `window.py [OTHER]`.

Run `cargo build` first. OTHER is another build's program, whose frame rate is the yardstick. The
window reports its frames through GRIDLOCK_PROBE.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
GRIDLOCK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "gridlock"
SECONDS = 10
RACES = 3
# Long enough for the idle motion, and the title's battle, to have stopped.
SETTLING_SECONDS = 15
BOTS = ["--seat=Red=greedy", "--seat=Blue=greedy", "--seed=1"]


def horde(side: int) -> str:
    """2,000 units, mingled on a square map, so that they all move and fight from the start."""
    cells = random.Random(1).sample(range(side * side), 2000)
    units = [f'(id: "u{cell}", kind: "k", at: ({cell % side}, {cell // side}))' for cell in cells]
    armies = [f'(name: "{name}", units: [{", ".join(units[seat::2])}])' for seat, name in enumerate(["Red", "Blue"])]
    kinds = '{"k": (hp: 500, melee: (damage: 5))}'
    return f'Tactics(name: "Horde", map: (size: ({side}, {side})), kinds: {kinds}, players: [{", ".join(armies)}])'


@contextmanager
def window(program: Path, *arguments: str | Path) -> Iterator[tuple[int, Path, str]]:
    """Opens the window at 1280 x 800, and gives its process id, its probe's file and its display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert server.stdout
    display = f":{server.stdout.readline().strip()}"
    with tempfile.TemporaryDirectory() as home:
        probe = Path(home) / "probe"
        settings = {"DISPLAY": display, "GRIDLOCK_HOME": home, "GRIDLOCK_PROBE": str(probe)}
        game = subprocess.Popen([program, *arguments], env=os.environ | settings, stderr=subprocess.DEVNULL)
        try:
            yield game.pid, probe, display
        finally:
            for process in (game, server):
                process.terminate()
                process.wait()


def rate(count: Callable[[], float]) -> float:
    before = count()
    time.sleep(SECONDS)
    return (count() - before) / SECONDS


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def load(*arguments: str | Path) -> str:
    """Of a window that has been left alone."""
    with window(GRIDLOCK, *arguments) as (pid, _, _):
        time.sleep(SETTLING_SECONDS)
        return f"{rate(lambda: cpu_seconds(pid)):.1%} of a core"


def frame_rate(program: Path, scenario: str | Path) -> float:
    """While two bots play."""
    with window(program, "play", scenario, *BOTS) as (_, probe, _):
        time.sleep(5)
        return rate(lambda: json.loads(probe.read_text())["frame"])


def frame_rate_of_painting(scenario: Path) -> float:
    """While the mouse paints strokes of a second, all over the map. Each is a step, and is checked and backed up."""
    with window(GRIDLOCK, "edit", scenario) as (_, probe, display):
        time.sleep(5)
        left, top, cell = json.loads(probe.read_text())["board"]
        script = []
        for stroke in range(SECONDS + 2):
            moves = [f"mousemove {left + 5 * cell * step:.0f} {top + cell * (20 * stroke + step / 3):.0f}" for step in range(50)]
            script += [moves[0], "mousedown 1", *(f"{move} sleep 0.02" for move in moves), "mouseup 1"]
        with subprocess.Popen(["xdotool", *" ".join(script).split()], env=os.environ | {"DISPLAY": display}):
            frames = rate(lambda: json.loads(probe.read_text())["frame"])
        assert json.loads(probe.read_text())["inputs"] >= SECONDS, "the strokes were not taken"
        return frames


def race(ours: Callable[[], float], yardstick: Path = GRIDLOCK) -> str:
    rates = [(ours(), frame_rate(yardstick, "skirmish")) for _ in range(RACES)]
    first, second = map(median, zip(*rates))
    return f"{median(a / b for a, b in rates):.2f}x the frame rate ({first:.0f} against {second:.0f} a second)"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        crowded, largest, timed = (Path(name) / f"{stem}.ron" for stem in ["horde", "largest", "timed"])
        crowded.write_text(horde(128))
        largest.write_text(horde(256))
        timed.write_text((ROOT / "scenarios" / "skirmish.ron").read_text().replace("rules: (", "rules: (planning_seconds: 600, ", 1))
        print("idle at the title:", load())
        print("idle in a match:", load("play", "skirmish"))
        print("under a countdown:", load("play", timed))
        for other in sys.argv[1:]:
            print(f"skirmish against {other}:", race(lambda: frame_rate(GRIDLOCK, "skirmish"), Path(other)))
        print("2,000 units against skirmish:", race(lambda: frame_rate(GRIDLOCK, crowded)))
        print("painting against skirmish:", race(lambda: frame_rate_of_painting(largest)))


if __name__ == "__main__":
    main()
