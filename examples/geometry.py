"""Hex geometry without a game: count shapes, build one, break it, and find it on a screen."""

from cardcomic.hexgrid import ORIGIN, Layout, Shape, Tile, faults, solve


def grown(shapes: set[Shape]) -> set[Shape]:
    """Every shape with one cell more, counted once however it is shifted or turned."""
    return {
        Shape([*shape, neighbor]).canonical()
        for shape in shapes
        for cell in shape
        for neighbor in cell.neighbors()
        if neighbor not in shape
    }


shapes = {Shape([ORIGIN])}
for size in range(2, 6):
    shapes = grown(shapes)
    print(f"Shapes of {size} cells: {len(shapes)}")

tiles = [
    Tile("+-....", 1),
    Tile("+..-..", 1),
    Tile("++-...", 2),
    Tile("-+.-..", 2),
    Tile("+-+-+-", 3),
]
for keys in range(3):
    buildable = sum(solve(shape, tiles, keys=keys) is not None for shape in shapes)
    print(f"Of those, five tiles and keys={keys} can build {buildable}.")

fan = Shape([ORIGIN, *ORIGIN.neighbors()[:4]])
solution = solve(fan, tiles, keys=2)
assert solution is not None
print("\nOne of them:")
for cell, placement in solution.items():
    piece = "a Key" if placement.index is None else f"tile {placement.index}"
    print(f"  {cell!s:11} {placement.tile.borders}  {piece}, rotation {placement.rotation}")

build = {cell: placement.tile for cell, placement in solution.items()}
print("Its faults:", faults(fan, build))
east = ORIGIN.neighbor(0)
build[east] = build[east].rotated(1)
print(f"With the tile on {east} turned by a sixth:")
for fault in faults(fan, build):
    print(f"  {fault.kind} at {fault.cell}")

layout = Layout(40, origin=(200, 150))
clicked = layout.cell_at(240, 80)
x, y = layout.center(clicked)
print(f"\nA click at (240, 80) lands on {clicked}, whose centre is ({x:.0f}, {y:.0f}).")
