"""What holds at every step of every game, whatever the pack and the house rules."""

import copy
import pickle
from itertools import combinations

import attrs
import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardcomic import dumps, loads
from cardcomic.couple import (
    Away,
    Back,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Rename,
    Skip,
    Stop,
    Submit,
    WriteIn,
)
from tests.couple import insides
from tests.couple.strategies import AWKWARD_TEXTS, matches, starts, table_actions
from tests.couple.tables import after, game, to_pick, viewers

indices = st.integers(0, 10**6)


def nth(options, index):
    return options[index % len(options)]


class Table(RuleBasedStateMachine):
    @initialize(state=starts())
    def deal(self, state):
        self.state = state

    def take(self, action):
        old, places = self.state, insides.places(self.state)
        views = [old.view(player) for player in viewers(old)]
        self.state = new = old.apply(action)
        assert insides.places(old) == places
        assert [old.view(player) for player in viewers(old)] == views
        assert old.apply(action) == new != old
        moved_on = (new.phase, new.view(None).round) != (old.phase, views[-1].round)
        assert new.turn == old.turn + moved_on

    @precondition(lambda self: not self.state.is_over)
    @rule(choices=st.lists(st.tuples(indices, indices), min_size=1, max_size=8))
    def move(self, choices):
        for seat, move in choices:
            if self.state.to_move:
                self.take(nth(self.state.legal_actions(nth(self.state.to_move, seat)), move))
                self.every_card_is_in_exactly_one_place()

    @precondition(lambda self: self.state.phase == "submit")
    @rule(seat=indices, card=indices, text=st.sampled_from(AWKWARD_TEXTS[:3]))
    def write_a_card(self, seat, card, text):
        view = self.state.view(nth(self.state.to_move, seat))
        action = view.parse(WriteIn(view.seat, nth(view.hand, card).id, text).token)
        assert view.may_write == (self.state.why_not(action) is None)
        if view.may_write:
            self.take(action)

    @precondition(lambda self: self.state.voting and self.state.phase == "pick")
    @rule(seat=indices, move=indices, returns=st.booleans())
    def vote_and_step_out(self, seat, move, returns):
        seat = nth(self.state.to_move, seat)
        for action in nth(self.state.legal_actions(seat), move), Away(seat), Back(seat):
            if self.state.why_not(action) is None and (returns or action != Back(seat)):
                self.take(action)

    @precondition(lambda self: not self.state.is_over)
    @rule(seat=indices, whim=st.integers(0, 15))
    def come_or_go(self, seat, whim):
        table = self.state.view(None)
        seat = nth(table.present, seat)
        if whim == 15:
            self.take(Stop(seat))
        elif whim == 14 or (whim % 2 and len(table.present) > 3):
            self.take(Leave(seat))
        elif not table.cooperative and len(table.present) < 8:
            self.take(Join(f"Newcomer {len(table.names)}"))

    @precondition(lambda self: not self.state.is_over)
    @rule(
        whims=st.lists(
            st.tuples(st.sampled_from([Away, Away, Back, Rename, Skip]), indices), max_size=4
        )
    )
    def step_out_or_in(self, whims):
        for kind, index in whims:
            some = [action for action in table_actions(self.state) if type(action) is kind]
            if some := [action for action in some if self.state.why_not(action) is None]:
                action = nth(some, index)
                if kind is not Rename or action.name not in self.state.names:
                    self.take(action)
                    self.someone_can_move_until_the_end()

    @rule(seat=indices)
    def it_can_be_saved(self, seat):
        view = self.state.view(seat % len(self.state.names))
        assert loads(dumps(self.state)) == self.state
        assert loads(dumps(view), packs=[view.pack]) == view

    @rule(seat=indices)
    def exactly_the_listed_moves_are_accepted(self, seat):
        state = self.state
        seat = seat % len(state.names)
        places = insides.places(state)
        # One card from every place, and all of those that the seat might plausibly name.
        held = places["hand", seat]
        cards = {*held, *state.shown, *[id for pile in places.values() for id in pile[:3]]}
        tried = [kind(seat, id) for kind in (ChooseResponse, Submit, Pick) for id in cards]
        tried += [Redraw(seat, [id]) for id in cards]
        tried += [Redraw(seat, ids) for size in range(9) for ids in combinations(held, size)]
        listed = state.legal_actions(seat)
        assert {action for action in tried if state.why_not(action) is None} == set(listed)
        assert len(set(listed)) == len(listed)

    @precondition(lambda self: len(self.state.to_move) > 1)
    @rule(dice=st.randoms(use_true_random=False))
    def simultaneous_moves_commute(self, dice):
        state = self.state
        moves = [dice.choice(state.legal_actions(seat)) for seat in state.to_move]
        for some in moves[:2], moves:
            assert after(state, *some) == after(state, *reversed(some))

    @invariant()
    def every_card_is_in_exactly_one_place(self):
        pack = self.state.pack
        lying = [id for pile in insides.places(self.state).values() for id in pile]
        box = [card.id for card in pack.questions + pack.responses + pack.compromises]
        assert sorted(lying) == sorted(box)

    @invariant()
    def someone_can_move_until_the_end(self):
        state = self.state
        movers = tuple(seat for seat in viewers(state) if state.legal_actions(seat))
        assert state.to_move == movers
        assert (not movers) == state.is_over == (state.phase == "over") == bool(state.result)
        assert state.legal_actions() == (state.legal_actions(movers[0]) if movers else ())

    @invariant()
    def views_agree_with_the_table(self):
        state, places = self.state, insides.places(self.state)
        for seat in range(len(state.names)):
            view = state.view(seat)
            assert (view.seat, view.phase, view.to_move) == (seat, state.phase, state.to_move)
            assert (view.turn, view.result, view.rules) == (state.turn, state.result, state.rules)
            assert view.legal_actions() == state.legal_actions(seat)
            assert tuple(card.id for card in view.hand) == places["hand", seat]
            assert view.hand_sizes[seat] == len(view.hand)
            if seat in view.answering and not state.is_over:
                assert len(view.hand) + (seat in view.submitted) == state.rules.hand_size
        assert len(view.shown) != 1
        assert set(view.away) <= set(view.present).difference(view.to_move, view.answering)
        assert not view.away or len(view.present) - len(view.away) >= 3
        assert view.judge not in view.away or not view.question or state.is_over
        assert state.view(None).legal_actions() == ()


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=25)


@given(matches(most=40))
def test_everything_is_a_hashable_picklable_value(match):
    state = match.state
    for value in state, state.view(0), state.result, match.actions, match.last_events(0):
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin)) == (value, hash(value))


@pytest.mark.parametrize("value", [game(3), game(3).view(0)], ids=["state", "view"])
def test_a_frozen_value_is_its_own_copy(value):
    assert copy.deepcopy(value) is value
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        value.turn = 1


def test_the_repr_of_a_state_names_no_card():
    assert repr(to_pick(game(3))) == "<couple.State round 1, pick, turn 2, to_move=(0,)>"
