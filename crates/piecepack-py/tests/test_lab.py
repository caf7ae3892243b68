"""Comparisons, searches and their files. test_command.py checks their results."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from distributed import Client
from playing import never_passes

import piecepack

GAME = "under-the-cupboard"
PAIR = ["random", "random"]

playtest = partial(piecepack.playtest, GAME, games=6, seed=1)
exploits = partial(piecepack.exploits, GAME, games=400, seed=1, players=2, rounds=1)
tune = partial(
    piecepack.tune,
    GAME,
    seats=PAIR,
    games=900,
    seed=1,
    try_={"rounds": range(1, 5)},
    want="steps<150",
)
CALLS = [partial(playtest, PAIR), exploits, tune]
NAMES = ["playtest", "exploits", "tune"]


def labels(report):
    return [trial["label"] for trial in report["trials"]]


def test_values_of_every_type_can_be_varied():
    soup = {"name": 'Soup, "hot"', "items": ["onion", "head"], "bonus": 5}
    vary = {"points": {"item": np.array([1, 2])}, "stacks": ["even"], "combos": [[soup]]}
    rules = [trial["setup"]["rules"] for trial in playtest(PAIR, vary=vary)["trials"]]
    found = [(each["points"]["item"], each["stacks"], each["combos"]) for each in rules]
    assert found == [(1, "even", [soup]), (2, "even", [soup])]
    flags = {"repeat_repair": [True, False]}
    report = piecepack.playtest("choosy-sushi", ["greedy"] * 2, 1, vary=flags)
    assert labels(report) == ["repeat_repair=true", "repeat_repair=false"]


def test_a_function_may_be_a_rung_or_fill_tables_of_any_size():
    report = playtest(ladder=["random", never_passes, "greedy"])
    assert labels(report) == ["never_passes against random", "greedy against never_passes"]
    report = playtest([never_passes] * 2, vary={"players": range(2, 4)})
    assert [len(trial["seats"]) for trial in report["trials"]] == [2, 3]


def test_dask_gives_what_one_process_does(tmp_path):
    calls = [partial(playtest, [never_passes, "easy"], vary={"cash": [20, 100]}), exploits, tune]
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        for call in calls:
            assert call(executor=client.get_executor(), parts=4) == call()


class Failing(ThreadPoolExecutor):
    """Raises `error` in place of taking its fourth task."""

    def __init__(self, error):
        super().__init__(1)
        self.error, self.sent = error, 0

    def submit(self, *task):
        self.sent += 1
        if self.sent == 4:
            raise self.error
        return super().submit(*task)


def test_a_search_goes_on_here_once_its_executor_breaks():
    with Failing(RuntimeError()) as pool, pytest.warns(UserWarning, match="broke") as warned:
        assert tune(executor=pool, parts=2) == tune()
    assert ([warning.filename for warning in warned], pool.sent) == ([__file__], 4)


@pytest.mark.parametrize("search", [exploits, tune], ids=NAMES[1:])
def test_a_stopped_search_reports_what_it_has(search, tmp_path):
    with Failing(KeyboardInterrupt()) as pool, pytest.raises(piecepack.Interrupted) as stop:
        search(executor=pool, parts=3, html=tmp_path / "page.html")
    assert stop.value.report["stopped"]
    assert 0 < stop.value.report["games"] < search()["games"]
    assert "stopped" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize("call", CALLS, ids=NAMES)
def test_progress_is_counted_and_wiped_but_not_in_a_log(call, capsys):
    quiet = call()
    assert capsys.readouterr().err == ""
    assert call(progress=True) == quiet
    *_, last, blank, end = capsys.readouterr().err.split("\r")
    assert last.endswith(f" of {call.keywords['games']} games")
    assert (blank, end) == (" " * len(last), "")


def test_a_failure_leaves_older_files_as_they_were(tmp_path):
    files = {"html": tmp_path / "old.html", "csv": tmp_path / "new.csv"}
    playtest(PAIR, html=files["html"])
    old = files["html"].read_text("utf-8")
    with pytest.raises(piecepack.BotError):
        playtest([lambda *_: "fly", "random"], **files)
    assert {file.name: file.read_text("utf-8") for file in tmp_path.iterdir()} == {"old.html": old}


def test_two_functions_of_one_name_are_two_players():
    report = playtest([lambda _, legal: legal[0], lambda _, legal: legal[-1]])
    assert len(set(report["trials"][0]["seats"])) == 2


@pytest.mark.parametrize("spec", ["greedy:slips=0", " Normal"])
def test_a_function_with_a_bots_name_is_not_that_bot(spec):
    def greedy(_, legal):
        return legal[0]

    assert playtest([spec, greedy])["wins"] == playtest(["greedy", lambda _, it: it[0]])["wins"]


def test_rows_sent_to_standard_output_are_added_to_a_log(tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    code = f"import piecepack; piecepack.playtest({GAME!r}, {PAIR}, 3, csv='/dev/stdout')"
    with log.open("a") as out:
        subprocess.run([sys.executable, "-c", code], stdout=out, check=True)
    lines = log.read_text().splitlines()
    assert (lines[0], len(lines)) == ("earlier", 5)


def test_files_are_checked_before_the_first_game(tmp_path):
    seats = [lambda *_: pytest.fail("a game was played"), "random"]
    with pytest.raises(FileNotFoundError, match="page.html"):
        playtest(seats, html=tmp_path / "nowhere" / "page.html")
    with pytest.raises(piecepack.OptionError, match="named twice"):
        playtest(seats, html=tmp_path / "same", csv=str(tmp_path / "same"))
    with pytest.raises(piecepack.OptionError, match="order_gap"):
        playtest(seats, vary={"cash": [1, 2]}, rank="gap")


@pytest.mark.parametrize(
    ("call", "how", "error", "cause"),
    [
        (playtest, {"ladder": ["easy"]}, piecepack.OptionError, "two bots"),
        (playtest, {"ladder": "easy,hard"}, TypeError, "`ladder` is a list"),
        (playtest, {"ladder": True, "seats": PAIR}, piecepack.OptionError, "`seats`"),
        (CALLS[0], {"rank": "steps"}, piecepack.OptionError, "needs `vary`"),
        (CALLS[0], {"vary": ["cash=1,2"]}, TypeError, "a dict of lists"),
        (CALLS[0], {"vary": {"cash": "1,2"}}, TypeError, "a list or a range"),
        (CALLS[0], {"vary": {"cash": []}}, piecepack.OptionError, "no values"),
        (CALLS[0], {"vary": {"cash": [None]}}, TypeError, "NoneType"),
        (CALLS[0], {"vary": {"cash": [5, 501]}}, piecepack.OptionError, "0 to 500"),
        (CALLS[0], {"vary": {"cash": range(300)}}, piecepack.OptionError, "256 trials"),
        (CALLS[0], {"vary": {"cash": range(10**12)}}, piecepack.OptionError, "too many"),
        (
            playtest,
            {"seats": ["easy", "random"], "vary": {"players": [2, 3]}},
            piecepack.OptionError,
            "the same bot",
        ),
        (playtest, {"seats": ["never:fly+greedy", "random"]}, piecepack.BotError, "fly"),
        (exploits, {"bot": "gredy"}, piecepack.BotError, "`greedy`"),
        (CALLS[0], {"on_fault": "skip"}, piecepack.OptionError, "`on_fault`"),
        (CALLS[0], {"position": "game = 1\n"}, piecepack.RecordError, "`position`"),
        (CALLS[0], {"position": "mine.game"}, TypeError, "not a path"),
        (CALLS[0], {"csv": 3}, TypeError, "`csv` is a file's name"),
        (tune, {"want": [3]}, TypeError, "`want` is a wish"),
        (exploits, {"games": 0}, piecepack.OptionError, "`games`"),
        (tune, {"try_": {}}, piecepack.OptionError, "no option"),
        (tune, {"try_": {"csah": [1]}}, piecepack.OptionError, "`cash`"),
        (tune, {"want": []}, piecepack.OptionError, "no wish"),
        (tune, {"want": "gap<1"}, piecepack.OptionError, "order_gap"),
    ],
)
def test_bad_input_names_its_cause(call, how, error, cause):
    with pytest.raises(error, match=cause):
        call(**how)
