"""Tactics as a PettingZoo `ParallelEnv`."""

from array import array
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress, repeat
from typing import Any, SupportsIndex, TypeVar, Unpack

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ._arguments import ScenarioLike, action_number
from ._batch import Arrays, Keywords, Observation, Options
from ._native import Batch, Match, OrderError
from ._render import Frame, check_render_mode, metadata, render
from ._values import Order

T = TypeVar("T")
Infos = dict[str, dict[str, Any]]


class TacticsEnv(ParallelEnv[str, Observation, SupportsIndex]):
    """A battle with an agent for each unit, named by its id. `parallel_env` is the same.

    An observation is the square of cells around the agent, as `[y, x, channel]`. An action is
    `step + steps * attack`, and 0 holds. Each agent's info has its `action_mask`.

    Args:
        scenario: A `Scenario`, or anything that `load` takes.
        render_mode: "ansi" for text, "rgb_array" for an image, or "human" to print each round.
        seats: Built-in bots, as in `{"Blue": "greedy"}`. Their units are not agents.
        view: The side of an observation; odd, and 13 by default.
        channels: What it shows. By default "blocked", "ally", "ally_hp", "enemy" and "enemy_hp".
        dtype: `float32`, from 0 to 1, or `uint8`, from 0 to 255.
        masks: False leaves the masks out, which is faster.
        rewards: Weights, in place of `{"win": 1, "loss": -1, "death": -1, "escape": 1}`.
        jitter: Each unit starts up to so many steps from its place.
        max_rounds: Truncates a match before its own limit.
        stay: Keeps every agent from the first round to the last, on the map or not.
        strict: An action that the mask rules out raises `OrderError`, where it would hold.

    The manual's page on learning lists all the channels and rewards.
    """

    metadata = metadata("gridlock_tactics_v0")

    def __init__(self, scenario: ScenarioLike, *, render_mode: str | None = None, **options: Unpack[Keywords]) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self._options = Options(scenario, 1, 1, True, **options)
        self._batch = Batch(self._options)
        self.scenario = self._options.scenario
        self.channels = self._batch.channels
        self.possible_agents = self._batch.agents
        self.agents: list[str] = []
        self._place_of = {agent: place for place, agent in enumerate(self.possible_agents)}
        self._names = np.array(self.possible_agents, object)
        self._action_count = self._batch.action_count
        space: Space[Any] = self._options.observation_space(self._batch)
        self.observation_spaces = dict.fromkeys(self.possible_agents, space)
        # Each has its own, so that each can be seeded.
        self.action_spaces = {agent: Discrete(self._action_count) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    @cached_property
    def state_space(self) -> Box:
        """That of `state()`."""
        return self._options.state_space(self._batch)

    @property
    def match(self) -> Match:
        """A copy of the match as it stands, with its record."""
        return self._batch.copy_match(0)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts the match with that `seed`, or the next one. `options={"match": m}` begins where `m` stands."""
        start = (options or {}).get("match")
        if start is not None and not isinstance(start, Match):
            raise TypeError(f"the option `match` must be a Match, not {start!r:.80}")
        if start is not None and start.outcome:
            raise ValueError("that match is over, so there is nothing to go on from")
        self.agents = []
        self._batch.reset(seed)
        if start is not None:
            self._batch.__setstate__([start.copy(seed=self.match.seed)])
        arrays = Arrays(self._options, self._batch, len(self.possible_agents))
        self._batch.observe(arrays)
        self._move_on(arrays)
        if seed is not None:
            # Callers seed the spaces of `agents`, which would leave a reserve's to chance.
            for place in (~arrays.active[0]).nonzero()[0]:
                self.action_spaces[self.possible_agents[place]].seed(int(seed) + int(place))
        return _sight(arrays, dict.fromkeys(self.agents), arrays.active[0])

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a round. An agent that is left out holds."""
        if not self.agents:
            raise RuntimeError("no match is under way: call `reset`")
        # New ones, since callers keep observations.
        arrays = Arrays(self._options, self._batch, len(self.possible_agents))
        self._batch.step(self._numbers(actions), arrays)
        self._move_on(arrays)
        told = (arrays.active | arrays.terminated | arrays.truncated)[0]
        terminations = dict.fromkeys(self._names[told].tolist(), False)
        truncations, rewards = terminations.copy(), _keyed(terminations, arrays.rewards[0][told].tolist())
        observations, infos = _sight(arrays, terminations, told)
        terminations.update(zip(self._names[arrays.terminated[0]], repeat(True)))
        truncations.update(zip(self._names[arrays.truncated[0]], repeat(True)))
        return observations, rewards, terminations, truncations, infos

    def state(self) -> Observation:
        """The whole map as `[y, x, channel]`, with the channels as each team that has agents sees them."""
        state: Observation = self._options.states(self._batch)[0]
        return state

    def order(self, agent: str, action: SupportsIndex) -> Order:
        """The order that `step` would now give for that action."""
        return self._batch.order(agent, action_number(agent, action, self._action_count))

    def render(self) -> Frame:
        """The match as text or as an image, by the `render_mode`."""
        return render(self.match, self.render_mode)

    def _numbers(self, actions: Mapping[str, SupportsIndex]) -> NDArray[np.int64]:
        if not isinstance(actions, Mapping):
            raise TypeError(f"the actions are a dict from agent to number, not {actions!r:.80}")
        numbers = np.zeros((1, len(self.possible_agents)), np.int64)
        places = self._places if list(actions) == self._active else [self._place(agent) for agent in actions]
        given: list[Any] = list(actions.values())
        try:
            # Unlike NumPy, `array` refuses a number that is not whole.
            numbers[0, places] = array("q", given)
        except (TypeError, OverflowError):
            # It is too slow for every step, but names the cause.
            for agent, action in actions.items():
                action_number(agent, action, self._action_count)
            raise
        return numbers

    def _place(self, agent: str) -> int:
        if agent not in self._place_of:
            raise OrderError(f"there is no agent {agent!r:.80}: agents are units, such as {self.possible_agents[0]!r}")
        return self._place_of[agent]

    def _move_on(self, arrays: Arrays) -> None:
        (self._places,) = arrays.active[0].nonzero()
        self._active = self._names[self._places].tolist()
        self.agents = self._active.copy()
        if self.render_mode == "human":
            self.render()


parallel_env = TacticsEnv


def _sight(arrays: Arrays, agents: dict[str, Any], chosen: NDArray[np.bool_]) -> tuple[dict[str, Observation], Infos]:
    """The observations and the infos of the `agents`, whose rows are those `chosen`."""
    observations = _keyed(agents, compress(arrays.observations[0], chosen.tolist()))
    if arrays.masks is None:
        return observations, {agent: {} for agent in agents}
    return observations, _keyed(agents, [{"action_mask": mask} for mask in arrays.masks[0][chosen]])


def _keyed(agents: dict[str, Any], values: Iterable[T]) -> dict[str, T]:
    """Dicts take most of a step, and filling a copy is faster than growing a new one."""
    by_agent = agents.copy()
    by_agent.update(zip(agents, values))
    return by_agent
