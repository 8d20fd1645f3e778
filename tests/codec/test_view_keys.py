"""A view says all that a client needs, in the reader's language."""

import json
from pathlib import Path

import pytest

from cardcomic import _words, couple, dumps, koop, loads, render
from cardcomic.hexgrid import Hex, Tile
from tests.codec.documents import body, first, landmarks, nodes, states

both_games = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])
both_languages = pytest.mark.parametrize("locale", [None, "de"])


def views(game):
    return [state.view(seat) for state in landmarks(game) for seat in (None, *state.to_move[:1])]


@both_games
@both_languages
def test_the_prompt_and_each_moves_cautions(game, locale):
    codes = set()
    for view in views(game):
        written = body(view, locale=locale)
        assert written["prompt"] == render.prompt(view, locale=locale)
        for action, move in zip(view.legal_actions(), written["legal_actions"], strict=True):
            assert move["cautions"] == [
                {
                    "code": it.code,
                    "details": it.details,
                    "grave": it.grave,
                    "text": render.describe(it, locale=locale),
                }
                for it in view.cautions(action)
            ]
            codes |= {caution["code"] for caution in move["cautions"]}
    assert "discards_cards" in codes


def test_each_move_has_the_piece_that_it_lays():
    laid = set()
    for state in states(koop)[:120:3]:
        for seat in state.to_move:
            view = state.view(seat)
            moves = zip(view.legal_actions(), body(view)["legal_actions"], strict=True)
            for action, move in moves:
                if isinstance(action, koop.Place | koop.PlaceKey):
                    piece = state.apply(action).view(None).build[Hex(*move["action"]["cell"])]
                    assert Tile(**move["tile"]) == piece
                    laid.add(getattr(action, "rotation", "key"))
                else:
                    assert move["tile"] is None
    assert laid == {*range(6), "key"}


def test_offered_needs_come_with_what_the_hardship_makes_of_them():
    changed = 0
    for seed in range(10):
        view = koop.new_game(2, seed=seed).view(0)
        needed = [view.hardship.needed(need) for need in view.choices]
        assert body(view)["choices_needed"] == needed
        changed += needed != [need.symbols for need in view.choices]
    assert changed


@both_languages
def test_meatballs_lasting_faults_and_effects(locale):
    def sentences(values):
        return [render.describe(value, locale=locale) for value in values]

    def found(test):
        view = first(koop, lambda state: test(state.view(0))).view(0)
        return view, body(view, locale=locale)

    view, written = found(lambda view: view.meatballs > 0)
    assert written["meatballs"] == view.meatballs
    view, written = found(lambda view: view.lasting_faults)
    assert [it["text"] for it in written["lasting_faults"]] == sentences(view.lasting_faults)
    view, written = found(lambda view: view.pages and view.pages[0].effects)
    assert [it["text"] for it in written["pages"][0]["effects"]] == sentences(view.pages[0].effects)


@both_games
def test_a_locale_changes_the_words_alone(game):
    changed = set()
    for view in views(game):
        english, german = dumps(view), dumps(view, locale="de")
        assert loads(german, packs=[view.pack]) == view
        assert dumps(view) == english
        for (path, one), (_, other) in zip(
            nodes(json.loads(english)), nodes(json.loads(german)), strict=True
        ):
            if type(one) is str and one != other:
                changed.add(path[-1])
    assert changed <= {"label", "prompt", "text"}
    assert changed >= {"label", "prompt", "text"}


def test_a_translators_catalogue_is_read_again_when_it_changes(tmp_path):
    pytest.importorskip("babel")
    view, file = koop.new_game(2, seed=1).view(0), tmp_path / "xx.po"
    (effect,) = view.hardship.effects
    original = (Path(_words.__file__).parent / "locales" / "de.po").read_text("utf-8")
    for word in "Bedürfnis", "Wunschzettel":
        file.write_text(original.replace("Bedürfnis", word), "utf-8")
        (written,) = body(view, locale=file)["hardship"]["effects"]
        assert word in written["text"] == render.describe(effect, locale=file)


@both_games
def test_a_save_has_no_words_of_ours(game):
    state = landmarks(game)[-1]
    assert dumps(state, locale="de") == dumps(state)
