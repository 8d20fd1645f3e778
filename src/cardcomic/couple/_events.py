"""What a seat sees happen. Where it does not see a card, the field is empty or `None`.

Events are worked out from the seat's views before and after an action. So an event can hold no
more than a view does, and `apply` pays nothing for events. Of another seat's action, only
what the whole table sees is read: its kind, its seat, and how many cards it discards.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import field, frozen

from cardcomic.couple import _actions as actions
from cardcomic.couple._cards import Card
from cardcomic.couple._result import Comic, Result
from cardcomic.couple._rules import RESPONSES_DRAWN, Phase

if TYPE_CHECKING:
    from cardcomic.couple._view import View


@frozen
class Dealt:
    """A player drew `count` Compromises. Only they see the `cards`."""

    player: int
    count: int
    cards: tuple[Card, ...]


@frozen
class RoundStarted:
    """A judge turned over a Question."""

    round: int
    judge: int
    question: Card


@frozen
class ResponsesOffered:
    """The judge drew three Responses. Only they see the `cards`."""

    player: int
    cards: tuple[Card, ...]


@frozen
class ResponseChosen:
    """The judge laid down the second panel."""

    player: int
    card: Card


@frozen
class Submitted:
    """A player passed a Compromise. Only they see the `card`, and the one `spent` on a write-in."""

    player: int
    card: Card | None
    spent: Card | None = field(default=None, repr=False)


@frozen
class Revealed:
    """The Compromises were shuffled and shown."""

    cards: tuple[Card, ...]


@frozen
class Voted:
    """A player voted. Only they see the `card`."""

    player: int
    card: Card | None


@frozen
class Picked:
    """The judge, or the vote, finished the comic."""

    comic: Comic


@frozen
class Scored:
    """A player's card earned a point. In the cooperative mode, `score` is the shared streak."""

    player: int
    score: int


@frozen
class StreakBroken:
    """A wrong guess cost the partners the points that they had, perhaps none."""

    lost: int


@frozen
class Discarded:
    """A player discarded `count` cards between rounds. Only they see the `cards`."""

    player: int
    count: int
    cards: tuple[Card, ...]


@frozen
class Reshuffled:
    """A deck ran out and was rebuilt."""

    deck: Literal["questions", "responses", "compromises"]


@frozen
class Joined:
    """A newcomer took a seat."""

    player: int
    name: str


@frozen
class Left:
    """A player left, and their hand was discarded."""

    player: int


@frozen
class WentAway:
    """A player is sitting out."""

    player: int


@frozen
class CameBack:
    """A player came back, or was called back because too few were left."""

    player: int


@frozen
class Renamed:
    """A player took another name."""

    player: int
    name: str
    old_name: str


@frozen
class Skipped:
    """The judge called off the round."""

    player: int


@frozen
class RoundVoided:
    """A round could not be finished. Cards not yet shown went back to their hands."""

    round: int


@frozen
class Stopped:
    """A player stopped the game."""

    player: int


@frozen
class GameEnded:
    """The game is over."""

    result: Result


Event: TypeAlias = (
    Dealt
    | RoundStarted
    | ResponsesOffered
    | ResponseChosen
    | Submitted
    | Revealed
    | Picked
    | Scored
    | StreakBroken
    | Discarded
    | Reshuffled
    | Joined
    | Left
    | RoundVoided
    | Stopped
    | GameEnded
    | WentAway
    | CameBack
    | Renamed
    | Skipped
    | Voted
)
"""Any event of Horrible Couple."""


def opening(view: "View") -> tuple[Event, ...]:
    """The deal, if the game starts with this view. A position in mid-round has none."""
    if view.turn or view.phase is not Phase.RESPONSE:
        return ()
    return tuple(_new_round(view, kept=[0] * len(view.names)))


def between(old: "View", action: actions.Action, new: "View") -> tuple[Event, ...]:
    """What the action did, and then what followed by itself."""
    events = _caused(old, action, new)
    if new.last_round and new.rounds > old.rounds:
        events += _finished(old, new.last_round, new)
    if new.seen.rebuild and _rebuilds(new) > _rebuilds(old):
        events.append(Reshuffled("compromises"))
    if new.shown and not old.shown:
        events.append(Revealed(new.shown))
    if new.round > old.round:
        if new.deck_sizes[0] != old.deck_sizes[0] - 1:
            events.append(Reshuffled("questions"))
        if new.deck_sizes[1] != old.deck_sizes[1] - RESPONSES_DRAWN:
            events.append(Reshuffled("responses"))
        events += _new_round(new, _kept(old, action))
    if new.result:
        events.append(GameEnded(new.result))
    return tuple(events)


def _caused(old: "View", action: actions.Action, new: "View") -> list[Event]:
    match action:
        case actions.WriteIn(player=seat, card=id) if seat == new.player:
            return [Submitted(seat, new.played, next(card for card in old.hand if card.id == id))]
        case actions.Submit(player=seat) | actions.WriteIn(player=seat):
            return [Submitted(seat, new.played if seat == new.player else None)]
        case actions.ChooseResponse(player=seat) if new.response:
            return [ResponseChosen(seat, new.response)]
        case actions.Pick(player=seat, card=id) if old.voting:
            own = [card for card in old.shown if seat == old.player and card.id == id]
            return [Voted(seat, own[0] if own else None)]
        case actions.Redraw(player=seat, cards=cards):
            own = [card for card in old.hand if seat == old.player and card.id in cards]
            return [Discarded(seat, len(cards), tuple(own))]
        case actions.Stop(player=seat):
            return [Stopped(seat)]
        case actions.Skip(player=seat):
            return [Skipped(seat), RoundVoided(old.round)]
        case actions.Join():
            return [Joined(len(old.names), new.names[-1])]
        case actions.Leave(player=seat):
            called_back = [other for other in old.away if other != seat and other not in new.away]
            return [Left(seat), *map(CameBack, called_back), *_voided(old, new)]
        case actions.Away(player=seat):
            return [WentAway(seat), *_voided(old, new)]
        case actions.Back(player=seat):
            return [CameBack(seat)]
        case actions.Rename(player=seat):
            return [Renamed(seat, name=new.names[seat], old_name=old.names[seat])]
    return []


def _finished(old: "View", comic: Comic, new: "View") -> Iterator[Event]:
    yield Picked(comic)
    if comic.scored:
        yield Scored(comic.author, new.scores[comic.author])
    elif new.cooperative:
        yield StreakBroken(old.streak)


def _voided(old: "View", new: "View") -> list[Event]:
    cleared = old.question and (new.round > old.round or not new.question)
    return [RoundVoided(old.round)] if cleared and new.rounds == old.rounds else []


def _rebuilds(view: "View") -> int:
    return view.seen.rebuild.times if view.seen.rebuild else 0


def _kept(old: "View", action: actions.Action) -> list[int]:
    """How many cards each seat held when hands were refilled."""
    sizes = list(old.hand_sizes)
    if isinstance(action, actions.Redraw):
        sizes[action.player] -= len(action.cards)
    if not old.shown:
        for seat in old.submitted:
            sizes[seat] += 1
    return sizes


def _new_round(view: "View", kept: list[int]) -> Iterator[Event]:
    for seat in view.present:
        if count := view.hand_sizes[seat] - kept[seat]:
            yield Dealt(seat, count, view.hand[kept[seat] :] if seat == view.player else ())
    assert view.question
    yield RoundStarted(view.round, view.judge, view.question)
    yield ResponsesOffered(view.judge, view.offer)
