"""Drawings as blocks, laid out under and beside each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardcomic.render._svg.markup import LINE, WHITE, Markup, at, box, joined


class Block(NamedTuple):
    """A drawing that starts at (0, 0). Its width is whatever it was asked to fill."""

    node: Markup
    height: float

    def at_least(self, height: float) -> "Block":
        """The drawing with blank space under it, which keeps what follows in its place."""
        return Block(self.node, max(self.height, height))


def blank(height: float) -> Block:
    return Block(joined(), height)


def stack(
    blocks: Iterable[Block | None], gap: float = 12, *, read_last: Block | None = None
) -> Block:
    """Blocks under each other. The Tab key reaches `read_last`, one of them, after the others."""
    nodes, last, y = [], None, 0.0
    for block in blocks:
        if block is not None and block.height:
            node = at(0, y, block.node) if y else block.node
            if block is read_last:
                last = node
            else:
                nodes.append(node)
            y += block.height + gap
    return Block(joined(*nodes, last), max(y - gap, 0))


def share(width: float, columns: int, gap: float = 10) -> float:
    """The width of each of several equal columns."""
    return (width - gap * (columns - 1)) / columns


def grid(blocks: Sequence[Block], width: float, columns: int, gap: float = 10) -> Block:
    pitch = share(width, columns, gap) + gap
    rows = []
    for start in range(0, len(blocks), columns):
        row = blocks[start : start + columns]
        node = joined(*[at(pitch * n, 0, block.node) for n, block in enumerate(row)])
        rows.append(Block(node, max([block.height for block in row])))
    return stack(rows, gap)


def framed(content: Block, width: float, padding: float = 12) -> Block:
    height = content.height + 2 * padding
    frame = box(width, height, WHITE, stroke=LINE)
    return Block(joined(frame, at(padding, padding, content.node)), height)
