"""Reactor as a PettingZoo `AECEnv`."""

from copy import copy
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._arguments import ScenarioLike, action_number, of_ruleset
from ._native import Match
from ._render import Frame, check_render_mode, metadata, render

Observation = dict[str, NDArray[np.int8]]

# The move that wins is not played out, and can leave a cell with one short of twice its critical mass.
MOST_ATOMS = 7


class ReactorEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Reactor, with an agent for each player that `seats` does not give to a built-in bot.

    The action `x + width * y` places an atom, and an illegal one raises `OrderError`. An observation
    has the `action_mask`, and the board as `[y, x, channel]`: each cell's critical mass, which is 0
    for a wall, then the agent's atoms, then those of the players who move after it. The winner's
    reward is 1, and a player's is -1 when it goes out.
    """

    metadata = metadata("gridlock_reactor_v0") | {"is_parallelizable": False}

    def __init__(
        self,
        scenario: ScenarioLike = "reactor",
        *,
        seats: dict[str, str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self.scenario = of_ruleset("Reactor", scenario)
        self._seats = copy(seats)
        self._match = Match(self.scenario, seats=self._seats)
        self._next_seed: int | None = None
        self._players = self.scenario.players
        self.possible_agents = self._match._without_bots()
        if not self.possible_agents:
            raise ValueError("every seat has a bot, so there are no agents")
        self.agents: list[str] = []

        width, height = self.scenario.size
        self._masses = np.array(self.scenario.info["critical_masses"], np.int8)
        self.state_space = Box(0, MOST_ATOMS, (height, width, 1 + len(self._players)), np.int8)
        space: Space[Any] = Dict(observation=self.state_space, action_mask=Box(0, 1, (width * height,), np.int8))
        self.observation_spaces = dict.fromkeys(self.possible_agents, space)
        self.action_spaces = {agent: Discrete(width * height) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    @property
    def match(self) -> Match:
        """A copy of the match as it stands, with its record."""
        return self._match.copy()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the match with that `seed`, or the next one. Only the bots depend on it."""
        self._match = Match(self.scenario, seed=self._next_seed if seed is None else seed, seats=self._seats)
        self._next_seed = self._match._next_seed()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection: Any = None
        self._move_on()

    def step(self, action: SupportsIndex | None) -> None:
        """Moves for `agent_selection`, and then for the bots that follow. One that is out takes `None`."""
        self._check_under_way()
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"the action of `{agent}` must be a whole number, not None")
        y, x = divmod(action_number(agent, action, self._masses.size), self._masses.shape[1])
        self._match.step({agent: (x, y)})
        self._cumulative_rewards[agent] = 0.0
        self._move_on()

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """The observation, reward, termination, truncation and info of `agent_selection`."""
        self._check_under_way()
        return super().last(observe)

    def observe(self, agent: str) -> Observation:
        """The board as `agent` sees it. Its mask is empty unless it is to move."""
        mask = np.zeros_like(self._masses)
        if agent in self._match.acting:
            for x, y in self._match.legal_moves():
                mask[y, x] = 1
        return {"observation": self._board(self.scenario._player(agent)), "action_mask": mask.ravel()}

    def state(self) -> NDArray[np.int8]:
        """The board as the first player sees it."""
        return self._board(self._players[0])

    def render(self) -> Frame:
        """The match as text or as an image, by the `render_mode`."""
        return render(self._match, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _check_under_way(self) -> None:
        if not self.agents:
            raise RuntimeError("no match is under way: call `reset`")

    def _board(self, viewer: str) -> NDArray[np.int8]:
        first = self._players.index(viewer)
        channels = {player: 1 + (seat - first) % len(self._players) for seat, player in enumerate(self._players)}
        board = np.zeros(self.state_space.shape, np.int8)
        board[..., 0] = self._masses
        for stack in self._match.state["cells"]:
            x, y = stack["at"]
            board[y, x, channels[stack["player"]]] = stack["atoms"]
        return board

    def _move_on(self) -> None:
        match = self._match
        while match.acting and match.acting[0] not in self.agents:
            match.step()
        out, outcome = match.state["out"], match.outcome
        for agent in self.agents:
            self.terminations[agent] = outcome is not None or agent in out
            self.rewards[agent] = -1.0 if agent in out else float(outcome is not None)
        self._accumulate_rewards()
        self.agent_selection = (match.acting or self.agents)[0]
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()
