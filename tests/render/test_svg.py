import math
import re
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic.hexgrid import Build, Hex, Layout, Shape, Tile
from cardcomic.render._svg.lettering import paragraph
from tests.render import scenes
from tests.render.scenes import hooks, lettering, parsed, titles

DRAWING_TAGS = "svg title desc g rect circle ellipse line path polygon text tspan"


def selections(view):
    yield {}
    if view.phase == "redraw":
        for count in range(1, len(view.hand) + 1):
            yield from ({"discards": s} for s in combinations(range(len(view.hand)), count))
    for slot in hooks(render.svg(view), "slot") if isinstance(view, koop.View) else ():
        selected = int(slot) if slot.isdigit() else slot
        yield {"selected": selected}
        for rotation in hooks(render.svg(view, selected=selected), "rotation"):
            yield {"selected": selected, "rotation": int(rotation)}


@pytest.mark.parametrize(
    "match", [scenes.contest, scenes.partners, scenes.careful_build, scenes.careless_build]
)
def test_taps_reach_exactly_the_legal_moves(match):
    by_kinds = {
        (view.phase, view.player is None, frozenset(map(type, view.legal_actions()))): view
        for view in scenes.views(match())
    }
    for view in by_kinds.values():
        reached = set()
        for selection in selections(view):
            reached.update(hooks(render.svg(view, narrow=True, **selection), "token"))
        assert reached == {move.token for move in view.legal_actions()}


def test_a_selection_lights_only_its_own_cells_and_turns_the_card():
    view = scenes.mover(scenes.careful_build(), "build", lambda v: v.step == 2)
    move = next(m for m in view.legal_actions() if isinstance(m, koop.Place) and m.rotation)
    drawn = render.svg(view, selected=move.slot, rotation=move.rotation)
    assert set(hooks(drawn, "token")) == {"end"} | {
        m.token
        for m in view.legal_actions()
        if isinstance(m, koop.Place) and (m.slot, m.rotation) == (move.slot, move.rotation)
    }
    compass = ["east", "north-east", "north-west", "west", "south-west", "south-east"]
    name = next(title for title in titles(drawn) if title.startswith(f"Card {move.slot}:"))
    turned = view.hand[move.slot].tile.rotated(move.rotation).borders
    assert re.findall(r"peg ([a-z-]+)", name) == [
        way for way, border in zip(compass, turned, strict=True) if border == "+"
    ]


def test_a_selection_that_cannot_be_played_is_ignored():
    view = scenes.mover(scenes.careful_build(), "build", lambda v: None in v.hand)
    assert render.svg(view, selected=view.hand.index(None), rotation=2) == render.svg(view)
    watcher = view.sample(0).view(None)
    for selected in 0, 1, 2, "key":
        assert render.svg(watcher, selected=selected, rotation=2) == render.svg(watcher)


@pytest.mark.parametrize(
    "options",
    [
        {"selected": 3},
        {"selected": "0"},
        {"selected": True},
        {"rotation": 6},
        {"discards": [5]},
        {"discards": 1},
    ],
)
def test_what_is_no_slot_or_rotation_is_refused(options):
    with pytest.raises(CardcomicError, match=f"^{next(iter(options))} "):
        render.svg(koop.new_game(2).view(0), **options)


def located(node, point=0j, turn=1 + 0j):
    """Each element, with where its own (0, 0) lands on the page, as a complex number."""
    for name, arguments in re.findall(r"(\w+)\(([^)]*)\)", node.get("transform", "")):
        values = [float(value) for value in arguments.split()]
        if name == "translate":
            point += turn * complex(*values)
        elif name == "rotate":
            turn *= math.e ** (1j * math.radians(values[0]))
        else:
            turn *= values[0]
    yield node, point, abs(turn)
    for child in node:
        yield from located(child, point, turn)


@pytest.mark.parametrize("direction", range(6))
def test_a_peg_lies_in_its_neighbours_socket(direction):
    there = Hex(0, 0).neighbor(direction)
    build = {
        Hex(0, 0): Tile("+.....", 1).rotated(direction),
        there: Tile("...-..", 1).rotated(direction),
    }
    done = scenes.careful_build().state.view(None).last_round
    drawn = render.svg(evolve(done, shape=Shape(build), build=Build(build), faults=(), backs=()))
    nodes = list(located(parsed(drawn)))
    [plus] = [point for node, point, _ in nodes if node.get("d") == "M-3.5 0H3.5M0 -3.5V3.5"]
    [minus] = [point for node, point, _ in nodes if node.get("d") == "M-3.5 0H3.5"]
    [(origin, scale)] = [
        (p, s) for node, p, s in nodes if node.tag == "text" and node.text == "0,0"
    ]
    assert abs(plus - minus) < 3 * scale
    assert (
        Layout(50 * scale, origin=(origin.real, origin.imag)).cell_at(plus.real, plus.imag) == there
    )


