"""A game set up at a chosen moment."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, SupportsIndex

from cardcomic._numbers import whole
from cardcomic.core._errors import SetupError, shown, worded
from cardcomic.hexgrid import KEY, ORIGIN, FaultKind, Hex, Shape, Tile, solve
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._cards.cards import C, Hardship, HexCard, Need, Page, RoundCard, named
from cardcomic.koop._cards.languages import LANGUAGES, Back, Language, Tally
from cardcomic.koop._cards.limits import most
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.heart_to_heart import earned, heart_to_heart
from cardcomic.koop._chapters.pages import communication_cards, shape_of, show
from cardcomic.koop._chapters.satisfaction import inspect
from cardcomic.koop._chapters.setup import new_game, set_up
from cardcomic.koop._checker import state_problems
from cardcomic.koop._knowledge import DealtCard
from cardcomic.koop._result import inspected
from cardcomic.koop._rules import (
    CARDS,
    HAND,
    NEITHER,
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
from cardcomic.koop._sampling import offer_index, offers
from cardcomic.koop._state import State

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
    The first five arguments are those of `new_game`.

    Args:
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
    game = new_game(players, seed=seed, pack=pack, rules=rules, shuffle=shuffle)
    round = _number("round", round, 1, ROUNDS)
    step = _number("step", step, 1, STEPS)
    left = _number("left", left, 0, len(SEATS) - 1)
    keys, bags = _number("keys", keys, 0, _LARGEST), _number("bags", bags, 0, _LARGEST)
    total = _number("meatballs", meatballs, -_LARGEST, _LARGEST)
    kept_needs = _by_seat("needs", needs, Need, game.pack.needs)
    kept_pages = _by_seat("pages", pages, Page, game.pack.pages)
    pieces, held = _pieces(build), _held(hand)
    phase = _phase(phase, round, step, kept_needs, kept_pages, left, pieces, held)
    round = round or (ROUNDS if phase is Phase.OVER else 1)
    # A build that is left to the seed has a Key if a Compromise is owed.
    laid = sum(tile.is_key for tile, _ in pieces.values()) if pieces else int(phase == "compromise")
    if _reached(phase, Phase.HINT):
        kept_pages, left = _arranged(game, phase, kept_pages, left, pieces)

    # The cards that were given lie where they will be drawn, each as the first of its offer.
    given_needs = {OFFER * seat: kept_needs[seat] for seat in SEATS}
    given_pages = {offer_index(round, seat): kept_pages[seat] for seat in SEATS}
    opening = set_up(
        names=game.names,
        rules=game.rules,
        pack=game.pack,
        chance=game.chance,
        hardship=_hardship(game, hardship, (keys or 0) + laid, bags or 0),
        needs=offers(game.pack.needs, given_needs, game.chance, "needs"),
        pages=offers(game.pack.pages, given_pages, game.chance, "pages"),
    )
    state = _chosen(opening._changed(phase=phase, round=round), kept_needs, kept_pages)
    if left is not None:
        state = _assembled(state, left, step, pieces, held)
    _check_supply(state, keys, bags, laid)
    state = state._changed(
        dials=state.dials if dials is None else _tally(dials),
        keys=state.keys if keys is None else keys,
        bags=state.bags if bags is None else bags,
        head_start=0 if total is None else total - sum(earned(state)),
    )
    # With nothing set but Needs and the Hardship, this is a game like any other.
    if state == opening._changed(needs=state.needs, to_move=state.to_move, head_start=0):
        state = state._changed(head_start=None)
    state = (heart_to_heart(state) if phase is Phase.OVER else state)._changed(turn=0)
    for place, cause in state_problems(state):
        raise _error("unplayable", place=place, cause=cause)
    return state


def _error(key: str, /, **details: object) -> SetupError:
    return worded(SetupError, f"koop.position.{key}", **details)


def _mistyped(argument: str, wanted: str, found: object) -> SetupError:
    return _error("type", argument=argument, wanted=wanted, found=shown(found))


# Reading the arguments


def _number(argument: str, value: Any, least: int, most: int) -> int | None:
    number = whole(value)
    if value is not None and (type(number) is not int or not least <= number <= most):
        raise _error("number", argument=argument, least=least, most=most, found=shown(number))
    return number


def _card(argument: str, value: object, kind: type[C], deck: Sequence[C]) -> C:
    if not isinstance(value, str | kind):
        raise _mistyped(argument, f"koop.{kind.__name__} | str", value)
    if card := named(value, deck):
        return card
    found = value if isinstance(value, str) else value.id
    raise _error("no_such_card", argument=argument, found=shown(found))


def _by_seat(argument: str, given: Any, kind: type[C], deck: Sequence[C]) -> tuple[C | None, ...]:
    if isinstance(given, Mapping) and all(type(whole(s)) is int and s in SEATS for s in given):
        given = [given.get(seat) for seat in SEATS]
    is_list = isinstance(given, Sequence | None) and not isinstance(given, str)
    if not is_list or len(given or SEATS) != len(SEATS):
        raise _error("by_seat", argument=argument)
    first, second = [
        None if value is None else _card(f"{argument}[{seat}]", value, kind, deck)
        for seat, value in enumerate(given or NEITHER)
    ]
    if first and first == second:
        raise _error("same_card", argument=argument, card=shown(first.id))
    return first, second


def _hardship(game: State, given: object, keys: int, bags: int) -> Hardship:
    """The one that was given; or the first dealt that leaves so many Keys and Bags, if any does."""
    if given is not None:
        return _card("hardship", given, Hardship, game.pack.hardships)

    def allowed(hardship: Hardship) -> tuple[int, int]:
        box = most(game.pack, hardship)
        return min(box.keys, keys), min(box.bags, bags)

    dealt = game.chance.deal(game.pack.hardships, b"hardships", _TRIED)
    return max(dealt, key=allowed) if keys or bags else game.hardship


def _face(argument: str, card: object) -> _Face:
    match card:
        case HexCard(Tile() as tile, back) | DealtCard(tile=Tile() as tile, back=back):
            return tile, back
        case Tile():
            return card, None
    raise _mistyped(argument, "Tile | HexCard", card)


def _pieces(build: object) -> dict[Hex, _Face]:
    """K11: the pieces in an order in which they could have been laid."""
    if not isinstance(build, Mapping | None):
        raise _mistyped("build", "Mapping[Hex, Tile]", build)
    waiting = {}
    for cell, piece in (build or {}).items():
        if not isinstance(cell, Hex) or not all(type(n) is int for n in (cell.q, cell.r)):
            raise _error("cell", found=shown(cell))
        if max(abs(cell.q), abs(cell.r)) > _LARGEST:
            raise _error("far_away", most=_LARGEST)
        waiting[Hex(cell.q, cell.r)] = _face(f"build[{cell}]", piece)
    pieces, reached = {}, {ORIGIN}
    while waiting:
        cell = next((cell for cell in waiting if cell in reached), None)
        if cell is None:
            raise _error("not_joined", argument=f"build[{next(iter(waiting))}]")
        pieces[cell] = waiting.pop(cell)
        reached.update(cell.neighbors())
    return pieces


def _held(hand: object) -> list[_Face | None]:
    if isinstance(hand, str) or not isinstance(hand, Sequence | None):
        raise _mistyped("hand", "list[Tile | HexCard | None]", hand)
    if hand and len(hand) > SLOTS:
        raise _error("big_hand", count=len(hand), most=SLOTS)
    cards = enumerate(hand or ())
    return [None if card is None else _face(f"hand[{slot}]", card) for slot, card in cards]


def _tally(dials: object) -> Tally:
    if not isinstance(dials, Mapping):
        raise _mistyped("dials", "Mapping[Language, int]", dials)
    for key in dials:
        if key not in LANGUAGES:
            raise _error("choice", argument="dials", options=", ".join(LANGUAGES), found=shown(key))
    return Tally(*[_number(f"dials[{it}]", dials.get(it), 0, _LARGEST) or 0 for it in LANGUAGES])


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
    # What an argument may say, with the first and the last phase that allow it.
    facts = [
        (round and round > 1, "round", Phase.PAGES, Phase.OVER),
        (round and round < ROUNDS, "round", Phase.NEEDS, Phase.SATISFACTION),
        (all(needs), "needs", Phase.PAGES, Phase.OVER),
        (any(pages), "pages", Phase.PAGES, Phase.OVER),
        (all(pages), "pages", Phase.ARRANGE, Phase.OVER),
        (left is not None, "left", Phase.HINT, Phase.OVER),
        (step and step > 1, "step", Phase.HINT, Phase.OVER),
        (step and step < STEPS, "step", Phase.NEEDS, Phase.BUILD),
        (pieces, "build", Phase.HINT, Phase.OVER),
        (any(held), "hand", Phase.HINT, Phase.BUILD),
        # No card is played before the hint.
        (given == Phase.HINT and None in held, "hand", Phase.BUILD, Phase.OVER),
    ]
    if given is None:
        if pieces or held:
            return Phase.BUILD
        earliest = [first for holds, _, first, _ in facts if holds]
        return max([Phase.HINT if step else Phase.NEEDS, *earliest], key=_ORDER.index)
    if not isinstance(given, str) or given not in _ORDER:
        raise _error("choice", argument="phase", options=", ".join(Phase), found=shown(given))
    phase = Phase(given)
    for holds, argument, first, last in facts:
        if holds and not (_reached(phase, first) and _reached(last, phase)):
            raise _error("phase", phase=phase, argument=argument, first=first, last=last)
    return phase


# Needs and pages


def _chosen(state: State, needs: Sequence[Need | None], pages: Sequence[Page | None]) -> State:
    """The state with these cards kept, and any others that its phase has behind it."""
    if _reached(state.phase, Phase.PAGES):
        needs = [offer[0] for offer in state.need_offers]
    if _reached(state.phase, Phase.ARRANGE):
        pages = [offer[0] for offer in state.page_offers[state.round - 1]]
        # A loss that the dials could not bear has not happened, since the game goes on.
        state, _ = show(state, filter(None, pages))
    choosing = needs if state.phase is Phase.NEEDS else pages
    to_move = tuple(seat for seat in SEATS if not choosing[seat]) or (chooser(state.round),)
    return state._changed(needs=tuple(needs), pages=tuple(pages), to_move=to_move)


def _arranged(
    game: State,
    phase: Phase,
    kept: Sequence[Page | None],
    left: int | None,
    pieces: Mapping[Hex, _Face],
) -> tuple[tuple[Page, ...], int]:
    """Both pages, and whose is left. Those that are left to the seed suit the build if any do."""
    top = game.chance.deal(game.pack.pages, b"pages", _TRIED)
    deck = [page for page in top if page not in kept]
    sides = game.chance.deal(SEATS, b"left", len(SEATS)) if left is None else (left,)
    tried = [
        ((first, second), side)
        for first in ([kept[0]] if kept[0] else deck)
        for second in ([kept[1]] if kept[1] else deck)
        for side in sides
        if first is not second
    ]
    build = {cell: tile for cell, (tile, _) in pieces.items()}

    def trouble(pages: tuple[Page, ...], left: int) -> tuple[bool, ...]:
        shape = shape_of(pages, left)
        kinds = [fault.kind for fault in inspected(shape, build, game.rules)]
        unfinished = bool(build) and _reached(phase, Phase.COMPROMISE) and bool(kinds)
        return FaultKind.OUTSIDE in kinds, unfinished, not shape.is_connected

    untroubled = (option for option in tried if not any(trouble(*option)))
    return next(untroubled, None) or min(tried, key=lambda option: trouble(*option))


# The furniture


def _assembled(
    state: State, left: int, step: int | None, pieces: Mapping[Hex, _Face], held: list[_Face | None]
) -> State:
    """The state with the round's cards dealt and the build laid; if it is due, inspected too."""
    phase, shape = state.phase, shape_of(state.pages, left)
    if phase is Phase.COMPROMISE and not pieces:
        pieces = _standing(state, shape)
    # Turning gives the library's object for a tile, and not the caller's.
    tiles = {cell: KEY if tile.is_key else tile.rotated(0) for cell, (tile, _) in pieces.items()}
    state = state._changed(left=left, build=Board.of(shape, tiles))
    _check_build(state)

    if _reached(phase, Phase.COMPROMISE):
        step, held = STEPS, []
    step, laid = _laid([cell for cell in tiles if not tiles[cell].is_key], phase, step, held)
    wanted = {card: (f"build[{cell}]", pieces[cell]) for card, cell in laid.items()}
    wanted |= {HAND[step][slot]: (f"hand[{slot}]", face) for slot, face in enumerate(held) if face}
    state = state._changed(
        step=step,
        dealt=_dealt(state, wanted, laid),
        # Any Keys beyond these came from the pages of earlier rounds.
        keys=max(state.keys - state.build.keys_laid, 0),
        to_move=((hinter if phase is Phase.HINT else builder)(left, step),),
    )
    if _reached(phase, Phase.SATISFACTION):
        return inspect(state)._changed(compromises_owed=0, phase=Phase.SATISFACTION)
    return inspect(state) if phase is Phase.COMPROMISE else state


