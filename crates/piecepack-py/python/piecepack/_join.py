"""Playing a seat at a server's table."""

import json
from copy import deepcopy
from typing import Any

import numpy as np

from . import _seat
from ._connection import Connection, Table
from ._native import Error, load, new, position_of


def join(link: str, policy: _seat.Player, *, retry_seconds: float = 600) -> Table:
    """Plays the seat of a link to the end of its game, and gives the last table object.

    `policy` is a function of a view and the legal actions, as in `playtest`. A server that cannot
    be reached is tried for `retry_seconds`, and then `ConnectionError` is raised. It is raised at
    once if waiting cannot help, as with a bad certificate or a redirect to another site.
    """
    if not callable(policy):
        raise TypeError(f"`policy` is a function, not {type(policy).__name__}")
    server = Connection(link, retry_seconds)
    table = server.read()
    while table.get("winners") is None:
        table = server.play(table, _choose(policy, table)) if table["legal"] else server.wait()
    return table


def _choose(policy: _seat.Player, table: Table) -> str:
    encoding = new(table["game"], 0).encoding
    if table.get("encoding_version") != encoding.version:
        theirs = table.get("encoding_version", "none")
        raise Error(f"the server's encoding is {theirs}, but this package's is {encoding.version}")
    observation = np.array(table["observation"], np.float32)
    mask = np.zeros(len(encoding.actions), np.bool_)
    mask[table["legal_indices"]] = True
    return _seat.asking(policy, table["game"])(_OfTable(table), observation, mask, table["legal"])


class _OfTable:
    def __init__(self, table: Table) -> None:
        self._table = table

    def view(self) -> dict[str, Any]:
        return dict(deepcopy(self._table["view"]))

    def choose(self, bot: str) -> str:
        table = self._table
        game = load(position_of(table["game"], json.dumps(table), table["seat"]))
        # A secret pick may be made before those of earlier seats, which cannot bear on it.
        while game.to_act != table["seat"]:
            game.play(game.legal()[0])
        return game.choose(bot)
