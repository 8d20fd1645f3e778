import re
import unicodedata
from itertools import pairwise, product

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic._words import ENGLISH
from cardcomic.hexgrid import KEY, Build, Fault, FaultKind, Hex, Shape, Tile
from cardcomic.render._letters import columns
from tests.render import scenes


def test_a_comic_is_three_boxes():
    cards = [
        couple.Card(word, word) for word in ("Why?", "日本語 🥑", "Then we sell the boat at once.")
    ]
    comic = couple.Comic(1, 0, cards[0], cards[1], (), cards[2], 1, None, True)
    assert render.text(comic).splitlines()[:3] == [
        "┌─ Question ─────────────┐ ┌─ Response ─────────────┐ ┌─ Compromise ───────────┐",
        "│                        │ │                        │ │ Then we sell the boat  │",
        "│ Why?                   │ │ 日本語 🥑              │ │ at once.               │",
    ]


def verdict(shape, build, faults=()):
    done = scenes.careful_build().state.view(None).last_round
    return evolve(done, shape=Shape(shape), build=Build(build), faults=faults, backs=())


def test_furniture_shows_borders_numbers_cells_and_faults():
    build = {Hex(0, 0): Tile("+-...+", 2), Hex(1, 0): Tile("..++-.", 1)}
    faults = (
        Fault(FaultKind.MISSING, Hex(0, 1)),
        Fault(FaultKind.CLASH, Hex(0, 0), 0),
        Fault(FaultKind.CONNECTIONS, Hex(0, 0), needs=2, has=0),
    )
    drawn = render.text(verdict([*build, Hex(0, 1)], build, faults))
    assert drawn.splitlines()[:10] == [
        r"     / \     / \ ".rstrip(),
        r"   /   - \ / +   \ ".rstrip(),
        r"  |  X2! +#+  X1  |",
        r"  |  0,0  #  1,0  |",
        r"   \   + / \ -   /",
        r"     \ /     \ /",
        r"      :   !   :",
        r"      :  0,1  :",
        r"       .     .",
        r"         . .",
    ]
    note = " ".join(drawn.split())
    assert (
        "(0,1)" in note and "(0,0)/(1,0)" in note and scenes.shortfall("koop.fault", 2, 0) in note
    )


def test_furniture_of_any_size_shows_every_cell_within_80_columns():
    cells = [Hex(q, 0) for q in range(-12, 13)] + [Hex(-99, -99), Hex(99, 99), Hex(-45, 90)]
    drawn = render.text(verdict(cells, {}))
    assert max(map(len, drawn.splitlines())) <= 80
    assert len(drawn.splitlines()) < 60
    assert sorted(re.findall(r"-?\d+,-?\d+", drawn)) == sorted(f"{c.q},{c.r}" for c in cells)


def listed_tokens(drawn):
    """The tokens under the prompt, with each a|b written out."""
    lines = [line for line in drawn.split("\n\n")[-1].splitlines() if line.startswith("  ")]
    return {
        " ".join(words)
        for line in lines
        for entry in filter(str.strip, line.split(";"))
        for words in product(*[word.split("|") for word in entry.split()])
    }


@pytest.mark.parametrize("match", [scenes.careful_build, scenes.careless_build])
def test_koop_lists_exactly_the_legal_moves(match):
    for view in list(scenes.views(match()))[::2]:
        assert listed_tokens(render.text(view)) == {move.token for move in view.legal_actions()}


def test_couple_puts_each_token_before_its_card():
    for phase in "response", "submit", "pick":
        view = scenes.mover(scenes.contest(), phase)
        drawn = " ".join(render.text(view).split())
        for move in view.legal_actions():
            assert f"{move.token} {view.label(move)}" in drawn


def test_the_hinter_sees_backs_and_the_builder_does_not():
    hinter = scenes.mover(scenes.careful_build(), "hint")
    builder = hinter.sample(0).view(hinter.builder)
    assert render.text(builder).count(ENGLISH.say("koop.back.unknown")) == 3
    assert ENGLISH.say("koop.back.unknown") not in render.text(hinter)
    assert all(card.back[0].full_name in render.text(hinter) for card in hinter.hand)


