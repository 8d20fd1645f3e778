import shutil

import pytest

from tests.web.pages import Visitor
from tests.web.server import Server


@pytest.fixture(scope="session")
def extra():
    for module in "starlette", "uvicorn", "websockets":
        pytest.importorskip(module, reason="needs the web extra")


@pytest.fixture(scope="module")
def server(extra, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("web"))
    yield running
    running.close()


@pytest.fixture
def own_server(extra, tmp_path):
    """Starts a server that the test may kill or give options."""
    started = []

    def start(*options, **how):
        started.append(Server(tmp_path, *options, **how))
        return started[-1]

    yield start
    for running in started:
        running.close()


# Playwright holds an event loop while it runs, so it must not outlive its module.
@pytest.fixture(scope="module")
def browser(extra):
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    visitors = []

    def opened(server, path, phone=True):
        visitors.append((server, Visitor(browser, server.url + path, phone)))
        return visitors[-1][1]

    yield opened
    for server, visitor in visitors:
        visitor.page.context.close()
        assert not visitor.errors
        assert all(url.startswith((server.url + "/", "data:")) for url in visitor.fetched)
