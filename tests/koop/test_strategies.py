"""The generated games really reach the parts of the rules that other tests rely on them for."""

import random

from hypothesis import Phase, find, settings

from cardcomic import koop
from tests.koop import playouts, strategies

EVERYTHING = {*koop.Phase, *koop.Ending, "stands", "falls", "Key", "Bag", "Compromise"}


def features(state):
    view = state.view(None)
    found = {view.phase, view.result.ending} if view.result else {view.phase}
    found |= {"stands" if verdict.stands else "falls" for verdict in view.verdicts}
    found |= {"Key" for tile in view.build.values() if tile.is_key}
    found |= {"Bag" for bags in view.baggage if bags}
    return found | {"Compromise" for _ in view.compromises}


def reach(strategy, features_of, wanted):
    """Draws until every wanted feature has been seen; `find` raises if that never happens."""
    seen = set()

    def complete(found):
        seen.update(found)
        return seen >= wanted

    patient = settings(max_examples=1000, phases=[Phase.generate], database=None)
    find(strategy.map(features_of), complete, settings=patient, random=random.Random(0))
    return seen


def test_generated_matches_reach_every_phase():
    wanted = EVERYTHING - {*koop.Ending}
    assert reach(strategies.matches(), lambda match: features(match.state), wanted) >= wanted


def test_finished_matches_reach_every_ending():
    endings = strategies.finished_matches().map(lambda match: match.state.result.ending)
    assert reach(endings, lambda ending: {ending}, {*koop.Ending}) == {*koop.Ending}


def test_generated_packs_have_every_effect_and_both_pairings():
    def kinds(pack):
        cards = pack.pages + pack.hardships
        return {pack.pairing, *(effect.kind for card in cards for effect in card.effects)}

    wanted = {*koop.EffectKind, "shuffled", "fixed"}
    assert reach(strategies.packs(), kinds, wanted) == wanted


def test_the_numbered_matches_reach_every_phase_and_ending():
    states = [state for match in playouts.corpus() for state, _ in playouts.steps(match)]
    assert set().union(*map(features, states)) == EVERYTHING
