"""A count of games on standard error, which is wiped at the end."""

import sys
import time
from typing import Final

_SECONDS_BEFORE_FIRST: Final = 1.0
_SECONDS_BETWEEN: Final = 0.2


class Progress:
    """With `is_shown=None` it shows only on a terminal, and only once a call has taken a while."""

    def __init__(self, is_shown: bool | None) -> None:
        self._due = 0.0 if is_shown else time.monotonic() + _SECONDS_BEFORE_FIRST
        self._is_shown = _is_terminal() if is_shown is None else is_shown
        self._width = 0

    def show(self, done: int, total: int) -> None:
        if self._is_shown and total and time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN
            line = f"{done:,} of {total:,} games"
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)


def _is_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # There is none, or it is closed.
        return False
