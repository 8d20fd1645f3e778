"""Whether a view could occur, judged without its pack.

An audit yields `(place, cause)`, where the place is a key of the saved document. Take only the
first: each check relies on those before it.
"""

from collections.abc import Iterable, Iterator, Sized
from itertools import combinations
from typing import Final, TypeAlias

from cardcomic.core._errors import quoted
from cardcomic.core._names import name_problem, same_name
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.couple._cards.cards import Card
from cardcomic.couple._result import Comic, Ending, outcome
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    FEWEST_COMPETING,
    HAND_SIZE,
    MOST_PRESENT,
    MOST_SEATS,
    RESPONSES_DRAWN,
    Phase,
)
from cardcomic.couple._view import View

Problems: TypeAlias = Iterator[tuple[str, str]]

# Beyond any real game, yet so far below 2**53 that play can go on from it.
_MOST_TURNS: Final = 10**12


def view_problems(view: View) -> Problems:
    yield from _seating(view)
    yield from _progress(view)
    yield from _comic_on_the_table(view) if view.question else _bare_table(view)
    yield from _waiting(view)
    yield from _own_cards(view)
    yield from _hidden_piles(view)
    if view.last_round:
        for place, cause in _last_round(view, view.last_round):
            yield f"last_round.{place}", cause
    yield from _ending(view)


def by_seat_problems(seats: int, lists: dict[str, Sized]) -> Problems:
    for place, values in lists.items():
        if len(values) != seats:
            yield place, f"must have an entry for each of the {seats} seats"


def repeats(piles: dict[str, Iterable[str]]) -> Problems:
    first: dict[str, str] = {}
    for place, pile in piles.items():
        for index, card in enumerate(pile):
            if card in first:
                yield f"{place}[{index}]", f"the card {quoted(card)} is also in {first[card]}"
            first[card] = place


def _ids(cards: Iterable[Card | None]) -> list[str]:
    return [card.id for card in cards if card]


def name_problems(names: tuple[str, ...]) -> Problems:
    if not COOPERATIVE_PLAYERS <= len(names) <= MOST_SEATS:
        yield "names", f"a game has {COOPERATIVE_PLAYERS} to {MOST_SEATS} seats"
    for seat, name in enumerate(names):
        if problem := name_problem(name):
            yield f"names[{seat}]", str(problem)


def _seating(view: View) -> Problems:
    yield from name_problems(view.names)
    seats = len(view.names)
    if view.cooperative != (seats == COOPERATIVE_PLAYERS):
        yield "cooperative", "two players cooperate, and more compete"
    for place in "present", "to_move", "answering", "submitted":
        listed = getattr(view, place)
        if list(listed) != sorted(set(listed).intersection(range(seats))):
            yield place, f"must list seats below {seats} in ascending order, each once"
    one_each = {"player": view.player or 0, "judge": view.judge}
    for place, seat in (one_each | {"rules.first_player": view.rules.first_player}).items():
        if seat >= seats:
            yield place, f"there is no seat {seat}"
    if not _fewest_present(view) - 1 <= len(view.present) <= MOST_PRESENT:
        yield "present", f"a game never has {len(view.present)} players present"
    if any(same_name(view.names[a], view.names[b]) for a, b in combinations(view.present, 2)):
        yield "names", "two players who are present have the same name"
    seen = view.seen
    lists: dict[str, Sized] = {
        "hand_sizes": view.hand_sizes,
        "points": view.points,
        "seen.rejected_counts": seen.rejected_counts,
        "seen.discarded_counts": seen.discarded_counts,
    }
    if seen.rebuild:
        lists["seen.rebuild.drawn"] = seen.rebuild.drawn
    yield from by_seat_problems(seats, lists)


def _fewest_present(view: View) -> int:
    return COOPERATIVE_PLAYERS if view.cooperative else FEWEST_COMPETING


def _progress(view: View) -> Problems:
    if (view.phase is Phase.OVER) != (view.result is not None):
        yield "result", "a game has a result when it is over, and only then"
    if view.round < 1:
        yield "round", "rounds count from 1"
    if view.rounds > view.round - (view.question is not None):
        yield "rounds", "more rounds are finished than were played"
    # A finished round takes three turns, and a void one at least one.
    least = view.round - 1 + 2 * view.rounds + (view.response is not None) + bool(view.shown)
    if not least + (view.result is not None) <= view.turn <= _MOST_TURNS:
        yield "turn", "does not fit the rounds played"
    if (view.last_round is None) != (view.rounds == 0):
        yield "last_round", "there is one when a round has been finished, and only then"
    if sum(map(len, view.points)) > view.rounds:
        yield "points", "there are more points than finished rounds"
    if not view.streak <= view.best_streak <= view.rounds * view.cooperative:
        yield "best_streak", "does not fit the points and the rounds played"


