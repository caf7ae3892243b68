"""Limits on counts, such as how long an environment lets a game run."""

import operator
from typing import Final, SupportsIndex

from ._native import OptionError

STEP_LIMIT: Final = 2000
"""The default number of steps, chance included, after which an environment cuts a game off."""

MOST_GAMES: Final = 2**64 - 1
_MOST_STEPS: Final = 10_000_000


def checked(step_limit: int) -> int:
    return within("step_limit", step_limit, _MOST_STEPS)


def within(name: str, count: int, most: int) -> int:
    if not isinstance(count, SupportsIndex):
        raise TypeError(f"`{name}` must be an integer, not {type(count).__name__}")
    if not 1 <= operator.index(count) <= most:
        raise OptionError(f"`{name}` must be from 1 to {most}, not `{count}`")
    return operator.index(count)