def _standing(state: State, shape: Shape) -> dict[Hex, _Face]:
    """Furniture that stands with at least one Key, and no more than it needs."""
    cards = communication_cards(state, len(state.pack.hexes))
    tiles, rules = (
        [card.tile for card in cards[: _TRIED if len(shape) <= CARDS else CARDS]],
        state.rules,
    )
    no_key_on = [ORIGIN] if rules.first_piece == "card" else []
    exact, for_keys = rules.connections == "exact", shape.cells.difference(no_key_on)
    plan = solve(shape, tiles, keys=len(shape), no_key_on=no_key_on, exact=exact)
    if not (plan and for_keys and shape.is_connected):
        raise _error("cannot_stand")
    build = {cell: placement.tile for cell, placement in plan.items()}
    if KEY not in build.values():
        # A Key gives its neighbours all that the card in its place did.
        build[max(for_keys)] = KEY
    return _pieces(build)


def _check_build(state: State) -> None:
    build, rules = state.build, state.rules
    if rules.first_piece == "card" and build.get(ORIGIN) == KEY:  # K11
        raise _error("key_first")
    faults = inspected(build.shape, build, rules)
    pages = {"pages": [page.id for page in state.pages if page], "left": state.left}
    for fault in faults if rules.placement == "guided" else ():  # K12
        if fault.kind is FaultKind.OUTSIDE:
            raise _error("outside", cell=str(fault.cell), **pages)
        if fault.direction is not None:
            other = fault.cell.neighbor(fault.direction)
            raise _error("clash", cell=str(fault.cell), other=str(other))
    if state.phase is Phase.COMPROMISE and not build.keys_laid:
        raise _error("no_key")
    if state.phase is Phase.COMPROMISE and faults:
        raise _error("falls", kind=faults[0].kind, cell=str(faults[0].cell), **pages)