def _bare_table(view: View) -> Problems:
    if view.phase is not Phase.OVER and not (view.phase is Phase.REDRAW and view.cooperative):
        yield "question", f"there must be one in the {view.phase} phase"
    for place in "offer", "response", "answering", "submitted", "shown":
        if getattr(view, place):
            yield place, "must be empty between rounds"
    for seat, size in enumerate(view.hand_sizes):
        if not 0 <= size <= HAND_SIZE * (seat in view.present):
            yield f"hand_sizes[{seat}]", f"this seat cannot hold {size} cards"


def _comic_on_the_table(view: View) -> Problems:
    stage = Phase.PICK if view.shown else Phase.SUBMIT if view.response else Phase.RESPONSE
    if view.phase not in (stage, Phase.OVER):
        yield "phase", f"the cards on the table are those of the {stage} phase"
    if view.response is None and (view.submitted or view.shown):
        yield "response", "there must be one before a Compromise is submitted"
    # Whoever joined during the round has a later seat than all who were dealt in.
    last_dealt = max([view.judge, *view.answering])
    answering = [seat for seat in view.present if seat <= last_dealt and seat != view.judge]
    if list(view.answering) != answering:
        yield "answering", "everyone who was dealt in answers, except the judge"
    if view.result is None:
        if view.judge not in view.present:
            yield "judge", "a round is void once its judge has left"
        if len(answering) < (1 if view.cooperative else 0 if view.shown else 2):
            yield "answering", "too few cards can come in"
    # Once the cards are shown, a leaver's card stays.
    gone = set(view.submitted).difference(answering)
    if view.judge in gone or gone.intersection(view.present) or (gone and not view.shown):
        yield "submitted", "only a seat that answers can submit"
    if view.shown:
        if not set(answering) <= set(view.submitted):
            yield "submitted", "cards are shown only when all are in"
        if len(view.shown) != len(view.submitted) + DECOYS * view.cooperative:
            yield "shown", "does not match the number of cards submitted"
        if len(view.shown) < (1 + DECOYS if view.cooperative else 2):
            yield "shown", "too few cards are shown"
    for seat, size in enumerate(view.hand_sizes):
        dealt_in = seat in view.present and seat <= last_dealt
        if size != (held := (HAND_SIZE - (seat in view.submitted)) * dealt_in):
            yield f"hand_sizes[{seat}]", f"this seat must have {held} unplayed cards, not {size}"


def _waiting(view: View) -> Problems:
    awaited: tuple[int, ...] = (view.judge,)
    if view.phase is Phase.OVER:
        awaited = ()
    elif view.phase is Phase.SUBMIT:
        awaited = tuple([seat for seat in view.answering if seat not in view.submitted])
    elif view.phase is Phase.REDRAW:
        awaited = view.to_move
        for seat in awaited:
            if view.hand_sizes[seat] != HAND_SIZE - (seat != view.judge):
                yield "to_move", f"seat {seat} has discarded already"
    if view.to_move != awaited:
        yield "to_move", f"the game is waiting for {list(awaited)}"
    if not awaited and view.phase is not Phase.OVER:
        yield "to_move", "is empty only when the game is over"


def _own_cards(view: View) -> Problems:
    seat, seen = view.player, view.seen
    sizes = {
        "hand": (view.hand, view.hand_sizes),
        "seen.rejected": (seen.rejected, seen.rejected_counts),
        "seen.discarded": (seen.discarded, seen.discarded_counts),
    }
    for place, (own, by_seat) in sizes.items():
        if len(own) != (size := 0 if seat is None else by_seat[seat]):
            yield place, f"must have {size} cards, not {len(own)}"
    if len(view.offer) != RESPONSES_DRAWN * (seat == view.judge and view.question is not None):
        yield "offer", f"the judge alone sees it, and it has {RESPONSES_DRAWN} cards"
    if view.offer and view.response and view.response not in view.offer:
        yield "response", "was not on offer"
    if (view.played is not None) != (seat in view.submitted):
        yield "played", "a seat sees the card that it submitted, and no other"
    if view.played and view.shown and view.played not in view.shown:
        yield "played", "is not among the cards shown"
    yield from repeats(
        {
            "question": _ids([view.question]),
            "offer": _ids(view.offer or [view.response]),
            "shown": _ids(view.shown or [view.played]),
            "hand": _ids(view.hand),
            **{f"points[{owner}]": _ids(pile) for owner, pile in enumerate(view.points)},
            "seen.questions": seen.questions,
            "seen.responses": seen.responses,
            "seen.rejected": seen.rejected,
            "seen.compromises": seen.compromises,
            "seen.discarded": seen.discarded,
        }
    )


