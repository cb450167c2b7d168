"""Many battles at once, as arrays."""

from functools import cached_property
from typing import Any, Unpack

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike, NDArray

from ._arguments import ScenarioLike
from ._batch import Arrays, Keywords, Observation, Options
from ._native import Batch

Info = dict[str, NDArray[Any]]


class BatchedEnv:
    """So many `matches` of one scenario, stepped together on `threads` threads, or on all cores.

    It takes the options of `TacticsEnv`. Every array is `[match, agent, ...]`, with the agents in
    the order of `agents`, and **is written again by the next step**: copy what you keep. A match that
    ends is followed by the next within the same step. The info has:

    - `action_mask`, and `active`: whether the agent's episode goes on, so that its action counts.
    - `ended`, by match. Where it is true, the observations are those of the new match, `final_obs`
      has the last ones of the old, and `won` says whether the agent's team won it.
    """

    def __init__(
        self, scenario: ScenarioLike, matches: int, *, threads: int | None = None, **options: Unpack[Keywords]
    ) -> None:
        self._options = Options(scenario, matches, threads, False, **options)
        self._batch = Batch(self._options)
        self.scenario = self._options.scenario
        self.matches = self._options.matches
        self.channels = self._batch.channels
        self.agents = self._batch.agents
        self.single_observation_space = self._options.observation_space(self._batch)
        self.single_action_space: Discrete[np.int64] = Discrete(self._batch.action_count)
        self._arrays = Arrays(self._options, self._batch, len(self.agents))

    @cached_property
    def single_state_space(self) -> Box:
        """That of one match in `state()`."""
        return self._options.state_space(self._batch)

    def reset(self, seed: int | None = None) -> tuple[Observation, Info]:
        """Starts all the matches again. Match `i` gets the seed `seed + i`, or else its next one."""
        self._batch.reset(seed)
        self._batch.observe(self._arrays)
        self._arrays.ended.fill(False)
        self._arrays.won.fill(False)
        return self._arrays.observations, self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays a round of each match. Gives the observations, rewards, terminations, truncations and info."""
        numbers, arrays = np.asarray(actions), self._arrays
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"the actions must be whole numbers, not {numbers.dtype}")
        shape = (self.matches, len(self.agents))
        if numbers.shape != shape:
            raise ValueError(f"the actions must have the shape (matches, agents), {shape}, not {numbers.shape}")
        self._batch.step(np.array(numbers, np.int64, order="C"), arrays)
        return arrays.observations, arrays.rewards, arrays.terminated, arrays.truncated, self._info()

    def state(self) -> Observation:
        """A new array with the `TacticsEnv.state()` of each match."""
        return self._options.states(self._batch)

    def close(self) -> None:
        """There is nothing to release: its threads end when it is dropped."""

    def _info(self) -> Info:
        arrays = self._arrays
        info = {
            "action_mask": arrays.masks,
            "active": arrays.active,
            "ended": arrays.ended,
            "won": arrays.won,
            "final_obs": arrays.finals,
        }
        return {name: array for name, array in info.items() if array is not None}
