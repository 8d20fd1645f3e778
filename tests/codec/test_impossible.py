"""Well-formed documents that no game could lead to."""

import pytest

from cardcomic import couple, koop, loads
from tests.codec.documents import Copy, body, first, matches, one_more, refused, shorter, tampered


def cases(*rows):
    return pytest.mark.parametrize(("changes", "message"), rows, ids=[row[1] for row in rows])


def half_submitted():
    """Three players in round 2: seat 1 judges, seat 2 has submitted, and seat 0 has not."""
    state = couple.new_game(["Ana", "Bo", "Cy"], seed=1)
    while (state.view(None).round, state.phase) != (2, "submit"):
        state = state.apply(state.legal_actions()[0])
    return state.apply(state.legal_actions(2)[0])


def half_built():
    """The starter pack in step 1: seat 1 has counted, and seat 0 has placed its three cards."""
    return first(
        koop,
        lambda state: (
            state.pack is koop.Pack.starter()
            and (state.phase, state.to_move, len(state.view(0).build)) == ("build", (0,), 3)
        ),
    )


@cases(
    ({"hands[1][0]": Copy("hands[0][0]")}, "hands[1][0]: the card"),
    ({"hands[0][0]": Copy("decks.compromises[0]")}, "hands[0][0]: the card"),
    ({"hands[0][0]": "ace of spades"}, "hands[0][0]: 'ace of spades' is not one of the pack's"),
    ({"question": Copy("offer[0]")}, "question: '"),
    ({"decks.responses": shorter}, "decks.responses: the card"),
    ({"hands": shorter}, "hands: must have an entry for each of the 3 seats"),
    ({"played[0]": Copy("hands[1][0]")}, "played[0]: is not in this seat's hand"),
    ({"played[1]": Copy("hands[1][0]")}, "played: only a seat that answers can submit"),
    ({"response": Copy("decks.responses[0]")}, "response: was not on offer"),
    ({"to_move": [0, 2]}, "to_move: the game is waiting for [0]"),
    ({"to_move": []}, "to_move: the game is waiting for [0]"),
    ({"judge": 3}, "judge: there is no seat 3"),
    ({"phase": "pick"}, "phase: the cards on the table are those of the submit phase"),
    ({"phase": "over"}, "result: a game has a result when it is over"),
    ({"turn": 0}, "turn: does not fit"),
    ({"names[1]": "Ana"}, "names: two players"),
    ({"names[1]": " "}, "names[1]: A name is text"),
    ({"rules.points_to_win": 0}, "rules.points_to_win: The rule"),
    ({"rules.points_to_win": 1}, "phase: the game must be over: won"),
    ({"last_round.question.text": "Forged"}, "last_round.question: the card"),
    ({"chance.key": "00"}, "chance.key: must be 64 hexadecimal digits"),
    ({"pack": "couple-starter-0"}, "pack: this release ships no pack"),
)
def test_a_state_of_horrible_couple(changes, message):
    assert refused(half_submitted(), changes).startswith(message)


@cases(
    ({"hand[1]": Copy("hand[0]")}, "hand[1]: the card"),
    ({"hand": shorter}, "hand: must have 5 cards"),
    ({"player": None}, "hand: must have 0 cards"),
    ({"hand[0].image": "../secret.png"}, "hand[0].image: must be a path inside"),
    ({"question.text": "Forged"}, "question: the card"),
    ({"scores[0]": one_more}, "scores[0]: does not follow"),
    ({"legal_actions": shorter}, "legal_actions: does not follow"),
    ({"legal_actions[2].token": "stop"}, "legal_actions[2].token: does not follow"),
    ({"deck_sizes[2]": one_more}, "deck_sizes[2]: the cards do not add up"),
    ({"pack": "starter"}, "pack: must be 32 hexadecimal digits"),
)
def test_a_view_of_horrible_couple(changes, message):
    assert refused(half_submitted().view(0), changes).startswith(message)


