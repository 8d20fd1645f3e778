import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.web.pages import Driven, Visitor
from tests.web.server import Server


@pytest.fixture(scope="session")
def extra():
    for module in "starlette", "uvicorn", "websockets":
        pytest.importorskip(module, reason="needs the web extra")


@pytest.fixture(scope="session")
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
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    visitors = []

    def opened(server, path, phone=True, hurry=True, before=None):
        visitors.append((server, Visitor(browser, server.url + path, phone, hurry, before)))
        return visitors[-1][1]

    yield opened
    for server, visitor in visitors:
        visitor.page.context.close()
        assert not visitor.errors
        assert all(url.startswith((server.url + "/", "data:")) for url in visitor.fetched)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driven(request, extra):
    """One window of a stock browser. With both paths given, Selenium downloads nothing."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs Selenium")
    with ExitStack() as stack:
        if request.param == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = program("firefox-esr", "firefox")
            options.add_argument("-headless")
            driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
        else:
            path = program("WebKitWebDriver")
            command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
            screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(screen.terminate)
            display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        stack.callback(driver.quit)
        driver.set_window_size(500, 900)
        yield Driven(driver)
