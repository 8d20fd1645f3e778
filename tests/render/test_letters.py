import pytest
from hypothesis import example, given, strategies as st

from cardcomic import CardcomicError, koop, render
from cardcomic.render._letters import (
    columns,
    is_right_to_left,
    letters,
    shortened,
    shortened_apart,
    typed_lines,
    wrap,
)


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


@given(st.text("ab 日。「🥑\u0301\u200d\ufe0f🇸🏽", max_size=60), st.integers(2, 12))
@example("a🏽", 2)
def test_wrapping_fits_and_loses_only_spaces(text, room):
    lines = wrap(text, room)
    # A letter is never split, and one with a skin tone can be wider than two columns.
    assert all(columns(line) <= room or len(letters(line)) == 1 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_shortening():
    assert shortened("Ana", 3) == "Ana"
    assert shortened("日本語です", 6) == "日本…"


def test_the_first_letter_decides_the_direction():
    assert is_right_to_left("3 שלום Bo")
    assert not is_right_to_left("Bo שלום")
    assert not is_right_to_left("?")


def test_typed_breaks_make_lines():
    assert typed_lines("\none\r\ntwo\n \n\n\nthree\u2028four\n\n") == [
        "one",
        "two",
        "",
        "three",
        "four",
    ]
    assert typed_lines("") == typed_lines("\n") == [""]


@pytest.mark.parametrize(
    "text",
    [
        "今日は雨です。明日は、「晴れ」でしょう！ちょっと待って。",
        "你为什么这样做？因为 OK 。我爱你，真的.",
        "Supercalifragilistic。です",
    ],
)
@pytest.mark.parametrize("room", range(6, 24))
def test_no_line_begins_with_a_closing_mark_or_ends_with_an_opening_one(text, room):
    lines = wrap(text, room)
    assert not [line for line in lines if line[0] in "。、」！？，.ょっ" or line[-1] == "「"]
    assert max(map(columns, lines)) <= room


def test_japanese_fills_the_line_that_a_word_began():
    assert wrap("OK 日本語のカード", 9) == ["OK 日本語", "のカード"]


def test_cut_names_keep_where_they_differ():
    names = ["Alexandra Smith", "Alexandra Stone", "Bo", "Christopher Robin"]
    assert shortened_apart(names, 10) == ["Alex…Smith", "Alex…Stone", "Bo", "Christoph…"]


@given(st.lists(st.text("ab 1…", max_size=16), unique=True, max_size=8), st.integers(4, 12))
def test_cut_texts_fit_and_stay_distinct(texts, room):
    cut = shortened_apart(texts, room)
    assert len(set(cut)) == len(texts)
    assert all(columns(text) <= room for text in cut)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@given(st.text("ab. \n日。🥑\u0301\u200d", max_size=80), st.integers(2, 20))
def test_messages_fit_in_utf_16_and_lose_only_blank_space(text, limit):
    messages = render.split(text, limit)
    assert all(message.strip() and units(message) <= limit for message in messages)
    assert "".join("".join(messages).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "limit", "messages"),
    [
        ("One.\n\nTwo.\nThree.", 12, ("One.", "Two.\nThree.")),
        ("One.\n  two. Three.", 14, ("One.", "  two. Three.")),
        ("One. Two three.", 12, ("One.", "Two three.")),
        ("one two three", 7, ("one two", "three")),
        ("雨です。晴れです。", 7, ("雨です。", "晴れです。")),
        ("👍🏽👍🏽", 7, ("👍🏽", "👍🏽")),
        ("Fits.\n\nAll.", 11, ("Fits.\n\nAll.",)),
        (" \n", 9, ()),
    ],
)
def test_messages_end_at_the_largest_break(text, limit, messages):
    assert render.split(text, limit) == messages


def test_the_rules_are_cut_between_their_paragraphs():
    rules = render.rules(koop.new_game(2, seed=1).view(0), locale="de")
    assert len(render.split(rules)) == 2
    assert "\n\n".join(render.split(rules)) == rules


@pytest.mark.parametrize(("text", "limit"), [("a", 1), ("a", "9"), ("a", True), (None, 9)])
def test_what_cannot_be_split_is_refused(text, limit):
    with pytest.raises(CardcomicError):
        render.split(text, limit)