@cases(
    ({"dials.gifts": -1}, "dials.gifts: must be 0 or more"),
    ({"dials.gifts": one_more}, "dials: are not what the game so far adds up to"),
    ({"keys": one_more}, "keys: the game so far leaves"),
    ({"bags": one_more}, "bags: is not what the game so far leaves"),
    ({"round": 4}, "round: must be 1 to 3"),
    ({"step": 0}, "step: must be 1 to 4"),
    ({"left": 2}, "left: there is no seat 2"),
    ({"turn": one_more}, "turn: the game so far took"),
    ({"to_move": [1]}, "to_move: must be [0]"),
    ({"phase": "hint"}, "phase: the table is that of the build phase"),
    ({"hardship": "none"}, "hardship: the pack has no such card"),
    ({"needs[0]": Copy("needs[1]")}, "needs[0]: was not on offer"),
    ({"page_offers[2][0][0]": Copy("pages[0]")}, "page_offers: a card is offered twice"),
    ({"picks[0]": "time"}, "picks: does not fit the build phase"),
    ({"dealt": shorter}, "dealt: must have 12 cards"),
    ({"dealt[11].tile.borders": "++++++"}, "dealt[11].tile: the pack has no such card left"),
    ({"dealt[11].cell": [5, 5]}, "dealt[11].cell: this card's step has not come"),
    ({"dealt[0].cell": None}, "build: must hold each placed card once"),
    ({"build[1].cell": Copy("build[0].cell")}, "build[1]: repeats an earlier cell"),
    ({"build[2].cell": [5, 5]}, "build[2].cell: a build starts on the grey hex"),
    ({"build[2].cell": [2**50, 0]}, "build[2]: is too far"),
    ({"build[0].tile.borders": "+"}, "build[0].tile"),
    ({"hints[0].count": lambda count: (count + 1) % 4}, "hints[0]: is not a true hint"),
    ({"hints": []}, "dealt[0].cell: no card is placed before its step's hint"),
)
def test_a_state_of_koop(changes, message):
    assert refused(half_built(), changes).startswith(message)


@cases(
    ({"dials.time": -1}, "dials.time: must be 0 or more"),
    ({"player": 2}, "player: there is no seat 2"),
    ({"player": None}, "need: a seat has one once it has chosen"),
    ({"rejected_need": Copy("need")}, "need: this card is also rejected_need"),
    ({"need.line": "Forged"}, "need: is not as the pack has it"),
    ({"shape": shorter}, "shape: is not what the two pages make"),
    ({"legal_actions": shorter}, "legal_actions: is not what this seat would see"),
    ({"needed.time": one_more}, "needed: does not follow"),
    ({"dealt[0].back": ["time"]}, "dealt: is not what this seat would see"),
)
def test_a_view_of_koop(changes, message):
    assert refused(half_built().view(0), changes).startswith(message)


def test_a_forged_result():
    won = matches(couple)[2].state
    assert refused(won, {"result.winners": []}) == "result: does not follow from the points"
    assert refused(won, {"result.ending": "stopped"}).startswith("result.ending: ")
    ended = matches(koop)[0].state
    assert refused(ended, {"result.meatballs": one_more}).startswith("result.meatballs: ")
    shifted = {"result.from_pages": one_more, "result.from_baggage": lambda n: n - 1}
    assert refused(ended, shifted) == "result: does not follow from the game"


@pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])
def test_an_illegal_move_in_a_history(game):
    match = matches(game)[0]
    assert refused(match, {"actions[5].player": 9}).startswith(
        "actions[5]: is illegal (unknown_seat): "
    )
    twice = {"actions": lambda actions: [actions[0], *actions]}
    assert refused(match, twice).startswith("actions[1]: is illegal")
    after_the_end = {"actions": lambda actions: [*actions, actions[-1]]}
    assert refused(match, after_the_end).startswith(
        f"actions[{match.action_count}]: is illegal (game_over)"
    )
    assert refused(match, {"initial.to_move": []}).startswith("initial.to_move: ")


def test_an_embedded_pack_is_checked_like_any_other():
    state = matches(couple)[0].initial
    assert refused(state, {"pack.responses[1].id": "r0"}).startswith("pack.responses[1]")
    assert refused(state, {"pack.questions[2].text": ""}).startswith("pack.questions[2].text: ")
    state = matches(koop)[0].initial
    assert refused(state, {"pack.hexes": lambda hexes: hexes[:11]}).startswith("pack: ")
    assert refused(state, {"pack.hexes[3].back": []}).startswith("pack.hexes[3].back: ")


def test_a_view_is_held_to_its_custom_pack_once_that_is_offered():
    view = matches(couple)[0].initial.view(0)
    assert loads(tampered(view, {"question.text": "Forged"})).question.text == "Forged"
    assert refused(view, {"question.text": "Forged"}, packs=[view.pack]).startswith("question: ")


def test_a_label_may_be_worded_differently():
    view = half_submitted().view(0)
    assert loads(tampered(view, {"legal_actions[0].label": "Reworded"})) == view


def test_an_edit_that_makes_another_possible_game_loads():
    state = half_submitted()
    mine, theirs = body(state)["hands"][0][0], body(state)["hands"][1][0]
    other = loads(tampered(state, {"hands[0][0]": theirs, "hands[1][0]": mine}))
    assert other.view(0).hand[0].id == theirs
    assert other.view(1).hand[0].id == mine
