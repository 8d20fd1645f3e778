"""Customer Satisfaction: which dial pays for a Key, and when a Bag is worth its Baggage."""

from typing import Final

from cardcomic.bots._planner.forecast import Forecast
from cardcomic.koop import Action, Compromise, Language, Phase, Ready, TakeBag
from cardcomic.koop._internal import LANGUAGES, NEED_MEATBALLS, ROUNDS, needs_met, plus

# The chance that a partner who follows the conventions picks the dial that we would.
_AGREES: Final = 0.9
# Of two equal scores, the one with more Needs met or more to spare is better.
_TIE: Final = 1e-3


def values(forecast: Forecast, conventions: bool) -> dict[Action, float]:
    view = forecast.view
    if view.phase is Phase.SATISFACTION and view.round == ROUNDS:
        return _at_the_end(forecast)

    def picks(bags: tuple[Language, ...]) -> dict[Language, float]:
        return _picks(forecast, bags, _AGREES if conventions else 0)

    def with_bags(bags: tuple[Language, ...]) -> float:
        """Whatever a Bag does, it can do later too, when more is known."""
        if view.phase is Phase.SATISFACTION:
            needs = forecast.with_bags_gone(len(bags)).value(bags)
            return forecast.meatballs(view.keys) + needs + (view.baggage_worth - _TIE) * len(bags)
        value = max(picks(bags).values()) - 10 * _TIE
        if not value > 0 and len(bags) < _bags_allowed(forecast, view.seat):
            return with_bags((*bags, bags[0]))
        return value

    unaided = picks(()) if view.phase is Phase.COMPROMISE else {}
    return {
        move: unaided[move.language]
        if isinstance(move, Compromise)
        else with_bags((move.language,) if isinstance(move, TakeBag) else ())
        for move in view.legal_actions()
    }


def _bags_allowed(forecast: Forecast, *seats: int) -> int:
    view = forecast.view
    return min(view.bags, sum([view.rules.bags_per_round - view.bags_taken[s] for s in seats]))


def _picks(forecast: Forecast, bags: tuple[Language, ...], agrees: float) -> dict[Language, float]:
    """The value of each pick, after taking these Bags."""
    view, wants = forecast.view, forecast.wants
    dials, cost = plus(view.dials, bags), view.compromise_cost
    outlook = forecast.with_bags_gone(len(bags)).moved(dials)
    banked = forecast.meatballs(view.keys) + view.baggage_worth * len(bags)

    def spare(language: Language) -> int:
        theirs = sum([amount * chance for amount, chance in wants.amounts[language].items()])
        return dials[language] - wants.ours[language] - round(theirs)

    def after(picked: set[Language]) -> float:
        # K18: a dial that cannot pay, now or for a Compromise still owed, loses everything.
        payments = len(picked) + view.compromises_owed - 1
        if cost and sum([n // cost for n in dials.values()]) < payments:
            return 0.0
        return banked + outlook.value(tuple(sorted(picked)), -cost)

    able = sorted([x for x in LANGUAGES if dials[x] >= cost], key=spare, reverse=True)
    # The convention is the dial with most to spare, and of equals the first.
    theirs = {x: (1 - agrees) / len(able) + agrees * (x is able[0]) for x in able}
    values = dict.fromkeys(LANGUAGES, 0.0)
    for rank, ours in enumerate(able):
        values[ours] = sum([p * after({ours, x}) for x, p in theirs.items()]) - _TIE * rank
    return values


def _at_the_end(forecast: Forecast) -> dict[Action, float]:
    """The last Bags. The partners still awaited can take some between them."""
    view, wants = forecast.view, forecast.wants

    def score(bags: tuple[Language, ...]) -> float:
        dials = plus(view.dials, bags)
        chances = wants.theirs.items()
        met = sum([p * sum(needs_met(dials, wants.ours, theirs)) for theirs, p in chances])
        return view.meatballs + (NEED_MEATBALLS + _TIE) * met + view.baggage_worth * len(bags)

    goals = [wants.ours, *wants.theirs, *[wants.ours + theirs for theirs in wants.theirs]]
    lacks = {tuple([x for x in LANGUAGES for _ in range(g[x] - view.dials[x])]) for g in goals}
    options = {(), *[(x,) for x in LANGUAGES], *lacks}
    most = _bags_allowed(forecast, *view.to_move)
    scores = {bags: score(bags) for bags in options if len(bags) <= most}
    # If we are ready, the partner may yet take its share, but need not know what is missing.
    share = _bags_allowed(forecast, *[seat for seat in view.to_move if seat != view.seat])
    left_to_them = max([score for bags, score in scores.items() if len(bags) <= share])
    values: dict[Action, float] = {Ready(view.seat): (scores[()] + left_to_them) / 2}
    for bag in view.legal_actions():
        if isinstance(bag, TakeBag):
            values[bag] = max([score for bags, score in scores.items() if bag.language in bags])
    return values
