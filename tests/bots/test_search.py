import re
from functools import partial
from random import Random

import pytest

from cardcomic import CardcomicError, SetupError, couple, koop
from cardcomic.arena._internal import estimate
from cardcomic.bots import GreedyBuilder, RandomBot, SearchBot, TasteBot
from cardcomic.bots._search import Tree
from tests.bots.playing import finish, first_view, turns


class FirstMove:
    def choose(self, view):
        return view.legal_actions()[0]


def last_round(seed, step=3):
    """The state in which two GreedyBuilders begin a step of the last round."""
    steps = turns(koop.new_game(2, seed=seed), [GreedyBuilder(seed)] * 2)
    return next(s for _, _, s in steps if (s.view(0).round, s.view(0).step) == (3, step))


def test_it_improves_on_its_rollout_bot_at_koop():
    leads = [
        finish(state, [SearchBot(seed, rollout=RandomBot)] * 2).meatballs
        - finish(state, [RandomBot(seed)] * 2).meatballs
        for seed in range(12)
        for state in [last_round(seed, step=4)]
    ]
    assert estimate(leads).low > 0


def test_it_submits_cards_that_its_rollout_judge_will_like():
    class Careless(TasteBot):
        """Judges by its taste, but submits the first card."""

        def choose(self, view):
            return view.legal_actions()[0] if view.phase == "submit" else super().choose(view)

    taste, rules, better_cards = TasteBot().taste, couple.Rules(max_rounds=1), []
    for seed in range(10):
        state = couple.new_game(3, seed=seed, rules=rules)
        view = first_view(state, [TasteBot(1)] * 3, lambda view: view.phase == "submit")
        ranked = sorted(view.hand, key=partial(taste, view.question, view.response), reverse=True)
        move = SearchBot(seed, budget=200, rollout=Careless).choose(view)
        better_cards.append([card.id for card in ranked].index(move.card))
    # A careless choice leaves two better cards in hand, on average.
    assert sum(better_cards) / 10 < 1


@pytest.mark.parametrize("budget", [4, 5, 17, 64])
def test_it_keeps_to_its_budget(budget, monkeypatch):
    simulate, runs, most = Tree.simulate, [], 0
    monkeypatch.setattr(Tree, "simulate", lambda *given: runs.append(1) or simulate(*given))
    for _ in turns(last_round(1), [SearchBot(1, budget=budget)] * 2):
        most = max(most, len(runs))
        runs.clear()
    assert budget / 2 < most <= budget


def test_the_tree_learns_better_moves_below_the_root():
    class Hoarder:
        """Seat 0 takes a Bag for nothing."""

        def choose(self, view):
            bags = [move for move in view.legal_actions() if isinstance(move, koop.TakeBag)]
            return bags[0] if bags and view.seat == 0 else koop.Ready(view.seat)

    steps = turns(last_round(1), [GreedyBuilder(1)] * 2)
    state = next(state for _, _, state in steps if state.phase == "satisfaction")
    tree = Tree(state.view(0), lambda seed: Hoarder(), Random(1))
    payoffs = [tree.simulate(state, 0) for _ in range(400)]
    assert sum(payoffs[-20:]) / 20 > payoffs[0] + 0.8


def test_it_keeps_its_rollout_bots_hint_when_nobody_reads_hints():
    class Pointer(GreedyBuilder):
        def choose(self, view):
            return view.legal_actions()[0] if view.phase == "hint" else super().choose(view)

    view = last_round(1).view(last_round(1).to_move[0])
    assert view.phase == "hint"
    for seed in range(5):
        move = SearchBot(seed, rollout=Pointer).choose(view)
        assert move == view.legal_actions()[0] or isinstance(move, koop.PlaceKey)


def test_it_leaves_guessing_to_its_rollout_bot():
    for view, move, _ in turns(couple.new_game(2, seed=1), [TasteBot(1)] * 2):
        if view.phase == "pick":
            assert SearchBot(view.round, budget=16).choose(view) == move


def test_a_search_ends_in_a_game_without_end():
    view = couple.new_game(2, seed=1, rules=couple.Rules(when_empty="reshuffle")).view(0)
    assert SearchBot(1).choose(view) in view.legal_actions()


@pytest.mark.parametrize(
    "rollout", [RandomBot, RandomBot(1), FirstMove, FirstMove(), lambda seed: RandomBot(seed)]
)
def test_a_rollout_bot_is_a_class_a_function_or_a_bot(rollout):
    view = koop.new_game(2, seed=1).view(0)
    assert SearchBot(1, budget=4, rollout=rollout).choose(view) in view.legal_actions()


def test_rollout_bots_get_only_their_own_seats_views():
    class Watched(RandomBot):
        seat = None

        def choose(self, view):
            assert type(view) is koop.View
            assert self.seat in (None, view.seat)
            self.seat = view.seat
            seats.add(view.seat)
            return super().choose(view)

    seats = set()
    SearchBot(1, budget=4, rollout=Watched).choose(koop.new_game(2, seed=1).view(0))
    assert seats == {0, 1}


@pytest.mark.parametrize("phase", ["needs", "build"], ids=["at once", "in a simulation"])
@pytest.mark.parametrize("wrong", [koop.Stop(0), koop.Ready(0), None], ids=repr)
def test_an_illegal_rollout_move_is_named(phase, wrong):
    class Quitter(RandomBot):
        def choose(self, view):
            return wrong if view.phase == phase else super().choose(view)

    message = f"rollout bot Quitter chose {re.escape(repr(wrong))}.* {phase} phase"
    with pytest.raises(CardcomicError, match=message):
        SearchBot(rollout=Quitter).choose(koop.new_game(2, seed=1).view(0))


@pytest.mark.parametrize("option", [{"budget": 3}, {"budget": 9.0}, {"rollout": "greedy"}])
def test_bad_options_are_refused(option):
    with pytest.raises(SetupError, match=next(iter(option))):
        SearchBot(**option)
