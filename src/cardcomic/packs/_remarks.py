"""What every stage of reading says of a file: problems, notes, and the options that settle them.

Options get pasted, so a name is never cut short, and holds nothing that a shell would act on. What
the reader cannot know is left in capitals, which no option accepts.
"""

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, Self

from attrs import Factory, define, evolve, frozen

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_CARDS, MAX_TEXT
from cardcomic.packs._words import Options, nearest_kind, word

ONE_KIND: Final = 'if all cards are of one kind, pass kind="KIND" (--kind KIND)'
NO_TEXT: Final = 'if the cards are pictures alone, pass columns={"text": None} (--columns text=)'
TOO_MANY: Final = f"a pack holds at most {MAX_CARDS:,} cards"
# How often one remark is told in full, and how many names a list shows.
_MOST_TOLD: Final = 12
_MOST_LISTED: Final = 6
# What is special inside double quotes: to Python, a Unix shell, cmd or PowerShell.
_SPECIAL: Final = re.compile(r'["“”„\\$`%]|!(?!$)')


class Remark(str):
    """A problem or note as users read it, which offers one of the reader's options."""

    __slots__ = ()


def remark(place: str, cause: str, advice: str = "") -> str:
    return Remark(f"{place}: {cause}; {advice}") if advice else f"{place}: {cause}"


def offers_option(problems: Iterable[str]) -> bool:
    return any(isinstance(problem, Remark) for problem in problems)


class TooMuch(PackError):
    """A limit on the whole pack is passed, so no further file is read."""


class Remarks:
    """Problems or notes, in order. One that keeps coming up is only counted."""

    def __init__(self) -> None:
        self.count = 0
        # Each line that is told, with the further places of which it holds.
        self._told: list[tuple[str, list[str]]] = []
        self._alike: dict[str, list[list[str]]] = {}

    def add(self, place: str, cause: str, advice: str = "", *, once: bool = False) -> None:
        self.count += 1
        alike = self._alike.setdefault((cause + advice).casefold(), [])
        # An option settles all cases of a remark at once, so they need no list.
        if len(alike) < (1 if once or advice else _MOST_TOLD):
            alike.append([])
            self._told.append((remark(place, cause, advice), alike[-1]))
        else:
            alike[-1].append(place)

    def extend(self, lines: Sequence[str]) -> None:
        self.count += len(lines)
        self._told += [(line, []) for line in lines]

    def lines(self) -> list[str]:
        return [
            type(line)(f"{line}; the same at {listed(places)}") if places else line
            for line, places in self._told
        ]


@define
class Log:
    """All that has been found to say of one file or folder."""

    problems: Remarks = Factory(Remarks)
    notes: Remarks = Factory(Remarks)
    # For the roles that `columns` gives a heading, whether any file or sheet has that heading.
    columns_found: dict[str, bool] = Factory(dict)
    _unknown_words: set[str] = Factory(set)

    def problem(self, place: str, cause: str, advice: str = "") -> None:
        self.problems.add(place, cause, advice)
        if self.problems.count > MAX_CARDS:
            raise TooMuch(f"{place}: {TOO_MANY}")

    def keep(self, error: PackError) -> None:
        """Notes why a file or sheet is refused, so that the others can still be read."""
        if isinstance(error, TooMuch):
            raise error
        self.problems.extend(error.problems)

    def unknown_kind(self, place: str, cause: str, name: str, otherwise: str = ONE_KIND) -> None:
        """A word that names no kind. If there are very many, they may be no kinds at all."""
        if len(self._unknown_words) < _MOST_TOLD:
            self._unknown_words.add(word(name))
        if word(name) in self._unknown_words:
            self.problem(place, cause, kinds_option(name))
        else:
            self.problem(place, "yet another word names no kind", otherwise)

    def note(self, place: str, cause: str, advice: str = "", *, once: bool = False) -> None:
        self.notes.add(place, cause, advice, once=once)


@define
class Findings:
    """What `check` has found so far."""

    problems: list[str] = Factory(list)
    warnings: list[str] = Factory(list)
    facts: list[str] = Factory(list)
    players: tuple[int, ...] = ()
    highest_score: int | None = None


