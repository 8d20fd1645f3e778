"""The building rules once more, as plainly as possible, sharing no code with the library."""

from cardcomic.hexgrid import Hex

STEPS = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
KEY = "******", 0


def beside(cell, direction):
    return Hex(cell.q + STEPS[direction][0], cell.r + STEPS[direction][1])


def turned(borders, k):
    return "".join(borders[(direction - k) % 6] for direction in range(6))


def fits(mine, theirs):
    return "*" in (mine, theirs) or mine + theirs in ("..", "+-", "-+")


def connects(mine, theirs):
    return mine + theirs in ("+-", "-+", "+*", "-*", "*+", "*-")


def contacts(table, cell):
    """For a table of `{cell: (borders, x)}`: each direction, own border and the one it meets."""
    for direction in range(6):
        if other := table.get(beside(cell, direction)):
            yield direction, table[cell][0][direction], other[0][(direction + 3) % 6]


def satisfied(table, cell, exact):
    made = sum(connects(mine, theirs) for _, mine, theirs in contacts(table, cell))
    return table[cell] == KEY or (made == table[cell][1] if exact else made >= table[cell][1])


def plain(build):
    return {cell: (tile.borders, tile.connections) for cell, tile in build.items()}


def all_faults(shape, build, exact=False, keys_outside=False):
    table = plain(build)
    found = {("missing", cell, None) for cell in shape if cell not in table}
    for cell, piece in table.items():
        if cell not in shape and not (keys_outside and piece == KEY):
            found.add(("outside", cell, None))
        if not satisfied(table, cell, exact):
            found.add(("connections", cell, None))
        for direction, mine, theirs in contacts(table, cell):
            if direction < 3 and not fits(mine, theirs):
                found.add(("clash", cell, direction))
    return found


def fewest_keys(shape, tiles, placed, keys, exact):
    """Try every tile in every rotation on every open cell. `None` if nothing stands."""
    table, cells = plain(placed), set(shape)
    if any(kind in ("outside", "clash") for kind, _, _ in all_faults(shape, placed)):
        return None

    def enclosed(cell):
        return all(near in table for near in around[cell])

    def fill(open_cells, pieces):
        if not open_cells:
            return all(satisfied(table, cell, exact) for cell in table)
        cell = open_cells[0]
        for piece in set(pieces):
            rest = list(pieces)
            rest.remove(piece)
            for borders in {turned(piece[0], k) for k in range(6)}:
                table[cell] = borders, piece[1]
                if (
                    all(fits(mine, theirs) for _, mine, theirs in contacts(table, cell))
                    and all(satisfied(table, each, exact) for each in table if enclosed(each))
                    and fill(open_cells[1:], rest)
                ):
                    return True
                del table[cell]
        return False

    around = {cell: cells & {beside(cell, way) for way in range(6)} for cell in cells}
    pieces = [(tile.borders, tile.connections) for tile in tiles]
    open_cells = sorted(cells - set(placed))
    return next((n for n in range(keys + 1) if fill(open_cells, pieces + [KEY] * n)), None)


def can_stand(shape, table, hand, unknown, keys, exact, keys_outside, key_first):
    """Lay the hand and the Keys in every order, then give the unknown cards any borders at all."""
    shape, seen = set(shape), set()

    def stands(table):
        return all(
            (cell in shape or (keys_outside and piece == KEY))
            and all(fits(mine, theirs) for _, mine, theirs in contacts(table, cell))
            and satisfied(table, cell, exact)
            for cell, piece in table.items()
        )

    def play(table, hand, keys):
        if (situation := frozenset(table.items())) in seen:
            return False
        seen.add(situation)
        holes = shape - set(table)
        # Some card matches whatever faces a hole, and is to its neighbours what a Key would be.
        if len(holes) <= unknown and stands(table | dict.fromkeys(holes, KEY)):
            return True
        # A later card may begin the build. By then the hand is gone, but the Keys are not.
        if not table and unknown and len(holes) <= unknown + keys:
            return True
        rim = {beside(cell, way) for cell in table for way in range(6)} - set(table)
        for cell in rim or [Hex(0, 0)]:
            if (
                keys
                and (table or key_first)
                and (keys_outside or cell in shape)
                and play(table | {cell: KEY}, hand, keys - 1)
            ):
                return True
            for slot, (borders, x) in enumerate(hand if cell in shape else []):
                for k in range(6):
                    after = table | {cell: (turned(borders, k), x)}
                    fitting = all(fits(mine, theirs) for _, mine, theirs in contacts(after, cell))
                    if fitting and play(after, hand[:slot] + hand[slot + 1 :], keys):
                        return True
        return False

    return play(table, hand, keys)
