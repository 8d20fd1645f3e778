"""The work that cardcomic does for a bot or a server, as batches that return how much they did."""

import pickle
import random
import tracemalloc
from functools import partial
from itertools import count, cycle

from attrs import evolve

from cardcomic import Match, couple, dumps, koop, loads
from cardcomic.bots import GreedyBuilder

COUPLE, KOOP = "Horrible Couple, 5 players", "KÖ-ØP"
GREEDY = "KÖ-ØP, `GreedyBuilder`'s moves"
GAMES = {COUPLE: partial(couple.new_game, 5), KOOP: partial(koop.new_game, 2)}
dice, seeds = random.Random(0), count()


def random_games(new_game, games):
    choice, steps = dice.choice, 0
    for _ in range(games):
        state = new_game(seed=next(seeds))
        while not state.is_over:
            state = state.apply(choice(state.legal_actions()))
            steps += 1
    return steps


def played(new_game, seed, choose=lambda view: dice.choice(view.legal_actions())):
    match = Match(new_game(seed=seed))
    while not match.state.is_over:
        match = match.apply(choose(match.state.view(match.state.to_move[0])))
    return match


def greedy_games():
    """Recorded games, so that the bot's thinking is not timed. Moves are still listed."""
    games = [played(GAMES[KOOP], seed, GreedyBuilder(seed).choose).actions for seed in range(40)]

    def batch():
        for seed, actions in enumerate(games):
            state = GAMES[KOOP](seed=seed)
            for action in actions:
                dice.choice(state.legal_actions())
                state = state.apply(action)
        return sum(map(len, games))

    return batch


def each(work, items):
    def batch():
        for item in items:
            work(item)
        return len(items)

    return batch


def on_positions(game):
    """Views, samples and JSON for the seat to move, over every position of some random games."""
    matches = [played(GAMES[game], seed) for seed in range(12)]
    states = [past.state for match in matches for past in match.replay() if past.state.to_move]
    views = [state.view(state.to_move[0]) for state in states]

    def view_and_json():
        # New games each time, as at a server: what a cache holds, it has earned in this game.
        for state in (fresh := next(upcoming)):
            dumps(state.view(state.to_move[0]))
        return len(fresh)

    later = [played(GAMES[game], seed) for seed in range(100, 400)]
    upcoming = cycle(
        [past.state for match in later[n : n + 3] for past in match.replay() if past.state.to_move]
        for n in range(0, len(later), 3)
    )
    return {
        (game, "`view`"): each(lambda state: state.view(state.to_move[0]), states),
        (game, "`sample`"): each(lambda view: view.sample(next(seeds)), views[::3]),
        (game, "`view` and its JSON"): view_and_json,
        (game, "`dumps` of a state"): each(dumps, states[::20]),
        (game, "`loads` of a state"): each(loads, [dumps(state) for state in states[::20]]),
    }


def tenfold(pack, kinds):
    return evolve(
        pack,
        id="tenfold",
        **{
            kind: [
                evolve(card, id=f"{card.id}-{copy}") if hasattr(card, "id") else card
                for copy in range(10)
                for card in getattr(pack, kind)
            ]
            for kind in kinds
        },
    )


def by_pack_size(game, pack, kinds):
    """Setting up, and moves without it, with the starter pack and ten copies of it."""
    batches = {}
    for size, cards in (1, pack), (10, tenfold(pack, kinds)):
        new_game = partial(GAMES[game], pack=cards)
        starts = [new_game(seed=seed) for seed in range(400)]
        from_start = partial(random_games, lambda seed, starts=starts: starts[seed % 400])
        from_start(400)
        batches[game, "move", size] = partial(from_start, 40)
        batches[game, "new", size] = each(lambda seed, new=new_game: new(seed=seed), range(200))
    return batches


def long_match():
    """Appending to a match at move 10 and at move 10,000, and keeping the long one."""
    rules = couple.Rules(when_empty="reshuffle")
    match = Match(couple.new_game(2, seed=0, rules=rules))
    while match.action_count < 10_000:
        match = match.apply(dice.choice(match.state.legal_actions()))
    assert loads(dumps(match)) == match == pickle.loads(pickle.dumps(match))
    history = list(match.replay())
    return {
        ("append", n): each(history[n].apply, history[n].state.legal_actions() * 500)
        for n in (10, 10_000)
    }


def bytes_per_state(new_game):
    """What each further state costs when all the states of many games are kept."""
    random_games(new_game, 300)
    kept, starts = [], [new_game(seed=seed) for seed in range(100)]
    tracemalloc.start()
    for state in starts:
        while not state.is_over:
            kept.append(state := state.apply(dice.choice(state.legal_actions())))
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(kept)


def bytes_per_action(actions):
    """What a match holds for each action, on a pack of 100,000 cards that it never reshuffles."""
    sizes = {"questions": 15_000, "responses": 45_000, "compromises": 40_000}
    cards = {
        kind: [couple.Card(f"{kind[0]}{number}", "A card") for number in range(size)]
        for kind, size in sizes.items()
    }
    pack = couple.Pack(id="big", name="Big", **cards)
    match = Match(couple.new_game(2, seed=0, pack=pack))
    tracemalloc.start()
    while match.action_count < actions:
        match = match.apply(match.state.legal_actions()[0])
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / actions


def batches():
    return {
        COUPLE: partial(random_games, GAMES[COUPLE], 80),
        KOOP: partial(random_games, GAMES[KOOP], 50),
        GREEDY: greedy_games(),
        **on_positions(COUPLE),
        **on_positions(KOOP),
        **by_pack_size(COUPLE, couple.Pack.starter(), ["questions", "responses", "compromises"]),
        **by_pack_size(KOOP, koop.Pack.starter(), ["hexes", "pages", "needs", "hardships"]),
        **long_match(),
    }
