"""Importing this registers each game with Gymnasium, as one seat against opponents.

>>> import gymnasium, piecepack.gymnasium
>>> env = gymnasium.make("piecepack/UnderTheCupboard-v1", opponents="easy", reward="score")
>>> observation, info = env.reset(seed=1)
>>> observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())

`gymnasium.make_vec` takes the same arguments, and plays the opponents of all its games at a call.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _limit, _seat
from ._environment import action_array, check_render_mode, ids, refuse_seed
from ._native import MOST_SLOTS, MOST_THREADS, Episodes, Game, IllegalAction, OptionError

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ModuleNotFoundError as error:
    message = f"piecepack.gymnasium needs the extra `gymnasium`: {error}"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["Env", "VectorEnv"]

_Opponent = str | _seat.Player
_Observation = NDArray[np.float32]
_Info = dict[str, Any]


@dataclass
class _Plan:
    """An environment's arguments, as the compiled part takes them."""

    game: str
    options: dict[str, Any]
    position: str | None
    seat: int | None
    opponents: list[str | Callable[[Game], str]]
    rewards_score: bool
    step_limit: int
    decision_limit: int | None


class _Slots:
    """Some episodes, with their spaces. Every array has a row for each."""

    def __init__(
        self,
        game: str,
        size: int = 1,
        threads: int = 1,
        decision_limit: int | None = None,
        /,
        *,
        opponents: _Opponent | Sequence[_Opponent] = "greedy",
        reward: Literal["win", "score"] = "win",
        seat: int | None = None,
        position: str | None = None,
        step_limit: int = _limit.STEP_LIMIT,
        **options: Any,
    ) -> None:
        if reward not in ("win", "score"):
            raise OptionError(f'`reward` must be "win" or "score", not {reward!r}')
        refuse_seed(options)
        if not isinstance(position, str | None):
            raise TypeError("`position` is a record's text, such as `game.position(seat)`")
        if position is not None and options:
            raise OptionError(f"a position has its own options, so leave out `{min(options)}`")
        given = [opponents] if isinstance(opponents, str) or callable(opponents) else opponents
        rivals = [_seat.asked_of_game(one, game) for one in _seat.listed("opponents", given)]
        if not rivals:
            raise OptionError("`opponents` is empty")
        limit = _limit.checked(step_limit)
        plan = _Plan(
            game, options, position, seat, rivals, reward == "score", limit, decision_limit
        )
        self.episodes, self._size, self._can_step = Episodes(plan, size, threads), size, False

        first = self.game()
        if len(rivals) not in (1, first.players - 1):
            wanted = f"1 or {first.players - 1}"
            raise OptionError(f"with {first.players} players, give {wanted} `opponents`")
        self._players, self._choices = first.players, len(first.encoding.actions)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self._choices)
        self.observation_space = spaces.Box(0, 1, (first.encoding.observation_size,), np.float32)

    def game(self) -> Game:
        game = self.episodes.game()
        assert game is not None
        return game

    def masks(self) -> NDArray[np.bool_]:
        return self.episodes.masks().reshape(self._size, -1)

    def seed(self, dice: np.random.Generator, start: int, stop: int) -> None:
        """Draws the next episodes of the slots from `start` to before `stop`.

        It leaves `dice` just before a number that picks the next seat. So the seat moves round,
        and yet the generator's state alone decides what comes.
        """
        seed = int(dice.integers(2**63))
        self.episodes.seed(seed, start, stop)
        wanted = (self.episodes.first_seat(seed) + 1) % self._players
        state = dice.bit_generator.state
        while self.episodes.first_seat(int(dice.integers(2**63))) != wanted:
            state = dice.bit_generator.state
        dice.bit_generator.state = state

    def reset(self) -> tuple[_Observation, _Info]:
        self._can_step = False
        seen, *_, seats = self.episodes.reset()
        self._can_step = True
        return seen.reshape(self._size, -1), {"action_mask": self.masks(), "seat": seats}

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, _Info]:
        if not self._can_step:
            raise IllegalAction("call `reset` first")
        actions = action_array(actions, self._size)
        if (unknown := actions[(actions < 0) | (actions >= self._choices)]).size:
            raise IllegalAction(f"no action has the index {unknown[0]}")
        # If an opponent fails, only some slots have moved, and their rewards are lost.
        self._can_step = False
        seen, rewards, over, cut, illegal, seats = self.episodes.step(actions.astype(np.int64))
        self._can_step = True
        info = {"action_mask": self.masks(), "seat": seats, "illegal": illegal}
        return seen.reshape(self._size, -1), rewards, over, cut, info


