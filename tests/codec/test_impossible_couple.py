"""Each refusal of a Horrible Couple document that no game could lead to, and games at the limits.

The tables are unshuffled: seat 0 is dealt c0 to c4, seat 1 c5 to c9, and so on.
"""

import pytest

from cardcomic import dumps, loads
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.couple import Join, Leave, Pick, Redraw, Stop, Submit
from tests.codec.documents import (
    Copy,
    body,
    refused,
    rows,
    shorter,
    survives_saving,
    tampered,
)
from tests.couple.tables import after, game, guessed, keeping_all, to_pick, to_submit, won_by

SCENES = {
    "fresh": game(),
    "submitting": to_submit(game(4)).apply(Submit(1, "c5")),
    "joined": to_submit(game()).apply(Join("Di")),
    "deserted": to_submit(game(4)).apply(Leave(2)),
    "picking": to_pick(game()),
    "round 2": won_by(game(), 1),
    "stopped": game().apply(Stop(0)),
    "won": won_by(game(4, points_to_win=1).apply(Leave(3)), 1),
    "partners": game(2),
    "guessing": to_pick(game(2)),
    "right": guessed(game(2), "y"),
    "wrong": guessed(game(2), "n"),
    "redrawn": guessed(game(2), "y").apply(Redraw(0, ("c0",))),
    # c0, c1, c10 and c11 went into the new deck, and seats 0 and 1 drew two and one.
    "rebuilt": after(guessed(game(2, (9, 27, 12)), "y"), Redraw(0, ("c0", "c1")), Redraw(1)),
}
NINE = {"names": list("ABCDEFGHI"), "present": list(range(9))}


def face(id):
    return {"id": id, "text": f"Panel {id}", "image": None, "tags": []}


def faces(count):
    return [face(f"c{n}") for n in range(count)]


@rows(
    {
        "fresh": [
            ({"names": ["Ana"]}, "names: a game has 2 to 256 seats"),
            ({"names[0]": "A B", "names[2]": "A  B"}, "names: two players who are present"),
            ({"offer": shorter, "rejected[0]": ["r2"]}, "offer: must have 3 cards"),
            ({"rules.points_to_win": 8}, "pack: The pack is too small: 3 players"),
        ],
        "picking": [
            ({"played[1]": "c6", "shown": ["c10"]}, "played[1]: is not among the cards shown"),
        ],
        "rebuilt": [
            ({"recycled.face_up[0]": "q0"}, "recycled.face_up[0]: 'q0' is not one of the pack's"),
            ({"recycled.face_down[1]": ["c0"]}, "recycled.face_down[1][0]: the card 'c0' is also"),
            ({"recycled.face_up": []}, "recycled: the deck holds only cards that went into it"),
            ({"recycled.drawn": shorter}, "recycled.drawn: must have an entry for each"),
            ({"recycled.times": 0}, "recycled.times: does not fit the turns played"),
        ],
    }
)
def test_a_state(scene, changes, message):
    assert refused(SCENES[scene], changes).startswith(message)


