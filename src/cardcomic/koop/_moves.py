"""Every move, built once. Finding one again to list it is much cheaper than building it.

Each table is indexed by seat. Which of the moves are legal is for the chapters to say.
"""

from functools import partial
from typing import Final

from cardcomic._memo import Memo
from cardcomic.core._seats import prebuilt
from cardcomic.hexgrid import Hex, Moves
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.languages import LANGUAGES
from cardcomic.koop._rules import SEATS, SLOTS

_FLIPS: Final = Memo[tuple[int, int, int], act.FlipHint](
    lambda key: act.FlipHint(key[0], Hex(key[1], key[2])), 512
)


def flip(seat: int, cell: Hex) -> act.FlipHint:
    return _FLIPS[seat, cell.q, cell.r]


def _keys(seat: int) -> Moves[act.PlaceKey]:
    return Moves(lambda cell, _: act.PlaceKey(seat, cell))


KEEP_NEED: Final = prebuilt(act.KeepNeed)
KEEP_PAGE: Final = prebuilt(act.KeepPage)
ARRANGEMENTS: Final = [tuple([act.ChooseLeft(seat, left) for left in SEATS]) for seat in SEATS]
POINTS: Final = [[act.PointHint(seat, slot) for slot in range(SLOTS)] for seat in SEATS]
COUNTS: Final = [[act.CountHint(seat, language) for language in LANGUAGES] for seat in SEATS]
PLACEMENTS: Final = [
    [Moves(partial(act.Place, seat, slot)) for slot in range(SLOTS)] for seat in SEATS
]
KEY_PLACEMENTS: Final = [_keys(seat) for seat in SEATS]
END_STEP: Final = [act.EndStep(seat) for seat in SEATS]
PICKS: Final = [{dial: act.Compromise(seat, dial) for dial in LANGUAGES} for seat in SEATS]
TAKE_BAG: Final = [tuple([act.TakeBag(seat, dial) for dial in LANGUAGES]) for seat in SEATS]
READY: Final = [act.Ready(seat) for seat in SEATS]
