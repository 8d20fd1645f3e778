"""A language model as a player."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from inspect import iscoroutinefunction
from typing import Any, Final, TypeVar

import attrs

from cardcomic import couple, koop
from cardcomic._games import GameEvent, is_move
from cardcomic._numbers import whole
from cardcomic._words import ENGLISH, Locale, Phrasebook, phrasebook
from cardcomic.bots._bot import Bot, dice, moves, seeded_maker
from cardcomic.bots._text.reply import named_move
from cardcomic.core import CardcomicError, GameView, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe
from cardcomic.koop._internal import builder

A = TypeVar("A")

# Enough for a round of either game. The view itself has all that still counts from before.
_MOST_LINES: Final = 60
# The fields of views, events and cards that hold what a pack's author or a player wrote.
_WRITTEN: Final = ("text", "line", "name", "old_name", "names")
# A run of marks, as in a furniture's name, with any quotes that a sentence adds of its own.
_MARKS: Final = re.compile('["“„«]?((?:\ue000[0-9]+\ue001)+)["”“»]?')


class TextBot:
    """Plays either game through a function from text to text, such as a language model.

    Each prompt stands alone. It has the rules, what has happened, the table in the plain style and
    the legal moves. The answer is the reply's JSON `move`, or else its last line outside any
    thoughts. Unless that is one legal move, the bot asks again with the reason, and then falls
    back. It may write its own card where the rules allow that, but never plays a table action,
    such as `Stop` or `Leave`.

    Args:
        ask: `ask(prompt)` gives the reply; `None` counts as an empty one. What it raises is
            passed on. It cannot be `async`.
        retries: How many more times to ask for one move.
        fallback: The bot that moves when asking has failed, or its class. Without one, or if its
            move is not a listed one, the move is `view.default_action()`.
        seed: For a `fallback` that is given as a class. The bot rolls no dice of its own.
        locale: The language of the prompt, as in `render`.
    """

    def __init__(
        self,
        ask: Callable[[str], str | None],
        *,
        retries: int = 2,
        fallback: Callable[..., Bot[Any, Any]] | Bot[Any, Any] | None = None,
        seed: int | str | None = None,
        locale: Locale = None,
    ) -> None:
        if not callable(ask):
            raise SetupError(f"ask is a function from a prompt to a reply, not {quoted(ask)}.")
        if iscoroutinefunction(ask):
            raise SetupError("ask must return the reply itself, so it cannot be an async function.")
        if type(retries := whole(retries)) is not int or retries < 0:
            raise SetupError(f"retries is a whole number, from 0, not {quoted(retries)}.")
        phrasebook(locale)
        luck = dice(seed).getrandbits(64)
        self._fallback = None if fallback is None else seeded_maker("fallback", fallback)(luck)
        self._ask, self._retries, self._locale = ask, retries, locale
        self._history = _History()
        self._counts = {"moves": 0, "retries": 0, "fallbacks": 0}

    def observe(self, events: Iterable[GameEvent]) -> None:
        """Take in the new events of the seat that moves next. The arena calls this.

        A bot that is never told its events makes out what it can from its views.
        """
        events = tuple(events)
        self._history.observe(events)
        if observe := getattr(self._fallback, "observe", None):
            observe(events)

    def stats(self) -> dict[str, int]:
        """How many `"moves"` it has made, with how many `"retries"` and `"fallbacks"`."""
        return dict(self._counts)

    def choose(self, view: GameView[A]) -> A:
        """The move that the model names, or else the fallback's.

        Raises:
            CardcomicError: If the view has no moves, or `ask` gives something other than text.
        """
        moves(self, view)
        book = phrasebook(self._locale)
        quotes = _Quotes()
        shown = quotes.marked(view)
        labels = f"{ENGLISH.say('bot.labels')} {book.say('bot.labels')}".split()
        happened = self._history.catch_up(view, self._locale)
        question = prompt = quotes.filled(self._prompt(shown, happened, book))
        for attempt in range(self._retries + 1):
            self._counts["retries"] += attempt > 0
            move = named_move(self._reply(prompt), view, labels, quotes.texts)
            if move is not None and is_move(view, move):
                break
            rejected = book.say("bot.rejected", reason=self._reason(shown, move, book))
            prompt = f"{question}\n\n{quotes.filled(rejected)}"
        else:
            self._counts["fallbacks"] += 1
            move = self._fall_back(view)
        self._counts["moves"] += 1
        self._history.played(view, book.say("bot.own_move", move=_token(move)))
        return move

    def _prompt(self, view: GameView[Any], happened: list[str], book: Phrasebook) -> str:
        # Most users of `bots` draw nothing, so they do not wait for `render` to load.
        from cardcomic import render

        role = book.say("bot.role", name=view.names[view.seat])
        parts = [
            [role, render.rules(view, locale=self._locale)],
            [book.say("bot.quotes")],
            [book.say("bot.history"), *happened] if happened else [],
            [book.say("bot.table"), render.text(view, style="plain", locale=self._locale)],
            [book.say("bot.cells")] if view.game == "koop" else [],
            [book.say("bot.moves"), *map(_token, view.legal_actions())],
            [book.say("bot.ask")],
            [book.say("bot.write_in")] if isinstance(view, couple.View) and view.may_write else [],
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _reply(self, prompt: str) -> str:
        reply: object = self._ask(prompt)
        if reply is None or isinstance(reply, str):
            return reply or ""
        raise CardcomicError(f"TextBot's ask must give the reply as text, not {quoted(reply)}.")

    def _reason(self, view: GameView[A], move: A | None, book: Phrasebook) -> str:
        from cardcomic import render

        if move is None:
            return book.say("bot.no_move")
        if refusal := view.why_not(move):
            reason = render.describe(refusal, locale=self._locale)
            return book.say("bot.illegal", move=_token(move), reason=reason)
        return book.say("bot.unlisted", move=_token(move))

    def _fall_back(self, view: GameView[A]) -> A:
        move: A | None = self._fallback.choose(view) if self._fallback is not None else None
        if move is None or not is_move(view, move):
            move = view.default_action()
        assert move is not None
        return move


def _token(move: Any) -> str:
    if isinstance(move, couple.WriteIn):
        move = attrs.evolve(move, text=json.dumps(move.text, ensure_ascii=False))
    return safe(move.token)


class _Quotes:
    """Puts what people wrote in quotes. `render` sees only marks, so it cannot cut a quote open."""

    def __init__(self) -> None:
        self.texts: dict[str, int] = {}

    def marked(self, value: Any, is_written: bool = False) -> Any:
        """A copy of a view or an event, with a mark in place of each text."""
        if is_written and isinstance(value, str) and value.strip():
            number = self.texts.setdefault(safe(value).replace("\ue000", ""), len(self.texts))
            return f"\ue000{number}\ue001"
        if type(value) is tuple:
            return tuple(self.marked(item, is_written) for item in value)
        if not attrs.has(type(value)) or isinstance(value, couple.Pack | koop.Pack):
            return value
        twin = copy(value)  # Not `evolve`, which would check the cards again.
        for name in attrs.fields_dict(type(value)):
            object.__setattr__(twin, name, self.marked(getattr(value, name), name in _WRITTEN))
        return twin

    def filled(self, drawn: str) -> str:
        """With each text as a JSON string, which it cannot break out of."""
        texts = {str(number): text for text, number in self.texts.items()}

        def quotation(marks: re.Match[str]) -> str:
            text = "".join(texts.get(each, "") for each in re.findall("[0-9]+", marks[1]))
            return json.dumps(text, ensure_ascii=False)

        return _MARKS.sub(quotation, drawn)


class _History:
    """Kept by seat, so that a bot in two seats never shows one the other's secrets."""

    def __init__(self) -> None:
        self._is_told = False
        self._unread: list[GameEvent] = []
        self._lines: dict[int, deque[str]] = {}
        self._last_views: dict[int, GameView[Any]] = {}

    def observe(self, events: Sequence[GameEvent]) -> None:
        self._is_told = True
        self._unread += events

    def catch_up(self, view: GameView[Any], locale: Locale) -> list[str]:
        """The latest lines of this seat's story, up to this view."""
        from cardcomic.render import narrate

        last = self._last_views.get(view.seat)
        if last is None or not self._follows(last, view):
            last, self._lines[view.seat] = None, deque(maxlen=_MOST_LINES)
        events = self._unread if self._is_told else list(_shown_since(last, view))
        self._unread, self._last_views[view.seat] = [], view
        # The end of a game is told after its last move, and is no part of the next game.
        ends = [n for n, e in enumerate(events) if type(e) in (couple.GameEnded, koop.GameEnded)]
        if ends:
            events = events[ends[-1] + 1 :]
            self._lines[view.seat].clear()
        quotes = _Quotes()
        names = quotes.marked(view.names, is_written=True)
        for event in events:
            line = narrate(quotes.marked(event), names, locale=locale)
            self._lines[view.seat].append(quotes.filled(line))
        return list(self._lines[view.seat])

    def _follows(self, last: GameView[Any], view: GameView[Any]) -> bool:
        """Whether a view can be of the same game as the seat's last one."""
        # Asked twice in one turn, a bot keeps what it was told, but forgets a move never made.
        is_later = last.turn < view.turn or (self._is_told and last.turn == view.turn)
        return is_later and last.game == view.game

    def played(self, view: GameView[Any], line: str) -> None:
        """Note the bot's own move, unless its events will."""
        if not self._is_told:
            self._lines[view.seat].append(line)


