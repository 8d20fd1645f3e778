"""Shuffling: fair, and the same in every process and release."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from hashlib import shake_128
from itertools import count
from math import factorial, sqrt

import pytest

from cardcomic.core._chance import Chance, Deck

CHANCE = Chance.seeded(7, b"test")
TEN = tuple(range(10))


def described_order(stream, size):
    """The shuffle as it is defined: the stream names cards, and the first mention counts."""
    width = 1 if size <= 256 else 8
    data, order = shake_128(stream).digest(40 * width * size), {}
    for start in count(0, width):
        number = int.from_bytes(data[start : start + width], "little")
        if width == 8 or number < 256 - 256 % size:
            order[number % size] = None
        if len(order) == size:
            return tuple(order)


def assert_even(tally, outcomes):
    """Pearson's statistic lies within five standard deviations of its mean."""
    expected, freedom = tally.total() / outcomes, outcomes - 1
    statistic = sum((seen - expected) ** 2 / expected for seen in tally.values())
    assert len(tally) == outcomes
    assert statistic < freedom + 5 * sqrt(2 * freedom)


class TestPinned:
    """If one of these changes, every saved seed deals another game."""

    @pytest.mark.parametrize(
        ("seed", "material"),
        [(255, b"int:ff"), (-16, b"int:-10"), ("é", b"str:\xc3\xa9"), ("", b"str:")],
    )
    def test_keys(self, seed, material):
        key = shake_128(b"cardcomic/test/" + material).digest(32)
        assert Chance.seeded(seed, b"test").key == key

    @pytest.mark.parametrize("size", [1, 2, 3, 20, 129, 183, 256, 257, 600])
    def test_decks(self, size):
        order = described_order(CHANCE.key + b"deck", size)
        assert tuple(CHANCE.deck(tuple(range(size)), b"deck")) == order

    def test_orders(self):
        assert tuple(CHANCE.deck(TEN, b"a")) == (3, 5, 8, 1, 7, 2, 6, 9, 0, 4)
        assert CHANCE.mixed(TEN, b"a") == (3, 0, 1, 6, 9, 8, 7, 4, 2, 5)
        assert CHANCE.rolls(b"a", 2) == (10204585687434003935, 13106545392985556291)


class TestFairness:
    @pytest.mark.parametrize("size", [2, 3, 4])
    def test_every_order_of_a_small_deck_is_as_likely(self, size):
        cards, labels = TEN[:size], [b"%d" % n for n in range(2400)]
        assert_even(Counter(tuple(CHANCE.deck(cards, label)) for label in labels), factorial(size))
        assert_even(Counter(CHANCE.mixed(cards, label) for label in labels), factorial(size))

    @pytest.mark.parametrize("size", [183, 300])
    def test_every_card_of_a_large_deck_is_as_likely_to_be_on_top(self, size):
        # Were bytes not rejected, 73 of 183 cards would come up twice as often as the rest.
        cards = tuple(range(size))
        assert_even(Counter(CHANCE.deal(cards, b"%d" % n, 1) for n in range(20 * size)), size)

    def test_the_check_notices_a_bias(self):
        with pytest.raises(AssertionError):
            assert_even(Counter(byte % 183 for byte in shake_128(b"").digest(20 * 183)), 183)


class TestChance:
    def test_the_seed_the_purpose_and_the_label_each_change_the_order(self):
        chances = CHANCE, Chance.seeded(8, b"test"), Chance.seeded(7, b"other")
        orders = {tuple(chance.deck(TEN, label)) for chance in chances for label in (b"a", b"b")}
        assert len(orders) == 6

    def test_no_seed_means_256_bits_from_the_system(self, monkeypatch):
        monkeypatch.setattr(os, "urandom", lambda size: b"s" * size)
        assert Chance.seeded(None, b"test", False) == Chance(b"s" * 32, False)

    def test_without_shuffling_decks_keep_their_order_but_mixing_still_mixes(self):
        still = Chance.seeded(7, b"test", False)
        assert (tuple(still.deck(TEN, b"a")), still.deal(TEN, b"a", 3)) == (TEN, (0, 1, 2))
        assert still.mixed(TEN, b"a") == CHANCE.mixed(TEN, b"a") != TEN

    @pytest.mark.parametrize("count", [0, 1, 4, 10])
    def test_a_deal_is_the_top_of_the_deck(self, count):
        assert CHANCE.deal(TEN, b"a", count) == tuple(CHANCE.deck(TEN, b"a"))[:count]

    @pytest.mark.parametrize("cards", [(), ("only",)])
    def test_too_few_cards_to_shuffle(self, cards):
        assert tuple(CHANCE.deck(cards, b"a", 5)) == CHANCE.mixed(cards, b"a") == cards

    def test_reprs_show_no_secret(self):
        assert (repr(CHANCE), repr(CHANCE.deck(TEN, b"a"))) == (
            "Chance(shuffle=True)",
            "<Deck of 10>",
        )


class TestDeck:
    @pytest.mark.parametrize("size", [10, 183, 300])
    @pytest.mark.parametrize(("soon", "step"), [(0, 1), (3, 2), (1000, 7)])
    def test_the_order_is_the_same_however_it_is_drawn(self, size, soon, step):
        cards = tuple(range(size))
        deck, drawn = CHANCE.deck(cards, b"a", soon), ()
        while deck:
            top, deck = deck.draw(step)
            drawn += top
            assert len(deck) == size - len(drawn)
        assert drawn == tuple(CHANCE.deck(cards, b"a"))

    def test_a_short_deck_gives_what_is_left(self):
        top, rest = Deck.stacked((1, 2)).draw(3)
        assert (top, len(rest)) == ((1, 2), 0)

    def test_decks_are_equal_if_the_same_cards_come_in_the_same_order(self):
        deck = CHANCE.deck(TEN, b"a").draw(2)[1]
        for twin in (
            CHANCE.deck(TEN, b"a", 10).draw(2)[1],
            Deck.stacked(tuple(deck)),
            pickle.loads(pickle.dumps(deck)),
        ):
            assert (twin, hash(twin)) == (deck, hash(deck))
        for other in (
            deck.draw(1)[1],
            CHANCE.deck(TEN, b"b").draw(2)[1],
            Deck.stacked(tuple(deck)[::-1]),
            tuple(deck),
        ):
            assert deck != other


PLAYTHROUGH = """
from cardcomic import couple, koop
for state in couple.new_game(4, seed="x"), couple.new_game(2, seed=3), koop.new_game(2, seed=3):
    while not state.is_over:
        moves = state.legal_actions()
        state = state.apply(moves[-1 if state.phase == "redraw" else state.turn % len(moves)])
        lines.append(ascii((state.view(0), state.view(1).sample(1).view(0))))
"""


def test_another_process_with_other_hashes_plays_the_same_games():
    lines = []
    exec(PLAYTHROUGH, {"lines": lines})
    here = shake_128("".join(lines).encode()).hexdigest(16)
    script = (
        f"import hashlib\nlines = []\n{PLAYTHROUGH}"
        "print(hashlib.shake_128(''.join(lines).encode()).hexdigest(16))"
    )
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    there = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": other}, text=True
    )
    assert there.strip() == here


def test_a_numpy_integer_is_the_same_seed():
    numpy = pytest.importorskip("numpy")
    assert Chance.seeded(numpy.int64(-3), b"x") == Chance.seeded(-3, b"x")
