"""A bot's own dice."""

from collections.abc import Callable
from inspect import signature
from random import Random
from typing import TypeVar

from cardcomic.core._chance import Chance

B = TypeVar("B")


def dice(seed: int | str | None) -> Random:
    """A generator that rolls alike in every process, and unlike any game dealt from this seed.

    Raises:
        SetupError: If the seed is not a whole number, a string or `None`.
    """
    return Random(Chance.seeded(seed, b"bot").key)


def seeding(make: Callable[..., B]) -> Callable[[int], B]:
    """From a bot's class or factory, a function of a seed, which it passes on only if wanted."""
    try:
        named = "seed" in signature(make).parameters
    except ValueError:
        named = False

    def seeded(seed: int) -> B:
        try:
            return make(seed=seed)
        except TypeError:
            # Only a call can tell whether `**options` has room for a seed.
            if named:
                raise
        return make()

    return seeded
