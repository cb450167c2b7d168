import json
from pathlib import Path

import numpy as np

import gridlock

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/python"
YARD = EXAMPLES / "yard.ron"

ALL = [path.stem for path in sorted(ROOT.glob("scenarios/*.ron"))]
BATTLES = [name for name in ALL if gridlock.load(name).ruleset == "Tactics" and name != "legions"]
CAMPAIGN = [f"campaign-{number}" for number in range(2, 11)]


def field(*rows, hp=4, kinds=None, map_="", rest=""):
    """A battle from a picture, in which no blow misses unless `kinds` are given.

    A letter is a unit of that kind and player, and its id ends with its column.
    """
    players = {}
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter.isalpha():
                players.setdefault(letter, []).append(f'(id: "{letter}{x}", kind: "{letter}", at: ({x}, {y}))')
    kinds = kinds or ", ".join(f'"{it}": (hp: {hp}, melee: (damage: 2, accuracy: 100))' for it in players)
    ground = json.dumps(["".join("." if it.isalpha() else it for it in row) for row in rows])
    armies = ", ".join(f'(name: "{it.upper()}", units: [{", ".join(players[it])}])' for it in sorted(players))
    text = f'Tactics(format: 2, name: "Field", map: (rows: {ground}, {map_}), kinds: {{{kinds}}}, players: [{armies}], {rest})'
    return gridlock._native.from_written(text)


def as_json(value):
    return json.loads(json.dumps(value))


def legal_actions(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def rounds(env, seed, most=None):
    """Plays at random, and gives the observations and infos before each round."""
    rng = np.random.default_rng(seed)
    observations, infos = env.reset(seed=seed)
    while env.agents and env.match.turns_played != most:
        yield observations, infos
        actions = {agent: legal_actions(rng, infos[agent]["action_mask"]) for agent in env.agents}
        observations, *_, infos = env.step(actions)
