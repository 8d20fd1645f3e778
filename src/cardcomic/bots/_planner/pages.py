"""Picking out furniture: which page to keep, and which to put on the left."""

from cardcomic.bots._planner.box import Box
from cardcomic.bots._planner.keys import MOST_KEYS, SYMBOLS_LOST, expected, opening_odds, reserve
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.koop import LANGUAGES, NOTHING, ROUNDS, Page, View, fired


def page_value(view: View, box: Box, outlook: Outlook, page: Page) -> float:
    """The Meatballs to expect from keeping a page, over those that the partner may keep."""
    dials, keys, _ = fired(page.effects, view.dials, view.keys, view.bags)
    if not dials.covers(NOTHING):
        return float("-inf")
    gone = {*view.choices, *view.rejected_pages, *(p for v in view.verdicts for p in v.pages)}
    others = [other for other in box.pages if other not in gone] or list(box.pages)
    # The partner keeps the dearer of two, so a page's rank is how often it is kept.
    ranks = range(1, 2 * len(others), 2)
    kept = zip(ranks, others, strict=True)
    furniture = sum([rank * _value(view, box, page, other, keys) for rank, other in kept])
    now = outlook.after_rounds(box, 1)
    symbols = sum([(dials[x] - view.dials[x]) * now.worth((x,)) for x in LANGUAGES])
    return furniture / sum(ranks) + symbols + len(page.cells) * _per_card(box, now)


def arrangement_value(view: View, box: Box, left: int) -> float:
    return _value(view, box, view.pages[left], view.pages[1 - left], view.keys)


def _value(view: View, box: Box, left: Page, right: Page, keys: int) -> float:
    exact, keys = view.rules.connections == "exact", min(keys, MOST_KEYS)
    later = reserve(box, ROUNDS - view.round, exact)
    stake = left.meatballs + right.meatballs + SYMBOLS_LOST
    standing = [stake + later[keys - used] for used in range(keys + 1)]
    return expected(opening_odds(box, left, right, exact), standing, later[keys])


def _per_card(box: Box, outlook: Outlook) -> float:
    """What one more cell is worth: about half a card, as steering finds the best ones anyway."""
    return sum([outlook.worth(back) * n for back, n in box.backs.items()]) / box.backs.total() / 2