def _laid(
    cells: Sequence[Hex], phase: Phase, step: int | None, held: Sequence[_Face | None]
) -> tuple[int, dict[int, Hex]]:
    """The step, and which of the round's cards lies on each cell."""
    played = [slot for slot, face in enumerate(held) if face is None]
    if len(played) > len(cells):
        raise _error("few_laid", played=len(played), count=len(cells))
    earlier = len(cells) - len(played)
    step = step or min((earlier + SLOTS - 1) // SLOTS + 1, STEPS)
    # Cards that the earlier steps have no room for come from slots that were left out of the hand.
    unnamed = [] if phase is Phase.HINT else list(range(len(held), SLOTS))
    cards = [*range(HAND[step][0]), *[HAND[step][slot] for slot in unnamed]]
    if earlier > len(cards):
        room = len(cards) + len(played)
        raise _error("many_laid", count=len(cells), step=step, phase=phase, most=room)
    cards = sorted([*cards[:earlier], *[HAND[step][slot] for slot in played]])
    return step, dict(zip(cards, cells, strict=True))


def _dealt(
    state: State, wanted: Mapping[int, tuple[str, _Face]], laid: Mapping[int, Hex]
) -> tuple[RoundCard, ...]:
    """The round's twelve: by number, the argument and face of each given one, then the deck's."""
    deck, fixed = communication_cards(state, len(state.pack.hexes)), state.pack.pairing == "fixed"
    fronts, backs = [card.tile for card in deck], [card.back for card in deck]
    own_fronts, own_backs = {}, {}
    # The most particular come first, so that no other takes the only card that suits them.
    for card in sorted(wanted, key=lambda n: (fixed and not wanted[n][1][1], n in laid)):
        argument, (tile, back) = wanted[card]
        turns = set(map(tile.rotated, range(6))) if card in laid else {tile}
        places = [place for place, front in enumerate(fronts) if front in turns]
        if not places:
            raise _lacking(argument, tile, fronts, wanted.values())
        # K4: a printed card keeps its back. Otherwise any back may go on it.
        bearers = places if fixed else range(len(backs))
        bearers = [place for place in bearers if not back or sorted(backs[place]) == sorted(back)]
        if not bearers:
            raise _error("no_such_back", argument=argument, back=back)
        own_fronts[card] = fronts.pop(bearers[0] if fixed else places[0])
        if fixed or back:
            own_backs[card] = backs.pop(bearers[0])
    return tuple(
        RoundCard(own_fronts.get(n) or fronts.pop(0), own_backs.get(n) or backs.pop(0), laid.get(n))
        for n in range(CARDS)
    )


def _lacking(
    argument: str, tile: Tile, fronts: list[Tile], wanted: Iterable[tuple[str, _Face]]
) -> SetupError:
    turns = set(map(tile.rotated, range(6)))
    if tile.is_key:
        return _error("key_in_hand", argument=argument)
    if turned := [front for front in fronts if front in turns]:
        return _error("turned", argument=argument, found=str(tile), tile=str(turned[0]))
    if len(alike := [other for other, (front, _) in wanted if front in turns]) > 1:
        return _error("too_few", arguments=", ".join(alike), found=str(tile))
    return _error("no_such_card", argument=argument, found=str(tile))


def _check_supply(state: State, keys: int | None, bags: int | None, laid: int) -> None:
    """K1: there are no more Keys and Bags than the Hardship and the pack's pages can give."""
    box, hardship = most(state.pack, state.hardship), state.hardship.name
    for argument, count, limit in ("bags", bags, box.bags), ("keys", keys, box.keys):
        if count and count > limit:
            raise _error("supply", argument=argument, count=count, hardship=hardship, most=limit)
    # K15: the Keys of furniture that fell are back in the supply.
    fell = not all(verdict.stands for verdict in state.verdicts)
    if (count := laid + (0 if fell else keys or 0)) > box.keys:
        raise _error("keys", count=count, phase=state.phase, hardship=hardship, most=box.keys)
