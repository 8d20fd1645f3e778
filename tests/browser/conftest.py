from tests.web.conftest import browser, extra, visit  # noqa: F401
