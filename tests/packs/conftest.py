import warnings

import pytest

from cardcomic import PackWarning


@pytest.fixture(autouse=True)
def warnings_only_where_asked_for():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PackWarning)
        yield


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
