"""The pictures' layout, as Chromium shows it on a screen of 360 by 640."""

import json
import math
import shutil
from base64 import b64encode
from itertools import pairwise

import pytest

from cardcomic import Match, couple, koop, render
from cardcomic._words import phrasebook
from cardcomic.bots import GreedyBuilder
from cardcomic.render import _koop_words as wording
from tests.render import scenes
from tests.render.scenes import two_compromises

WIDTH, HEIGHT = 360, 640
LOCALES = render.LOCALES
# Shows each picture in turn, and gives the box of everything in it that a selector matches.
MEASURE = """([pictures, selector]) => JSON.stringify(pictures.map((svg) => {
  document.body.innerHTML = svg;
  return [...document.querySelectorAll(selector)].map((node) => ({
    ...node.getBoundingClientRect().toJSON(),
    ...node.dataset,
    text: (node.querySelector(":scope > title") ?? node).textContent,
  }));
}))"""


@pytest.fixture(scope="module")
def page():
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.set_content(
            "<style>body { margin: 0 } svg { display: block; width: 100%; height: auto }</style>"
        )
        yield page


def measured(page, pictures, selector):
    """Laying a picture out is slow, so one that comes twice is measured once."""
    distinct = list(dict.fromkeys(pictures))
    boxes = dict(
        zip(distinct, json.loads(page.evaluate(MEASURE, [distinct, selector])), strict=True)
    )
    return [boxes[picture] for picture in pictures]


def phone(view, **options):
    return render.svg(view, narrow=True, **options)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 1


def builder():
    return scenes.mover(scenes.careful_build(), "build", lambda v: v.step == 2)


@pytest.mark.parametrize("locale", LOCALES)
def test_the_dials_and_the_need_show_without_scrolling(page, locale):
    views = [v for v in scenes.one_per_phase(scenes.careful_build()) if v.need and not v.result]
    views.append(two_compromises(0).view(0))
    book, pictures = phrasebook(locale), [phone(view, locale=locale) for view in views]
    for view, texts in zip(views, measured(page, pictures, "text"), strict=True):
        visible = [text["text"] for text in texts if text["bottom"] <= HEIGHT / 5]
        for language, needed in view.needed.items():
            visible.remove(str(view.dials[language]))
            if needed:
                visible.remove(book.say("svg.need", count=needed))


def test_the_hint_is_beside_the_hand_and_the_whole_move_fits_the_screen(page):
    view = builder()
    hint = wording.hint(phrasebook(None, view.names), view.hints[-1])
    [parts] = measured(page, [phone(view, selected=0)], "text, [role=button]")
    [words] = [part for part in parts if part["text"] == hint]
    [card] = [part for part in parts if part.get("slot") == "0"]
    assert 0 < card["top"] - words["bottom"] < 50
    assert max(part["bottom"] for part in parts if "token" in part or "rotation" in part) <= HEIGHT


def test_cells_outside_the_shape_leave_every_cell_big_enough_to_tap(page):
    view = scenes.mover(scenes.careless_build(), "build", lambda v: len(v.build) == 1)
    slot = next(slot for slot, card in enumerate(view.hand) if card)
    [cells] = measured(page, [phone(view, selected=slot)], "[data-token^=place]")
    assert len(cells) == 6
    assert min(cell["width"] for cell in cells) >= 42


def test_long_names_move_no_control(page):
    views = [
        koop.position(names, seed=1, phase="hint", left=0).view(1)
        for names in (2, ["W" * 70, "M" * 70])
    ]
    short, long = measured(page, list(map(phone, views)), "[role=button]")
    assert [control["top"] for control in short] == [control["top"] for control in long]


def purpose(control):
    """What a tap does. A card of the hand is the same control whoever holds it."""
    if "slot" in control or "rotation" in control:
        return control.get("slot"), control.get("rotation")
    verb = control["token"].split()[0]
    # Neighbouring hexes' boxes overlap, and a marked card changes the token of its button.
    return (
        "cell"
        if verb in ("place", "key", "flip")
        else verb
        if verb == "redraw"
        else control["token"]
    )


def is_bag(control):
    return control.get("token", "").startswith("bag")


def test_no_bag_appears_where_a_hint_or_the_end_of_the_step_was(page):
    views = list(scenes.views(scenes.careful_build()))
    pictures = [phone(v) for v in views if v.round == 1 and v.step == 4 and v.legal_actions()]
    moves = [move for picture in measured(page, pictures, "[data-token]") for move in picture]
    bags = list(filter(is_bag, moves))
    assert {"bag", "count", "point", "flip", "end"} <= {move["token"].split()[0] for move in moves}
    assert not [m["token"] for m in moves for bag in bags if not is_bag(m) and overlap(m, bag)]


