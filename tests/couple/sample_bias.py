"""Measures the bias of `view.sample` for the manual: python -m tests.couple.sample_bias

In random games, at each pick, it notes what share of the cards in some hidden places the judge has
seen before. An exact sampler would give the same mean as the real states do.
"""

from collections import defaultdict
from random import Random
from statistics import fmean

from cardcomic.couple import new_game, rematch
from tests.couple import insides
from tests.couple.strategies import played
from tests.couple.tables import pack


def second_game(seed):
    first = new_game(4, seed=seed, pack=pack(30, 90, 60))
    return rematch(played(first, 999, seed).state, seed=seed)


TABLES = {
    "two players, starter pack": (80, lambda seed: new_game(2, seed=seed)),
    "two players, 30 Compromises": (
        50,
        lambda seed: new_game(2, seed=seed, pack=pack(30, 90, 30)),
    ),
    "four players, 30 Compromises": (
        500,
        lambda seed: new_game(4, seed=seed, pack=pack(30, 90, 30)),
    ),
    "rematch of four, 60 Compromises": (400, second_game),
}


def shares(state, view, seen):
    places, seat = insides.places(state), view.answering[0]
    piles = {
        "hand": places["hand", seat],
        "deck": places["compromise deck", None],
        "submitted": places["submitted", seat],
    }
    return {name: fmean(id in seen for id in pile) for name, pile in piles.items() if pile}


def measure(games, deal):
    found, dice = defaultdict(list), Random(0)
    for seed in range(games):
        for moment in played(deal(seed), 999, seed).replay():
            if moment.state.phase != "pick":
                continue
            view = moment.state.view(moment.state.to_move[0])
            rebuild = view.seen.rebuild
            if seen := set(rebuild.known) if rebuild else set().union(*view.seen.earlier):
                sampled = shares(view.sample(dice.getrandbits(60)), view, seen)
                for name, real in shares(moment.state, view, seen).items():
                    found[name].append((real, sampled[name]))
    return found


if __name__ == "__main__":
    for table, (games, deal) in TABLES.items():
        for place, pairs in measure(games, deal).items():
            real, sampled = map(fmean, zip(*pairs, strict=True))
            print(f"{table}, {place}: {real:.3f} real, {sampled:.3f} sampled, {len(pairs)} picks")
