"""Customer Satisfaction: which dial pays for a Key, and when a Bag is worth its Baggage."""

from collections.abc import Sequence
from typing import Final

from cardcomic.bots._planner.outlook import Outlook, Wants
from cardcomic.koop import Action, Compromise, Language, Ready, TakeBag, View
from cardcomic.koop._internal import LANGUAGES, NEED_MEATBALLS, ROUNDS, needs_met, plus

# Of two equal scores, the one that meets more Needs is preferred.
_MET: Final = NEED_MEATBALLS + 0.1


def compromise(view: View, wants: Wants, legal: Sequence[Action]) -> Action:
    """The dial with most to spare, which a partner who knows both Needs picks too."""
    if len(view.cannot_pay) == len(LANGUAGES):
        bag = TakeBag(view.seat, max(LANGUAGES, key=view.dials.__getitem__))
        if bag in legal:
            return bag

    def spare(language: Language) -> tuple[bool, int]:
        theirs = sum([amount * chance for amount, chance in wants.amounts[language].items()])
        wanted = wants.ours[language] + round(theirs)
        return language not in view.cannot_pay, view.dials[language] - wanted

    return Compromise(view.seat, max(LANGUAGES, key=spare))


def bag_or_ready(view: View, wants: Wants, outlook: Outlook, legal: Sequence[Action]) -> Action:
    if not any(isinstance(move, TakeBag) for move in legal):
        return Ready(view.seat)
    if view.round == ROUNDS and (bags := _last_bags(view, wants)):
        return TakeBag(view.seat, bags[0])
    # Before the end, a Bag is best left until it is known to be needed, unless it is free.
    best = max(LANGUAGES, key=lambda language: outlook.worth((language,)))
    free = view.baggage_worth > 0 or (not view.baggage_worth and view.bags > ROUNDS - view.round)
    return TakeBag(view.seat, best) if free else Ready(view.seat)


def _last_bags(view: View, wants: Wants) -> list[Language]:
    """The Bags that the partners still awaited should take between them."""
    allowed = sum([view.rules.bags_per_round - view.bags_taken[seat] for seat in view.to_move])
    goals = [wants.ours, *wants.theirs, *[wants.ours + theirs for theirs in wants.theirs]]
    options: list[list[Language]] = [[]]
    for goal in goals:
        short = [x for x in LANGUAGES for _ in range(goal[x] - view.dials[x])]
        if len(short) <= min(allowed, view.bags) and short not in options:
            options.append(short)

    def score(bags: list[Language]) -> float:
        dials = plus(view.dials, bags)
        chances = wants.theirs.items()
        met = sum([p * sum(needs_met(dials, wants.ours, theirs)) for theirs, p in chances])
        return _MET * met + view.baggage_worth * len(bags)

    return max(options, key=score)
