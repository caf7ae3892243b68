"""Playing a seat at a server's table."""

import json
import re
import time
from functools import partial
from http.client import HTTPException, HTTPResponse
from typing import Any, Final
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np

from . import _seat
from ._native import Error, IllegalAction, OptionError, SeatError, load, new, position_of

_Table = dict[str, Any]

# No policy reads the log, so all of it is left out.
_QUERY: Final = f"?observation=true&since={2**31}"
# The server sends something every 15 seconds, so a stream that misses two is dead.
_SILENCE: Final = 35
_PAUSE: Final = 0.5
_REFUSALS: Final = {401: SeatError, 422: IllegalAction}


def join(link: str, policy: _seat.Player, *, retry_seconds: float = 600) -> _Table:
    """Plays the seat of a link to the end of its game, and gives the last table object.

    `policy` is a function of a view and the legal actions, as in `playtest`. A server that cannot
    be reached is tried for `retry_seconds`, and then `ConnectionError` is raised.
    """
    if not callable(policy):
        raise TypeError(f"`policy` is a function, not {type(policy).__name__}")
    line = _Line(link, retry_seconds)
    table = line.read()
    while table.get("winners") is None:
        table = line.play(table, _choose(policy, table)) if table["legal"] else line.wait()
    return table


def _choose(policy: _seat.Player, table: _Table) -> str:
    encoding = new(table["game"], 0).encoding
    if table.get("encoding_version") != encoding.version:
        theirs = table.get("encoding_version", "none")
        raise Error(f"the server's encoding is {theirs}, but this package's is {encoding.version}")
    observation = np.array(table["observation"], np.float32)
    ask = _seat.asking(policy, table["game"])
    return ask(json.dumps(table["view"]), observation, table["legal"], partial(_advise, table))


def _advise(table: _Table, bot: str) -> str:
    game = load(position_of(table["game"], json.dumps(table), table["seat"]))
    # A secret pick may be made before those of earlier seats, which cannot bear on it.
    while game.to_act != table["seat"]:
        game.play(game.legal()[0])
    return game.choose(bot)


class _Line:
    """One seat's requests, each of which is repeated until the server answers."""

    def __init__(self, link: str, retry_seconds: float) -> None:
        parts = urlsplit(link.strip())
        table = re.fullmatch(r"/t/(\w+)/?", parts.path)
        # Chat programs leave punctuation on the end of a link.
        self._token = re.sub(r"[^\w-]", "", parts.fragment, flags=re.ASCII)
        if parts.scheme not in ("http", "https") or not table or not self._token:
            raise OptionError("a seat's link looks like http://127.0.0.1:7425/t/ID#TOKEN")
        self._host, self._retry_seconds = parts.netloc, retry_seconds
        self._address = f"{parts.scheme}://{parts.netloc}/api/tables/{table[1]}"
        is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._opener = build_opener(ProxyHandler({} if is_local else None))
        self._heard = time.monotonic()

    def read(self) -> _Table:
        while (table := self._try("")) is None:
            pass
        return table

    def play(self, table: _Table, action: str) -> _Table:
        """It names its step, so it cannot play twice."""
        body = {"step": table["step"], "undos": table["undos"], "action": action}
        try:
            return self._try("/actions", body) or self.read()
        except IllegalAction as refusal:
            raise IllegalAction(f"`{action}`: {refusal}") from None

    def wait(self) -> _Table:
        """Until the seat has a decision, the game ends, or the stream breaks."""
        return self._try("/events") or self.read()

    def _try(self, route: str, body: _Table | None = None) -> _Table | None:
        request = Request(
            self._address + route + _QUERY, json.dumps(body).encode() if body else None
        )
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with self._opener.open(request, timeout=_SILENCE) as answer:
                self._heard = time.monotonic()
                return self._follow(answer) if route == "/events" else dict(json.load(answer))
        except HTTPError as refusal:
            if refusal.code == 409:
                return None
            if refusal.code < 500 and refusal.code not in (408, 429):
                raise _REFUSALS.get(refusal.code, Error)(_cause(refusal)) from None
            self._rest(refusal)
        except (OSError, HTTPException, json.JSONDecodeError) as trouble:
            self._rest(trouble)
        return None

    def _follow(self, stream: HTTPResponse) -> _Table | None:
        for line in stream:
            self._heard = time.monotonic()
            table = json.loads(line[len("data:") :]) if line.startswith(b"data:") else {}
            if table.get("legal") or table.get("winners") is not None:
                return table
        return None

    def _rest(self, trouble: Exception) -> None:
        if time.monotonic() - self._heard >= self._retry_seconds:
            raise ConnectionError(f"{self._host} cannot be reached: {trouble}") from trouble
        time.sleep(_PAUSE)


def _cause(refusal: HTTPError) -> str:
    try:
        return str(json.load(refusal)["error"])
    except (ValueError, KeyError, TypeError):
        return f"the server answered {refusal.code}"
