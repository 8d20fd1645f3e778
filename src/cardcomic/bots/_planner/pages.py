"""What furniture is worth: which page to keep, and which to put on the left."""

from functools import cache

from cardcomic.bots._planner.forecast import (
    MOST_KEYS,
    Forecast,
    chance_laid,
    expected,
    opening_odds,
)
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.koop import Action, ChooseLeft, KeepPage, Page
from cardcomic.koop._internal import NOTHING, SLOTS, STEPS, apply_effects


def values(forecast: Forecast) -> dict[Action, float]:
    view, box, fallen = forecast.view, forecast.box, forecast.outlook

    @cache
    def standing(cells: int) -> Outlook:
        return fallen.after_rounds(box, 1, chance_laid(cells, SLOTS * STEPS))

    def built(left: Page, right: Page, keys: int) -> float:
        keys = min(keys, MOST_KEYS)
        prize = left.meatballs + right.meatballs
        prize_and_needs = prize + standing(len(left.cells) + len(right.cells) + 1).value()
        return expected(
            opening_odds(box, left, right, forecast.exact),
            [prize_and_needs + forecast.meatballs(keys - used) for used in range(keys + 1)],
            fallen.value() + forecast.meatballs(keys),
        )

    def shown(ours: Page, theirs: Page) -> float:
        # K8: gains come before losses.
        effects = sorted([*ours.effects, *theirs.effects], key=lambda effect: effect.amount < 0)
        dials = apply_effects(effects, "dials", view.dials)
        if not dials.covers(NOTHING):
            return 0.0
        outlook = standing(len(ours.cells) + len(theirs.cells) + 1)
        changes = (dials - view.dials).items() if effects else ()
        symbols = sum([outlook.value((x,), by) - outlook.value() for x, by in changes if by])
        return symbols + built(ours, theirs, apply_effects(effects, "keys", view.keys))

    if view.pages:
        return {
            ChooseLeft(view.seat, left): built(view.pages[left], view.pages[1 - left], view.keys)
            for left in (0, 1)
        }
    # The partner will not keep a page that ends the game, if it can help it.
    safe = [
        (page, chance)
        for page, chance in forecast.pages
        if apply_effects(page.effects, "dials", view.dials).covers(NOTHING)
    ] or forecast.pages
    total = sum([chance for _, chance in safe])
    return {
        KeepPage(view.seat, ours.id): sum([p * shown(ours, theirs) for theirs, p in safe]) / total
        for ours in view.choices
        if isinstance(ours, Page)
    }
