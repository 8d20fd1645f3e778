"""Timing batches of work in turn, so that whatever disturbs the machine disturbs them all."""

import time
from statistics import median


def interleaved(batches, rounds):
    """For each name, the CPU seconds per unit in every round. A batch returns its unit count."""
    seconds = {name: [] for name in batches}
    for batch in batches.values():
        batch()  # Imports and first-use tables are timed by `startup`.
    for _ in range(rounds):
        for name, batch in batches.items():
            start = time.process_time()
            units = batch()
            seconds[name].append((time.process_time() - start) / units)
    return seconds


def ratio(seconds, over, under):
    """The median, over the rounds, of one batch's time per unit divided by another's."""
    return median(a / b for a, b in zip(seconds[over], seconds[under], strict=True))
