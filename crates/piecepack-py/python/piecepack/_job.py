"""Running one of the lab's jobs, which the compiled part drives just as it does for the command."""

import json
import os
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from ._executor import Tasks
from ._limit import MOST_GAMES, within
from ._native import MOST_THREADS, BotError, OptionError, run_job
from ._progress import Progress
from ._seat import Player, named, native

FileName = str | os.PathLike[str]
Spelled = list[tuple[str, list[str]]]

_FILES: Final = ("html", "csv", "checkpoint", "out")
_PARTS: Final = 64
_MOST_PARTS: Final = 100_000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C has stopped `playtest`, `exploits` or `tune`. Its files have been written."""

    report: dict[str, Any]
    """What the finished games had found."""


class Playtest(NamedTuple):
    is_ladder: bool
    vary: Spelled
    rank: str | None
    position: str | None
    forfeit: bool
    checkpoint: FileName | None
    csv: FileName | None


class Tune(NamedTuple):
    tries: Spelled
    wishes: list[str]
    out: FileName | None


@dataclass
class Job:
    """With no `goal`, it looks for exploits."""

    game: str
    options: dict[str, Any]
    games: int | None
    seed: int | str | None
    html: FileName | None
    goal: Playtest | Tune | None = None

    def run(
        self,
        seats: Sequence[str | Player],
        executor: Executor | None,
        progress: bool | None,
        threads: int | None,
        parts: int | None,
    ) -> dict[str, Any]:
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError(f"`executor` must be an Executor, not {type(executor).__name__}")
        for name, value in {
            "html": self.html,
            **(self.goal._asdict() if self.goal else {}),
        }.items():
            if name in _FILES and not isinstance(value, str | os.PathLike | None):
                raise TypeError(f"`{name}` is a file's name, not {type(value).__name__}")
        parts = within("parts", _PARTS if parts is None else parts, _MOST_PARTS)
        threads = None if threads is None else within("threads", threads, MOST_THREADS)
        self.games = None if self.games is None else within("games", self.games, MOST_GAMES)
        players = named(seats)
        tasks = Tasks(executor, self.game, players)
        with closing(Progress(progress)) as counter, closing(tasks):
            elsewhere = None if executor is None else (tasks, parts)
            ending = run_job(self, native(players, self.game), threads, elsewhere, counter.show)
        text, notes, errors = ending
        if text is None:
            raise _explained(errors[0], tasks)

        report: dict[str, Any] = json.loads(text)
        # Only the games show which verbs there are to rank by, and they must not be lost for that.
        fatal = next((it for it in errors if not _is_of_rank(it)), None)
        for note in notes + [str(error) for error in errors if error is not fatal]:
            warnings.warn(note, stacklevel=3)
        if isinstance(fatal, KeyboardInterrupt):
            fatal = Interrupted(f"it ended after {report['games']} games")
        if fatal is not None:
            fatal.report = report  # type: ignore[attr-defined]
            raise _explained(fatal, tasks)
        return report


def _is_of_rank(error: BaseException) -> bool:
    return isinstance(error, OptionError) and str(error).startswith("`rank`")


def _explained(error: BaseException, tasks: Tasks) -> BaseException:
    """A function that failed on a worker has left its traceback there."""
    if isinstance(error, BotError) and tasks.trace:
        error.__cause__ = RuntimeError(f"on a worker:\n{tasks.trace}")
    return error
