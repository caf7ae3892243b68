"""Checks that the lowest version that each Cargo.toml allows is the one that Cargo.lock tests."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

# A version's build metadata, after a `+`, is no part of a requirement.
LOCKED = re.findall(r'name = "(.+)"\nversion = "([^"+]+)', (ROOT / "Cargo.lock").read_text("utf-8"))

command = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
faults = set()
for package in json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]:
    for dependency in package["dependencies"]:
        name, lowest = dependency["name"], dependency["req"].lstrip("^=")
        if dependency["source"] and (name, lowest) not in LOCKED:
            tested = " and ".join(version for other, version in LOCKED if other == name)
            faults.add(f"Cargo.toml asks for {name} {lowest}, but Cargo.lock tests {tested}")
if faults:
    sys.exit("\n".join(sorted(faults)))
