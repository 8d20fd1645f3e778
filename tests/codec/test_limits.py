"""Size and nesting: what is at a limit passes it, and what is past it never reaches the parser."""

import json

import pytest
from hypothesis import given, strategies as st

from cardcomic import FormatError, couple, dumps, koop, loads
from cardcomic.codec import _text
from cardcomic.core._pack_data import MAX_TEXT
from tests.codec.documents import refusal, tampered

READY = dumps(koop.Ready(0))


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.setattr(_text, "_DECODER", None)


@pytest.mark.parametrize(("limit", "options"), [(2**25, {}), (2**18, {"expect": koop.Action})])
def test_bytes(limit, options, monkeypatch):
    assert loads(READY.ljust(limit), **options) == koop.Ready(0)
    monkeypatch.setattr(_text, "_DECODER", None)
    for text in READY.ljust(limit + 1), b" " * (limit + 1), "é" * (limit // 2 + 1):
        assert str(refusal(text, **options)) == f"$: is longer than the limit of {limit:,} bytes"


@pytest.mark.parametrize("entry", ["0", "[]", '"a"', '","'])
def test_too_many_values(entry, no_parser):
    assert "2,000,000 values" in str(refusal(f"[{','.join([entry] * 2_000_001)}]"))


def test_as_many_values_as_the_limit():
    assert "must be an object" in str(refusal(f"[{','.join('0' * 2_000_000)}]"))


@pytest.mark.parametrize(
    "text",
    [
        "[" * 33 + "]" * 33,
        "[" * 100_000,
        '{"a":' * 100_000,
        "[[]," * 100_000,
        '["]",' * 100_000,
        '["\\"]",' * 100_000,
        '["\\\\",' * 100_000,
        "[" * 100_000 + "]" * 100_000,
    ],
    ids=lambda text: text[:8],
)
def test_too_deep(text, no_parser):
    assert str(refusal(text)) == "$: is nested deeper than the limit of 32 levels"


@given(st.lists(st.text('[]{}",\\ ', max_size=5), min_size=30, max_size=35))
def test_depth_is_counted_exactly_whatever_is_in_the_strings(levels):
    data = 0
    for words in levels:
        data = {words: data} if len(words) % 2 else [words, data]
    assert ("nested deeper" in str(refusal(json.dumps(data)))) == (len(levels) > 32)


def test_numbers_stop_where_javascript_does():
    assert loads(tampered(koop.Ready(0), {"player": 2**53 - 1})).player == 2**53 - 1
    for digits in str(2**53), str(-(2**53)), "9" * 100_000:
        error = refusal(READY.replace('"player":0', f'"player":{digits}'))
        assert str(error).startswith("$.action.player: is too large a number")


def test_the_longest_legal_action_is_within_the_limit_for_actions():
    redraw = couple.Redraw(0, [face * MAX_TEXT for face in "🥑🥒🥓🥔🥕"])
    assert loads(dumps(redraw), expect=couple.Action) == redraw


def test_dumps_never_writes_a_save_too_large_to_load():
    words = "🥑" * MAX_TEXT
    extra = couple.Pack(compromises=[couple.Card(f"long{n}", words) for n in range(1400)])
    state = couple.new_game(3, pack=couple.Pack.starter() + extra)
    with pytest.raises(FormatError, match="longer than the limit"):
        dumps(state)
