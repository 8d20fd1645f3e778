"""Finding the move in a model's reply.

A reply may name several moves, so the clearest mention counts: one after a label such as "Move:",
then a line of its own, then one in backticks or bold, then one in a sentence, and last a card's id
or a move's label. Of equals the last counts, since models reason first and answer after. A retry
is better than a guess, so a negated move is passed over, and an undecided sentence names none.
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
# A move of one word, such as "end", is an ordinary word after an article or before any other word.
_ARTICLES: Final = ("an", "the")
_AFTER_A_VERB: Final = re.compile(
    r"(?:\W|\Z|the step|(?:and|as|because|for|here|is|looks|now|seems|since|so|then|this)\b)", re.I
)
_NEGATED: Final = re.compile(
    r"(?:\b(?:avoid|cannot|never|not|instead of|rather than)|n['’]t)(?: \w+){0,3} ?\Z", re.I
)
_SENTENCE_END: Final = re.compile(r"(?<=[.!?])\s+|\n")
# What follows the first gives a reason, and what follows the second the decision.
_REASON: Final = re.compile(r"\b(?:because|since)\b", re.I)
_DECISION: Final = re.compile(r"\b(?:but|so|instead)\b", re.I)


def named_move(reply: str, view: GameView[A]) -> A | None:
    """The action that a reply most clearly names, legal or not; `None` if it names none."""
    reply = _THOUGHTS.sub("", reply[-_MOST_CHARACTERS:])
    return next((move for move in _readings(reply, view) if move is not None), None)


def _readings(reply: str, view: GameView[A]) -> Iterator[A | None]:
    for label in reversed(list(_LABELLED.finditer(reply))):
        yield _move_at(_words(label[1]), view)
    lines = [_BULLET.sub("", line) for line in reply.splitlines() if bare(line.strip())]
    parsed = [_parsed(line, view) for line in lines]
    alone = [move for move in parsed if move in view.legal_actions()]
    # A reply of nothing but moves is a plan, in the order of play.
    if alone and (len(set(alone)) == 1 or None not in parsed):
        yield alone[0]
    for marked in reversed(list(_MARKED.finditer(reply))):
        if not _is_negated(marked):
            yield _parsed(marked[1] or marked[2], view)
    # The table numbers the cards to choose from.
    first = view.legal_actions()[0]
    if hasattr(first, "card") and (number := bare(reply.strip())).isdigit():
        yield _parsed(f"{_parts(first)[0]} {number}", view)
    yield _in_sentences(reply, view)
    # Such as "stop", or a move of another phase: the model is told why not.
    yield _parsed(reply, view)


def _in_sentences(reply: str, view: GameView[A]) -> A | None:
    """The move of the last sentence that names a legal one; else any that is named."""
    legal = view.legal_actions()
    wrong: list[A] = []
    for sentence in reversed(_SENTENCE_END.split(reply)):
        claim = _REASON.split(sentence)[0]
        for part in _DECISION.split(claim)[-1], claim, sentence:
            named = _mentions(part, view)
            # In "place 0 1,0 2, and then end the step", the placement comes first.
            named = [move for move in named if _parts(move)[1:]] or named
            if right := {move for move in named if move in legal}:
                return right.pop() if len(right) == 1 else None
            wrong += named
            if named:
                break
    return _by_card_or_label(reply, view) or next(iter(wrong), None)


def _mentions(text: str, view: GameView[A]) -> list[A]:
    verbs, words = {_parts(move)[0] for move in view.legal_actions()}, _words(text)
    named = []
    for place, word in enumerate(words):
        before = " ".join(words[max(0, place - 5) : place])
        if bare(word).lower() in verbs and not _NEGATED.search(before):
            move = _move_at(words[place : place + 4 * _MOST_WORDS], view)
            is_noun = place > 0 and words[place - 1].lower() in _ARTICLES
            if move is not None and (_parts(move)[1:] or not is_noun):
                named.append(move)
    return named


def _by_card_or_label(reply: str, view: GameView[A]) -> A | None:
    """The one move whose card or label is named. A label inside a longer one does not count."""
    text = " ".join(reply.casefold().split())
    named: dict[str, A] = {}
    for move in view.legal_actions():
        arguments = _parts(move)[1:]
        names = [bare(" ".join(view.label(move).split()))] if arguments else []
        for name in map(str.casefold, names + arguments * hasattr(move, "card")):
            found = name and re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)
            if found and not _is_negated(found):
                named[name] = move
    moves = {move for name, move in named.items() if sum([name in each for each in named]) == 1}
    return moves.pop() if len(moves) == 1 else None


def _is_negated(mention: re.Match[str]) -> bool:
    return bool(_NEGATED.search(mention.string[: mention.start()][-60:]))


def _move_at(words: list[str], view: GameView[A]) -> A | None:
    """The move that these words begin with: the longest legal one, or else the shortest."""
    following = " ".join(words[1:3]) if words and words[0][-1].isalpha() else ""
    words = [word for word in words if bare(word).lower() not in _FILLERS][:_MOST_WORDS]
    best = None
    for length in range(1, len(words) + 1):
        move = _parsed(" ".join(words[:length]).rstrip(",;:?"), view)
        # A word with a digit was meant as one more card, even if it is a wrong one.
        meant = best is None or any(map(str.isdigit, words[length - 1]))
        if move is not None and (meant or move in view.legal_actions()):
            best = move
    is_one_word = best is not None and not _parts(best)[1:]
    return None if is_one_word and not _AFTER_A_VERB.match(following) else best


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
