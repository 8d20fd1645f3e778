from tests.web.conftest import browser, driven, extra, visit  # noqa: F401
