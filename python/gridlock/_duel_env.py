"""The Duel as a Gymnasium `Env`."""

from typing import Any, SupportsIndex, TypeVar

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from ._arguments import ScenarioLike, action_number, flag, of_ruleset
from ._native import Match, OrderError
from ._render import check_render_mode, metadata, render

T = TypeVar("T")
Observation = NDArray[np.float32]
Move = dict[str, Any]

# The most weapons, and the most kinds of item.
GEAR = 6
ACTIONS = 2 * (3 + 2 * GEAR)
FEATURES = 8 + 4 + 5 + 3 * GEAR


class DuelEnv(Env[Observation, SupportsIndex]):
    """The fight against the zombie. Winning gives 1, and losing or running out of turns -1.

    An action is `jump + 2 * choice`. Jump 0 is to the upper of the pawn's two cells, or the left one
    if they are level. Choice 0 declines, 1 is closer, 2 away, 3 to 8 equip a weapon and 9 to 14 use an
    item. The info has the `action_mask`; a choice that it rules out is declined, or with `strict`
    raises `OrderError`. The manual's page on learning lists the observation's 35 numbers.
    """

    metadata = metadata("gridlock_duel_v0") | {"render_modes": ["ansi", "human"]}

    def __init__(
        self, scenario: ScenarioLike = "zombie", *, strict: bool = False, render_mode: str | None = None
    ) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self.scenario = of_ruleset("Duel", scenario)
        self.observation_space = Box(0, 1, (FEATURES,), np.float32)
        self.action_space: Space[Any] = Discrete(ACTIONS)
        self._strict = flag("strict", strict)
        self._info = self.scenario.info
        self._choices: list[object] = [None, "Closer", "Away"]
        self._choices += _padded([{"Equip": weapon["name"]} for weapon in self._info["weapons"]])
        self._choices += _padded([{"Use": item["name"]} for item in self._info["items"]])
        self._match = Match(self.scenario, seed=0)
        self._moves: dict[int, Move] = {}

    @property
    def match(self) -> Match:
        """A copy of the match as it stands, with its record."""
        return self._match.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the fight again. It has no dice, so every seed gives the same one."""
        super().reset(seed=seed)
        self._match = Match(self.scenario, seed=0)
        return self._move_on()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays the move, and the zombie's answer."""
        if not self._moves:
            raise RuntimeError("no match is under way: call `reset`")
        (player,) = self._match.acting
        number = action_number(player, action, ACTIONS)
        if self._strict and number not in self._moves:
            raise OrderError(f"`{player}` cannot take action {number} now, only one of {sorted(self._moves)}")
        self._match.step({player: self._moves.get(number, self._moves[number % 2])})
        observation, info = self._move_on()
        outcome = self._match.outcome
        if outcome is None:
            return observation, 0.0, False, False, info
        # Running out of turns is a loss that the observation shows coming, and so no truncation.
        return observation, 1.0 if outcome.winners else -1.0, True, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """The same as the info's `action_mask`, by the name that Stable-Baselines3 looks for."""
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(self._moves)] = 1
        return mask

    def render(self) -> Any:
        """The fight as text, by the `render_mode`."""
        return render(self._match, self.render_mode)

    def _move_on(self) -> tuple[Observation, dict[str, Any]]:
        moves = self._match.legal_moves()
        jumps = sorted({move["to"] for move in moves}, key=lambda cell: cell[::-1])
        self._moves = {jumps.index(move["to"]) + 2 * self._choices.index(move.get("choose")): move for move in moves}
        if self.render_mode == "human":
            self.render()
        return self._observe(), {"action_mask": self.action_masks()}

    def _observe(self) -> Observation:
        state, info, turns = self._match.state, self._info, self._match.turns_played
        weapons, items = (
            zip(state["shots"], info["weapons"], strict=True),
            zip(state["items"], info["items"], strict=True),
        )
        features = [
            *(place["at"] == state["pawn"] for place in info["ring"]),
            *(turns % 4 == quarter for quarter in range(4)),
            state["distance"] / info["track"],
            state["hp"] / info["max_hp"],
            state["zombie_hp"] / info["zombie_hp"],
            state["grabbed"],
            turns / info["turn_limit"],
            *(state["in_hand"] == weapon for weapon in range(GEAR)),
            *_padded([1 if left is None else left / max(weapon["shots"], 1) for left, weapon in weapons]),
            *_padded([left / max(item["count"], 1) for left, item in items]),
        ]
        return np.array(features, np.float32)


def _padded(gear: list[T]) -> list[T | int]:
    return [*gear, *[0] * (GEAR - len(gear))]
