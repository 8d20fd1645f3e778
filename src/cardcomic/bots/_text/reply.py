"""Finding the move in a model's reply.

A reply may name several moves, so the clearest mention counts: one after a label such as "Move:",
then a line of its own, then one in backticks or bold, then one in a sentence, and last a card's id
or a move's label. Of equals the last counts, since models reason first and answer after.
"""

import re
from collections.abc import Iterator
from typing import Any, Final, TypeVar

from cardcomic.core import GameView, IllegalAction
from cardcomic.core._tokens import bare

A = TypeVar("A")

# Only the end of a longer reply is read.
_MOST_CHARACTERS: Final = 20_000
# No move has more words than a redraw of five cards, or a placement with its cell spaced out.
_MOST_WORDS: Final = 6
_THOUGHTS: Final = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL | re.IGNORECASE)
_LABELLED: Final = re.compile(
    r"""\b(?:move|answer|action|choice)(?:[*"'\s]{0,9}[:=>]|\ is\b:?)\s*(?=(.{1,200}))""", re.I
)
_BULLET: Final = re.compile(r"\A\s*(?:[-*>•]|\d+[.)])\s+")
_MARKED: Final = re.compile(r"`+([^`\n]+)`|\*\*([^*\n]+)\*\*")
_SPACING: Final = re.compile(r"</?\w+>|\s")
# Words that people put inside a move, as in "place card 0 on 1,0, turned 2".
_FILLERS: Final = frozenset(
    "and at card cards cell on rotated rotation slot the turned with".split()  # noqa: SIM905
)
# After these, "end" or "ready" is no move: "in the end", "not ready".
_NO_MOVE_AFTER: Final = frozenset(["an", "don't", "never", "no", "not", "the", "won't"])


def named_move(reply: str, view: GameView[A]) -> A | None:
    """The action that a reply most clearly names, legal or not; `None` if it names none."""
    reply = _THOUGHTS.sub("", reply[-_MOST_CHARACTERS:])
    return next((move for move in _readings(reply, view) if move is not None), None)


def _readings(reply: str, view: GameView[A]) -> Iterator[A | None]:
    for label in reversed(list(_LABELLED.finditer(reply))):
        yield _move_at(_words(label[1]), view)
    lines = [_BULLET.sub("", line) for line in reply.splitlines() if bare(line.strip())]
    alone = [move for line in lines if (move := _parsed(line, view)) in view.legal_actions()]
    # A reply of nothing but moves is a plan, in the order of play.
    if alone and (len(set(alone)) == 1 or len(alone) == len(lines)):
        yield alone[0]
    for marked in reversed(list(_MARKED.finditer(reply))):
        yield _parsed(marked[1] or marked[2], view)
    yield from _in_sentences(reply, view)
    # Such as "stop", or a move of another phase: the model is told why not.
    yield _parsed(reply, view)


def _in_sentences(reply: str, view: GameView[A]) -> Iterator[A | None]:
    legal = view.legal_actions()
    verbs = {_parts(move)[0] for move in legal}
    found: list[tuple[str, A]] = []
    for line in reply.splitlines():
        words = _words(line)
        for place, word in enumerate(words):
            if bare(word).lower() in verbs:
                move = _move_at(words[place : place + 4 * _MOST_WORDS], view)
                if move is not None:
                    found.append((bare(words[place - 1]).lower() if place else "", move))
    found = [(before, move) for before, move in found[::-1] if before not in _NO_MOVE_AFTER]
    # A move of one word may be just a word, as in "place 0 1,0 2, and then end the step".
    longer = [move for _, move in found if _parts(move)[1:]]
    yield from [move for move in longer if move in legal]
    yield _by_card_or_label(reply, view)
    yield from longer
    yield from [move for _, move in found]


def _by_card_or_label(reply: str, view: GameView[A]) -> A | None:
    """The move whose one card is named last, or whose label is; of two, the longer."""
    text, best, latest = " ".join(reply.casefold().split()), None, (0, 0)
    for move in view.legal_actions():
        arguments = _parts(move)[1:]
        names = [bare(" ".join(view.label(move).split()))] if arguments else []
        names += arguments if hasattr(move, "card") else []
        for name in filter(None, names):
            for mention in re.finditer(rf"(?<![\w-]){re.escape(name.casefold())}(?![\w-])", text):
                if (mention.end(), len(name)) > latest:
                    best, latest = move, (mention.end(), len(name))
    return best


def _move_at(words: list[str], view: GameView[A]) -> A | None:
    """The move that these words begin with: the longest legal one, or else the shortest."""
    words = [word for word in words if bare(word).lower() not in _FILLERS][:_MOST_WORDS]
    best = None
    for length in range(1, len(words) + 1):
        move = _parsed(" ".join(words[:length]).rstrip(",;:?"), view)
        # A word with a digit was meant as one more card, even if it is a wrong one.
        meant = best is None or any(map(str.isdigit, words[length - 1]))
        if move is not None and (meant or move in view.legal_actions()):
            best = move
    return best


def _parsed(text: str, view: GameView[A]) -> A | None:
    try:
        return view.parse(text)
    except IllegalAction:
        return None


def _words(text: str) -> list[str]:
    return list(filter(None, _SPACING.split(text)))


def _parts(move: Any) -> list[str]:
    """A move's verb, and what follows it."""
    token: str = move.token
    return token.split()
