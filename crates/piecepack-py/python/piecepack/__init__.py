"""Choosy Sushi and Under the Cupboard, to play, search, learn and playtest.

>>> import piecepack
>>> game = piecepack.new("choosy-sushi", seed=1, players=3)
>>> game.play("start 12")
>>> while game.to_act:
...     game.play(game.choose("greedy"))
>>> len(game.winners)
1

`piecepack.gymnasium`, `piecepack.vector`, `piecepack.pettingzoo` and `piecepack.open_spiel` have environments.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import vector
from ._job import Interrupted
from ._join import join
from ._limit import STEP_LIMIT
from ._native import (
    GAMES,
    Board,
    BotError,
    Encoding,
    Error,
    Game,
    IllegalAction,
    OptionError,
    RecordError,
    SeatError,
    __version__,
    load,
    new,
)
from ._playtest import playtest
from ._search import exploits, tune
from ._view import View

__all__ = [
    "GAMES",
    "STEP_LIMIT",
    "Board",
    "BotError",
    "Encoding",
    "Error",
    "Game",
    "IllegalAction",
    "Interrupted",
    "OptionError",
    "RecordError",
    "SeatError",
    "View",
    "__version__",
    "exploits",
    "join",
    "load",
    "new",
    "playtest",
    "tune",
    "vector",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import open_spiel as open_spiel
    from . import pettingzoo as pettingzoo
else:

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> ModuleType:
        """Imports a module that needs an extra only once it is used."""
        if name in ("gymnasium", "open_spiel", "pettingzoo"):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
