"""Records the golden games that have no file yet: python -m tests.golden.record

To cover something new, add a game at the end of `games`. Format 1 is complete.
Existing files are never touched.
"""

import json
from random import Random

from cardcomic import couple, dumps, koop
from tests.codec.documents import entries, interrupted
from tests.golden.replay import HERE, meaning, new_game, scoresheet, value_of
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


def game(setup, table_actions=None, most=200):
    return setup, interrupted(new_game(setup), setup["seed"], table_actions, most)


def couple_game(seed, table_actions=None, most=200, **setup):
    return game({"game": "couple", "seed": seed, **setup}, table_actions, most)


def koop_game(seed, stop_after=None, **setup):
    setup = {"game": "koop", "players": NAMES[:2], "seed": seed, **setup}
    return setup, playouts.played(new_game(setup), Random(seed), stop_after=stop_after)


def rematches(setup, match):
    games = [(setup, match)]
    for seed in 1, 2:
        games.append((seed, interrupted(couple.rematch(games[-1][1].state, seed=seed), seed)))
    return games


def games():
    """By file: each game's setup or, for a rematch, its seed, and its match."""
    few = {"players": NAMES, "pack": couple_pack(14, 42, 40)}
    breaks = {
        2: couple.Away(1),
        6: couple.Rename(1, "Bo <2>"),
        9: couple.Back(1),
        13: couple.Away(0),
        17: couple.Leave(2),
    }
    house = {"next_judge": "winner", "redraw": "always", "points_to_win": 2}
    alike = {"copies": "alike", "max_rounds": 3}
    couple_positions = [
        (2, {"phase": "redraw", "streak": 2}),
        (3, {"phase": "pick", "round": 6, "judge": 1, "scores": [2, 0, 2]}),
        (3, {"question": "s1-q01", "response": "s1-r001", "hands": [None, ["s1-c001"], None]}),
    ]
    koop_positions = [
        {"round": 3, "step": 4, "dials": {"time": 3, "gifts": 2}, "meatballs": 9},
        {"round": 2, "phase": "pages", "keys": 1, "bags": 0, "meatballs": -1},
    ]
    partners = {"game": "koop", "players": NAMES[:2], "seed": 4, "rules": {"below_zero": "forbid"}}
    return {
        "couple-breaks": [couple_game(1, breaks, 24, **few)],
        "couple-house-rules": [
            couple_game(2, rules=house, **few),
            couple_game(3, rules=alike, players=2, pack=couple_pack(3, 9, 15)),
        ],
        "couple-positions": [
            couple_game(4, most=6, players=players, position=position)
            for players, position in couple_positions
        ],
        "couple-rematches": rematches(*couple_game(5, players=3, rules={"points_to_win": 1})),
        "koop-renamed": [game(partners, {3: koop.Rename(0, "Åsa <2>")}, 12)],
        "koop-positions": [koop_game(6, position=position) for position in koop_positions],
        "koop-starter": [koop_game(3)],
        "koop-own-pack": [koop_game(7, 9, pack=playouts.random_pack(Random(7)).to_data())],
    }


def documents(match):
    """What could be kept in full after the last action, each with what makes it worth keeping."""
    state = match.state
    seat = (state.to_move or [None])[0]
    # Of a simultaneous phase, a moment when some answers are in.
    if len(state.to_move) <= 1:
        saved = json.loads(dumps(state))["state"]
        features = {("phase", state.phase), *saved, *saved["rules"], type(saved["pack"])}
        yield "state", None, features
        yield "view", seat, features
    if match.action_count:
        yield "action", None, {type(match.actions[-1])}
    yield "events", 0, set(map(type, match.last_events(0)))
    if state.result:
        yield "result", None, {state.result.ending}
        yield "event", None, {None}


def compact(data):
    return json.dumps(data, separators=(",", ":"))


def lines(setup, match, covered):
    yield f"setup {compact(setup)}" if isinstance(setup, dict) else f"rematch {setup}"
    yield f"match {dumps(match)}"
    for count, past in enumerate(match.replay()):
        yield f"means {count} " + " ".join(meaning(past).values())
        for kind, seat, features in documents(past):
            if new := {(match.state.game, kind, feature) for feature in features} - covered:
                covered |= new
                text = dumps(value_of(kind, past, seat))
                yield f"{kind} {count} {'-' if seat is None else seat} {text}"


def scoresheet_lines(match):
    """A game of the starter pack, entered as from a real table."""
    entered = {"hardship": match.state.view(None).hardship.id, "entries": []}
    for entry, *values in entries(match):
        if entry == "show":
            values = [page.id for page in values]
        elif entry == "inspect":
            build, backs = values
            values = [
                [[cell.q, cell.r], [tile.borders, tile.connections], backs.get(cell, [])]
                for cell, tile in build.items()
            ]
        entered["entries"].append([entry, *values])
        yield f"scoresheet {compact(entered)} {dumps(scoresheet(entered))}"


if __name__ == "__main__":
    covered = set()
    files = {
        name: [line for game in some for line in lines(*game, covered)]
        for name, some in games().items()
    }
    files["koop-scoresheet"] = list(scoresheet_lines(koop_game(3)[1]))
    for name, some in files.items():
        if not (file := HERE / "format-2" / f"{name}.txt").exists():
            file.write_bytes("".join(f"{line}\n" for line in some).encode())
            print(f"Recorded {file.name}")
