"""What players can do, and the list of a seat's moves. Actions check nothing: `apply` does.

Each has a `token`: a text that `View.parse` turns back into the action. It has under 100
characters, unless it is a write-in's.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import ClassVar, Final, TypeAlias

from attrs import field, frozen

from cardcomic._numbers import whole
from cardcomic.core._copier import Maker
from cardcomic.core._pack_data import as_tuple
from cardcomic.core._tokens import MAX_TOKEN, card_word
from cardcomic.couple._piles import Ids


@frozen
class ChooseResponse:
    """The judge keeps one of the three Responses, by its id."""

    player: int = field(converter=whole)
    card: str

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"respond {card_word(self.card)}"


@frozen
class Submit:
    """A player passes the judge a Compromise from their hand, by its id."""

    player: int = field(converter=whole)
    card: str

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"submit {card_word(self.card)}"


@frozen
class WriteIn:
    """In place of a `Submit`, a player spends a `card` from their hand and shows their own `text`.

    It is never listed among the legal moves: see `View.may_write`.
    """

    player: int = field(converter=whole)
    card: str
    text: str

    _is_unlisted_move: ClassVar[bool] = True

    @property
    def token(self) -> str:
        """For `View.parse`. With its text, it may have 100 characters or more."""
        return f"write {card_word(self.card)} {self.text}"


@frozen
class Pick:
    """The judge's choice among the shown Compromises, a vote, or the cooperative guess."""

    player: int = field(converter=whole)
    card: str

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"pick {card_word(self.card)}"


def short_word(card: str) -> str:
    """A digest of an id, so short that the largest hand fits in one token."""
    return card_word(f"short {card}")[:10]


def _sorted_ids(cards: Iterable[str]) -> tuple[str, ...]:
    ids = cards if type(cards) is tuple else as_tuple(cards)
    try:
        return tuple(sorted(ids)) if type(ids) is tuple else ids
    except TypeError:
        return ids  # for `apply` to refuse


@frozen
class Redraw:
    """A player discards any of their cards, or none, between rounds. The ids are sorted."""

    player: int = field(converter=whole)
    cards: tuple[str, ...] = field(default=(), converter=_sorted_ids)

    _made = Maker()

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        token = " ".join(["redraw", *map(card_word, self.cards)])
        if len(token) <= MAX_TOKEN:
            return token
        return " ".join(["redraw", *map(short_word, self.cards)])


@frozen
class Stop:
    """A table action: the game ends as it stands."""

    player: int = field(converter=whole)
    token: ClassVar[str] = "stop"


@frozen
class Skip:
    """A table action of a contest's judge: the round is void, and the next seat judges."""

    player: int = field(converter=whole)
    token: ClassVar[str] = "skip"


@frozen
class Leave:
    """A table action: a player gives up their seat for good."""

    player: int = field(converter=whole)
    token: ClassVar[str] = "leave"


@frozen
class Join:
    """A table action: a newcomer takes a new seat, and competes from the next round."""

    name: str

    @property
    def player(self) -> None:
        """Whoever joins has no seat yet."""

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"join {self.name}"


@frozen
class Away:
    """A table action: a competitor sits out, and keeps their name, hand and points."""

    player: int = field(converter=whole)
    token: ClassVar[str] = "away"


@frozen
class Back:
    """A table action: a player who is away plays again from the next round."""

    player: int = field(converter=whole)
    token: ClassVar[str] = "back"


@frozen
class Rename:
    """A table action: a player takes another name."""

    player: int = field(converter=whole)
    name: str

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"rename {self.name}"


Action: TypeAlias = (
    ChooseResponse
    | Submit
    | Pick
    | Redraw
    | Stop
    | Leave
    | Join
    | Away
    | Back
    | Rename
    | Skip
    | WriteIn
)
"""Any action of Horrible Couple."""


_MOST_BUILT: Final = 20_000


def _one_per_card(kind: Callable[[int, str], Action]) -> Callable[[int, Ids], tuple[Action, ...]]:
    # Listing moves is half of what a bot asks of the game, so they are built once and looked up.
    built: dict[int, dict[str, Action]] = {}

    def moves(seat: int, cards: Ids) -> tuple[Action, ...]:
        try:
            found = itemgetter(*cards)(built[seat])
        except KeyError:
            if sum(map(len, built.values())) > _MOST_BUILT:
                built.clear()
            own = built.setdefault(seat, {})
            return tuple([own.get(id) or own.setdefault(id, kind(seat, id)) for id in cards])
        return found if len(cards) > 1 else (found,)

    return moves


responses: Final = _one_per_card(ChooseResponse)
submissions: Final = _one_per_card(Submit)
picks: Final = _one_per_card(Pick)


@lru_cache(maxsize=64)
def redraws(seat: int, hand: Ids) -> tuple[Action, ...]:
    """Every subset of a hand: the fewest cards first, and then in the hand's order."""
    # Subsets of sorted ids need no sorting. Bit `n` of a subset's index says if it has `ids[n]`.
    ids, make = sorted(hand), Redraw._made
    subsets: list[Ids] = [()]
    for card in ids:
        subsets += [cards + (card,) for cards in subsets]  # noqa: RUF005
    return tuple([make(seat, subsets[at]) for at in _listed(*map(ids.index, hand))])


@lru_cache(maxsize=1024)
def _listed(*ranks: int) -> tuple[int, ...]:
    """The indexes of those subsets as they are listed, given each held card's place in `ids`."""
    bits, sizes = [1 << rank for rank in ranks], range(len(ranks) + 1)
    return tuple([sum(chosen) for size in sizes for chosen in combinations(bits, size)])
