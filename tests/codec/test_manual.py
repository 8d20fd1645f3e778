"""The tables and figures of the pages on saving and frontends are those of the code."""

import math
import re
from pathlib import Path

from cardcomic import couple
from cardcomic.codec import _text
from cardcomic.codec._kinds import KINDS
from cardcomic.core._chance import KEY_BYTES
from cardcomic.core._saving import MOST_PACK_BYTES, MOST_PACK_VALUES

DOCS = Path(__file__).parents[2] / "docs"


def section(page, title):
    text = (DOCS / page).read_text(encoding="utf-8")
    return text.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_every_kind_of_document_is_listed():
    listed = re.findall(
        r"^\| An? [\w ]+ \| `(\w+)` \|", section("saving.md", "What can be saved"), re.M
    )
    assert sorted(listed) == sorted(KINDS)


def test_the_limits():
    limits = section("saving.md", "Limits")
    assert f"| {_text.MOST_BYTES // 2**20} MiB |" in limits
    assert f"| {_text.MOST_ACTION_BYTES // 2**10} KiB |" in limits
    assert f"| {_text.MOST_VALUES:,} |" in limits
    assert f"| {_text.MOST_DEPTH} levels |" in limits
    assert f"{MOST_PACK_BYTES // 2**20} MiB or {MOST_PACK_VALUES:,} values" in limits


def test_the_bits_in_a_hand_and_in_a_game():
    seeds = section("frontends.md", "Seeds")
    hands = math.comb(len(couple.Pack.starter().compromises), 5)
    assert f"{math.log2(hands):.1f} bits" in seeds
    assert f"{8 * KEY_BYTES} random bits" in seeds
