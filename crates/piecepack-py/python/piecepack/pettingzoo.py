"""A PettingZoo environment, in which the agents `seat_1`, `seat_2`… take turns.

>>> import piecepack
>>> env = piecepack.pettingzoo.env("under-the-cupboard", players=3)
>>> env.reset(seed=1)
>>> for agent in env.agent_iter():
...     seen, reward, terminated, truncated, _ = env.last()
...     done = terminated or truncated
...     env.step(None if done else env.action_space(agent).sample(seen["action_mask"]))
"""

import operator
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _limit
from ._environment import check_render_mode, ids, refuse_seed
from ._native import Game, IllegalAction, SeatError, new

try:
    import pettingzoo
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    message = f"piecepack.pettingzoo needs the extra `pettingzoo`: {error}"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["Env", "env"]


class Env(AECEnv):
    """An observation is a dict of `observation` and `action_mask`. Rewards come at the end.

    An illegal action raises `IllegalAction` and changes nothing.
    """

    game: Game
    """The game since the last `reset`, with every secret."""

    np_random: np.random.Generator | None = None
    """If you set it, each `reset` draws its seed from it, until one is given a seed."""

    def __init__(
        self,
        game: str,
        *,
        step_limit: int = _limit.STEP_LIMIT,
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        check_render_mode(render_mode)
        refuse_seed(options)
        self.game = new(game, None, **options)
        self.step_limit = _limit.checked(step_limit)
        self.max_cycles = (
            None if max_cycles is None else _limit.within("max_cycles", max_cycles, 2**31)
        )
        self.render_mode = render_mode
        self._options = self.game.rules
        self._seeds = random.Random()

        encoding = self.game.encoding
        self.metadata = {
            "name": f"{self.game.name.replace('-', '_')}_v{encoding.version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self._seats = {f"seat_{seat}": seat for seat in range(1, self.game.players + 1)}
        self.possible_agents = list(self._seats)
        actions, size = len(encoding.actions), encoding.observation_size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }
        self.state_space = spaces.Box(0, 1, (self.game.players * size,), np.float32)
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """The indices of `game.encoding.actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game of `piecepack.new` with this seed, from which later resets follow.

        `options` is ignored: the game's are fixed, since they decide the spaces.
        """
        if seed is not None:
            own = seed
        elif self.np_random is not None:
            own = int(self.np_random.integers(2**63))
        else:
            own = self._seeds.getrandbits(64)
        self.game = new(self.game.name, own, **self._options)
        if seed is not None:
            self._seeds.seed(operator.index(seed))
            self.np_random = None
        self._decisions = 0
        self.agents: list[str] = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = f"seat_{self.game.to_act}"

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What the agent knows. Its mask is empty unless it is to act."""
        if agent not in self._seats:
            raise SeatError(f"the agents are {', '.join(self._seats)}, not {agent!r}")
        mask = self.game.mask().view(np.int8)
        if agent not in self.agents or self._is_done(agent) or agent != self.agent_selection:
            mask.fill(0)
        return {"observation": self.game.observation(self._seats[agent]), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, one after another. It holds their secrets, so it is for critics."""
        return np.concatenate([self.game.observation(seat) for seat in self._seats.values()])

    def step(self, action: int | None) -> None:
        """Plays for `agent_selection`. Once the game is over, each agent steps with `None`."""
        if not self.agents:
            raise IllegalAction("every agent has finished; call `reset`")
        if self._is_done(self.agent_selection):
            if action is not None:
                raise IllegalAction("the game is over, so the only action is `None`")
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalAction(f"{self.agent_selection} is to act, so `None` is no action")
        self.game.play(action)
        self._decisions += 1
        if self.game.to_act is None:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, self.game.rewards, strict=True))
            self._accumulate_rewards()
        else:
            self.agent_selection = f"seat_{self.game.to_act}"
            cycles = self._decisions // self.game.players
            if self.game.step >= self.step_limit or cycles == self.max_cycles:
                self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as a spectator sees it: printed in the mode "human", and otherwise returned."""
        if self.render_mode == "human":
            print(self.game)
            return None
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""

    def _is_done(self, agent: str) -> bool:
        return self.terminations[agent] or self.truncations[agent]


def env(
    game: str,
    *,
    step_limit: int = _limit.STEP_LIMIT,
    max_cycles: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> Env:
    """An environment for a game. Options are keywords, such as `players=3`.

    A game is truncated at its first decision after `step_limit` steps, chance included, or after
    `max_cycles` times as many decisions as it has players.
    """
    return Env(
        game, step_limit=step_limit, max_cycles=max_cycles, render_mode=render_mode, **options
    )


# Older releases of PettingZoo have no registry.
if hasattr(pettingzoo, "register"):
    for _id, _name in ids().items():
        pettingzoo.register("aec", _id, f"{__name__}:Env", kwargs={"game": _name})
