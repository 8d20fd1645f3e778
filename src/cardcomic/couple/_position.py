"""A game at a chosen moment. The chapters play it into place, so no rule is stated here."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import Final, SupportsIndex, TypeAlias, TypeVar

from cardcomic._numbers import whole
from cardcomic.core import SetupError
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._errors import quoted
from cardcomic.couple._actions import Submit
from cardcomic.couple._cards.cards import Card, Pack
from cardcomic.couple._chapters import endings
from cardcomic.couple._chapters.between_rounds import next_round, swaps_cards
from cardcomic.couple._chapters.setup import before_play, checked_setup, first_judge
from cardcomic.couple._piles import Ids
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import HAND_SIZE, Phase, Rules
from cardcomic.couple._state import Setup, State

T = TypeVar("T")
_BySeat: TypeAlias = Sequence[T | None] | Mapping[int, T]

_LARGEST: Final = 1_000_000
_KINDS: Final = ("Questions", "Responses", "Compromises")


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
        hands: Up to five Compromises for each seat; the rest of a hand is dealt. In the `pick`
            phase, the fifth is the one that the seat submitted.
        question: The first panel.
        response: The second panel.

    Raises:
        SetupError: For a bad argument, or two that contradict each other.
    """
    setup = checked_setup(players, Chance.seeded(seed, b"couple", shuffle), pack, rules)
    seats, stage = len(setup.names), _phase(setup, phase, question, response)
    bare = stage is Phase.REDRAW or (stage is Phase.OVER and question is None and response is None)
    points = _points(setup, scores, streak)
    number = _round(round, sum(points), bare)
    if judge is None:
        judge = (first_judge(setup) + number - 1) % seats
    judge = _number("judge", judge, 0, seats - 1)

    named = _NamedCards(setup)
    held = [named.hand(seat, hand) for seat, hand in enumerate(_by_seat("hands", hands, seats))]
    questions = named.deck(0, b"questions", top=named.card("question", question, 0))
    responses = named.deck(1, b"responses", top=named.card("response", response, 1))
    # Between rounds, whoever answered has not drawn yet.
    sizes = [HAND_SIZE - (bare and seat != judge) for seat in range(seats)]
    wanted = [max(0, size - len(hand)) for size, hand in zip(sizes, held, strict=True)]
    piles, compromises = _dealt(named.deck(2, b"compromises"), [*wanted, *points])
    if sum(map(len, piles)) < sum(wanted) + sum(points):
        raise _too_few_compromises(setup, points)

    state = before_play(
        setup, judge=judge, questions=questions, responses=responses, compromises=compromises
    )
    round_ = state._round.changed(
        number=number - 1,
        hands=tuple([hand + more for hand, more in zip(held, piles[:seats], strict=True)]),
        past=state._round.past.changed(
            rounds=number if bare else number - 1,
            points=tuple(piles[seats:]),
            best_streak=sum(points) if setup.cooperative else 0,
        ),
    )
    ending = endings.reached(setup, round_.past)
    if ending and stage is not Phase.OVER:
        cause = _cause(setup.rules, ending, points, number)
        raise SetupError(f"The game is over, since {cause}, but phase is '{stage}'.")
    if early := _ending_before_the_last_pick(setup, points, number) if bare else ending:
        cause = _cause(setup.rules, early, points, number)
        raise SetupError(f"The game would have ended before this moment, since {cause}.")
    if bare:
        round_ = round_.changed(number=number, judge=judge)
        state = state._changed(round=round_, phase=Phase.REDRAW, to_move=setup.present)
    else:
        state = _played_on(
            next_round(state._changed(round=round_), round_.past, round_.hands),
            stage,
            response is not None,
        )
    if stage is Phase.OVER:
        state = endings.ended(state, ending or Ending.STOPPED)
    if state.phase is not stage:
        raise _too_few_compromises(setup, points)
    return state._changed(turn=0)


def _played_on(state: State, phase: Phase, has_response: bool) -> State:
    if has_response or phase in (Phase.SUBMIT, Phase.PICK):
        state = state.apply(state.legal_actions()[0])
    if phase is Phase.PICK:
        for seat in state.to_move:
            state = state.apply(Submit(seat, state._round.hands[seat][-1]))
    return state


def _phase(setup: Setup, phase: object, question: object, response: object) -> Phase:
    if phase is None:
        return Phase.RESPONSE if response is None else Phase.SUBMIT
    if not isinstance(phase, str) or phase not in tuple(Phase):
        raise SetupError(f"phase is one of {', '.join(Phase)}, not {quoted(phase)}.")
    stage = Phase(phase)
    if stage is Phase.REDRAW and not swaps_cards(setup):
        raise SetupError(
            f"phase is 'redraw', but {len(setup.names)} players compete, and under these rules "
            "only cooperative partners redraw."
        )
    if response is not None and stage in (Phase.RESPONSE, Phase.REDRAW):
        raise SetupError(f"A response is given, but phase is '{stage}', when none is chosen yet.")
    if question is not None and stage is Phase.REDRAW:
        raise SetupError("A question is given, but phase is 'redraw', which is between rounds.")
    return stage


