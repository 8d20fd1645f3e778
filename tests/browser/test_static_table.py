"""examples/browser, built by its command and played from a plain file host."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from copy import copy
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.web.pages import READY
from tests.web.server import ROOT

COMMAND = [sys.executable, "-m", "examples.browser"]
MY_MOVE = f'[data-state="awaited"] {READY}'
# How Pyodide's IDBFS, which cardcomic 1 used, stores a file.
OLD_GAME = """bytes => new Promise((done) => {
  const opening = indexedDB.open("/cardcomic-123", 21);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore("FILE_DATA");
    files.createIndex("timestamp", "timestamp");
    const file = { timestamp: new Date(), mode: 0o100600, contents: new Uint8Array(bytes) };
    files.put(file, "/cardcomic-123/game.sqlite");
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


class PlainHost(SimpleHTTPRequestHandler):
    """Like an old nginx, it knows neither `.mjs` nor `.wasm`. It fails for names in `broken`."""

    broken = ()

    def guess_type(self, path):
        unknown = path.endswith((".mjs", ".wasm"))
        return "application/octet-stream" if unknown else super().guess_type(path)

    def do_GET(self):
        self.send_error(503) if self.path.endswith(self.broken) else super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(extra, tmp_path_factory):
    """The folder, as a subfolder of a host. npm's pyodide is looked for beside its tsc."""
    pyodide = Path(shutil.which("tsc") or "missing/.bin/tsc").parents[1] / "pyodide"
    if not pyodide.is_dir():
        pytest.skip("needs pyodide from npm")
    out = tmp_path_factory.mktemp("site") / "play"
    options = ["--out", out, "--pyodide", pyodide, "--port", "0"]
    with subprocess.Popen([*COMMAND, *options], cwd=ROOT, stdout=subprocess.PIPE) as own:
        try:
            url = re.search(r"http://[\d.:]+", own.stdout.readline().decode())[0]
            with build_opener(ProxyHandler({})).open(url + "/static/pyodide.js") as served:
                assert served.headers.get_content_type() == "text/javascript"
        finally:
            own.kill()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=out.parent)) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{host.server_port}/play", out=out)
        host.shutdown()


def test_it_shares_the_web_tables_pages_and_runs_a_wheel(site):
    for name in "table.js", "lobby.js", "line.js", "style.css":
        shared = ROOT / "examples/web/static" / name
        assert (site.out / "static" / name).read_bytes() == shared.read_bytes()
    assert len(list(site.out.glob("static/cardcomic-*-py3-none-any.whl"))) == 1


def move(player):
    """Makes the first move on offer, and gives the story once the bots have answered."""
    player.find(MY_MOVE)
    before = player.page.get_attribute("#picture", "data-moves")
    player.push("[data-token] >> nth=0")
    player.find(f'{MY_MOVE}:not([data-moves="{before}"])')
    return player.story()


def test_a_failed_download_is_tried_again_and_no_tab_or_new_deal_loses_a_move(
    site, visit, monkeypatch
):
    monkeypatch.setattr(PlainHost, "broken", ".wasm")
    first = visit(site, "/")
    page = first.page
    page.get_by_label("Seat 1").fill("Ana")
    assert page.get_by_label("Seat 2").is_disabled()
    page.tap("#deal")
    first.find("#error >> text=could not be downloaded")
    monkeypatch.undo()
    page.tap("#deal")
    move(first)

    second = copy(first)
    second.page = page.context.new_page()
    second.page.goto(page.url)
    second.push("[data-token] >> nth=0")
    second.push("#onward")
    told = second.story()
    # The idle tab is made to answer, and then to move, on its old copy.
    page.set_viewport_size({"width": 900, "height": 640})
    first.find('#picture > svg[width="840"]')
    first.push("[data-token] >> nth=-1")
    first.find("#picture >> text=another tab")

    second.page.get_by_text("New game").tap()
    second.page.get_by_label("Seat 1").fill("Ana")
    second.page.check("#koop")
    second.page.tap("#deal")
    move(second)
    second.push("#stop")
    second.confirm()
    second.push("#ask-review")
    second.find("#notes >> text=/costliest|no better/")
    second.push("#offer-rematch")
    second.find("#last-game")
    second.page.goto(site.url + "/")
    second.find("#saved a")
    assert [it.split(" · ")[0] for it in second.texts("#saved a")] == ["KÖ-ØP", "Horrible Couple"]
    assert second.page.locator("#saved a").last.get_attribute("href") == page.url
    second.page.close()

    first.press("#retry")
    first.find(MY_MOVE)
    assert first.story()[: len(told)] == told


def test_a_game_that_cardcomic_1_stored_plays_on(site, visit, tmp_path):
    with closing(sqlite3.connect(tmp_path / "game.sqlite")) as db:
        db.executescript((ROOT / "tests/golden/1.1.0/tables.sql").read_text(encoding="utf-8"))
        game = "mVKjV2NV4RcAeUDdMPe1Yw"  # one person and a bot
        db.execute("DELETE FROM links WHERE game != ?", (game,))
        db.commit()
        (key,) = db.execute("SELECT key FROM links WHERE seat = 0").fetchone()
        (moves,) = db.execute("SELECT count(*) FROM moves WHERE game = ?", (game,)).fetchone()
    player = visit(site, "/table/index.html#123." + key)
    player.find("#picture >> text=no table")
    player.page.evaluate(OLD_GAME, list((tmp_path / "game.sqlite").read_bytes()))
    player.press("#retry")
    player.find(MY_MOVE)
    assert int(player.page.get_attribute("#picture", "data-moves")) >= moves > 0
    assert "Ana" in player.page.title()
    player.read_comic()
    assert len(player.story()) < len(move(player))


@pytest.mark.parametrize("driven", ["firefox"], indirect=True)
def test_it_runs_in_firefox(site, driven):
    driven.open(site.url + "/")
    driven.find("[name=seat0]").send_keys("Ana")
    driven.press("#deal")
    driven.push("[data-token]")
    driven.find("#story p:nth-child(4)")
    assert any("Bot" in line for line in driven.story())


def test_a_wrong_pyodide_folder_is_explained(tmp_path):
    command = [*COMMAND, "--out", tmp_path / "out", "--pyodide", tmp_path, "--no-serve"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "pyodide.mjs" in done.stderr) == (2, True)
