"""Importing this registers each game with OpenSpiel, where players count from 0.

>>> import pyspiel, piecepack.open_spiel
>>> game = pyspiel.load_game("choosy_sushi(players=3)")
>>> game.new_initial_state().is_chance_node()
True

The parameters are the game's options, with dotted keys, and `step_limit`. A game that reaches
that many steps ends as a draw.
"""

import base64
import json
import pickle
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _limit
from ._native import GAMES, Encoding, IllegalAction, Node, OptionError, load, new

try:
    import pyspiel
except ModuleNotFoundError as error:
    message = f"piecepack.open_spiel needs the extra `open-spiel`: {error}"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["Game", "State"]


class Game(pyspiel.Game):
    """A game under its options. Get one from `pyspiel.load_game`."""

    _name: ClassVar[str]
    _type: ClassVar[Any]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        options = dict(params or {})
        self._step_limit = _limit.checked(options.pop("step_limit", _limit.STEP_LIMIT))
        game = new(self._name, 0, **options)
        self._rules, self._encoding = game.rules, game.encoding
        self._actions, self._outcomes = game.encoding.actions, game.encoding.outcomes
        self._root = Node(game.record()).root()
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self._actions),
            max_chance_outcomes=len(self._outcomes),
            num_players=game.players,
            min_utility=-1 / max(game.players - 1, 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self._step_limit,
        )
        super().__init__(self._type, info, params or {})

    def new_initial_state(self, text: str | None = None) -> "State":
        """The position before the first chance step, or the one at which a record's text ends.

        Either way its history is empty. Raises `RecordError`, or `OptionError` if the record is of
        another game or has other options.
        """
        if text is None:
            return State(self)
        position = Node(text).position()
        given = load(position, 0)
        if given.name != self._name:
            raise OptionError(f"the record is of {given.name}, not {self._name}")
        own = dict(_flat(self._rules))
        for key, value in _flat(given.rules):
            if value != own[key]:
                raise OptionError(f"the record has `{key}` {value!r}, but this game {own[key]!r}")
        return State(self, Node(position))

    def max_chance_nodes_in_history(self) -> int:
        """The step limit, which counts chance too."""
        return self._step_limit

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """An observer of one player's knowledge, of its secrets or of what is public; or `None`."""
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        if not kind.public_info:
            return _Secrets() if is_private and not kind.perfect_recall else None
        return _Observer(self._encoding, is_private, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self.get_type().short_name, self.get_parameters())


class State(pyspiel.State):
    """A position. `str` draws it with every secret, as OpenSpiel expects."""

    def __init__(self, game: Game, root: Node | None = None) -> None:
        super().__init__(game)
        self._node = root or game._root.root()
        self._choices = len(game._actions)
        self._step_limit = game._step_limit
        # For each viewer: how many steps it has been told of, and the telling.
        self._logs: dict[int | None, tuple[int, str]] = {}

    def current_player(self) -> int:
        """The seat to act less 1, or OpenSpiel's number for chance or for the end."""
        seat = self._node.to_act()
        if seat is None or self._node.step() >= self._step_limit:
            return _TERMINAL
        return seat - 1 if seat else _CHANCE

    def is_terminal(self) -> bool:
        """Whether the game is over, or at its step limit."""
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        """As `piecepack.Game.rewards`."""
        return self._node.rewards()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each outcome of a chance node, with its exact chance."""
        weighted = self._node.weighted_indices() if self.current_player() == _CHANCE else []
        total = sum(weight for _, weight in weighted)
        return [(index - self._choices, weight / total) for index, weight in weighted]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A state with the same information state for this player, as `piecepack.Game.sample`."""
        seat = player + 1
        node = self._node.sample(seat, int(sampler() * 2**53))
        # Only reading a state's text gives it a history without playing each step through Python.
        text = f"history={node.history(self._choices)}\nmove_number={node.step()}\n{_NO_ATTRIBUTES}"
        state: State = self.get_game().deserialize_state(text)
        state.__dict__.update(self.__dict__, _node=node, _logs={})
        if seat in self._logs:
            state._logs[seat] = self._logs[seat]
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return [index for index, _ in self._node.weighted_indices()]

    def _apply_action(self, action: int) -> None:
        player = self.current_player()
        if player == _TERMINAL:
            raise IllegalAction("the game is over")
        game: Game = self.get_game()
        if not 0 <= action < len(game._outcomes if player == _CHANCE else game._actions):
            raise IllegalAction(f"no action has the index {action}")
        self._node.play(action + self._choices if player == _CHANCE else action)

    def _action_to_string(self, player: int, action: int) -> str:
        game: Game = self.get_game()
        words = game._outcomes if player == _CHANCE else game._actions
        if not 0 <= action < len(words):
            raise IllegalAction(f"no action has the index {action}")
        return words[action]

    def _log(self, seat: int | None) -> str:
        told, text = self._logs.get(seat) or (0, self._first_view(seat))
        text += self._node.log(seat, told)
        self._logs[seat] = self._node.step(), text
        return text

    def _first_view(self, seat: int | None) -> str:
        """A line with what the seat knew before the first step, unless that is the usual start."""
        game: Game = self.get_game()
        view = self._node.root().view(seat)
        return "" if view == game._root.view(seat) else view + "\n"

    def __str__(self) -> str:
        return str(self._node)


