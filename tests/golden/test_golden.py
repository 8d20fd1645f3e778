"""The golden games replay, cover the whole format, and are not passed when they differ."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from typing import get_args

import pytest

from cardcomic import couple, koop, loads
from cardcomic.codec._expect import KINDS
from tests.golden import record, replay

FOLDER = replay.HERE / "format-1"


def run(*arguments):
    command = [sys.executable, replay.__file__, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_golden_games_replay():
    done = run()
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])
def test_they_hold_every_kind_phase_action_event_and_ending(game):
    found = defaultdict(list)
    for file in FOLDER.glob(f"{game.__name__.split('.')[1]}-*.txt"):
        for text in re.findall(r' (\{"format":.*)', file.read_text(encoding="utf-8")):
            found[json.loads(text)["kind"]].append(loads(text))
    assert set(found) == set(KINDS)
    for kind in "state", "view":
        assert {value.phase for value in found[kind]} == set(game.Phase)
    assert set(map(type, found["action"])) == set(get_args(game.Action))
    assert {type(event) for some in found["events"] for event in some} == set(get_args(game.Event))
    assert {result.ending for result in found["result"]} == set(game.Ending)
    assert {state.pack is game.Pack.starter() for state in found["state"]} == {True, False}
    if game is couple:
        assert any(view.seen.rebuild for view in found["view"])


@pytest.mark.parametrize(
    ("pattern", "new", "cause"),
    [
        ('"seed":1', '"seed":2', "line 2: IllegalAction"),
        ('"key":".', '"key":"0', "line 2: Mismatch: it loads as something else"),
        (r"(digest 1) \w+", r"\1 0", "the state changed"),
        (r"(digest 1 \w+) \w+", r"\1 0", "the view changed"),
        (r"(digest 1 \w+ \w+) \w+", r"\1 0", "the events changed"),
        (r'(\nview .*?"turn":)', r"\1 ", "it is now written differently"),
        (r'(\nstate .*?)"turn"', r'\1"time"', "FormatError"),
    ],
    ids=["seed", "key", "state", "view", "events", "spacing", "renamed"],
)
def test_a_difference_fails(pattern, new, cause, tmp_path):
    text = (FOLDER / "couple-contest.txt").read_text(encoding="utf-8")
    (tmp_path / "game.txt").write_text(re.sub(pattern, new, text, count=1), encoding="utf-8")
    with pytest.raises(SystemExit, match=cause):
        replay.main(tmp_path)


def test_no_games_is_a_failure_of_the_script(tmp_path):
    done = run(tmp_path)
    assert done.returncode == 1
    assert "no games" in done.stderr


def test_a_new_recording_replays_even_with_other_labels(tmp_path, capsys):
    ((setup, match),) = record.koop_game(5, stop_after=3)
    text = "\n".join(record.lines(setup, match, set()))
    assert '"label":"Keep' in text
    (tmp_path / "new.txt").write_text(text.replace('"label":"Keep', '"label":"Take'))
    replay.main(tmp_path)
    assert f"All {len(text.splitlines())} lines" in capsys.readouterr().out