def test_dials_need_and_score():
    view = scenes.careful_build().state.view(0)
    rows = {line[:10].strip(): line[10:].split() for line in render.text(view).splitlines()}
    assert rows[ENGLISH.say("text.koop.dials")][:5] == [str(value) for value in view.dials.values()]
    assert rows[ENGLISH.say("text.koop.need")] == [
        str(value or "-") for value in view.needed.values()
    ]
    assert render.text(view).endswith(render.prompt(view))
    assert f"{view.result.meatballs} " in render.prompt(view)


@pytest.mark.parametrize("awkward", [*scenes.AWKWARD, "long " * 399 + "end"], ids=range(8))
def test_awkward_text_stays_text_and_keeps_the_boxes(awkward):
    for view in scenes.awkward_views(awkward):
        for line in render.text(view).split("\n"):
            assert not any(unicodedata.category(char) == "Cc" or char == "\u202e" for char in line)
            assert columns(line) <= 80
            if line.startswith("│"):
                assert [columns(part) for part in line.split("│")] == [0, 24, 1, 24, 1, 24, 0]


def test_right_to_left_panels_keep_their_order():
    lines = render.text(scenes.awkward_views(scenes.AWKWARD[5])[0]).splitlines()
    assert any(line.startswith("│ \u200eשלום") for line in lines)


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_a_state_is_refused_with_the_way_out(draw):
    with pytest.raises(CardcomicError, match=r"not State.*state\.view"):
        draw(koop.new_game(2))


def test_a_paragraph_is_wrapped_and_harmless():
    lines = render.paragraph("\x1b[2J one\ntwo " + "word " * 20, lead="> ").splitlines()
    assert lines[0].startswith("> \\x1b[2J one two word") and len(lines[0]) <= 80
    assert lines[1:] == ["  " + " ".join(["word"] * 8)]


def test_a_selected_card_is_shown_in_its_six_rotations():
    state = koop.new_game(2, seed=1)
    while state.phase is not koop.Phase.BUILD:
        state = state.apply(state.legal_actions()[0])
    view = state.view(state.to_move[0])
    assert view.hand[0].tile.borders == "+..-.."
    rows = (
        render.text(view, selected=0)
        .split(ENGLISH.say("text.koop.rotations", slot=0) + "\n")[1]
        .splitlines()
    )
    assert rows[0].split() == list("012345")
    assert rows[3].split("|")[1::2] == ["-  X1 +", *["   X1  "] * 2, "+  X1 -", *["   X1  "] * 2]
    assert render.text(view, selected=7) == render.text(view)


def both_styles(view):
    return [render.text(view), render.text(view, style="plain")]


def test_typed_line_breaks_are_kept():
    view = scenes.mover(
        scenes.played(couple.new_game(3, seed=1, pack=scenes.comic_pack("One\r\nTwo"))), "pick"
    )
    for drawn in both_styles(view):
        assert "One Two" not in drawn
        lines = drawn.splitlines()
        assert all("Two" in after for line, after in pairwise(lines) if "One" in line)


def test_a_picture_is_not_called_by_its_path():
    pack = scenes.comic_pack("", "art/sad-cat.png")
    view = scenes.mover(scenes.played(couple.new_game(3, seed=1, pack=pack)), "pick")
    for words in *both_styles(view), render.label(view, view.legal_actions()[0]):
        assert "sad cat" in words and "art/" not in words and ".png" not in words


def test_nobody_wins_at_nil_all():
    stopped = couple.new_game(3, seed=1).apply(couple.Stop(0))
    winner = ENGLISH.say("couple.status.winner")
    assert not any(winner in drawn for drawn in both_styles(stopped.view(None)))
    assert all(winner in drawn for drawn in both_styles(scenes.contest().state.view(None)))


