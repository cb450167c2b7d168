"""Checks that the environments share."""

import operator
from os import PathLike
from typing import SupportsIndex, TypeAlias

from ._native import OrderError, Scenario, load

ScenarioLike: TypeAlias = Scenario | str | PathLike[str]


def as_scenario(scenario: ScenarioLike) -> Scenario:
    if isinstance(scenario, Scenario):
        return scenario
    if not isinstance(scenario, str | PathLike):
        raise TypeError(f"a scenario is a name, a path or a Scenario, not {scenario!r:.80}")
    return load(scenario)


def of_ruleset(ruleset: str, given: ScenarioLike) -> Scenario:
    scenario = as_scenario(given)
    if scenario.ruleset != ruleset:
        env = f"gridlock.{scenario.ruleset}Env"
        raise ValueError(f"{scenario.name} is a scenario of {scenario.ruleset}, not of {ruleset}: use {env}")
    return scenario


def flag(name: str, value: object) -> bool:
    if value not in (False, True):
        raise TypeError(f"`{name}` must be True or False, not {value!r:.80}")
    return bool(value)


def whole_number(what: str, value: SupportsIndex) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {value!r:.80}") from None


def in_range(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = whole_number(f"`{name}`", value)
    if not least <= number <= most:
        raise ValueError(f"`{name}` must be from {least} to {most}, not {number}")
    return number


def action_number(agent: str, action: SupportsIndex, actions: int) -> int:
    number = whole_number(f"the action of `{agent}`", action)
    if not 0 <= number < actions:
        raise OrderError(f"`{agent}` cannot take action {number}: the actions go from 0 to {actions - 1}")
    return number
