"""The generated games really reach the parts of the rules that other tests rely on them for."""

from hypothesis import given, settings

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


def test_generated_matches_reach_every_phase_and_ending():
    seen = set()

    @settings(max_examples=60, derandomize=True)
    @given(strategies.matches())
    def collect(match):
        seen.update(features(match.state))

    collect()
    assert seen == EVERYTHING


def test_generated_packs_have_every_effect_and_both_pairings():
    seen = set()

    @settings(max_examples=30, derandomize=True)
    @given(strategies.packs())
    def collect(pack):
        seen.add(pack.pairing)
        seen.update(effect.kind for card in pack.pages + pack.hardships for effect in card.effects)

    collect()
    assert seen == {*koop.EffectKind, "shuffled", "fixed"}


def test_the_numbered_matches_reach_every_phase_and_ending():
    states = [state for match in playouts.corpus() for state, _ in playouts.steps(match)]
    assert set().union(*map(features, states)) == EVERYTHING