@pytest.mark.parametrize("locale", LOCALES)
def test_the_end_of_the_step_and_the_reason_for_a_doom_need_no_scrolling(page, locale):
    book = phrasebook(locale)
    views = [v for v in scenes.views(scenes.careless_build()) if v.phase == "build"]
    views = [view for view in views if view.legal_actions() and view.lasting_faults][::3]
    pictures = [phone(view, locale=locale, selected=0) for view in views]
    assert views
    for view, parts in zip(views, measured(page, pictures, "text, [data-token]"), strict=True):
        visible = [part for part in parts if part["bottom"] < HEIGHT / 2]
        reason = wording.faults(book, view.lasting_faults[:1])
        assert any(part.get("token") == "end" for part in visible)
        assert any(reason in part["text"] for part in visible)


def test_the_focus_ring_stands_clear_of_a_controls_own_outline(page):
    pictures = [phone(builder(), selected=0), phone(scenes.mover(scenes.contest(), "submit"))]
    boxes = "[role=button]:not([data-token^=place])"
    outlines = f'{boxes} > rect:not([fill="none"]):not([y])'
    for controls, frames in zip(
        measured(page, pictures, boxes), measured(page, pictures, outlines), strict=True
    ):
        for control, frame in zip(controls, frames, strict=True):
            assert frame["left"] - control["left"] >= 2 <= control["bottom"] - frame["bottom"]


def with_keys():
    """A game with two Compromises in a row, and Bags that run out."""
    bot = GreedyBuilder(1)

    def choose(view):
        bags = [move for move in view.legal_actions() if isinstance(move, koop.TakeBag)]
        return bags[0] if bags else bot.choose(view)

    return scenes.played(two_compromises(5), choose)


def with_joiners():
    match = Match(couple.new_game(3, seed=1, rules=couple.Rules(redraw="always")))
    for name in "Dee", "Eve", "Flo":
        match = match.apply(couple.Join(name))
        for _ in range(5):
            match = match.apply(match.state.legal_actions()[0])
    return match


@pytest.mark.parametrize(("narrow", "locale"), [(True, "de"), (False, "en")])
@pytest.mark.parametrize("match", [scenes.careful_build, with_keys, scenes.partners, with_joiners])
def test_no_control_takes_the_place_of_another(page, match, narrow, locale):
    # A game's later rounds repeat its first two.
    states = [moment.state for moment in match().replay()][:30]
    for seat in 0, 1:
        views = [state.view(seat) for state in states]
        # A move is made with a card selected, and leads to a picture without one.
        pictures = [
            render.svg(view, narrow=narrow, locale=locale, **options)
            for options in ({}, {"selected": 0, "discards": [0]})
            for view in views
        ]
        # A picture without a control needs no browser.
        pictures = [picture if "tabindex" in picture else "" for picture in pictures]
        boxes = measured(page, pictures, "[role=button]")
        plain, selected = boxes[: len(views)], boxes[len(views) :]
        steps = [
            *pairwise(plain),
            *zip(plain, selected, strict=True),
            *zip(selected, plain[1:], strict=False),
        ]
        for before, after in steps:
            # A turn is no move, and only the builder's End, far away, replaces it by a Bag.
            places = [
                (one, other)
                for one in before
                for other in after
                if overlap(one, other) and not ("rotation" in one and is_bag(other))
            ]
            assert not [(a["text"], b["text"]) for a, b in places if purpose(a) != purpose(b)]
        assert any(plain)


def focused(page):
    return page.evaluate("({ ...document.activeElement.dataset })")


def test_tab_goes_through_the_hand_the_turns_and_then_the_cells(page):
    [controls] = measured(page, [phone(builder(), selected=0)], "[role=button]")
    page.evaluate("document.querySelector('[role=button]').focus()")
    order = []
    for _ in controls:
        hooks = focused(page)
        order.append(
            hooks["token"].split()[0] if "token" in hooks else min(hooks.keys() - {"caution"})
        )
        page.keyboard.press("Tab")
    assert order == ["slot"] * 4 + ["rotation"] * 6 + ["place"] * (len(order) - 11) + ["end"]
    assert "place" in order


