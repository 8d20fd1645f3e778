"""Every move, built once. Finding one again to list it is much cheaper than building it.

Each table is indexed by seat. Which of the moves are legal is for the chapters to say.
"""

from functools import partial
from typing import Any, Final

from cardcomic._memo import Memo
from cardcomic.core._seats import prebuilt
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.hexgrid._internal import Moves, Point
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.languages import LANGUAGES
from cardcomic.koop._knowledge import HAND
from cardcomic.koop._rules import SEATS, SLOTS


def _flips(seat: int) -> Memo[Point, act.FlipHint]:
    return Memo(lambda point: act.FlipHint(seat, Hex(*point)), 256)


def _placements(seat: int) -> dict[int, list[tuple[int, Moves[act.Place]]]]:
    by_slot = [Moves(partial(act.Place, seat, slot)) for slot in range(SLOTS)]
    return {step: list(zip(cards, by_slot, strict=True)) for step, cards in HAND.items()}


def _keys(seat: int) -> list[tuple[Tile, Moves[Any]]]:
    return [(KEY, Moves(lambda cell, _: act.PlaceKey(seat, cell)))]


KEEP_NEED: Final = prebuilt(act.KeepNeed)
KEEP_PAGE: Final = prebuilt(act.KeepPage)
ARRANGEMENTS: Final = [tuple([act.ChooseLeft(seat, left) for left in SEATS]) for seat in SEATS]
POINTS: Final = [[act.PointHint(seat, slot) for slot in range(SLOTS)] for seat in SEATS]
COUNTS: Final = [[act.CountHint(seat, language) for language in LANGUAGES] for seat in SEATS]
FLIPS: Final = [_flips(seat) for seat in SEATS]
# By seat and step, each card of the hand with its moves.
PLACEMENTS: Final = [_placements(seat) for seat in SEATS]
# The Key with its moves, as a list to add to a hand.
KEY_PLACEMENTS: Final = [_keys(seat) for seat in SEATS]
END_STEP: Final = [act.EndStep(seat) for seat in SEATS]
PICKS: Final = [{dial: act.Compromise(seat, dial) for dial in LANGUAGES} for seat in SEATS]
TAKE_BAG: Final = [tuple([act.TakeBag(seat, dial) for dial in LANGUAGES]) for seat in SEATS]
READY: Final = [(act.Ready(seat),) for seat in SEATS]
