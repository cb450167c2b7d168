#!/usr/bin/env python3
"""Measures the real window under Xvfb, on Linux: its frame rate, and what it costs when idle.

Run `cargo build` first. The window reports its frames through GRIDLOCK_PROBE.
"""

import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRIDLOCK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "gridlock"
SECONDS = 10
BOTS = ["--seat=Red=greedy", "--seat=Blue=greedy", "--seed=1"]


def horde() -> str:
    """2,000 units, mingled on a 128 x 128 map, so that they all move and fight from the start."""
    cells = random.Random(1).sample(range(128 * 128), 2000)
    units = [f'(id: "u{cell}", kind: "k", at: ({cell % 128}, {cell // 128}))' for cell in cells]
    armies = [f'(name: "{name}", units: [{", ".join(units[side::2])}])' for side, name in enumerate(["Red", "Blue"])]
    kinds = '{"k": (hp: 500, melee: (damage: 5))}'
    return f'Tactics(name: "Horde", map: (size: (128, 128)), kinds: {kinds}, players: [{", ".join(armies)}])'


@contextmanager
def window(home: Path, *arguments: str) -> Iterator[int]:
    """Opens the window at 1280 x 800, lets it start up, and gives its process id."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert server.stdout
    display = f":{server.stdout.readline().strip()}"
    settings = {"DISPLAY": display, "GRIDLOCK_HOME": str(home), "GRIDLOCK_PROBE": str(home / "probe")}
    game = subprocess.Popen([GRIDLOCK, *arguments], env=os.environ | settings, stderr=subprocess.DEVNULL)
    try:
        time.sleep(5)
        yield game.pid
    finally:
        for process in (game, server):
            process.terminate()
            process.wait()


def rate(count) -> float:
    before = count()
    time.sleep(SECONDS)
    return (count() - before) / SECONDS


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "horde.ron").write_text(horde())
        with window(home, "play", "skirmish") as pid:
            print(f"idle window: {100 * rate(lambda: cpu_seconds(pid)):.1f}% of a core")
        rates = []
        for scenario in ("skirmish", str(home / "horde.ron")):
            with window(home, "play", scenario, *BOTS):
                rates.append(rate(lambda: json.loads((home / "probe").read_text())["frame"]))
        print(f"2,000 units: {rates[1] / rates[0]:.2f}x the frame rate of skirmish ({rates[1]:.0f} against {rates[0]:.0f} a second)")


if __name__ == "__main__":
    main()
