"""`join` behind proxies that redirect, refuse or ask for a sign-in."""

import json
import shutil
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import piecepack

OVER = {"game": "choosy-sushi", "seat": 1, "step": 9, "winners": [1]}


@contextmanager
def site(*answers, tls=None):
    """Gives each answer in turn, and then the last again. Yields a link and what was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answers[min(len(asked), len(answers) - 1)]
            asked.append((self.path.split("?")[0], self.headers["Authorization"]))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}/t/abc#token", asked
        finally:
            server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr("piecepack._connection.time.sleep", waited.append)
    return waited


def test_a_redirect_within_the_site_keeps_the_token():
    with site((302, {"Location": "/new/api/tables/abc"}, ""), (200, {}, OVER)) as (link, asked):
        assert piecepack.join(link, max) == OVER
    assert asked[1] == ("/new/api/tables/abc", "Bearer token")


def test_another_site_is_never_sent_the_token(waits):
    with site((200, {}, OVER)) as (other, asked):
        moved = {"Location": other.replace("/t/abc#token", "/api/tables/abc")}
        with site((307, moved, "")) as (link, _), pytest.raises(ConnectionError, match="trust"):
            piecepack.join(link, max)
    assert (asked, waits) == ([], [])


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        ((200, {"Content-Type": "text/html"}, "<form>"), ConnectionError, "sign in"),
        ((302, {"Location": "/login"}, ""), ConnectionError, "sign in"),
        ((302, {"Location": "/api/tables/abc"}, ""), ConnectionError, "circle"),
        ((200, {}, {"ok": True}), ConnectionError, "not a piecepack table"),
        ((200, {}, OVER | {"seat": None}), piecepack.SeatError, "spectator"),
        ((503, {"Retry-After": "9999"}, ""), ConnectionError, "9999 s"),
    ],
)
def test_it_gives_up_at_once_where_waiting_cannot_help(answer, error, cause, waits):
    with site(answer) as (link, _), pytest.raises(error, match=cause):
        piecepack.join(link, max)
    assert waits == []


def test_it_waits_for_as_long_as_it_is_asked_to(waits):
    with site((429, {"Retry-After": "7"}, ""), (200, {}, OVER)) as (link, _):
        assert piecepack.join(link, max) == OVER
    assert waits == [7]


@pytest.mark.skipif(not shutil.which("openssl"), reason="it needs openssl for a certificate")
def test_a_certificate_that_is_not_trusted_is_not_tried_again(tmp_path, waits):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out certificate"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    waits.clear()
    untrusted = pytest.raises(ConnectionError, match="certificate is not trusted")
    with site((200, {}, OVER), tls=tls) as (link, _), untrusted:
        piecepack.join(link, max)
    assert waits == []
