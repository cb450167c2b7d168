#!/usr/bin/env python3
"""Plays `search` against that of another build: `first_release.py OTHER [MATCHES [SCENARIO...]]`.

Run `cargo build --release --no-default-features` first, here and in a checkout of `80f13e8`, whose
program is OTHER. This build hosts each match, and the other takes its seats with `join --bot`.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parent.parent
GRIDLOCK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "gridlock"
# The two-team scenarios that the first release can read.
SCENARIOS = ["skirmish", "ringworld", "arcana", "alliance", "legions", "labyrinth", "orbit", "breakout", "bridges"]


def play(other: str, scenario: str, index: int) -> float:
    """This build's points. Each seed is played twice, with the teams exchanged."""
    teams = [["Red", "Yellow"], ["Blue", "Green"]] if scenario == "alliance" else [["Red"], ["Blue"]]
    ours, theirs, seed = teams[index % 2], teams[1 - index % 2], f"--seed={index // 2}"
    seats = [f"--seat={player}=search" for player in ours]
    with tempfile.TemporaryDirectory() as home:
        start = partial(subprocess.Popen, env=os.environ | {"GRIDLOCK_HOME": home}, text=True)
        serve = [str(GRIDLOCK), "serve", scenario, "--listen=127.0.0.1:0", "--json", seed, *seats]
        host = start(serve, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert host.stderr
        address = host.stderr.readline().split()[-1]
        join = [other, "join", address, "--bot=search", seed]
        guests = [start([*join, f"--as={it}"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for it in theirs]
        processes = [host, *guests]
        outputs = [process.communicate() for process in processes]
    for process, (_, errors) in zip(processes, outputs):
        assert process.returncode == 0, f"{process.args!r} ended with {process.returncode}: {errors}"
    turns, _ = outputs[0]
    winners = json.loads(turns.splitlines()[-1])["outcome"]["winners"]
    return float(ours[0] in winners) if winners else 0.5


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    other, matches = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 200
    scores = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for scenario in sys.argv[3:] or SCENARIOS:
            scores.append(mean(pool.map(partial(play, other, scenario), range(matches))))
            print(f"{scenario}: {scores[-1]:.1%} of {matches}", flush=True)
    print(f"on average: {mean(scores):.1%}")


if __name__ == "__main__":
    main()
