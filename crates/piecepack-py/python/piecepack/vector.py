"""Thousands of games at a call, on numpy arrays.

>>> from piecepack.vector import Batch
>>> batch = Batch("under-the-cupboard", size=64, seed=1)
>>> step = batch.reset()
>>> step = batch.step(batch.choose("random"))
>>> step.mask.shape
(64, 785)
"""

import operator
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _limit
from ._environment import action_array
from ._native import MOST_THREADS, Encoding, Error, Game, OptionError, Slots

__all__ = ["Batch", "Step"]


class Step(NamedTuple):
    """Each slot after a step. Unless `out` was given, the arrays are new, and may be kept."""

    observation: NDArray[Any]
    mask: NDArray[np.bool_]
    to_act: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observation: NDArray[Any]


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


class _Alone:
    """A lock that refuses a second thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        if not self._lock.acquire(False):
            raise Error("another thread is using this batch; give each its own")

    def __exit__(self, *_: object) -> None:
        self._lock.release()


class Batch:
    """`size` slots, each of which plays one game after another. Options are keywords.

    A slot's games depend only on `seed`, its number and its actions. A game is cut off at its
    first decision after `step_limit` steps. A copy or a pickle goes on identically.

    `threads` share the slots, and change no result. `dtype` is that of the observations: float32,
    float16, or uint8, in which 255 stands for 1.
    """

    def __init__(
        self,
        game: str,
        size: int,
        seed: int | None = None,
        *,
        step_limit: int = _limit.STEP_LIMIT,
        threads: int = 1,
        dtype: DTypeLike = np.float32,
        **options: Any,
    ) -> None:
        self._step_limit, self._dtype = _limit.checked(step_limit), np.dtype(dtype)
        if self._dtype not in (np.float32, np.float16, np.uint8):
            raise OptionError(f"`dtype` must be float32, float16 or uint8, not {self._dtype}")
        self._threads = _limit.within("threads", threads, MOST_THREADS)
        self._slots = Slots(game, options, size, seed, self._step_limit, self._threads)
        self._size, self._is_new, self._alone = operator.index(size), True, _Alone()
        self._first = self._slots.game(0)
        self._forms: list[tuple[str, tuple[int, int], np.dtype[Any]]] = [
            ("observation", (self.size, self.encoding.observation_size), self._dtype),
            ("mask", (self.size, len(self.encoding.actions)), np.dtype(bool)),
        ]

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

    def reset(self, seed: int | None = None, *, out: Step | None = None) -> Step:
        """Starts a new game in every slot. With a seed, the batch is as a new one with that seed."""
        arrays = self._arrays(out)
        with self._alone:
            if seed is not None:
                name, options = self._first.name, self._first.rules
                self._slots = Slots(name, options, self.size, seed, self._step_limit, self._threads)
            elif not self._is_new:
                self._slots.restart()
        return self._step(None, *arrays)

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Plays an action index in each slot, for its seat to act.

        With `out`, its `observation` and `mask` are overwritten and given back, which is quicker.
        Raises `IllegalAction`, which names the first slot at fault. No slot has then changed.
        """
        indices = action_array(actions, self.size)
        return self._step(indices.astype(np.int64), *self._arrays(out))

    def choose(self, bot: str = "greedy", where: ArrayLike | None = None) -> NDArray[np.int64]:
        """`Game.choose` in each slot, as indices. Where `where` is false, the index is -1."""
        wanted = None if where is None else np.asarray(where)
        if wanted is not None and wanted.dtype != np.bool_:
            raise TypeError(f"`where` must be a flag for each slot, not {wanted.dtype}")
        if wanted is not None and wanted.shape != (self.size,):
            raise OptionError(f"`where` must have the shape ({self.size},), not {wanted.shape}")
        with self._alone:
            return self._slots.choose(bot, wanted)

    def game(self, slot: int) -> Game:
        """A copy of the game in a slot. Slots count from 0, as the arrays' rows do."""
        if not -self.size <= slot < self.size:
            raise IndexError(f"the slots are 0 to {self.size - 1}, not {slot}")
        with self._alone:
            return self._slots.game(range(self.size)[slot])

    def _arrays(self, out: Step | None) -> list[NDArray[Any]]:
        """An observation and a mask to overwrite."""
        if out is None:
            return [np.empty(shape, dtype) for _, shape, dtype in self._forms]
        if not isinstance(out, Step):
            raise TypeError(f"`out` is an earlier `Step`, not {type(out).__name__}")
        arrays = [out.observation, out.mask]
        for array, (name, shape, dtype) in zip(arrays, self._forms, strict=True):
            if not (array.shape == shape and array.dtype == dtype and array.flags.carray):
                wanted = f"a writable, contiguous array of {dtype} with the shape {shape}"
                raise OptionError(f"`out.{name}` must be {wanted}")
        return arrays

    def _step(
        self, actions: NDArray[np.int64] | None, seen: NDArray[Any], mask: NDArray[Any]
    ) -> Step:
        with self._alone:
            to_act, rewards, terminated, truncated, final = self._slots.step(actions, seen, mask)
        self._is_new = False
        rewards, final = (
            rewards.reshape(self.size, -1),
            final.reshape(-1, self.players, seen.shape[1]),
        )
        return Step(seen, mask, to_act, rewards, terminated, truncated, final)

    def __getstate__(self) -> dict[str, Any]:
        made = {"game": self._first.name, "size": self.size, "step_limit": self._step_limit}
        arguments = made | {
            "threads": self._threads,
            "dtype": self._dtype,
            "rules": self._first.rules,
        }
        with self._alone:
            return {"arguments": arguments, "slots": self._slots.store(), "is_new": self._is_new}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Batch.__init__(self, **state["arguments"])
        self._slots.restore(state["slots"])
        self._is_new = state["is_new"]

    def __repr__(self) -> str:
        return f"<Batch of {self.size} games of {self._first.name}>"
