"""A game set up at a chosen moment."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, SupportsIndex, TypeVar

from cardcomic._numbers import whole
from cardcomic.core._errors import SetupError, quoted
from cardcomic.hexgrid import KEY, ORIGIN, FaultKind, Hex, Shape, Tile, solve
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._cards.cards import Hardship, HexCard, Need, Page, furniture, named
from cardcomic.koop._cards.languages import LANGUAGES, Back, Language, Tally
from cardcomic.koop._cards.limits import most
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.heart_to_heart import heart_to_heart
from cardcomic.koop._chapters.pages import communication_cards
from cardcomic.koop._chapters.satisfaction import inspect
from cardcomic.koop._chapters.scoring import Ledger
from cardcomic.koop._chapters.setup import new_game
from cardcomic.koop._knowledge import HAND, DealtCard
from cardcomic.koop._result import inspected
from cardcomic.koop._rules import (
    CARDS,
    OFFER,
    ROUNDS,
    SEATS,
    SLOTS,
    STEPS,
    Phase,
    Rules,
    builder,
    chooser,
    hinter,
)
from cardcomic.koop._sampling import offers
from cardcomic.koop._state import State, Table, offer_index

C = TypeVar("C", Need, Page, Hardship)

# The front of a hex card, and its back if that was given.
_Face = tuple[Tile, Back | None]

_ORDER: Final = list(Phase)
_LARGEST: Final = 999
# How many cards of a big pack are tried, when pages or a build are left to the seed.
_TRIED: Final = 20


def position(
    players: SupportsIndex | Sequence[str] = 2,
    *,
    seed: int | str | None = None,
    pack: Pack | None = None,
    rules: Rules | None = None,
    shuffle: bool = True,
    round: SupportsIndex | None = None,
    step: SupportsIndex | None = None,
    phase: Phase | str | None = None,
    hardship: Hardship | str | None = None,
    needs: Sequence[Need | str | None] | Mapping[int, Need | str] | None = None,
    pages: Sequence[Page | str | None] | Mapping[int, Page | str] | None = None,
    left: SupportsIndex | None = None,
    build: Mapping[Hex, Tile | HexCard] | None = None,
    hand: Sequence[Tile | HexCard | DealtCard | None] | None = None,
    dials: Mapping[Language, int] | Mapping[str, int] | None = None,
    keys: SupportsIndex | None = None,
    bags: SupportsIndex | None = None,
    meatballs: SupportsIndex | None = None,
) -> State:
    """A game at a chosen moment, with no earlier hints or rounds.

    Cards that are left out are dealt from `seed`. Dials, Keys, Bags and Meatballs that are left
    out are what the Hardship and this round's table make them. Every card must be in the pack.

    Args:
        players: As for `new_game`.
        seed: As for `new_game`.
        pack: As for `new_game`.
        rules: As for `new_game`.
        shuffle: As for `new_game`.
        round: 1 to 3; by default 1, or 3 if the game is over.
        step: 1 to 4; by default, the first that leaves room for the build and the hand.
        phase: By default `build` if there is a build or a hand, and otherwise the first that
            fits. `over` is just after the Heart to Heart, which spends the `dials`.
        hardship: The card, its id or its name.
        needs: By seat, the card or its id. In the `needs` phase, a seat without one is awaited.
        pages: By seat, the card, its id or its name. Likewise in the `pages` phase.
        left: The seat whose page is on the left.
        build: The pieces on the table, already turned. A `HexCard` fixes a card's back too. By
            default there are none; in the `compromise` phase, furniture that stands with a Key.
        hand: The builder's cards by slot, not turned. `None` is a slot whose card is in the build.
        dials: A language that is not named is at 0.
        keys: How many are left in the supply.
        bags: How many are left in the supply.
        meatballs: What pages and Baggage have earned so far.

    Raises:
        SetupError: For a bad value, or for two that contradict each other; it names both.
    """
    state = new_game(players, seed=seed, pack=pack, rules=rules, shuffle=shuffle)
    table, rules = state._round.table, state.rules
    round = _number("round", round, 1, ROUNDS)
    step = _number("step", step, 1, STEPS)
    left = _number("left", left, 0, len(SEATS) - 1)
    kept_needs = _by_seat("needs", needs, Need, table.pack.needs)
    kept_pages = _by_seat("pages", pages, Page, table.pack.pages)
    pieces, held = _pieces(build), _held(hand)
    phase = _phase(phase, round, step, kept_needs, kept_pages, left, pieces, held)
    round = round or (ROUNDS if phase is Phase.OVER else 1)
    keys, bags = _number("keys", keys, 0, _LARGEST), _number("bags", bags, 0, _LARGEST)
    # A build that is left to the seed has a Key if a Compromise is owed.
    laid = sum([tile.is_key for tile, _ in pieces.values()]) if pieces else phase == "compromise"
    table = table.changed(hardship=_hardship(table, hardship, (keys or 0) + laid, bags or 0))

    if _reached(phase, Phase.HINT):
        kept_pages, left = _arranged(table, rules, phase, kept_pages, left, pieces)
    table = table.changed(
        needs=offers(
            table.pack.needs, {OFFER * s: kept_needs[s] for s in SEATS}, table.chance, "needs"
        ),
        pages=offers(
            table.pack.pages,
            {offer_index(round, seat): kept_pages[seat] for seat in SEATS},
            table.chance,
            "pages",
        ),
    )
    if _reached(phase, Phase.PAGES):
        kept_needs = tuple([table.need_offer(seat)[0] for seat in SEATS])
    if _reached(phase, Phase.ARRANGE):
        kept_pages = tuple([table.page_offer(round, seat)[0] for seat in SEATS])
    round_ = state._round.changed(
        table=table, number=round, needs=kept_needs, pages=kept_pages, left=left
    )
    opening = Ledger.opening(table.hardship, table.pack.baggage, rules)
    # A loss that the dials could not bear has not happened, since the game goes on.
    ledger = opening.show(round_.shown).changed(argued=False)
    choosing = kept_needs if phase is Phase.NEEDS else kept_pages
    to_move = tuple([seat for seat in SEATS if not choosing[seat]]) or (chooser(round),)
    state = state._changed(round=round_, ledger=ledger, phase=phase, to_move=to_move)

    if left is not None:
        state = _assembled(state, left, step, pieces, held)
    _check_supply(state, keys, bags, int(laid))
    ledger = _counted(state._ledger, dials, keys, bags, meatballs)
    # With nothing set but Needs and the Hardship, this is a game like any other.
    is_fresh = phase is Phase.NEEDS and ledger == opening.changed(head_start=0)
    state = state._changed(ledger=opening if is_fresh else ledger)
    return (heart_to_heart(state) if phase is Phase.OVER else state)._changed(turn=0)


# Reading the arguments


def _number(name: str, value: Any, least: int, most: int) -> int | None:
    number = whole(value)
    if value is not None and (type(number) is not int or not least <= number <= most):
        raise SetupError(f"{name} is a whole number from {least} to {most}, not {quoted(number)}.")
    return number


def _card(name: str, value: object, kind: type[C], deck: Sequence[C]) -> C:
    if not isinstance(value, str | kind):
        raise SetupError(f"{name} is a koop.{kind.__name__} or its id, not {quoted(value)}.")
    if card := named(value, deck):
        return card
    what = quoted(value) if isinstance(value, str) else f"the card {quoted(value.id)}"
    raise SetupError(f"{name} is {what}, but the pack has no such {kind.__name__}.")


def _by_seat(name: str, given: object, kind: type[C], deck: Sequence[C]) -> tuple[C | None, ...]:
    if isinstance(given, Mapping) and all(
        _number(f"A seat in {name}", s, 0, 1) in SEATS for s in given
    ):
        given = [given.get(seat) for seat in SEATS]
    values = () if given is None else given
    if isinstance(values, str) or not isinstance(values, Sequence):
        raise SetupError(f"{name} is a list with an entry for each seat, not {quoted(values)}.")
    values = values or [None] * len(SEATS)
    if len(values) != len(SEATS):
        raise SetupError(f"{name} has an entry for each of the 2 seats, not {len(values)}.")
    first, second = [
        None if value is None else _card(f"{name}[{seat}]", value, kind, deck)
        for seat, value in enumerate(values)
    ]
    if first and first == second:
        raise SetupError(f"{name}[0] and {name}[1] are the same card, {quoted(first.id)}.")
    return first, second


def _hardship(table: Table, given: object, keys: int, bags: int) -> Hardship:
    """The one that was given; or the first dealt that leaves so many Keys and Bags, if any does."""
    if given is not None:
        return _card("hardship", given, Hardship, table.pack.hardships)

    def allowed(hardship: Hardship) -> tuple[int, int]:
        box = most(table.pack, hardship)
        return min(box.keys, keys), min(box.bags, bags)

    dealt = table.chance.deal(table.pack.hardships, b"hardships", _TRIED)
    return max(dealt, key=allowed) if keys or bags else table.hardship


def _face(name: str, card: object) -> _Face:
    if isinstance(card, HexCard):
        return card.front, card.back
    if isinstance(card, DealtCard):
        return _face(name, card.tile)[0], card.back
    if isinstance(card, Tile):
        return card, None
    raise SetupError(f"{name} is a Tile or a HexCard, not {quoted(card)}.")


def _pieces(build: object) -> dict[Hex, _Face]:
    """K11: the pieces in an order in which they could have been laid."""
    if not isinstance(build, Mapping | None):
        raise SetupError(f"build maps each Hex to a Tile, and cannot be {quoted(build)}.")
    waiting = {}
    for cell, piece in (build or {}).items():
        if not isinstance(cell, Hex) or not all(type(n) is int for n in (cell.q, cell.r)):
            raise SetupError(f"A cell of build is a Hex of two whole numbers, not {quoted(cell)}.")
        if max(abs(cell.q), abs(cell.r)) > _LARGEST:
            raise SetupError(f"build has a piece more than {_LARGEST} cells from the grey hex.")
        waiting[Hex(cell.q, cell.r)] = _face(f"build[{cell}]", piece)
    if waiting and ORIGIN not in waiting:
        raise SetupError(f"build has pieces, but none on {ORIGIN}, where the first one goes.")
    pieces, reached = {}, {ORIGIN}
    while waiting:
        cell = next((cell for cell in waiting if cell in reached), None)
        if cell is None:
            raise SetupError(f"build[{next(iter(waiting))}] is not joined to build[{ORIGIN}].")
        pieces[cell] = waiting.pop(cell)
        reached.update(cell.neighbors())
    return pieces


def _held(hand: object) -> list[_Face | None]:
    if isinstance(hand, str) or not isinstance(hand, Sequence | None):
        raise SetupError(f"hand is a list of cards, not {quoted(hand)}.")
    if hand and len(hand) > SLOTS:
        raise SetupError(f"hand has {len(hand)} cards, but a step deals {SLOTS}.")
    return [
        None if card is None else _face(f"hand[{slot}]", card)
        for slot, card in enumerate(hand or ())
    ]


def _reached(phase: Phase, other: Phase) -> bool:
    return _ORDER.index(phase) >= _ORDER.index(other)


def _phase(
    given: object,
    round: int | None,
    step: int | None,
    needs: Sequence[Need | None],
    pages: Sequence[Page | None],
    left: int | None,
    pieces: Mapping[Hex, _Face],
    held: Sequence[_Face | None],
) -> Phase:
    """The phase that was asked for, or that the other arguments suggest."""
    # Each fact that rules out the early phases, with the first phase that allows it.
    facts = [
        (round and round > 1, f"round is {round}", Phase.PAGES),
        (all(needs), "needs says that both seats have kept one", Phase.PAGES),
        (any(pages), "pages says that a page has been kept", Phase.PAGES),
        (all(pages), "pages says that both seats have kept one", Phase.ARRANGE),
        (left is not None, f"left is {left}", Phase.HINT),
        (step and step > 1, f"step is {step}", Phase.HINT),
        (pieces, "build has pieces", Phase.HINT),
        (any(held), "hand has cards", Phase.HINT),
    ]
    if given is None:
        if pieces or held:
            return Phase.BUILD
        earliest = [first for holds, _, first in facts if holds]
        return max([Phase.HINT if step else Phase.NEEDS, *earliest], key=_ORDER.index)
    if not isinstance(given, str) or given not in _ORDER:
        raise SetupError(f"phase is one of {', '.join(Phase)}, not {quoted(given)}.")
    phase, clash = Phase(given), None
    for holds, fact, first in facts:
        if holds and not _reached(phase, first):
            clash = clash or f"{fact}, which takes the {first} phase or a later one"
    if phase is Phase.HINT and None in held:
        clash = "hand has a played slot, and no card is played before the hint"
    if _reached(phase, Phase.COMPROMISE) and any(held):
        clash = "hand has cards, and nobody holds any after Assembly"
    if _reached(phase, Phase.COMPROMISE) and step not in (None, STEPS):
        clash = f"step is {step}, and Assembly ends with step {STEPS}"
    if phase is Phase.OVER and round not in (None, ROUNDS):
        clash = f"round is {round}, and the Heart to Heart follows round {ROUNDS}"
    if clash:
        raise SetupError(f"phase is '{phase}', but {clash}.")
    return phase


# The furniture


def _arranged(
    table: Table,
    rules: Rules,
    phase: Phase,
    kept: Sequence[Page | None],
    left: int | None,
    pieces: Mapping[Hex, _Face],
) -> tuple[tuple[Page, ...], int]:
    """Both pages, and whose is left. Those that are left to the seed suit the build if any do."""
    deck = [
        page for page in table.chance.deal(table.pack.pages, b"pages", _TRIED) if page not in kept
    ]
    sides = table.chance.deal(SEATS, b"left", len(SEATS)) if left is None else (left,)
    tried = [
        ((first, second), side)
        for first in ([kept[0]] if kept[0] else deck)
        for second in ([kept[1]] if kept[1] else deck)
        for side in sides
        if first is not second
    ]
    build = {cell: tile for cell, (tile, _) in pieces.items()}

    def trouble(pages: tuple[Page, ...], left: int) -> tuple[bool, ...]:
        shape = furniture(pages[left], pages[1 - left])
        kinds = [fault.kind for fault in inspected(shape, build, rules)]
        unfinished = bool(build) and _reached(phase, Phase.COMPROMISE) and bool(kinds)
        return FaultKind.OUTSIDE in kinds, unfinished, not shape.is_connected

    untroubled = (option for option in tried if not any(trouble(*option)))
    return next(untroubled, None) or min(tried, key=lambda option: trouble(*option))


def _assembled(
    state: State,
    left: int,
    step: int | None,
    pieces: Mapping[Hex, _Face],
    held: list[_Face | None],
) -> State:
    """The state with the round's cards dealt and the build laid; if it is due, inspected too."""
    round_, phase, pages = state._round, state.phase, state._round.shown
    shape, deck = furniture(pages[left], pages[1 - left]), _Deck(round_.table, round_.number)
    if phase is Phase.COMPROMISE and not pieces:
        pieces = _standing(shape, deck.fronts, state.rules)
    board = Board.of(shape, [(cell, _own_tile(tile)) for cell, (tile, _) in pieces.items()])
    _check_build(board, pages, left, phase, state.rules)

    cells = [cell for cell, tile in board.pieces if not tile.is_key]
    if _reached(phase, Phase.COMPROMISE):
        step, held = STEPS, []
    step, laid = _laid(cells, phase, step, held)
    wanted = {card: (f"build[{cell}]", pieces[cell]) for card, cell in laid.items()}
    for slot, face in enumerate(held):
        if face:
            wanted[HAND[step][slot]] = f"hand[{slot}]", face
    fronts, backs = deck.deal(wanted, turned=laid)

    ledger = state._ledger
    state = state._changed(
        round=round_.changed(fronts=fronts, backs=backs),
        # Any Keys beyond these came from the pages of earlier rounds.
        ledger=ledger.changed(keys=max(ledger.keys, board.keys)).use_keys(board.keys),
        step=step,
        board=board,
        spots=tuple([laid.get(card) for card in range(CARDS)]),
        to_move=((hinter if phase is Phase.HINT else builder)(left, step),),
    )
    if not _reached(phase, Phase.COMPROMISE):
        return state
    state = inspect(state)
    if phase is Phase.COMPROMISE:
        return state
    return state._changed(ledger=state._ledger.changed(owed=0), phase=Phase.SATISFACTION)