class _Observer:
    """An observation is the view, as JSON and as an array. An information state is the whole log."""

    def __init__(self, encoding: Encoding, is_private: bool, recalls: bool) -> None:
        self._is_private, self._recalls = is_private, recalls
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}
        if not recalls:
            self.tensor = np.zeros(encoding.observation_size, np.float32)
            for name, (where, shape) in encoding.layout.items():
                self.dict[name] = self.tensor[where].reshape(shape)

    def set_from(self, state: State, player: int) -> None:
        """Fills `tensor` and `dict`, of which an information state has neither."""
        if self.tensor is not None:
            state._node.observe(self._seat(player), self.tensor)

    def string_from(self, state: State, player: int) -> str:
        """The view or the log, as text."""
        seat = self._seat(player)
        if self._recalls:
            return (f"Seat {seat}\n" if seat else "") + state._log(seat)
        return state._node.view(seat)

    def _seat(self, player: int) -> int | None:
        return player + 1 if self._is_private else None


class _Secrets:
    """Where a player's view differs from a spectator's, as text only."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, NDArray[np.float32]] = {}

    def set_from(self, state: State, player: int) -> None:
        """There is no array to fill."""

    def string_from(self, state: State, player: int) -> str:
        own, public = (json.loads(state._node.view(seat)) for seat in (player + 1, None))
        return json.dumps(_difference(own, public))


def _difference(own: Any, public: Any) -> Any:
    if isinstance(own, list) and isinstance(public, list):
        own, public = dict(enumerate(own)), dict(enumerate(public))
    if not (isinstance(own, dict) and isinstance(public, dict)):
        return own
    differing = (key for key in own if own[key] != public.get(key))
    return {key: _difference(own[key], public.get(key)) for key in differing}


_NO_ATTRIBUTES = "__dict__=" + base64.b64encode(pickle.dumps({})).decode()
_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def _load(name: str, params: dict[str, Any]) -> Any:
    """Unpickling this imports the module, and so registers the games."""
    return pyspiel.load_game(name, params)


def _flat(options: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each option, under its dotted key."""
    for key, value in options.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _can_seat(name: str, players: int) -> bool:
    try:
        return new(name, 0, players=players).players == players
    except OptionError:
        return False


def _register(name: str) -> type[Game]:
    kinds, counts = pyspiel.GameType, [count for count in range(1, 7) if _can_seat(name, count)]
    # OpenSpiel's parameters cannot be lists, so such options keep their defaults.
    defaults = {key: it for key, it in _flat(new(name, 0).rules) if not isinstance(it, list)}
    game_type = pyspiel.GameType(
        short_name=name.replace("-", "_"),
        long_name=name.replace("-", " ").title(),
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(counts),
        min_num_players=min(counts),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=dict(defaults, step_limit=_limit.STEP_LIMIT),
    )
    game = type("Game", (Game,), {"_name": name, "_type": game_type})
    pyspiel.register_game(game_type, game)
    return game


_REGISTERED = [_register(name) for name in GAMES]
