"""Playtests."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, Final, Literal

from ._job import FileName, Job, Playtest
from ._native import OptionError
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
    position: str | None = None,
    checkpoint: FileName | None = None,
    on_fault: Literal["stop", "forfeit"] = "stop",
    html: FileName | None = None,
    csv: FileName | None = None,
    progress: bool | None = None,
    threads: int | None = None,
    parts: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays `games` games in each trial, and gives the dict of `piecepack playtest --json`.

    Each of `seats` is a bot's spec, such as "greedy", or a function of `(view, legal)` that
    returns one of `legal`, or its index. They sit in every arrangement in turn. With no `seats`,
    a panel of several kinds of player plays. `games` is 10,000 by default. Options are keywords.

    `vary={"cash": [20, 100]}` makes a trial of each combination of values, and `rank` names the
    measure to rank them by. In place of `seats`, `ladder` lists players from the weakest up, and
    sets each against the one before it; `True` stands for our own levels.

    With a `position`, which is a record's text, every game goes on from its end. `checkpoint` names
    a file that keeps the finished games, so that the same call goes on from there.

    `html` and `csv` name files, for the report as a page and for a row a game. `progress` counts
    games on standard error, by default only if that is a terminal.

    With an `executor`, the games go to it in `parts` tasks of one thread each. The result is the
    same as with none, if each function's answer depends only on its arguments. A task that is
    lost is sent again, and if the executor breaks, this process plays the rest.

    With none, bots use `threads` threads, by default every core. Functions are called on this
    thread, one game after another.

    A function that raises an exception or gives no legal action loses that game if `on_fault` is
    "forfeit". Otherwise the call raises `BotError`, and Ctrl-C raises `Interrupted`. Either has the
    earlier games in its `report`, if there were any.
    """
    if rank is not None and not vary:
        raise OptionError("`rank` needs `vary`")
    if on_fault not in ("stop", "forfeit"):
        raise OptionError(f'`on_fault` must be "stop" or "forfeit", not {on_fault!r}')
    if not isinstance(rank, str | None):
        raise TypeError(f"`rank` is a measure's name, not {type(rank).__name__}")
    if position is not None and not (isinstance(position, str) and "\n" in position):
        raise TypeError("`position` is a record's text, such as `game.position(seat)`, not a path")
    is_ladder = ladder is not False and ladder is not None
    if is_ladder and (seats is not None or vary):
        raise OptionError("`ladder` cannot be used with `seats` or `vary`")
    if is_ladder:
        players = listed("ladder", _LADDER if isinstance(ladder, bool) else ladder)
    else:
        players = [] if seats is None else listed("seats", seats)
    values = spelled("vary", {} if vary is None else vary)
    goal = Playtest(is_ladder, values, rank, position, on_fault == "forfeit", checkpoint, csv)
    job = Job(game, options, games, seed, html, goal)
    return job.run(players, executor, progress, threads, parts)
