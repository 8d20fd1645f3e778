"""A user's calls to the environment and the arena pass `mypy --strict`, and wrong ones do not."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("pettingzoo")

# Under --strict, a `type: ignore` that is not needed is an error too.
USER = """
from functools import partial
from typing import assert_type

from cardcomic import arena, couple, koop
from cardcomic.adapters.pettingzoo import env
from cardcomic.bots import Planner, RandomBot

table = env("koop")
view = assert_type(table.view("player_0"), koop.View)
table.step(table.encoding.encode(view, Planner().choose(view)))
assert_type(env("couple", 3).view(None), couple.View)
env("koop", rules=couple.Rules())  # type: ignore[call-overload]

entrants: dict[str, arena.Entry] = {
    "class": Planner,
    "options": partial(Planner, hints=False),
    "team": (RandomBot, "Planner"),
}
arena.run("koop", entrants)
entrants["made"] = Planner()  # type: ignore[assignment]
"""


def test_views_and_entrants_are_typed(tmp_path):
    (tmp_path / "user.py").write_text(USER)
    # From the project's root, mypy finds NumPy and Gymnasium in its cache.
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "user.py"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
