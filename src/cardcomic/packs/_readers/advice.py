"""The options that messages offer, in Python and for the command line.

They get pasted, so a name is never cut short, and holds nothing that a shell would act on. What
the reader cannot know is left in capitals, which no option accepts.
"""

import re
import shlex
from functools import lru_cache
from typing import Final

from cardcomic.core._pack_data import MAX_TEXT
from cardcomic.packs._readers.words import nearest_kind, word

ONE_KIND: Final = 'if all cards are of one kind, pass kind="KIND" (--kind KIND)'
NO_TEXT: Final = 'if the cards are pictures alone, pass columns={"text": None} (--columns text=)'
NO_IDS: Final = 'change one, or leave the ids unread with columns={"id": None} (--columns id=)'
KIND_ABOVE: Final = (
    'if each kind holds for the rows below it, pass kinds={"": "above"} (--kinds "=above")'
)
# What is special inside double quotes: to Python, a Unix shell, cmd or PowerShell.
_SPECIAL: Final = re.compile(r'["“”„\\$`%]|!(?!$)')


@lru_cache(maxsize=256)
def kinds_option(name: str) -> str:
    kind = (nearest_kind(name) or "KIND").removesuffix("s")
    return f"say what it means, as in {_kinds(name, kind)}, or {skip_option(name)}"


def skip_option(name: str) -> str:
    return f"leave it out with {_kinds(name, None)}"


def _kinds(name: str, kind: str | None) -> str:
    name = _plain(name)
    # The command line would take a leading dash for an option, and trims a space.
    argument = f"{' ' * name.startswith('-')}{name}={kind or ''}"
    return f"kinds={{{_python(name)}: {_python(kind)}}} (--kinds {_shell(argument)})"


def columns_option(role: str, column: str | int | None = "HEADING") -> str:
    if not isinstance(column, str):
        return f'columns={{"{role}": {column}}} (--columns {role}={column or ""})'
    # Punctuation is no part of a name, and keeps the command line from reading a column's number.
    name = _plain(column) + "." * _plain(column).isdecimal()
    return f'columns={{"{role}": {_python(name)}}} (--columns {_shell(f"{role}={name}")})'


def number_option(role: str) -> str:
    return f'columns={{"{role}": NUMBER}} (--columns {role}=NUMBER)'


def in_full(name: str) -> str:
    """A heading or key to show. Unlike `quoted`, it is whole, since it may be copied."""
    return repr(name.strip()[:MAX_TEXT])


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
