"""The example Breakthrough against OpenSpiel's, move for move."""

import json
import os
import random
import subprocess
from pathlib import Path

import pyspiel
import pytest


@pytest.mark.skipif("PIECEPACK" not in os.environ, reason="needs the built example")
@pytest.mark.parametrize("seed", range(100))
def test_a_random_game_has_openspiels_moves_and_winner(seed, tmp_path):
    state = pyspiel.load_game("breakthrough(rows=6,columns=6)").new_initial_state()
    rng, steps, expected = random.Random(seed), [], []
    while not state.is_terminal():
        texts = {state.action_to_string(action): action for action in state.legal_actions()}
        moves = {f"move {text[:2]} {text[2:4]}": action for text, action in texts.items()}
        # Half of the games capture when they can, so that some end with the last coin.
        captures = [move for move, text in zip(moves, texts, strict=True) if "*" in text]
        move = rng.choice(captures if captures and seed % 2 else list(moves))
        expected.append((state.current_player() + 1, sorted(moves), None))
        steps.append(f"{state.current_player() + 1} {move}\n")
        state.apply_action(moves[move])
    expected.append((None, [], [state.returns().index(1) + 1]))

    record = tmp_path / "random.game"
    record.write_text('format = 1\ngame = "breakthrough"\n---\n' + "".join(steps))
    program = Path(os.environ["PIECEPACK"]).parent / "examples" / "breakthrough"
    trace = subprocess.check_output([program, "replay", record, "--trace"]).splitlines()
    lines = map(json.loads, trace)
    assert [(at["to_act"], sorted(at["legal"]), at.get("winners")) for at in lines] == expected
