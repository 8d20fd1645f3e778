"""Prints pip constraints that hold each dependency to the lowest version that we declare."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [needs for name, needs in project["optional-dependencies"].items() if name != "dev"]
for needs in project["dependencies"], *extras:
    for need in needs:
        if floor := re.fullmatch(r"([\w-]+)(?:\[.*\])?>=([0-9.]+)", need):
            print(f"{floor[1]}=={floor[2]}")
