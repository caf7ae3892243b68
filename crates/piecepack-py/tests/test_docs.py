import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import piecepack

ROOT = Path(__file__).parents[3]
MODULES = [
    piecepack,
    piecepack.vector,
    piecepack.gymnasium,
    piecepack.pettingzoo,
    piecepack.open_spiel,
]


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_a_module_has_a_working_example_and_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)
    for item in filter(callable, (getattr(module, name) for name in module.__all__)):
        own = [getattr(item, name) for name in getattr(item, "__dict__", {}) if name[0] != "_"]
        own = [each for each in own if each is not None]
        assert all(each.__doc__ and "Alias" not in each.__doc__ for each in [item, *own]), item


@pytest.mark.parametrize("page", ["docs/python.md", "docs/training.md", "docs/encoding.md"])
def test_the_snippets_of_a_page_run(page, tmp_path):
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert snippets
    for snippet in snippets:
        (tmp_path / "snippet.py").write_text(snippet, "utf-8")
        subprocess.run([sys.executable, "snippet.py"], cwd=tmp_path, check=True)


def test_the_learning_example_beats_random():
    learn = runpy.run_path(ROOT / "examples/learn.py")
    policy = learn["train"](updates=60)
    report = piecepack.playtest("under-the-cupboard", [policy, "random", "random"], 200, seed=1)
    assert report["wins"][0] > 90  # An even share is 67, with a standard deviation of 7.


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("examples/ismcts.py --games 1 --simulations 2", "the search"),
        ("examples/ismcts.py choosy_sushi --games 1 --simulations 2 --step-limit 80", "drew"),
        ("examples/cfr.py random --playouts 2 --samples 2", "CFR+: 0.0 points"),
        ("crates/piecepack-py/benches/versus.py --turns 1 --seconds 0.02", "hearts"),
    ],
)
def test_a_program_runs(command, said):
    assert said in subprocess.check_output([sys.executable, *command.split()], cwd=ROOT).decode()
