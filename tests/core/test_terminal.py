"""Strangers' text cannot steer a terminal."""

import unicodedata

import pytest

from cardcomic.core._terminal import safe

REORDERING = {"LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI"}


@pytest.mark.parametrize("text", ["", "Tom & <Jerry>", "KÖ-ØP", "שלום", "👩‍❤️‍👩", "back\\slash"])
def test_ordinary_text_is_untouched(text):
    assert safe(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\nb\r\nc\rd\te\x85f\u2028g\u2029h", "a b c d e f g h"),
        ("\x1b[31mred", "\\x1b[31mred"),
        ("\x9b2J", "\\x9b2J"),
        ("ring\x07\x08\x00\x7f", "ring\\x07\\x08\\x00\\x7f"),
        ("\u202egnp.exe", "\\u202egnp.exe"),
        ("\ud800", "\\ud800"),
    ],
    ids=ascii,
)
def test_what_a_terminal_would_obey_is_spelled_out(text, shown):
    assert safe(text) == shown


def test_exactly_the_steering_characters_of_the_basic_plane_are_replaced():
    everything = "".join(map(chr, range(0x10000)))
    shown = safe(everything)
    assert set(everything) - set(shown) == {
        char
        for char in everything
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in REORDERING
    }
    assert len(shown.splitlines()) == 1
