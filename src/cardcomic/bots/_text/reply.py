"""Reading a model's reply. Prose is never interpreted: asking again is better than a guess.

Thoughts are set aside. The answer is then the JSON `move`, or else the last line.
"""

import json
import re
from collections.abc import Iterable
from typing import Final, TypeVar

from cardcomic._games import is_move
from cardcomic.core import GameView, IllegalAction

A = TypeVar("A")

_THOUGHT: Final = (
    r"(?:\w{1,20}[:_])?(?:think|thinking|thoughts?|reason|reasoning|reflection|analysis|scratchpad)"
)
# As in <think>, [THINK], <|begin_of_thought|> and the channels of some chat templates.
_THOUGHT_EDGE: Final = re.compile(
    rf"[<\[◁]\|?(?:/|end_of_|end_){_THOUGHT}\|?[>\]▷]|<\|channel\|>final<\|message\|>|<channel\|>"
    rf"|(?P<opens>[<\[◁]\|?(?:begin_of_)?{_THOUGHT}(?: [^<>\n]{{1,80}}>|\|?[>\]▷])"
    r"|<\|channel\|?>(?:analysis|thought))",
    re.IGNORECASE,
)
_JSON_MOVE: Final = re.compile(r'[{,]\s*"move"\s*:\s*("(?:[^"\\\n]|\\.)*"|)', re.IGNORECASE)
_BOXED: Final = re.compile(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}")
# Code fences, tags and a chat template's marks, then LaTeX's commands.
_MARKUP: Final = re.compile(
    r"^\s*```\w*\s*$|</?\w+>|\[/?[A-Z]+\]|<\|\w+\|>|\\(?:text|math)\w*|\\[ ,;()\[\]]|[{}$]",
    re.MULTILINE,
)
_BULLET: Final = re.compile(r"\A\s*(?:[-*+>•]|#+|\d+[.)])\s+")
_WRITE_IN: Final = re.compile(r"(.*?)(write \S+) (.+)", re.IGNORECASE)
# Each mark that may open an answer, and those that close it.
_PAIRS: Final = {mark: mark for mark in "*_`\"'$"}
_PAIRS.update({"“": "”", "„": "“”", "‘": "’", "«": "»", "»": "«", "「": "」", "『": "』", "{": "}"})
_WRAPPING: Final = "".join([*_PAIRS, *_PAIRS.values(), " \t.!。"])


def named_move(
    reply: str, view: GameView[A], labels: Iterable[str], texts: Iterable[str]
) -> A | None:
    """The action that a reply gives as its answer, legal or not.

    Args:
        reply: All that the model wrote.
        view: The view that it was asked about.
        labels: The words that may stand before the answer, as in "My move is".
        texts: What cards and people say. A model that quotes one is not answering.
    """
    words = "|".join(map(re.escape, labels))
    label = re.compile(rf"""\A(?:(?:{words})[ *_"':：]+)+""", re.IGNORECASE)
    for text in sorted(texts, key=len, reverse=True):
        posing = _parsed(_answer(text, label), view)
        # A text that is a move and no more must not keep the model from playing that move.
        is_bare = posing in view.legal_actions() and getattr(posing, "token", "") == text.strip()
        if (posing is not None and is_move(view, posing) and not is_bare) or _THOUGHT_EDGE.search(
            text
        ):
            reply = reply.replace(text, "a quotation")
    return _parsed(_answer(reply, label), view)


def _answer(reply: str, label: re.Pattern[str]) -> str:
    reply = _without_thoughts(reply)
    if moves := set(_JSON_MOVE.findall(reply)):
        try:
            return str(json.loads(moves.pop())) if len(moves) == 1 else ""
        except ValueError:
            return ""
    # A closing fence or tag is no line of its own.
    lines = (line for line in reversed(reply.splitlines()) if re.search(r"\w", _plain(line)))
    line = next(lines, "")
    if len(boxed := _BOXED.findall(line)) == 1:
        line = boxed[0]
    answer = label.sub("", _BULLET.sub("", _plain(line)).strip(_WRAPPING)).strip(_WRAPPING)
    if answer.lower().startswith("write ") and (written := _WRITE_IN.match(line)):
        before, move, text = written.groups()
        return f"{move} {_card_text(before, text)}"
    return answer


def _card_text(before: str, text: str) -> str:
    """A write-in's marks and full stop are its own, unless they close what was opened before it."""
    text = re.sub(r"<\|\w+\|>", "", text).strip()
    while (tag := re.search(r"</(\w+)>\Z", text)) and f"<{tag[1]}>" not in text:
        text = text[: tag.start()].rstrip()
    # In `**Move:** write`, the stars are closed already.
    for mark in re.sub(r"""([*_"']+)[\w :]+\1""", "", _BULLET.sub("", before)):
        if mark in _PAIRS:
            text = re.sub(rf"[{_PAIRS[mark]}]\.?\Z", "", text)
    return re.sub(r'\A"([^"]+)"\Z', r"\1", text)


def _plain(line: str) -> str:
    return _MARKUP.sub(" ", line)


def _without_thoughts(reply: str) -> str:
    """Thoughts that never close run to the end, and those that never open from the start."""
    spoken: list[str] = []
    depth = start = 0
    for edge in _THOUGHT_EDGE.finditer(reply):
        if edge["opens"]:
            if not depth:
                spoken.append(reply[start : edge.start()])
            depth += 1
        elif depth:
            depth -= 1
        else:
            spoken.clear()
        start = edge.end()
    return "\n".join(spoken if depth else [*spoken, reply[start:]])


def _parsed(answer: str, view: GameView[A]) -> A | None:
    try:
        return view.parse(answer)
    except IllegalAction:
        return None
