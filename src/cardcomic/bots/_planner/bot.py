"""The Planner: one decision for each phase."""

from cardcomic import koop
from cardcomic.bots._bot import dice, moves
from cardcomic.bots._planner import hinting, needs, pages, satisfaction
from cardcomic.bots._planner.assembly import Assembly
from cardcomic.bots._planner.box import box_of
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.koop import Phase
from cardcomic.koop._internal import NEED_MEATBALLS, ROUNDS


class Planner:
    """Plays KÖ-ØP by the odds, and talks to its partner through hints.

    It works everything out from the view that it is handed, so it can take over any seat at any
    moment. The manual's page on the Planner gives its hint conventions.

    Args:
        seed: For its own dice, which it rolls only for the hints of `hints=False`.
        hints: With `False` it learns nothing from hints, and gives random ones.
        conventions: With `False` it takes hints at face value, and gives them only about the hand.
    """

    def __init__(
        self, seed: int | str | None = None, *, hints: bool = True, conventions: bool = True
    ) -> None:
        for name, value in ("hints", hints), ("conventions", conventions):
            if not isinstance(value, bool):
                raise SetupError(f"{name} is True or False, not {quoted(value)}.")
        self._dice = dice(seed)
        self._hints, self._conventions = hints, hints and conventions

    def choose(self, view: koop.View) -> koop.Action:
        """The move with the most Meatballs to expect.

        Raises:
            CardcomicError: If the view is not of KÖ-ØP, has no moves, or was loaded without its
                pack.
        """
        legal = moves(self, view, koop.View)
        seat, box = view.seat, box_of(view.pack)
        if view.phase is Phase.NEEDS:
            offered = [card for card in view.choices if isinstance(card, koop.Need)]
            need = min(offered, key=lambda need: needs.burden(box, view.hardship, need))
            return koop.KeepNeed(seat, need.id)
        if view.phase is Phase.ARRANGE:
            left = max(0, 1, key=lambda left: round(pages.arrangement_value(view, box, left), 9))
            return koop.ChooseLeft(seat, left)
        if view.phase is Phase.HINT and not self._hints:
            return self._dice.choice([m for m in legal if not isinstance(m, koop.PlaceKey)])

        wants = needs.wants(view, box, self._conventions)
        if view.phase is Phase.COMPROMISE:
            return satisfaction.compromise(view, wants, legal)
        outlook = Outlook.of(wants, view.dials, _one_short(view))
        outlook = outlook.after_rounds(box, ROUNDS - view.round)
        if view.phase is Phase.SATISFACTION:
            return satisfaction.bag_or_ready(view, wants, outlook, legal)
        if view.phase is Phase.PAGES:
            offer = [card for card in view.choices if isinstance(card, koop.Page)]
            page = max(offer, key=lambda page: pages.page_value(view, box, outlook, page))
            return koop.KeepPage(seat, page.id)
        assembly = Assembly(view, box, outlook, self._hints)
        if view.phase is Phase.BUILD:
            return assembly.move()
        letter = needs.next_letter(view, box) if self._conventions else None
        return hinting.hint(assembly, legal, letter)


def _one_short(view: koop.View) -> float:
    """The loss from ending one symbol short: a Bag's Baggage, or else the Need."""
    if view.bags and view.rules.bags_per_round:
        return min(NEED_MEATBALLS, max(0.1, -view.baggage_worth))
    return NEED_MEATBALLS
