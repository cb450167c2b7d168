#!/usr/bin/env python3
"""A small online bot for Gridlock's Tactics and Reactor; see docs/protocol.md.

pip install websockets
"""

import argparse
import json
import sys
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]
Cell = list[int]
STEPS = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}


def distance(grid: Json, a: Cell, b: Cell) -> int:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    if grid["edges"] == "Wrap":
        dx, dy = min(dx, len(grid["rows"][0]) - dx), min(dy, len(grid["rows"]) - dy)
    return max(dx, dy) if grid["adjacency"] == "Eight" else dx + dy


def floor(grid: Json) -> list[Cell]:
    return [[x, y] for y, row in enumerate(grid["rows"]) for x, c in enumerate(row) if c == "."]


def unit_orders(info: Json, unit: Json, enemies: list[Json]) -> list[Json]:
    """Attack the nearest enemy if it is in range, and step towards it with the points left."""
    grid, kind = info["map"], info["kinds"][info["unit_kinds"][unit["id"]]]
    changes = (info["spells"][spell]["change"] for spell in unit.get("changes", {}))
    points = max(0, kind["points"] + sum(change["points"] for change in changes))
    enemy = min(enemies, key=lambda other: distance(grid, unit["at"], other["at"]))
    gap = distance(grid, unit["at"], enemy["at"])
    orders: list[Json] = []
    for action, weapon in ("Shoot", kind["ranged"]), ("Melee", kind["melee"]):
        # Melee has range 1, but a step may bring the enemy within it.
        if weapon and weapon["cost"] <= points and gap <= weapon.get("range", 2):
            orders.append({action: {"Unit": enemy["id"]}})
            points -= weapon["cost"]
            break
    if gap > 1 and kind["move_cost"] <= points:
        rows, (x, y) = grid["rows"], unit["at"]
        gaps: dict[str, int] = {}
        for name, (dx, dy) in STEPS.items():
            to = [(x + dx) % len(rows[0]), (y + dy) % len(rows)]
            if rows[to[1]][to[0]] == "." and distance(grid, unit["at"], to) == 1:
                gaps[name] = distance(grid, to, enemy["at"])
        if gaps:
            orders.insert(0, {"Move": min(gaps, key=lambda name: gaps[name])})
    return orders


def choose(welcome: Json, state: Json) -> Json | Cell:
    me, info = welcome["you"], welcome["info"]
    if welcome["ruleset"] == "Reactor":
        taken = [cell["at"] for cell in state["cells"] if cell["player"] != me]
        return next(cell for cell in floor(info["map"]) if cell not in taken)
    teams = {player["name"]: player["team"] for player in welcome["players"]}
    enemies = [unit for unit in state["units"] if teams[unit["player"]] != teams[me]]
    return {u["id"]: unit_orders(info, u, enemies) for u in state["units"] if u["player"] == me}


def play(url: str, player: str, code: str | None) -> None:
    with connect(url, proxy=None, max_size=None) as host:
        host.send(json.dumps({"type": "hello", "version": 1, "player": player, "code": code}))
        welcome: Json = {}
        while (message := json.loads(host.recv()))["type"] != "end":
            match message:
                case {"type": "welcome"}:
                    welcome = message
                case {"type": "plan", "confirmed": False} if welcome["you"] in message["acting"]:
                    turn, orders = message["turn"], choose(welcome, message["state"])
                    host.send(json.dumps({"type": "confirm", "turn": turn, "orders": orders}))
                case {"type": "turn", "report": {"outcome": {"winners": winners}}}:
                    print("Winners:", ", ".join(winners) or "none")
                case {"type": "refused"}:
                    sys.exit(f"refused: {message['message']}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a seat in an online Gridlock match.")
    parser.add_argument("address", metavar="ADDRESS", help="HOST:PORT, or a ws:// or wss:// URL")
    parser.add_argument("player", metavar="PLAYER", help="the seat to take, such as Red")
    parser.add_argument("--code", help="the code that the host shows, if any")
    args = parser.parse_args()
    url = args.address if "://" in args.address else f"ws://{args.address}"
    try:
        play(url, args.player, args.code)
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"{url}: {error}")


if __name__ == "__main__":
    main()