def _own_tile(tile: Tile) -> Tile:
    """The library's object for a tile, not the caller's."""
    return KEY if tile.is_key else tile.rotated(0)


def _standing(shape: Shape, fronts: Sequence[Tile], rules: Rules) -> dict[Hex, _Face]:
    """Furniture that stands with at least one Key, and no more than it needs."""
    if not shape.is_connected:
        raise SetupError("phase is 'compromise', but the pages make a shape that cannot stand.")
    tiles = fronts[: _TRIED if len(shape) <= CARDS else CARDS]
    plan = solve(shape, tiles, keys=len(shape), exact=rules.connections == "exact") or {}
    build = {cell: placement.tile for cell, placement in plan.items()}
    if KEY not in build.values():
        # A Key gives its neighbours all that the card in its place did.
        build[max(build)] = KEY
    return _pieces(build)


def _check_build(
    board: Board, pages: Sequence[Page], left: int, phase: Phase, rules: Rules
) -> None:
    faults = inspected(board.shape, board.build, rules)
    names = f"pages {quoted(pages[0].id)} and {quoted(pages[1].id)} with left={left}"
    for fault in faults if rules.placement == "guided" else ():  # K12
        if fault.kind is FaultKind.OUTSIDE:
            raise SetupError(f"build[{fault.cell}] is outside the shape of {names}.")
        if fault.direction is not None:
            raise SetupError(
                f"build[{fault.cell}] clashes with build[{fault.cell.neighbor(fault.direction)}], "
                "which rules with placement='guided' refuse."
            )
    if phase is Phase.COMPROMISE and not board.keys:
        raise SetupError("phase is 'compromise', but build has no Key to pay for.")
    if phase is Phase.COMPROMISE and faults:
        raise SetupError(
            f"phase is 'compromise', but build does not stand for {names}: its first fault is "
            f"'{faults[0].kind}', on {faults[0].cell}."
        )


