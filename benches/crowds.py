#!/usr/bin/env python3
"""Times one turn of each bot in crowds that are hard on it, on Linux: `crowds.py [BOT...]`.

Run `cargo build --release --no-default-features` first. A figure is of the whole of `gridlock run
--json`, from reading the file to printing the turn, with `random` in the other seats.
"""

import os
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from math import isqrt
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRIDLOCK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "gridlock"
BOTS = ["random", "greedy", "search:easy", "search:normal", "search:hard"]


@dataclass(frozen=True)
class Crowd:
    name: str
    units: int
    side: int
    # "ranks" face each other in the middle, "corners" are as far apart as can be.
    layout: str = "mingled"
    players: int = 2
    hp: int = 30
    weapon: str = ""
    spells: int = 0
    spell_range: int = 64
    spell_area: int = 8

    def tenth(self) -> "Crowd":
        """A tenth of the units. A full map stays full, or each blast would hit a tenth as many."""
        is_full = self.units > 0.9 * self.side**2
        units = self.units // 10
        return replace(self, units=units, side=isqrt(units) + 1 if is_full else self.side)

    def cells(self) -> list[int]:
        area = self.side**2
        if self.layout == "ranks":
            return list(range((area - self.units) // 2, (area + self.units) // 2))
        if self.layout == "corners":
            return [*range(self.units // 2), *range(area - self.units // 2, area)]
        return random.Random(1).sample(range(area), self.units)

    def scenario(self) -> str:
        units = [f'(id: "u{cell}", kind: "k", at: ({cell % self.side}, {cell // self.side}))' for cell in self.cells()]
        size = self.units // self.players
        armies = [f'(name: "P{n}", units: [{",".join(units[n * size : (n + 1) * size])}])' for n in range(self.players)]
        names = [f'"s{n}"' for n in range(self.spells)]
        spell = f"(range: {self.spell_range}, area: {self.spell_area}, cost: 1, damage: 2, change: (armor: -1, rounds: 3))"
        return f"""Tactics(name: "Crowd", map: (size: ({self.side}, {self.side}), adjacency: Eight),
            spells: {{{",".join(f"{name}: {spell}" for name in names)}}},
            kinds: {{"k": (hp: {self.hp}, spells: [{",".join(names)}], {self.weapon})}}, players: [{",".join(armies)}])"""


CROWDS = [
    Crowd("mages with 16 spells of range 64", 1_000, 140, "ranks", spells=16, spell_area=0),
    Crowd("mages with 16 spells of area 8", 200, 22, spells=16, spell_range=10),
    Crowd("archers of range 64", 10_000, 200, weapon="ranged: (damage: 5, range: 64, spread: 99)"),
    Crowd("eight players on the largest map", 160, 1024, "corners", players=8, weapon="melee: (damage: 5)"),
    Crowd("mages on every cell", 10_000, 101, hp=1_000_000, spells=1, spell_range=1),
]


def turn(crowd: Crowd, bot: str) -> tuple[float, int]:
    """The processor's seconds, and the megabytes at the peak."""
    with tempfile.NamedTemporaryFile("w", suffix=".ron") as file:
        file.write(crowd.scenario())
        file.flush()
        seats = [f"--seat=P{n}={'random' if n else bot}" for n in range(crowd.players)]
        command = [str(GRIDLOCK), "run", file.name, "--turns=1", "--seed=1", "--json", *seats]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    for crowd in CROWDS:
        print(f"{crowd.units} {crowd.name}")
        for bot in sys.argv[1:] or BOTS:
            (seconds, peak), (fewer_seconds, fewer_peak) = turn(crowd, bot), turn(crowd.tenth(), bot)
            fewer = f"a tenth of the units ({fewer_seconds:.2f} s, {fewer_peak} MB)"
            print(f"  {bot}: {seconds:.2f} s, {peak} MB, {seconds / fewer_seconds:.1f}x the time of {fewer}")


if __name__ == "__main__":
    main()
