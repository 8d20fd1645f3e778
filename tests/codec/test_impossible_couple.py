"""Each refusal of a Horrible Couple document that cannot be played, and games at the limits.

The tables are unshuffled: seat 0 is dealt c0 to c4, seat 1 c5 to c9, and so on.
"""

from random import Random

import pytest

from cardcomic import dumps, loads
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.couple import Away, Join, Leave, Pick, Redraw, Stop, Submit, WriteIn, rematch
from tests.codec.documents import (
    Copy,
    refused,
    rows,
    shorter,
    survives_saving,
    tampered,
)
from tests.codec.mutants import check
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
    "away": game(4).apply(Away(3)),
    "rematch": rematch(to_pick(game()), seed=0),
    "voting": after(to_pick(game(4, judging="vote")), Pick(0, "c5"), Pick(1, "c10")),
    # Seat 1 won the first round with a write-in, and seat 0 has one on the table.
    "written": to_pick(
        to_submit(won_by(to_submit(game(4, write_ins=1)).apply(WriteIn(1, "c5", "Won")), 1)).apply(
            WriteIn(0, "c0", "Shown")
        )
    ),
}
NINE = {"names": list("ABCDEFGHI"), "present": list(range(9))}


def face(id):
    return {"id": id, "text": f"Panel {id}", "image": None, "tags": []}


def faces(count):
    return [face(f"c{n}") for n in range(count)]


def place(message):
    return message.split(": ")[0]


@rows(
    {
        "fresh": [
            ({"names": ["Ana"]}, "names"),
            ({"names[1]": ""}, "names[1]"),
            ({"offer": shorter, "rejected[0]": ["r2"]}, "offer"),
            ({"decks.questions": shorter}, "decks.questions"),
            ({"hands[1][0]": "c0"}, "hands[1][0]"),
            ({"question": "r9"}, "question"),
            ({"response": "r9"}, "response"),
            ({"played": shorter}, "played"),
            ({"judge": 3}, "judge"),
        ],
        "submitting": [({"played[1]": "c0"}, "played[1]")],
        "picking": [
            ({"played[1]": "c6", "shown": ["c10"]}, "played[1]"),
            ({"shown": ["c5", "c10", "c5"]}, "shown[2]"),
        ],
        "round 2": [({"last_round.question.text": "Reworded"}, "last_round.question")],
        "rebuilt": [
            ({"recycled.face_up[0]": "q0"}, "recycled.face_up[0]"),
            ({"recycled.face_down[1]": ["q0"]}, "recycled.face_down[1][0]"),
            ({"recycled.face_down[1]": ["c0"]}, "recycled.face_down[1][0]"),
            ({"recycled.drawn": shorter}, "recycled.drawn"),
            ({"memory.tallies[0].tally.deck": 13}, "memory.tallies[0]"),
            ({"recycled.times": 10**13}, "recycled"),
        ],
        "voting": [
            ({"votes": shorter}, "votes"),
            ({"votes[1].card": "c5"}, "votes[1].card"),
            ({"rules.judging": "judge"}, "to_move"),
        ],
        "written": [
            ({"rules.write_ins": 0}, "write_ins.spent"),
            ({"write_ins.spent[0].player": 0}, "write_ins.spent"),
            ({"write_ins.spent[0].player": 2}, "write_ins.spent"),
            ({"write_ins.spent[0].card": None}, "decks.compromises"),
            ({"write_ins.writing[0].player": 1}, "write_ins.writing"),
            ({"write_ins.writing[0].card.text": "\u200b"}, "write_ins.writing[0]"),
            ({"write_ins.writing[0].card.id": "written-1-1"}, "write_ins.writing[0]"),
            ({"write_ins.written[0].id": "c9"}, "points[1][0]"),
            ({"points[1]": []}, "write_ins.written"),
        ],
        "away": [({"away": [-1]}, "away[0]"), ({"away": [2, 3]}, "answering")],
        "rematch": [
            ({"earlier[0][0]": "nothing"}, "earlier[0][0]"),
            ({"memory.reshuffled": ["q1", "nothing"]}, "memory.reshuffled[1]"),
            ({"earlier": [["q1"], ["q1"]]}, "earlier[1][0]"),
        ],
    }
)
def test_a_state(scene, changes, message):
    assert place(refused(SCENES[scene], changes)) == message


