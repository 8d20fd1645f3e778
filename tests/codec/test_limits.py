"""Size and nesting: what is at a limit passes it, and what is past it never reaches the parser."""

import json

import pytest
from attrs import evolve
from hypothesis import given, strategies as st

from cardcomic import FormatError, Match, couple, dumps, koop, loads
from cardcomic.codec import _documents, _text
from cardcomic.core import _saving
from cardcomic.core._pack_data import MAX_TEXT
from cardcomic.hexgrid import Hex
from tests.codec.documents import refusal, tampered

READY = dumps(koop.Ready(0))


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.setattr(_text, "_DECODER", None)


@pytest.mark.parametrize(("limit", "options"), [(2**20, {}), (2**18, {"expect": koop.Action})])
def test_bytes(limit, options, monkeypatch):
    monkeypatch.setattr(_documents, "MOST_BYTES", 2**20)
    assert loads(READY.ljust(limit), **options) == koop.Ready(0)
    monkeypatch.setattr(_text, "_DECODER", None)
    for text in READY.ljust(limit + 1), b" " * (limit + 1), "é" * (limit // 2 + 1):
        assert str(refusal(text, **options)) == f"$: is longer than the limit of {limit:,} bytes"


@pytest.mark.parametrize("entry", ["0", "[]", '"a"', '","'])
def test_too_many_values(entry, no_parser):
    assert "6,000,000 values" in str(refusal(f"[{','.join([entry] * 6_000_001)}]"))


def test_as_many_values_as_the_limit():
    _text.check_limits(f"[{','.join('0' * 6_000_000)}]", _text.MOST_BYTES)


def test_commas_inside_strings_are_no_values_however_long_the_text():
    _text.check_limits(json.dumps(["," * 999] * 7000), _text.MOST_BYTES)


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


def test_a_pack_of_thirty_thousand_cyrillic_cards_is_saved():
    cards = [couple.Card(f"c{n}", "ж" * 190) for n in range(30_000)]
    pack = couple.Pack.starter() + couple.Pack(compromises=cards)
    assert not _saving.too_large_to_save(pack.to_data())
    state = couple.new_game(3, pack=pack)
    text = dumps(state)
    assert len(text) > 32 * 2**20
    assert loads(text) == state


def compromises(**face):
    id = face.pop("id", "c")
    return lambda n: couple.Pack(compromises=[couple.Card(f"{id}{i}", **face) for i in range(n)])


def pages(n):
    cells = [Hex(-far, 0) for far in range(1, 13)]
    effects = [koop.Effect(koop.EffectKind.KEYS, 0)] * 12
    return koop.Pack(pages=[koop.Page(f"p{i}", "p", cells, 1, effects) for i in range(n)])


HEAVY = {
    "bare": compromises(text="x"),
    "emoji": compromises(text="🥑" * 200),
    "markup": compromises(text="<" * 200),
    "tags": compromises(text="x", tags=["t"] * 64),
    "ids": compromises(id="ж" * 100, text="x"),
    "pages": pages,
    "needs": lambda n: koop.Pack(needs=[koop.Need(f"n{i}", {"time": 1}) for i in range(n)]),
    "hardships": lambda n: koop.Pack(hardships=[koop.Hardship(f"h{i}", "h") for i in range(n)]),
    "hexes": lambda n: koop.Pack(hexes=koop.Pack.starter().hexes[:1] * n),
}


@pytest.mark.parametrize("cards", HEAVY)
@pytest.mark.parametrize("limit", ["BYTES", "VALUES"])
def test_the_largest_pack_that_loads_fits_in_a_save(cards, limit, monkeypatch):
    """With the limits scaled down, and much less to spare for the game than they really leave."""
    allowed = {"BYTES": 150_000, "VALUES": 8_000}[limit]
    monkeypatch.setattr(_saving, f"MOST_PACK_{limit}", allowed)
    for module in _text, _documents:
        monkeypatch.setattr(module, f"MOST_{limit}", allowed * 11 // 10, raising=False)
    monkeypatch.setattr(_documents, "MOST_ACTION_BYTES", 0)
    game = couple if isinstance(HEAVY[cards](1), couple.Pack) else koop

    def pack(n):
        return (
            game.Pack.starter() + HEAVY[cards](n)
            if cards != "hexes"
            else evolve(game.Pack.starter(), hexes=HEAVY[cards](n).hexes)
        )

    def is_refused(n):
        return bool(_saving.too_large_to_save(pack(n).to_data()))

    too_many = next(2**power for power in range(4, 20) if is_refused(2**power))
    most = next(n for n in range(too_many, 0, -too_many // 16) if not is_refused(n))
    match = Match(game.new_game(2, seed=1, pack=pack(most)))
    match = match.apply(match.state.legal_actions()[0])
    assert loads(dumps(match)) == match
    with pytest.raises(FormatError, match="limit"):
        dumps(game.new_game(2, pack=pack(4 * too_many)))
