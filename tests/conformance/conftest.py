import pytest

from tests.conformance.tables import TABLES, whole_game


@pytest.fixture(params=TABLES.values(), ids=list(TABLES))
def table(request):
    return request.param


@pytest.fixture
def match(table):
    return whole_game(table)


@pytest.fixture
def states(match):
    return [past.state for past in match.replay()]


@pytest.fixture
def landmarks(states):
    """One state for each phase and number of awaited seats."""
    return list({(state.phase, len(state.to_move)): state for state in states}.values())


@pytest.fixture
def viewers(table):
    return [*range(table.players), None]


@pytest.fixture
def values(match, landmarks, viewers):
    """States, views, events, actions and a result: at least one of each class in the game."""
    views = [state.view(viewer) for state in landmarks for viewer in viewers]
    small = {type(value): value for value in (*match.events(0), *match.actions)}
    return [*landmarks, *views, *small.values(), match.state.result]
