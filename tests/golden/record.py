"""Records the golden games that have no file yet: python -m tests.golden.record

They go into a folder named after this release. To cover something new, add a game to `games`.
Existing files are never touched.
"""

import json
from random import Random

import attrs

from cardcomic import Match, __version__, couple, dumps, koop
from cardcomic.hosting import Table
from tests.codec.documents import entries, interrupted
from tests.golden.replay import HERE, meaning, new_game, scoresheet, timed_out, value_of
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


def spelled_out(game, seed, rules=None, **setup):
    """With every house rule, since a default may change."""
    every = attrs.asdict({"couple": couple, "koop": koop}[game].Rules(**rules or {}))
    return {"game": game, "seed": seed, "rules": every, **setup}


def couple_game(seed, table_actions=None, most=200, **setup):
    setup = spelled_out("couple", seed, **setup)
    return setup, interrupted(new_game(setup), seed, table_actions, most)


def koop_game(seed, stop_after=None, **setup):
    setup = spelled_out("koop", seed, players=NAMES[:2], **setup)
    return setup, playouts.played(new_game(setup), Random(seed), stop_after=stop_after)


def rematches(module, setup, match):
    games = [(setup, match)]
    for seed in 1, 2:
        start = module.rematch(games[-1][1].state, seed=seed)
        games.append((seed, interrupted(start, seed, most=30)))
    return games


def writers():
    """A contest in which everyone writes while they may, and the second round is skipped."""
    rules = {"judging": "vote", "write_ins": 1, "hand_size": 4, "points_to_win": 2}
    setup = spelled_out("couple", 2, rules, players=NAMES, pack=couple_pack(14, 42, 24))
    match, dice = Match(new_game(setup)), Random(2)
    while not (state := match.state).is_over:
        view = state.view(dice.choice(state.to_move))
        if view.round == 2 and view.phase == "pick":
            match = match.apply(couple.Skip(view.judge))
        elif view.may_write and dice.random() < 0.5:
            match = match.apply(couple.WriteIn(view.seat, view.hand[0].id, f"<{view.seat}> & 🥑"))
        else:
            match = match.apply(dice.choice(view.legal_actions()))
    return setup, match


def undone(setup, match):
    for action in match.actions[-1:]:
        match = match.undo().undo().apply(match.actions[-2]).apply(action)
    return setup, match


def games():
    """By file: each game's setup or, for a rematch, its seed, and its match."""
    reuse = {"when_empty": "reshuffle", "max_rounds": 6}
    partners = couple_game(1, players=2, rules=reuse, pack=couple_pack(4, 14, 18))
    return {
        "couple-rematches": rematches(couple, *partners),
        "couple-votes-and-write-ins": [writers()],
        "couple-stopped-at-zero": [undone(*couple_game(3, most=2, players=3))],
        "koop-rematches": rematches(koop, *koop_game(3)),
    }


def tables():
    """Tables in mid-evening: with a bot, somebody away, a kicked user and an open proposal."""
    table = Table.open(couple.new_game(5, seed=1), ["a", "b", None, "d", "e"], move_seconds=60)
    partners = Table.open(koop.new_game(2, seed=1), ["a", "b"], move_seconds=60)
    for start, messages in [
        (table, ["a respond 1", "d away", "a kick 4", "f join Flo", "b submit 1", "b undo"]),
        (partners, ["a stop", "b stop", "a rematch", "b rematch", "a need 1", "b away"]),
    ]:
        table = start
        for now, message in enumerate(messages):
            table = table.send(*message.split(" ", 1), stamp=table.stamp, now=now)
        yield f"table {timed_out(table)} {dumps(table)}"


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
    yield f"setup {compact(setup)}" if isinstance(setup, dict) else f"redeal {setup}"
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
    files["hosted-tables"] = list(tables())
    (HERE / __version__).mkdir(exist_ok=True)
    for name, some in files.items():
        if not (file := HERE / __version__ / f"{name}.txt").exists():
            file.write_bytes("".join(f"{line}\n" for line in some).encode())
            print(f"Recorded {file.name}")
