"""Searches that play many playtests: for habits that beat a bot, and for better options."""

import json
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from ._job import Job, Trial
from ._limit import MOST_GAMES, within
from ._native import TUNING_GAMES, Hunt, OptionError, Tuner, read_seed
from ._output import FileName, outputs
from ._playtest import every_option, grid
from ._progress import Progress
from ._runner import Runner
from ._seat import Player
from ._values import Values, spelled


class Interrupted(KeyboardInterrupt):
    """Ctrl-C has stopped `exploits` or `tune`. The files that were asked for have been written."""

    report: dict[str, Any]
    """What the finished rounds of games had found, with `stopped` set."""


def exploits(
    game: str,
    bot: str = "greedy",
    games: int | None = None,
    seed: int | str | None = None,
    executor: Executor | None = None,
    *,
    html: FileName | None = None,
    progress: bool | None = None,
    threads: int | None = None,
    parts: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Looks for plain habits that beat `bot`, and gives the dict of `piecepack exploits --json`.

    It plays at most `games` games. The other arguments are as in `playtest`. Ctrl-C raises
    `Interrupted`, once there is anything to report.
    """
    if not isinstance(bot, str):
        raise TypeError(f'`bot` is a spec, such as "greedy", not {type(bot).__name__}')
    runner, rules = Runner(executor, threads, parts), every_option(game, options)
    games = None if games is None else within("games", games, MOST_GAMES)
    with outputs(html) as (page,):
        hunt, is_stopped = Hunt(game, options, bot, games, read_seed(seed)), False
        played, budget = hunt.extent()
        try:
            with closing(Progress(progress, budget, played)) as counter:
                while asked := hunt.round():
                    (tables, each, series), most_steps = asked
                    trials = [Trial("", rules, list(table)) for table in tables]
                    job = Job(game, trials, each, series, most_steps)
                    hunt.tell(runner.play_round(job, counter))
        except KeyboardInterrupt:
            hunt.tell([])
            is_stopped = True
        if page:
            page.write(hunt.html().encode())
    return _conclude(hunt.json(), is_stopped)


def tune(
    game: str,
    seats: Sequence[str | Player],
    games: int = TUNING_GAMES,
    seed: int | str | None = None,
    executor: Executor | None = None,
    *,
    try_: Values,
    want: str | Sequence[str],
    out: FileName | None = None,
    html: FileName | None = None,
    progress: bool | None = None,
    threads: int | None = None,
    parts: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Looks for options that meet every wish, and gives the dict of `piecepack tune --json`.

    `try_` has a list or a range for each option that may change, as in `{"cash": range(20, 101)}`.
    `want` is a wish, such as "order_gap<3%", or a list of them. It plays at most `games` games,
    and writes the best rules to the file `out`. The other arguments are as in `playtest`. Ctrl-C
    raises `Interrupted`, once there is anything to report.
    """
    runner, games = Runner(executor, threads, parts), within("games", games, MOST_GAMES)
    tries = spelled("try_", try_, has_ranges=True)
    if not tries:
        raise OptionError("`try_` names no option")
    wishes = [want] if isinstance(want, str) else list(want)
    (unchanged,) = grid(game, options, seats, {})
    unplayed = Job(game, [unchanged], 0, 0).unplayed()
    tuner = Tuner(unplayed, options, tries, wishes, games, read_seed(seed))
    with outputs(html, out) as (page, rules_file):
        is_stopped = False
        try:
            with closing(Progress(progress, games)) as counter:
                while asked := tuner.round():
                    candidates, each, series = asked
                    trials = [Trial(label, rules, unchanged.seats) for label, rules in candidates]
                    tuner.tell(runner.play_round(Job(game, trials, each, series), counter))
        except KeyboardInterrupt:
            if not json.loads(tuner.json())["games"]:
                raise
            is_stopped = True
        if page:
            page.write(tuner.html().encode())
        if rules_file:
            rules_file.write(tuner.rules_file().encode())
    return _conclude(tuner.json(), is_stopped)


def _conclude(text: str, is_stopped: bool) -> dict[str, Any]:
    report: dict[str, Any] = json.loads(text)
    if is_stopped:
        stop = Interrupted(f"the search ended after {report['games']} games")
        stop.report = report
        raise stop
    return report
