"""What the environments share: their ids in other libraries, and the checks of their arguments."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import GAMES, IllegalAction, OptionError, new


def ids() -> dict[str, str]:
    """Each game's name, under an id such as `piecepack/ChoosySushi-v1`. The number is the encoding's version."""
    return {
        f"piecepack/{name.title().replace('-', '')}-v{new(name, 0).encoding.version}": name
        for name in GAMES
    }


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, "ansi", "human"):
        raise OptionError(f'`render_mode` must be "ansi" or "human", not {render_mode!r}')


def refuse_seed(options: dict[str, Any]) -> None:
    if "seed" in options:
        raise OptionError("give `seed` to `reset`, and not to the environment")


def action_array(actions: ArrayLike, size: int) -> NDArray[Any]:
    """An integer for each of so many slots."""
    indices = np.asarray(actions)
    if indices.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {indices.dtype}")
    if indices.shape != (size,):
        raise IllegalAction(f"actions must have the shape ({size},), not {indices.shape}")
    return indices
