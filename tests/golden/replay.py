"""Replays the golden games, which every release must load and play alike: python replay.py

It needs only cardcomic and the standard library, so it runs wherever the package does. The games
are never edited or recorded again. Each line of a file is one of:

    setup JSON                  the arguments of `new_game` or `position`; it begins a game
    rematch SEED                begins a rematch, which is dealt only as the next line has it
    redeal SEED                 begins the rematch that this seed deals after the game before
    match DOCUMENT              the game from that deal, if it was played
    means N CARDS MOVES EVENTS RESULT   hashes of what the game means after N actions
    KIND N SEAT DOCUMENT        one such document in full; SEAT is `-` for the spectator or nobody
    scoresheet JSON DOCUMENT    what was entered on a scoresheet, and the sheet after it
    table HASH DOCUMENT         a hosted table, and what its game means after two time-outs

A document must load, and be written again with all its keys and values. It may gain other keys,
and its words for players may change.
"""

import hashlib
import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import cardcomic
from cardcomic import Match, dumps, loads
from cardcomic.hexgrid import Hex, Tile

HERE = Path(__file__).parent
# By class, the fields that the hashes cover. So a class may gain others.
FIELDS = json.loads((HERE / "fields.json").read_text(encoding="utf-8"))
# How the games were played whose setup leaves out one of these house rules.
LEFT_OUT = {"couple": {"copies": "distinct"}, "koop": {"first_piece": "any"}}
# The keys of a save that say where the cards lie.
CARDS = {
    "couple": ("decks", "hands", "offer"),
    "koop": ("hardship", "need_offers", "page_offers", "dealt"),
}
ADVICE = {"label", "prompt", "cautions"}


class Mismatch(Exception):
    pass


def require(holds, otherwise):
    if not holds:
        raise Mismatch(otherwise)


def new_game(setup):
    game = getattr(cardcomic, setup["game"])
    start = game.position if "position" in setup else game.new_game
    rules = {key: it for key, it in LEFT_OUT[setup["game"]].items() if hasattr(game.Rules, key)}
    players = setup["players"]
    return start(
        # Names have no part in the deal, and a stored game may have some that a new one cannot.
        players=len(players) if isinstance(players, list) else players,
        **setup.get("position", {}),
        seed=setup["seed"],
        pack=game.Pack.from_data(setup["pack"]) if "pack" in setup else None,
        rules=game.Rules(**rules | setup.get("rules", {})),
        shuffle=setup.get("shuffle", True),
    )


def scoresheet(entered):
    sheet = cardcomic.koop.Scoresheet(entered["hardship"])
    for entry, *values in entered["entries"]:
        if entry == "inspect":
            pieces = {Hex(*cell): (Tile(*tile), back) for cell, tile, back in values}
            values = [{cell: piece[n] for cell, piece in pieces.items()} for n in (0, 1)]
        sheet = getattr(sheet, entry)(*values)
    return sheet


def value_of(kind, match, seat):
    return {
        "state": lambda: match.state,
        "view": lambda: match.state.view(seat),
        "action": lambda: match.actions[-1],
        "event": lambda: match.last_events(seat)[-1],
        "events": lambda: match.last_events(seat),
        "result": lambda: match.state.result,
    }[kind]()


def plain(value):
    """A value as lists, strings and numbers, which owe nothing to any save format."""
    if value is None or isinstance(value, str | int | float):
        return value
    package, name = type(value).__module__.partition(".")[2].partition(".")[0], type(value).__name__
    if (fields := FIELDS.get(f"{package}.{name}")) is not None:
        return [name, *[plain(getattr(value, field)) for field in fields]]
    require(isinstance(value, Iterable), f"fields.json does not list {package}.{name}")
    return [plain(item) for item in (value.items() if isinstance(value, Mapping) else value)]


