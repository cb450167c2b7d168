"""Gridlock's engine: exact rules, built-in bots, and environments for learning.

`Match` plays a scenario, `play` and `main` seat a bot of your own, and `parallel_env`,
`BatchedEnv`, `ReactorEnv` and `DuelEnv` are the environments.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._bots import Bot, main, play
from ._native import Match, OrderError, RecordError, Scenario, ScenarioError, __version__, join, load, parse
from ._values import Cell, Forecast, Order, Orders, Outcome, Prospect, Unit

__all__ = [
    "BatchedEnv",
    "Bot",
    "Cell",
    "DuelEnv",
    "Forecast",
    "Match",
    "Order",
    "OrderError",
    "Orders",
    "Outcome",
    "Prospect",
    "ReactorEnv",
    "RecordError",
    "Scenario",
    "ScenarioError",
    "TacticsEnv",
    "Unit",
    "__version__",
    "join",
    "load",
    "main",
    "parallel_env",
    "parse",
    "play",
]

# An arena starts a bot for each match, and NumPy and PettingZoo take longer to import than one lasts.
if TYPE_CHECKING:
    from ._batched_env import BatchedEnv
    from ._duel_env import DuelEnv
    from ._reactor_env import ReactorEnv
    from ._tactics_env import TacticsEnv, parallel_env
else:
    _MODULES = {
        "BatchedEnv": "._batched_env",
        "DuelEnv": "._duel_env",
        "ReactorEnv": "._reactor_env",
        "TacticsEnv": "._tactics_env",
        "parallel_env": "._tactics_env",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'gridlock' has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
