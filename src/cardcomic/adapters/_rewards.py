"""The dense reward, and the parts of a score. Both read only what the whole table sees."""

from typing import Any, Final

from cardcomic import couple, koop

BONUS: Final = 0.25


def dense(before: Any, after: Any) -> list[float]:
    """By seat, the reward for the move between two views: what it earned, and a bonus."""
    if isinstance(after, koop.View):
        reward = _meatballs(after) - _meatballs(before)
        if after.builder is not None and len(after.build) > len(before.build):
            reward += BONUS * (_sound_cards(after) - _sound_cards(before))
        return [reward] * len(after.names)
    return [
        _payoff(after, seat) - _payoff(before, seat) + BONUS * (new > old)
        for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=True))
    ]


def _meatballs(view: koop.View) -> float:
    if view.result:
        return float(view.result.meatballs)
    baggage = view.baggage_worth * sum(map(len, view.baggage))
    return float(sum([verdict.meatballs for verdict in view.verdicts]) + baggage)


def _sound_cards(view: koop.View) -> int:
    """The placed cards that are no reason for the furniture to fall apart."""
    unsound = set()
    for fault in view.lasting_faults:
        unsound.add(fault.cell)
        if fault.direction is not None:
            unsound.add(fault.cell.neighbor(fault.direction))
    return sum([not (tile.is_key or cell in unsound) for cell, tile in view.build.items()])


def _payoff(view: couple.View, seat: int) -> float:
    return view.result.payoffs[seat] if view.result else float(view.best_streak)


def score_parts(result: Any) -> dict[str, Any]:
    """A result as plain values, fit for any logger."""
    parts: tuple[str, ...] = ("winners", "scores", "best_streak", "rounds")
    if isinstance(result, koop.Result):
        parts = ("meatballs", "from_pages", "from_needs", "from_baggage", "builds", "needs_met")
    words = {"ending": result.ending.value, "rating": result.rating and result.rating.value}
    return words | {part: getattr(result, part) for part in parts}
