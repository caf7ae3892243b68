"""The package and the command give the same answers."""

import json
import os
import signal
import subprocess
import sys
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


def test_a_position_and_a_checkpoint(tmp_path):
    position = midway(("under-the-cupboard", {"players": 2})).position(1)
    (tmp_path / "a.game").write_text(position)
    line = "playtest under-the-cupboard --seats easy,greedy --games 9 --seed 3 --from a.game"
    expected = command(f"{line} --checkpoint theirs", tmp_path)
    for kept in ["ours", "ours", "theirs"]:
        how = {"position": position, "checkpoint": tmp_path / kept}
        assert piecepack.playtest("under-the-cupboard", ["easy", "greedy"], 9, 3, **how) == expected


# Takes the last legal action, until the file `count` has grown to `limit` bytes.
PROGRAM = """
import json, os, signal, sys, time
limit, trouble = int(sys.argv[1]), sys.argv[2]
for line in sys.stdin:
    legal = json.loads(line).get("legal")
    if not legal:
        continue
    with open("count", "a") as count:
        count.write(".")
    is_due = os.path.getsize("count") == limit
    if is_due and trouble == "stop":
        os.kill(int(open("pid").read()), signal.SIGINT)
        time.sleep(60)
    print("fly" if is_due else legal[-1], flush=True)
"""

JOBS = {
    "playtest": ("--seats BOT,easy --games 40", ["html", "csv"]),
    "tune": ("--seats BOT,easy --games 300 --try cash=5..50 --want steps<150", ["html", "out"]),
    "exploits": ("--bot BOT --games 300", ["html"]),
}


@pytest.mark.parametrize("trouble", ["fail", "stop"])
@pytest.mark.parametrize("job", JOBS)
def test_a_job_that_ends_early_at_the_same_decision(job, trouble, tmp_path):
    limit, (flags, files) = 3000 if job == "exploits" else 400, JOBS[job]
    (tmp_path / "bot.py").write_text(PROGRAM)
    bot = f"cmd:{sys.executable} -S bot.py {limit} {trouble}"
    words = [os.environ["PIECEPACK"], job, "under-the-cupboard"]
    words += [word.replace("BOT", bot) for word in flags.split()]
    words += ["--seed", "3", "--threads", "1", "--json", "--set", "players=2", "--set", "rounds=1"]
    words += [f"--{kind}={kind}" for kind in files]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE) as child:
        (tmp_path / "pid").write_text(str(child.pid))
        expected = json.load(child.stdout)
    assert child.returncode == (130 if trouble == "stop" else 1)
    assert 0 < expected["games"] < int(flags.split()[3])

    asked = []

    def twin(_, legal):
        asked.append(legal)
        if len(asked) == limit and trouble == "stop":
            signal.raise_signal(signal.SIGINT)
        return "fly" if len(asked) == limit else legal[-1]

    twin.__name__ = bot
    how = {kind: tmp_path / f"own-{kind}" for kind in files}
    how |= {"games": int(flags.split()[3]), "seed": 3, "players": 2, "rounds": 1}
    how |= {"bot": twin} if job == "exploits" else {"seats": [twin, "easy"]}
    how |= {"try_": {"cash": range(5, 51)}, "want": "steps<150"} if job == "tune" else {}
    with pytest.raises(piecepack.Interrupted if trouble == "stop" else piecepack.BotError) as end:
        getattr(piecepack, job)("under-the-cupboard", **how)
    assert end.value.report == expected
    for kind in files:
        assert how[kind].read_bytes() == (tmp_path / kind).read_bytes()


def test_a_forfeit_loses_only_its_game():
    def fails_in_seat_1(view, legal):
        return "fly" if view["viewer"] == 1 else legal[-1]

    seats = [fails_in_seat_1, "random"]
    report = piecepack.playtest("under-the-cupboard", seats, 10, 1, on_fault="forfeit")
    assert (report["games"], report["trials"][0]["forfeits"]) == (10, 5)


def test_advice_and_what_a_seat_knows(table, tmp_path):
    game, bot = midway(table), "search:iterations=20"
    (tmp_path / "a.game").write_text(game.record())
    assert game.advise(bot, seed=5) == command(f"advise a.game --bot {bot} --seed 5", tmp_path)
    seen = command("replay a.game --as 2", tmp_path)
    own = {"view": game.view(2), "log": game.log(2), "rules": game.rules, "step": game.step}
    assert own == {key: seen[key] for key in own}
