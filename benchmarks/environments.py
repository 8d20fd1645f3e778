"""A PettingZoo step with its observation: our environments beside the wrapped connect_four.

    python benchmarks/environments.py

It needs the `pettingzoo` extra, and pygame for connect_four.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

PEER = "pettingzoo connect_four"
STEPS = 1000


def play(environment: Any) -> int:
    """Whole games of random play, deals included, until `STEPS` moves are made; how many were."""
    dice, steps, games = random.Random(0), 0, 0
    while steps < STEPS:
        environment.reset(seed=games)
        games += 1
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                legal = observation["action_mask"].nonzero()[0]
                environment.step(legal[dice.randrange(len(legal))])
                steps += 1
    return steps


def runners() -> dict[str, Callable[[], int]]:
    """By name, a function that plays a small fixed batch and gives the number of steps made."""
    from pettingzoo.classic import connect_four_v3

    from cardcomic.adapters.pettingzoo import env

    environments = {
        PEER: connect_four_v3.env(),
        "env koop": env("koop"),
        "env couple, 2 players": env("couple", players=2),
        "env couple, 4 players": env("couple", players=4),
    }
    return {name: partial(play, environment) for name, environment in environments.items()}


def main(rounds: int = 9) -> None:
    batches = runners()
    rates: dict[str, list[float]] = {name: [] for name in batches}
    for _ in range(rounds):
        for name, batch in batches.items():
            start = time.process_time()
            steps = batch()
            rates[name].append(steps / (time.process_time() - start))
    for name, own in rates.items():
        ratio = median(ours / peer for ours, peer in zip(own, rates[PEER], strict=True))
        print(f"{name:26}{median(own):8,.0f} steps/s {ratio:5.2f} x")


if __name__ == "__main__":
    main()
