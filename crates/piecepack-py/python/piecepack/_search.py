"""Searches that play many playtests: for habits that beat a bot, and for better options."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from ._job import FileName, Job, Tune
from ._native import OptionError
from ._seat import Player, listed
from ._values import Values, spelled


def exploits(
    game: str,
    bot: str | Player = "greedy",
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

    It plays at most `games` games. The other arguments and the errors are as in `playtest`.
    """
    job = Job(game, options, games, seed, html)
    return job.run(listed("bot", [bot]), executor, progress, threads, parts)


def tune(
    game: str,
    seats: Sequence[str | Player] | None = None,
    games: int | None = None,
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
    by default 200,000, or 100,000 with the panel. It writes the best rules to the file `out`. The
    other arguments and the errors are as in `playtest`.
    """
    tries = spelled("try_", try_, has_ranges=True)
    if not tries:
        raise OptionError("`try_` names no option")
    wishes = [want] if isinstance(want, str) else list(want)
    if not all(isinstance(wish, str) for wish in wishes):
        raise TypeError('`want` is a wish, such as "order_gap<3%", or a list of them')
    goal = Tune(tries, wishes, out)
    job = Job(game, options, games, seed, html, goal)
    players = [] if seats is None else listed("seats", seats)
    return job.run(players, executor, progress, threads, parts)
