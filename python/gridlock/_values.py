"""What a match answers with. The native module fills the fields in this order."""

from dataclasses import dataclass
from typing import Any, TypeAlias

Cell: TypeAlias = tuple[int, int]
"""`(x, y)`, with `(0, 0)` at the top left."""

Order: TypeAlias = list[dict[str, Any]]
"""What one unit does, such as `[{"Move": "East"}, {"Melee": {"Unit": "b5"}}]`. An empty list holds."""

Orders: TypeAlias = dict[str, Any] | Cell
"""One player's turn: in Tactics an `Order` for each unit's id, in Reactor a cell, in the Duel a move."""


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit on the map. Its last three stats are this round's, with what spells have changed."""

    id: str
    player: str
    team: int
    kind: str
    at: Cell
    hp: int
    max_hp: int
    armor: int
    initiative: int
    points: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended."""

    winners: list[str]
    """Nobody, in a draw or a lost Duel."""
    reason: str
    """A word such as "annihilation" or "round_limit"."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """How a round may go for one unit. Chances are from 0 to 1."""

    cells: dict[Cell, float]
    """The chance of ending its move on each cell."""
    hp: dict[int, float]
    """The chance of each number of hit points afterwards."""
    hits: dict[str, float]
    """The chance that its attack reaches each unit."""
    death: float
    """The chance that it dies."""
    mean_hp: float
    """Its hit points afterwards, on average."""


@dataclass(frozen=True, slots=True)
class Forecast:
    """The odds of one round."""

    units: dict[str, Prospect]
    """Every unit that has an order, may be reached by an attack, or is on terrain that hurts or heals."""
    is_exact: bool
    """False only if there was too much to count, so that the odds are close estimates."""
