"""What the library's other packages need of `hosting` besides its public names."""

from cardcomic.hosting._record import Record, problems

__all__ = ["Record", "problems"]