def _hidden_piles(view: View) -> Problems:
    seen = view.seen
    if sum((*view.deck_sizes, *seen.rejected_counts, *seen.discarded_counts)) > MAX_CARDS:
        yield "deck_sizes", f"no pack has more than {MAX_CARDS:,} cards"
    if rebuild := seen.rebuild:
        if not 1 <= rebuild.times <= view.turn:
            yield "seen.rebuild.times", "does not fit the turns played"
        if not view.deck_sizes[2] <= len(rebuild.known) + rebuild.unknown <= MAX_CARDS:
            yield "seen.rebuild", "the deck holds only cards that went into it"
        if max(rebuild.drawn) > MAX_CARDS:
            yield "seen.rebuild.drawn", "is more than any deck holds"
        yield from repeats({"seen.rebuild.known": rebuild.known})


def _last_round(view: View, comic: Comic) -> Problems:
    if not view.rounds <= comic.round <= view.round - (view.question is not None):
        yield "round", "does not fit the rounds played"
    for place, seat in ("judge", comic.judge), ("author", comic.author):
        if seat >= len(view.names):
            yield place, f"there is no seat {seat}"
    if comic.author == comic.judge:
        yield "author", "the judge submits no card"
    least, most = (1 + DECOYS, 1 + DECOYS) if view.cooperative else (2, MOST_PRESENT - 1)
    if not least <= len(comic.shown) <= most:
        yield "shown", f"a judge is never shown {len(comic.shown)} cards"
    yield from repeats({"shown": _ids(comic.shown)})
    if comic.pick not in comic.shown:
        yield "pick", "is not among the cards shown"
    if comic.true_card not in (comic.shown if view.cooperative else [None]):
        yield "true_card", "is one of the cards shown to a partner, and null in a contest"
    if view.cooperative and comic.scored != (comic.pick == comic.true_card):
        yield "scored", "a guess scores if it is right"
    if comic.scored != (view.points[comic.author][-1:] == (comic.pick,)):
        yield "scored", "does not fit the point cards"
    if not comic.scored and (view.streak if view.cooperative else comic.author in view.present):
        yield "scored", "does not fit the streak, or who has left"


def _ending(view: View) -> Problems:
    due, result = _ending_due(view), view.result
    if result is None:
        if due:
            yield "phase", f"the game must be over: {due}"
        return
    chosen = [Ending.STOPPED, Ending.OUT_OF_CARDS] if _out_of_cards(view) else [Ending.STOPPED]
    if result.ending not in ([due] if due else chosen):
        yield "result.ending", "the game did not end in this way"
    if result != outcome(
        result.ending, view.points, view.present, view.cooperative, view.best_streak, view.rounds
    ):
        yield "result", "does not follow from the points"


def _ending_due(view: View) -> Ending | None:
    rules = view.rules
    if len(view.present) < _fewest_present(view):
        return Ending.ABANDONED
    if view.cooperative and rules.high_score is not None and view.best_streak > rules.high_score:
        return Ending.HIGH_SCORE
    if not view.cooperative and max(view.scores) >= rules.points_to_win:
        return Ending.WON
    if rules.max_rounds is not None and view.rounds >= rules.max_rounds:
        return Ending.MAX_ROUNDS
    return None


def _out_of_cards(view: View) -> bool:
    questions, responses, compromises = view.deck_sizes
    compromises += len(view.seen.compromises) + sum(view.seen.discarded_counts)
    if view.question:
        return view.cooperative and bool(view.submitted) and not view.shown and compromises < DECOYS
    if view.rules.when_empty == "end" and (not questions or responses < RESPONSES_DRAWN):
        return True
    return compromises < HAND_SIZE * len(view.present) - sum(view.hand_sizes)
