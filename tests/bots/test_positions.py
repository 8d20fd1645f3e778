"""Every bot takes over at a position, under any house rule, and while people come and go."""

from functools import partial
from itertools import islice
from random import Random

import pytest
from attrs import evolve

from cardcomic import couple, koop
from cardcomic.bots import GreedyBuilder, Planner, RandomBot, SearchBot, TasteBot, TextBot
from cardcomic.hexgrid import KEY, ORIGIN
from tests.bots.playing import finish, turns

SHARED = {
    "random": RandomBot,
    "search": partial(SearchBot, budget=4),
    "text": lambda seed: TextBot(lambda prompt: prompt.split("\n\n")[-2].splitlines()[-1]),
}
COUPLE_BOTS = SHARED | {"taste": TasteBot}
KOOP_BOTS = SHARED | {
    "greedy": GreedyBuilder,
    "planner": Planner,
    "deaf": partial(Planner, hints=False),
}
KEY_FIRST = koop.Rules(first_piece="any")
HOUSE_RULES = couple.Rules(next_judge="winner", redraw="always", copies="alike", max_rounds=5)


@pytest.mark.parametrize("name", COUPLE_BOTS)
@pytest.mark.parametrize("phase", ["response", "submit", "pick", "redraw"])
@pytest.mark.parametrize("players", [2, 4])
def test_it_finishes_horrible_couple_from_any_phase(name, phase, players):
    state = couple.position(players, seed=1, rules=HOUSE_RULES, round=4, phase=phase)
    assert finish(state, [COUPLE_BOTS[name](seat) for seat in range(players)]).rounds == 5


def test_taste_bot_redraws_with_neither_a_pack_nor_a_last_round():
    view = couple.position(2, seed=1, round=2, phase="redraw").view(0)
    assert TasteBot(1).choose(evolve(view, pack=None)) in view.legal_actions()


@pytest.mark.parametrize("name", COUPLE_BOTS)
def test_it_plays_on_while_people_go_away_and_come_back(name):
    dice, bots = Random(1), [COUPLE_BOTS[name](seat) for seat in range(5)]
    state, moves_while_away = couple.new_game(5, seed=1, rules=HOUSE_RULES), 0
    while not state.is_over:
        view = state.view(state.to_move[0])
        state = state.apply(bots[view.seat].choose(view))
        moves_while_away += bool(view.away)
        action = dice.choice([couple.Away, couple.Back])(dice.randrange(5))
        if dice.random() < 0.4 and state.why_not(action) is None:
            state = state.apply(action)
    assert moves_while_away > 5


@pytest.mark.parametrize("name", KOOP_BOTS)
@pytest.mark.parametrize(
    "fields",
    [
        {"phase": "needs"},
        {"phase": "pages", "round": 3},
        {"phase": "arrange", "round": 2},
        {"phase": "hint", "round": 3, "step": 3},
        {"phase": "build", "round": 3, "step": 2, "build": {ORIGIN: KEY}, "rules": KEY_FIRST},
        {"phase": "build", "round": 2, "step": 4, "dials": {"time": 40}, "bags": 0},
        {"phase": "compromise", "round": 3},
        {"phase": "satisfaction", "round": 3, "meatballs": 20},
    ],
    ids=lambda fields: fields["phase"],
)
def test_it_plays_koop_from_any_phase(name, fields):
    state, bots = koop.position(seed=1, **fields), [KOOP_BOTS[name](seat) for seat in (0, 1)]
    played = list(islice(turns(state, bots), 8 if name == "search" else None))
    assert played[0][0].phase == fields["phase"]


def test_the_planner_spells_on_from_a_position_without_earlier_rounds():
    """Round 2's verdict is the only one, and its hints must be heard once, not twice."""
    from cardcomic.bots._planner.needs import _hints_by

    given = 0
    for view, move, _ in turns(koop.position(seed=1, round=2, phase="pages"), [Planner()] * 2):
        assert len(_hints_by(view, 0)) == given
        given += view.seat == 0 and isinstance(move, koop.PointHint | koop.CountHint)
    assert given == 4


@pytest.mark.parametrize("name", ["random", "taste", "search"])
@pytest.mark.parametrize(("players", "hand_size"), [(2, 8), (3, 3), (4, 8)])
def test_it_votes_and_judges_write_ins_with_any_hand_size(name, players, hand_size):
    rules = evolve(HOUSE_RULES, judging="vote", write_ins=1, hand_size=hand_size, max_rounds=2)
    state, bot = couple.new_game(players, seed=1, rules=rules), COUPLE_BOTS[name](1)
    picks = written = 0
    while not state.is_over:
        view = state.view(state.to_move[0])
        if view.may_write and view.seat == 1:
            move, written = couple.WriteIn(1, view.hand[0].id, "A goose did it."), written + 1
        else:
            move = bot.choose(view)
        state, picks = state.apply(move), picks + isinstance(move, couple.Pick)
    assert (picks, written) == ((2, 0) if players == 2 else (2 * players, 1))
