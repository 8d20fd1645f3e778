"""A user's calls pass strict mypy and pyright without casts, and the wrong ones do not."""

import json
import shutil
import subprocess
import sys

import pytest

# For both checkers, a `type: ignore` that is not needed is an error too.
USER = """
from typing import Any, assert_type

from cardcomic import AnyMatch, GameAction, GameEvent, GameView, Match
from cardcomic import couple, dumps, koop, loads, render


def use(text: str) -> None:
    action = assert_type(loads(text, expect=koop.Action), koop.Action)
    state = assert_type(loads(text.encode(), expect=koop.State), koop.State)
    match = assert_type(loads(text, expect=Match[koop.State]), Match[koop.State])
    view = assert_type(loads(text, expect=couple.View, packs=[couple.Pack.starter()]), couple.View)
    events = assert_type(loads(text, expect=tuple[couple.Event, ...]), tuple[couple.Event, ...])
    result = assert_type(loads(text, expect=koop.Result), koop.Result)
    assert_type(loads(text, expect=couple.View | koop.View), couple.View | koop.View)
    assert_type(loads(text, expect=Match), Match[Any])
    either(assert_type(loads(text, expect=AnyMatch), AnyMatch))
    assert_type(loads(text, expect=GameView[Any]), GameView[Any])
    dumps(assert_type(loads(text, expect=GameAction), GameAction))
    dumps(assert_type(loads(text, expect=koop.Scoresheet), koop.Scoresheet))
    assert_type(loads(text), Any)
    assert_type(match.apply(action, player=None, turn=0).state, koop.State)
    assert_type(match.events(0), tuple[koop.Event, ...])

    print(dumps(action), dumps(state), dumps(match), dumps(result))
    print(dumps(events), dumps(list(events)), dumps(events[0]), dumps(match.events(0)))
    dumps(view, format=2, locale="de")

    dumps(view, format=3)  # type: ignore[arg-type]
    dumps(3)  # type: ignore[arg-type]
    dumps(match.actions)  # type: ignore[arg-type]
    state.apply(loads(text, expect=couple.Action))  # type: ignore[arg-type]
    match.apply(couple.Stop(0))  # type: ignore[arg-type]
    assert_type(match.decisions(), tuple[tuple[koop.View, koop.Action], ...])


def one_of_two(match: Match[couple.State | koop.State]) -> list[str]:
    return [action.token for action in match.apply(koop.Stop(0)).actions]


def either(match: AnyMatch) -> list[str]:
    view = match.state.view(0)
    match = assert_type(match.apply(view.parse("stop")), AnyMatch)
    match.apply("stop")  # type: ignore[arg-type]
    assert_type(match.actions[0].player, int | None)
    assert_type(match.events(0), tuple[GameEvent, ...])
    render.text(match.state)  # type: ignore[arg-type]
    return [render.text(view), render.svg(view), *map(view.label, view.legal_actions())]


either(Match(koop.new_game(2)))
either(Match(couple.new_game(2)))
"""


def test_mypy(tmp_path):
    (tmp_path / "user.py").write_text(USER)
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif(not shutil.which("pyright"), reason="needs pyright on PATH")
def test_pyright(tmp_path):
    (tmp_path / "user.py").write_text(USER)
    settings = {"typeCheckingMode": "strict", "reportUnnecessaryTypeIgnoreComment": "error"}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    command = [shutil.which("pyright"), "--pythonpath", sys.executable]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
