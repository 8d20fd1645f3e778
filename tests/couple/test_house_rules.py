"""The house rules of C12 and C15."""

import attrs
import pytest

from cardcomic import SetupError
from cardcomic.couple import (
    Away,
    Back,
    Card,
    Join,
    Leave,
    Pack,
    Pick,
    Redraw,
    RoundVoided,
    Rules,
    position,
)
from tests.couple.tables import after, at, game, guessed, hand, keeping_all, pack, to_pick, won_by


class TestTheWinnerJudges:
    state = at(5, phase="pick", rules=Rules(next_judge="winner"))

    def test_next(self):
        assert won_by(self.state, 3).to_move == (3,)
        assert won_by(self.state, 3, 0).to_move == (0,)

    @pytest.mark.parametrize("gone", [Leave(3), Away(3)])
    def test_unless_they_cannot(self, gone):
        assert after(self.state, gone, Pick(0, "c19")).to_move == (1,)

    def test_a_void_round_has_no_winner(self):
        state = after(won_by(self.state, 3), Away(3), Back(3))
        assert state.to_move == (4,)
        assert state.apply(Away(4)).to_move == (0,)

    def test_after_a_redraw_too(self):
        state = won_by(game(4, next_judge="winner", redraw="always"), 3)
        assert keeping_all(state).to_move == (3,)
        assert keeping_all(state.apply(Leave(3))).to_move == (1,)

    def test_partners_still_alternate(self):
        assert keeping_all(guessed(game(2, next_judge="winner"), "n")).to_move == (1,)


class TestCompetitorsRedraw:
    state = won_by(game(4, redraw="always"), 1)

    def test_all_discard_and_then_draw_in_seat_order(self):
        assert (self.state.phase, self.state.to_move) == ("redraw", (0, 1, 2, 3))
        state = keeping_all(after(self.state, Redraw(2, ["c11"]), Redraw(0, ["c0"])))
        assert (hand(state, 0), hand(state, 2)) == ("c1 c2 c3 c4 c20", "c12 c13 c14 c22 c23")
        assert (state.to_move, state.turn) == ((1,), self.state.turn + 1)

    def test_only_those_who_played_are_asked(self):
        state = after(game(4, redraw="always"), Join("Ed"), Away(2))
        assert won_by(state, 1).to_move == (0, 1, 3)

    @pytest.mark.parametrize("gone", [Leave(0), Away(0)])
    def test_nobody_waits_for_one_who_goes_and_no_round_is_void(self, gone):
        assert self.state.apply(gone).to_move == (1, 2, 3)
        state = after(self.state, Redraw(1), Redraw(2), Redraw(3))
        assert (state.apply(gone).phase, state.apply(gone).to_move) == ("response", (1,))
        assert RoundVoided not in map(type, state.events(gone, None))

    def test_not_after_a_void_round_or_the_last(self):
        assert game(4, redraw="always").apply(Leave(0)).phase == "response"
        assert won_by(game(3, redraw="always", points_to_win=1), 1).is_over

    def test_nor_for_a_round_that_cannot_be_dealt(self):
        state = after(game(3, (7, 21, 21), redraw="always"), Join("Di"), Join("Ed"))
        assert won_by(state, 1).result.ending == "out_of_cards"


@pytest.mark.parametrize(
    ("copies", "decoy", "right"),
    [
        ("alike", Card("c10", "Panel c5", tags=["other"]), True),
        ("distinct", Card("c10", "Panel c5"), False),
        ("alike", Card("c10", "Panel c5", image="other.png"), False),
        ("alike", Card("c10", "Panel c10"), False),
    ],
)
def test_guessing_a_copy_of_the_partners_card(copies, decoy, right):
    compromises = [decoy if card.id == "c10" else card for card in pack().compromises]
    cards = attrs.evolve(pack(), compromises=compromises)
    state = to_pick(position(2, pack=cards, rules=Rules(copies=copies), shuffle=False))
    view = state.apply(Pick(0, "c10")).view(0)
    assert (view.last_round.scored, view.streak) == (right, right)
    assert view.last_round.true_card.id == "c5"


def test_copies_are_nothing_to_competitors():
    same = Pack(pack().questions, pack().responses, [Card(f"c{n}", "Same") for n in range(30)])
    state = position(3, pack=same, rules=Rules(copies="alike"), shuffle=False, phase="pick")
    assert state.apply(Pick(0, "c14")).view(0).scores == (0, 0, 1)


def test_twins_are_alike_by_default():
    same = Pack(pack().questions, pack().responses, [Card(f"c{n}", "Same") for n in range(30)])
    state = position(2, pack=same, phase="pick")
    assert [state.apply(guess).best_streak for guess in state.legal_actions()] == [1, 1, 1]


@pytest.mark.parametrize("size", [3, 8])
class TestHandSize:
    def test_hands_are_dealt_and_refilled_to_it(self, size):
        for state in game(3, hand_size=size), won_by(game(3, hand_size=size), 1):
            assert state.view(None).hand_sizes == (size,) * 3
        assert at(2, phase="redraw", rules=Rules(hand_size=size)).view(0).hand_sizes == (
            size,
            size - 1,
        )

    def test_the_pack_must_hold_the_hands(self, size):
        assert game(2, (1, 3, 2 * size + 2), hand_size=size)
        with pytest.raises(SetupError) as caught:
            game(3, (7, 21, 3 * size + 5), hand_size=size)
        assert caught.value.details["compromises"] == 3 * size + 6

    def test_every_redraw_has_a_short_token_whatever_the_ids(self, size):
        long = [Card(f"seventeen-chars{n}", "A card") for n in range(10, 40)]
        cards = attrs.evolve(pack(), compromises=long)
        view = position(2, pack=cards, rules=Rules(hand_size=size), phase="redraw").view(0)
        assert len(view.legal_actions()) == 2**size
        for move in view.legal_actions():
            assert len(move.token) < 100
            assert view.parse(move.token) == move
