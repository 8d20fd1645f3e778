"""What the library's other packages need of `codec` besides its public names."""

from cardcomic.codec._kinds import LAYOUTS
from cardcomic.codec._read import Reader
from cardcomic.codec._text import MOST_BYTES

__all__ = ["LAYOUTS", "MOST_BYTES", "Reader"]
