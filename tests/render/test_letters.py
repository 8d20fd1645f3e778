import pytest
from hypothesis import given, strategies as st

from cardcomic.render._letters import columns, is_right_to_left, shortened, wrap


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("KÖ-ØP", 5),
        ("日本語", 6),
        ("e\u0301", 1),
        ("🥑", 2),
        ("❤️", 2),
        ("👩‍❤️‍👩", 2),
        ("👍🏽", 2),
        ("🇸🇪🇳🇴", 4),
        ("שָׁלוֹם", 4),
        ("\u1112\u1161\u11ab", 2),
        ("a \ufe0f", 2),
    ],
)
def test_width_in_a_terminal(text, width):
    assert columns(text) == width


def test_lines_break_between_words_and_inside_only_a_long_one():
    assert wrap("one two three abcdefghij", 7) == ["one two", "three", "abcdefg", "hij"]
    assert wrap("👩‍❤️‍👩" * 3, 5) == ["👩‍❤️‍👩" * 2, "👩‍❤️‍👩"]


@given(st.text("ab 日🥑\u0301\u200d\ufe0f🇸🏽", max_size=60), st.integers(2, 12))
def test_wrapping_fits_and_loses_only_spaces(text, room):
    lines = wrap(text, room)
    assert max(map(columns, lines)) <= room
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_shortening():
    assert shortened("Ana", 3) == "Ana"
    assert shortened("日本語です", 6) == "日本…"


def test_the_first_letter_decides_the_direction():
    assert is_right_to_left("3 שלום Bo")
    assert not is_right_to_left("Bo שלום")
    assert not is_right_to_left("?")