class Env(gymnasium.Env[_Observation, np.int64]):
    """One seat of a game. Get one from `gymnasium.make`; the game's options are keywords too.

    Args:
        opponents: A bot's spec or a function as in `piecepack.playtest`, or a list with one for
            each other seat, from the learner's left.
        reward: "win" for `Game.rewards` at the end. "score" adds each change in the seat's score.
        seat: The learner's. By default it moves round, one seat an episode.
        position: The text of a record, at whose end each episode starts, with new dice.
        step_limit: The steps of all seats and of chance after which an episode is truncated.

    Forced steps play themselves. An action outside the mask ends the episode with a reward of -1,
    and with "score" the seat loses its whole score too. Each episode is drawn from `np_random`.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **arguments: Any) -> None:
        # Stable-Baselines3 asks every environment for pictures, whether or not it will use them.
        render_mode = None if render_mode == "rgb_array" else render_mode
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self._slots, self._seat = _Slots(game, **arguments), 1
        self.action_space = self._slots.action_space
        self.observation_space = self._slots.observation_space

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, with every secret."""
        return self._slots.game()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        mask: NDArray[np.bool_] = self._slots.masks()[0]
        return mask

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Observation, _Info]:
        """Starts a game, and plays up to the seat's first choice. `options` is ignored."""
        super().reset(seed=seed)
        self._slots.seed(self.np_random, 0, 1)
        seen, info = self._slots.reset()
        return seen[0], self._told(info)

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        """Plays an action index, and then the opponents up to the seat's next choice."""
        if self._slots.episodes.is_done():
            raise IllegalAction("no episode is under way; call `reset`")
        seen, reward, over, cut, info = self._slots.step(np.array([operator.index(action)]))
        return seen[0], float(reward[0]), bool(over[0]), bool(cut[0]), self._told(info)

    def render(self) -> Any:
        """The board as the learner sees it: printed in the mode "human", and otherwise returned."""
        board = str(self.game.board(self._seat))
        return print(board) if self.render_mode == "human" else board

    def _told(self, info: _Info) -> _Info:
        own = {key: rows[0] if rows.ndim > 1 else rows[0].item() for key, rows in info.items()}
        self._seat = own["seat"]
        if self.render_mode == "human":
            self.render()
        return own


class VectorEnv(gymnasium.vector.VectorEnv[_Observation, NDArray[np.int64], NDArray[Any]]):
    """Many of `Env`, with the same arguments. Get one from `gymnasium.make_vec`.

    The step after an episode's last ignores that action, and starts the next episode.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        threads: int = 1,
        max_episode_steps: int | None = None,
        render_mode: None = None,
        **arguments: Any,
    ) -> None:
        if render_mode is not None:
            raise OptionError("a vector environment has no `render_mode`")
        self.num_envs = _limit.within("num_envs", num_envs, MOST_SLOTS)
        threads = _limit.within("threads", threads, MOST_THREADS)
        if max_episode_steps is not None:
            max_episode_steps = _limit.within("max_episode_steps", max_episode_steps, 2**31)
        self._slots = _Slots(game, self.num_envs, threads, max_episode_steps, **arguments)
        # The `np_random` that was last drawn from, and the generators of a list of seeds.
        self._dice: np.random.Generator | None = None
        self._own_dice: dict[int, np.random.Generator] = {}
        self._has_ended = np.zeros(self.num_envs, np.bool_)
        self.single_action_space = self._slots.action_space
        self.single_observation_space = self._slots.observation_space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each environment."""
        return self._slots.masks()

    def reset(
        self, *, seed: int | Iterable[int | None] | None = None, options: _Info | None = None
    ) -> tuple[_Observation, _Info]:
        """Starts a game in every environment.

        With a list of seeds, each environment plays the episodes of an `Env` with its seed.
        """
        if "reset_mask" in (options or {}):
            raise OptionError("`reset_mask` is not offered: each episode restarts by itself")
        given = {}
        if isinstance(seed, Iterable):
            seeds = list(seed)
            if len(seeds) != self.num_envs:
                raise OptionError(f"give one `seed` or {self.num_envs}, not {len(seeds)}")
            for slot, one in enumerate(seeds):
                if one is not None:
                    given[slot], _ = seeding.np_random(operator.index(one))
        elif seed is not None:
            super().reset(seed=operator.index(seed))
        self._seed_all()
        self._own_dice |= given
        self._seed_own(range(self.num_envs))
        self._has_ended.fill(False)
        seen, info = self._slots.reset()
        return seen, self._flagged(info)

    def step(self, actions: ArrayLike) -> tuple[_Observation, Any, Any, Any, _Info]:
        """Plays an action index in each environment, and then the opponents."""
        if self.np_random is not self._dice:
            self._seed_all()
        self._seed_own(np.flatnonzero(self._has_ended).tolist())
        self._has_ended.fill(False)
        seen, rewards, over, cut, info = self._slots.step(actions)
        self._has_ended = over | cut
        return seen, rewards, over, cut, self._flagged(info)

    def _seed_all(self) -> None:
        if self.np_random is not self._dice:
            self._dice, self._own_dice = self.np_random, {}
        self._slots.seed(self.np_random, 0, self.num_envs)

    def _seed_own(self, slots: Iterable[int]) -> None:
        for slot in self._own_dice.keys() & slots:
            self._slots.seed(self._own_dice[slot], slot, slot + 1)

    def _flagged(self, info: _Info) -> _Info:
        """Gymnasium's wrappers expect each key to come with which environments have it."""
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


for _id, _name in ids().items():
    gymnasium.register(
        _id, f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv", kwargs={"game": _name}
    )
