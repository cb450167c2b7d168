#!/usr/bin/env python3
"""Races a round of this checkout against one of another commit: `against.py COMMIT`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import quantiles

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
RACES = 101


def build(checkout: Path, copy: Path) -> Path:
    """Copies the benchmark's program, since the next build may overwrite it."""
    command = ["cargo", "bench", "--no-default-features", "--bench=speed", "--no-run", "--message-format=json"]
    environment = {**os.environ, "CARGO_TARGET_DIR": str(TARGET)}
    lines = subprocess.check_output(command, cwd=checkout, env=environment, text=True).splitlines()
    built = next(it for it in map(json.loads, lines) if it.get("target", {}).get("name") == "speed")
    copy.write_bytes(Path(built["executable"]).read_bytes())
    copy.chmod(0o755)
    return copy


def fastest_round(program: Path, units: int) -> float:
    """Of the fastest sample, since whatever else the machine does only ever adds time."""
    name, results = f"round/{units}", program.with_name("criterion")
    options = ["--measurement-time=0.2", "--warm-up-time=0.05", "--nresamples=1001"]
    subprocess.run([program, "--bench", f"{name}$", *options], env={"CRITERION_HOME": str(results)}, capture_output=True, check=True)
    samples = json.loads((results / name / "new" / "sample.json").read_text())
    return float(min(time / rounds for time, rounds in zip(samples["times"], samples["iters"])))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "clone", "--quiet", ROOT, folder / "old"], check=True)
        subprocess.run(["git", "checkout", "--quiet", "--detach", sys.argv[1]], cwd=folder / "old", check=True)
        theirs, ours = build(folder / "old", folder / "theirs"), build(ROOT, folder / "ours")
        for units in (1_000, 10_000, 100_000):
            ratios = [fastest_round(ours, units) / fastest_round(theirs, units) for _ in range(RACES)]
            low, median, high = quantiles(ratios)
            print(f"round, {units} units: {median:.3f}x the time (quartiles {low:.3f} and {high:.3f})")


if __name__ == "__main__":
    main()
