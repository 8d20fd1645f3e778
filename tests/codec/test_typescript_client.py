"""examples/typescript, compiled as its docstring says, and run on real views and in a browser."""

import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardcomic import codec, dumps, koop, render
from cardcomic.koop._internal import SLOTS
from tests.codec.documents import first, landmarks

TSC, NODE = shutil.which("tsc"), shutil.which("node")
pytestmark = pytest.mark.skipif(not (TSC and NODE), reason="needs tsc and node on PATH")

DRAW = """
import { readFileSync } from "node:fs";
import { draw } from "./table.js";
const scenes = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(scenes.map(([document, cell]) => draw(document.view, cell))));
"""


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    example = Path(__file__).parents[2] / "examples" / "typescript"
    shutil.copytree(example, folder, dirs_exist_ok=True)
    (folder / "koop.d.ts").write_text(codec.typescript("koop"), "utf-8")
    done = subprocess.run([TSC], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "draw.js").write_text(DRAW)
    return folder


def drawn(client, scenes, locale=None):
    """The HTML for each view, with a cell chosen or none."""
    sent = [
        [json.loads(dumps(view, locale=locale)), cell and [cell.q, cell.r]] for view, cell in scenes
    ]
    command = [NODE, "draw.js"]
    return json.loads(
        subprocess.check_output(command, cwd=client, input=json.dumps(sent), encoding="utf-8")
    )


def buttons(page):
    found = re.findall(r'<button data-move="(\d+)">(.*?)</button>', page)
    return {int(number): inside for number, inside in found}


@pytest.mark.parametrize("locale", [None, "de"])
def test_it_says_what_the_library_says_and_offers_every_move(client, locale):
    def says(page, values):
        return all(render.describe(it, locale=locale) in html.unescape(page) for it in values)

    doomed = first(koop, lambda state: state.view(0).lasting_faults)
    views = [state.view((state.to_move or [0])[0]) for state in [*landmarks(koop), doomed]]
    scenes = [
        (view, cell)
        for view in views
        for cell in {getattr(action, "cell", None) for action in view.legal_actions()} or [None]
    ]
    offered = {view: set() for view in views}
    for (view, _), page in zip(scenes, drawn(client, scenes, locale), strict=True):
        assert render.prompt(view, locale=locale) in html.unescape(page)
        assert says(page, view.hardship.effects + view.lasting_faults)
        for number, inside in buttons(page).items():
            assert says(inside, view.cautions(view.legal_actions()[number]))
            offered[view].add(number)
    assert all(numbers == {*range(len(view.legal_actions()))} for view, numbers in offered.items())


def test_a_button_shows_the_card_as_it_will_lie(client):
    state = first(koop, lambda state: state.phase == "build" and not state.view(0).build)
    view = state.view(state.to_move[0])
    moves = {n: it for n, it in enumerate(view.legal_actions()) if isinstance(it, koop.Place)}
    before, *after = drawn(
        client,
        [(view, moves[0].cell), *[(state.apply(it).view(None), None) for it in moves.values()]],
    )
    tile = re.compile(r'<g class="tile">.*?</g>')
    promised = [tile.search(buttons(before)[number])[0] for number in moves]
    assert promised == [tile.search(page)[0] for page in after]
    assert len(set(promised)) > SLOTS


def test_a_flip_hint_is_shown_in_words_and_on_its_card(client):
    state = first(koop, lambda it: koop.FlipHint in map(type, it.legal_actions()))
    flip = next(it for it in state.legal_actions() if isinstance(it, koop.FlipHint))
    before, after = drawn(client, [(it.view(None), None) for it in (state, state.apply(flip))])
    cell = f"{flip.cell.q},{flip.cell.r}"
    (back,) = re.findall(rf"🔄 {cell}: ([^<]+)", after)
    assert "🔄" not in before
    assert re.search(rf'data-cell="{cell}".*?class="back" y="12">([^<]*)', after)[1] == back


def test_it_asks_for_a_cell_until_one_with_moves_is_chosen(client):
    state = first(koop, lambda it: koop.Place in map(type, it.legal_actions()))
    view = state.view(state.to_move[0])
    cell = next(it.cell for it in view.legal_actions() if isinstance(it, koop.Place))
    pages = drawn(client, [(view, None), (view, cell), (state.view(None), None)])
    assert ['class="choose"' in page for page in pages] == [True, False, False]


def test_names_stay_text(client):
    view = koop.new_game(["<img src=x>", "<b>"], seed=1).view(None)
    (page,) = drawn(client, [(view, None)])
    assert "<img" not in page
    assert "<img src=x>" in html.unescape(page)


def test_a_whole_game_in_a_browser(client):
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    command = [sys.executable, "server.py", "--port", "0", "--seed", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, cwd=client, **pipes) as server, api.sync_playwright() as tool:
        try:
            page = tool.chromium.launch(executable_path=chromium).new_page()
            page.goto(address := server.stdout.readline().strip())
            button = page.wait_for_selector("button")
            button.click()
            button.wait_for_element_state("hidden")
            # The second half of a double click, on whatever has appeared there.
            sent = []
            page.route("**/game", lambda route: (sent.append(route), route.continue_()))
            page.locator("button").first.dispatch_event("click", {"detail": 2})
            page.evaluate("fetch('game')")
            assert [route.request.method for route in sent] == ["GET"]
            while page.locator("button").count():
                if page.locator(".open").count():
                    page.locator(".open").first.dispatch_event("click")
                button = page.query_selector("button")
                button.dispatch_event("click")
                button.wait_for_element_state("hidden")
            end = page.request.get(f"{address}game").json()["view"]
            assert end["result"] and any(verdict["build"] for verdict in end["verdicts"])
            assert page.inner_text("h1") == end["prompt"]
        finally:
            server.terminate()
