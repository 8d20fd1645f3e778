"""Records the golden games that have no file yet: python -m tests.golden.record

To cover something new, add a game at the end of `games`. Existing files are never touched.
"""

import json
from random import Random

from cardcomic import Match, couple, dumps
from tests.couple.strategies import played
from tests.golden.replay import HERE, digests, new_game, value_of
from tests.koop import playouts

NAMES = ["Åsa <b>", 'Bo "&" 🪑', "שרה", "Di"]


def couple_pack(questions, responses, compromises):
    return {
        "format": 1,
        "game": "couple",
        "id": "golden",
        "questions": [{"text": "<i>Why</i> & 🥑?", "count": questions}],
        "responses": [{"id": "r", "image": "art/r.png", "count": responses}],
        "compromises": [{"id": "ünï c", "text": "Ça va", "tags": ["x"], "count": compromises}],
    }


def couple_game(dice, restlessness=0.0, **setup):
    setup = {"game": "couple", "seed": dice, **setup}
    return [(setup, played(new_game(setup), 200, dice, restlessness=restlessness))]


def koop_game(dice, care=1.0, stop_after=None, **setup):
    setup = {"game": "koop", "players": NAMES[:2], "seed": dice, **setup}
    return [
        (setup, playouts.played(new_game(setup), Random(dice), care=care, stop_after=stop_after))
    ]


def deals():
    setups = [
        {"game": game, "players": 2, "seed": seed}
        for game in ("couple", "koop")
        for seed in (0, 7, "7", -7, 2**70, "", "å 🥑")
    ]
    setups.append({"game": "couple", "players": 8, "seed": 7})
    # Decks of more than 256 cards are shuffled in another way.
    setups.append({"game": "couple", "players": 3, "seed": 7, "pack": couple_pack(256, 257, 999)})
    return [(setup, Match(new_game(setup))) for setup in setups]


def games():
    def koop_pack(number, pairing):
        return playouts.random_pack(Random(number), pairing).to_data()

    reuse = {"when_empty": "reshuffle", "max_rounds": 7, "first_player": 1}
    lax = {"placement": "free", "keys_outside": True, "bags_per_round": 2, "below_zero": "forbid"}
    return {
        "couple-contest": couple_game(1, players=NAMES, rules={"points_to_win": 2}),
        "couple-partners": couple_game(11, players=NAMES[:2], rules={"high_score": 1}),
        "couple-reshuffled": couple_game(2, players=2, pack=couple_pack(3, 9, 15), rules=reuse),
        "couple-joins-and-leaves": couple_game(8, 0.3, players=4, pack=couple_pack(9, 27, 31)),
        "couple-stopped": ended(couple.Stop(1), players=3, shuffle=False),
        "couple-abandoned": ended(couple.Leave(0), players=2),
        "koop-starter": koop_game(3),
        "koop-house-rules": koop_game(11, 0.9, pack=koop_pack(11, "fixed"), rules=lax),
        "koop-argument": koop_game(1, rules={"connections": "exact"}),
        "koop-stopped": koop_game(1, stop_after=9, shuffle=False),
        "seeds": deals(),
    }


def ended(last, **setup):
    setup = {"game": "couple", "seed": 1, **setup}
    return [(setup, played(new_game(setup), 2, 1).apply(last))]


def documents(match):
    """What could be kept in full after the last action, each with what makes it worth keeping."""
    state = match.state
    seat = (state.to_move or [None])[0]
    # Of a simultaneous phase, a moment when some answers are in.
    if len(state.to_move) <= 1:
        rebuilt = isinstance(state, couple.State) and state.view(None).seen.rebuild is not None
        features = {state.phase, ("starter", state.pack is state.pack.starter()), rebuilt}
        yield "state", None, features
        yield "view", seat, features
    if match.action_count:
        yield "action", None, {type(match.actions[-1])}
    yield "events", 0, set(map(type, match.last_events(0)))
    if state.result:
        yield "result", None, {state.result.ending}
        yield "event", None, {None}


def lines(setup, match, covered):
    yield f"setup {json.dumps(setup, separators=(',', ':'))}"
    if match.action_count:
        yield f"match {dumps(match)}"
    for count, past in enumerate(match.replay()):
        yield f"digest {count} {' '.join(digests(past).values())}"
        for kind, seat, features in documents(past):
            if new := {(setup["game"], kind, feature) for feature in features} - covered:
                covered |= new
                text = dumps(value_of(kind, past, seat))
                yield f"{kind} {count} {'-' if seat is None else seat} {text}"


if __name__ == "__main__":
    covered = set()
    for name, some in games().items():
        text = "".join(f"{line}\n" for game in some for line in lines(*game, covered))
        if not (file := HERE / "format-1" / f"{name}.txt").exists():
            file.write_bytes(text.encode())
            print(f"Recorded {file.name}")
