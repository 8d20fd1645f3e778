"""If two states differ only in what a seat cannot know, all that it is handed is the same.

Each secret is swapped by hand, by code that shares nothing with the sampler, and then by the
sampler too.
"""

import pickle
import random
from functools import cache

import pytest
from hypothesis import given, settings

from cardcomic import Match, dumps, koop, loads
from cardcomic.hexgrid import Hex
from tests.koop import playouts, strategies
from tests.koop.hidden import secrets, with_secrets
from tests.koop.scenes import ROW_WITH_A_KEY, VIEWERS, game, inspected, play, public, until
from tests.secrecy import differences, event_outputs, outputs

PHASES = [phase.value for phase in koop.Phase]


def others(viewer):
    return [seat for seat in (0, 1) if seat != viewer]


def put(cards, place, card):
    return (*cards[:place], card, *cards[place + 1 :])


def redealt(dealt, kept, box, places):
    """The cards at these places moved along by one, through the box's spare cards."""
    ring = [dealt[place] for place in places] + [card for card in box if card not in dealt]
    successor = dict(zip(ring[: len(places)], ring[1:] + ring[:1], strict=False))
    return [tuple([successor.get(card, card) for card in cards]) for cards in (dealt, kept)]


def other_of_offer(dealt, kept):
    return dealt[dealt.index(kept) ^ 1]


def kept_need(state, viewer):
    hidden = secrets(state)
    kept = hidden.kept_needs
    for seat in [] if state.is_over else others(viewer):
        kept = put(kept, seat, kept[seat] and other_of_offer(hidden.needs, kept[seat]))
    return with_secrets(state, kept_needs=kept)


