import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import dask
import pytest
from distributed import Client
from playing import highest

import piecepack

GAME = "under-the-cupboard"
WORDS = piecepack.new(GAME).encoding.actions


@dataclass
class Fatal:
    """Plays as `highest`, but kills the first worker that asks it 300 times."""

    marker: Path
    main: int
    calls: int = 0

    def __call__(self, view, legal):
        self.calls += 1
        if self.calls == 300 and os.getpid() != self.main:
            try:
                self.marker.touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
            except FileExistsError:
                pass
        return highest(view, legal)


def run(seat, **how):
    return piecepack.playtest(GAME, [seat, "greedy", "random"], games=60, seed=1, cash=30, **how)


def test_a_function_plays_from_its_seats_view():
    asked = []

    def first(view, legal):
        asked.append((view, view.observation.tolist(), legal))
        return legal[0]

    report = piecepack.playtest(GAME, [first, "greedy"], games=2, seed=1)
    assert (report["games"], report["seats"]) == (2, ["first", "greedy"])
    assert report["wins"] == [0, 2]
    assert {view["viewer"] for view, _, _ in asked} == {1, 2}
    size = piecepack.new(GAME, players=2).encoding.observation_size
    assert all(len(array) == size and len(legal) > 1 for _, array, legal in asked)


def test_a_function_may_answer_with_an_index_from_its_mask():
    assert run(lambda view, _: view.mask.argmax()) == run(
        lambda view, legal: min(legal, key=WORDS.index)
    )


@pytest.mark.parametrize("seat", ["easy", highest])
def test_threads_and_parts_change_nothing(seat):
    alone = run(seat, threads=1)
    assert run(seat) == alone
    with ThreadPoolExecutor(3) as pool:
        assert run(seat, executor=pool) == run(seat, executor=pool, parts=7) == alone


def test_a_killed_worker_of_a_process_pool_changes_nothing(tmp_path):
    seat = Fatal(tmp_path / "killed", os.getpid())
    with (
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool,
        pytest.warns(UserWarning, match="the executor broke"),
    ):
        spread = run(seat, executor=pool, parts=4)
    assert seat.marker.exists()
    assert spread == run(seat)


@pytest.mark.parametrize("retries", [3, 0], ids=["by Dask", "by us"])
def test_a_task_that_is_lost_with_a_dask_worker_is_sent_again(tmp_path, retries):
    seat = Fatal(tmp_path / "killed", os.getpid())
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": retries}),
        Client(n_workers=2, threads_per_worker=1, **local) as client,
    ):
        spread = run(seat, executor=client.get_executor(), parts=4)
    assert seat.marker.exists()
    assert spread == run(seat)


@dataclass
class Stalling:
    """Plays as `highest`, but a worker stalls in its second task. Counts the calls made here."""

    __name__ = "highest"
    folder: Path
    main: int
    calls: int = 0

    def __call__(self, view, legal):
        self.calls += 1
        if self.calls == 1 and os.getpid() != self.main:
            if (self.folder / "first").exists():
                (self.folder / "second").touch()
                time.sleep(600)
            (self.folder / "first").touch()
        return highest(view, legal)


@pytest.mark.parametrize("mishap", ["the scheduler is killed", "the client is closed"])
def test_when_dask_is_gone_its_finished_parts_are_kept_and_the_rest_played_here(tmp_path, mishap):
    def start(role, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *flags]
        command += ["--host", "127.0.0.1", "--scheduler-file", tmp_path / "address"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
        return subprocess.Popen(command, cwd=tmp_path, env=environment)

    class Watched:
        """Dask's executor, with its futures in sight."""

        def __getattr__(self, name):
            return getattr(executor, name)

        def submit(self, *task):
            futures.append(executor.submit(*task))
            return futures[-1]

    def strike():
        while not ((tmp_path / "second").exists() and any(sent.done() for sent in futures)):
            time.sleep(0.02)
        scheduler.kill() if "scheduler" in mishap else client.close()

    seat, alone, futures = Stalling(tmp_path, os.getpid()), Stalling(tmp_path, os.getpid()), []
    scheduler = start("scheduler", "--port", "0")
    worker = start("worker", "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path)
    try:
        with Client(scheduler_file=str(tmp_path / "address")) as client:
            executor = client.get_executor()
            threading.Thread(target=strike, daemon=True).start()
            with pytest.warns(UserWarning, match="the executor broke") as warned:
                spread = run(seat, executor=Watched(), parts=4)
    finally:
        for process in (scheduler, worker):
            process.kill()
            process.wait()
    assert __file__ in [warning.filename for warning in warned]
    assert spread == run(alone)
    assert 0 < seat.calls < alone.calls


def test_the_games_of_an_executor_that_is_shut_down_are_played_here():
    pool = ThreadPoolExecutor(1)
    pool.shutdown()
    with pytest.warns(UserWarning, match="the executor broke"):
        assert run("easy", executor=pool) == run("easy")


def test_a_functions_exception_is_the_cause_of_the_error():
    with pytest.raises(piecepack.BotError, match="ZeroDivisionError") as raised:
        run(lambda view, legal: 1 / 0)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize(
    ("how", "error", "cause"),
    [
        ({"seats": [lambda *_: "fly", "random"]}, piecepack.BotError, "fly.*legal here"),
        ({"seats": [lambda *_: None, "random"]}, piecepack.BotError, "a string or an integer"),
        ({"seats": [lambda *_: -1, "random"]}, piecepack.BotError, "no action has the index -1"),
        ({"parts": -5}, piecepack.OptionError, "`parts`"),
        ({"threads": 0}, piecepack.OptionError, "`threads`"),
        ({"games": "5"}, TypeError, "`games`"),
        ({"seats": ["gredy", "random"]}, piecepack.BotError, "greedy"),
        ({"seats": ["cmd:true", "random"]}, piecepack.BotError, "command line"),
        ({"seats": ["random"]}, piecepack.OptionError, "1 seat"),
        ({"seats": []}, piecepack.OptionError, "`seats` is empty"),
        ({"seats": "random"}, TypeError, "list"),
        ({"seats": [3, "random"]}, TypeError, "a function"),
        ({"players": 3}, piecepack.OptionError, "players"),
        ({"games": 0}, piecepack.OptionError, "`games`"),
        ({"cahs": 1}, piecepack.OptionError, "`cash`"),
    ],
)
def test_bad_input_names_its_cause(how, error, cause, pooled):
    arguments = {"seats": ["random", "random"], "games": 4} | how
    with ThreadPoolExecutor(2) as pool, pytest.raises(error, match=cause):
        piecepack.playtest(GAME, executor=pool if pooled else None, **arguments)


def test_the_panel_gives_the_same_here_and_on_dask():
    how = {"games": 18, "seed": 1, "players": 2, "rounds": 1}
    here = piecepack.playtest("under-the-cupboard", **how)
    assert [kind["games"] for kind in here["trials"][0]["panel"]] == [6, 6, 6]
    with Client(n_workers=2, processes=False, dashboard_address=None) as client:
        executor = client.get_executor()
        assert piecepack.playtest("under-the-cupboard", executor=executor, parts=5, **how) == here
        wish = {"try_": {"cash": [50, 100]}, "want": "draws<50%", **how, "games": 120}
        tuned = piecepack.tune("under-the-cupboard", **wish)
        assert piecepack.tune("under-the-cupboard", executor=executor, parts=3, **wish) == tuned
