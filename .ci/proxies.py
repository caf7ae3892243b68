"""Puts each proxy of docs/server.md in front of a server, on loopback and without its TLS.

Needs the command, at $PIECEPACK, and `caddy` and `nginx` on the path.
"""

import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from docs import BINARY, ROOT, blocks

HOST = "games.example.org"


@contextmanager
def running(command: str, folder: Path) -> Iterator["subprocess.Popen[str]"]:
    env = os.environ | {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    with subprocess.Popen(
        command.split(), cwd=folder, env=env, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def follow_a_table(port: int) -> None:
    """Opens a table as a page would, and waits for its first event, which a buffer would hold."""
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    for _ in range(100):
        try:
            connection.connect()
            break
        except ConnectionRefusedError:
            time.sleep(0.1)
    headers = {"Host": HOST, "Origin": f"https://{HOST}"}
    opening = json.dumps({"game": "under-the-cupboard", "seats": ["human", "human"]})
    connection.request("POST", "/api/tables", opening, headers)
    table = json.load(connection.getresponse())["id"]
    connection.request("GET", f"/api/tables/{table}/events", headers=headers)
    event = next(line for line in connection.getresponse() if line.startswith(b"data:"))
    assert json.loads(event.removeprefix(b"data:"))["id"] == table
    connection.close()


def ask_with_no_host_header(port: int) -> None:
    """As under HTTP/3, where the name comes with the path and nginx's `$http_host` is empty."""
    origin = f"http://{HOST}:{port}"
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(f"GET {origin}/api/games HTTP/1.0\r\nOrigin: {origin}\r\n\r\n".encode())
        answer = connection.makefile("rb").read()
    assert answer.split()[1] == b"200", answer


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        with running(f"{BINARY} serve --port 0 --allow-host {HOST}", folder) as server:
            assert server.stdout
            own = re.findall(r":(\d+)", server.stdout.readline())[0]
            snippets = blocks(ROOT / "docs/server.md", "text")
            caddy, nginx = (snippet.replace("7425", own) for snippet in snippets)

            site = caddy.replace(f"{HOST} {{", f"http://{HOST}:{port} {{\nbind 127.0.0.1")
            (folder / "Caddyfile").write_text(f"{{\nadmin off\nlog {{\nlevel ERROR\n}}\n}}\n{site}")
            with running("caddy run", folder):
                follow_a_table(port)

            kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            (folder / "nginx.conf").write_text(
                "daemon off; master_process off; pid pid; events {} http { access_log off;"
                + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
                + f"server {{ listen 127.0.0.1:{port}; {nginx} }} }}"
            )
            with running("nginx -p . -c nginx.conf -e stderr", folder):
                follow_a_table(port)
                ask_with_no_host_header(port)
    print("Caddy and nginx pass a table's events on")


if __name__ == "__main__":
    main()