@frozen(kw_only=True)
class Part:
    """The file or sheet that is being read.

    Attributes:
        name: What its places start with.
        kind: What its name, or its folder's, says of its cards.
        title: Its own name if it is one of several, and otherwise empty.
        file: The way from the pack's folder to its file.
    """

    name: str
    options: Options
    log: Log
    kind: str | None = None
    title: str = ""
    file: str = ""

    def at(self, line: int) -> str:
        return f"{self.name}:{line}"

    def with_headings(self, cells: Iterable[str]) -> Self:
        """Lets one table of several keep its usual headings, if it lacks those of `columns`."""
        named = {role: it for role, it in self.options.columns.items() if isinstance(it, str)}
        if not (self.title and named):
            return self
        words, found = set(map(word, cells)), self.log.columns_found
        absent = [role for role, heading in named.items() if word(heading) not in words]
        found |= {role: found.get(role) or role not in absent for role in named}
        return evolve(self, options=self.options.without_columns(absent))

    def column_advice(self, role: str, column: str | int | None = "HEADING") -> str:
        """How to name a role's column: by heading, by number, or with `None` by a number to come.

        `columns` holds one column for each role, and its numbers hold for all tables.
        """
        if self.title and (role in self.options.named_roles or not isinstance(column, str)):
            return f'give that column alone the heading "{role}"'
        if column is None:
            return f'name it, as in columns={{"{role}": NUMBER}} (--columns {role}=NUMBER)'
        return f"name it, as in {columns_option(role, column)}"

    def kind_advice(self) -> str:
        """How to give cards a kind. `kind` is for all, so it does not suit one part of a pack."""
        if self.title:
            return f"for the name {quoted(self.title)}, {kinds_option(self.title)}"
        return ONE_KIND


@lru_cache(maxsize=256)  # A misspelt kind may stand in every row.
def kinds_option(name: str) -> str:
    kind = (nearest_kind(name) or "KIND").removesuffix("s")
    return f"say what it means, as in {_kinds(name, kind)}, or {skip_option(name)}"


def skip_option(name: str) -> str:
    return f"leave it out with {_kinds(name, None)}"


def _kinds(name: str, kind: str | None) -> str:
    name = _plain(name)
    # The command line would take a leading dash for an option, and trims a space.
    typed = f" {name}" if name.startswith("-") else name
    argument = _shell(f"{typed}={kind or ''}")
    return f"kinds={{{_python(name)}: {_python(kind)}}} (--kinds {argument})"


def columns_option(role: str, column: str | int | None) -> str:
    if not isinstance(column, str):
        return f'columns={{"{role}": {column}}} (--columns {role}={column or ""})'
    # Punctuation is no part of a name, and keeps the command line from reading a column's number.
    name = f"{_plain(column)}." if _plain(column).isdecimal() else _plain(column)
    return f'columns={{"{role}": {_python(name)}}} (--columns {_shell(f"{role}={name}")})'


def _plain(name: str) -> str:
    """A name that the reader takes for the same, without special characters if there is one."""
    printable = "".join(c if c.isprintable() else " " for c in name.strip()[:MAX_TEXT])
    plain = " ".join(_SPECIAL.sub(" ", printable).split())
    return plain if word(plain) == word(name) else word(name)


def _python(text: str | None) -> str:
    return f'"{text}"' if text is not None and _is_plain(text) else repr(text)


def _shell(argument: str) -> str:
    return f'"{argument}"' if _is_plain(argument.replace("!=", "=")) else shlex.quote(argument)


def _is_plain(text: str) -> bool:
    return text.isprintable() and not _SPECIAL.search(text)


def no_such_column(role: str, column: object) -> str:
    return f"there is no column {quoted(column)}, which columns (--columns) names for {role}"


def in_full(names: Sequence[str]) -> str:
    """Headings or keys to show. Unlike with `quoted`, each is whole, since it may be copied."""
    return ", ".join(repr(name.strip()[:MAX_TEXT]) for name in names[:30])


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
