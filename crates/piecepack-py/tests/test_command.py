"""The package and the command give the same answers."""

import json
import os
import subprocess

import pytest
from playing import midway

import piecepack

pytestmark = pytest.mark.skipif("PIECEPACK" not in os.environ, reason="PIECEPACK names no command")


def command(line, folder):
    words = [os.environ["PIECEPACK"], *line.split(), "--json"]
    return json.loads(subprocess.check_output(words, cwd=folder))


@pytest.mark.parametrize("name", piecepack.GAMES)
def test_a_playtest(name, tmp_path):
    report = piecepack.playtest(name, ["greedy", "easy"], games=20)
    line = f"playtest {name} --seats greedy,easy --games 20 --seed {report['seed']}"
    assert report == command(line, tmp_path)
    assert report == piecepack.playtest(name, ["greedy", "easy"], 20, report["seed"])


def test_advice_and_what_a_seat_knows(table, tmp_path):
    game, bot = midway(table), "search:iterations=20"
    (tmp_path / "a.game").write_text(game.record())
    assert game.advise(bot, seed=5) == command(f"advise a.game --bot {bot} --seed 5", tmp_path)
    seen = command("replay a.game --as 2", tmp_path)
    own = {"view": game.view(2), "log": game.log(2), "rules": game.rules, "step": game.step}
    assert own == {key: seen[key] for key in own}
