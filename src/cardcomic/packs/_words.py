"""What every stage of reading makes of a cell's words, and the options that add to them."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_COPIES, MAX_TEXT
from cardcomic.couple._internal import KINDS

# What a word means when `kinds` says to leave its cards out.
SKIP: Final = "skip"
# What an empty kind means when a kind is written only on its group's first row.
ABOVE: Final = "above"


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split(", "))


HEADINGS: Final = {
    "text": _words("text, texts, card text, cardtext, caption, captions, panel text"),
    "kind": _words("kind, type, card type, cardtype, card kind, type of card, kind of card"),
    "count": _words(
        "count, qty, quantity, copies, amount, number of copies, no of copies, of copies, "
        "num copies, card count, copy count, how many, duplicates, duplication, duplications, "
        "multiplicity"
    ),
    "id": _words("id, card id"),
    "image": _words("image, images, img, picture, image file, image path, artwork"),
    "tags": _words("tags, tag, topics, topic, keywords, themes"),
}
# These count only where no clearer heading does.
VAGUE_TEXT: Final = _words("card, cards, content, wording, joke, jokes, panel, line")
# These may head a list, but beside other columns they need not hold the text.
LIST_HEADINGS: Final = _words("name, title, description, prompt, prompts, phrase, sentence")
VAGUE_KIND: Final = _words("category, deck, pile")
# The names of columns, keys, sheets and files that hold no cards.
_ASIDES: Final = _words(
    "note, notes, comment, comments, remark, remarks, author, authors, credit, credits, source, "
    "status, date, #, no, nr, number, row, index, readme, read me, license, licence, about, info, "
    "instructions, changelog, meta, metadata, version, summary, overview, stats, statistics, "
    "totals, timestamp"
)
# Words that add nothing to the name of a kind, as in "Our question cards".
_FILLERS: Final = _words(
    "card, cards, deck, pile, panel, panels, list, text, the, our, my, part, continued"
)
_USUAL_KINDS: Final = {word: kind for kind in KINDS for word in (kind, kind[:-1])}
# Too uncertain to read by, but good enough to suggest.
_NEAR_KINDS: Final = (
    dict.fromkeys(_words("q, prompt, prompts"), "questions")
    | dict.fromkeys(_words("r, answer, answers, reply, replies, reaction, reactions"), "responses")
    | dict.fromkeys(_words("c, solution, solutions, resolution, resolutions"), "compromises")
)
_REMARK: Final = re.compile(r"(?<=.)[(\[（［].*", re.DOTALL)
_CAMEL_CASE: Final = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]|ID\b)")
_SENTENCE_ENDS: Final = tuple(".?!…\"'”。？！")
# Three digits after the point may be thousands, so they are no count.
_COUNT: Final = re.compile(r"[x×+]? ?(\d{1,9}(?:[.,](?!\d{3}$)\d{1,20})?(?:e[+-]?\d\d?)?) ?[x×]?")
TOTAL: Final = "(?:(?:grand |sub ?)?totals?|sum|count)(?: cards)?"
# French sets its no-break spaces on purpose; others come from pasting.
_STRAY_SPACE: Final = re.compile("(?<!«)\xa0(?![?!:;»])")
BLANK: Final = " \t\n\r\v\f\0\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff"


class Unreadable(str):
    """A cell that no longer holds what was typed. The string says what it holds instead."""

    __slots__ = ()


def one_line_end(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """One spelling for what looks the same: accents joined to their letters, ordinary spaces."""
    return text if text.isascii() else _STRAY_SPACE.sub(" ", unicodedata.normalize("NFC", text))


def clean(text: str) -> str:
    return composed(one_line_end(text).strip(BLANK))


def is_sentence(text: str) -> bool:
    """Whether a text ends as no heading, title or total does."""
    return text.rstrip().endswith(_SENTENCE_ENDS)


def count_of(cell: str) -> int | None:
    """The number of copies that a cell asks for, or `None` if it is no such number."""
    if not (text := unicodedata.normalize("NFKC", cell).strip(BLANK).lower()):
        return 1
    found = _COUNT.fullmatch(text)
    number = Decimal(found[1].replace(",", ".")) if found else None
    return None if number is None or number > MAX_COPIES or number % 1 else int(number)


def names_total(cell: str) -> bool:
    return not is_sentence(cell) and bool(re.fullmatch(TOTAL, word(cell)))


def nearest_kind(name: str) -> str | None:
    """The kind that a name may be a slip, a short form or another word for."""
    said = " ".join(p for p in label(name).split() if p not in _FILLERS and not p.isdigit())
    close = get_close_matches(said, _USUAL_KINDS, 1, 0.8) if 5 < len(said) < 15 else []
    return _USUAL_KINDS[close[0]] if close else _NEAR_KINDS.get(said)


def resembles_kind(name: str) -> bool:
    return any(nearest_kind(part) for part in word(name).split() if len(part) > 1)


def word(text: str) -> str:
    """A name without its case, width and punctuation."""
    return _word(text.strip()[:MAX_TEXT])


@lru_cache(maxsize=4096)
def _word(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.findall(r"[^\W_]+", text)) or text.strip()


def label(text: str) -> str:
    """A heading without its remark in brackets."""
    return word(_CAMEL_CASE.sub(" ", _REMARK.sub("", text[:MAX_TEXT].strip())))


def is_aside(name: str) -> bool:
    """Whether a column, key, sheet or file of this name plainly holds no cards."""
    return label(name) in _ASIDES


def is_text_heading(line: str) -> bool:
    return label(line) in HEADINGS["text"] | VAGUE_TEXT | LIST_HEADINGS and not is_sentence(line)


def usual_role(heading: str) -> str | None:
    name = label(heading)
    return next((role for role, names in HEADINGS.items() if name in names), None)


class Options:
    """The reader options, checked.

    Attributes:
        kind: The kind of every card, as the name of its deck.
        blank: What `kinds` says of rows whose kind is empty, if anything.
        own_words: The other words of `kinds`.
        columns: For some roles a heading, a number from 1, or `None` for no column at all.
        named_roles: The roles in `columns` as it was given, before `without_columns`.
    """

    def __init__(
        self,
        kind: str | None = None,
        kinds: Mapping[str, str | None] | None = None,
        columns: Mapping[str, str | int | None] | None = None,
        encoding: str | None = None,
    ) -> None:
        if problems := list(_option_problems(kind, kinds, columns, encoding)):
            raise PackError(problems)
        own = {
            word(name): SKIP if meaning is None else _USUAL_KINDS.get(word(meaning), ABOVE)
            for name, meaning in (kinds or {}).items()
        }
        self.blank = own.pop("", None)
        self.own_words = frozenset(own)
        self._kinds = _USUAL_KINDS | own
        self._sentences = {word(it) for it in kinds or () if is_sentence(it)}
        self.kind = None if kind is None else _USUAL_KINDS[word(kind)]
        self.columns = dict(columns or {})
        self.named_roles = frozenset(self.columns)
        self.encoding = encoding

    def without_columns(self, roles: Collection[str]) -> "Options":
        """The same options, but the usual headings hold for these roles."""
        options = copy(self)
        options.columns = {role: it for role, it in self.columns.items() if role not in roles}
        return options

    def kind_of(self, text: str) -> str | None:
        """The kind that a cell, heading or key names, such as `"Response cards (short)"`."""
        if found := self._kinds.get(word(text)):
            return found
        words = [part for part in label(text).split() if part not in _FILLERS]
        return self._kinds.get(" ".join(part for part in words if not part.isdigit()))

    def heading_kind(self, line: str) -> str | None:
        """The kind that a line names, unless it ends like a sentence that `kinds` lacks."""
        is_own = self._sentences and word(line) in self._sentences
        return self.kind_of(line) if is_own or not is_sentence(line) else None

    def kind_above(self, heading: str) -> str | None:
        """The kind that a column's heading names, also before a dash, colon or line break."""
        if (found := self.kind_of(heading)) or is_sentence(heading):
            return found
        return self.kind_of(re.split(r" [-–—] |: |\n", heading.strip(), maxsplit=1)[0])

    def kind_within(self, name: str) -> str | None:
        """The one kind that a file's or sheet's name mentions, such as `"ourQuestions_v2"`."""
        if found := self._kinds.get(word(name)):
            return found
        # Survey tools call any answers so.
        name = re.sub(r"form responses|\(responses\)$", "", name, flags=re.IGNORECASE)
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", name)
        names = f" {word(name)} | {word(spaced)} "
        kinds = {kind for said, kind in self._kinds.items() if f" {said} " in names}
        return SKIP if SKIP in kinds else kinds.pop() if len(kinds) == 1 else None

    def role_of(self, heading: str) -> str | None:
        """What a column or key of this name holds. A role that `columns` gives has no other."""
        for role, column in self.columns.items():
            if isinstance(column, str) and word(column) == word(heading):
                return role
        usual = usual_role(heading)
        return None if usual in self.columns else usual

    def leaves_out(self, heading: str) -> bool:
        """Whether `columns` says to read no column for the role that this heading names."""
        role = usual_role(heading)
        return role in self.columns and self.columns[role] is None


