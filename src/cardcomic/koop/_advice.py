"""What a seat can tell about its own actions: why not, at what cost, and the least harmful.

All of it comes from the view alone, so it cannot leak.
"""

from collections.abc import Iterator
from functools import cached_property

from cardcomic.core._cautions import Caution, CautionCode, caution
from cardcomic.core._errors import IllegalAction, refusal
from cardcomic.core._seats import check_sender
from cardcomic.hexgrid import KEY, Shape, Tile
from cardcomic.hexgrid._internal import Prospects
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import LANGUAGES, Language
from cardcomic.koop._chapters.pages import gains_and_losses, overdrawn, shape_of
from cardcomic.koop._chapters.satisfaction import bags_for
from cardcomic.koop._rules import CARDS, SLOTS, STEPS, Phase
from cardcomic.koop._sampling import stand_in
from cardcomic.koop._view import View

_DOOMS = caution(CautionCode.DOOMS_BUILD, "koop.caution.dooms_build", already=False)
_DOOMED = caution(CautionCode.DOOMS_BUILD, "koop.caution.dooms_build.already", already=True)


def laid_tile(view: View, action: act.Action) -> Tile | None:
    """The piece that one of the view's moves lays, already turned; `None` if it lays none."""
    if isinstance(action, act.Place):
        return view._fronts[action.slot - SLOTS].rotated(action.rotation)
    return KEY if isinstance(action, act.PlaceKey) else None


class Adviser:
    """The advice for one view. It keeps what all the view's moves have in common."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._listed = set(map(id, view.legal_actions()))

    def why_not(self, action: act.Action) -> IllegalAction | None:
        """No refusal depends on a secret, so the rules can be asked with blanks in their place."""

        def apply(action: act.Action) -> None:
            if isinstance(action, act.Action):
                check_sender(action, self._view.player)
            stand_in(self._view).apply(action)

        return refusal(apply, action)

    def cautions(self, action: act.Action) -> tuple[Caution, ...]:
        if id(action) not in self._listed and self.why_not(action):
            return ()
        if isinstance(action, act.Place):
            stands = self._prospects.can_stand_after_card(action.slot, action.cell, action.rotation)
            return self._doom(stands)
        return tuple(self._other_cautions(action))

    def _other_cautions(self, action: act.Action) -> Iterator[Caution]:
        view = self._view
        match action:
            case act.PlaceKey(_, cell):
                yield from self._doom(self._prospects.can_stand_after_key(cell))
                key = "koop.caution.costs_compromise"
                yield caution(CautionCode.COSTS_COMPROMISE, key, cost=view.compromise_cost)
            case act.EndStep():
                # After the last step, not even a Key can be laid.
                last = view.step == STEPS
                yield from self._doom(
                    not view.faults if last else self._prospects.can_stand_without_hand()
                )
                if slots := tuple([card.slot for card in view.hand if card]):
                    key = "koop.caution.discards_cards"
                    fits = act.Place in map(type, view.legal_actions())
                    yield caution(
                        CautionCode.DISCARDS_CARDS, key, count=len(slots), slots=slots, fits=fits
                    )
            case act.ChooseLeft(_, left):
                if not self._prospects_of(shape_of(view.pages, left), (), CARDS).can_stand():
                    yield _DOOMS
            case act.KeepPage(_, card):
                for page in view.choices:
                    if page.id == card and isinstance(page, Page):
                        yield from self._page_cautions(page)
            case act.Compromise(_, language) if language in view.cannot_pay:
                yield self._cannot_pay(language)
            case act.TakeBag():
                key = "koop.caution.costs_baggage"
                yield caution(CautionCode.COSTS_BAGGAGE, key, worth=view.baggage_worth)
            case act.Stop():
                yield caution(CautionCode.ENDS_GAME, "koop.caution.ends_game.stop")

    @cached_property
    def _prospects(self) -> Prospects:
        view = self._view
        return self._prospects_of(view.shape, view._hand_tiles, SLOTS * (STEPS - view.step))

    def _prospects_of(self, shape: Shape, hand: tuple[Tile | None, ...], later: int) -> Prospects:
        view = self._view
        return Prospects(
            shape,
            view.build,
            hand=hand,
            unknown=later,
            keys=view.keys,
            exact=view.rules.connections == "exact",
            keys_outside=view.rules.keys_outside,
            key_first=view.rules.first_piece == "any",
        )

    def _doom(self, can_stand: bool) -> tuple[Caution, ...]:
        if can_stand:
            return ()
        return (_DOOMS if self._prospects.can_stand() else _DOOMED,)

    def _cannot_pay(self, language: Language) -> Caution:
        """K17: a partner who has not picked yet could still take Bags for that dial."""
        view, partner = self._view, 1 - self._view.seat
        dial, cost = view.dials[language], view.compromise_cost
        unless_bag = partner in view.to_move and dial + bags_for(view, partner) >= cost
        key = "koop.caution.ends_game.pick" + (".unless_bag" if unless_bag else "")
        details = {"language": language, "dial": dial, "cost": cost, "unless_bag": unless_bag}
        return caution(CautionCode.ENDS_GAME, key, **details)

    def _page_cautions(self, page: Page) -> Iterator[Caution]:
        """K8: the partner's page brings its gains first, so the loss may not be certain."""
        view = self._view
        languages = overdrawn(view.dials, page.effects)
        if not languages:
            return
        seen = {*view.choices, *view.rejected_pages}
        seen.update([shown for verdict in view.verdicts for shown in verdict.pages])
        if view._pack is not None and all(
            overdrawn(view.dials, page.effects + other.effects)
            for other in view._pack.pages
            if other not in seen
        ):
            yield caution(CautionCode.ENDS_GAME, "koop.caution.ends_game.page", languages=languages)
        else:
            key = "koop.caution.risks_argument"
            yield caution(CautionCode.RISKS_ARGUMENT, key, languages=languages)

    def default_action(self) -> act.Action | None:
        view, moves = self._view, self._view.legal_actions()
        if moves and view.phase is Phase.COMPROMISE:
            return _default_pick(view)
        # A Key or a Bag has a price that only the partners can weigh.
        free = [move for move in moves if not isinstance(move, act.PlaceKey | act.TakeBag)]
        return min(free, key=lambda move: _harm(view, move), default=None)


def _harm(view: View, move: act.Action) -> tuple[int, ...]:
    """A move's harm, to compare with the others of its phase. The gravest part comes first."""
    codes = [each.code for each in view.cautions(move)]
    if isinstance(move, act.KeepNeed | act.KeepPage):
        card = next(card for card in view.choices if card.id == move.card)
        if isinstance(card, Need):
            return (sum(view.hardship.needed(card).values()),)
        _, losses = gains_and_losses([card])
        return CautionCode.ENDS_GAME in codes, len(codes), len(losses), len(card.cells)
    if CautionCode.DOOMS_BUILD in codes:
        # If every move loses the furniture, the step may as well end.
        return 1, not isinstance(move, act.EndStep)
    return 0, len(codes)


def _default_pick(view: View) -> act.Action:
    """The dial with most to spare; or, if none can pay, a Bag that would let one."""
    seat, dials, needed = view.seat, view.dials, view.needed
    if able := [language for language in LANGUAGES if language not in view.cannot_pay]:
        return act.Compromise(seat, max(able, key=lambda dial: dials[dial] - needed[dial]))
    highest = max(LANGUAGES, key=lambda dial: dials[dial])
    if dials[highest] + bags_for(view, seat) >= view.compromise_cost:
        return act.TakeBag(seat, highest)
    return act.Compromise(seat, highest)
