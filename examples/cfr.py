"""OpenSpiel's CFR solves the last contest of a game of Under the Cupboard: python examples/cfr.py

It then says how much a best response gains against our bots there. No solver can walk the visit
that follows, whose tiles alone can be laid in 9 billion ways. So the tree stops where the Guest is
known, and each such leaf is worth what `greedy` makes of it in many games.
"""

import argparse
import json
from collections import Counter, defaultdict
from functools import cache
from typing import Any

import pyspiel

import piecepack
import piecepack.open_spiel

POSITION = """\
format = 2
game = "under-the-cupboard"

[rules]
players = 2

[position]
phase = "picking"
round = 4
will = 9
flipped = "1 1 1 1 1 1 1 1 2 2 2 2 2 2 3 3 3 3"
hands = ["2 5 9", "3 6 12"]
winnings = ["4 red 2 elephants", "3 yellow 1 elephant"]
---
"""


class Tree:
    """The contest in Gambit's format, which OpenSpiel's C++ solvers read and walk quickly."""

    def __init__(self, playouts: int) -> None:
        self.lines = ['EFG 2 R "The last contest" { "1" "2" }']
        self.records: dict[str, str] = {}
        """For each information state, by its name in the tree, a record that ends in it."""
        self._numbers: dict[int, dict[str, int]] = defaultdict(dict)
        self._worth = cache(lambda position: worth(position, playouts))
        game = pyspiel.load_game("under_the_cupboard(players=2)")
        self._walk(game.new_initial_state(POSITION), POSITION)

    def _walk(self, state: Any, record: str) -> None:
        view, player = json.loads(state.observation_string(0)), state.current_player()
        if view["guest"] is not None:
            # The shields that were turned up no longer matter, and nor do the seeds.
            lines = piecepack.load(record, 0).position(1).splitlines(keepends=True)
            value = self._worth("".join(line for line in lines if not line.startswith("flipped")))
            self.lines.append(f't "" {len(self.lines)} "" {{ {value} {-value} }}')
            return
        words = {action: state.action_to_string(action) for action in state.legal_actions()}
        # Each player numbers its own information states, and chance its nodes.
        numbers = self._numbers[player]
        key = record if state.is_chance_node() else state.information_state_string()
        number = numbers.setdefault(key, len(numbers) + 1)
        if state.is_chance_node():
            choices = " ".join(f'"{words[it]}" {chance}' for it, chance in state.chance_outcomes())
            self.lines.append(f'c "" {number} "" {{ {choices} }} 0')
        else:
            name, choices = f"{player}:{number}", " ".join(f'"{word}"' for word in words.values())
            self.records.setdefault(name, record)
            self.lines.append(f'p "" {player + 1} {number} "{name}" {{ {choices} }} 0')
        actor = "*" if state.is_chance_node() else player + 1
        for action, word in words.items():
            self._walk(state.child(action), f"{record}{actor} {word}\n")


def worth(position: str, playouts: int) -> float:
    """Seat 1's mean reward, from -1 to 1, when `greedy` plays the game out."""
    total = 0.0
    for seed in range(playouts):
        game = piecepack.load(position, seed)
        while game.to_act:
            game.play(game.choose("greedy"))
        total += game.rewards[0]
    return total / playouts


def policy_of(bot: str, game: Any, tree: Tree, samples: int) -> Any:
    """How often the bot takes each action, in each information state."""
    table, states = {}, [game.new_initial_state()]
    for state in states:
        states += map(state.child, state.legal_actions())
        if state.is_player_node() and (key := state.information_state_string()) not in table:
            record = tree.records[key.rsplit("-", 1)[1]]
            counts = Counter(piecepack.load(record, seed).choose(bot) for seed in range(samples))
            actions = state.legal_actions()
            table[key] = [(it, counts[state.action_to_string(it)] / samples) for it in actions]
    return pyspiel.TabularPolicy(table)


def main() -> None:
    """Prints each policy's exploitability, in points of the chance of winning."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["random", "easy", "greedy", "search"])
    parser.add_argument("--playouts", type=int, default=2000, help="for each leaf")
    parser.add_argument("--samples", type=int, default=40, help="of each choice of each bot")
    arguments = parser.parse_args()

    tree = Tree(arguments.playouts)
    game = pyspiel.load_efg_game("\n".join(tree.lines))
    print(f"{len(tree.lines) - 1:,} nodes, and {len(tree.records)} information states.")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(500):
        solver.evaluate_and_update_policy()
    policies = {bot: policy_of(bot, game, tree, arguments.samples) for bot in arguments.bots}
    for name, policy in {"CFR+": solver.average_policy(), **policies}.items():
        # Rewards span 2, so a point of the chance of winning is worth 0.02.
        print(f"{name}: {pyspiel.exploitability(game, policy) / 0.02:.1f} points")


if __name__ == "__main__":
    main()
