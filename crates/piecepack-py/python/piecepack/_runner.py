"""Where games are played: in this process, or in parts on an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Final

from ._executor import Tasks
from ._job import Job, Write
from ._limit import within
from ._native import MOST_THREADS, Report
from ._progress import Progress

_PARTS: Final = 64
_MOST_PARTS: Final = 100_000


class Runner:
    """Plays the jobs of one call. Once its executor has broken, it plays them here."""

    def __init__(self, executor: Executor | None, threads: int | None, parts: int | None) -> None:
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError(f"`executor` must be an Executor, not {type(executor).__name__}")
        self._executor = executor
        self._parts = within("parts", _PARTS if parts is None else parts, _MOST_PARTS)
        self._threads = None if threads is None else within("threads", threads, MOST_THREADS)

    def play(self, job: Job, progress: Progress, csv: Write | None = None) -> Report:
        """The report of the whole job."""
        if self._executor is None:
            return job.play((1, 1), self._threads, progress.advance, csv)
        return self._spread(self._executor, [job], progress, csv)[0]

    def play_round(self, job: Job, progress: Progress) -> list[Report]:
        """Reports that between them have the job's trials, in order.

        A search's round may have hundreds of trials of a few games, so each task gets only some.
        """
        if self._executor is None:
            return [self.play(job, progress)]
        count = min(self._parts, len(job.trials))
        edges = (len(job.trials) * group // count for group in range(count + 1))
        groups = [replace(job, trials=job.trials[start:end]) for start, end in pairwise(edges)]
        return self._spread(self._executor, groups, progress, None)

    def _spread(
        self, executor: Executor, jobs: list[Job], progress: Progress, csv: Write | None
    ) -> list[Report]:
        """The jobs are groups of one job's trials, so they have its games and its id."""
        count = min(self._parts // len(jobs), jobs[0].games)
        parts = [(number, count) for number in range(1, count + 1)]
        calls = [partial(job.task, part, csv is not None) for job in jobs for part in parts]
        tasks = Tasks(executor, calls)
        try:
            results = tasks.results(lambda index: calls[index](0, self._threads))
            return [_join(job, count, results, progress, csv) for job in jobs]
        except BaseException:
            jobs[0].abandon()
            tasks.cancel()
            raise
        finally:
            if tasks.is_broken:
                self._executor = None


def _join(
    job: Job,
    count: int,
    results: Iterator[tuple[str, bytes]],
    progress: Progress,
    csv: Write | None,
) -> Report:
    """Takes the job's `count` parts from `results`."""
    reports = []
    for index in range(count):
        report, rows = next(results)
        reports.append(report)
        if csv is not None:
            csv(rows.partition(b"\n")[2] if index else rows)  # Each part has the heading.
        games = job.games * (index + 1) // count - job.games * index // count
        progress.advance(games * job.trial_count)
    return Report.merge(reports)
