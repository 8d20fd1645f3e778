"""The golden games replay, cover the whole format, and are not passed when they differ."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from typing import get_args

import pytest

from cardcomic import couple, koop, loads
from cardcomic.codec._kinds import LAYOUTS
from tests.golden import record, replay


def run(*arguments):
    command = [sys.executable, replay.__file__, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_golden_games_replay():
    done = run()
    assert done.returncode == 0, done.stderr


@cache
def pinned(game, format):
    found = defaultdict(list)
    for file in replay.HERE.glob(f"*/{game}-*.txt"):
        for text in re.findall(
            rf'.* (\{{"format":{format},"game":"{game}","kind".*)', file.read_text(encoding="utf-8")
        ):
            found[json.loads(text)["kind"]].append(loads(text))
    return found


@pytest.mark.parametrize(("name", "game"), [("couple", couple), ("koop", koop)])
def test_they_hold_every_kind_phase_action_event_and_ending(name, game):
    first, second = pinned(name, 1), pinned(name, 2)
    assert set(first) | {"scoresheet"} >= set(second) == set(LAYOUTS[name].kinds) - {"table"}
    for found in first, second:
        for kind in "state", "view":
            assert {value.phase for value in found[kind]} == set(game.Phase)
        assert {state.pack is game.Pack.starter() for state in found["state"]} == {True, False}
    assert {result.ending for result in first["result"]} == set(game.Ending)
    assert game is koop or any(view.seen.rebuild for view in first["view"])
    actions = {type(action) for action in first["action"] + second["action"]}
    events = {type(event) for some in first["events"] + second["events"] for event in some}
    assert (actions, events) == (set(get_args(game.Action)), set(get_args(game.Event)))


def test_format_2_holds_what_format_1_cannot():
    states = pinned("couple", 2)["state"]
    views = [state.view(None) for state in states]
    assert any(view.away for view in views) and any(view.seen.earlier for view in views)
    for rule in "next_judge", "redraw", "copies":
        assert len({getattr(view.rules, rule) for view in views}) == 2
    assert any(view.head_start for view in pinned("koop", 2)["view"])


def replay_changed(file, pattern, new, folder):
    text = (replay.HERE / file).read_text(encoding="utf-8")
    changed = re.sub(pattern, new, text, count=1)
    assert changed != text
    (folder / "game.txt").write_text(changed, encoding="utf-8")
    replay.main(folder)


@pytest.mark.parametrize(
    ("file", "pattern", "new", "cause"),
    [
        ("format-1/couple-contest", '"seed":1', '"seed":2', "line 2: Mismatch: the deal changed"),
        ("format-1/couple-contest", r"(means 1) \w+", r"\1 0", "the cards changed"),
        ("format-1/couple-contest", r"(means 1 \w+) \w+", r"\1 0", "the moves changed"),
        ("format-1/couple-contest", r"(means 1 \w+ \w+) \w+", r"\1 0", "the events changed"),
        ("format-1/couple-contest", r"(means 1 \w+ \w+ \w+) \w+", r"\1 0", "the result changed"),
        ("format-1/couple-contest", r'(\nstate .*?)"turn"', r'\1"time"', "FormatError"),
        ("format-2/couple-breaks", r'"prompt":', '"advice":', "loading changes.*advice"),
        ("format-2/couple-breaks", r'"old_name":"', '"old_name":"x', "gives another.*old_name"),
        ("2.0.0/koop-rematches", "redeal 1", "redeal 3", "the deal changed"),
        ("2.0.0/hosted-tables", '"position":', '"position":1', "goes on differently"),
        ("format-2/koop-scoresheet", r'"keys":\d', '"keys":0', "the sheet changed"),
    ],
)
def test_a_difference_fails(file, pattern, new, cause, tmp_path):
    with pytest.raises(SystemExit, match=cause):
        replay_changed(f"{file}.txt", pattern, new, tmp_path)


@pytest.mark.parametrize(
    ("file", "pattern", "new"),
    [
        ("format-1/couple-contest.txt", '"label":"', '"label":"Reworded'),
        ("format-2/couple-breaks.txt", '"prompt":"', '"prompt":"Reworded'),
        ("format-2/couple-breaks.txt", r'"streak":0,', ""),
    ],
)
def test_words_may_change_and_format_2_may_gain_derived_keys(file, pattern, new, tmp_path):
    replay_changed(file, pattern, new, tmp_path)


def test_no_games_is_a_failure_of_the_script(tmp_path):
    done = run(tmp_path)
    assert done.returncode == 1
    assert "no games" in done.stderr


def test_a_new_recording_replays(tmp_path, capsys):
    lines = list(record.lines(*record.koop_game(5, stop_after=3), set()))
    (tmp_path / "new.txt").write_text("\n".join(lines))
    replay.main(tmp_path)
    assert f"All {len(lines)} lines" in capsys.readouterr().out
