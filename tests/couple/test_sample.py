"""`view.sample`: a whole state that the seat cannot tell from the real one."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, strategies as st

from cardcomic import Match, SetupError, dumps, loads
from cardcomic.couple import (
    Dealt,
    Discarded,
    Join,
    Leave,
    Picked,
    Redraw,
    Reshuffled,
    ResponseChosen,
    ResponsesOffered,
    RoundStarted,
    Stop,
    Submit,
    _counting,
    rematch,
)
from cardcomic.couple._history import History
from cardcomic.couple._internal import state_problems, view_problems
from tests.couple import insides
from tests.couple.perfect_memory import Memory
from tests.couple.strategies import matches, played, random_action
from tests.couple.tables import (
    after,
    game,
    guessed,
    keeping_all,
    to_pick,
    to_submit,
    viewers,
    won_by,
)

seeds = st.integers(0, 10**6)


def numbered(kind, *ranges):
    return {f"{kind}{n}" for numbers in ranges for n in numbers}


def ever_in(place, view, samples=100):
    """Every card that lies in this place in some sample."""
    return {id for seed in range(samples) for id in insides.places(view.sample(seed))[place]}


@given(matches(), seeds)
def test_a_sample_looks_the_same_and_passes_the_checker(match, seed):
    for player in {None, seed % len(match.state.names), *match.state.to_move[:1]}:
        view = match.state.view(player)
        sample = view.sample(seed)
        assert sample.view(player) == view
        assert [*state_problems(sample), *view_problems(view)] == []


@given(matches(), seeds)
def test_a_sample_can_be_sampled_by_another_seat_and_played_on(match, seed):
    sample = match.state.view(seed % len(match.state.names)).sample(seed)
    for player in viewers(sample):
        assert sample.view(player).sample(seed).view(player) == sample.view(player)
    later = played(sample, 40, seed, restlessness=0.1, absence=0.1).state
    assert list(state_problems(later)) == []


@given(matches(), seeds)
def test_no_card_that_the_seat_saw_go_comes_back_without_a_reshuffle(match, seed):
    me = seed % len(match.initial.names)
    gone = {"questions": set(), "responses": set(), "compromises": set()}
    for event in match.events(me):
        match event:
            case RoundStarted(question=card):
                gone["questions"].add(card.id)
            case ResponsesOffered(cards=cards):
                gone["responses"].update(card.id for card in cards)
            case ResponseChosen(card=card):
                gone["responses"].add(card.id)
            case Dealt(cards=cards) | Discarded(cards=cards):
                gone["compromises"].update(card.id for card in cards)
            case Picked(comic):
                gone["compromises"].update(card.id for card in comic.shown)
            case Reshuffled(deck):
                gone[deck].clear()
    sample = match.state.view(me).sample(seed)
    hidden = {
        id
        for (place, seat), ids in insides.places(sample).items()
        if place.endswith("deck") or (place in SECRET_PLACES and seat != me)
        for id in ids
    }
    assert not hidden & set().union(*gone.values())


SECRET_PLACES = ("hand", "submitted", "offer", "rejected", "face down", "spent")


@given(matches(), seeds)
def test_a_rebuilt_deck_is_honoured(match, seed):
    for moment in list(match.replay())[::-5]:
        view = moment.state.view(seed % len(match.initial.names))
        if rebuild := view.seen.rebuild:
            places, recycled = insides.places(view.sample(seed)), set(rebuild.known)
            assert len(set(places["compromise deck", None]) - recycled) <= rebuild.unknown
            for seat, drawn in enumerate(rebuild.drawn):
                held = places["hand", seat] + places["submitted", seat]
                assert len(recycled.intersection(held)) <= drawn


@pytest.mark.parametrize(
    ("players", "compromises", "redraw", "again"),
    [
        (2, 16, "always", False),
        (3, 20, "always", False),
        (4, 20, "cooperative", False),
        (3, 17, "cooperative", True),
    ],
)
def test_no_sample_is_a_deal_that_a_perfect_memory_rules_out(players, compromises, redraw, again):
    rules = {"hand_size": 3, "redraw": redraw, "points_to_win": 9, "max_rounds": 9}
    most_rebuilds = 0
    for seed in range(8):
        state, dice = (
            game(players, (9, 27, compromises), seed=seed, shuffle=True, **rules),
            Random(seed),
        )
        match = Match(rematch(played(state, 18, seed).state, seed=seed) if again else state)
        memory = Memory(match.state, seed % players)
        while not match.state.is_over and len(memory.deals) < 300:
            for event in match.last_events(memory.player):
                memory.hear(event)
            if match.state.phase == "response":
                view = match.state.view(memory.player)
                if seed % 2:
                    view = loads(dumps(match.state)).view(memory.player)
                assert memory.allows(match.state)
                assert all(memory.allows(view.sample(n)) for n in range(3))
            match = match.apply(random_action(match.state, dice))
        most_rebuilds = max(most_rebuilds, memory.rebuilds)
    assert most_rebuilds >= 2


@given(matches(), seeds)
def test_some_history_explains_the_tallies_of_any_game(match, seed):
    state = match.state
    for player in viewers(state)[seed % 2 :: 2] if state.memory.tallies else ():
        view, writers = state.view(player), [entry.player for entry in state.write_ins.writing]
        assert any(History(view, writers, Random(n)).fits for n in range(8))


def test_in_a_rematch_each_judge_turned_down_what_was_on_top_then():
    # Six Responses were seen, so they come with the third round, and seat 2 judges that.
    old = won_by(game(3, (12, 12, 40), when_empty="reshuffle", points_to_win=4), 1, 2, 0, 1, 2, 0)
    state = rematch(evolve(old, judge=2), seed=1)
    (seen,) = map(set, state.earlier)
    state = won_by(state, 1, 2, 0)
    for seed in range(10):
        sample = state.view(None).sample(seed)
        assert [len(seen.intersection(pile)) for pile in sample.rejected] == [
            len(seen.intersection(pile)) for pile in state.rejected
        ]


def test_a_game_that_was_stored_without_tallies_honours_its_last_rebuild():
    state = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1)
    state = evolve(state, memory=evolve(state.memory, tallies=()))
    recycled = set(state.recycled.face_up)
    assert ever_in(("compromise deck", None), state.view(None), 40) == recycled
    assert not ever_in(("hand", 0), state.view(None), 40) & recycled


def test_tallies_do_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr(_counting, "MOST_TALLIES", 20)
    match = played(game(2, (9, 27, 40), shuffle=True, when_empty="reshuffle"), 400, 1)
    assert match.state.recycled.times > 12
    assert max(len(moment.state.memory.tallies) for moment in match.replay()) < 40
    assert History(match.state.view(0), (), Random(0)).fits


def test_a_partner_cannot_have_played_a_card_that_was_just_shuffled_back():
    view = to_pick(keeping_all(guessed(game(2, (7, 21, 13)), "n"))).view(1)
    assert {card.id for card in view.shown} - set(view.seen.rebuild.known) == {"c0"}
    assert ever_in(("submitted", 0), view, 20) == {"c0"}


def test_a_seat_that_drew_nothing_since_the_rebuild_played_no_recycled_card():
    state = to_submit(won_by(game(3, (7, 21, 21)), 1, 2, 0, 1))
    view = after(state, Submit(0, "c19"), Submit(2, "c6")).view(1)
    assert view.seen.rebuild.drawn[0] == 0
    assert ever_in(("submitted", 0), view, 20) == {"c19"}


class TestEveryUnknownVaries:
    SMALL = (9, 27, 30)
    # Seat 0 judged the first round, and seat 1 is about to judge the second.
    SECOND_ROUND = won_by(game(4, SMALL), 1)
    UNSEEN = numbered("c", range(6, 10), range(11, 15), range(16, 30))

    @pytest.mark.parametrize("place", [("hand", 1), ("hand", 3), ("compromise deck", None)])
    def test_other_hands_and_the_deck(self, place):
        assert ever_in(place, self.SECOND_ROUND.view(0), 60) == self.UNSEEN

    def test_a_face_down_submission(self):
        view = to_submit(self.SECOND_ROUND).apply(Submit(2, "c11")).view(0)
        assert ever_in(("submitted", 2), view, 150) == self.UNSEEN

    def test_a_leavers_discards(self):
        view = self.SECOND_ROUND.apply(Leave(3)).view(0)
        assert ever_in(("face down", 3), view, 60) == self.UNSEEN

    def test_a_partners_discards(self):
        view = guessed(game(2, (9, 27, 14)), "y").apply(Redraw(1, ["c6"])).view(0)
        assert ever_in(("face down", 1), view, 40) == numbered("c", range(6, 10), (12, 13))

    def test_the_judges_offer(self):
        assert ever_in(("offer", 1), self.SECOND_ROUND.view(0)) == numbered("r", range(3, 27))
        chosen = to_submit(self.SECOND_ROUND).view(0)
        assert ever_in(("offer", 1), chosen) == numbered("r", range(4, 27))

    def test_another_judges_rejected_responses(self):
        view = self.SECOND_ROUND.view(1)
        assert ever_in(("rejected", 0), view) == numbered("r", (1, 2), range(6, 27))

    @pytest.mark.parametrize("deck", ["question deck", "response deck", "compromise deck"])
    def test_the_order_of_each_deck(self, deck):
        view = self.SECOND_ROUND.view(1)
        orders = {insides.places(view.sample(seed))[deck, None] for seed in range(20)}
        assert len(orders) >= 19

    def test_who_played_which_card(self):
        state = to_pick(game(4))
        assert ever_in(("submitted", 1), state.view(0), 30) == {"c5", "c10", "c15"}
        assert ever_in(("submitted", 1), state.view(2), 30) == {"c5", "c15"}
        assert ever_in(("submitted", 2), state.view(2), 30) == {"c10"}
        assert ever_in(("submitted", 1), state.apply(Leave(1)).view(0), 30) == {"c5", "c10", "c15"}

    def test_which_card_is_the_partners(self):
        state = to_pick(game(2))
        assert ever_in(("submitted", 1), state.view(0), 30) == {"c5", "c10", "c11"}
        assert ever_in(("submitted", 1), state.view(1), 30) == {"c5"}

    def test_the_shuffles_to_come(self):
        view = to_submit(game(2)).view(1)
        assert len({view.sample(seed).chance for seed in range(20)}) == 20

    def test_after_a_rebuild_of_known_cards(self):
        # c0, c6, c10 and c12 went in. Seats 1 and 2 have drawn one each, and seat 0 none.
        view = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1).view(None)
        recycled = {"c0", "c6", "c10", "c12"}
        older = numbered("c", range(21)) - recycled - {"c1", "c5", "c7", "c11"}
        assert ever_in(("compromise deck", None), view, 40) == recycled
        assert ever_in(("hand", 0), view, 40) == older
        assert ever_in(("hand", 1), view, 40) == older | recycled

    def test_after_a_rebuild_with_a_partners_unknown_discards(self):
        state = after(guessed(game(2, (9, 27, 13)), "y"), Redraw(0), Redraw(1, ["c8", "c9"]))
        unseen = numbered("c", range(6, 13))
        assert ever_in(("compromise deck", None), state.view(0), 80) == unseen
        assert ever_in(("hand", 1), state.view(0), 40) == unseen


class TestExact:
    """Every deal that fits the view comes up equally often."""

    @staticmethod
    def assert_uniform(view, deal_of, deals, each=40):
        seen = Counter(deal_of(insides.places(view.sample(n))) for n in range(each * len(deals)))
        assert set(seen) == deals
        # Chi-squared, within four standard deviations of its mean.
        free = len(deals) - 1
        assert (
            sum((count - each) ** 2 / each for count in seen.values())
            < free + 4 * (2 * free) ** 0.5
        )

    def test_the_partners_card_hand_and_the_deck(self):
        view = to_pick(game(2, (1, 3, 14))).view(0)
        unseen = numbered("c", range(6, 10), (12, 13))
        deals = {(true, deck) for true in ("c5", "c10", "c11") for deck in permutations(unseen, 2)}
        self.assert_uniform(
            view, lambda at: (at["submitted", 1][0], at["compromise deck", None]), deals
        )

    def test_the_authors(self):
        view = to_pick(game(5)).view(0)
        deals = set(permutations(["c5", "c10", "c15", "c20"]))
        self.assert_uniform(
            view, lambda at: tuple(at["submitted", n][0] for n in (1, 2, 3, 4)), deals
        )

    def test_the_offer_and_what_was_turned_down(self):
        state = to_submit(won_by(game(3, (2, 7, 16), max_rounds=2), 1))
        orders = permutations(["r1", "r2", "r4", "r5", "r6"])
        deals = {(frozenset(order[:2]), frozenset(order[2:4])) for order in orders}
        self.assert_uniform(
            state.view(2),
            lambda at: (frozenset(at["rejected", 0]), frozenset(at["offer", 1])),
            deals,
        )

    def test_a_rematch_keeps_its_seen_cards_at_the_bottom(self):
        view = rematch(to_pick(game(2, (2, 4, 15))), seed=1).view(0)
        unseen = numbered("c", range(15)) - {"c5", "c10", "c11"} - {card.id for card in view.hand}
        bottoms = list(permutations(["c5", "c10", "c11"]))
        deals = {(*top, *bottom) for top in permutations(unseen, 2) for bottom in bottoms}
        self.assert_uniform(view, lambda at: at["compromise deck", None], deals, each=15)
        assert ever_in(("response deck", None), view, 10) == {"r0"}


def test_the_seed_decides_the_sample():
    view = to_pick(game(3)).view(0)
    assert view.sample(1) == view.sample(1)
    assert len({view.sample(seed) for seed in (1, 2, "1", None, None)}) == 5
    with pytest.raises(SetupError, match="seed"):
        view.sample(1.5)


def test_the_games_own_seed_does_not_bring_back_the_real_deal():
    state = game(3, seed=7, shuffle=True)
    assert state.view(0).sample(7).chance != state.chance


@pytest.mark.parametrize("last", [Stop(0), Leave(1), Join("Di")])
def test_a_table_action_leaves_a_view_that_can_be_sampled(last):
    state = to_pick(game(3)).apply(last)
    for player in viewers(state):
        assert state.view(player).sample(0).view(player) == state.view(player)
