"""The environments' render modes."""

from typing import Any

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from ._diagram import draw
from ._native import Match

Frame = str | NDArray[np.uint8] | None


def metadata(name: str) -> dict[str, Any]:
    return {"name": name, "render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}


def check_render_mode(mode: str | None, metadata: dict[str, Any]) -> str | None:
    if mode is not None and mode not in metadata["render_modes"]:
        raise ValueError(f"`render_mode` must be one of {metadata['render_modes']}, not {mode!r:.80}")
    return mode


def render(match: Match, mode: str | None) -> Frame:
    if mode == "ansi":
        return str(match)
    if mode == "rgb_array":
        return np.array(draw(match))
    if mode == "human":
        print(f"\nAfter turn {match.turns_played}\n{match}")
    else:
        logger.warn("`render` does nothing, since the environment was made without a `render_mode`")
    return None
