"""An awaited seat's moves, from its hand and the cards on offer: things that its view has too.

Listing is half of what a bot asks of the game, so actions are built once and then looked up.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import Final

from cardcomic.couple._actions import Action, ChooseResponse, Pick, Redraw, Submit
from cardcomic.couple._piles import Ids
from cardcomic.couple._rules import Phase

# The most that actions are kept for.
_MOST_CARDS: Final = 4096
_MOST_SEATS: Final = 16

_Lister = Callable[[int, Ids, Ids], tuple[Action, ...]]


def _one_per_card(kind: Callable[[int, str], Action], *, from_hand: bool) -> _Lister:
    built: defaultdict[int, dict[str, Action]] = defaultdict(dict)  # by seat and card

    def moves(seat: int, hand: Ids, choices: Ids) -> tuple[Action, ...]:
        cards = hand if from_hand else choices
        try:
            found = itemgetter(*cards)(built[seat])
        except KeyError:
            return build(seat, cards)
        return found if len(cards) > 1 else (found,)

    def build(seat: int, cards: Ids) -> tuple[Action, ...]:
        if len(built[seat]) > _MOST_CARDS or len(built) > _MOST_SEATS:
            built.clear()
        known = built[seat]
        return tuple([known.get(id) or known.setdefault(id, kind(seat, id)) for id in cards])

    return moves


@lru_cache(maxsize=64)
def _every_subset(seat: int, hand: Ids, choices: Ids) -> tuple[Action, ...]:
    keep_all = Redraw(seat)
    return tuple(
        [
            keep_all._changed(cards=tuple(sorted(cards)))
            for size in range(len(hand) + 1)
            for cards in combinations(hand, size)
        ]
    )


MOVES: Final[dict[Phase, _Lister]] = {
    Phase.RESPONSE: _one_per_card(ChooseResponse, from_hand=False),
    Phase.SUBMIT: _one_per_card(Submit, from_hand=True),
    Phase.PICK: _one_per_card(Pick, from_hand=False),
    Phase.REDRAW: _every_subset,
}
