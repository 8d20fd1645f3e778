"""A language model as a player."""

from collections.abc import Callable, Iterable
from inspect import iscoroutinefunction
from typing import Any, TypeVar

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.bots._bot import Bot, dice, moves, seeded_maker
from cardcomic.bots._text.history import History
from cardcomic.bots._text.reply import named_move
from cardcomic.core import CardcomicError, GameView, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe

A = TypeVar("A")


class TextBot:
    """Plays either game through a function from text to text, such as a language model.

    Each prompt stands alone. It has the rules, what has happened, the table in the plain style and
    the legal moves. The bot finds the move in a wordy reply, asks again with the reason if there
    is none that is legal, and then falls back. It only ever plays one of `view.legal_actions()`,
    so never `Stop` or `Leave`.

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
        self._history = History()
        self._counts = {"moves": 0, "retries": 0, "fallbacks": 0}

    def observe(self, events: Iterable[couple.Event | koop.Event]) -> None:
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
        legal, book = moves(self, view), phrasebook(self._locale)
        happened = self._history.catch_up(view, self._locale)
        question = prompt = self._prompt(view, happened, book)
        for attempt in range(self._retries + 1):
            self._counts["retries"] += attempt > 0
            move = named_move(self._reply(prompt), view)
            if move is not None and move in legal:
                break
            rejected = book.say("bot.rejected", reason=self._reason(view, move, book))
            prompt = f"{question}\n\n{rejected}"
        else:
            self._counts["fallbacks"] += 1
            move = self._fall_back(view)
        self._counts["moves"] += 1
        self._history.played(view, book.say("bot.own_move", move=_token(move)))
        return legal[legal.index(move)]

    def _prompt(self, view: GameView[Any], happened: list[str], book: Phrasebook) -> str:
        # Most users of `bots` draw nothing, so they do not wait for `render` to load.
        from cardcomic import render

        role = book.say("bot.role", name=safe(view.names[view.seat]))
        parts = [
            [role, render.rules(view, locale=self._locale)],
            [book.say("bot.history"), *happened] if happened else [],
            [book.say("bot.table"), render.text(view, style="plain", locale=self._locale)],
            [book.say("bot.cells")] if view.game == "koop" else [],
            [book.say("bot.moves"), *map(_token, view.legal_actions())],
            [book.say("bot.ask")],
        ]
        return "\n\n".join(["\n".join(lines) for lines in parts if lines])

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
        if move not in view.legal_actions():
            move = view.default_action()
        assert move is not None
        return move


def _token(move: Any) -> str:
    return safe(move.token)
