"""Seats for a bot that is written in Python: here, in an arena, and online."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from typing import TextIO, TypeAlias

from ._arguments import ScenarioLike, as_scenario
from ._native import Match, from_snapshot, from_written, join
from ._values import Orders

Bot: TypeAlias = Callable[[Match, str], Orders]
"""Gives a player's orders. The match is its own to try things on, and has neither the real seed nor a record."""


def play(scenario: ScenarioLike, seats: Mapping[str, Bot | str] | None = None, *, seed: int | None = None) -> Match:
    """Plays a whole match, and returns it.

    `seats` has a bot of your own, or the name of a built-in one, for any of the players. The others
    get the bot that `gridlock run` gives them.
    """
    scenario, seats = as_scenario(scenario), seats or {}
    if not isinstance(seats, Mapping):
        raise TypeError(f"`seats` is a dict from player to bot, not {seats!r:.80}")
    built_in = {player: scenario._default_bot(player) for player in scenario.players}
    own: dict[str, Bot] = {}
    for name, bot in seats.items():
        player = scenario._player(name)
        if callable(bot):
            own[player], built_in[player] = bot, "human"
        elif isinstance(bot, str):
            built_in[player] = bot
        else:
            raise TypeError(f"the bot of {player} must be a function or a name, not {bot!r:.80}")
    match = Match(scenario, seed=seed, seats=built_in)
    if match._without_bots() != [player for player in scenario.players if player in own]:
        raise ValueError("`play` is for bots: to give orders yourself, step a Match")
    while acting := match.acting:
        match.step({player: own[player](match._view(), player) for player in acting if player in own})
    return match


def main(bot: Bot) -> None:
    """Makes a script of `bot`. With an address and a player it joins online, and with none it is a `--program`.

    What it prints goes to standard error, which keeps it out of the protocol.
    """
    parser = argparse.ArgumentParser(
        description="Plays a seat of Gridlock: online, or with no arguments as a --program of `gridlock arena`."
    )
    parser.add_argument("address", nargs="?", help="a room's link, HOST:PORT, or a ws:// or wss:// URL")
    parser.add_argument("player", nargs="?", help="the seat to take, such as Red")
    parser.add_argument("--code", help="the code that the host shows, if any")
    parser.add_argument("--name", help="what the others see the bot as")
    parser.add_argument("--token", help="the token of a seat held before")
    args = parser.parse_intermixed_args()
    if args.player is None and (args.address is not None or sys.stdin.isatty()):
        parser.error("give an address and a player, or name this script in --program")

    out = sys.stdout
    try:
        with redirect_stdout(sys.stderr):
            if args.address is None:
                return _answer(bot, sys.stdin.buffer, out)
            match = join(bot, args.address, args.player, code=args.code, name=args.name, token=args.token)
    except ConnectionError as error:
        sys.exit(f"error: {error}")
    print("Winners:", ", ".join(match.outcome.winners if match.outcome else []) or "none")


def _answer(bot: Bot, lines: Iterable[bytes], out: TextIO) -> None:
    """Speaks the protocol of programs. Gridlock itself reports a refusal."""
    resigned: list[str] = []
    for message in map(json.loads, lines):
        match message:
            case {"type": "welcome", "scenario": text, "you": player}:
                scenario = from_written(text)
            case {"type": "resigned", "player": other}:
                resigned.append(other)
            case {"type": "plan", "turn": turn, "confirmed": False} if player in message["acting"]:
                view = from_snapshot(scenario, json.dumps(message | {"resigned": resigned}))
                orders = view._checked(player, bot(view.copy(), player))
                print(json.dumps({"type": "confirm", "turn": turn, "orders": orders}), file=out, flush=True)