def _points(setup: Setup, scores: _BySeat[object] | None, streak: object) -> list[int]:
    """How many point cards lie in front of each seat."""
    seats = len(setup.names)
    given = {
        seat: _number(f"scores[{seat}]", score, 0, _LARGEST)
        for seat, score in enumerate(_by_seat("scores", scores, seats))
        if score is not None
    }
    run = None if streak is None else _number("streak", streak, 0, _LARGEST)
    if not setup.cooperative:
        if run:
            raise SetupError(
                f"streak is {run}, but {seats} players compete: only cooperative partners have one."
            )
        return [given.get(seat, 0) for seat in range(seats)]
    if len(set(given.values())) > 1:
        raise SetupError(f"scores are {given[0]} and {given[1]}, but two players share one score.")
    shared = next(iter(given.values()), run or 0)
    if run is not None and run != shared:
        raise SetupError(f"scores are {shared}, but streak is {run}: for partners they are one.")
    return [shared // 2, shared - shared // 2]


def _round(round: object, points: int, finished: bool) -> int:
    first = max(1, points) if finished else points + 1
    if round is None:
        return first
    if (number := _number("round", round, 1, _LARGEST)) < first:
        raise SetupError(
            f"round is {number}, but the scores or streak come to {points}, and a round gives one "
            f"point: make it round {first} or later."
        )
    return number


def _ending_before_the_last_pick(setup: Setup, points: list[int], rounds: int) -> Ending | None:
    """With the last round taken back, and its point taken from the leader."""
    *others, lead = sorted(points)
    best = sum(points) - 1 if setup.cooperative else max(lead - 1, *others)
    return endings.reached_by(setup.rules, setup.cooperative, best, rounds - 1)


def _cause(rules: Rules, ending: Ending, points: list[int], number: int) -> str:
    return {
        Ending.WON: f"scores are {points} and points_to_win is {rules.points_to_win}",
        Ending.HIGH_SCORE: f"streak is {sum(points)} and high_score is {rules.high_score}",
    }.get(ending, f"round is {number} and max_rounds is {rules.max_rounds}")


def _too_few_compromises(setup: Setup, points: list[int]) -> SetupError:
    return SetupError(
        f"The scores or streak take {sum(points)} point cards, but the pack has only "
        f"{len(setup.pack.compromises)} Compromises for those, the hands and any decoys."
    )


def _number(field: str, value: object, least: int, most: int) -> int:
    number = whole(value)  # type: ignore[arg-type]
    if type(number) is not int or not least <= number <= most:
        raise SetupError(
            f"{field} is a whole number from {least} to {most:,}, not {quoted(number)}."
        )
    return number


def _by_seat(field: str, values: _BySeat[T] | None, seats: int) -> list[T | None]:
    if values is None or isinstance(values, Mapping):
        given = {
            _number(f"A seat in {field}", seat, 0, seats - 1): value
            for seat, value in (values or {}).items()
        }
        return [given.get(seat) for seat in range(seats)]
    if isinstance(values, str | bytes | Set) or not isinstance(values, Collection):
        raise SetupError(f"{field} is a list or a mapping by seat, not {quoted(values)}.")
    if len(values) != seats:
        raise SetupError(f"{field} has {len(values)} entries, but there are {seats} players.")
    return list(values)


def _dealt(deck: Deck[str], counts: list[int]) -> tuple[list[Ids], Deck[str]]:
    piles = []
    for count in counts:
        pile, deck = deck.draw(count)
        piles.append(pile)
    return piles, deck


class _NamedCards:
    """The cards that the caller has named, each with where they put it."""

    def __init__(self, setup: Setup) -> None:
        self._pack, self._chance = setup.pack, setup.chance
        self._places: dict[str, str] = {}

    def hand(self, seat: int, cards: Sequence[object] | None) -> Ids:
        place = f"hands[{seat}]"
        if cards is None:
            return ()
        if isinstance(cards, str | bytes) or not isinstance(cards, Sequence):
            raise SetupError(f"{place} is a list of cards, not {quoted(cards)}.")
        if len(cards) > HAND_SIZE:
            raise SetupError(f"{place} has {len(cards)} cards, but a hand holds {HAND_SIZE}.")
        return tuple([self._id(f"{place}[{slot}]", card, 2) for slot, card in enumerate(cards)])

    def card(self, place: str, card: object, kind: int) -> Ids:
        return () if card is None else (self._id(place, card, kind),)

    def _id(self, place: str, card: object, kind: int) -> str:
        id = card.id if isinstance(card, Card) else card
        if not isinstance(id, str):
            raise SetupError(f"{place} is a Card or its id, not {quoted(card)}.")
        own = self._pack._by_id.get(id)
        if own is None or id not in self._pack._ids[kind]:
            raise SetupError(
                f"{place} is {quoted(id)}, which is none of the pack's {_KINDS[kind]}."
            )
        if isinstance(card, Card) and card != own:
            raise SetupError(f"{place} differs from the pack's card with the id {quoted(id)}.")
        if (first := self._places.setdefault(id, place)) != place:
            raise SetupError(f"The card {quoted(id)} is both {first} and {place}.")
        return own.id

    def deck(self, kind: int, label: bytes, top: Ids = ()) -> Deck[str]:
        """The cards of a kind that nobody named, shuffled, with these on top."""
        rest = tuple([id for id in self._pack._ids[kind] if id not in self._places])
        deck = self._chance.deck(rest, label)
        return Deck.stacked((*top, *deck)) if top else deck
