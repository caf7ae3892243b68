import contextlib
import os
import signal
import subprocess
import sys

import pytest

# Each would run for many minutes. The word comes from a second thread, which can speak only once
# the call has let go of the GIL, since the interpreter is told never to take it away.
PROGRAM = """
import signal, sys, threading, time, piecepack
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
game = piecepack.new("choosy-sushi", seed=1)
while "monitor" not in game.legal() or game.step < 60:  # `search` spends no time on a look.
    game.play(game.choose())
batch = piecepack.vector.Batch("choosy-sushi", 10_000, seed=1)
for _ in range(12):
    batch.step(batch.choose("random"))
pool = ProcessPoolExecutor(1)
pool.submit(piecepack.new, "choosy-sushi").result()
sys.setswitchinterval(1000)
try:
    threading.Timer(0.3, lambda: print("running", flush=True)).start()
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.parametrize(
    "call",
    [
        'game.choose("search:ms=600000")',
        'game.advise("search:ms=600000")',
        'batch.choose("search:ms=600000")',
        'piecepack.playtest("choosy-sushi", ["random"] * 2, 10**9)',
        'piecepack.playtest("choosy-sushi", ["search:ms=600000"] * 2, 10)',
        'piecepack.playtest("choosy-sushi", [lambda _, legal: legal[0], "random"], 10**9)',
        'piecepack.playtest("choosy-sushi", [lambda *_: time.sleep(600), "random"], 10)',
        'piecepack.playtest("choosy-sushi", ["random"] * 2, 10**9, executor=ThreadPoolExecutor(2))',
        'piecepack.playtest("choosy-sushi", ["random"] * 2, 10**9, executor=pool)',
        'piecepack.playtest("choosy-sushi", [lambda v, _: v.choose("search:ms=600000")] * 2, 10)',
        'piecepack.exploits("choosy-sushi", "search:ms=600000")',
        'piecepack.tune("choosy-sushi", ["easy"] * 2, 10**9, try_={"turn_limit": [9]}, want="draws<1%")',
    ],
)
def test_a_long_call_releases_the_gil_and_answers_ctrl_c(call):
    command = [sys.executable, "-c", PROGRAM.format(call=call)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as child:
        try:
            assert child.stdout.readline() == "running\n"
            os.killpg(child.pid, signal.SIGINT)  # As a terminal does.
            assert child.communicate(timeout=120)[0] == "interrupted\n"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
