"""Hypothesis strategies for KÖ-ØP. `test_strategies.py` checks that they reach what they claim."""

import random

from hypothesis import strategies as st

from cardcomic import koop
from tests.koop import playouts

# One draw for a whole pack or playout: drawing each card and move is many times slower.
_DICE = st.integers(0, 2**32).map(random.Random)
_NAMES = st.sampled_from([2, ["Ana", "Bo"], ['<i>Åsa</i> & "co"', "שרה 🪑\x1b[0m"]])


def packs(pairing=None):
    """Playable packs of either pairing, or of the given one, with every kind of effect."""
    pairings = st.sampled_from([pairing] if pairing else ["shuffled", "fixed"])
    return st.builds(playouts.random_pack, _DICE, pairings)


def rules():
    """Every combination of house rules."""
    return st.builds(
        koop.Rules,
        placement=st.sampled_from(["guided", "free"]),
        connections=st.sampled_from(["at_least", "exact"]),
        keys_outside=st.booleans(),
        bags_per_round=st.sampled_from([1, 0, 2, 3]),
        below_zero=st.sampled_from(["lose", "forbid"]),
        first_piece=st.sampled_from(["card", "any"]),
    )


@st.composite
def games(draw):
    """A fresh state, of the starter pack or a generated one."""
    return koop.new_game(
        draw(_NAMES),
        seed=draw(st.integers(0, 2**32) | st.text(max_size=4)),
        pack=draw(packs()) if draw(st.integers(0, 3)) else None,
        rules=draw(rules()),
        shuffle=draw(st.sampled_from([True, True, True, False])),
    )


@st.composite
def finished_matches(draw):
    """A match that has ended, in any of the three ways."""
    state = draw(games())
    # Hypothesis repeats its numbers; the deal keeps a repeat from playing the same way.
    return playouts.any_ending(state, random.Random(draw(_DICE).randbytes(8) + state.chance.key))


@st.composite
def matches(draw):
    """A match played some way in. Each phase that it went through is about as likely."""
    history = list(draw(finished_matches()).replay())
    # Hypothesis repeats its numbers; the length keeps a repeat from picking the same phase.
    dice = random.Random(draw(_DICE).random() + len(history))
    phase = dice.choice(list(dict.fromkeys(match.state.phase for match in history)))
    return dice.choice([match for match in history if match.state.phase is phase])
