"""What holds in every state, however it came about: played, or sampled from a view."""

from cardcomic.koop._internal import state_problems


def check_cards(state):
    """Every card is in exactly one place, and everything that was shown or said of it is true."""
    assert next(state_problems(state), None) is None
