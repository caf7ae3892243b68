"""Runs the shell commands and reads the TOML of the README and the docs.

The Rust and Python snippets have tests of their own. Needs the command, at $PIECEPACK.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ["PIECEPACK"])
RUN_BY_CI = (".ci/run", "cargo test", "pip install", "cargo build -p piecepack-cli && npm")
LONG = ("cargo bench", "cargo install", "cargo mutants", "cargo +nightly", "PROPTEST_CASES=")

# The game that a page has its reader write. Only the reader's own program knows it.
READERS_GAME = "grab"

# Runs are cut to a few games, and use the debug build that the tests have made.
SHORTER = [
    (r"cargo run --release -- ", "piecepack "),
    (r"cargo run( --release)? ", f"cargo run --locked --quiet --manifest-path {ROOT}/Cargo.toml "),
    (r"--games \d+", "--games 6"),
    (r"(learn [a-z-]+) --out", r"\1 --games 6 --out"),
    (r'(eval ".*completions bash.*)', r"\1; complete -p piecepack"),
    (r"/var/lib/piecepack", "tables"),
]

# A server is asked for its front page, on a free port, and stopped.
PRELUDE = """
piecepack() {
  [ "$1" = serve ] || { "$PIECEPACK" "$@"; return; }
  coproc SERVER { exec "$PIECEPACK" "$@" --port 0; }
  local address pid=$SERVER_PID status=0
  read -r address <&"${SERVER[0]}"
  curl --fail --silent --noproxy '*' "$address" || status=$?
  kill "$pid"
  wait "$pid" || true
  return "$status"
}
"""


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def scripts(page: Path) -> Iterator[str]:
    """Each block of commands, and each whole command in a sentence: one with no CAPITALS."""
    inline = r"`((?:cargo run --[^`A-Z]+[a-z]|piecepack [a-z]+ [^`A-Z-][^`A-Z]*))`"
    for script in blocks(page, "sh") + re.findall(inline, page.read_text("utf-8")):
        for pattern, shorter in SHORTER:
            script = re.sub(pattern, shorter, script)
        if READERS_GAME in script.split():
            continue
        lines = script.replace("\\\n", "").splitlines()
        yield "\n".join(line for line in lines if not line.startswith(RUN_BY_CI + LONG))


def run(script: str, files: dict[str, str] | None = None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(ROOT / "crates/choosy-sushi/tests/games/standard-2.game", folder / "saved.game")
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "piecepack").symlink_to(ROOT)
        for path, text in (files or {}).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", PRELUDE + script],
            cwd=folder,
            env=os.environ | {"XDG_DATA_HOME": str(folder / "data")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    if done.returncode:
        raise SystemExit(f"This fails:\n{script}\n{done.stderr.decode()}")


def read_toml(page: Path, text: str) -> None:
    """A record, a crate's dependencies, or a game's rules file."""
    if f'"{READERS_GAME}"' in text and text.startswith("format"):
        return
    if text.startswith("format"):
        run("piecepack replay snippet.game", {"snippet.game": text})
    elif "dependencies]" in text:
        files = {
            "reader/Cargo.toml": '[package]\nname = "reader"\nedition = "2024"\n' + text,
            "reader/Cargo.lock": (ROOT / "Cargo.lock").read_text("utf-8"),
        }
        target = BINARY.parents[1] / "reader"
        script = f"cd reader && CARGO_PROFILE_DEV_DEBUG=0 cargo test --target-dir {target}"
        # They are for the page's first Rust snippet, or else for its own game and the examples.
        if snippets := blocks(page, "rust"):
            files["reader/src/lib.rs"] = f"#[test]\nfn snippet() {{\n{snippets[0]}}}\n"
        else:
            files["reader/src/main.rs"] = "\n".join(blocks(page, "rust,ignore"))
            copy = "cp -r examples/{breakthrough,tabletop} -t reader/src/bin"
            own = f"CARGO_PROFILE_DEV_DEBUG=0 cargo run --target-dir {target} --bin reader --"
            script += f" && {own} play {READERS_GAME}"
            for record in (it for it in blocks(page, "toml") if it.startswith("format")):
                files["reader/snippet.game"] = record
                script += f" && {own} replay snippet.game"
            script = f"mkdir reader/src/bin && {copy} && {script}"
        run(script, files)
    else:
        run(f"piecepack rules {page.stem} --rules snippet.toml", {"snippet.toml": text})


def main() -> None:
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        commands, snippets = list(filter(None, scripts(page))), blocks(page, "toml")
        for script in commands:
            run(script)
        for text in snippets:
            read_toml(page, text)
        print(f"{page.name}: {len(commands)} commands and {len(snippets)} TOML snippets work")


if __name__ == "__main__":
    main()
