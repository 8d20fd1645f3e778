"""Inspection: the rulebook's Borders and Connection Requirements."""

from random import Random

import pytest

from cardcomic.hexgrid import KEY, ORIGIN, Build, Fault, FaultKind, Hex, Shape, Tile, faults
from cardcomic.hexgrid._internal import connections_made, hopeless
from tests.hexgrid.brute_force import all_faults, connects, contacts, plain
from tests.hexgrid.samples import cut_up, random_shape, random_tile

EAST, WEST, NORTH_EAST = Hex(1, 0), Hex(-1, 0), Hex(1, -1)
BLANK = Tile("......", 0)


def kinds(build, **options):
    return [fault.kind for fault in faults(build, build, **options)]


def facing(mine, theirs, direction, needed):
    """Two pieces that show each other these borders, each needing so many connections."""
    one, other = (KEY if side == "*" else Tile(side + ".....", needed) for side in (mine, theirs))
    return {
        ORIGIN: one.rotated(direction),
        ORIGIN.neighbor(direction): other.rotated(direction + 3),
    }


@pytest.mark.parametrize("direction", range(6))
class TestBorders:
    @pytest.mark.parametrize("pair", ["++", "--"])
    def test_matching_symbols_cannot_fit_together(self, pair, direction):
        assert kinds(facing(*pair, direction, 0)) == ["clash"]

    @pytest.mark.parametrize("pair", ["+.", ".+", "-.", ".-"])
    def test_black_and_white_cannot_fit_together(self, pair, direction):
        assert kinds(facing(*pair, direction, 0)) == ["clash"]

    @pytest.mark.parametrize("pair", ["+-", "-+"])
    def test_a_peg_in_a_socket_is_one_connection_for_each(self, pair, direction):
        assert kinds(facing(*pair, direction, 1), exact=True) == []
        assert kinds(facing(*pair, direction, 2)) == ["connections", "connections"]

    def test_white_fits_white_but_is_no_connection(self, direction):
        assert kinds(facing(".", ".", direction, 0), exact=True) == []
        assert kinds(facing(".", ".", direction, 1)) == ["connections", "connections"]

    def test_a_clash_is_no_connection_and_is_reported_once(self, direction):
        build = facing("+", "+", direction, 1)
        cell = ORIGIN if direction < 3 else ORIGIN.neighbor(direction)
        assert faults(build, build) == (
            Fault(FaultKind.CLASH, cell, direction % 3),
            *[Fault(FaultKind.CONNECTIONS, each, needs=1, has=0) for each in sorted(build)],
        )

    @pytest.mark.parametrize("pair", ["*+", "+*", "*-", "-*"])
    def test_the_key_connects_to_any_symbol(self, pair, direction):
        assert kinds(facing(*pair, direction, 1), exact=True) == []

    @pytest.mark.parametrize("pair", ["*.", ".*"])
    def test_the_key_fits_white_without_connecting(self, pair, direction):
        assert kinds(facing(*pair, direction, 0), exact=True) == []
        assert kinds(facing(*pair, direction, 1)) == ["connections"]

    def test_the_key_fits_the_other_key(self, direction):
        assert kinds(facing("*", "*", direction, 0), exact=True) == []


def test_three_cards_that_all_fit_make_three_connections():
    build = {ORIGIN: Tile("+-....", 2), EAST: Tile("..+-..", 2), NORTH_EAST: Tile("....+-", 2)}
    assert kinds(build, exact=True) == []


def test_the_same_three_fall_apart_with_one_card_turned_round():
    build = {ORIGIN: Tile("+-....", 0), EAST: Tile("...+-.", 0), NORTH_EAST: Tile("....+-", 0)}
    assert faults(build, build) == (
        Fault(FaultKind.CLASH, ORIGIN, 0),
        Fault(FaultKind.CLASH, EAST, 2),
    )


def test_x2_needs_two_connections():
    build = {ORIGIN: Tile("+..-..", 2), EAST: Tile("...-..", 1)}
    assert faults(build, build) == (Fault(FaultKind.CONNECTIONS, ORIGIN, needs=2, has=1),)
    assert kinds(build | {WEST: Tile("+.....", 1)}) == []


def test_a_border_that_faces_nothing_is_fine():
    assert kinds({ORIGIN: Tile("+-+-+-", 0)}, exact=True) == []


def test_spare_connections_are_a_fault_only_if_exact():
    build = {ORIGIN: Tile("+..-..", 1), EAST: KEY, WEST: KEY}
    assert faults(build, build) == ()
    assert faults(build, build, exact=True) == (
        Fault(FaultKind.CONNECTIONS, ORIGIN, needs=1, has=2),
    )


def test_a_key_outside_connects_and_spoils_the_shape_unless_allowed():
    build = {ORIGIN: Tile("+.....", 1), EAST: KEY}
    assert faults([ORIGIN], build) == (Fault(FaultKind.OUTSIDE, EAST),)
    assert faults([ORIGIN], build, keys_outside=True) == ()
    assert faults([ORIGIN], build | {WEST: BLANK}, keys_outside=True) == (
        Fault(FaultKind.OUTSIDE, WEST),
    )


