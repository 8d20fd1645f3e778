from itertools import count

import pytest

from cardcomic._words import Phrasebook

_SALTS = count()


@pytest.fixture
def said(monkeypatch):
    """The key of every message that is worded during the test."""
    keys, salt = [], next(_SALTS)
    # Drawings are cached by their phrasebook, so this test's must equal no earlier one.
    monkeypatch.setattr(Phrasebook, "__hash__", lambda book: hash((salt, book.names)))

    def noting(method):
        return lambda book, key, /, *count, **values: (
            keys.append(key) or method(book, key, *count, **values)
        )

    monkeypatch.setattr(Phrasebook, "say", noting(Phrasebook.say))
    monkeypatch.setattr(Phrasebook, "count", noting(Phrasebook.count))
    return keys
