"""Named blocks of numbers, laid end to end in one flat vector."""

from array import array
from collections.abc import Mapping
from math import prod
from types import MappingProxyType
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Writing single numbers is several times faster in an `array` than in a NumPy array.
Floats: TypeAlias = "array[float]"


class Layout:
    """Where each block starts, and the least and the most that each number can be."""

    def __init__(self) -> None:
        self.size = 0
        self.starts: dict[str, int] = {}
        self._blocks: dict[str, tuple[tuple[int, ...], ArrayLike, ArrayLike]] = {}

    def add(self, name: str, *shape: int, low: ArrayLike = 0, high: ArrayLike = 1) -> int:
        """Append a block, and give its start. Bounds are broadcast to its shape."""
        self.starts[name] = self.size
        self._blocks[name] = shape, low, high
        self.size += prod(shape)
        return self.starts[name]

    def indices(self) -> Mapping[str, NDArray[np.intp]]:
        every = _read_only(np.arange(self.size))
        return MappingProxyType(
            {
                name: every[self.starts[name] :][: prod(shape)].reshape(shape)
                for name, (shape, _, _) in self._blocks.items()
            }
        )

    def bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        lows, highs = np.empty((2, self.size), np.float32)
        for name, indices in self.indices().items():
            _, lows[indices], highs[indices] = self._blocks[name]
        # An absent thing is 0, and a range of no width cannot be scaled.
        return _read_only(np.minimum(lows, 0)), _read_only(np.maximum(highs, 1))

    def zeros(self) -> Floats:
        return array("f", [0]) * self.size


def _read_only(values: NDArray[np.generic]) -> NDArray:  # type: ignore[type-arg]
    values.flags.writeable = False
    return values
