"""An awaited seat's moves, from its hand and the cards on offer: things that its view has too.

Listing is half of what a bot asks of the game, so actions are built once and then looked up.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import Final

from cardcomic.core._seats import prebuilt
from cardcomic.couple._actions import Action, ChooseResponse, Pick, Redraw, Submit
from cardcomic.couple._piles import Ids
from cardcomic.couple._rules import Phase

_Lister = Callable[[int, Ids, Ids], tuple[Action, ...]]


def _one_per_card(kind: Callable[[int, str], Action], *, from_hand: bool) -> _Lister:
    actions = prebuilt(kind)

    def moves(seat: int, hand: Ids, choices: Ids) -> tuple[Action, ...]:
        cards = hand if from_hand else choices
        found = itemgetter(*cards)(actions[seat])
        return found if len(cards) > 1 else (found,)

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
