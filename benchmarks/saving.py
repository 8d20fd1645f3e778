"""What JSON costs: a view and its text in moves' time, and a long match against its own play.

python benchmarks/saving.py
"""

import gc
import pickle
import random
import time

import cardcomic
from cardcomic import Match, couple, koop
from cardcomic.bots import GreedyBuilder, RandomBot

GAMES, REPEATS, LONG = 40, 5, 10_000


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def script(start, bot):
    """Where each of a bot's moves stands among the legal ones."""
    state, choices = start, []
    while not state.is_over:
        action = bot.choose(state.view(state.to_move[0]))
        choices.append(state.legal_actions().index(action))
        state = state.apply(action)
    return choices


def play(games):
    """A move is listing the legal actions and applying one."""
    for state, choices in games:
        for choice in choices:
            state = state.apply(state.legal_actions()[choice])


def positions(games):
    for state, choices in games:
        for choice in choices:
            yield state
            state = state.apply(state.legal_actions()[choice])


def view_cost(name, new_game, bot):
    """The view is that of the seat to move, which is the largest, and is written only once."""
    moves, views = [], []
    for repeat in range(REPEATS):
        starts = [new_game(seed=GAMES * repeat + n) for n in range(GAMES)]
        games = [(start, script(start, bot)) for start in starts]
        states = list(positions(games))
        gc.collect()
        gc.freeze()  # or the collector would charge the moves for the states kept here
        moves.append(seconds(lambda games=games: play(games)) / len(states))
        start = time.process_time()
        sizes = [len(cardcomic.dumps(state.view(state.to_move[0]))) for state in states]
        views.append((time.process_time() - start) / len(states))
    move, view, size = min(moves), min(views), sum(sizes) / len(sizes)
    print(
        f"{name}: a move {move * 1e6:.1f} µs, a view and its JSON {view * 1e6:.0f} µs "
        f"({size:,.0f} bytes): {view / move:.1f} moves"
    )


def long_match():
    def build():
        dice = random.Random(1)
        match = Match(couple.new_game(2, seed=1, rules=couple.Rules(when_empty="reshuffle")))
        for _ in range(LONG):
            match = match.apply(dice.choice(match.state.legal_actions()))
        return match

    match = build()
    text, playing = cardcomic.dumps(match), seconds(build)
    print(f"A match of {LONG:,} moves is {len(text):,} bytes. Against playing it:")
    for name, work in {
        "dumps": lambda: cardcomic.dumps(match),
        "loads": lambda: cardcomic.loads(text),
        "pickle and unpickle": lambda: pickle.loads(pickle.dumps(match)),
    }.items():
        print(f"  {name}: {min(seconds(work) for _ in range(3)) / playing:.2f} times")


if __name__ == "__main__":
    view_cost("Horrible Couple, 4", lambda seed: couple.new_game(4, seed=seed), RandomBot(1))
    short = couple.Rules(max_rounds=10)
    view_cost(
        "Horrible Couple, 2", lambda seed: couple.new_game(2, seed=seed, rules=short), RandomBot(1)
    )
    view_cost("KÖ-ØP, random", lambda seed: koop.new_game(2, seed=seed), RandomBot(1))
    view_cost("KÖ-ØP, greedy", lambda seed: koop.new_game(2, seed=seed), GreedyBuilder(1))
    long_match()
