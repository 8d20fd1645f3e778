"""A KÖ-ØP baseline that looks one move ahead."""

from functools import lru_cache

from cardcomic import koop
from cardcomic.bots._bot import moves
from cardcomic.bots._dice import dice
from cardcomic.hexgrid import KEY, ORIGIN, FaultKind, Hex, Tile, faults

_STEPS = ORIGIN.neighbors()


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
        if view.phase is koop.Phase.BUILD:
            best = _placements(view) or _keys(view) or [koop.EndStep(view.seat)]
        else:
            likings = [_liking(view, move) for move in legal]
            most = max(likings)
            best = [move for move, liking in zip(legal, likings, strict=True) if liking == most]
        return self._dice.choice(best)


def _liking(view: koop.View, move: koop.Action) -> float:
    match move:
        case koop.KeepNeed(card=card) | koop.KeepPage(card=card):
            (kept,) = [choice for choice in view.choices if choice.id == card]
            if isinstance(kept, koop.Need):
                return -sum(view.hardship.needed(kept).values())
            quarrel = any(e.language and view.dials[e.language] < -e.amount for e in kept.effects)
            return -1 if quarrel else kept.meatballs - len(kept.cells) / 100
        case koop.Compromise(language=language):
            if language in view.cannot_pay:
                return -1000 + view.dials[language]
            return view.dials[language] - view.needed[language]
        case koop.TakeBag(language=language):
            if view.phase is koop.Phase.COMPROMISE:
                must = len(view.cannot_pay) == len(koop.Language)
                return view.dials[language] if must else -2000
            short = [lack for lack in koop.Language if view.dials[lack] < view.needed[lack]]
            last_one = short == [language] and view.needed[language] == view.dials[language] + 1
            return 1 if view.round == 3 and last_one and view.baggage_worth > -2 else -1
        case koop.PlaceKey():
            return -1
    return 0


def _placements(view: koop.View) -> list[koop.Action]:
    """The best of the placements that leave their card able to stand."""
    tiles = [card and card.tile for card in view.hand]
    exact = view.rules.connections == "exact"
    # An empty cell may yet take any card, and so constrains as little as a Key.
    table = {(cell.q, cell.r): view.build.get(cell, KEY).borders for cell in view.shape}
    best: list[koop.Action] = []
    most, cell, facing = (0, 0), None, None
    for move in view.legal_actions():
        if not isinstance(move, koop.Place) or not (tile := tiles[move.slot]):
            continue
        if move.cell is not cell:
            cell, facing = move.cell, _facing(table, move.cell)
        if facing and (links := _links(tile.rotated(move.rotation), facing, exact)) is not None:
            liking = (tile.connections, links)
            if liking > most:
                best, most = [], liking
            if liking == most:
                best.append(move)
    return best


def _facing(table: dict[tuple[int, int], str], cell: Hex) -> str | None:
    """The six borders that face a cell of the shape, with a space for the outside."""
    if (cell.q, cell.r) not in table:
        return None
    around = [table.get((cell.q + step.q, cell.r + step.r), " " * 6) for step in _STEPS]
    return "".join([borders[way - 3] for way, borders in enumerate(around)])


@lru_cache(maxsize=16384)
def _links(tile: Tile, facing: str, exact: bool) -> int | None:
    """How many pegs and sockets a tile offers to empty cells; `None` if it cannot stand."""
    build = {ORIGIN: tile}
    for step, border in zip(_STEPS, facing, strict=True):
        if border != " ":
            build[step] = Tile(border * 6, 0)
    for fault in faults(build, build, exact=exact):
        across = fault.kind is FaultKind.CLASH and fault.cell.neighbor(fault.direction or 0)
        if ORIGIN in (fault.cell, across):
            return None
    return sum([ours != "." and its == "*" for ours, its in zip(tile.borders, facing, strict=True)])


def _keys(view: koop.View) -> list[koop.Action]:
    """Keys for the last holes, if there are enough and the Compromises can surely be paid."""
    holes = [cell for cell in view.shape if cell not in view.build]
    if view.step < 4 or len(holes) > view.keys:
        return []
    owed = len(holes) + sum([tile.is_key for tile in view.build.values()])
    # Every card bears a symbol. At worst two dials pay for each Compromise before the last, and
    # four are left just short of a payment.
    symbols = sum(view.dials.values()) + len(view.shape) - owed
    if symbols < view.compromise_cost * (2 * owed - 1) + 4 * (view.compromise_cost - 1):
        return []
    return [m for m in view.legal_actions() if isinstance(m, koop.PlaceKey) and m.cell in holes]
