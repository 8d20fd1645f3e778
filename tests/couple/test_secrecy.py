"""States that differ only in what a seat cannot know hand that seat the very same bytes.

What a seat cannot know is decided here from the rules, never by asking its view.
"""

import pickle
from itertools import pairwise, permutations
from random import Random

import attrs
import pytest
from hypothesis import given, settings, strategies as st

from cardcomic import Match, dumps, loads
from cardcomic.couple import (
    Away,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Reshuffled,
    Rules,
    Stop,
    Submit,
    WriteIn,
    new_game,
    rematch,
)
from tests.couple import insides
from tests.couple.strategies import matches, random_action
from tests.couple.tables import after, game, guessed, to_pick, to_submit, viewers, won_by
from tests.secrecy import differences, event_outputs, outputs

seeds = st.integers(0, 10**6)
SMALL = (9, 27, 30)


def assert_alike(state, twin, player):
    assert twin != state
    assert differences(outputs(state, player), outputs(twin, player)) == []


def swapped(state, one, other):
    return insides.exchanged(state, {one: other, other: one})


def moments():
    """Every phase of both modes, with a card in each kind of secret place."""
    contest = won_by(game(5, (11, 33, 45)), 1).apply(Leave(4))
    half_in = to_submit(contest).apply(Submit(2, "c11"))
    couple = guessed(game(2, SMALL), "y").apply(Redraw(1, ["c6", "c7"]))
    writing = to_submit(game(4, SMALL, write_ins=1)).apply(WriteIn(2, "c10", "Mine"))
    voting = to_pick(attrs.evolve(writing, rules=Rules(write_ins=1, judging="vote")))
    return {
        "response": contest,
        "submit": half_in,
        "pick": to_pick(half_in),
        "stopped": to_pick(half_in).apply(Stop(0)),
        "won": won_by(game(3, SMALL, points_to_win=1).apply(Join("Di")), 1),
        "rebuilt": to_pick(won_by(game(3, (7, 21, 21)), 1, 2, 0, 1)),
        "redraw": couple,
        "away": to_pick(won_by(game(4, SMALL).apply(Join("Ed")), 1)).apply(Away(2)),
        "swapping": won_by(game(3, SMALL, redraw="always"), 1).apply(Redraw(2, ["c11"])),
        "rematch": to_submit(rematch(won_by(game(3, SMALL), 1), seed=1)),
        "written": after(to_submit(won_by(writing, 1)), WriteIn(3, "c16", "Mine")),
        "voting": voting.apply(Pick(0, "c5")),
        "guess": to_pick(couple.apply(Redraw(0, ["c2"]))),
    }


MOMENTS = moments()
DECKS = {
    "hand": "compromise deck",
    "submitted": "compromise deck",
    "face down": "compromise deck",
    "spent": "compromise deck",
    "offer": "response deck",
    "rejected": "response deck",
}


def twins(state, player):
    """For each kind of secret that is kept from this seat, the state with only that changed."""
    places, shown = insides.places(state), state.shown

    def others(kind):
        return [
            ids[0] for (at, seat), ids in places.items() if at == kind and seat != player and ids
        ]

    yield "generator", insides.with_another_generator(state)
    for deck in "question deck", "response deck", "compromise deck":
        if len(order := places[deck, None]) > 1:
            yield deck, insides.exchanged(state, dict(zip(order, order[::-1], strict=True)))
    for kind, deck in DECKS.items():
        # One card of every other seat moves on to the next, and the last goes into the deck.
        ring = [id for id in others(kind) if id not in shown] + [*places[deck, None][:1]]
        if len(ring) > 1:
            yield kind, insides.exchanged(state, dict(zip(ring, ring[1:] + ring[:1], strict=True)))
    if shown and (played := [id for id in others("submitted") if id in shown]):
        if decoys := places["decoys", None]:
            yield "true card", swapped(state, played[0], decoys[0])
        elif len(played) > 1:
            yield "authors", swapped(state, *played[:2])


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_secret_swapped_by_hand(moment):
    state = MOMENTS[moment]
    for player in viewers(state):
        real = outputs(state, player)
        for secret, twin in twins(state, player):
            assert twin != state
            assert differences(real, outputs(twin, player)) == [], (secret, player)


