import pytest

from cardcomic._words import Phrasebook


@pytest.fixture
def said(monkeypatch):
    """The key of every message that is worded during the test."""
    keys = []

    def noting(method):
        return lambda book, key, /, *count, **values: (
            keys.append(key) or method(book, key, *count, **values)
        )

    monkeypatch.setattr(Phrasebook, "say", noting(Phrasebook.say))
    monkeypatch.setattr(Phrasebook, "count", noting(Phrasebook.count))
    return keys
