import pytest

from cardcomic import CardcomicError, render
from tests.hosting.tables import moved, opened, sent


@pytest.mark.parametrize("locale", [None, "de"])
def test_news_ends_with_the_open_proposal_and_has_no_empty_line(locale):
    before = moved(opened(), "ana")
    cursor = before.screen("bo").cursor
    assert render.news(before.screen("bo", since=cursor), locale=locale) == ""
    screen = sent(moved(before, "cy"), "ana stop").screen("bo", since=cursor)
    told = [render.narrate(item, screen.view.names, locale=locale) for item in screen.news]
    assert len(told) == 2
    status = render.describe(screen.proposal, locale=locale)
    assert render.news(screen, locale=locale).split("\n") == [*told, status]


def test_buttons_hold_the_moves_and_the_offers_and_the_table_takes_each():
    table = sent(opened(now=1.8e9), "bo stop")
    screen = table.screen("ana")
    buttons = render.buttons(screen)
    tokens = [*(move.token for move in screen.view.legal_actions()), "stop", "no"]
    assert [data.partition(" ")[2] for data in buttons] == tokens
    for data in buttons:
        stamp, _, token = data.partition(" ")
        assert table.send("ana", token, stamp=stamp, now=0) != table
    assert render.buttons(screen, locale="de") != buttons
    assert render.buttons(table.screen(None)) == {}


@pytest.mark.parametrize("function", [render.news, render.buttons])
def test_only_a_screen_is_taken(function):
    table = opened()
    for wrong in None, table, table.screen("ana").view:
        with pytest.raises(CardcomicError):
            function(wrong)
