"""A bot's own dice."""

from random import Random

from cardcomic.core._chance import Chance


def dice(seed: int | str | None) -> Random:
    """A generator that rolls alike in every process, and unlike any game dealt from this seed.

    Raises:
        SetupError: If the seed is not a whole number, a string or `None`.
    """
    return Random(Chance.seeded(seed, b"bot").key)
