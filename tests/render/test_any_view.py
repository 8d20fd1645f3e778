import os
import subprocess
import sys

import pytest
from hypothesis import given, settings

import cardcomic
from cardcomic import SetupError, render
from cardcomic.render._letters import columns
from tests.couple import strategies as couple_strategies
from tests.koop import strategies as koop_strategies
from tests.render import scenes


@settings(max_examples=25)
@given(couple_strategies.matches() | koop_strategies.matches())
def test_every_reachable_view_is_drawn(match):
    state = match.state
    for player in {*state.to_move[:1], len(state.names) - 1, None}:
        view = state.view(player)
        assert max(map(columns, render.text(view).split("\n"))) <= 80
        drawn = render.svg(view, narrow=bool(match.action_count % 2), selected=0)
        assert set(scenes.hooks(drawn, "token")) <= {move.token for move in view.legal_actions()}
        for event in match.last_events(player):
            assert len(render.narrate(event, state.names).splitlines()) == 1


def test_a_view_without_its_pack_is_drawn_the_same():
    for view in scenes.awkward_views("Words on a card."):
        loaded = cardcomic.loads(cardcomic.dumps(view))
        with pytest.raises(SetupError):
            _ = loaded.pack
        assert (render.svg(loaded), render.text(loaded)) == (render.svg(view), render.text(view))


def test_every_process_draws_the_same():
    script = """
from cardcomic import koop, render
state = koop.new_game(2, seed=1, rules=koop.Rules(placement="free"))
while state.to_move:
    view = state.view(state.to_move[0])
    if state.turn % 5 == 0:
        print(ascii((render.svg(view, selected=1), render.text(view))))
    state = state.apply(view.legal_actions()[0])
"""
    first, second = [
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    ]
    assert first == second
    assert b"sure to fall" in first
