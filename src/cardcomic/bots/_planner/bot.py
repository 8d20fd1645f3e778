"""The Planner: one evaluation, with a module for each kind of decision."""

from collections.abc import Mapping

from cardcomic import koop
from cardcomic.bots._bot import dice, moves
from cardcomic.bots._planner import pages, satisfaction
from cardcomic.bots._planner.assembly import Assembly
from cardcomic.bots._planner.forecast import Forecast
from cardcomic.bots._planner.needs import next_letter
from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.koop import Phase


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
        """A move with the highest of `values`.

        Raises:
            CardcomicError: As `values`.
        """
        values = self.values(view)
        most = max(values.values())
        best = [move for move, value in values.items() if value == most]
        if view.phase is Phase.HINT and not self._hints:
            return self._dice.choice(best)
        # Where nothing is to be gained, it does not keep its partner waiting.
        return next((move for move in best if isinstance(move, koop.EndStep | koop.Ready)), best[0])

    def values(self, view: koop.View) -> Mapping[koop.Action, float]:
        """For each of `view.legal_actions()`, the Meatballs to expect at the end of the game.

        They come from the view alone, and suppose that both partners play on as the Planner would.

        Raises:
            CardcomicError: If the view is not of KÖ-ØP, has no moves, or was loaded without its
                pack.
        """
        legal = moves(self, view, koop.View)
        values = self._weighed(view)
        # Rounded, so that the order of a sum cannot part moves that are equal.
        return {move: round(values[move], 9) for move in legal}

    def _weighed(self, view: koop.View) -> dict[koop.Action, float]:
        if view.phase is Phase.NEEDS:
            offered = [card for card in view.choices if isinstance(card, koop.Need)]
            keeping = {need.id: Forecast(view, self._conventions, need) for need in offered}
            return {
                koop.KeepNeed(view.seat, card): forecast.meatballs(view.keys)
                + forecast.outlook.value()
                for card, forecast in keeping.items()
            }
        forecast = Forecast(view, self._conventions)
        if view.phase in (Phase.PAGES, Phase.ARRANGE):
            return pages.values(forecast)
        if view.phase is Phase.BUILD:
            return Assembly(forecast, self._hints).builds()
        if view.phase is Phase.HINT:
            letter = next_letter(view, forecast.box) if self._conventions else None
            return Assembly(forecast, self._hints).hints(letter, heard=self._hints)
        return satisfaction.values(forecast, self._conventions)
