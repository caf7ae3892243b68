"""A function as a seat in a playtest."""

import json
import operator
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._native import Error, Game, new


class View(dict[str, Any]):
    """The dict of `Game.view`, as a function in a playtest is given it."""

    observation: NDArray[np.float32]
    """The same as `Game.observation`, for a trained model."""
    mask: NDArray[np.bool_]
    """The same as `Game.mask`."""
    _adviser: Callable[[str], str] | None = None

    def choose(self, bot: str = "greedy") -> str:
        """The action that a bot would take in this seat, from what the seat knows.

        It works until the function answers, and not on a copy of the view.
        """
        if self._adviser is None:
            raise Error("only the view that a function was given can ask a bot, not a copy")
        return self._adviser(bot)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_adviser"}


Player = Callable[[View, list[str]], str | SupportsIndex]
NativeSeat = str | tuple[str, Callable[..., str]]


def listed(name: str, seats: Sequence[str | Player]) -> list[str | Player]:
    """Checks the argument with this name."""
    if isinstance(seats, str):
        raise TypeError(f'`{name}` is a list, such as ["greedy", "random"]')
    seats = list(seats)
    for seat in seats:
        if not (isinstance(seat, str) or callable(seat)):
            raise TypeError(f"a seat is a bot's spec or a function, not {type(seat).__name__}")
    return seats


def native(seat: str | Player, game: str) -> NativeSeat:
    """The seat as the compiled part takes it."""
    if isinstance(seat, str):
        return seat
    return getattr(seat, "__name__", type(seat).__name__), asking(seat, game)


def asked_of_game(seat: str | Player, name: str) -> str | Callable[[Game], str]:
    """A bot's spec as it is, and a function as one that is shown only what the seat to act knows."""
    if isinstance(seat, str):
        return seat
    ask = asking(seat, name)

    def choose(game: Game) -> str:
        view, observation = game.view(game.to_act), game.observation(game.to_act)
        return ask(json.dumps(view), observation, game.legal(), lambda bot: game.choose(bot))

    return choose


def asking(seat: Player, game: str) -> Callable[..., str]:
    """Gives `seat` a `View`, and its answer in notation."""
    words, indices = _actions(game)

    def ask(
        text: str, observation: NDArray[np.float32], legal: list[str], adviser: Callable[[str], str]
    ) -> str:
        view = View(json.loads(text))
        view.observation, view.mask = observation, np.zeros(len(words), np.bool_)
        view.mask[[indices[word] for word in legal]] = True
        view._adviser = adviser
        action = seat(view, legal)
        if isinstance(action, str):
            return action
        if not isinstance(action, SupportsIndex):
            raise TypeError(f"an action is a string or an integer, not {type(action).__name__}")
        if not 0 <= operator.index(action) < len(words):
            raise IndexError(f"no action has the index {action}")
        return words[action]

    return ask


@cache
def _actions(game: str) -> tuple[tuple[str, ...], dict[str, int]]:
    words = new(game, 0).encoding.actions
    return words, {word: index for index, word in enumerate(words)}
