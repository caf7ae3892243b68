from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def test_the_installed_wheel_has_the_licence_text():
    wheel = distribution("piecepack")
    assert wheel.metadata.get_all("License-File") == ["LICENSE"]
    assert wheel.read_text("licenses/LICENSE") == (PACKAGE.parents[1] / "LICENSE").read_text()


def test_the_installed_wheel_has_a_readme_whose_example_runs():
    metadata = distribution("piecepack").metadata
    assert metadata["Description-Content-Type"].startswith("text/markdown")
    readme = metadata.json["description"]
    assert readme.strip() == (PACKAGE / "README.md").read_text().strip()
    exec(readme.split("```python")[1].split("```")[0], {})  # noqa: S102
