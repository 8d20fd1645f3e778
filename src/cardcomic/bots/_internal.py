"""What the library's other packages need of `bots` besides its public names."""

from cardcomic.bots._bot import dice, seeding

__all__ = ["dice", "seeding"]
