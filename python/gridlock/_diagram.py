"""A match of Tactics or Reactor as a plain image. The window shows its record with the game's art."""

from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ._native import Match
from ._values import Cell, Unit

Color = tuple[int, int, int]
Box = tuple[float, float, float, float]

LARGEST_CELL, LARGEST_IMAGE = 48, 1024
# Pillow does not smooth edges, so all is drawn so many times as large and then reduced.
OVERSAMPLING = 2
# A smaller cell is just filled with its unit's colour.
SMALLEST_DETAILED = 24

INK, WHITE, HEALTH = (25, 18, 16), (248, 240, 224), (164, 229, 146)
FLOOR, WATER, WALL = (150, 184, 108), (92, 160, 206), (88, 82, 80)
HARM, HEAL, COVER, SLOW = (214, 110, 60), (140, 214, 196), (74, 130, 78), (160, 140, 96)
PANEL = (52, 48, 54)

# By the number of atoms: their centres, in shares of a cell.
ATOMS = {
    1: [(0.5, 0.5)],
    2: [(0.33, 0.5), (0.67, 0.5)],
    3: [(0.5, 0.33), (0.32, 0.64), (0.68, 0.64)],
    4: [(0.33, 0.33), (0.67, 0.33), (0.33, 0.67), (0.67, 0.67)],
}


def draw(match: Match) -> Image.Image:
    scenario = match.scenario
    side = OVERSAMPLING * min(LARGEST_CELL, LARGEST_IMAGE // max(scenario.size))
    rgb = [(color >> 16, color >> 8 & 255, color & 255) for color in scenario._colors()]
    colors = dict(zip(scenario.players, rgb, strict=True))
    if scenario.ruleset == "Tactics":
        diagram = Diagram(scenario.info, FLOOR, side)
        # Each player's outline lies within the last one's, so a cell that several want shows them all.
        for seat, (player, color) in enumerate(colors.items()):
            for cell in match.goal_cells(player):
                diagram.goal(cell, color, 0.04 + 0.05 * seat)
        for unit in match.units():
            diagram.unit(unit, colors[unit.player])
    else:
        diagram = Diagram(scenario.info, PANEL, side)
        for stack in match.state["cells"]:
            diagram.atoms(stack["at"], stack["atoms"], colors[stack["player"]])
    return diagram.image.reduce(OVERSAMPLING)


def terrain_color(terrain: dict[str, Any]) -> Color:
    if terrain["solid"]:
        return WALL if terrain["opaque"] else WATER
    for effect, color in ("damage", HARM), ("heal", HEAL), ("cover", COVER), ("opaque", COVER), ("enter", SLOW):
        if terrain[effect]:
            return color
    return FLOOR


class Diagram:
    def __init__(self, info: dict[str, Any], floor: Color, side: int) -> None:
        palette = {".": floor, "~": WATER, "#": WALL if floor == FLOOR else INK}
        palette |= {symbol: terrain_color(terrain) for symbol, terrain in info.get("terrain", {}).items()}
        cells = np.array([[palette[symbol] for symbol in row] for row in info["map"]["rows"]], np.float32)
        cells[np.indices(cells.shape[:2]).sum(axis=0) % 2 == 1] *= 0.93
        self.image = Image.fromarray(cells.astype(np.uint8).repeat(side, axis=0).repeat(side, axis=1))
        self.pen = ImageDraw.Draw(self.image)
        self.side = side
        self.line = max(1, side // 24)
        self.font = ImageFont.load_default(max(1, 0.32 * side))

    def box(self, cell: Cell, left: float, top: float, right: float, bottom: float) -> Box:
        (x, y), side = cell, self.side
        return (x + left) * side, (y + top) * side, (x + right) * side, (y + bottom) * side

    def goal(self, cell: Cell, color: Color, inset: float) -> None:
        self.pen.rectangle(self.box(cell, inset, inset, 1 - inset, 1 - inset), outline=color, width=self.line)

    def unit(self, unit: Unit, color: Color) -> None:
        pen, cell = self.pen, unit.at
        if self.side < SMALLEST_DETAILED:
            pen.rectangle(self.box(cell, 0, 0, 1 - 1 / self.side, 1 - 1 / self.side), color)
            return
        pen.ellipse(self.box(cell, 0.15, 0.08, 0.85, 0.78), color, INK, self.line)
        is_light = sum(color) > 500
        centre = self.box(cell, 0.5, 0.43, 0.5, 0.43)[:2]
        label = unit.id if len(unit.id) <= 3 else unit.kind[:2].title()
        pen.text(centre, label, INK if is_light else WHITE, self.font, anchor="mm")
        pen.rectangle(self.box(cell, 0.13, 0.81, 0.87, 0.93), INK)
        pen.rectangle(self.box(cell, 0.15, 0.83, 0.15 + 0.7 * unit.hp / unit.max_hp, 0.91), HEALTH)

    def atoms(self, cell: Cell, atoms: int, color: Color) -> None:
        # The move that wins can leave more on a cell than it holds.
        for x, y in ATOMS[min(atoms, len(ATOMS))]:
            self.pen.ellipse(self.box(cell, x - 0.16, y - 0.16, x + 0.16, y + 0.16), color, INK, self.line)
