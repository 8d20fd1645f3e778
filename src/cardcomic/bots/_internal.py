"""What the library's other packages need of `bots` besides its public names."""

from cardcomic.bots._bot import dice, seeded_maker, seeding
from cardcomic.bots._review import costliest, every_note

__all__ = ["costliest", "dice", "every_note", "seeded_maker", "seeding"]
