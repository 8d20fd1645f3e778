"""Laying drawings out: under each other, in columns, in a frame or beside a sign."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from cardcomic.render._svg.colors import LINE, WHITE
from cardcomic.render._svg.markup import Markup, at, box, joined


class Block(NamedTuple):
    """A drawing that starts at (0, 0). Its width is whatever it was asked to fill."""

    node: Markup
    height: float

    def at_least(self, height: float) -> "Block":
        """The drawing with blank space under it, which keeps what follows in its place."""
        return Block(self.node, max(self.height, height))

    def centered(self, x: float, height: float) -> Markup:
        """The drawing moved to `x`, and to the middle of this height."""
        return at(x, (height - self.height) / 2, self.node)


def stack(
    blocks: Iterable[Block | None], gap: float = 12, *, read_last: Sequence[Block] = ()
) -> Block:
    """Blocks under each other. The Tab key reaches those in `read_last` after the others."""
    nodes, y = [], 0.0
    for block in blocks:
        if block is not None and block.height:
            order = read_last.index(block) if block in read_last else -1
            nodes.append((order, at(0, y, block.node) if y else block.node))
            y += block.height + gap
    nodes.sort(key=itemgetter(0))
    return Block(joined(*[node for _, node in nodes]), max(y - gap, 0))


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


def signed(sign: Markup, words: Block, indent: float, least: float) -> Block:
    """Words beside a sign that is drawn around (0, 0), in a row at `least` so high."""
    height = max(words.height, least)
    node = joined(at(indent / 2 - 3, height / 2, sign), words.centered(indent, height))
    return Block(node, height)
