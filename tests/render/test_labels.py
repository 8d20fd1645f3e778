import pytest

from cardcomic import CardcomicError, IllegalAction, couple, koop, render
from tests.render import scenes


def crowded_views():
    yield from scenes.one_per_phase(scenes.careful_build())
    yield scenes.mover(scenes.careless_build(), "build", lambda v: len(v.legal_actions()) > 100)
    yield from scenes.one_per_phase(scenes.partners())
    for text in "The same on every card.", scenes.AWKWARD[1], scenes.AWKWARD[4]:
        yield from scenes.awkward_views(text)


@pytest.mark.parametrize("limit", [None, 80, 20, 8, 3])
@pytest.mark.parametrize("locale", render.LOCALES)
def test_labels_are_distinct_and_within_the_limit(limit, locale):
    for view in crowded_views():
        if view.legal_actions():
            stop = view.parse("stop")
            actions = *view.legal_actions(), stop
            labels = [render.label(view, one, limit=limit, locale=locale) for one in actions]
            assert len(set(labels)) == len(labels)
            assert all(0 < len(label) <= (limit or len(label)) for label in labels)
            assert not any("\x1b" in label or "\n" in label for label in labels)


def test_a_label_with_room_is_the_views_own():
    for match in scenes.contest(), scenes.careful_build():
        for view in scenes.one_per_phase(match):
            for move in view.legal_actions():
                assert render.label(view, move, limit=200) == view.label(move)


def test_a_short_label_keeps_what_tells_the_moves_apart():
    view = scenes.mover(scenes.careful_build(), "build")
    place = next(move for move in view.legal_actions() if isinstance(move, koop.Place))
    label = render.label(view, place, limit=16)
    assert f"{place.cell.q},{place.cell.r}" in label and label.endswith(str(place.rotation))
    view = scenes.mover(scenes.partners(), "redraw")
    redraw = couple.Redraw(view.seat, [view.hand[0].id, view.hand[3].id])
    assert render.label(view, redraw, limit=20).endswith("1,4")


@pytest.mark.parametrize("limit", [0, -1, True, 2.5, "9"])
def test_a_bad_limit_is_refused(limit):
    view = scenes.mover(scenes.contest(), "submit")
    with pytest.raises(CardcomicError, match="limit"):
        render.label(view, view.legal_actions()[0], limit=limit)


def test_another_games_action_is_refused():
    with pytest.raises(IllegalAction):
        render.label(scenes.mover(scenes.contest(), "submit"), koop.Ready(0))