def meaning(match):
    state = match.state
    seats = range(len(state.names))
    saved = json.loads(dumps(state))["state"]
    parts = {
        "cards": [saved[key] for key in CARDS[state.game]],
        "moves": [state.phase, state.turn, [plain(state.legal_actions(seat)) for seat in seats]],
        "events": [plain(match.last_events(seat)) for seat in (None, *seats)],
        "result": plain(state.result),
    }
    return {
        part: hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]
        for part, data in parts.items()
    }


def timed_out(table):
    for now in 1000, 2000:
        table = table.tick(now)
    return "".join([*meaning(table.match).values(), table.stamp])


def lost(then, now, path="$"):
    """The paths at which a document no longer says what it said."""
    if isinstance(then, dict) and isinstance(now, dict):
        free = ADVICE | ({"text"} if "id" not in then else set())
        # A finished game's view gives the whole score.
        free |= {"meatballs"} if then.get("result") else set()
        for key in then:
            if ".pack." in f"{path}." and key not in now:
                continue  # An embedded pack leaves out its defaults; `means` checks its cards.
            if key not in now:
                yield f"{path}.{key}"
            elif key not in free:
                yield from lost(then[key], now[key], f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from lost(*pair, f"{path}[{index}]")
    elif then != now and path != "$.format":
        yield path


def check_document(text, value=None, packs=()):
    loaded = loads(text, packs=packs)
    require(loads(dumps(loaded), packs=packs) == loaded, "it does not survive another save")
    for each, cause in (loaded, "loading changes"), (value, "the game gives another"):
        if each is not None:
            paths = list(lost(json.loads(text), json.loads(dumps(each))))
            require(not paths, f"{cause} {paths}")
    return loaded


def check_line(line, history):
    """Returns the match after each action of the current game."""
    kind, rest = line.split(" ", 1)
    if kind == "setup":
        return [Match(new_game(json.loads(rest)))]
    if kind == "rematch":
        return []
    if kind == "redeal":
        last = history[-1].state
        return [Match(getattr(cardcomic, last.game).rematch(last, seed=int(rest)))]
    if kind == "table":
        then, text = rest.split(" ", 1)
        require(timed_out(check_document(text)) == then, "the table goes on differently")
        return history
    if kind == "match":
        match = check_document(rest)
        if history:
            require(meaning(history[0]) == meaning(Match(match.initial)), "the deal changed")
        return list(match.replay())
    if kind == "means":
        count, *recorded = rest.split()
        for (what, now), then in zip(meaning(history[int(count)]).items(), recorded, strict=True):
            require(now == then, f"the {what} changed")
        return history
    if kind == "scoresheet":
        entered, end = json.JSONDecoder().raw_decode(rest)
        sheet = check_document(rest[end + 1 :])
        if entered:
            fresh = scoresheet(entered)
            require((sheet.dials, sheet.keys) == (fresh.dials, fresh.keys), "the sheet changed")
        return history
    count, seat, text = rest.split(" ", 2)
    value = value_of(kind, history[int(count)], None if seat == "-" else int(seat))
    loaded = check_document(text, value, [history[0].state.pack])
    if kind == "state":
        match = Match(loaded)
        for action in history[-1].actions[int(count) :]:
            match = match.apply(action)
        if match.action_count:
            # An undo in between has raised the turn, which is hashed with the moves.
            ends = [meaning(end) | {"moves": None} for end in (match, history[-1])]
            require(ends[0] == ends[1], "the saved game goes on differently")
    return history


def main(folder):
    files, checked, failures = sorted(folder.rglob("*.txt")), 0, []
    for file in files:
        history = []
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            try:
                history = check_line(line, history)
            except (Mismatch, ValueError, LookupError) as error:
                failures.append(f"{file.name}, line {number}: {type(error).__name__}: {error}")
                break
            checked += 1
    if failures or not checked:
        sys.exit("\n".join(failures) or f"There are no games in {folder}.")
    print(f"All {checked} lines of {len(files)} golden files match.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HERE)
