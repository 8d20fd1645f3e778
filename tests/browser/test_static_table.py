"""examples/browser, built by its command and played in Chromium."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.web.server import ROOT

COMMAND = [sys.executable, "-m", "examples.browser"]
STARTING = 180_000
MY_MOVE = '[data-state="awaited"] #picture[aria-busy="false"]'


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """The folder, on a plain file host. npm's pyodide is looked for beside its tsc."""
    pyodide = Path(shutil.which("tsc") or "missing/.bin/tsc").parents[1] / "pyodide"
    if not pyodide.is_dir():
        pytest.skip("needs pyodide from npm")
    out = tmp_path_factory.mktemp("site")
    options = ["--out", out, "--pyodide", pyodide, "--port", "0"]
    with subprocess.Popen([*COMMAND, *options], cwd=ROOT, stdout=subprocess.PIPE) as host:
        try:
            url = re.search(r"http://[\d.:]+", host.stdout.readline().decode())[0]
            # A copy in a subfolder, as on the manual's site.
            shutil.copytree(out, out / "play", ignore=shutil.ignore_patterns("play"))
            shutil.rmtree(out / "static")
            yield SimpleNamespace(url=url + "/play", out=out / "play")
        finally:
            host.kill()


def test_it_shares_the_web_tables_pages_and_runs_a_wheel(site):
    for name in "table.js", "lobby.js", "line.js", "style.css":
        shared = ROOT / "examples/web/static" / name
        assert (site.out / "static" / name).read_bytes() == shared.read_bytes()
    assert len(list(site.out.glob("static/cardcomic-*-py3-none-any.whl"))) == 1


def move(player):
    """Makes the last move on offer. False once the game is over."""
    page = player.page
    ready = 'body:is([data-state="awaited"], [data-state="over"]) #picture[aria-busy="false"]'
    page.wait_for_selector(ready, timeout=STARTING)
    player.read_comic()
    if page.is_visible("#rematch"):
        return False
    page.locator("[data-token]").last.tap()
    page.wait_for_selector('#picture[aria-busy="false"]', timeout=STARTING)
    if page.is_visible("#caution"):
        player.confirm()
    return True


@pytest.mark.parametrize("mode", ["contest", "koop"])
def test_a_game_against_bots_outlives_a_reload_and_ends_in_a_rematch(site, visit, mode):
    player = visit(site, "/")
    page = player.page
    page.get_by_label("Seat 1").fill("Ana")
    page.check(f"#{mode}")
    assert page.get_by_label("Seat 2").is_disabled()
    assert page.is_visible("#alone")
    if mode == "contest":
        page.get_by_text("House rules").tap()
        page.get_by_label("Most rounds").fill("1")
    page.tap("#deal")
    assert move(player)
    page.wait_for_selector(MY_MOVE, timeout=STARTING)
    told = player.story()

    page.reload()
    player.state("loading")
    page.wait_for_selector(MY_MOVE, timeout=STARTING)
    assert player.story()[: len(told)] == told
    page.get_by_text("New game").tap()
    page.tap("#resume")
    page.wait_for_selector(MY_MOVE, timeout=STARTING)
    if mode == "koop":  # a whole game takes minutes, so this one stops in its first build
        while not any(line.startswith("Bot 2 places") for line in player.story()):
            assert move(player)
        page.wait_for_selector(MY_MOVE, timeout=STARTING)
        page.tap("#stop")
        player.confirm()
        player.state("over")
    while move(player):
        pass
    assert any("Bot" in line for line in player.story()[len(told) :])
    page.tap("#rematch")
    page.wait_for_selector(MY_MOVE, timeout=STARTING)


def test_a_link_from_another_browser_says_so(site, visit):
    page = visit(site, "/table/index.html#1.x").page
    page.wait_for_selector("#status >> text=no table", timeout=STARTING)


def test_a_wrong_pyodide_folder_is_explained(tmp_path):
    command = [*COMMAND, "--out", tmp_path / "out", "--pyodide", tmp_path, "--no-serve"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "pyodide.mjs" in done.stderr) == (2, True)
