"""Why a seat's action would be refused, and what an accepted one would cost.

No rule is stated here. The action is tried on a stand-in: a small game with all that the view
shows, and blank cards for the rest. So it cannot leak, and it needs no pack.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, islice
from operator import lt
from typing import Final

from attrs import evolve

from cardcomic.core import Caution, CautionCode, ErrorCode, IllegalAction
from cardcomic.core._cautions import caution
from cardcomic.core._chance import Chance
from cardcomic.core._errors import illegal
from cardcomic.core._names import look_alike, same_name
from cardcomic.couple._actions import Action, Away, Join, Leave, Redraw, Rename, Skip
from cardcomic.couple._cards import Card, Pack
from cardcomic.couple._chapters.endings import reached
from cardcomic.couple._chapters.setup import cards_to_finish
from cardcomic.couple._events import RoundVoided
from cardcomic.couple._piles import Ids
from cardcomic.couple._rules import MOST_PRESENT, RESPONSES_DRAWN, Phase
from cardcomic.couple._sampling import (
    counts_in_play,
    dealt_again,
    discard_counts,
    ids_of,
    with_votes,
    written_ids,
)
from cardcomic.couple._state import State
from cardcomic.couple._view import Seen, View

_NO_SHUFFLING: Final = Chance.seeded(0, b"couple stand-in", shuffle=False)


def why_not(view: View, action: Action) -> IllegalAction | None:
    seat = action.player if isinstance(action, Action) else None
    if type(seat) is int and seat != view.player and 0 <= seat < len(view.names):
        return illegal(ErrorCode.WRONG_PLAYER)
    return _stand_ins(view)[0].why_not(action)


def timeout_action(view: View) -> Action | None:
    """The move for a missed deadline. An idle judge skips, lest a time-out give away a point."""
    move = view.default_action()
    if move and view.phase is Phase.PICK and view.player == view.judge:
        return move if why_not(view, Skip(view.judge)) else Skip(view.judge)
    return move


def cautions(view: View, action: Action) -> tuple[Caution, ...]:
    if action in view.legal_actions() and type(action.player) is int and not _could_end(view):
        return tuple(_discards(view, action))
    if why_not(view, action):
        return ()
    if isinstance(action, Join | Rename):
        found = tuple(islice(_looks_like_a_leaver(view, action.name), 1))
        return (*_too_few_cards(view), *found) if isinstance(action, Join) else found
    outcomes = [state.apply(action) for state in _stand_ins(view)]
    return (*_ends_game(outcomes), *_discards(view, action))


def _could_end(view: View) -> bool:
    """Whether the next move might end the game. Most cannot, and need no stand-in."""
    if any(map(lt, view.deck_sizes, _most_drawn(view))):
        return True
    if view.phase is not Phase.PICK:
        return False
    best = view.best_streak if view.cooperative else max(view.scores)
    return reached(view.rules, view.cooperative, best + 1, view.rounds + 1) is not None


def _most_drawn(view: View) -> tuple[int, int, int]:
    """The most cards of each kind that one action draws. A stand-in needs no more."""
    return 1, RESPONSES_DRAWN, MOST_PRESENT * view.rules.hand_size


def _ends_game(outcomes: list[State]) -> Iterator[Caution]:
    endings = {state.result and state.result.ending for state in outcomes}
    if None in endings:
        return
    if len(endings) > 1:
        yield caution(CautionCode.ENDS_GAME, "couple.caution.ends_game")
    else:
        (ending,) = endings
        yield caution(CautionCode.ENDS_GAME, f"couple.caution.ends_game.{ending}", ending=ending)


def _discards(view: View, action: Action) -> Iterator[Caution]:
    may_void = isinstance(action, Skip | Leave | Away)
    if may_void and RoundVoided(view.round) in _stand_ins(view)[0].events(action, view.player):
        yield caution(CautionCode.DISCARDS_CARDS, "couple.caution.voids_round", round=view.round)
    cards = len(action.cards) if isinstance(action, Redraw) else 0
    if isinstance(action, Leave):
        cards = len(view.hand) + bool(view.played and not view.shown)
    if cards > 0:
        yield caution(CautionCode.DISCARDS_CARDS, "couple.caution.discards", count=cards)


def _looks_like_a_leaver(view: View, name: str) -> Iterator[Caution]:
    for seat, other in enumerate(view.names):
        if seat not in view.present and look_alike(name, other) and not same_name(name, other):
            yield caution(CautionCode.NAME_LOOKS_ALIKE, "caution.name_looks_alike", other=other)


def _too_few_cards(view: View) -> Iterator[Caution]:
    """Whether the cards that are left could see out the contest with one more player."""
    if view.question and reached(view.rules, False, 0, view.rounds + 1):
        return  # This round is the last, so the newcomer is never dealt in.
    scores = [*[view.scores[seat] for seat in view.present], 0]
    needed = cards_to_finish(scores, view.rounds, view.rules)
    left = [deck + used for deck, used in zip(view.deck_sizes, counts_in_play(view), strict=True)]
    left[2] += discard_counts(view)[2]
    if view.rules.when_empty == "reshuffle":
        left[:2] = needed[:2]
    if any(has < needs for has, needs in zip(left, needed, strict=True)):
        key = "couple.caution.too_few_cards"
        yield caution(CautionCode.TOO_FEW_CARDS, key, players=len(scores))


# A frontend asks about each of a view's moves in turn.
@lru_cache(maxsize=4)
def _stand_ins(view: View) -> list[State]:
    """One for each way that matters in which the cards could have been played and voted for."""
    small = _with_blank_cards(view)
    own = {view.seat: view.played.id} if view.played else {}
    seats = [seat for seat in view.submitted if seat not in own]
    cards = tuple(card for card in ids_of(view.shown) if card not in own.values())
    # Passing the cards along gives each of them to each seat once.
    states = [
        dealt_again(small, _NO_SHUFFLING, dict(zip(seats, order, strict=False)) | own)
        for order in _rotations(cards)
    ]
    if not view.voted:
        return states
    # The others agree on each card in turn. Its author votes for the one to its left or right.
    shown = ids_of(view.shown)
    tastes = [dict.fromkeys(view.voted, it) for it in _rotations(shown) + _rotations(shown[::-1])]
    return [with_votes(state, view, taste) for state in states for taste in tastes]


def _rotations(cards: Ids) -> list[Ids]:
    return [cards[start:] + cards[:start] for start in range(len(cards) or 1)]


def _with_blank_cards(view: View) -> View:
    """The view with a pack of its own: the cards in sight, and a few blank ones for the rest."""
    in_play = [
        [view.question],
        view.offer or [view.response],
        [*view.hand, *(view.shown or [view.played])],
    ]
    known, written = view.seen.write_ins, written_ids(view)
    decks = [[card for card in cards if card and card.id not in written] for cards in in_play]
    if known and known.spending:
        decks[2].append(Card(id=known.spending, text="?"))
    points = [card for card in chain(*view.points) if card.id not in written]
    taken = written.union(ids_of(chain(*decks, points)))
    blanks = (card for card in map(_blank, count()) if card.id not in taken)
    deck_sizes = list(map(min, view.deck_sizes, _most_drawn(view)))
    discards = [
        list(islice(blanks, size)) for size in map(min, discard_counts(view), _most_drawn(view))
    ]
    for kind, deck in enumerate(decks):
        hidden = counts_in_play(view)[kind] - len(deck) + deck_sizes[kind]
        deck += [*discards[kind], *islice(blanks, hidden)]
    none = (0,) * len(view.names)
    seen = Seen(
        questions=ids_of(discards[0]),
        responses=ids_of(discards[1]),
        rejected=(),
        rejected_counts=none,
        compromises=ids_of(discards[2]),
        discarded=(),
        discarded_counts=none,
        rebuild=None,
        write_ins=known and evolve(known, spent=(), spent_count=0),
    )
    pack = Pack(questions=decks[0], responses=decks[1], compromises=decks[2] + points)
    return view._changed(pack=pack, deck_sizes=tuple(deck_sizes), seen=seen)


@lru_cache(maxsize=256)
def _blank(number: int) -> Card:
    return Card(id=f"blank {number}", text="?")