@rows(
    {
        "fresh": [
            ({"names": [str(n) for n in range(257)]}, "names: a game has 2 to 256 seats"),
            ({"cooperative": True}, "cooperative: two players cooperate"),
            ({"present": [1, 0, 2]}, "present: must list seats below 3 in ascending order"),
            ({"answering": [1, 3]}, "answering: must list seats below 3"),
            ({"player": 3}, "player: there is no seat 3"),
            ({"present": [0]}, "present: a game never has 1 players present"),
            (NINE, "present: a game never has 9 players present"),
            ({"hand_sizes": shorter}, "hand_sizes: must have an entry for each of the 3 seats"),
            ({"round": 0}, "round: rounds count from 1"),
            ({"rounds": 1}, "rounds: more rounds are finished than were played"),
            ({"turn": 10**12 + 1}, "turn: does not fit"),
            ({"points[1]": [face("c20")]}, "points: there are more points than finished rounds"),
            ({"submitted": [1]}, "response: there must be one before a Compromise"),
            ({"answering": [2]}, "answering: everyone who was dealt in answers"),
            ({"answering": [1]}, "answering: too few cards can come in"),
            ({"present": [1, 2]}, "judge: a round is void once its judge has left"),
            ({"hand_sizes[2]": 4}, "hand_sizes[2]: this seat must have 5 unplayed cards, not 4"),
            ({"offer": shorter}, "offer: the judge alone sees it"),
            ({"offer[2]": Copy("offer[0]")}, "offer[2]: the card 'r0' is also in offer"),
            ({"deck_sizes": [MAX_CARDS, 0, 1]}, "deck_sizes: no pack has more than"),
            ({"deck_sizes": [MAX_CARDS, 0, 0]}, "deck_sizes[0]: the cards do not add up"),
        ],
        "submitting": [
            ({"turn": 0}, "turn: does not fit"),
            ({"submitted": [1, 2, 3], "hand_sizes": [5, 4, 4, 4], "to_move": []}, "to_move: is"),
            ({"response": face("r9")}, "response: was not on offer"),
            ({"played": face("c5")}, "played: a seat sees the card that it submitted"),
            (
                {"player": 1, "offer": [], "hand": faces(4), "played": face("c0")},
                "hand[0]: the card 'c0' is also in shown",
            ),
        ],
        "joined": [({"submitted": [3]}, "submitted: only a seat that answers can submit")],
        "deserted": [({"submitted": [2]}, "submitted: only a seat that answers can submit")],
        "picking": [
            ({"turn": 1}, "turn: does not fit"),
            ({"submitted": [1]}, "submitted: cards are shown only when all are in"),
            ({"shown": shorter}, "shown: does not match the number of cards submitted"),
            ({"answering": [1], "submitted": [1], "shown": shorter}, "shown: too few cards"),
            (
                {"player": 1, "offer": [], "hand": shorter, "played": face("c6")},
                "played: is not among the cards shown",
            ),
        ],
        "round 2": [
            ({"turn": 2}, "turn: does not fit"),
            ({"last_round": None}, "last_round: there is one when a round has been finished"),
            ({"best_streak": 1}, "best_streak: does not fit"),
            ({"seen.questions[0]": "r9"}, "seen.questions[0]: 'r9' is not one of the pack's"),
            ({"last_round.round": 2}, "last_round.round: does not fit the rounds played"),
            ({"last_round.round": 0}, "last_round.round: does not fit the rounds played"),
            ({"last_round.author": 3}, "last_round.author: there is no seat 3"),
            ({"last_round.author": 0}, "last_round.author: the judge submits no card"),
            ({"last_round.shown": shorter}, "last_round.shown: a judge is never shown 1 cards"),
            ({"last_round.shown": faces(8)}, "last_round.shown: a judge is never shown 8 cards"),
            ({"last_round.shown": faces(1) * 2}, "last_round.shown[1]: the card 'c0' is also"),
            ({"last_round.pick": face("c0")}, "last_round.pick: is not among the cards shown"),
            ({"last_round.true_card": face("c5")}, "last_round.true_card: is one of the cards"),
            ({"last_round.scored": False}, "last_round.scored: does not fit the point cards"),
            (
                {"last_round.scored": False, "points[1]": []},
                "last_round.scored: does not fit the streak, or who has left",
            ),
        ],
        "stopped": [({"turn": 0}, "turn: does not fit")],
        "won": [
            ({"phase": "redraw", "result": None}, "question: there must be one in the redraw"),
            ({"hand_sizes[3]": 1}, "hand_sizes[3]: this seat cannot hold 1 cards"),
        ],
        "partners": [({"answering": []}, "answering: too few cards can come in")],
        "guessing": [
            (
                {"answering": [], "submitted": [], "shown": shorter, "phase": "over"}
                | {"result": body(SCENES["partners"].apply(Stop(0)))["result"], "turn": 3},
                "shown: too few cards are shown",
            )
        ],
        "right": [
            ({"phase": "submit"}, "question: there must be one in the submit phase"),
            ({"answering": [1]}, "answering: must be empty between rounds"),
            ({"hand_sizes[1]": 6}, "hand_sizes[1]: this seat cannot hold 6 cards"),
            ({"best_streak": 0}, "best_streak: does not fit"),
            ({"best_streak": 2}, "best_streak: does not fit"),
            ({"to_move": []}, "to_move: is empty only when the game is over"),
            ({"last_round.shown": shorter}, "last_round.shown: a judge is never shown 2 cards"),
            ({"last_round.shown": faces(4)}, "last_round.shown: a judge is never shown 4 cards"),
            ({"last_round.true_card": None}, "last_round.true_card: is one of the cards"),
            ({"last_round.scored": False}, "last_round.scored: a guess scores if it is right"),
        ],
        "wrong": [
            (
                {"points[0]": [face("c30")], "best_streak": 1},
                "last_round.scored: does not fit the streak",
            )
        ],
        "redrawn": [({"to_move": [0, 1]}, "to_move: seat 0 has discarded already")],
        "rebuilt": [
            ({"seen.rebuild.times": 5}, "seen.rebuild.times: does not fit the turns played"),
            ({"seen.rebuild.known": []}, "seen.rebuild: the deck holds only cards that went"),
            ({"seen.rebuild.unknown": MAX_CARDS}, "seen.rebuild: the deck holds only cards"),
            ({"seen.rebuild.drawn[1]": MAX_CARDS + 1}, "seen.rebuild.drawn: is more than any deck"),
            ({"seen.rebuild.known": ["c0", "c0"]}, "seen.rebuild.known[1]: the card 'c0' is also"),
            ({"seen.rebuild.known": ["c0"]}, "seen.rebuild: no deal of the cards agrees with it"),
            ({"seen.rebuild.unknown": 9}, "seen.rebuild: no deal of the cards agrees with it"),
        ],
    }
)
def test_the_view_of_seat_0(scene, changes, message):
    state = SCENES[scene]
    assert refused(state.view(0), changes, packs=[state.pack]).startswith(message)


