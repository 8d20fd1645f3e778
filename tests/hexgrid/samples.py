"""Seeded shapes and tiles."""

from cardcomic.hexgrid import ORIGIN, Shape, Tile


def random_shape(dice, size):
    """A connected shape around the origin."""
    cells = [ORIGIN]
    while len(cells) < size:
        if (cell := dice.choice(cells).neighbor(dice.randrange(6))) not in cells:
            cells.append(cell)
    return Shape(cells)


def random_tile(dice):
    return Tile("".join(dice.choices("+-.", k=6)), dice.choice([0, 1, 1, 1, 2, 2, 3]))


def cut_up(dice, shape):
    """A build that stands exactly: every inner border is drawn to fit, every outer at random."""
    borders = {cell: dice.choices("+-.", k=6) for cell in shape}
    for cell in shape:
        for way in range(3):
            if (other := cell.neighbor(way)) in shape:
                borders[other][way + 3] = {"+": "-", "-": "+", ".": "."}[borders[cell][way]]
    return {
        cell: Tile(
            "".join(own), sum(own[way] != "." and cell.neighbor(way) in shape for way in range(6))
        )
        for cell, own in borders.items()
    }
