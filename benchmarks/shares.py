"""Where the time of random play goes. Reading the clock adds a little to every part."""

import random
from collections import Counter
from time import perf_counter_ns as now

from cardcomic import couple, koop


def part(before, action, after):
    if isinstance(action, couple.Pick):
        return "Scoring a round and dealing the next"
    if isinstance(action, koop.Place | koop.PlaceKey):
        return "Placing a card or a Key"
    if before.phase == "build" and after.phase in ("compromise", "satisfaction"):
        return "Inspecting the furniture"
    if isinstance(action, koop.ChooseLeft) or after.phase == "pick":
        return "Shuffling hexes or submissions"
    return "All other moves"


def measure(new_game, games=3000):
    """For each part of the work, its share of the time."""
    choice, spent = random.Random(0).choice, Counter()
    for seed in range(games):
        start = now()
        state = new_game(seed=seed)
        spent["`new_game`"] += now() - start
        while not state.is_over:
            start = now()
            moves = state.legal_actions()
            listed = now()
            action = choice(moves)
            chosen = now()
            after = state.apply(action)
            applied = now()
            spent["Listing the moves"] += listed - start
            spent["Choosing one at random"] += chosen - listed
            spent[part(state, action, after)] += applied - chosen
            state = after
    return {name: time / spent.total() for name, time in spent.items()}
