"""How long an environment lets a game run."""

import operator
from typing import Final

from ._native import OptionError

STEP_LIMIT: Final = 2000
"""The default number of steps, chance included, after which an environment cuts a game off."""

_MOST: Final = 10_000_000


def checked(step_limit: int) -> int:
    steps = operator.index(step_limit)
    if not 1 <= steps <= _MOST:
        raise OptionError(f"`step_limit` must be from 1 to {_MOST}, not `{steps}`")
    return steps
