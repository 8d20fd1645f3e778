"""What the library's other packages need of `codec` besides its public names."""

from cardcomic.codec._text import MOST_BYTES

__all__ = ["MOST_BYTES"]
