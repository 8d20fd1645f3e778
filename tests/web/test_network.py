"""Phones behind a proxy, and connections that fail."""

import pytest

from cardcomic import couple
from tests.web.pages import play
from tests.web.proxy import Proxy


@pytest.fixture
def proxy(server):
    running = Proxy(server, "/games/night")
    yield running
    running.close()


def test_behind_a_proxy_every_address_is_the_one_that_the_browser_used(server, proxy, visit):
    page = visit(proxy, "/").page  # `visit` checks that nothing is fetched from outside the prefix
    page.get_by_label("Seat 1").fill("Ana")
    page.tap("#deal")
    page.wait_for_selector("#links li")
    links = [field.input_value() for field in page.locator("#links input").all()]
    assert [link.startswith(proxy.url + "/table/") for link in links] == [True, True]
    ana = visit(proxy, links[0].removeprefix(proxy.url))
    play(server, page.url.rpartition("/")[2], {0: ana}, until=lambda state: state.phase == "pick")
    ana.page.get_by_text("New game").tap()
    ana.page.wait_for_url(proxy.url + "/")


def test_a_connection_that_dies_without_closing(server, proxy, visit):
    state = couple.new_game(["Ana", "Bo", "Cy"], seed=1)
    game, paths = server.deal(state)
    ana, bo = visit(proxy, paths[0]), visit(server, paths[1])
    ana.wait_for(0)
    bo.page.wait_for_selector('#players [data-presence="online"]:has-text("Ana")')
    proxy.cut()
    ana.state("offline")
    bo.page.wait_for_selector('#missing [data-presence="offline"]:has-text("Ana")', timeout=60_000)
    proxy.mend()
    bo.page.wait_for_selector("#missing", state="hidden")
    ana.play(state.view(0), state.legal_actions(0)[0])
    bo.wait_for(1)
    assert server.match(game).actions == state.legal_actions(0)[:1]


@pytest.mark.parametrize("stored", [False, True], ids=["move lost", "answer lost"])
def test_a_tap_while_the_server_hangs(server, proxy, visit, stored):
    state = couple.new_game(["Ana", "Bo", "Cy"], seed=1)
    game, paths = server.deal(state)
    ana = visit(proxy, paths[0], before=lambda page: page.clock.install())
    ana.wait_for(0)
    proxy.cut(only_answers=stored)
    proxy.mend()
    ana.tap("token", state.legal_actions(0)[0].token)
    assert ana.page.inner_text("#status") == "Sending…"
    ana.page.clock.fast_forward(3000)
    ana.find("#error >> text=No answer yet")
    while server.match(game).action_count < stored:
        ana.state("sending")
    ana.page.clock.fast_forward(8000)
    ana.wait_for(int(stored))
    assert ("was not stored" in ana.page.text_content("#error")) != stored
    assert ana.page.is_visible("#error") != stored
    # What the page has been told stays true, even if the move turns up after all.
    proxy.deliver_late()
    visit(server, paths[1]).state("awaited" if stored else "waiting")
    assert server.match(game).action_count == stored
