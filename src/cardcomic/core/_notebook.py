"""How a view draws itself in a notebook, though the games know nothing of `render`."""

from collections.abc import Callable
from typing import Any

# The top-level package, which is above `render`, puts the function here when it is imported.
draw: Callable[[Any], str]
