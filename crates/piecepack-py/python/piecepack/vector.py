"""Thousands of games at a call, on numpy arrays.

>>> from piecepack.vector import Batch
>>> batch = Batch("under-the-cupboard", size=64, seed=1)
>>> step = batch.reset()
>>> step = batch.step(batch.choose("random"))
>>> step.mask.shape
(64, 785)
"""

import operator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _limit
from ._native import Encoding, Game, IllegalAction, OptionError, Slots

__all__ = ["Batch", "Step"]


class Step(NamedTuple):
    """Each slot after a step. The arrays are new, so they may be kept."""

    observation: NDArray[np.float32]
    mask: NDArray[np.bool_]
    to_act: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observation: NDArray[np.float32]


for _field, _meaning in {
    "observation": "(size, observation_size): what the seat to act knows, perhaps of a new game.",
    "mask": "(size, actions): which actions that seat may take.",
    "to_act": "(size,): that seat, from 1.",
    "rewards": "(size, players): `Game.rewards` of a game that has just ended. Column 0 is seat 1.",
    "terminated": "(size,): whether a game has just ended by its rules.",
    "truncated": "(size,): whether the step limit has just cut it off.",
    "final_observation": "(finished, players, observation_size): each seat's last observation, in "
    "each slot that is terminated or truncated, in the order of the slots.",
}.items():
    getattr(Step, _field).__doc__ = _meaning


class Batch:
    """`size` slots, each of which plays one game after another. Options are keywords.

    A slot's games depend only on `seed`, its number and its actions. A game is cut off at its
    first decision after `step_limit` steps. A copy or a pickle goes on identically.
    """

    def __init__(
        self,
        game: str,
        size: int,
        seed: int | None = None,
        *,
        step_limit: int = _limit.STEP_LIMIT,
        **options: Any,
    ) -> None:
        self._step_limit = _limit.checked(step_limit)
        self._slots = Slots(game, options, size, seed, self._step_limit)
        self._size, self._is_new = operator.index(size), True
        self._first = self._slots.game(0)

    @property
    def size(self) -> int:
        """How many slots there are."""
        return self._size

    @property
    def players(self) -> int:
        """How many seats play each game."""
        return self._first.players

    @property
    def encoding(self) -> Encoding:
        """What the action indices and observation arrays mean."""
        return self._first.encoding

    def reset(self, seed: int | None = None) -> Step:
        """Starts a new game in every slot. With a seed, the batch is as a new one with that seed."""
        if seed is not None:
            name, options = self._first.name, self._first.rules
            self._slots = Slots(name, options, self.size, seed, self._step_limit)
        elif not self._is_new:
            self._slots.restart()
        return self._step(None)

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action index in each slot, for its seat to act.

        Raises `IllegalAction`, which names the first slot at fault. No slot has then changed.
        """
        indices = np.asarray(actions)
        if indices.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {indices.dtype}")
        if indices.shape != (self.size,):
            raise IllegalAction(f"actions must have the shape ({self.size},), not {indices.shape}")
        return self._step(np.require(indices, np.int64, ["C", "A"]))

    def choose(self, bot: str = "greedy", where: ArrayLike | None = None) -> NDArray[np.int64]:
        """`Game.choose` in each slot, as indices. Where `where` is false, the index is -1."""
        wanted = None if where is None else np.asarray(where)
        if wanted is not None and wanted.dtype != np.bool_:
            raise TypeError(f"`where` must be a flag for each slot, not {wanted.dtype}")
        if wanted is not None and wanted.shape != (self.size,):
            raise OptionError(f"`where` must have the shape ({self.size},), not {wanted.shape}")
        return self._slots.choose(bot, wanted)

    def game(self, slot: int) -> Game:
        """A copy of the game in a slot. Slots count from 0, as the arrays' rows do."""
        if not -self.size <= slot < self.size:
            raise IndexError(f"the slots are 0 to {self.size - 1}, not {slot}")
        return self._slots.game(range(self.size)[slot])

    def _step(self, actions: NDArray[np.int64] | None) -> Step:
        seen, mask, to_act, rewards, terminated, truncated, final = self._slots.step(actions)
        self._is_new = False
        seen = seen.reshape(self.size, -1)
        return Step(
            seen,
            mask.reshape(self.size, -1),
            to_act,
            rewards.reshape(self.size, -1),
            terminated,
            truncated,
            final.reshape(-1, self.players, seen.shape[1]),
        )

    def __getstate__(self) -> dict[str, Any]:
        made = {"game": self._first.name, "size": self.size, "step_limit": self._step_limit}
        arguments = made | {"rules": self._first.rules}
        return {"arguments": arguments, "slots": self._slots.store(), "is_new": self._is_new}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Batch.__init__(self, **state["arguments"])
        self._slots.restore(state["slots"])
        self._is_new = state["is_new"]

    def __repr__(self) -> str:
        return f"<Batch of {self.size} games of {self._first.name}>"
