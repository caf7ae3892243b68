"""A function as a seat in a playtest."""

import inspect
import operator
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._native import Game, OptionError, name_of, new
from ._view import Adviser, View, unread

Player = Callable[[View, list[str]], str | SupportsIndex]
Named = str | tuple[str, Player]
NativeSeat = str | tuple[str, Callable[..., str]]


def listed(name: str, seats: Sequence[str | Player]) -> list[str | Player]:
    """Checks the argument with this name."""
    if isinstance(seats, str):
        raise TypeError(f'`{name}` is a list, such as ["greedy", "random"]')
    seats = list(seats)
    if not seats:
        raise OptionError(f"`{name}` is empty")
    for seat in seats:
        if not (isinstance(seat, str) or callable(seat)):
            raise TypeError(f"a seat is a bot's spec or a function, not {type(seat).__name__}")
    return seats


def named(seats: Sequence[str | Player]) -> list[Named]:
    """Each function under a name that no other player has, since a report goes by names."""
    taken = {name_of(seat) for seat in seats if isinstance(seat, str)}
    names: dict[object, str] = {}

    def name(seat: Player) -> str:
        # Each look at a method makes a new object.
        key = (id(seat.__self__), seat.__func__) if inspect.ismethod(seat) else id(seat)
        if key not in names:
            own = str(getattr(seat, "__name__", type(seat).__name__))
            spellings = chain([own], (f"{own} {number}" for number in count(2)))
            names[key] = next(it for it in spellings if it not in taken)
            taken.add(names[key])
        return names[key]

    return [seat if isinstance(seat, str) else (name(seat), seat) for seat in seats]


def native(seats: list[Named], game: str) -> list[NativeSeat]:
    """The seats as the compiled part takes them."""
    return [it if isinstance(it, str) else (it[0], asking(it[1], game)) for it in seats]


def asked_of_game(seat: str | Player, name: str) -> str | Callable[[Game], str]:
    """A bot's spec as it is, and a function as one that is shown only what the seat to act knows."""
    if isinstance(seat, str):
        return seat
    ask = asking(seat, name)

    def choose(game: Game) -> str:
        return ask(_OfGame(game), game.observation(game.to_act), game.mask(), game.legal())

    return choose


class _OfGame:
    def __init__(self, game: Game) -> None:
        self._game = game

    def view(self) -> dict[str, Any]:
        return self._game.view(self._game.to_act)

    def choose(self, bot: str) -> str:
        return self._game.choose(bot)


def asking(seat: Player, game: str) -> Callable[..., str]:
    """Gives `seat` a `View`, and its answer in notation."""
    words = _actions(game)

    def ask(
        adviser: Adviser,
        observation: NDArray[np.float32],
        mask: NDArray[np.bool_],
        legal: list[str],
    ) -> str:
        action = seat(unread(adviser, observation, mask), legal)
        if isinstance(action, str):
            return action
        if not hasattr(action, "__index__"):
            raise TypeError(f"an action is a string or an integer, not {type(action).__name__}")
        if not 0 <= operator.index(action) < len(words):
            raise IndexError(f"no action has the index {action}")
        return words[action]

    return ask


@cache
def _actions(game: str) -> tuple[str, ...]:
    return new(game, 0).encoding.actions