def test_the_focus_ring_shows_on_every_side_of_every_control(page):
    [controls] = measured(page, [phone(builder(), selected=0)], "[role=button]")
    changed = """async ([shots, box]) => {
      const [plain, ringed] = await Promise.all(shots.map(async (shot) => {
        const bytes = Uint8Array.from(atob(shot), (letter) => letter.charCodeAt());
        const image = await createImageBitmap(new Blob([bytes]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return (x, y) => canvas.getImageData(x, y, 1, 1).data.reduce((a, b) => a + b);
      }));
      const { left, right, top, bottom, width, height } = box;
      const across = [-4, -3, -2, -1, 0, 1, 2, 3];
      const differs = (point) => Math.abs(plain(...point) - ringed(...point)) > 90;
      return [
        (n) => [left + n, top + height / 4], (n) => [right + n, top + height / 4],
        (n) => [left + width / 4, top + n], (n) => [left + width / 4, bottom + n],
      ].map((side) => across.map(side).filter(differs).length);
    }"""

    def shot():
        return b64encode(page.screenshot()).decode()

    plain = shot()
    for n in 1, 5, len(controls) - 2:
        page.locator("[role=button]").nth(n - 1).press("Tab")
        assert min(page.evaluate(changed, [[plain, shot()], controls[n]])) >= 1


def test_badges_cover_no_peg_or_coordinate(page):
    fallen, hinter = (
        scenes.careless_build().state.view(0),
        scenes.mover(scenes.careful_build(), "hint", lambda v: v.step == 4),
    )
    pictures = [phone(verdict) for verdict in fallen.verdicts] + [
        phone(hinter),
        phone(hinter, selected="key"),
    ]
    pictures += [
        phone(builder(), selected=slot, rotation=turn) for slot in range(3) for turn in range(6)
    ]
    badges = measured(page, pictures, 'circle[r="10"]')
    coordinates = [
        [text for text in texts if "," in text["text"] and len(text["text"]) < 6]
        for texts in measured(page, pictures, "text")
    ]
    # A peg or a socket is a disc around its sign, about twice as wide.
    signs = measured(page, pictures, 'path[d^="M-3.5 0H3.5"]')
    assert all([*badges, *coordinates, *signs])
    for picture in zip(badges, coordinates, signs, strict=True):
        for badge in picture[0]:
            x, y, radius = *middle(badge), badge["width"] / 2
            for text in picture[1]:
                nearest = (
                    min(max(x, text["left"]), text["right"]),
                    min(max(y, text["top"] + 1), text["bottom"]),
                )
                assert math.dist((x, y), nearest) > radius, text["text"]
            for sign in picture[2]:
                assert math.dist((x, y), middle(sign)) > radius + 0.9 * sign["width"]


def middle(box):
    return box["left"] + box["width"] / 2, box["top"] + box["height"] / 2


@pytest.mark.parametrize("locale", LOCALES)
def test_words_are_whole_and_keep_clear_of_each_other(page, locale):
    matches = scenes.careful_build(), with_keys(), scenes.partners(), with_joiners()
    views = [view for match in matches for view in scenes.one_per_phase(match)]
    views = [view for view in views if view.player in (0, 1)]
    pictures = [phone(view, locale=locale, selected=0, discards=[1]) for view in views]
    views = [*views, two_compromises(0).view(0)]
    pictures += [
        phone(view, locale=locale) for view in views if view.phase in ("build", "compromise")
    ]
    for texts in measured(page, pictures, "text"):
        assert not [text["text"] for text in texts if text["text"].endswith("…")]
        assert all(0 <= text["left"] <= text["right"] <= WIDTH for text in texts)
        # A line's box is higher than its letters. Coordinates lie under the card that is tried.
        boxes = [
            t | {"top": t["top"] + 2, "bottom": t["bottom"] - 2} for t in texts if t["height"] > 10
        ]
        boxes = [t for t in boxes if "," not in t["text"] or len(t["text"]) > 5]
        assert not [
            (a["text"], b["text"]) for n, a in enumerate(boxes) for b in boxes[:n] if overlap(a, b)
        ]


def test_a_long_card_is_legible_inside_its_box(page):
    text = "I know that this is a long story, but please hear me out. " * 7
    view = couple.new_game(2, seed=1, pack=scenes.comic_pack(text.strip())).view(0)
    [frames] = measured(page, [phone(view)], 'rect[fill="#ffffff"]')
    [words] = measured(page, [phone(view)], "text")
    cards = [one for one in words if one["text"] == text.strip()]
    assert len(cards) == 1 + 3 + 5
    for card in cards:
        assert any(
            frame["left"] < card["left"] < card["right"] < frame["right"]
            and frame["top"] < card["top"] < card["bottom"] < frame["bottom"]
            for frame in frames
        )
