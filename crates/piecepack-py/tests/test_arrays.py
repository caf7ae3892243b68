"""The server and `cmd:` give a seat the arrays that Python does, and `join` plays with them."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest
from playing import steps

import piecepack

pytestmark = pytest.mark.skipif("PIECEPACK" not in os.environ, reason="PIECEPACK names no command")

KEYS = ("observation", "legal_indices", "encoding_version")
SHORT = {"choosy-sushi": {"turn_limit": 60}, "under-the-cupboard": {"players": 2, "rounds": 2}}


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()

    def start(self):
        words = ["serve", "--port", str(self.port), "--data", self.folder]
        self.process = subprocess.Popen([os.environ["PIECEPACK"], *words], stdout=subprocess.PIPE)
        found = (re.search(rb"http://127\.0\.0\.1:(\d+)", line) for line in self.process.stdout)
        self.port = int(next(filter(None, found))[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def ask(self, route, body=None, token=None):
        address = f"http://127.0.0.1:{self.port}/api/tables{route}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = Request(address, body and json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request) as answer:
            return answer.read().decode() if route.endswith("record") else json.load(answer)

    def links(self, **table):
        opened = self.ask("", table)
        start = f"http://127.0.0.1:{self.port}/t/{opened['id']}#"
        return opened["id"], [start + seat["token"] for seat in opened["seats"] if seat["token"]]

    def seen(self, record, seat):
        table = self.ask("", {"record": record, "seats": ["human"] * 2})
        token = table["seats"][seat - 1]["token"]
        return self.ask(f"/{table['id']}?observation=true", token=token)


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "tables")
    yield running
    running.kill()


def decisions(record, seat):
    """Python's arrays at each real choice that a seat had in a record."""
    header, lines = record.split("---\n")[0], steps(piecepack.load(record))
    for at, line in enumerate(lines):
        if line.startswith(f"{seat} "):
            game = piecepack.load(header + "---\n" + "".join(f"{it}\n" for it in lines[:at]))
            if len(game.legal()) > 1:
                yield game.observation(seat).tolist(), game.legal_indices()


@pytest.mark.parametrize("name", piecepack.GAMES)
def test_two_people_who_join_get_pythons_arrays_at_every_decision(server, name):
    table, links = server.links(game=name, seats=["human"] * 2, rules=SHORT[name], seed=1)

    def play(link):
        seen = {}

        def policy(view, legal):
            # A decision is put again if it passed on the way, so it is kept only once.
            arrays = view.observation.tolist(), np.flatnonzero(view.mask).tolist()
            seen[str(arrays)] = arrays
            return view.choose("greedy")

        return piecepack.join(link, policy), list(seen.values())

    with ThreadPoolExecutor() as pool:
        played = list(pool.map(play, links))
    record = server.ask(f"/{table}/record")
    for seat, (end, seen) in enumerate(played, 1):
        assert end["winners"] == piecepack.load(record).winners
        assert seen == list({str(it): it for it in decisions(record, seat)}.values())


def spy_on_a_program(folder, *words):
    """Runs the command with a `cmd:` bot in seat 2, and gives the lines that it was sent."""
    (folder / "spy.py").write_text(
        "import json, sys\n"
        "with open('lines', 'w', buffering=1) as lines:\n"
        "    for line in sys.stdin:\n"
        "        lines.write(line)\n"
        "        seen = json.loads(line)\n"
        "        print(seen['legal'][seen['step'] % len(seen['legal'])], flush=True)\n"
    )
    seats = f"greedy,cmd:{shlex.quote(sys.executable)} spy.py"
    command = [os.environ["PIECEPACK"], *words, "--seats", seats]
    subprocess.run(command, cwd=folder, check=True, stdin=subprocess.DEVNULL, capture_output=True)
    return [json.loads(line) for line in (folder / "lines").read_text().splitlines()]


@pytest.mark.parametrize("name", piecepack.GAMES)
def test_a_program_gets_pythons_arrays_at_every_decision_if_it_asks(name, tmp_path):
    words = ["play", name, *(f"--set={key}={value}" for key, value in SHORT[name].items())]
    assert not spy_on_a_program(tmp_path, *words, "--save=plain")[0].keys() & KEYS
    lines = spy_on_a_program(tmp_path, *words, "--seed=1", "--save=saved", "--bot-observation")
    sent = [(np.float32(line["observation"]).tolist(), line["legal_indices"]) for line in lines]
    assert sent == list(decisions((tmp_path / "saved").read_text(), 2))
    assert {line["encoding_version"] for line in lines} == {piecepack.new(name).encoding.version}


@pytest.mark.parametrize("name", piecepack.GAMES)
def test_games_that_a_seat_cannot_tell_apart_give_it_the_same_arrays(server, name, tmp_path):
    game = piecepack.new(name, 1, **SHORT[name])
    twin = game
    while game.to_act != 2 or len(game.legal()) == 1 or steps(twin) == steps(game):
        game.play(game.choose())
        twin = game.sample(2, game.step)
    arrays = []
    for record in (game.record(), twin.record()):
        (tmp_path / "saved").write_text(record)
        line = spy_on_a_program(tmp_path, "play", "--resume=saved", "--bot-observation")[0]
        arrays += [[seen[key] for key in KEYS] for seen in (line, server.seen(record, 2))]
    assert all(each == arrays[0] for each in arrays)
    assert arrays[0][1] == game.legal_indices()


def test_join_rides_out_a_restart_of_the_server(server):
    name = "under-the-cupboard"
    _, [link] = server.links(game=name, seats=["human", "greedy"], rules=SHORT[name])
    asked = []
    with ThreadPoolExecutor() as pool:

        def policy(view, legal):
            asked.append(legal)
            if len(asked) in (3, 9):
                server.kill()
                pool.submit(server.start)
            return legal[-1]

        assert piecepack.join(link, policy)["winners"]
    assert len(asked) > 9


def test_join_names_what_went_wrong(server):
    _, [link] = server.links(game="choosy-sushi", seats=["human", "greedy"])
    with pytest.raises(piecepack.OptionError, match="looks like"):
        piecepack.join(link.split("#")[0], max)
    with pytest.raises(piecepack.SeatError):
        piecepack.join(link.split("#")[0] + "#" + "0" * 32, max)
    with pytest.raises(piecepack.IllegalAction):
        piecepack.join(link, lambda view, legal: "deliver")
    server.kill()
    with pytest.raises(ConnectionError, match="cannot be reached"):
        piecepack.join(link, max, retry_seconds=0)
    server.start()
