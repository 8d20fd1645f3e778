"""An environment's step with its observation and mask, beside one of OpenSpiel's Hanabi.

    python -m benchmarks.environments

It needs the `benchmark` extra. Run it on an idle machine: a loaded one slows Hanabi more than it
slows cardcomic, and has no second core to give.
"""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from statistics import median

import gymnasium
from open_spiel.python import rl_environment

import cardcomic.adapters.gymnasium
from benchmarks.timing import interleaved, ratio
from cardcomic.adapters import pettingzoo

PEER = "OpenSpiel `hanabi` in `rl_environment`"
STEPS = 1000
dice, seeds = random.Random(0), count()


def any_of(mask):
    return dice.choice(mask.nonzero()[0])


# Each of these plays new random games, deals included, until `STEPS` moves are made.


def play_open_spiel(environment):
    steps = 0
    while steps < STEPS:
        now = environment.reset()
        while not now.last():
            legal = now.observations["legal_actions"][now.observations["current_player"]]
            now = environment.step([dice.choice(legal)])
            steps += 1
    return steps


def play_pettingzoo(environment):
    steps = 0
    while steps < STEPS:
        environment.reset(seed=next(seeds))
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                environment.step(any_of(observation["action_mask"]))
                steps += 1
    return steps


def play_gymnasium(environment):
    """Only the agent's moves count, though a step makes the partner's too."""
    steps = 0
    while steps < STEPS:
        _, info = environment.reset(seed=next(seeds))
        terminated = False
        while not terminated:
            _, _, terminated, _, info = environment.step(any_of(info["action_mask"]))
            steps += 1
    return steps


def runners():
    """By name, a function that plays a small batch and gives the number of steps made."""
    seat = partial(cardcomic.adapters.gymnasium.env, "koop")
    return {
        "KÖ-ØP in PettingZoo": partial(play_pettingzoo, pettingzoo.env("koop")),
        "Couple for two in PettingZoo": partial(play_pettingzoo, pettingzoo.env("couple", 2)),
        "Couple for four in PettingZoo": partial(play_pettingzoo, pettingzoo.env("couple", 4)),
        "KÖ-ØP in Gymnasium, with `RandomBot`": partial(play_gymnasium, seat(partner="RandomBot")),
        "KÖ-ØP in Gymnasium, with `GreedyBuilder`": partial(play_gymnasium, seat()),
        PEER: partial(play_open_spiel, rl_environment.Environment("hanabi")),
    }


def vector_seconds(environments, mode, partner, steps):
    """Wall-clock seconds for a step of one of `make_vec`'s environments, once warmed up."""
    tables = gymnasium.make_vec("cardcomic/Koop-v0", environments, mode, partner=partner)
    _, info = tables.reset(seed=0)
    for _ in range(2):
        start = time.perf_counter()
        for _ in range(steps):
            # A finished environment has an empty mask, and resets whatever it is sent.
            actions = [any_of(mask) if mask.any() else 0 for mask in info["action_mask"]]
            *_, info = tables.step(actions)
        seconds = time.perf_counter() - start
    tables.close()
    return seconds / (steps * environments)


def second_core(rounds=5):
    """By way of using two cores, its steps a second over those of one `"sync"` vector."""

    def asynchronous(partner, steps):
        one, two = [vector_seconds(8, mode, partner, steps) for mode in ("sync", "async")]
        return one / two

    def side_by_side(*vector):
        one = vector_seconds(*vector)
        with ProcessPoolExecutor(2) as pool:
            both = [pool.submit(vector_seconds, *vector) for _ in range(2)]
            return sum(one / each.result() for each in both)

    ways = {
        '`"async"`, with `Planner`': partial(asynchronous, "Planner", 60),
        '`"async"`, with `GreedyBuilder`': partial(asynchronous, "GreedyBuilder", 400),
        'a `"sync"` vector in each of two processes, with `GreedyBuilder`': partial(
            side_by_side, 8, "sync", "GreedyBuilder", 400
        ),
    }
    return {name: median(gain() for _ in range(rounds)) for name, gain in ways.items()}


def main(rounds=9):
    seconds = interleaved(runners(), rounds)
    for name, own in seconds.items():
        print(f"{name:44}{1 / median(own):8,.0f} steps/s {ratio(seconds, PEER, name):5.2f} x")
    for name, gain in second_core(rounds // 2 + 1).items():
        print(f"make_vec on two cores, {name}: {gain:.2f} x")


if __name__ == "__main__":
    main()
