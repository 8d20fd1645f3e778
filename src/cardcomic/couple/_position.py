"""A game at a chosen moment. The chapters play it into place, so no rule is stated here."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import Final, SupportsIndex, TypeAlias, TypeVar

from cardcomic._numbers import whole
from cardcomic.core import SetupError
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._errors import shown, worded
from cardcomic.couple._actions import Submit
from cardcomic.couple._cards import KINDS, Card, Pack
from cardcomic.couple._chapters import endings
from cardcomic.couple._chapters.between_rounds import next_round, swaps_cards
from cardcomic.couple._chapters.setup import bare_table, check_first_player
from cardcomic.couple._checker import state_problems
from cardcomic.couple._piles import Decks, Ids
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import Phase, Rules
from cardcomic.couple._state import State

T = TypeVar("T")
_BySeat: TypeAlias = Sequence[T | None] | Mapping[int, T]

_LARGEST: Final = 1_000_000


def position(
    players: SupportsIndex | Sequence[str],
    *,
    seed: int | str | None = None,
    pack: Pack | None = None,
    rules: Rules | None = None,
    shuffle: bool = True,
    round: SupportsIndex | None = None,
    phase: Phase | str | None = None,
    judge: SupportsIndex | None = None,
    scores: _BySeat[SupportsIndex] | None = None,
    streak: SupportsIndex | None = None,
    hands: _BySeat[Sequence[Card | str]] | None = None,
    question: Card | str | None = None,
    response: Card | str | None = None,
) -> State:
    """A game at a chosen moment, with no history. What is left out is dealt from `seed`.

    A card is a `Card` of the pack, or its id. What each seat has is a list by seat, in which
    `None` leaves a seat out, or a mapping from seats.

    Args:
        players: As for `new_game`.
        seed: As for `new_game`.
        pack: As for `new_game`.
        rules: As for `new_game`.
        shuffle: As for `new_game`.
        round: Its number; by default, the first that the points allow.
        phase: By default `"submit"` if there is a `response`, else `"response"`. A game that is
            `"over"` was stopped, unless its points or rounds end it.
        judge: By default, whoever's turn that round would be.
        scores: Points by seat. Partners share theirs.
        streak: The partners' right guesses in a row, which is their best streak too.
        hands: Compromises for each seat; the rest of a hand is dealt. In the `pick` phase, the
            last of a full hand is the one that the seat submitted.
        question: The first panel.
        response: The second panel.

    Raises:
        SetupError: For a bad argument, or two that contradict each other.
    """
    state = bare_table(players, Chance.seeded(seed, b"couple", shuffle), pack, rules)
    seats, stage = len(state.names), _phase(state, phase, question, response)
    bare = stage is Phase.REDRAW or (stage is Phase.OVER and question is None and response is None)
    points = _points(state, scores, streak)
    number = _round(round, sum(points), bare)
    if judge is None:
        check_first_player(state)
        judge = (state.rules.first_player + number - 1) % seats
    judge = _number("judge", judge, 0, seats - 1)

    # First the moment after this round if the table is to be bare, and otherwise the one before it.
    state = state._changed(
        to_move=state.present,
        round=number,
        rounds=number if bare else number - 1,
        judge=judge,
        best_streak=sum(points) if state.cooperative else 0,
    )
    state = _with_named_cards(state, _by_seat("hands", hands, seats), question, response)
    for place, cause in state_problems(state):
        raise _error("problem", place=place, cause=cause)
    state = _dealt(state, points, bare)
    ending = _ending(state, stage, bare)
    if not bare:
        state = next_round(state._changed(round=number - 1, judge=judge - 1))
        state = _played_on(state, stage, response is not None)
    if stage is Phase.OVER:
        state = endings.ended(state, ending or Ending.STOPPED)
    if state.phase is not stage:
        raise _error("too_many_points", points=sum(points), has=len(state.pack.compromises))
    return state._changed(turn=0)


def _with_named_cards(
    state: State, hands: list[Sequence[object] | None], question: object, response: object
) -> State:
    """These hands, and decks of the cards that nobody named, with the two panels on top."""
    pack = state.pack
    held = tuple(_hand(pack, f"hands[{seat}]", hand) for seat, hand in enumerate(hands))
    tops = [
        () if question is None else (_id(pack, "question", question, kind=0),),
        () if response is None else (_id(pack, "response", response, kind=1),),
        (),
    ]
    named, decks = set().union(*held, *tops), []
    for kind, cards, top in zip(KINDS, pack._ids, tops, strict=True):
        rest = state.chance.deck(tuple(card for card in cards if card not in named), kind.encode())
        decks.append(Deck.stacked((*top, *rest)))
    return state._changed(hands=held, decks=Decks(*decks))


def _dealt(state: State, points: list[int], bare: bool) -> State:
    """The hands filled up, and then the point cards laid out."""
    # Between rounds, whoever answered has not drawn yet.
    sizes = [state.rules.hand_size - (bare and seat != state.judge) for seat in state.present]
    wanted = [max(0, size - len(hand)) for size, hand in zip(sizes, state.hands, strict=True)]
    deck, piles = state.decks.compromises, []
    if len(deck) < sum(wanted) + sum(points):
        raise _error("too_many_points", points=sum(points), has=len(state.pack.compromises))
    for count in *wanted, *points:
        pile, deck = deck.draw(count)
        piles.append(pile)
    return state._changed(
        hands=tuple(hand + piles[seat] for seat, hand in enumerate(state.hands)),
        points=tuple(piles[len(wanted) :]),
        decks=state.decks._changed(compromises=deck),
    )


def _played_on(state: State, phase: Phase, has_response: bool) -> State:
    if has_response or phase in (Phase.SUBMIT, Phase.PICK):
        state = state.apply(state.legal_actions()[0])
    if phase is Phase.PICK:
        for seat in state.to_move:
            state = state.apply(Submit(seat, state.hands[seat][-1]))
    return state


def _ending(state: State, phase: Phase, bare: bool) -> Ending | None:
    """What the points and rounds come to. Only the last pick of a finished game may end it."""
    rules, points = state.rules, list(map(len, state.points))
    best = state.best_streak if state.cooperative else max(points)
    ending = too_soon = endings.reached(rules, state.cooperative, best, state.rounds)
    if bare and (phase is Phase.OVER or not ending):
        # With the last round taken back, and its point taken from the leader.
        *others, lead = sorted(points)
        best = sum(points) - 1 if state.cooperative else max(lead - 1, *others)
        too_soon = endings.reached(rules, state.cooperative, best, state.rounds - 1)
    if too_soon:
        value, limit = {
            Ending.WON: (str(points), rules.points_to_win),
            Ending.HIGH_SCORE: (sum(points), rules.high_score),
            Ending.MAX_ROUNDS: (state.round, rules.max_rounds),
        }[too_soon]
        raise _error(f"ended.{too_soon}", value=value, limit=limit, phase=phase)
    return ending


def _phase(state: State, phase: object, question: object, response: object) -> Phase:
    if phase is None:
        return Phase.RESPONSE if response is None else Phase.SUBMIT
    if not isinstance(phase, str) or phase not in tuple(Phase):
        raise _error("phase", options=", ".join(Phase), found=shown(phase))
    stage = Phase(phase)
    if stage is Phase.REDRAW and not swaps_cards(state.rules, state.cooperative):
        raise _error("no_redraw", players=len(state.names))
    if response is not None and stage in (Phase.RESPONSE, Phase.REDRAW):
        raise _error("no_panel", place="response", phase=stage)
    if question is not None and stage is Phase.REDRAW:
        raise _error("no_panel", place="question", phase=stage)
    return stage


def _points(state: State, scores: _BySeat[object] | None, streak: object) -> list[int]:
    """How many point cards lie in front of each seat."""
    given = {
        seat: _number(f"scores[{seat}]", score, 0, _LARGEST)
        for seat, score in enumerate(_by_seat("scores", scores, len(state.names)))
        if score is not None
    }
    run = None if streak is None else _number("streak", streak, 0, _LARGEST)
    if not state.cooperative:
        if run:
            raise _error("no_streak", streak=run, players=len(state.names))
        return [given.get(seat, 0) for seat in state.present]
    values = [value for value in (*given.values(), run) if value is not None] or [0]
    if (shared := min(values)) != max(values):
        raise _error("one_score", one=shared, other=max(values))
    return [shared // 2, shared - shared // 2]


def _round(round: object, points: int, finished: bool) -> int:
    first = max(1, points) if finished else points + 1
    number = first if round is None else _number("round", round, 1, _LARGEST)
    if number < first:
        raise _error("early_round", round=number, points=points, first=first)
    return number


def _number(place: str, value: object, least: int, most: int) -> int:
    number = whole(value)  # type: ignore[arg-type]
    if type(number) is not int or not least <= number <= most:
        raise _error("number", place=place, least=least, most=most, found=shown(number))
    return number


def _by_seat(place: str, values: _BySeat[T] | None, seats: int) -> list[T | None]:
    if values is None:
        return [None] * seats
    if isinstance(values, Mapping):
        given = {_number(f"{place}[seat]", seat, 0, seats - 1): it for seat, it in values.items()}
        return [given.get(seat) for seat in range(seats)]
    if isinstance(values, str | bytes | Set) or not isinstance(values, Collection):
        raise _error("by_seat", place=place, found=shown(values))
    if len(values) != seats:
        raise _error("seats", place=place, found=len(values), players=seats)
    return list(values)


def _hand(pack: Pack, place: str, cards: Sequence[object] | None) -> Ids:
    if cards is None:
        return ()
    if isinstance(cards, str | bytes) or not isinstance(cards, Sequence):
        raise _error("hand", place=place, found=shown(cards))
    return tuple(_id(pack, f"{place}[{slot}]", card, kind=2) for slot, card in enumerate(cards))


def _id(pack: Pack, place: str, card: object, kind: int) -> str:
    id = card.id if isinstance(card, Card) else card
    if not isinstance(id, str) or id not in pack._ids[kind]:
        raise _error(f"card.{KINDS[kind]}", place=place, found=shown(id))
    if isinstance(card, Card) and card != pack.card(id):
        raise _error("other_card", place=place, found=shown(id))
    return pack.card(id).id


def _error(key: str, **details: object) -> SetupError:
    return worded(SetupError, f"couple.position.{key}", **details)