@pytest.mark.parametrize("scene", SCENES)
def test_the_scenes_load_unedited(scene):
    survives_saving(SCENES[scene])


def stopped(state):
    return state.apply(Stop(0))


@pytest.mark.parametrize(
    "state",
    [
        stopped(game(2)),
        stopped(to_submit(game(2, (1, 3, 12)))),
        stopped(to_pick(game(2, (1, 3, 12)))),
        stopped(guessed(game(2, (2, 6, 12)), "y")),
        stopped(guessed(game(2, (1, 3, 12), when_empty="reshuffle"), "y")),
        stopped(guessed(game(2, (9, 27, 13)), "yy")),
        stopped(guessed(game(2, (9, 27, 12)), "y").apply(Redraw(0, ("c0", "c1", "c2")))),
    ],
)
def test_a_game_with_just_enough_cards_did_not_run_out(state):
    message = refused(state, {"result.ending": "out_of_cards"})
    assert message == "result.ending: the game did not end in this way"


def all_seats_used():
    state = game()
    for seat in range(3, 256):
        state = after(state, Join("Visitor"), Leave(seat))
    return state


def test_a_table_of_256_seats_loads():
    state = all_seats_used()
    assert loads(dumps(state)) == state


@pytest.mark.parametrize(
    ("state", "ending"),
    [
        (won_by(game(8), 1), None),
        (after(to_pick(game()), Join("Di"), Join("Ed"), Leave(1), Leave(2)), None),
        (after(to_pick(game(4)), Leave(1), Pick(0, "c5")), None),
        (guessed(game(2, high_score=1), "y"), None),
        (guessed(game(2, high_score=1), "yy"), "high_score"),
        (guessed(game(2, max_rounds=1), "n"), "max_rounds"),
        (game().apply(Leave(0)), "abandoned"),
        (game(2).apply(Leave(1)), "abandoned"),
        (guessed(game(2, (1, 27, 20)), "y"), "out_of_cards"),
        (guessed(game(2, (9, 5, 20)), "y"), "out_of_cards"),
        (to_pick(keeping_all(guessed(game(2, (9, 27, 12)), "y"))), "out_of_cards"),
        (won_by(game(3, (9, 27, 21)).apply(Join("Di")).apply(Join("Ed")), 1), "out_of_cards"),
    ],
)
def test_a_game_at_a_limit_loads(state, ending):
    assert (state.result and state.result.ending) == ending
    survives_saving(state)


def test_the_last_turn_allowed_loads():
    assert loads(tampered(game(), {"turn": 10**12})).turn == 10**12
