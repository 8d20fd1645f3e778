import re
from random import Random

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic.hexgrid import Hex, Tile
from tests.render import scenes
from tests.render.test_text import listed_tokens

# As long as a name may be, alike until their end, and six times as long once they are spelled out.
LONG_NAMES = ["\u202e" * 77 + f"{seat:03}" for seat in range(256)]


def plain(view, **options):
    return render.text(view, style="plain", **options)


def longest_cards():
    """The starter pack, with its longest text of each kind on every card."""
    starter = couple.Pack.starter()
    decks = starter.questions, starter.responses, starter.compromises
    texts = [max([card.text for card in deck], key=len) for deck in decks]
    return couple.Pack(
        *[
            [evolve(card, text=text) for card in deck]
            for deck, text in zip(decks, texts, strict=True)
        ]
    )


@pytest.mark.parametrize("locale", render.LOCALES)
@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, {}), (8, {}), (8, {"judging": "vote", "write_ins": 2, "hand_size": 8})],
)
def test_a_comic_table_fits_a_chat_message(players, rules, locale):
    rules = couple.Rules(max_rounds=2, **rules)
    state = couple.new_game(LONG_NAMES[:players], seed=1, pack=longest_cards(), rules=rules)
    for view in list(scenes.views(scenes.played(state)))[:: players // 2]:
        text = plain(view, locale=locale)
        assert len(text) <= 2000
        for move in view.legal_actions() if view.phase != "redraw" else ():
            assert f"{move.token}: {view.label(move)}\n" in text


def test_those_who_left_with_points_do_not_fill_the_message():
    state = couple.new_game(
        LONG_NAMES[:8], seed=1, rules=couple.Rules(points_to_win=9, when_empty="reshuffle")
    )
    while len(state.names) < 30:
        state = state.apply(state.legal_actions()[0])
        view = state.view(None)
        for seat in [seat for seat in view.present if view.scores[seat]]:
            state = state.apply(couple.Leave(seat)).apply(couple.Join(LONG_NAMES[len(view.names)]))
        assert len(plain(state.view(len(state.names) - 1), locale="de")) <= 2000


def crowded_views(seed, placement):
    """Those of a game in which the builder places every piece that can be placed."""
    rules, dice = koop.Rules(placement=placement, keys_outside=True, bags_per_round=3), Random(seed)

    def choose(view):
        moves = view.legal_actions()
        return dice.choice([move for move in moves if move.token not in ("end", "ready")] or moves)

    return scenes.views(
        scenes.played(koop.new_game(LONG_NAMES[:2], seed=seed, rules=rules), choose)
    )


@pytest.mark.parametrize("placement", ["guided", "free"])
def test_a_furniture_table_fits_a_chat_message(placement):
    for view in crowded_views(3, placement):
        for locale in render.LOCALES if view.legal_actions() else ():
            assert len(plain(view, locale=locale, selected=2)) <= 2000


def test_every_move_is_listed():
    for view in scenes.views(scenes.careful_build()):
        assert listed_tokens(plain(view)) == {move.token for move in view.legal_actions()}


def test_nothing_is_cut_from_a_table_that_no_cut_would_fit():
    view = scenes.awkward_views("long " * 399 + "end")[2]
    assert plain(view).count("long " * 399 + "end") >= len(view.hand) > 0
    assert view.names[0] in plain(view)


def test_hexes_and_open_cells_are_in_words():
    build = {Hex(0, 0): Tile("+-...+", 2)}
    rows = plain(build, shape=[Hex(0, 0), Hex(1, 0), Hex(2, 0)]).splitlines()
    ways = {row.partition(":")[0]: re.findall(r"[a-z-]*(?:east|west)", row) for row in rows}
    assert (ways["0,0"], ways["1,0"]) == (["east", "south-east", "north-east"], ["west"])
    assert "2,0" in rows


@pytest.mark.parametrize("awkward", scenes.AWKWARD, ids=range(7))
def test_there_is_no_drawing_and_no_control_character(awkward):
    for view in scenes.awkward_views(awkward):
        assert not re.search("[─│═\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|/ \\\\", plain(view))


def test_a_translation_says_what_the_words_in_a_move_mean():
    view = scenes.mover(scenes.careful_build(), "hint")
    assert "`service` = Hilfsbereitschaft" in plain(view, locale="de")
    assert "`service`" not in plain(view)


def test_an_unknown_style_is_refused():
    with pytest.raises(CardcomicError, match="'plain', not 'short'"):
        render.text(scenes.contest().state.view(0), style="short")
