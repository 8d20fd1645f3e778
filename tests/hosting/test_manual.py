"""The manual's frontend is short, typed, and plays either game."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardcomic import couple, koop
from cardcomic.hosting import Table

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/frontends.md").read_text(encoding="utf-8")
CODE = re.search(r'title="room.py"\n(.*?)```', PAGE, re.DOTALL)[1]


def test_it_is_short_and_names_no_game():
    assert len(CODE.splitlines()) < 60
    assert not re.search(r"couple|koop|Any|cast|ignore", CODE)


@pytest.mark.parametrize(
    "checker",
    [["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]],
    ids=["mypy", "pyright"],
)
def test_it_is_typed(checker, tmp_path):
    pytest.importorskip(checker[0])
    (tmp_path / "room.py").write_text(f"# pyright: strict\n{CODE}", encoding="utf-8")
    command = [sys.executable, "-m", *checker, str(tmp_path / "room.py")]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("game", "users"), [(couple, ["a", None, "b"]), (koop, ["a", "b"])])
def test_its_buttons_play_a_game_and_start_the_next(game, users, tmp_path):
    names, last = {}, {}
    exec(CODE, names)
    table = Table.open(game.new_game(len(users), seed=1), users)
    file = tmp_path / "table.json"
    room = names["Room"](file, lambda user, _, buttons: last.update({user: buttons}), table, 0)
    while room.table.screen(None).last_result is None:
        user = next(user for user in last if last[user])
        room.receive(user, next(iter(last[user])), 0)
    assert names["Room"](file, lambda *_: None, table, 0).table == room.table
