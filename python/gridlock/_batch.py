"""What `TacticsEnv` and `BatchedEnv` share: their options, their spaces and their arrays."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypedDict

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import DTypeLike, NDArray

from ._arguments import ScenarioLike, flag, in_range, of_ruleset
from ._native import Batch

Observation = NDArray[np.float32 | np.uint8]

DEFAULT_CHANNELS = ("blocked", "ally", "ally_hp", "enemy", "enemy_hp")
# An agent that leaves the map early is not there for the result, and must not gain by dying.
DEFAULT_REWARDS = {"win": 1.0, "loss": -1.0, "death": -1.0, "escape": 1.0}


class Keywords(TypedDict, total=False):
    """The options of both environments."""

    seats: dict[str, str] | None
    view: int
    channels: Sequence[str]
    dtype: DTypeLike
    masks: bool
    rewards: Mapping[str, float] | None
    jitter: int
    max_rounds: int | None
    stay: bool
    strict: bool


class Options:
    """The keywords with their defaults, checked. The native `Batch` reads these attributes."""

    def __init__(
        self,
        scenario: ScenarioLike,
        matches: int,
        threads: int | None,
        records: bool,
        /,
        *,
        seats: dict[str, str] | None = None,
        view: int = 13,
        channels: Sequence[str] = DEFAULT_CHANNELS,
        dtype: DTypeLike = np.float32,
        masks: bool = True,
        rewards: Mapping[str, float] | None = None,
        jitter: int = 0,
        max_rounds: int | None = None,
        stay: bool = False,
        strict: bool = False,
        **unknown: object,
    ) -> None:
        if unknown:
            raise TypeError(f"there is no option `{next(iter(unknown))}`: use {', '.join(Keywords.__annotations__)}")
        self.scenario = of_ruleset("Tactics", scenario)
        self.matches = in_range("matches", matches, 1, 65_536)
        self.threads = None if threads is None else in_range("threads", threads, 1, 1024)
        self.records = records
        self.seats = copy(seats)
        self.view = in_range("view", view, 1, 255)
        if self.view % 2 == 0:
            raise ValueError(f"`view` must be odd, since the agent is in its middle, and {view} is not")
        if isinstance(channels, str):
            raise TypeError(f"`channels` is a list of names, such as [{channels!r}]")
        self.channels = [str(channel) for channel in channels]
        self.dtype = np.dtype(dtype)
        if self.dtype not in (np.float32, np.uint8):
            raise ValueError(f"`dtype` must be float32 or uint8, not {self.dtype}")
        self.in_bytes = self.dtype == np.uint8
        weights = DEFAULT_REWARDS if rewards is None else rewards
        if not isinstance(weights, Mapping):
            raise TypeError(f"`rewards` has a weight for each name, as in {DEFAULT_REWARDS}")
        self.rewards = {str(name): float(weight) for name, weight in weights.items()}
        self.jitter = in_range("jitter", jitter, 0, 1000)
        self.max_rounds = None if max_rounds is None else in_range("max_rounds", max_rounds, 1, 2**32 - 1)
        self.masks, self.stay, self.strict = flag("masks", masks), flag("stay", stay), flag("strict", strict)

    def box(self, height: int, width: int, channels: int) -> Box:
        dtype: type[Any] = self.dtype.type
        return Box(0, 255 if self.in_bytes else 1, (height, width, channels), dtype)

    def observation_space(self, batch: Batch) -> Box:
        return self.box(self.view, self.view, len(batch.channels))

    def state_space(self, batch: Batch) -> Box:
        width, height = self.scenario.size
        return self.box(height, width, batch.team_count * len(batch.channels))

    def states(self, batch: Batch) -> Observation:
        """By match: the whole map, with the channels of one team after another."""
        width, height = self.scenario.size
        maps = np.empty((self.matches, batch.team_count, height, width, len(batch.channels)), self.dtype)
        batch.write_maps(maps.view(np.uint8))
        return np.moveaxis(maps, 1, 3).reshape(self.matches, height, width, -1)


class Arrays:
    """What the native `Batch` writes into, by match and then by agent."""

    def __init__(self, options: Options, batch: Batch, agents: int) -> None:
        each = (options.matches, agents)
        views = (*each, options.view, options.view, len(batch.channels))
        self.observations: Observation = np.empty(views, options.dtype)
        self.finals: Observation | None = None if options.records else np.zeros(views, options.dtype)
        self.masks = np.empty((*each, batch.action_count), np.int8) if options.masks else None
        self.rewards = np.zeros(each, np.float32)
        self.active, self.terminated, self.truncated, self.won = (np.zeros(each, np.bool_) for _ in range(4))
        self.ended = np.zeros(options.matches, np.bool_)

    @property
    def observation_bytes(self) -> NDArray[np.uint8]:
        return self.observations.view(np.uint8)

    @property
    def final_bytes(self) -> NDArray[np.uint8] | None:
        return None if self.finals is None else self.finals.view(np.uint8)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Ray unpickles arrays read-only.
        vars(self).update({name: None if array is None else array.copy() for name, array in state.items()})
