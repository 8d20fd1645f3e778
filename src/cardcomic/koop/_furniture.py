"""How two Manual Pages make one piece of furniture, and when it stands."""

from functools import lru_cache

from cardcomic.hexgrid import ORIGIN, Build, Fault, Shape, faults
from cardcomic.koop._cards.cards import Page
from cardcomic.koop._rules import Rules


@lru_cache(maxsize=512)
def furniture(left: Page, right: Page) -> Shape:
    """The shape that two pages ask for, around their shared grey hex at the origin."""
    return Shape((*left.cells, ORIGIN, *right.on_right))


def furniture_name(pages: tuple[Page, ...], left: int) -> str:
    return pages[left].name + pages[1 - left].name


def inspected(shape: Shape, build: Build, rules: Rules) -> tuple[Fault, ...]:
    """What Customer Satisfaction finds wrong under these house rules."""
    return faults(shape, build, exact=rules.connections == "exact", keys_outside=rules.keys_outside)
