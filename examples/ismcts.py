"""OpenSpiel's information-set tree search plays our games: python examples/ismcts.py

It judges by random rollouts, which suit Under the Cupboard. In Choosy Sushi they hardly ever end
within the step limit, so there it plays legally but blindly, and draws.
"""

import argparse

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import piecepack.open_spiel  # noqa: F401  (It registers the games.)


def main() -> None:
    """Seats the search against a random player, in each seat in turn."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="under_the_cupboard", help="or choosy_sushi")
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--simulations", type=int, default=30, help="for each decision")
    parser.add_argument("--step-limit", type=int, default=600)
    arguments = parser.parse_args()

    game = pyspiel.load_game(arguments.game, {"players": 2, "step_limit": arguments.step_limit})
    dice = np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=dice)
    search = ismcts.ISMCTSBot(game, rollouts, 1.0, arguments.simulations, random_state=dice)
    for number in range(arguments.games):
        player, state = number % 2, game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(dice.choice(outcomes, p=chances))
            elif state.current_player() == player:
                state.apply_action(search.step(state))
            else:
                state.apply_action(dice.choice(state.legal_actions()))
        result = {1: "won", 0: "drew", -1: "lost"}[state.returns()[player]]
        print(f"As player {player}, the search {result}.", flush=True)


if __name__ == "__main__":
    main()
