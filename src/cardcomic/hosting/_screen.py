"""What a table hands to one user. It names seats and players, and never a user."""

from typing import Literal, TypeAlias

from attrs import frozen

from cardcomic._games import AnyView, GameEvent
from cardcomic._words import Phrasebook
from cardcomic.core import GameResult

ProposalKind: TypeAlias = Literal["undo", "stop", "rematch"]
NoticeKind: TypeAlias = Literal[
    "timed_out",
    "sent_away",
    "away",
    "stand_in",
    "back",
    "kicked",
    "left",
    "replaced",
    "new_host",
    "proposed_undo",
    "proposed_stop",
    "proposed_rematch",
    "declined",
    "lapsed",
    "undone",
    "stopped",
    "rematch",
]


@frozen(kw_only=True)
class Notice:
    """Something that the table did, as an event is something that the game did. It is public.

    Attributes:
        kind: What happened. Later releases may add more.
        name: The player whom it concerns, if any.
        at: How many of the match's actions came before it.
    """

    kind: NoticeKind
    name: str | None
    at: int

    def _said(self, book: Phrasebook) -> str:
        return book.say(f"table.notice.{self.kind}", player=self.name)


@frozen(kw_only=True)
class Proposal:
    """An undo, a stop or a rematch that waits for consent.

    Attributes:
        kind: Which; also the command that agrees to it.
        agreed: The names of those who want it, beginning with the one who asked.
        awaited: The names of those who have yet to answer.
        mover: For an undo, whose move it would take back.
    """

    kind: ProposalKind
    agreed: tuple[str, ...]
    awaited: tuple[str, ...]
    mover: str | None

    def _said(self, book: Phrasebook) -> str:
        return book.say(
            f"table.proposal.{self.kind}",
            player=self.agreed[0],
            awaited=book.listed(self.awaited),
            mover=self.mover,
        )


@frozen(kw_only=True)
class Offer:
    """A command that deserves a button just now. `render.describe` gives its label.

    Attributes:
        token: The text to send.
    """

    token: str

    def _said(self, book: Phrasebook) -> str:
        return book.say(f"table.offer.{self.token}")


@frozen(kw_only=True)
class Screen:
    """All that one user may be sent. `render.describe` words who is away and what is proposed.

    Attributes:
        view: Their seat's view, or the spectator's.
        stamp: Send it back with a move that was chosen on this screen.
        cursor: Pass it as `since` to hear only what follows this screen.
        news: The game's events and the table's notices, in order, for `render.narrate`.
        from_start: Whether the news begins with the deal, so that a log should start afresh.
        is_urgent: Whether the user is asked something new since the cursor. A chat can hold
            their news back until then.
        is_paused: Whether the game stands still because nobody is playing.
        away: The seats whose people are away.
        stand_ins: Those of them that a bot plays meanwhile.
        bots: The seats that belong to bots.
        host: The host's seat; `None` if they have none.
        is_host: Whether this user is the host.
        proposal: What waits for consent.
        offers: The commands that this user is likely to want now.
        deadline: When the next move or answer runs out of time.
        last_result: How the last finished game before this one ended.
        last_names: The names on that game's seats.
    """

    view: AnyView
    stamp: str
    cursor: str
    news: tuple[GameEvent | Notice, ...]
    from_start: bool
    is_urgent: bool
    is_paused: bool
    away: tuple[int, ...]
    stand_ins: tuple[int, ...]
    bots: tuple[int, ...]
    host: int | None
    is_host: bool
    proposal: Proposal | None
    offers: tuple[Offer, ...]
    deadline: float | None
    last_result: GameResult | None
    last_names: tuple[str, ...]

    @property
    def events(self) -> tuple[GameEvent, ...]:
        """The game's share of the news."""
        return tuple(item for item in self.news if not isinstance(item, Notice))

    @property
    def notices(self) -> tuple[Notice, ...]:
        """The table's share of the news."""
        return tuple(item for item in self.news if isinstance(item, Notice))

    def _said(self, book: Phrasebook) -> str:
        sentences = [
            book.say(
                "table.notice.stand_in" if seat in self.stand_ins else "table.notice.away",
                player=self.view.names[seat],
            )
            for seat in self.away
        ]
        if self.is_paused:
            sentences.append(book.say("table.paused"))
        if self.proposal:
            sentences.append(self.proposal._said(book))
        return book.paragraph(sentences)
