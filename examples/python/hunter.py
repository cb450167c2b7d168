#!/usr/bin/env python3
"""A bot for Tactics that asks the engine for its odds and its routes.

gridlock arena skirmish --program 'hunter=python3 hunter.py' --bot hunter --bot random
python3 hunter.py 127.0.0.1:7464 Red
"""

import gridlock
from gridlock import Match, Order, Orders, Unit


def gain(match: Match, team: int, orders: dict[str, Order]) -> float:
    """The hit points that enemies can expect to lose, less those that friends can, if the enemy stands still."""
    total = 0.0
    for name, prospect in match.forecast(orders).units.items():
        if unit := match.unit(name):
            loss = unit.hp - prospect.mean_hp + 5 * prospect.death
            total += -loss if unit.team == team else loss
    return total


def advance(match: Match, unit: Unit, enemies: list[Unit]) -> Order:
    """A step towards the nearest goal, or else the nearest enemy."""
    goals = match.goal_cells(unit.player) or [enemy.at for enemy in enemies]
    goal = min(goals, key=lambda cell: match.scenario.distance(unit.at, cell), default=unit.at)
    route = match.route(unit.id, goal)
    order = [{"Move": match.scenario.direction(unit.at, route[0])}] if route else []
    return order if order in match.options(unit.id) else []


def hunter(match: Match, player: str) -> Orders:
    team = match.scenario.team(player)
    enemies = [unit for unit in match.units() if unit.team != team]
    orders: dict[str, Order] = {}
    for unit in match.units(player):
        # Of equally good orders the first is taken, so a unit with nothing to hit advances.
        options = [advance(match, unit, enemies), *match.options(unit.id)]
        gains = [gain(match, team, orders | {unit.id: order}) for order in options]
        orders[unit.id] = options[gains.index(max(gains))]
    return orders


if __name__ == "__main__":
    gridlock.main(hunter)
