"""Games to be played, in a form that can be sent to another process."""

import io
import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ._native import Report, play_part
from ._seat import NativeSeat, Player, native

# The jobs that nobody waits for any more. An executor cannot take back a task that it has queued,
# so each process keeps a list of its own, and such a task ends at once.
_abandoned: set[str] = set()

Write = Callable[[bytes], object]


class Trial(NamedTuple):
    label: str
    options: str
    """Every option, in JSON."""
    seats: list[str | Player]


@dataclass(frozen=True)
class Job:
    """A playtest. A ladder has one trial, whose seats are the rungs."""

    game: str
    trials: list[Trial]
    games: int
    seed: int
    most_steps: int | None = None
    is_ladder: bool = False
    id: str = field(default_factory=secrets.token_hex)

    @property
    def native_trials(self) -> list[tuple[str, str, list[NativeSeat]]]:
        return [
            (label, options, [native(seat, self.game) for seat in seats])
            for label, options, seats in self.trials
        ]

    @property
    def trial_count(self) -> int:
        return len(self.trials[0].seats) - 1 if self.is_ladder else len(self.trials)

    def play(
        self,
        part: tuple[int, int],
        threads: int | None,
        advance: Callable[[int], None] = lambda _: None,
        csv: Write | None = None,
    ) -> Report:
        """Plays part I of N, and calls `advance` with each number of games that it finishes."""

        def watch(games: int) -> None:
            if self.id in _abandoned:
                raise CancelledError
            advance(games)

        watch(0)
        has_function = any(callable(seat) for trial in self.trials for seat in trial.seats)
        return play_part(self, part, 1 if has_function else threads, watch, csv)

    def unplayed(self) -> Report:
        """The report of no games, which refuses bad input and knows the names of the measures."""
        return replace(self, games=0).play((1, 1), 1)

    def task(
        self, part: tuple[int, int], has_csv: bool, attempt: int, threads: int | None = 1
    ) -> tuple[str, bytes]:
        """A part's JSON and CSV.

        Dask would answer a repeated call from its store, so `attempt` makes each one differ.
        """
        csv = io.BytesIO()
        try:
            report = self.play(part, threads, csv=csv.write if has_csv else None)
        except KeyboardInterrupt:
            self.abandon()
            raise
        return report.json(), csv.getvalue()

    def abandon(self) -> None:
        """Ends its tasks in this process."""
        _abandoned.add(self.id)
