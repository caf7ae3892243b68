"""One seat's requests to a server, through whatever proxies stand before it."""

import json
import re
import socket
import ssl
import time
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException, HTTPResponse, InvalidURL
from typing import Any, Final
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from ._native import Error, IllegalAction, OptionError, SeatError

Table = dict[str, Any]

# No policy reads the log, so all of it is left out.
_QUERY: Final = f"?observation=true&since={2**31}"
# The server sends something every 15 seconds, so a stream that misses two is dead.
_SILENCE: Final = 35
_PAUSE: Final = 0.5
_MOST_BYTES: Final = 2**24
_MOST_REDIRECTS: Final = 5
_REDIRECTS: Final = (301, 302, 303, 307, 308)
_REFUSALS: Final = {401: SeatError, 422: IllegalAction}
_BAD_LINK: Final = "a seat's link looks like http://127.0.0.1:7425/t/ID#TOKEN"


class _Setback(Exception):
    """A request failed, but may succeed after `wait` seconds."""

    def __init__(self, cause: object, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class _Hopeless(_Setback):
    """A failure that waiting cannot mend."""


class _Conflict(_Setback):
    """The table has changed since it was read."""


class _NoRedirects(HTTPRedirectHandler):
    """urllib would leave out the token, and turn a POST into a GET."""

    def http_error_302(self, *_: Any, **__: Any) -> None:
        return None

    http_error_301 = http_error_303 = http_error_307 = http_error_308 = http_error_302


class Connection:
    """Each request is repeated until the server answers, for at most `retry_seconds`."""

    def __init__(self, link: str, retry_seconds: float) -> None:
        try:
            parts = urlsplit(link.strip())
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            raise OptionError(_BAD_LINK) from None
        table = re.fullmatch(r"/t/(\w+)/?", parts.path, flags=re.ASCII)
        # Chat programs leave punctuation on the end of a link.
        self._token = re.sub(r"[^\w-]", "", parts.fragment, flags=re.ASCII)
        if not is_address or "@" in parts.netloc or not table or not self._token:
            raise OptionError(_BAD_LINK)
        if not retry_seconds >= 0:
            raise OptionError(f"`retry_seconds` must be 0 or more, not `{retry_seconds}`")
        self._host, self._retry_seconds = parts.netloc, retry_seconds
        self._root, self._path = f"{parts.scheme}://{parts.netloc}", f"/api/tables/{table[1]}"
        is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._opener = build_opener(ProxyHandler({} if is_local else None), _NoRedirects)
        self._has_seen_table = False

    def read(self) -> Table:
        return self._insist("")

    def play(self, table: Table, action: str) -> Table:
        """It names its step, so it cannot play twice."""
        body = {"step": table["step"], "undos": table["undos"], "action": action}
        try:
            after = self._insist("/actions", json.dumps(body).encode())
        except IllegalAction as refusal:
            raise IllegalAction(f"`{action}`: {refusal}") from None
        if after["step"] == table["step"]:
            time.sleep(_PAUSE)
        return after

    def wait(self) -> Table:
        """Until the seat has a decision, the game ends, or the stream breaks.

        So where no stream gets through, the table is polled.
        """
        try:
            return self._try("/events")
        except _Setback as setback:
            self._rest(setback, max(self._retry_seconds, _PAUSE))
            return self.read()

    def _insist(self, route: str, body: bytes | None = None) -> Table:
        deadline = time.monotonic() + self._retry_seconds
        while True:
            try:
                return self._try(route, body)
            except _Setback as setback:
                if body and isinstance(setback, _Conflict):
                    return self.read()
                self._rest(setback, deadline - time.monotonic())

    def _rest(self, setback: _Setback, seconds_left: float) -> None:
        message = f"{self._host} cannot be reached: {setback}"
        if seconds_left <= 0 or isinstance(setback, _Hopeless):
            raise ConnectionError(message) from setback.__cause__
        if setback.wait > seconds_left:
            asked = f"It asks for a wait of {setback.wait:.0f} s, which would pass `retry_seconds`"
            raise ConnectionError(f"{message}. {asked}") from None
        time.sleep(max(setback.wait, _PAUSE))

    def _try(self, route: str, body: bytes | None = None) -> Table:
        try:
            with self._open(route, body) as answer:
                if answer.headers.get_content_type() == "text/html":
                    raise self._stranger("it answers with a web page, perhaps to sign in")
                if route == "/events":
                    return self._follow(answer)
                text = answer.read(_MOST_BYTES)
                if answer.length and len(text) < _MOST_BYTES:
                    raise _Setback("its answer was cut off")
                return self._table(text)
        except HTTPError as refusal:
            with refusal:
                raise self._refused(refusal) from None
        except InvalidURL:
            raise OptionError(_BAD_LINK) from None
        except (OSError, HTTPException) as trouble:
            cause = getattr(trouble, "reason", None)
            if isinstance(cause, ssl.SSLCertVerificationError):
                raise _Hopeless(
                    f"its certificate is not trusted: {cause.verify_message}"
                ) from cause
            if isinstance(cause, socket.gaierror) and cause.errno == socket.EAI_NONAME:
                raise self._stranger("no computer has that name") from cause
            # Its subclasses are for connections that broke.
            if type(cause) is ssl.SSLError:
                raise self._stranger(f"it gives no secure connection: {cause}") from cause
            raise _Setback(trouble) from trouble

    def _open(self, route: str, body: bytes | None) -> HTTPResponse:
        """Follows redirects to the same table, if they keep the token on its site."""
        root, path = self._root, self._path + route
        for _ in range(_MOST_REDIRECTS + 1):
            request = Request(
                root + path + _QUERY, body, {"Authorization": f"Bearer {self._token}"}
            )
            try:
                answer: HTTPResponse = self._opener.open(request, timeout=_SILENCE)
                # Once the site has moved to HTTPS, the token never travels in the clear again.
                if urlsplit(root).scheme != urlsplit(self._root).scheme:
                    self._root = root
                return answer
            except HTTPError as moved:
                if moved.code not in _REDIRECTS:
                    raise
                moved.close()
                root = self._moved(root, path, moved.headers.get("Location", ""))
        raise self._stranger("it redirects in a circle")

    def _moved(self, root: str, path: str, location: str) -> str:
        """The root that a redirect leads to."""
        try:
            old, new = urlsplit(root), urlsplit(urljoin(root + path, location))
        except ValueError:
            raise self._stranger(f"it redirects to {location!r}") from None
        site = f"{new.scheme}://{new.netloc}"
        if not new.path.endswith(path):
            raise self._stranger(f"it redirects to {site + new.path!r}, perhaps to sign in")
        is_upgrade = (old.scheme, new.scheme, old.hostname) == ("http", "https", new.hostname)
        if not is_upgrade and (old.scheme, old.netloc.lower()) != (new.scheme, new.netloc.lower()):
            advice = "If you trust that site with the token, put it in the link"
            raise _Hopeless(f"it redirects to {site!r}. {advice}")
        return site + new.path.removesuffix(path)

    def _follow(self, stream: HTTPResponse) -> Table:
        if stream.headers.get_content_type() == "text/event-stream":
            while (line := stream.readline(_MOST_BYTES)).endswith(b"\n"):
                table = self._table(line[len("data:") :]) if line.startswith(b"data:") else {}
                if table.get("legal") or table.get("winners") is not None:
                    return table
        raise _Setback("its stream ended")

    def _table(self, text: bytes) -> Table:
        try:
            table = json.loads(text)
        except (ValueError, RecursionError):
            table = None
        if not (isinstance(table, dict) and {"game", "seat", "step"} <= table.keys()):
            raise self._stranger("its answer is not a piecepack table")
        if table["seat"] is None:
            cause = "a proxy has dropped the header `Authorization`"
            raise SeatError(f"{self._host} takes us for a spectator, so {cause}")
        self._has_seen_table = True
        return table

    def _refused(self, refusal: HTTPError) -> Exception:
        try:
            cause = str(json.loads(refusal.read(_MOST_BYTES))["error"])
        except (ValueError, KeyError, TypeError, OSError, HTTPException):
            cause = f"the server answered {refusal.code}"
        if refusal.code == 511:
            return self._stranger("the network wants you to sign in")
        if refusal.code >= 500 or refusal.code in (408, 429):
            return _Setback(cause, _seconds_to_wait(refusal))
        return (
            _Conflict(cause) if refusal.code == 409 else _REFUSALS.get(refusal.code, Error)(cause)
        )

    def _stranger(self, cause: str) -> Exception:
        """Something other than our server has answered. That may pass, if ours did earlier."""
        return _Setback(cause) if self._has_seen_table else _Hopeless(cause)


def _seconds_to_wait(refusal: HTTPError) -> float:
    """`Retry-After` is a count of seconds, or a date by the server's clock."""
    asked = refusal.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return float(asked)
    try:
        then, now = parsedate_tz(asked), parsedate_tz(refusal.headers.get("Date", ""))
        return mktime_tz(then) - (mktime_tz(now) if now else time.time()) if then else 0
    except (ValueError, OverflowError):
        return 0