def test_whoever_holds_a_secret_notices_the_swap():
    state = MOMENTS["submit"]
    changed = dict(twins(state, None))
    holders = {"hand": 0, "submitted": 2, "face down": 4, "offer": 1, "rejected": 0}
    for secret, holder in holders.items():
        assert "json" in differences(outputs(state, holder), outputs(changed[secret], holder))


def test_the_moments_cover_every_phase_and_secret():
    assert {state.phase for state in MOMENTS.values()} == set(type(game().phase))
    assert {secret for state in MOMENTS.values() for secret, _ in twins(state, None)} == {
        *DECKS,
        *DECKS.values(),
        "question deck",
        "generator",
        "true card",
        "authors",
    }


class TestSecretChoices:
    @pytest.mark.parametrize("player", [0, 2, None])
    def test_which_card_was_submitted(self, player):
        state, one, other = to_submit(game(3, SMALL)), Submit(1, "c5"), Submit(1, "c9")
        assert_alike(state.apply(one), state.apply(other), player)
        assert event_outputs(state, one, player) == event_outputs(state, other, player)
        for then in Stop(0), Leave(2):
            assert_alike(after(state, one, then), after(state, other, then), player)

    @pytest.mark.parametrize("player", [0, None])
    @pytest.mark.parametrize("first", [[], [Redraw(0, ["c0"])]])
    def test_which_cards_were_discarded(self, first, player):
        state = after(guessed(game(2, SMALL), "y"), *first)
        one, other = Redraw(1, ["c6", "c7"]), Redraw(1, ["c8", "c9"])
        assert_alike(state.apply(one), state.apply(other), player)
        assert event_outputs(state, one, player) == event_outputs(state, other, player)

    @pytest.mark.parametrize("player", [0, None])
    def test_which_discards_went_into_a_rebuilt_deck(self, player):
        state = guessed(game(2, (9, 27, 13)), "y").apply(Redraw(0))
        one, other = state.apply(Redraw(1, ["c6"])), state.apply(Redraw(1, ["c9"]))
        assert one.view(None).seen.rebuild.unknown == 1
        assert_alike(one, other, player)

    @pytest.mark.parametrize("player", [1, 2, None])
    def test_where_the_kept_response_lay_in_the_offer(self, player):
        state, choice = game(3, SMALL), ChooseResponse(0, "r0")
        twin = swapped(state, "r0", "r2")
        assert_alike(state.apply(choice), twin.apply(choice), player)
        assert event_outputs(state, choice, player) == event_outputs(twin, choice, player)

    @pytest.mark.parametrize("player", [0, 1, None])
    def test_the_order_of_arrival(self, player):
        state, moves = to_submit(game(4, SMALL)), (Submit(1, "c5"), Submit(2, "c10"))
        first, *others = [
            after(state, *order) for order in permutations([*moves, Submit(3, "c15")])
        ]
        real = outputs(first, player)
        assert [differences(real, outputs(other, player)) for other in others] == [[]] * 5

    @pytest.mark.parametrize("player", [0, 3, None])
    def test_losing_authors_are_never_named_even_after_the_game(self, player):
        state = to_submit(game(4, SMALL, points_to_win=1))
        one, other = to_pick(state), to_pick(swapped(state, "c5", "c10"))
        assert_alike(one, other, player)
        assert differences(*[outputs(won_by(end, 3), player) for end in (one, other)]) == []


