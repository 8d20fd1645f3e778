"""What a `TextBot` has seen happen: the events that it is told, or those that its views show."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, Final

from cardcomic import couple, koop
from cardcomic._words import Locale
from cardcomic.core import GameView
from cardcomic.koop import _internal as koop_internal

Event = couple.Event | koop.Event

# Enough for a round of either game. The view itself has all that still counts from before.
_MOST_LINES: Final = 60


class History:
    """Kept by seat, so that a bot in two seats never shows one the other's secrets."""

    def __init__(self) -> None:
        self._is_told = False
        self._unread: list[Event] = []
        self._lines: dict[int, deque[str]] = {}
        self._last_views: dict[int, GameView[Any]] = {}

    def observe(self, events: Sequence[Event]) -> None:
        self._is_told = True
        self._unread += events

    def catch_up(self, view: GameView[Any], locale: Locale) -> list[str]:
        """The latest lines of this seat's story, up to this view."""
        from cardcomic.render import narrate

        last = self._last_views.get(view.seat)
        if last is None or not self._follows(last, view):
            last, self._lines[view.seat] = None, deque(maxlen=_MOST_LINES)
        events = self._unread if self._is_told else list(_shown_since(last, view))
        self._unread, self._last_views[view.seat] = [], view
        # The end of a game is told after its last move, and is no part of the next game.
        ends = [n for n, e in enumerate(events) if type(e) in (couple.GameEnded, koop.GameEnded)]
        if ends:
            events = events[ends[-1] + 1 :]
            self._lines[view.seat].clear()
        self._lines[view.seat] += [narrate(event, view.names, locale=locale) for event in events]
        return list(self._lines[view.seat])

    def _follows(self, last: GameView[Any], view: GameView[Any]) -> bool:
        """Whether a view can be of the same game as the seat's last one."""
        # Asked twice in one turn, a bot keeps what it was told, but forgets a move never made.
        is_later = last.turn < view.turn or (self._is_told and last.turn == view.turn)
        return is_later and last.game == view.game

    def played(self, view: GameView[Any], line: str) -> None:
        """Note the bot's own move, unless its events will."""
        if not self._is_told:
            self._lines[view.seat].append(line)


def _shown_since(last: Any, view: GameView[Any]) -> Iterator[Event]:
    """What a view shows to have happened since the seat's `last`, which is `None` at first."""
    if isinstance(view, couple.View):
        if view.last_round and not (last and last.last_round == view.last_round):
            yield couple.Picked(view.last_round)
    elif isinstance(view, koop.View):
        yield from _koop_since(last, view)


def _koop_since(last: koop.View | None, view: koop.View) -> Iterator[koop.Event]:
    """Rounds that were inspected, Compromises, Bags and this round's hints and partner's cards."""
    verdicts = view.verdicts[len(last.verdicts) if last else 0 :]
    earlier = [verdict for verdict in verdicts if verdict.round < view.round]
    yield from map(koop.Inspected, earlier)
    yield from map(koop.Compromised, view.compromises[len(last.compromises) if last else 0 :])
    for seat, baggage in enumerate(view.baggage):
        for language in baggage[len(last.baggage[seat]) if last else 0 :]:
            yield koop.BagTaken(seat, language)
    if not last or last.round != view.round:
        last = None
        yield koop.RoundStarted(view.round)
    for step in range(1, view.step + 1):
        hints = [hint for hint in view.hints if not (last and hint in last.hints)]
        yield from [koop.Hinted(hint) for hint in hints if hint.step == step]
        if (
            view.left is not None
            and (builder := koop_internal.builder(view.left, step)) != view.seat
        ):
            cards = {card.cell: card for card in view.dealt if card.step == step}
            for cell, tile in view.build.items():
                if (card := cards.get(cell)) and not (last and cell in last.build):
                    rotation = [card.tile.rotated(k) for k in range(6)].index(tile)
                    yield koop.Placed(builder, card.slot, cell, rotation, tile)
    yield from map(koop.Inspected, verdicts[len(earlier) :])
