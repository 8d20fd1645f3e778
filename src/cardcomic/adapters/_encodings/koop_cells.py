"""The cells that KÖ-ØP's encoding has a place for."""

from typing import Final

from cardcomic import koop
from cardcomic.core import SetupError
from cardcomic.hexgrid import ORIGIN, Hex
from cardcomic.koop._internal import SLOTS, STEPS

_MOST_CELLS: Final = 10_000


def page_cells(pack: koop.Pack) -> set[Hex]:
    """Those that a page can ask for."""
    return {ORIGIN}.union(*[page.cells + page.on_right for page in pack.pages])


def all_cells(pack: koop.Pack, rules: koop.Rules, keys: int) -> tuple[Hex, ...]:
    """Those that a page can ask for, then the others that a piece can reach with so many Keys."""
    on_pages = page_cells(pack)
    if rules.placement == "free":
        reached = _around({ORIGIN}, STEPS * SLOTS + keys - 1)
    else:
        reached = _around(on_pages, keys if rules.keys_outside else 0)
    _check_count(on_pages | reached)
    return *sorted(on_pages), *sorted(reached - on_pages)


def _around(cells: set[Hex], distance: int) -> set[Hex]:
    reached, edge = set(cells), cells
    for _ in range(distance):
        edge = {other for cell in edge for other in cell.neighbors()} - reached
        reached |= edge
        _check_count(reached)
    return reached


def _check_count(cells: set[Hex]) -> None:
    if len(cells) > _MOST_CELLS:
        raise SetupError(
            f"With this pack and these rules, pieces can lie on more than {_MOST_CELLS:,} cells, "
            "which is too many to encode. Give out fewer Keys, or keep pieces inside the shape."
        )