def _laid(
    cells: Sequence[Hex], phase: Phase, step: int | None, held: Sequence[_Face | None]
) -> tuple[int, dict[int, Hex]]:
    """The step, and which of the round's cards lies on each cell."""
    played = [slot for slot, face in enumerate(held) if face is None]
    if len(played) > len(cells):
        raise SetupError(f"hand has {len(played)} played slots, but build has {len(cells)} cards.")
    earlier = len(cells) - len(played)
    step = step or min((earlier + SLOTS - 1) // SLOTS + 1, STEPS)
    # Cards that the earlier steps have no room for come from slots that were left out of the hand.
    unnamed = [] if phase is Phase.HINT else list(range(len(held), SLOTS))
    cards = [*range(HAND[step][0]), *[HAND[step][slot] for slot in unnamed]]
    if earlier > len(cards):
        raise SetupError(
            f"build has {len(cells)} cards, but at step {step}, in the {phase} phase and with "
            f"this hand, at most {len(cards) + len(played)} can have been laid."
        )
    cards = sorted([*cards[:earlier], *[HAND[step][slot] for slot in played]])
    return step, dict(zip(cards, cells, strict=True))


class _Deck:
    """A round's reshuffled deck, from which named cards are taken before the rest is dealt."""

    def __init__(self, table: Table, round_number: int) -> None:
        fronts, backs = communication_cards(table, round_number, len(table.pack.hexes))
        self.fronts, self._backs = list(fronts), list(backs)
        self._fixed = table.pack.pairing == "fixed"

    def deal(
        self, wanted: Mapping[int, tuple[str, _Face]], turned: Iterable[int]
    ) -> tuple[tuple[Tile, ...], tuple[Back, ...]]:
        """The round's twelve. `wanted` has the name and the face of those that were given."""
        lying, fronts, backs = set(turned), {}, {}
        # The most particular come first, so that no other takes the only card that suits them.
        for card in sorted(wanted, key=lambda n: (self._fixed and not wanted[n][1][1], n in lying)):
            name, (tile, back) = wanted[card]
            places = list(self._places(tile, card in lying))
            if not places:
                raise SetupError(self._lacking(name, tile, wanted))
            place = places[0]
            if back:
                among = places if self._fixed else range(len(self._backs))
                bearers = [n for n in among if sorted(self._backs[n]) == sorted(back)]
                if not bearers:
                    side = "such card with that back" if self._fixed else "such back"
                    raise SetupError(
                        f"{name} has {' and '.join(back)} on its back, but the pack has no "
                        f"{side} left."
                    )
                place = bearers[0] if self._fixed else place
                backs[card] = self._backs.pop(bearers[0])
            elif self._fixed:
                backs[card] = self._backs.pop(place)
            fronts[card] = self.fronts.pop(place)
        more_fronts, more_backs = iter(self.fronts), iter(self._backs)
        return (
            tuple([fronts.get(card) or next(more_fronts) for card in range(CARDS)]),
            tuple([backs.get(card) or next(more_backs) for card in range(CARDS)]),
        )

    def _places(self, tile: Tile, any_rotation: bool) -> Iterator[int]:
        turns = set(map(tile.rotated, range(6))) if any_rotation else {tile}
        return (place for place, front in enumerate(self.fronts) if front in turns)

    def _lacking(self, name: str, tile: Tile, wanted: Mapping[int, tuple[str, _Face]]) -> str:
        if tile.is_key:
            return f"{name} is a Key, but a hand holds only cards: Keys are counted in keys."
        for place in self._places(tile, any_rotation=True):
            return f"{name} is {tile}, but the pack has that card as {self.fronts[place]}."
        turns = set(map(tile.rotated, range(6)))
        alike = [other for other, (front, _) in wanted.values() if front in turns and other != name]
        if alike:
            return f"{name} is {tile}, as is {' and '.join(alike)}, but the pack has too few."
        return f"{name} is {tile}, but the pack has no such card."


# The score


def _check_supply(state: State, keys: int | None, bags: int | None, laid: int) -> None:
    """K1: there are no more Keys and Bags than the Hardship and the pack's pages can give."""
    hardship = state._round.table.hardship
    box = most(state.pack, hardship)
    limit = f"but with hardship {quoted(hardship.name)} the pack gives at most"
    if bags and bags > box.bags:
        raise SetupError(f"bags is {bags}, {limit} {box.bags}.")
    if keys and keys > box.keys:
        raise SetupError(f"keys is {keys}, {limit} {box.keys}.")
    # K15: the Keys of furniture that fell are back in the supply.
    fell = not all(verdict.stands for verdict in state._ledger.verdicts)
    if laid + (0 if fell else keys or 0) > box.keys:
        in_supply = f"keys is {keys} and " if keys else ""
        raise SetupError(
            f"{in_supply}build in phase '{state.phase}' has {laid} of the Keys, "
            f"{limit} {box.keys} in all."
        )


def _counted(
    ledger: Ledger, dials: object, keys: int | None, bags: int | None, meatballs: object
) -> Ledger:
    """The ledger with the numbers that were given in place of its own."""
    changes: dict[str, object] = {
        "keys": ledger.keys if keys is None else keys,
        "bags": ledger.bags if bags is None else bags,
    }
    if dials is not None:
        changes["dials"] = _tally(dials)
    total = _number("meatballs", meatballs, -_LARGEST, _LARGEST)
    head_start = 0 if total is None else total - sum(ledger.earned())
    return ledger.changed(head_start=head_start, **changes)


def _tally(dials: object) -> Tally:
    if not isinstance(dials, Mapping):
        raise SetupError(f"dials maps languages to numbers, and cannot be {quoted(dials)}.")
    for key in dials:
        if key not in LANGUAGES:
            raise SetupError(f"dials names {quoted(key)}, not one of {', '.join(LANGUAGES)}.")
    return Tally(
        *[_number(f"dials[{dial}]", dials.get(dial), 0, _LARGEST) or 0 for dial in LANGUAGES]
    )