@rows(
    {
        "fresh": [
            ({"names": [str(n) for n in range(257)]}, "names"),
            ({"cooperative": True}, "cooperative"),
            ({"present": [1, 0, 2]}, "present"),
            ({"answering": [1, 3]}, "answering"),
            ({"player": 3}, "player"),
            ({"present": [0], "answering": []}, "present"),
            (NINE, "present"),
            ({"hand_sizes": shorter}, "hand_sizes"),
            ({"round": 0}, "round"),
            ({"turn": 10**12 + 1}, "turn"),
            ({"submitted": [1], "hand_sizes[1]": 4}, "response"),
            ({"answering": []}, "answering"),
            ({"answering": [0, 1]}, "answering"),
            ({"phase": "pick"}, "phase"),
            ({"to_move": [1]}, "to_move"),
            ({"hand_sizes[2]": 0}, "hand_sizes[2]"),
            ({"hand_sizes[2]": 6}, "hand_sizes[2]"),
            ({"hand": shorter}, "hand"),
            ({"hand[0].text": "Reworded"}, "hand"),
            ({"offer": shorter}, "offer"),
            ({"offer[2]": Copy("offer[0]")}, "offer[2]"),
            ({"deck_sizes": [MAX_CARDS, 0, 1]}, "deck_sizes"),
            ({"deck_sizes[0]": 7}, "deck_sizes[0]"),
        ],
        "submitting": [
            ({"submitted": [1, 2, 3], "hand_sizes": [5, 4, 4, 4], "to_move": []}, "to_move"),
            ({"response": face("r9")}, "response"),
            ({"played": face("c5")}, "played"),
            ({"player": 1, "offer": [], "hand": faces(4), "played": face("c0")}, "hand[0]"),
        ],
        "joined": [
            ({"submitted": [3], "hand_sizes[3]": 4}, "submitted"),
            ({"present": [1, 2, 3]}, "judge"),
        ],
        "picking": [
            ({"submitted": [1]}, "submitted"),
            ({"shown": shorter}, "shown"),
            ({"shown": faces(3)}, "shown"),
            ({"player": 1, "offer": [], "hand": shorter, "played": face("c6")}, "played"),
        ],
        "round 2": [
            ({"seen.questions[0]": "r9"}, "seen.questions[0]"),
            ({"last_round.author": 3}, "last_round.author"),
            ({"last_round.shown": faces(9)}, "last_round.shown"),
            ({"last_round.pick": face("c0")}, "last_round.pick"),
            ({"last_round.true_card": face("c5")}, "last_round.true_card"),
        ],
        "won": [
            ({"result": None}, "result"),
            ({"hand_sizes[3]": 1}, "hand_sizes[3]"),
            ({"result.winners": [4]}, "result.winners"),
            ({"result.scores": shorter}, "result.scores"),
        ],
        "guessing": [({"answering": []}, "answering"), ({"shown": faces(9)}, "shown")],
        "right": [
            ({"phase": "submit"}, "question"),
            ({"answering": [1]}, "answering"),
            ({"to_move": []}, "to_move"),
            ({"last_round.true_card": None}, "last_round.true_card"),
        ],
        "rebuilt": [
            ({"seen.rebuild.known": ["c0", "c0"]}, "seen.rebuild.known[1]"),
            ({"seen.rebuild.unknown": 9}, "seen.rebuild.unknown"),
        ],
        "away": [({"away": [2, 3], "answering": [1]}, "away")],
        "voting": [({"vote": None}, "vote"), ({"vote": face("c0")}, "vote")],
        "written": [
            ({"write_ins_left": 2}, "write_ins_left"),
            ({"write_ins_left": 1}, "seen.write_ins.spent"),
            ({"seen.write_ins.in_sight[0]": "nothing"}, "seen.write_ins.in_sight"),
            ({"seen.write_ins.spending": None}, "seen.write_ins.spending"),
            ({"seen.write_ins.spent_count": 2}, "seen.write_ins.spent_count"),
            ({"seen.write_ins.paid_for": 4}, "seen.write_ins.paid_for"),
        ],
        "rematch": [({"seen.earlier[0][0]": "nothing"}, "seen.earlier[0][0]")],
    }
)
def test_the_view_of_seat_0(scene, changes, message):
    state = SCENES[scene]
    assert place(refused(state.view(0), changes, packs=[state.pack])) == message


@pytest.mark.parametrize(
    ("scene", "changes"),
    [
        ("fresh", {"names": ["Ana", "\u0410na", "\u200b"]}),
        ("fresh", {"round": 9, "rounds": 20, "best_streak": 4}),
        ("fresh", {"answering": [1], "rules.first_player": 7, "rules.points_to_win": 99}),
        ("round 2", {"turn": 0, "last_round": None, "rules.points_to_win": 1}),
        ("round 2", {"last_round.scored": False, "last_round.author": 0, "rules.max_rounds": 1}),
        ("redrawn", {"to_move": [0, 1]}),
        ("rebuilt", {"recycled.face_up": [], "recycled.times": 0}),
        ("stopped", {"result.ending": "out_of_cards"}),
    ],
)
def test_what_no_play_leads_to_loads_if_it_can_be_played(scene, changes):
    assert check(tampered(SCENES[scene], changes), Random(0))


@pytest.mark.parametrize("scene", SCENES)
def test_the_scenes_load_unedited(scene):
    survives_saving(SCENES[scene])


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