def _shown_since(last: Any, view: GameView[Any]) -> Iterator[GameEvent]:
    """What a view shows to have happened since the seat's `last`, which is `None` at first."""
    if isinstance(view, couple.View):
        if view.last_round and not (last and last.last_round == view.last_round):
            yield couple.Picked(view.last_round)
    elif isinstance(view, koop.View):
        yield from _koop_since(last, view)


def _koop_since(last: koop.View | None, view: koop.View) -> Iterator[koop.Event]:
    """Rounds that were inspected, Compromises, Bags and this round's hints and partner's cards."""
    verdicts = view.verdicts[len(last.verdicts) if last else 0 :]
    earlier = [verdict for verdict in verdicts if verdict.round < view.round]
    yield from map(koop.Inspected, earlier)
    yield from map(koop.Compromised, view.compromises[len(last.compromises) if last else 0 :])
    for seat, baggage in enumerate(view.baggage):
        for language in baggage[len(last.baggage[seat]) if last else 0 :]:
            yield koop.BagTaken(seat, language)
    if not last or last.round != view.round:
        last = None
        yield koop.RoundStarted(view.round)
    for step in range(1, view.step + 1):
        hints = [hint for hint in view.hints if not (last and hint in last.hints)]
        yield from [koop.Hinted(hint) for hint in hints if hint.step == step]
        if view.left is not None and (seat := builder(view.left, step)) != view.seat:
            cards = {card.cell: card for card in view.dealt if card.step == step}
            for cell, tile in view.build.items():
                if (card := cards.get(cell)) and not (last and cell in last.build):
                    rotation = [card.tile.rotated(k) for k in range(6)].index(tile)
                    yield koop.Placed(seat, card.slot, cell, rotation, tile)
    yield from map(koop.Inspected, verdicts[len(earlier) :])
