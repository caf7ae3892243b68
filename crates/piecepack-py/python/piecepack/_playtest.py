"""Playtests."""

import json
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Final

from ._job import Job, Trial
from ._limit import MOST_GAMES, within
from ._native import OptionError, lay_out, new, read_seed
from ._output import FileName, outputs
from ._progress import Progress
from ._runner import Runner
from ._seat import Player, listed
from ._values import Values, spelled

_LADDER: Final = ("random", "easy", "normal", "hard")


def playtest(
    game: str,
    seats: Sequence[str | Player] | None = None,
    games: int | None = None,
    seed: int | str | None = None,
    executor: Executor | None = None,
    *,
    vary: Values | None = None,
    rank: str | None = None,
    ladder: Sequence[str | Player] | bool = False,
    html: FileName | None = None,
    csv: FileName | None = None,
    progress: bool | None = None,
    threads: int | None = None,
    parts: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays `games` games in each trial, and gives the dict of `piecepack playtest --json`.

    Each of `seats` is a bot's spec, such as "greedy", or a function of `(view, legal)` that
    returns one of `legal`, or its index. They sit in every arrangement in turn. Options are
    keywords.

    `vary={"cash": [20, 100]}` makes a trial of each combination of values, and `rank` names the
    measure to rank them by. In place of `seats`, `ladder` lists players from the weakest up, and
    sets each against the one before it; `True` stands for our own levels.

    `html` and `csv` name files, for the report as a page and for a row a game. `progress` counts
    games on standard error, by default only if that is a terminal.

    With an `executor`, the games go to it in `parts` tasks of one thread each. The result is the
    same as with none, if each function's answer depends only on its arguments. A task that is
    lost is sent again, and if the executor breaks, this process plays the rest.

    With none, bots use `threads` threads, by default every core. Functions are called on this
    thread, one game after another.

    Raises `BotError` if a function raises an exception or gives no legal action.
    """
    if games is None:
        raise TypeError("playtest() needs `games`")
    if rank is not None and not vary:
        raise OptionError("`rank` needs `vary`")
    runner, games = Runner(executor, threads, parts), within("games", games, MOST_GAMES)
    is_ladder = ladder is not False and ladder is not None
    if is_ladder and (seats is not None or vary):
        raise OptionError("`ladder` cannot be used with `seats` or `vary`")
    if is_ladder:
        rungs = listed("ladder", _LADDER if isinstance(ladder, bool) else ladder)
        trials = [Trial("", every_option(game, options), rungs)]
    elif seats is None:
        raise TypeError("playtest() needs `seats` or `ladder`")
    else:
        trials = grid(game, options, seats, {} if vary is None else vary)
    job = Job(game, trials, games, read_seed(seed), is_ladder=is_ladder)
    unplayed = job.unplayed()
    if rank is not None:
        unplayed.rank(rank)

    with outputs(html, csv) as (page, rows):
        with closing(Progress(progress, games * job.trial_count)) as counter:
            report = runner.play(job, counter, rows.write if rows else None)
        try:
            if rank is not None:
                report.rank(rank)
        except OptionError as error:
            # Only the games show which verbs there are to rank by, and they must not be lost.
            warnings.warn(str(error), stacklevel=2)
        if page:
            page.write(report.html().encode())
    result: dict[str, Any] = json.loads(report.json())
    return result


def grid(
    game: str, options: dict[str, Any], seats: Sequence[str | Player], vary: Values
) -> list[Trial]:
    """A trial for each combination of the values in `vary`."""
    players = listed("seats", seats)
    names = [seat if isinstance(seat, str) else id(seat) for seat in players]
    trials = lay_out(game, options, [names.index(name) for name in names], spelled("vary", vary))
    return [Trial(label, rules, [players[at] for at in places]) for label, rules, places in trials]


def every_option(game: str, options: dict[str, Any]) -> str:
    """These options and the defaults of the rest, in JSON."""
    return json.dumps(new(game, 0, **options).rules)
