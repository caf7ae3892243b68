"""The package and the command give the same answers."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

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


@pytest.mark.parametrize(
    ("line", "how", "files"),
    [
        (
            (
                "playtest --seats easy,random --games 9 --vary cash=5,50 --vary stacks=any,even"
                " --rank=-steps"
            ),
            {
                "seats": ["easy", "random"],
                "games": 9,
                "vary": {"cash": [5, 50], "stacks": ["any", "even"]},
                "rank": "-steps",
            },
            ["html", "csv"],
        ),
        (
            "playtest --ladder random,easy,greedy --games 9 --set rounds=2",
            {"ladder": ["random", "easy", "greedy"], "games": 9, "rounds": 2},
            ["html", "csv"],
        ),
        (
            "playtest --ladder --games 1 --set rounds=1 --set players=2",
            {"ladder": True, "games": 1, "rounds": 1, "players": 2},
            [],
        ),
        (
            "exploits --bot easy --games 1500 --set players=2 --set rounds=2",
            {"bot": "easy", "games": 1500, "players": 2, "rounds": 2},
            ["html"],
        ),
        (
            (
                "tune --seats easy,easy --games 900 --set cash=30 --try rounds=1..4"
                " --try stacks=any,even --want steps<150"
            ),
            {
                "seats": ["easy", "easy"],
                "games": 900,
                "cash": 30,
                "try_": {"rounds": range(1, 5), "stacks": ["any", "even"]},
                "want": ["steps<150"],
            },
            ["html", "out"],
        ),
    ],
    ids=["vary", "ladder", "levels", "exploits", "tune"],
)
def test_the_lab_and_its_files_with_an_executor_or_none(line, how, files, tmp_path):
    name, flags = line.split(" ", 1)
    flags += "".join(f" --{kind} {kind}" for kind in files)
    expected = command(f"{name} under-the-cupboard {flags} --seed 3", tmp_path)
    with ThreadPoolExecutor(2) as pool:
        for number, executor in enumerate([None, pool]):
            own = {kind: tmp_path / f"{kind}{number}" for kind in files}
            call = getattr(piecepack, name)
            assert call("under-the-cupboard", seed=3, executor=executor, **how, **own) == expected
            for kind in files:
                assert own[kind].read_bytes() == (tmp_path / kind).read_bytes()


def test_advice_and_what_a_seat_knows(table, tmp_path):
    game, bot = midway(table), "search:iterations=20"
    (tmp_path / "a.game").write_text(game.record())
    assert game.advise(bot, seed=5) == command(f"advise a.game --bot {bot} --seed 5", tmp_path)
    seen = command("replay a.game --as 2", tmp_path)
    own = {"view": game.view(2), "log": game.log(2), "rules": game.rules, "step": game.step}
    assert own == {key: seen[key] for key in own}
