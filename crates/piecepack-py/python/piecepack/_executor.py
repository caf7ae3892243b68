"""Tasks on an executor that may lose some of them, or break altogether."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from threading import Event
from typing import Final, Generic, TypeVar

from ._native import Error

_TRIES: Final = 3
_SECONDS_BETWEEN_LOOKS: Final = 0.2

_Result = TypeVar("_Result")


class Tasks(Generic[_Result]):
    """Each task is called with how often it has been sent before."""

    def __init__(self, executor: Executor, tasks: Sequence[Callable[[int], _Result]]) -> None:
        self._executor = executor
        self._tasks = tasks
        self._futures: dict[int, Future[_Result]] = {}
        self.is_broken = False

    def results(self, do_here: Callable[[int], _Result]) -> Iterator[_Result]:
        """Takes the results in order, so that of several failures the earliest is raised.

        If the executor breaks, it warns, keeps what has come, and calls `do_here` with the number
        of each other task, from 0.
        """
        numbers, taken = range(len(self._tasks)), 0
        try:
            for number in numbers:
                self._send(number, 0)
            for number in numbers:
                yield self._receive(number)
                del self._futures[number]
                taken += 1
        except BrokenExecutor as error:
            self.is_broken = True
            message = f"the executor broke, so this process plays the rest: {error}"
            warnings.warn(message, stacklevel=_level_of_caller())
        for number in numbers[taken:]:
            yield self._finished(number) or do_here(number)

    def cancel(self) -> None:
        """Takes back the tasks that have not started."""
        for future in self._futures.values():
            # Dask would wait for a client that is gone.
            if not self._is_cut_off():
                future.cancel()

    def _send(self, number: int, attempt: int) -> None:
        self._check()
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
