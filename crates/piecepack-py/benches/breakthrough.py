"""Races our engine and search against OpenSpiel's C++, at Breakthrough on 6 by 6 cells.

cargo build --release --example breakthrough
python crates/piecepack-py/benches/breakthrough.py target/release/examples/breakthrough

Given `--bot MS` in place of the program, it is OpenSpiel's MCTS as a `cmd:` bot.
"""

import json
import shlex
import statistics
import subprocess
import sys
import time
from typing import Any

import pyspiel

GAME = pyspiel.load_game("breakthrough(rows=6,columns=6)")
GAMES = 200
MILLISECONDS = 10
# Of 0.5, 1 and 2, this won the most for OpenSpiel at that time for a move.
EXPLORATION = 1.0


def notation(state: Any, action: int) -> str:
    """OpenSpiel writes `a5b4`, with a star after a capture."""
    text: str = state.action_to_string(action)
    return f"move {text[:2]} {text[2:4]}"


def be_the_bot(milliseconds: float) -> None:
    """Follows the log of each line, and answers with what MCTS, with its solver, finds in time."""
    seed = time.time_ns() % 2**31
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        GAME, rollouts, EXPLORATION, 10**9, 1000, True, seed, False,
        max_wall_clock_time=milliseconds / 1000,
    )  # fmt: skip
    state = GAME.new_initial_state()
    for line in sys.stdin:
        for told in json.loads(line)["log"]:
            actions = {notation(state, action): action for action in state.legal_actions()}
            state.apply_action(actions[told["event"].split(" ", 1)[1]])
        print(notation(state, bot.step(state)), flush=True)


def playtest(program: str, seats: str, games: int) -> tuple[dict[str, Any], float]:
    """The report, and the seconds that the whole process took."""
    flags = ["--seats", seats, "--games", str(games), "--seed", "1", "--threads", "1", "--json"]
    start = time.perf_counter()
    report = subprocess.check_output([program, "playtest", "breakthrough", *flags])
    return json.loads(report), time.perf_counter() - start


def their_steps_a_second(steps_a_game: float) -> float:
    """The quicker of two C++ loops: the rollouts of its MCTS, and games among its random bots."""
    games, start = 20_000, time.perf_counter()
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    # One simulation is one call to the evaluator.
    pyspiel.MCTSBot(GAME, evaluator, 1, 1, 1000, False, 1, False).mcts_search(
        GAME.new_initial_state()
    )
    middle = time.perf_counter()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    for seed in range(games):
        pyspiel.evaluate_bots(GAME.new_initial_state(), bots, seed)
    return games * steps_a_game / min(middle - start, time.perf_counter() - middle)


def race(program: str) -> None:
    """Each figure is the median of five runs, taken in turn."""
    speeds = []
    for _ in range(5):
        report, seconds = playtest(program, "random,random", 1_000_000)
        speeds.append(
            (report["steps"] / seconds, their_steps_a_second(report["steps"] / 1_000_000))
        )
    ours, theirs = (statistics.median(column) / 1e6 for column in zip(*speeds, strict=True))
    print(f"million random steps a second: ours {ours:.1f}, OpenSpiel's {theirs:.2f}")
    print(f"ratio: {ours / theirs:.1f}")

    rival = shlex.join([sys.executable, __file__, "--bot", str(MILLISECONDS)])
    report, _ = playtest(program, f"search:ms={MILLISECONDS},cmd:{rival}", GAMES)
    print(f"search won {report['wins'][0]:.0f} of {GAMES} games, at {MILLISECONDS} ms a move each")


if __name__ == "__main__":
    if sys.argv[1] == "--bot":
        be_the_bot(float(sys.argv[2]))
    else:
        race(sys.argv[1])