def test_every_fault_is_listed_at_once_by_kind_and_then_by_cell():
    shape = Shape([ORIGIN, EAST, Hex(0, 3), Hex(0, 2)])
    build = {Hex(9, 0): BLANK, EAST: Tile("...+..", 1), ORIGIN: Tile("+..-..", 1), WEST: BLANK}
    assert faults(shape, build) == (
        Fault(FaultKind.MISSING, Hex(0, 2)),
        Fault(FaultKind.MISSING, Hex(0, 3)),
        Fault(FaultKind.OUTSIDE, WEST),
        Fault(FaultKind.OUTSIDE, Hex(9, 0)),
        Fault(FaultKind.CLASH, WEST, 0),
        Fault(FaultKind.CLASH, ORIGIN, 0),
        Fault(FaultKind.CONNECTIONS, ORIGIN, needs=1, has=0),
        Fault(FaultKind.CONNECTIONS, EAST, needs=1, has=0),
    )
    assert faults(list(shape), Build(build)) == faults(shape, build)
    assert all(type(fault.kind) is FaultKind for fault in faults(shape, build))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("keys_outside", [False, True])
def test_faults_agree_with_the_plain_rules(exact, keys_outside):
    dice = Random(0)
    for _ in range(100):
        shape = random_shape(dice, 7)
        build = cut_up(dice, shape)
        assert faults(shape, build, exact=exact) == ()
        for cell in dice.sample(list(random_shape(dice, 9)), 3):
            build[cell] = dice.choice([KEY, random_tile(dice)])
        del build[dice.choice(sorted(build))]
        found = faults(shape, build, exact=exact, keys_outside=keys_outside)
        expected = all_faults(shape, build, exact, keys_outside)
        assert {(fault.kind, fault.cell, fault.direction) for fault in found} == expected
        assert len(found) == len(expected)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        ({(0, 0): KEY}, "A build maps Hex to Tile, not tuple to Tile."),
        ({ORIGIN: "+-...."}, "A build maps Hex to Tile, not Hex to str."),
        ([KEY], "A build maps Hex to Tile, and cannot be a list."),
    ],
)
def test_a_build_of_the_wrong_type(build, message):
    with pytest.raises(TypeError) as caught:
        faults([ORIGIN], build)
    assert str(caught.value) == message


class TestHopeless:
    ROW = Shape([WEST, ORIGIN, EAST])

    def lost(self, build, exact=False, spare_keys=0):
        return hopeless(self.ROW, build, exact=exact, spare_keys=spare_keys)

    def test_open_cells_of_the_shape_may_still_connect(self):
        assert self.lost({ORIGIN: Tile("+..-..", 2)}) == ()
        assert self.lost({ORIGIN: Tile("+.....", 2)}) == (ORIGIN,)

    @pytest.mark.parametrize(
        ("neighbor", "lost"),
        [(Tile("...-..", 0), ()), (KEY, ()), (Tile("...+..", 0), (ORIGIN,)), (BLANK, (ORIGIN,))],
    )
    def test_a_filled_cell_has_connected_or_never_will(self, neighbor, lost):
        assert self.lost({ORIGIN: Tile("+..-..", 2), EAST: neighbor}) == lost

    def test_a_border_that_faces_outwards_needs_a_spare_key(self):
        build = {ORIGIN: Tile("+-+...", 3)}
        assert [self.lost(build, spare_keys=keys) for keys in range(3)] == [(ORIGIN,)] * 2 + [()]
        assert self.lost({ORIGIN: Tile("+-....", 3)}, spare_keys=2) == (ORIGIN,)

    def test_too_many_connections_to_come_are_hopeless_only_if_exact(self):
        build = {ORIGIN: Tile("+..-..", 1), EAST: KEY}
        assert (self.lost(build), self.lost(build, exact=True)) == ((), (ORIGIN,))

    def test_no_part_of_a_build_that_stands_is_hopeless(self):
        dice = Random(0)
        for _ in range(50):
            shape = random_shape(dice, 7)
            part = dict(dice.sample(list(cut_up(dice, shape).items()), 4))
            assert hopeless(shape, part, exact=True, spare_keys=0) == ()


@pytest.mark.parametrize("seed", range(10))
def test_a_loose_tile_says_what_it_needs_and_has(seed):
    dice = Random(seed)
    build = {cell: random_tile(dice) for cell in random_shape(dice, 7)}
    loose = [fault for fault in faults([], build) if fault.kind == "connections"]
    for fault in loose:
        met = contacts(plain(build), fault.cell)
        made = sum(connects(mine, theirs) for _, mine, theirs in met)
        assert (fault.needs, fault.has) == (build[fault.cell].connections, made)
        assert connections_made(build, fault.cell) == made
    assert loose