def need_offers(state, viewer):
    hidden = secrets(state)
    revealed = hidden.kept_needs if state.is_over else ()
    places = [n for n in range(4) if n // 2 != viewer and hidden.needs[n] not in revealed]
    needs, kept = redealt(hidden.needs, hidden.kept_needs, state.pack.needs, places)
    return with_secrets(state, needs=needs, kept_needs=kept)


def kept_page(state, viewer):
    hidden = secrets(state)
    kept = hidden.kept_pages
    for seat in others(viewer) if None in kept else []:
        kept = put(kept, seat, kept[seat] and other_of_offer(hidden.pages, kept[seat]))
    return with_secrets(state, kept_pages=kept)


def unseen_pages(state, viewer):
    """The partner's offers and rejected pages, and both partners' in the rounds to come."""
    hidden, view = secrets(state), public(state)
    shown = {*view.pages, *(page for verdict in view.verdicts for page in verdict.pages)}
    drawn = 0 if state.phase == "needs" else 4 * view.round
    places = [
        n
        for n in range(12)
        if hidden.pages[n] not in shown and (n >= drawn or n // 2 % 2 != viewer)
    ]
    pages, kept = redealt(hidden.pages, hidden.kept_pages, state.pack.pages, places)
    return with_secrets(state, pages=pages, kept_pages=kept)


def unseen_backs(state, viewer):
    """Each back in a hand, on the table or discarded becomes one that fits the hints as well."""
    view, backs = public(state), secrets(state).backs
    hinted = {hint.card for hint in view.hints}
    counted = {hint.step: hint.language for hint in view.hints}
    turned = len(view.verdicts) == view.round and view.last_round.stands
    for n, card in enumerate(view.dealt):
        hinter = (view.left + card.step) % 2
        if viewer != hinter and n not in hinted and not (turned and card.cell):
            language, real = counted.get(card.step), backs[n]
            alike = [c.back for c in state.pack.hexes if (language in c.back) == (language in real)]
            backs = put(backs, n, next((back for back in alike if back != real), real))
    return with_secrets(state, backs=backs)


def waiting_stacks(state, viewer):
    hidden, first = secrets(state), 3 * public(state).step
    fronts, backs = hidden.fronts, hidden.backs
    return with_secrets(
        state,
        fronts=fronts[:first] + fronts[first:][::-1],
        backs=backs[:first] + backs[first:][::-1],
    )


def pending_pick(state, viewer):
    picks = secrets(state).picks
    for seat in others(viewer):
        other = next(language for language in koop.Language if language != picks[seat])
        picks = put(picks, seat, picks[seat] and other)
    return with_secrets(state, picks=picks)


def generator(state, viewer):
    return with_secrets(state, generator=secrets(state).generator[::-1])


def ends(before, after):
    return after.is_over


def draws_or_shows_pages(before, after):
    return before.phase != after.phase and "pages" in (before.phase, after.phase)


def deals_or_tells(before, after):
    return before.phase != after.phase and before.phase in ("arrange", "hint", "build")


def resolves(before, after):
    return public(before).compromises != public(after).compromises


def reveals_anything(before, after):
    return any(test(before, after) for test, _ in SWAPS.values())


# Each swap, the moves that may rightly reveal it, and the phases in which it is a secret.
SWAPS = {
    kept_need: (ends, PHASES[:-1]),
    need_offers: (ends, PHASES),
    kept_page: (draws_or_shows_pages, ["pages", "over"]),
    unseen_pages: (draws_or_shows_pages, PHASES),
    unseen_backs: (deals_or_tells, PHASES[3:]),
    waiting_stacks: (deals_or_tells, ["hint", "build", "over"]),
    pending_pick: (resolves, ["compromise", "over"]),
    generator: (deals_or_tells, PHASES),
}


@cache
def handed(state, viewer):
    return outputs(state, viewer)


@cache
def moments(phase):
    """The corpus's states in a phase, in an order that mixes the games, with the next action."""
    found = [step for match in playouts.corpus() for step in playouts.steps(match)]
    random.Random(0).shuffle(found)
    return [(state, action) for state, action in found if state.phase == phase]


def check_events(state, twin, action, viewer, reveals):
    """Compares the events of the next move, unless it may reveal the secret."""
    if action is None or reveals(state, state.apply(action)):
        return
    # A partner who was dealt other cards keeps one of those.
    instead = twin.legal_actions(action.player)[0] if twin.why_not(action) else action
    assert instead is action or action.player != viewer
    assert event_outputs(twin, instead, viewer) == event_outputs(state, action, viewer)


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize(
    ("swap", "phase"), [(swap, phase) for swap, (_, phases) in SWAPS.items() for phase in phases]
)
def test_one_secret_swapped_by_hand(swap, phase, viewer):
    twins = ((state, swap(state, viewer), action) for state, action in moments(phase))
    twins = [(state, twin, action) for state, twin, action in twins if twin != state]
    assert twins, "no state of this phase holds such a secret"
    state, twin, _ = twins[0]
    assert differences(outputs(twin, viewer), handed(state, viewer)) == []
    # The other outputs are slow, and are made from the view.
    for state, twin, action in twins[:12]:
        assert twin.view(viewer) == state.view(viewer)
        check_events(state, twin, action, viewer, SWAPS[swap][0])


@pytest.mark.parametrize(
    "swap", [swap for swap in SWAPS if swap not in (waiting_stacks, generator)]
)
def test_the_partner_who_holds_a_secret_would_notice_the_swap(swap):
    states = (state for phase in SWAPS[swap][1] for state, _ in moments(phase))
    assert any(swap(state, 0).view(1) != state.view(1) for state in states)


@settings(max_examples=settings().max_examples // 10)
@given(strategies.matches())
def test_every_secret_swapped_at_once_by_hand_and_by_the_sampler(match):
    state = match.state
    for viewer in VIEWERS:
        twin, real = state, outputs(state, viewer)
        for swap in SWAPS:
            twin = swap(twin, viewer)
        assert differences(outputs(twin, viewer), real) == []
        assert differences(outputs(state.view(viewer).sample(1), viewer), real) == []


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize("phase", PHASES)
def test_swapped_by_the_sampler(phase, viewer):
    state, _ = moments(phase)[0]
    twin = state.view(viewer).sample(1)
    assert secrets(twin) != secrets(state)
    assert differences(outputs(twin, viewer), handed(state, viewer)) == []
    for state, action in moments(phase)[:12]:
        twin = state.view(viewer).sample(2)
        check_events(state, twin, action, viewer, reveals_anything)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    "state",
    [game(), until(game(), "pages"), inspected(game(), *ROW_WITH_A_KEY)],
    ids=["need", "page", "compromise"],
)
def test_a_secret_choice_looks_the_same_whichever_it_is(state, seat):
    one, other = state.legal_actions(seat)[:2]
    for viewer in VIEWERS:
        same_events = event_outputs(state, one, viewer) == event_outputs(state, other, viewer)
        changed = differences(
            outputs(state.apply(one), viewer), outputs(state.apply(other), viewer)
        )
        assert same_events == (changed == []) == (viewer != seat)


def test_a_whole_game_shows_nothing_of_the_partners_need_before_its_end():
    def story(need, viewer):
        opening = Match(game()).apply(koop.KeepNeed(1, need))
        match = playouts.played(opening.state, random.Random(4)).undo()
        views = [past.state.view(viewer) for past in match.replay()]
        return opening.events(viewer), match.events(viewer), views

    assert story("n2", 0) == story("n3", 0)
    assert story("n2", None) == story("n3", None)
    assert story("n2", 1) != story("n3", 1)


def test_a_stop_does_not_reveal_a_pending_page_or_pick():
    for state in until(game(), "pages"), inspected(game(), *ROW_WITH_A_KEY):
        one, other = [play(state, move, "1: stop") for move in state.legal_actions(0)[:2]]
        assert differences(outputs(one, 1), outputs(other, 1)) == []


@pytest.mark.parametrize("seed", range(8))
def test_a_position_keeps_its_secrets_to_the_end(seed):
    dice = random.Random(seed)
    state = playouts.random_position(dice, seed=seed)
    steps = playouts.steps(playouts.played(state, dice))
    for state, _ in [steps[0], dice.choice(steps)]:
        viewer, twin = dice.choice(VIEWERS), state
        for swap in kept_need, need_offers, kept_page, waiting_stacks, pending_pick, generator:
            twin = swap(twin, viewer)
        real = outputs(state, viewer)
        assert differences(outputs(twin, viewer), real) == []
        assert differences(outputs(state.view(viewer).sample(1), viewer), real) == []


def pickles(state, action):
    after = state.apply(action)
    return [pickle.dumps((after.view(seat), state.events(action, seat))) for seat in VIEWERS]


@pytest.mark.parametrize("number", [1, 8, 18])
def test_no_pickle_shows_how_an_action_was_made(number):
    for state, action in playouts.steps(playouts.finished(number))[:-1]:
        typed = state.view(action.player).parse(action.token)
        assert pickles(state, loads(dumps(action))) == pickles(state, action)
        assert pickles(state, typed) == pickles(state, action)


@pytest.mark.parametrize("number", [1, 8, 18])
def test_the_pickles_of_a_loaded_game_are_those_of_its_samples(number):
    for state, _ in playouts.steps(playouts.finished(number))[:-1:5]:
        for view in map(loads(dumps(state)).view, VIEWERS):
            assert pickle.dumps(view.sample(1).view(view.player)) == pickle.dumps(view)


def test_no_object_of_an_action_survives_into_the_state():
    name, cell, outside = "".join(["C", "y"]), Hex(0, 0), Hex(0, 1)
    state = until(game(placement="free"), "build").apply(koop.Rename(0, name))
    state = play(state, koop.Place(0, 0, cell, 0), koop.PlaceKey(0, outside), "end")
    view = public(state.apply(koop.FlipHint(0, cell)))
    kept = [*view.names, *view.build, view.dealt[0].cell, view.hints[-1].cell]
    assert not {id(name), id(cell), id(outside)} & set(map(id, kept))


def test_a_loaded_game_holds_the_packs_own_cards():
    hidden = secrets(loads(dumps(koop.position(phase="build", seed=0))))
    own = {id(side) for card in koop.Pack.starter().hexes for side in (card.front, card.back)}
    assert set(map(id, hidden.fronts + hidden.backs)) <= own
