import math
import re
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic._words import ENGLISH
from cardcomic.hexgrid import KEY, Build, Hex, Layout, Shape, Tile
from cardcomic.render import _koop_words as wording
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
    assert re.split(", | and ", re.search("pegs? ([^;]+)", name)[1]) == [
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
    marks = titles(render.svg(verdict))
    for fault in verdict.faults:
        words = wording.faults(ENGLISH, [fault])
        assert any(words in mark for mark in marks)


def test_a_bare_build_is_drawn_with_the_faults_of_its_verdict():
    verdict = scenes.careless_build().state.view(None).last_round
    bare = render.svg(dict(verdict.build), shape=list(verdict.shape))
    assert titles(bare)[1:] == titles(render.svg(verdict))[1:]
    assert len(titles(render.svg(verdict.build))) < len(titles(bare))


def test_a_bare_build_is_inspected_by_the_house_rules():
    build = {Hex(0, 0): Tile("+.....", 0), Hex(1, 0): Tile("...-..", 1)}
    stands = ENGLISH.say("furniture.stands")
    assert stands in lettering(render.svg(build))
    assert stands not in lettering(render.svg(build, rules=koop.Rules(connections="exact")))


@pytest.mark.parametrize(
    ("build", "options"),
    [
        ({}, {}),
        ({(0, 0): KEY}, {}),
        ({Hex(0, 0): "key"}, {}),
        ({Hex(0, 0): KEY}, {"shape": 3}),
        ({Hex(0, 0): KEY}, {"rules": couple.Rules()}),
    ],
)
def test_what_is_no_build_is_refused(build, options):
    with pytest.raises(CardcomicError):
        render.svg(build, **options)


def test_a_build_in_progress_is_not_blamed_for_its_gaps():
    view = scenes.mover(scenes.careful_build(), "build", lambda v: len(v.build) == 1)
    assert view.faults
    lesson = ENGLISH.say("svg.lesson.lost")
    assert lesson not in lettering(render.svg(view))
    lost = scenes.mover(scenes.careless_build(), "build", lambda v: v.hopeless)
    assert lesson in lettering(render.svg(lost))


def test_dials_need_and_score_are_shown():
    view = scenes.mover(scenes.careful_build(), "pages", lambda v: v.round == 2)
    for language in koop.Language:
        needed = view.needed[language]
        values = {"language": language.full_name, "value": view.dials[language], "needed": needed}
        name = ENGLISH.say("svg.dial.needed" if needed else "svg.dial", **values)
        assert name in titles(render.svg(view))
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


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("image", [None, "a.png"])
def test_a_long_card_grows_and_stays_legible(narrow, image):
    text = "word " * 78 + "end"
    short, long = [render.svg(pictured(image, words), narrow=narrow) for words in ("Short.", text)]
    cards = [node for node in parsed(long).iter("text") if "".join(node.itertext()) == text]
    assert len(cards) == 1 + 3 + 5
    assert {node.get("font-size") for node in cards} == {"12"}
    assert int(parsed(long).get("height")) > int(parsed(short).get("height"))


def lines(svg, start):
    node = next(n for n in parsed(svg).iter("text") if "".join(n.itertext()).startswith(start))
    return [(span.text.strip(), float(span.get("y"))) for span in node]


def test_typed_line_breaks_are_kept():
    drawn = render.svg(pictured(None, "Roses.\r\nViolets.\n\nSorry."))
    words, (first, second, third) = zip(*lines(drawn, "Roses"), strict=True)
    assert words == ("Roses.", "Violets.", "Sorry.")
    assert third - second == pytest.approx(2 * (second - first), abs=0.05)


@pytest.mark.parametrize("length", range(8, 14))
def test_no_japanese_line_begins_with_a_full_stop(length):
    drawn = render.svg(pictured(None, ("雨" * length + "。") * 4), narrow=True)
    starts = [span.text[0] for span in parsed(drawn).iter("tspan")]
    assert starts.count("雨") > 9
    assert "。" not in starts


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
    assert ENGLISH.picture("art/a.png") in lettering(without)
    assert "art/a.png" not in without
    assert "A caption" in lettering(render.svg(view, image_url=lambda path: None))


def test_a_selected_card_starts_in_a_rotation_that_fits():
    turned = 0
    for moment in scenes.careful_build().replay():
        view = moment.state.view(0)
        places = [move for move in view.legal_actions() if isinstance(move, koop.Place)]
        if first := [move.rotation for move in places if move.slot == 0]:
            turned += min(first) > 0
            assert render.svg(view, selected=0) == render.svg(view, selected=0, rotation=min(first))
    assert turned


def test_the_finished_comic_says_who_scored():
    view = scenes.contest().state.view(None)
    comic = view.last_round
    point = ENGLISH.say("svg.scored.author", player=view.names[comic.author])
    *panels, credit = lettering(render.svg(comic, names=view.names))
    assert panels == lettering(render.svg(comic)) == [card.text for card in comic.panels]
    assert credit.endswith(point)
    assert point not in lettering(render.svg(evolve(comic, scored=False), names=view.names))[-1]
    for names in "Ana", ["Ana"], [0, 1, 2]:
        with pytest.raises(CardcomicError, match=r"^names "):
            render.svg(comic, names=names)


@pytest.mark.parametrize("narrow", [False, True])
def test_cut_names_stay_apart(narrow):
    names = [f"Alexandra Smithson-Jones of table {n}" for n in range(8)]
    drawn = render.svg(couple.new_game(names, seed=1).view(None), narrow=narrow)
    assert len({words for words in lettering(drawn) if "…" in words}) == 8


def test_nobody_wins_at_nothing_to_nothing():
    winner = ENGLISH.say("couple.status.winner")
    stopped = couple.new_game(3, seed=1).apply(couple.Stop(0))
    assert winner not in lettering(render.svg(stopped.view(0)))
    assert lettering(render.svg(scenes.contest().state.view(0))).count(winner) == 1


def test_an_away_seat_is_marked_in_words_and_by_its_outline():
    state = couple.new_game(4, seed=1)
    before, after = render.svg(state.view(0)), render.svg(state.apply(couple.Away(2)).view(0))
    assert lettering(after).count(ENGLISH.say("couple.status.away")) == 1
    assert after.count("stroke-dasharray") == before.count("stroke-dasharray") + 1


def test_competitors_mark_cards_to_redraw():
    rules = couple.Rules(redraw="always")
    view = couple.position(4, seed=1, rules=rules, phase="redraw", round=2).view(1)
    drawn = render.svg(view, discards=[0, 3])
    assert hooks(drawn, "slot") == list("01234")
    assert view.parse(*hooks(drawn, "token")) == couple.Redraw(1, [view.hand[n].id for n in (0, 3)])


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("phase", [*couple.Phase, *koop.Phase], ids=repr)
def test_a_position_is_drawn_in_every_phase(phase, narrow):
    if isinstance(phase, couple.Phase):
        state = couple.position(2, seed=1, round=3, phase=phase)
    else:
        state = koop.position(seed=1, round=1 if phase == "needs" else 3, phase=phase)
    for player in 0, 1, None:
        view = state.view(player)
        tokens = hooks(render.svg(view, narrow=narrow, selected=0), "token")
        assert bool(tokens) == bool(view.legal_actions())
        assert set(tokens) <= {move.token for move in view.legal_actions()}


def test_no_partner_waits_for_the_next_round_in_a_redraw(said):
    for view in scenes.views(scenes.partners()):
        render.svg(view)
        render.prompt(view)
    assert "couple.status.ready" in said
    assert not {"couple.status.next_round", "couple.reason.next_round"} & set(said)


def test_after_a_miss_a_true_card_with_a_picture_is_shown_and_not_named():
    view = scenes.missed("art/{}{}.png")
    state = view.sample(0)
    later = state.apply(couple.Redraw(0)).apply(couple.Redraw(1)).view(None)
    true_card = view.last_round.true_card
    for drawn in render.svg(view), render.svg(later), render.svg(view.last_round, names=view.names):
        assert true_card.image in links(drawn)
        assert ENGLISH.picture(true_card.image) not in " ".join(lettering(drawn))


def test_the_winning_comic_says_who_won_the_game():
    view = scenes.contest().state.view(None)
    drawn = render.svg(view.last_round, names=view.names, result=view.result)
    assert lettering(drawn)[-1] == render.narrate(couple.GameEnded(view.result), view.names)
    with pytest.raises(CardcomicError, match=r"^result "):
        render.svg(view.last_round, names=view.names, result=view)


def heights(svg):
    """How far down each text begins."""
    texts = [(node, point) for node, point, _ in located(parsed(svg)) if node.tag == "text"]
    return {"".join(node.itertext()): point.imag for node, point in texts}


@pytest.mark.parametrize("narrow", [False, True])
def test_the_result_and_the_scores_come_before_the_comic(narrow):
    for view in scenes.partners().state.view(0), scenes.mover(scenes.contest(), "submit"):
        at = heights(render.svg(view, narrow=narrow))
        first = [*view.names, *([render.prompt(view)] if view.result else [])]
        question = view.question or view.last_round.question
        assert max(at[words] for words in first) < at[question.text]


@pytest.mark.parametrize("facing", ["...+..", "......"])
def test_a_clashing_peg_stays_on_its_own_card(facing):
    build = {Hex(0, 0): Tile("+.....", 1), Hex(1, 0): Tile(facing, 1)}
    nodes = list(located(parsed(render.svg(build))))
    pegs = [point for node, point, _ in nodes if node.get("d") == "M-3.5 0H3.5M0 -3.5V3.5"]
    (left, scale), (right, _) = [
        (point, scale) for node, point, scale in nodes if node.text in ("0,0", "1,0")
    ]
    border = (left.real + right.real) / 2
    assert pegs[0].real < border - 7 * scale
    assert all(peg.real > border + 7 * scale for peg in pegs[1:])
