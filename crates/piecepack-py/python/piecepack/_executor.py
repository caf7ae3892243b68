"""Tasks on an executor that may lose some of them, or break altogether."""

import inspect
import secrets
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import partial
from threading import Event
from typing import Final

from ._native import Error, run_task
from ._seat import Named, native

_TRIES: Final = 3
_SECONDS_BETWEEN_LOOKS: Final = 0.2

# An answer, and the traceback of any function that failed.
_Result = tuple[str, str]

# The jobs that nobody waits for any more. An executor cannot take back a task that it has queued,
# so each process keeps a list of its own, and such a task ends at once.
_abandoned: set[str] = set()


def _work(job: str, game: str, seats: list[Named], task: str, attempt: int) -> _Result:
    """Dask would answer a repeated call from its store, so `attempt` makes each one differ."""

    def watch(*_: int) -> None:
        if job in _abandoned:
            raise CancelledError

    try:
        watch()
        answer, cause = run_task(game, native(seats, game), task, watch)
    except KeyboardInterrupt:
        _abandoned.add(job)
        raise
    return answer, "".join(traceback.format_exception(cause)) if cause else ""


class Tasks:
    """One job's use of an executor. Once that has broken, the games are played in this process."""

    def __init__(self, executor: Executor | None, game: str, seats: list[Named]) -> None:
        self._executor, self._job = executor, secrets.token_hex()
        self._work = partial(_work, self._job, game, seats)
        self._tasks: list[Callable[[int], _Result]] = []
        self._futures: dict[int, Future[_Result]] = {}
        self._is_broken = False
        self.trace = ""

    def send(self, tasks: list[str]) -> None:
        """Starts the tasks of a round."""
        self._tasks, self._futures = [partial(self._work, task) for task in tasks], {}
        try:
            for number in range(0 if self._is_broken else len(tasks)):
                self._send(number, 0)
        except BrokenExecutor as error:
            self._give_up(error)

    def answer(self, number: int) -> str | None:
        """Waits for a task's answer, or gives `None` if this process must play its games."""
        try:
            result = self._finished(number) if self._is_broken else self._receive(number)
        except BrokenExecutor as error:
            self._give_up(error)
            result = self._finished(number)
        self._futures.pop(number, None)
        answer, self.trace = result or (None, "")
        return answer

    def close(self) -> None:
        """Takes back the tasks that nobody has waited for."""
        if self._futures:
            _abandoned.add(self._job)
        for future in self._futures.values():
            # Dask would wait for a client that is gone.
            if not self._is_cut_off():
                future.cancel()

    def _give_up(self, error: BrokenExecutor) -> None:
        self._is_broken = True
        message = f"the executor broke, so this process plays the rest: {error}"
        warnings.warn(message, stacklevel=_level_of_caller())

    def _send(self, number: int, attempt: int) -> None:
        self._check()
        assert self._executor is not None
        try:
            self._futures[number] = self._executor.submit(self._tasks[number], attempt)
        except (RuntimeError, OSError) as error:
            # It has been shut down, or cannot reach its workers.
            raise BrokenExecutor(error) from error
        except Exception:
            self._check()
            raise

    def _receive(self, number: int) -> _Result:
        for attempt in range(1, _TRIES):
            try:
                return self._wait(number)
            except (Error, BrokenExecutor):
                raise
            except Exception:  # noqa: BLE001
                # Each executor has its own exception for a task that was lost with its worker.
                self._send(number, attempt)
        return self._wait(number)

    def _wait(self, number: int) -> _Result:
        future, done = self._futures[number], Event()
        future.add_done_callback(lambda _: done.set())
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            self._check()
        self._check()
        return future.result()

    def _finished(self, number: int) -> _Result | None:
        sent = self._futures.get(number)
        if sent and sent.done() and not sent.cancelled() and sent.exception() is None:
            return sent.result()
        return None

    def _check(self) -> None:
        if self._is_cut_off():
            raise BrokenExecutor("its Dask client is closed, or has lost its scheduler")

    def _is_cut_off(self) -> bool:
        """Dask's executor never says that it is broken: its futures just stay pending."""
        status = getattr(getattr(self._executor, "_client", None), "status", None)
        return status in ("connecting", "closing", "closed")


def _level_of_caller() -> int:
    """The `stacklevel` of a warning that points at the user's own code."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level
