"""What the library's other packages need of `bots` besides its public names."""

from cardcomic.bots._bot import dice, seeded_maker, seeding

__all__ = ["dice", "seeded_maker", "seeding"]
