"""The view that a function in a seat is given."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ._native import Error


class Adviser(Protocol):
    """What a function may ask about one decision."""

    def view(self) -> dict[str, Any]:
        """The seat's view."""

    def choose(self, bot: str, /) -> str:
        """What a bot would do."""


class View(dict[str, Any]):
    """The dict of `Game.view`, as a function in a playtest is given it."""

    observation: NDArray[np.float32]
    """The same as `Game.observation`, for a trained model."""
    mask: NDArray[np.bool_]
    """The same as `Game.mask`."""
    _adviser: Adviser | None = None

    def choose(self, bot: str = "greedy") -> str:
        """The action that a bot would take in this seat, from what the seat knows.

        It works until the function answers, and not on a copy of the view.
        """
        if self._adviser is None:
            raise Error("only the view that a function was given can ask a bot, not a copy")
        return self._adviser.choose(bot)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_adviser"}


class _Unread(View):
    """Fills itself in at its first use as a dict, and becomes a plain `View`."""

    _adviser: Adviser

    def _fill(self) -> None:
        dict.update(self, self._adviser.view())
        dict.pop(self, _NOTICE, None)
        self.__class__ = View  # type: ignore[assignment]


def _filling(name: str) -> Callable[..., Any]:
    def method(*arguments: Any, **keywords: Any) -> Any:
        for argument in arguments:
            if isinstance(argument, _Unread):
                argument._fill()
        return getattr(View, name)(*arguments, **keywords)

    return method


_READERS = """contains delitem eq getitem ior iter len ne or reduce_ex repr reversed ror setitem"""
_METHODS = """clear copy get items keys pop popitem setdefault update values"""
for _name in [f"__{word}__" for word in _READERS.split()] + _METHODS.split():
    setattr(_Unread, _name, _filling(_name))

# Compiled code may read a dict without its methods. It finds this, and fails on it, not an empty view.
_NOTICE = "pass dict(view) to code that reads a dict without calling its methods"
_PLACEHOLDER = {_NOTICE: NotImplemented}


def unread(adviser: Adviser, observation: NDArray[np.float32], mask: NDArray[np.bool_]) -> View:
    """A view whose dict costs nothing unless it is used."""
    view = _Unread(_PLACEHOLDER)
    view._adviser, view.observation, view.mask = adviser, observation, mask
    return view
