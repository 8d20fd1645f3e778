"""Replays the golden games, which every release must load and play alike: python replay.py

It needs only cardcomic and the standard library, so it runs wherever the package does. The games
are never edited or recorded again. Each line of a file is one of:

    setup JSON                  the arguments of `new_game`; it begins a game
    match DOCUMENT              the game from that deal, if it was played
    digest N STATE VIEWS EVENTS hashes of all that `dumps` writes after N actions
    KIND N SEAT DOCUMENT        one such document in full; SEAT is `-` for the spectator or nobody

Labels are left out of every comparison, since a release may reword them.
"""

import hashlib
import json
import re
import sys
from pathlib import Path

import cardcomic
from cardcomic import Match, dumps, loads

HERE = Path(__file__).parent
LABEL = re.compile(r',"label":"(?:[^"\\]|\\.)*"')


class Mismatch(Exception):
    pass


def require(holds, otherwise):
    if not holds:
        raise Mismatch(otherwise)


def new_game(setup):
    game = getattr(cardcomic, setup["game"])
    return game.new_game(
        setup["players"],
        seed=setup["seed"],
        pack=game.Pack.from_data(setup["pack"]) if "pack" in setup else None,
        rules=game.Rules(**setup.get("rules", {})),
        shuffle=setup.get("shuffle", True),
    )


def value_of(kind, match, seat):
    return {
        "state": lambda: match.state,
        "view": lambda: match.state.view(seat),
        "action": lambda: match.actions[-1],
        "event": lambda: match.last_events(seat)[-1],
        "events": lambda: match.last_events(seat),
        "result": lambda: match.state.result,
    }[kind]()


def digests(match):
    everyone = [None, *range(len(match.state.names))]
    found = {}
    for kind, seats in ("state", [None]), ("view", everyone), ("events", everyone):
        text = "\n".join(dumps(value_of(kind, match, seat)) for seat in seats)
        found[kind] = hashlib.sha256(LABEL.sub("", text).encode()).hexdigest()[:8]
    return found


def check_document(text, value, history):
    loaded = loads(text, packs=[history[0].state.pack])
    require(loaded == value, "it loads as something else than the game gives")
    for written in dumps(value), dumps(loaded):
        require(LABEL.sub("", written) == LABEL.sub("", text), "it is now written differently")
    return loaded


def check_line(line, history):
    """Returns the match after each action of the current game."""
    kind, rest = line.split(" ", 1)
    if kind == "setup":
        return [Match(new_game(json.loads(rest)))]
    if kind == "match":
        match = history[0]
        for action in loads(rest).actions:
            match = match.apply(action)
        check_document(rest, match, history)
        return list(match.replay())
    if kind == "digest":
        count, *recorded = rest.split()
        for (what, now), then in zip(digests(history[int(count)]).items(), recorded, strict=True):
            require(now == then, f"the {what} changed")
        return history
    count, seat, text = rest.split(" ", 2)
    value = value_of(kind, history[int(count)], None if seat == "-" else int(seat))
    loaded = check_document(text, value, history)
    if kind == "state":
        for action in history[-1].actions[int(count) :]:
            loaded = loaded.apply(action)
        require(loaded == history[-1].state, "the saved game goes on differently")
    return history


def main(folder):
    files, checked, failures = sorted(folder.glob("*.txt")), 0, []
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
    main(Path(sys.argv[1]) if sys.argv[1:] else HERE / "format-1")