def test_every_fault_is_marked_by_name():
    verdict = scenes.careless_build().state.view(None).last_round
    assert len({fault.kind for fault in verdict.faults}) == 4
    marks = [title for title in titles(render.svg(verdict)) if re.search(r"\(.*\)", title)]
    for fault in verdict.faults:
        words = {"missing": "nothing", "connections": "X number"}.get(fault.kind, fault.kind)
        assert any(words in mark and f"({fault.cell.q},{fault.cell.r})" in mark for mark in marks)


def test_a_build_in_progress_is_not_blamed_for_its_gaps():
    view = scenes.mover(scenes.careful_build(), "build", lambda v: len(v.build) == 1)
    assert view.faults
    assert "sure to fall" not in render.svg(view)
    lost = scenes.mover(scenes.careless_build(), "build", lambda v: v.hopeless)
    assert "sure to fall" in render.svg(lost)


def test_dials_need_and_score_are_shown():
    view = scenes.mover(scenes.careful_build(), "pages", lambda v: v.round == 2)
    for language in koop.Language:
        needed = view.needed[language]
        asks = f"; your Need asks for {needed}" * bool(needed)
        assert f"{language.full_name}: {view.dials[language]}{asks}" in titles(render.svg(view))
    end = scenes.careful_build().state.view(None)
    assert {str(end.result.meatballs), end.result.rating} <= set(lettering(render.svg(end)))


def test_the_comic_and_the_hand_are_lettered_in_full():
    view = scenes.mover(scenes.contest(), "submit")
    for narrow in False, True:
        cards = {card.text for card in (view.question, view.response, *view.hand)}
        assert cards <= set(lettering(render.svg(view, narrow=narrow)))


def test_widths():
    view = koop.new_game(2).view(0)
    assert parsed(render.svg(view)).get("width") == "840"
    assert parsed(render.svg(view, narrow=True)).get("width") == "360"
    assert view._repr_svg_() == render.svg(view)


def test_long_text_shrinks_and_loses_nothing():
    text = "word " * 399 + "end"
    block = paragraph(text, 200, 16, height=90, centered=True)
    assert 70 < block.height <= 90
    assert "".join(block.node.itertext()) == text
    assert paragraph("Short.", 200, 16, height=90).node.get("font-size") == "16"


@pytest.mark.parametrize("awkward", scenes.AWKWARD, ids=range(7))
def test_awkward_text_stays_text_in_a_self_contained_picture(awkward):
    for view in scenes.awkward_views(awkward):
        for node in parsed(render.svg(view).encode()).iter():
            assert node.tag in DRAWING_TAGS.split()
            assert not {"id", "style", "class", "href"} & set(node.attrib)


def test_markup_on_a_card_is_lettered_as_written():
    assert scenes.AWKWARD[0] in lettering(render.svg(scenes.awkward_views(scenes.AWKWARD[0])[0]))


def test_right_to_left_cards_say_so():
    drawn = parsed(render.svg(scenes.awkward_views(scenes.AWKWARD[5])[0]))
    assert "".join(drawn.find(".//text[@direction='rtl']").itertext()) == scenes.AWKWARD[5]


def pictured(path, text=""):
    return couple.new_game(2, seed=1, pack=scenes.comic_pack(text, path)).view(0)


def links(svg):
    return {node.get("href") for node in parsed(svg).iter("image")}


@pytest.mark.parametrize(
    "path", ["art/a.png", "javascript&#58;alert(1)", 'a" onload="x.png', "%2f%2fhost/a", " #x?y/é"]
)
def test_an_image_path_stays_a_relative_path(path):
    [link] = links(render.svg(pictured(path)))
    assert urlsplit(link) == ("", "", link, "", "")
    assert re.fullmatch(r"[\w%.][\w%./-]*", link)


def test_the_caller_maps_images():
    view = pictured("art/a.png", "A caption")
    drawn = render.svg(view, image_url=lambda path: f"/cards?name={path}&v=2")
    assert links(drawn) == {"/cards?name=art/a.png&v=2"}
    assert "A caption" in lettering(drawn)
    without = render.svg(pictured("art/a.png"), image_url=lambda path: None)
    assert not links(without)
    assert "[picture: art/a.png]" in lettering(without)


def test_a_selected_card_starts_in_a_rotation_that_fits():
    turned = 0
    for moment in scenes.careful_build().replay():
        view = moment.state.view(0)
        places = [move for move in view.legal_actions() if isinstance(move, koop.Place)]
        if first := [move.rotation for move in places if move.slot == 0]:
            turned += min(first) > 0
            assert render.svg(view, selected=0) == render.svg(view, selected=0, rotation=min(first))
    assert turned
