"""Playtests, in this process or on an executor."""

import json
import operator
import secrets
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ._native import Error, OptionError, merge_parts, play_part

_PARTS: Final = 64
_MOST_PARTS: Final = 100_000
_TRIES: Final = 3


class View(dict[str, Any]):
    """The dict of `Game.view`, as a function in a playtest is given it."""

    observation: NDArray[np.float32]
    """The same as `Game.observation`, for a trained model."""


Player = Callable[[View, list[str]], str]


def playtest(
    game: str,
    seats: Sequence[str | Player],
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    threads: int | None = None,
    parts: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays many games, and gives the dict of `piecepack playtest --json`.

    Each of `seats` is a bot's spec, such as "greedy", or a function of `(view, legal)` that
    returns one of `legal`. They move round one seat with each game. Options are keywords.

    With an `executor`, the games go to it in `parts` tasks of one thread each. The result is the
    same as with none, if each function's answer depends only on its arguments. A task that is
    lost is sent again, and if the executor breaks, this process plays the rest.

    With none, bots use `threads` threads, by default every core. Functions are called on this
    thread, one game after another.

    Raises `BotError` if a function raises an exception or gives no legal action.
    """
    if isinstance(seats, str):
        raise TypeError('`seats` is a list, such as ["greedy", "random"]')
    seed = secrets.randbits(64) if seed is None else seed
    run = _Run(game, options, list(seats), games, seed)
    if executor is None:
        report = run.play(1, 1, threads)
    else:
        run.check()
        count = operator.index(_PARTS if parts is None else parts)
        if not 1 <= count <= _MOST_PARTS:
            raise OptionError(f"`parts` must be from 1 to {_MOST_PARTS}, not `{count}`")
        report = merge_parts(_gather(executor, run, min(count, games)))
    result: dict[str, Any] = json.loads(report)
    return result


class _Interest:
    """Whether the caller still waits. Its threads share it, and another process gets a new one."""

    def __init__(self) -> None:
        self.is_lost = False

    def check(self) -> None:
        if self.is_lost:
            raise CancelledError

    def __reduce__(self) -> tuple[Any, ...]:
        return _Interest, ()


@dataclass(frozen=True)
class _Run:
    game: str
    options: dict[str, Any]
    seats: list[str | Player]
    games: int
    seed: int
    interest: _Interest = field(default_factory=_Interest)

    def play(self, number: int, count: int, threads: int | None = 1) -> str:
        players = [_native_player(seat) for seat in self.seats]
        if any(callable(seat) for seat in self.seats):
            threads = 1
        part = (number, count, self.interest.check)
        return play_part(self.game, self.options, players, self.games, self.seed, part, threads)

    def check(self) -> None:
        """Refuses bad input before any task is sent: the first half of one game is no game."""
        _Run(self.game, self.options, self.seats, min(self.games, 1), self.seed).play(1, 2)


def _native_player(seat: str | Player) -> str | tuple[str, Callable[..., str]]:
    if isinstance(seat, str):
        return seat
    if not callable(seat):
        raise TypeError(f"a seat is a bot's spec or a function, not {type(seat).__name__}")
    return getattr(seat, "__name__", type(seat).__name__), partial(_ask, seat)


def _ask(player: Player, text: str, observation: NDArray[np.float32], legal: list[str]) -> str:
    view = View(json.loads(text))
    view.observation = observation
    action = player(view, legal)
    if not isinstance(action, str):
        raise TypeError(f"the answer must be a string from `legal`, not {type(action).__name__}")
    return action


def _gather(executor: Executor, run: _Run, count: int) -> list[str]:
    """Takes the parts in order, so that of several failures the earliest game's is raised."""
    futures: list[Future[str]] = []
    reports: list[str] = []
    try:
        for number in range(1, count + 1):
            futures.append(executor.submit(run.play, number, count))
        for number, future in enumerate(futures, 1):
            reports.append(_await(future, partial(executor.submit, run.play, number, count)))
    except BrokenExecutor as error:
        warnings.warn(
            f"this process plays the rest, since the executor broke: {error}", stacklevel=3
        )
        for index in range(len(reports), count):
            sent = futures[index] if index < len(futures) else None
            if sent and sent.done() and not sent.cancelled() and sent.exception() is None:
                reports.append(sent.result())
            else:
                reports.append(run.play(index + 1, count, None))
    finally:
        run.interest.is_lost = True
        for future in futures:
            future.cancel()
    return reports


def _await(future: Future[str], send_again: Callable[[], Future[str]]) -> str:
    for _ in range(_TRIES - 1):
        try:
            return future.result()
        except (Error, BrokenExecutor):
            raise
        except Exception:  # noqa: BLE001
            # Each executor has its own exception for a task that was lost with its worker.
            future = send_again()
    return future.result()
