"""Our games beside OpenSpiel's, in turn. Prints the figures of docs/performance.md."""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
import pyspiel
from open_spiel.python import observation

import piecepack
from piecepack.vector import Batch

# Does a little work, and gives how many decisions or steps that was.
Work = Callable[[], int]


def hearts(observes: bool, as_list: bool = False) -> Work:
    """Hearts has only the tensor of its information state, so that is its observation. It comes
    as a list, as OpenSpiel's `rl_environment` fetches it, or far quicker into an observer's array."""
    game, dice = pyspiel.load_game("hearts"), random.Random(1)
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if observes and (player := state.current_player()) >= 0:
                decisions += 1
                if as_list:
                    state.information_state_tensor(player)
                else:
                    observer.set_from(state, player)
                state.legal_actions_mask()
            # Its chance outcomes are equally likely, so this is the quickest way to deal.
            state.apply_action(dice.choice(state.legal_actions()))
        return decisions if observes else int(state.move_number())

    return play


def single(name: str, observes: bool) -> Work:
    dice = random.Random(1)

    def play() -> int:
        game, decisions = piecepack.new(name, dice.getrandbits(64)), 0
        while (seat := game.to_act) and decisions < piecepack.STEP_LIMIT:
            decisions += 1
            if observes:
                game.observation(seat)
                game.mask()
            game.play(dice.choice(game.legal_indices()))
        return decisions

    return play


def batch(
    name: str, dtype: str = "float32", reuses: bool = False, threads: int = 1, size: int = 1024
) -> Work:
    games = Batch(name, size, seed=1, dtype=dtype, threads=threads)
    out = games.reset() if reuses else None

    def play() -> int:
        return len(games.step(games.choose("random"), out=out).mask)

    # Spread the slots over all the phases of a game.
    for _ in range(1000):
        play()
    return play


def native(name: str) -> Work:
    """OpenSpiel's C++ loop, with its C++ random bots."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = iter(range(2**31))

    def play() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return int(state.move_number())

    return play


def playouts(name: str) -> Work:
    seats, seeds = ["random"] * piecepack.new(name).players, iter(range(2**31))
    run = partial(piecepack.playtest, name, seats, threads=1)
    games = max(1, int(2e6 * 10 / run(10, 0)["steps"]))
    return lambda: int(run(games, next(seeds))["steps"])


def rate(work: Work, seconds: float) -> float:
    start, count = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < seconds:
        count += work()
    return count / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.3, help="how long a turn is")
    arguments = parser.parse_args()

    def in_turn(*works: Work) -> list[list[float]]:
        return [[rate(work, arguments.seconds) for work in works] for _ in range(arguments.turns)]

    print("| game | counted | thousands a second | `hearts`, lists | `hearts`, observer |")
    print("| --- | --- | ---: | ---: | ---: |")
    for name in piecepack.GAMES:
        for label, ours, observes in [
            ("moves of one game", single(name, False), False),
            ("decisions of one game", single(name, True), True),
            ("decisions of a `Batch`", batch(name), True),
            ("the same, as `uint8` into `out`", batch(name, "uint8", reuses=True), True),
        ]:
            theirs = [hearts(True, True), hearts(True)] if observes else [hearts(False)]
            own, *others = np.transpose(in_turn(ours, *theirs)) / 1000
            cells = [f"{np.median(other):,.0f} ({np.median(own / other):.1f}×)" for other in others]
            cells *= 2 // len(cells)  # With no observation, the two ways are one.
            print(f"| {name} | {label} | {np.median(own):,.0f} | {' | '.join(cells)} |", flush=True)

    print("\n| game | slots | one thread | two threads |\n| --- | ---: | ---: | ---: |")
    for name, size in product(piecepack.GAMES, (1024, 4096)):
        works = (batch(name, "uint8", True, threads, size) for threads in (1, 2))
        one, two = np.transpose(in_turn(*works)) / 1000
        rates = f"{np.median(one):,.0f} | {np.median(two):,.0f} ({np.median(two / one):.2f}×)"
        print(f"| {name} | {size:,} | {rates} |", flush=True)

    rollouts = {f"OpenSpiel's `{name}`": native(name) for name in ("pig", "hearts", "backgammon")}
    rollouts |= {f"{name}, as a playtest": playouts(name) for name in piecepack.GAMES}
    print("\n| native random playouts | million steps a second |\n| --- | ---: |")
    for label, steps in zip(rollouts, np.median(in_turn(*rollouts.values()), axis=0), strict=True):
        print(f"| {label} | {steps / 1e6:.3g} |")


if __name__ == "__main__":
    main()
