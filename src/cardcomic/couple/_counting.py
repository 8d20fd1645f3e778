"""Counting cards: the notes that a perfect memory keeps. No rule reads them; `View.sample` does.

At first every unseen Compromise may be in any hidden place. That changes when cards that the table
has seen come back, in a rebuilt deck or late in a rematch: then it matters who drew and discarded
when. From then on, the game keeps tallies.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import add
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from attrs import frozen

from cardcomic.core._copier import Maker
from cardcomic.couple._piles import Ids, LongPile, shared

if TYPE_CHECKING:
    from cardcomic.couple._state import State

# A game may go on for ever, and its state must not grow for ever: a rebuild then starts afresh.
MOST_TALLIES: Final = 400


@frozen
class Tally:
    """What everyone could count at a deal, at a rebuilt deck, or at the end of a round.

    Attributes:
        hands: How many cards each seat held, with one that it had submitted.
        deck: How many Compromises were left to draw.
        drawn: At a deal, how many each seat then drew.
        returned: At a rebuilt deck, the face-up cards that had gone into it. Otherwise `None`.
        judge: At the end of a round, who had judged it.
        rejected: How many Responses they turned down.
        submitted: The seats whose cards were shown.
        shown: The cards that were shown.
        author: The seat that was named, if any.
        card: The card that it had passed.
    """

    hands: tuple[int, ...]
    deck: int
    drawn: tuple[int, ...] = ()
    returned: Ids | None = None
    judge: int = 0
    rejected: int = 0
    submitted: tuple[int, ...] = ()
    shown: Ids = ()
    author: int | None = None
    card: str | None = None

    _made = Maker()


@frozen(repr=False)
class Tallied:
    """A tally, and by seat the cards that only it saw: those that it drew, returned or passed."""

    tally: Tally
    own: tuple[Ids, ...]

    _made = Maker()


Tallies: TypeAlias = tuple[Tallied, ...] | LongPile[Tallied]


@frozen(repr=False)
class Memory:
    """What the table remembers of cards that are no longer among the discards.

    Attributes:
        reshuffled: As `Seen.reshuffled`.
        tallies: As `Seen.tallies`, with the secrets of every seat.
    """

    reshuffled: Ids = ()
    tallies: Tallies = ()

    _made = Maker()

    def reshuffling(self, cards: Sequence[str]) -> Memory:
        """When these cards, which all have seen, go back into a deck."""
        return Memory(seen_again(self.reshuffled, cards), self.tallies)


def seen_again(before: Sequence[str], cards: Sequence[str]) -> Ids:
    """C11: these cards and those seen before them, each once, the longest unseen first."""
    latest_first = dict.fromkeys(reversed([*before, *cards]))
    return tuple(reversed(latest_first))


def _noted(state: State, hands: tuple[Ids, ...], own: tuple[Ids, ...], **what: Any) -> State:
    tally = Tally._made(tuple(map(len, hands)), len(state.decks.compromises), **what)
    tallies = shared(state.memory.tallies) + (Tallied._made(tally, own),)  # noqa: RUF005
    return state._changed(memory=Memory._made(state.memory.reshuffled, tallies))


def noting_deal(state: State, kept: tuple[Ids, ...], full: tuple[Ids, ...], dealt: Ids) -> State:
    """Before the hands are refilled. `dealt` are the Responses and Compromises that are drawn."""
    own = tuple([new[len(old) :] for old, new in zip(kept, full, strict=True)])
    drawn, recycled = tuple(map(len, own)), state.recycled
    if recycled:
        so_far = tuple(map(add, recycled.drawn, drawn))
        state = state._changed(recycled=recycled._changed(drawn=so_far))
    if state.memory.tallies or not (recycled or all(map(set(dealt).isdisjoint, state.earlier))):
        return _noted(state, kept, own, drawn=drawn)
    return state


def noting_round(state: State, author: int | None) -> State:
    """Before the table is cleared. A void round names no author."""
    passed = state._submissions() if state.shown else ()
    return _noted(
        state,
        hands=state.hands,
        own=tuple([(card,) if card else () for card in passed]),
        judge=state.judge,
        rejected=len(state.offer) - bool(state.response),
        submitted=tuple([seat for seat, card in enumerate(passed) if card]),
        shown=(*state.shown,),
        author=author,
        card=None if author is None else passed[author],
    )


def noting_rebuild(old: State, new: State) -> State:
    if not 0 < len(old.memory.tallies) < MOST_TALLIES:
        afresh = _noted(old._changed(memory=Memory(new.memory.reshuffled)), old.hands, own=())
        new = new._changed(memory=afresh.memory)
    assert new.recycled
    return _noted(new, new.hands, own=new.recycled.face_down, returned=(*new.recycled.face_up,))


def as_seen(
    tallies: Sequence[Tallied], player: int | None
) -> tuple[tuple[Tally, ...], tuple[Ids, ...]]:
    """The tallies, and this seat's cards for each. Before it joined, it had none."""
    own = [
        (*it.own[player],) if player is not None and player < len(it.own) else () for it in tallies
    ]
    return tuple([entry.tally for entry in tallies]), tuple(own)
