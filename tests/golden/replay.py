"""Replays the golden games, which every release must load and play alike: python replay.py

It needs only cardcomic and the standard library, so it runs wherever the package does. The games
are never edited or recorded again. Each line of a file is one of:

    setup JSON                  the arguments of `new_game` or `position`; it begins a game
    rematch SEED                begins the rematch of the game before
    match DOCUMENT              the game from that deal, if it was played
    digest N STATE VIEWS EVENTS hashes of all that `dumps` writes after N actions, in format 1
    saved N STATE               a hash of the state after N actions, in format 2
    KIND N SEAT DOCUMENT        one such document in full; SEAT is `-` for the spectator or nobody
    scoresheet JSON DOCUMENT    what was entered on a scoresheet, and the sheet after it

Labels are left out of every comparison, since a release may reword them. In format 2, a view, an
event or a result must load as the game gives it and keep its keys. It may gain others, and its
derived ones may change.
"""

import hashlib
import json
import re
import sys
from pathlib import Path

import cardcomic
from cardcomic import Match, dumps, loads
from cardcomic.hexgrid import Hex, Tile

HERE = Path(__file__).parent
LABEL = re.compile(r',"label":"(?:[^"\\]|\\.)*"')


class Mismatch(Exception):
    pass


def require(holds, otherwise):
    if not holds:
        raise Mismatch(otherwise)


def new_game(setup):
    game = getattr(cardcomic, setup["game"])
    start = game.position if "position" in setup else game.new_game
    return start(
        players=setup["players"],
        **setup.get("position", {}),
        seed=setup["seed"],
        pack=game.Pack.from_data(setup["pack"]) if "pack" in setup else None,
        rules=game.Rules(**setup.get("rules", {})),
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


def hashed(text):
    return hashlib.sha256(LABEL.sub("", text).encode()).hexdigest()[:8]


def digests(match):
    everyone = [None, *range(len(match.state.names))]
    found = {}
    for kind, seats in ("state", [None]), ("view", everyone), ("events", everyone):
        found[kind] = hashed("\n".join(dumps(value_of(kind, match, seat)) for seat in seats))
    return found


def lost_keys(then, now):
    if isinstance(then, list) and isinstance(now, list):
        return [key for pair in zip(then, now, strict=False) for key in lost_keys(*pair)]
    if isinstance(then, dict) and isinstance(now, dict):
        # A caution's details are the values in its sentence.
        kept = [key for key in then if key in now and key != "details"]
        return [*then.keys() - now, *[it for key in kept for it in lost_keys(then[key], now[key])]]
    return []


def check_document(text, value, packs=()):
    loaded, recorded = loads(text, packs=packs), json.loads(text)
    require(loaded == value, "it loads as something else than the game gives")
    format = None if recorded["format"] == 1 else recorded["format"]
    for written in dumps(value, format=format), dumps(loaded, format=format):
        if format and recorded["kind"] in ("view", "event", "events", "result"):
            require(loads(written, packs=packs) == value, "it is now written differently")
            lost = lost_keys(recorded, json.loads(written))
            require(not lost, f"it is now written without {lost}")
        else:
            require(LABEL.sub("", written) == LABEL.sub("", text), "it is now written differently")
    return loaded


def check_line(line, history):
    """Returns the match after each action of the current game."""
    kind, rest = line.split(" ", 1)
    if kind == "setup":
        return [Match(new_game(json.loads(rest)))]
    if kind == "rematch":
        return [Match(cardcomic.couple.rematch(history[-1].state, seed=int(rest)))]
    if kind == "match":
        match = history[0]
        for action in loads(rest).actions:
            match = match.apply(action)
        check_document(rest, match)
        return list(match.replay())
    if kind == "digest":
        count, *recorded = rest.split()
        for (what, now), then in zip(digests(history[int(count)]).items(), recorded, strict=True):
            require(now == then, f"the {what} changed")
        return history
    if kind == "scoresheet":
        entered, end = json.JSONDecoder().raw_decode(rest)
        check_document(rest[end + 1 :], scoresheet(entered))
        return history
    if kind == "saved":
        count, then = rest.split()
        require(hashed(dumps(history[int(count)].state, format=2)) == then, "the state changed")
        return history
    count, seat, text = rest.split(" ", 2)
    value = value_of(kind, history[int(count)], None if seat == "-" else int(seat))
    loaded = check_document(text, value, [history[0].state.pack])
    if kind == "state":
        for action in history[-1].actions[int(count) :]:
            loaded = loaded.apply(action)
        require(loaded == history[-1].state, "the saved game goes on differently")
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
