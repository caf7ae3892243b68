"""Tasks on an executor that may lose some of them, or break altogether."""

import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from threading import Event
from typing import Final

from ._native import Error

_TRIES: Final = 3
_SECONDS_BETWEEN_LOOKS: Final = 0.2


class Tasks:
    """Tasks 1 to `count`. `task` is given a task's number and how often it has been sent before."""

    def __init__(self, executor: Executor, task: Callable[[int, int], str], count: int) -> None:
        self._executor = executor
        self._task = task
        self._numbers = range(1, count + 1)
        self._futures: dict[int, Future[str]] = {}

    def results(self, do_here: Callable[[int], str]) -> list[str]:
        """Takes the results in order, so that of several failures the earliest is raised.

        If the executor breaks, it warns, keeps what has come, and calls `do_here` for the rest.
        """
        try:
            for number in self._numbers:
                self._send(number, 0)
            return [self._receive(number) for number in self._numbers]
        except BrokenExecutor as error:
            warnings.warn(
                f"the executor broke, so this process plays the rest: {error}", stacklevel=4
            )
        return [self._finished(number) or do_here(number) for number in self._numbers]

    def cancel(self) -> None:
        """Takes back the tasks that have not started."""
        for future in self._futures.values():
            # Dask would wait for a client that is gone.
            if not self._is_cut_off():
                future.cancel()

    def _send(self, number: int, attempt: int) -> None:
        self._check()
        try:
            self._futures[number] = self._executor.submit(self._task, number, attempt)
        except (RuntimeError, OSError) as error:
            # It has been shut down, or cannot reach its workers.
            raise BrokenExecutor(error) from error
        except Exception:
            self._check()
            raise

    def _receive(self, number: int) -> str:
        for attempt in range(1, _TRIES):
            try:
                return self._wait(number)
            except (Error, BrokenExecutor):
                raise
            except Exception:  # noqa: BLE001
                # Each executor has its own exception for a task that was lost with its worker.
                self._send(number, attempt)
        return self._wait(number)

    def _wait(self, number: int) -> str:
        future, done = self._futures[number], Event()
        future.add_done_callback(lambda _: done.set())
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            self._check()
        self._check()
        return future.result()

    def _finished(self, number: int) -> str | None:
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
