"""Playtests, in this process or on an executor."""

import json
import operator
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._executor import Tasks
from ._limit import within
from ._native import MOST_THREADS, merge_parts, new, play_part

_PARTS: Final = 64
_MOST_PARTS: Final = 100_000

# The runs that nobody waits for any more. An executor cannot take back a task that it has queued,
# so each process keeps a list of its own, and such a task ends at once.
_abandoned: set[str] = set()


class View(dict[str, Any]):
    """The dict of `Game.view`, as a function in a playtest is given it."""

    observation: NDArray[np.float32]
    """The same as `Game.observation`, for a trained model."""
    mask: NDArray[np.bool_]
    """The same as `Game.mask`."""


Player = Callable[[View, list[str]], str | SupportsIndex]


def playtest(
    game: str,
    seats: Sequence[str | Player],
    games: int,
    seed: int | str | None = None,
    executor: Executor | None = None,
    *,
    threads: int | None = None,
    parts: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays many games, and gives the dict of `piecepack playtest --json`.

    Each of `seats` is a bot's spec, such as "greedy", or a function of `(view, legal)` that
    returns one of `legal`, or its index. They move round one seat with each game. Options are
    keywords.

    With an `executor`, the games go to it in `parts` tasks of one thread each. The result is the
    same as with none, if each function's answer depends only on its arguments. A task that is
    lost is sent again, and if the executor breaks, this process plays the rest.

    With none, bots use `threads` threads, by default every core. Functions are called on this
    thread, one game after another.

    Raises `BotError` if a function raises an exception or gives no legal action.
    """
    if isinstance(seats, str):
        raise TypeError('`seats` is a list, such as ["greedy", "random"]')
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"`executor` must be an Executor, not {type(executor).__name__}")
    games = within("games", games, 2**64 - 1)
    parts = within("parts", _PARTS if parts is None else parts, _MOST_PARTS)
    threads = None if threads is None else within("threads", threads, MOST_THREADS)
    run = _Run(game, options, list(seats), games, secrets.randbits(64) if seed is None else seed)
    if executor is None:
        report = run.play(1, 1, threads)
    else:
        run.check()
        report = merge_parts(_gather(executor, run, min(parts, games)))
    result: dict[str, Any] = json.loads(report)
    return result


@dataclass(frozen=True)
class _Run:
    game: str
    options: dict[str, Any]
    seats: list[str | Player]
    games: int
    seed: int | str
    id: str = field(default_factory=secrets.token_hex)

    def play(self, number: int, count: int, threads: int | None) -> str:
        words = new(self.game, 0).encoding.actions
        players = [_native_player(seat, words) for seat in self.seats]
        if any(callable(seat) for seat in self.seats):
            threads = 1
        part = (number, count, self._check_wanted)
        return play_part(self.game, self.options, players, self.games, self.seed, part, threads)

    def task(self, count: int, number: int, attempt: int) -> str:
        """Dask would answer a repeated call from its store, so `attempt` makes each one differ."""
        self._check_wanted()
        try:
            return self.play(number, count, 1)
        except KeyboardInterrupt:
            _abandoned.add(self.id)
            raise

    def check(self) -> None:
        """Refuses bad input before any task is sent: the first half of one game is no game."""
        replace(self, games=1).play(1, 2, 1)

    def _check_wanted(self) -> None:
        if self.id in _abandoned:
            raise CancelledError


def _native_player(
    seat: str | Player, words: tuple[str, ...]
) -> str | tuple[str, Callable[..., str]]:
    if isinstance(seat, str):
        return seat
    if not callable(seat):
        raise TypeError(f"a seat is a bot's spec or a function, not {type(seat).__name__}")
    indices = {word: index for index, word in enumerate(words)}

    def ask(text: str, observation: NDArray[np.float32], legal: list[str]) -> str:
        view = View(json.loads(text))
        view.observation, view.mask = observation, np.zeros(len(words), np.bool_)
        view.mask[[indices[word] for word in legal]] = True
        action = seat(view, legal)
        if isinstance(action, str):
            return action
        if not isinstance(action, SupportsIndex):
            raise TypeError(f"an action is a string or an integer, not {type(action).__name__}")
        if not 0 <= operator.index(action) < len(words):
            raise IndexError(f"no action has the index {action}")
        return words[action]

    return getattr(seat, "__name__", type(seat).__name__), ask


def _gather(executor: Executor, run: _Run, count: int) -> list[str]:
    tasks = Tasks(executor, partial(run.task, count), count)
    try:
        return tasks.results(lambda number: run.play(number, count, None))
    except BaseException:
        _abandoned.add(run.id)
        tasks.cancel()
        raise
