"""Encodings and environments that suit a given state, and ways to play them."""

from random import Random

from hypothesis import strategies as st

from cardcomic import koop
from cardcomic.adapters.encoding import CoupleEncoding, KoopEncoding
from tests.couple import strategies as couple_strategies
from tests.koop import playouts, strategies as koop_strategies


def before_anyone_joins(match):
    """An encoding has a fixed number of seats. People may still leave, or stop."""
    seats = len(match.initial.names)
    return [past for past in match.replay() if len(past.state.names) == seats][-1]


any_match = koop_strategies.matches() | couple_strategies.matches(write_ins=False).map(
    before_anyone_joins
)


def encoding_for(state):
    if isinstance(state, koop.State):
        return KoopEncoding(pack=state.pack, rules=state.rules)
    return CoupleEncoding(len(state.names), pack=state.pack, rules=state.rules)


def viewers(state):
    return [*range(len(state.names)), None]


def numbers(encoding, state, player):
    """All that the encoding hands a seat, as bytes."""
    view = state.view(player)
    return encoding.observe(view).tobytes(), encoding.mask(view).tobytes()


def read(encoding, view):
    """An observation by field, as lists."""
    observation = encoding.observe(view)
    return {name: observation[at].tolist() for name, at in encoding.fields.items()}


def good_move(state, dice):
    """The first awaited seat's move: at random, but in KÖ-ØP so that furniture often stands."""
    if isinstance(state, koop.State):
        return playouts.careful_move(state, state.to_move[0], dice)
    return dice.choice(state.legal_actions())


dice = st.integers(0, 2**32).map(Random)
