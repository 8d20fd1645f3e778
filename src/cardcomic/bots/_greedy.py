"""A KÖ-ØP baseline that looks one move ahead."""

from collections.abc import Callable, Sequence
from typing import Final

from cardcomic import koop
from cardcomic.bots._bot import dice, moves, surely_paid
from cardcomic.hexgrid import Hex
from cardcomic.hexgrid._internal import Board, pieces_of, standing_places
from cardcomic.koop import Phase
from cardcomic.koop._internal import (
    LANGUAGES,
    NEED_MEATBALLS,
    NOTHING,
    ROUNDS,
    STEPS,
    apply_effects,
)

Moves = Sequence[koop.Action]


class GreedyBuilder:
    """Plays KÖ-ØP by laying every card that can stand, the most awkward first.

    It keeps the smallest Need and the dearest page, and fills the last holes with Keys. Its hints
    are random, and it reads none.

    Args:
        seed: For its own dice, which choose between moves that it likes equally.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._dice = dice(seed)

    def choose(self, view: koop.View) -> koop.Action:
        """The move that looks best right now.

        Raises:
            CardcomicError: If the view is not of KÖ-ØP, or has no moves.
        """
        legal = moves(self, view, koop.View)
        if view.phase is Phase.BUILD and (placements := _placements(view)):
            return koop.Place(view.seat, *self._dice.choice(placements))
        return self._dice.choice(_BEST_MOVES[view.phase](view, legal))


def _best(legal: Moves, likings: Sequence[float]) -> Moves:
    most = max(likings)
    return [move for move, liking in zip(legal, likings, strict=True) if liking == most]


def _keep(view: koop.View, legal: Moves) -> Moves:
    return _best(legal, [_liking(view, card) for card in view.choices])


def _liking(view: koop.View, card: koop.Need | koop.Page) -> float:
    if isinstance(card, koop.Need):
        return -sum(view.hardship.needed(card).values())
    if card.effects and not apply_effects(card.effects, "dials", view.dials).covers(NOTHING):
        return -1
    return card.meatballs - len(card.cells) / 100


def _any_but_a_key(view: koop.View, legal: Moves) -> Moves:
    return [move for move in legal if type(move) is not koop.PlaceKey]


def _placements(view: koop.View) -> list[tuple[int, Hex, int]]:
    """The best (slot, cell, rotation) of those that leave their card able to stand.

    The highest X number counts first, then the most pegs and sockets on offer to later cards.
    """
    if not any(type(move) is koop.Place for move in view.legal_actions()):
        return []
    board, exact = Board.of(view.shape, pieces_of(view.build)), view.rules.connections == "exact"
    best: list[tuple[int, Hex, int]] = []
    most = 0, 0
    for slot, tile in enumerate(view._hand_tiles):
        if tile and tile.connections >= most[0]:
            for cell, rotation, offered in standing_places(board, tile, exact):
                if (liking := (tile.connections, offered)) > most:
                    best, most = [], liking
                if liking == most:
                    best.append((slot, cell, rotation))
    return best


def _key_or_end(view: koop.View, legal: Moves) -> Moves:
    return (view.step == STEPS and _last_keys(view, legal)) or [koop.EndStep(view.seat)]


def _last_keys(view: koop.View, legal: Moves) -> Moves:
    """Keys for the last holes, if there are enough and the Compromises can surely be paid."""
    board = Board.of(view.shape, pieces_of(view.build))
    if board.holes > view.keys or not surely_paid(view, board.holes + board.keys_laid):
        return []
    return [move for move in legal if type(move) is koop.PlaceKey and board.is_opening(move.cell)]


def _compromise(view: koop.View, legal: Moves) -> Moves:
    """The dial with most to spare; or a Bag for the highest, if none can pay."""
    poor, spare = view.cannot_pay, view.dials - view.needed
    bags = [move for move in legal if type(move) is koop.TakeBag]
    if len(poor) == len(LANGUAGES) and bags:
        return _best(bags, [view.dials[bag.language] for bag in bags])
    picks = [move for move in legal if type(move) is koop.Compromise]
    if able := [pick for pick in picks if pick.language not in poor]:
        return _best(able, [spare[pick.language] for pick in able])
    return _best(picks, [view.dials[pick.language] for pick in picks])


def _ready(view: koop.View, legal: Moves) -> Moves:
    """Ready, unless one last Bag would meet this seat's Need for less than that is worth."""
    if view.round == ROUNDS and NEED_MEATBALLS + view.baggage_worth > 0:
        short = [x for x, lack in (view.needed - view.dials).items() for _ in range(lack)]
        if len(short) == 1 and (bag := koop.TakeBag(view.seat, short[0])) in legal:
            return [bag]
    return [koop.Ready(view.seat)]


_BEST_MOVES: Final[dict[Phase, Callable[[koop.View, Moves], Moves]]] = {
    Phase.NEEDS: _keep,
    Phase.PAGES: _keep,
    Phase.ARRANGE: _any_but_a_key,
    Phase.HINT: _any_but_a_key,
    Phase.BUILD: _key_or_end,
    Phase.COMPROMISE: _compromise,
    Phase.SATISFACTION: _ready,
}