def test_someone_who_sits_out_is_marked_and_told_how_to_return():
    away = couple.new_game(["Ana", "Bo", "Cy", "Dee"], seed=1).apply(couple.Away(2))
    back = away.apply(couple.Back(2))
    for state, status in (away, "away"), (back, "next_round"):
        marked = rf"Cy\W+0\W+{ENGLISH.say(f'couple.status.{status}')}"
        assert all(re.search(marked, drawn) for drawn in both_styles(state.view(0)))
    assert len({render.prompt(view) for view in (away.view(2), back.view(2), away.view(1))}) == 3


@pytest.mark.parametrize("phase", list(couple.Phase))
def test_a_position_shows_no_invented_round(phase):
    scores = [3, 0, 1] if phase == "over" else [2, 0, 1]
    rules = couple.Rules(redraw="always")
    state = couple.position(3, seed=1, rules=rules, round=5, phase=phase, scores=scores)
    for seat in 0, 1, None:
        assert not any(re.search(r"Round \d:", drawn) for drawn in both_styles(state.view(seat)))


@pytest.mark.parametrize("phase", list(koop.Phase))
def test_a_furniture_position_shows_no_invented_hint_or_round(phase):
    moment = {"round": 3} if phase != "needs" else {}
    if phase in ("hint", "build"):
        moment["step"] = 3
    for seat in 0, 1, None:
        view = koop.position(seed=1, phase=phase, **moment).view(seat)
        assert not any(re.search(r"(Round|Step) [12]:", drawn) for drawn in both_styles(view))


def test_ruinous_moves_stand_apart():
    codes = "dooms_build", "ends_game", "risks_argument"
    warnings = "|".join(re.escape(ENGLISH.say(f"text.moves.{code}")) for code in codes)
    found = set()
    for view in scenes.views(scenes.careful_build()):
        ruinous = {
            move.token
            for move in view.legal_actions()
            for caution in view.cautions(move)
            if caution.grave
        }
        found |= {token.split()[0] for token in ruinous}
        for drawn in both_styles(view):
            _, *warned = re.split(f"(?m)^(?:{warnings})", drawn.split("\n\n")[-1])
            warned = "".join(warned)
            assert listed_tokens(warned) == ruinous
    assert {"place", "end", "key"} <= found


def compromising():
    """Two Keys are to be paid for, and there is no Quality Time to pay with."""
    pages = [page for page in koop.Pack.starter().pages if not page.effects][:2]
    state = koop.position(seed=1, phase="compromise", pages=pages, hardship="s1-h01")
    build = dict(state.view(None).build)
    build[next(cell for cell, tile in build.items() if not tile.is_key and cell != Hex(0, 0))] = KEY
    return koop.position(
        seed=1,
        phase="compromise",
        pages=pages,
        hardship="s1-h01",
        left=state.view(None).left,
        build=build,
        dials={"gifts": 3},
    )


def picked(state, language):
    return state.apply(koop.Compromise(0, language)).apply(koop.Compromise(1, language))


def test_a_second_compromise_looks_like_a_second():
    first = compromising()
    second = picked(first, koop.Language.GIFTS)
    assert render.prompt(first.view(0)) != render.prompt(second.view(0))
    for number, state in enumerate([first, second], 1):
        counted = ENGLISH.say("koop.history.compromise", number=number, total=2)
        assert all(counted in drawn for drawn in both_styles(state.view(0)))


def test_a_game_cut_short_earns_and_owes_nothing():
    state = compromising()
    earned = render.narrate(koop.Inspected(state.view(0).last_round), state.names)
    assert all(earned in drawn for drawn in both_styles(state.view(0)))
    argued = picked(state, koop.Language.TIME)
    for over in argued, state.apply(koop.Stop(0)):
        for drawn in both_styles(over.view(0)):
            assert not re.search(r"(?i)earn|Compromise|[1-9]\d* Meatball", drawn)
    for words in *both_styles(argued.view(None)), render.prompt(argued.view(None)):
        assert ENGLISH.count("koop.caption.argument", 1, dials="Quality Time") in " ".join(
            words.split()
        )