class TestHowAnActionWasMade:
    """A pickle shows which of its strings are one object, so a caller's would stand out."""

    @staticmethod
    def pickles(state, action):
        later = state.apply(action)
        views = [pickle.dumps(later.view(player)) for player in viewers(later)]
        return views, [pickle.dumps(state.events(action, player)) for player in viewers(state)]

    @settings(max_examples=settings().max_examples // 2)
    @given(matches(most=10), seeds)
    def test_parsed_actions_and_loaded_states_leave_no_trace(self, match, seed):
        # A loaded pack's strings are its own, so both sides start from one.
        listed, dice = loads(dumps(match.state)), Random(seed)
        parsed = listed
        for _ in range(12):
            if listed.is_over:
                break
            action = random_action(listed, dice, restlessness=0.1, absence=0.1)
            again = loads(dumps(action))
            assert self.pickles(listed, action) == self.pickles(parsed, again)
            listed, parsed = listed.apply(action), parsed.apply(again)
            if dice.random() < 0.3:
                parsed = loads(dumps(parsed))

    @given(matches(most=40))
    def test_a_state_holds_only_the_packs_own_ids(self, match):
        state, pack = loads(dumps(match)).state, match.state.pack
        view = loads(dumps(match.state.view(0)), packs=[pack])
        assert pickle.dumps(view) == pickle.dumps(match.state.view(0))
        for one in state, loads(dumps(state)), view.sample(1):
            cards = [id for pile in insides.places(one).values() for id in pile]
            assert all(id is one.pack.card(id).id for id in cards)

    def test_nor_do_the_words_of_the_rules(self):
        typed = Rules(redraw="".join(["co", "operative"]))
        one, other = [new_game(3, seed=1, rules=rules) for rules in (typed, Rules())]
        assert pickle.dumps(one.view(0)) == pickle.dumps(other.view(0))


def shuffled_among_themselves(groups, dice):
    swaps = {}
    for group in map(sorted, groups):
        swaps.update(zip(group, dice.sample(group, len(group)), strict=True))
    return swaps


def hidden_from(state, player):
    """The cards that are face down to this seat, in groups that could change places."""
    shown = set(state.shown)
    groups = {"question deck": set(), "response deck": set(), "compromise deck": set()}
    for (place, seat), ids in insides.places(state).items():
        if place in groups or (place in DECKS and seat != player):
            groups[DECKS.get(place, place)].update(set(ids) - shown)
    return list(groups.values())


@given(matches(), seeds)
def test_every_secret_at_once_in_any_game(match, seed):
    state, dice = match.state, Random(seed)
    player = dice.choice(viewers(state))
    places = insides.places(state)
    own = places.get(("submitted", player), ())
    # The partner who passed the true card knows the decoys too.
    anonymous = set() if own and places["decoys", None] else set(state.shown) - set(own)
    anonymous &= state.pack._by_id.keys()
    swaps = shuffled_among_themselves([*hidden_from(state, player), anonymous], dice)
    twin = insides.with_another_generator(insides.exchanged(state, swaps))
    votes = [
        vote if vote.player == player else Pick(vote.player, dice.choice(state.shown))
        for vote in state.votes
    ]
    twin = attrs.evolve(twin, votes=tuple(votes))
    assert_alike(state, twin, player)


@given(matches(), seeds)
def test_secrets_swapped_by_the_sampler(match, seed):
    player = Random(seed).choice(viewers(match.state))
    assert_alike(match.state, match.state.view(player).sample(seed), player)


@given(matches(most=50), seeds)
def test_a_whole_history_tells_nothing_of_the_cards_that_a_seat_never_saw(match, seed):
    # A rebuilt deck is ordered by the generator, so cards cannot be swapped across a reshuffle.
    for before, moment in pairwise(match.replay()):
        if any(isinstance(event, Reshuffled) for event in moment.last_events(None)):
            match = before
            break
    dice = Random(seed)
    player = dice.choice(viewers(match.state))
    unseen = hidden_from(match.initial, player)
    for moment in match.replay():
        unseen = list(map(set.intersection, unseen, hidden_from(moment.state, player)))
    swaps = shuffled_among_themselves(unseen, dice)

    twin = Match(insides.exchanged(match.initial, swaps))
    for real, action in zip(match.replay(), match.actions, strict=False):
        disguised = action
        if isinstance(action, Submit | WriteIn):
            disguised = attrs.evolve(action, card=swaps.get(action.card, action.card))
        elif isinstance(action, Redraw):
            disguised = attrs.evolve(action, cards=[swaps.get(id, id) for id in action.cards])
        seat = player if player in viewers(real.state) else None
        assert event_outputs(real.state, action, seat) == event_outputs(twin.state, disguised, seat)
        twin = twin.apply(disguised)
    assert twin.events(player) == match.events(player)
    assert twin.state.view(player) == match.state.view(player)