def _option_problems(
    kind: object, kinds: object, columns: object, encoding: object
) -> Iterator[str]:
    def is_kind(value: object) -> bool:
        return isinstance(value, str) and word(value) in _USUAL_KINDS

    three = "question, response or compromise"
    if kind is not None and not is_kind(kind):
        yield f"kind (--kind): must be {three}, not {quoted(kind)}"
    for option, table in (("kinds", kinds), ("columns", columns)):
        if table is not None and not isinstance(table, Mapping):
            yield f"{option} (--{option}): must be a mapping, not {quoted(table)}"
    for name, meaning in kinds.items() if isinstance(kinds, Mapping) else ():
        if not isinstance(name, str):
            yield f"kinds (--kinds): {quoted(name)} is not a word"
        elif meaning is not None and not is_kind(meaning) and (word(name), meaning) != ("", ABOVE):
            yield f"kinds (--kinds): {quoted(name)} must mean {three}, not {quoted(meaning)}"
    for role, column in columns.items() if isinstance(columns, Mapping) else ():
        is_heading = isinstance(column, str) and column.strip()
        if role not in HEADINGS:
            yield f"columns (--columns): {quoted(role)} is not one of {', '.join(HEADINGS)}"
        elif not (column is None or is_heading or (type(column) is int and column >= 1)):
            yield (
                f"columns (--columns): {role} must be a heading or a number from 1, "
                f"not {quoted(column)}"
            )
    if encoding is not None:
        try:
            "a".encode(encoding)  # type: ignore[arg-type]
        except (LookupError, TypeError, ValueError):
            yield f"encoding (--encoding): {quoted(encoding)} is not a known text encoding"
