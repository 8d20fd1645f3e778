"""Translations, read from gettext catalogues.

A message's key is its `msgctxt` and its English the `msgid`. The keys `noun.one` and `noun.other`
are one message with plural forms, under `noun`.
"""

import codecs
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from gettext import GNUTranslations
from io import BytesIO, StringIO
from pathlib import Path
from typing import Final

from cardcomic._words.english import counted_nouns, messages
from cardcomic._words.error import CardcomicError
from cardcomic._words.phrasebook import parsed

SHIPPED: Final = Path(__file__).parent / "locales"

# As browsers and operating systems write a language: de, de-AT, de_DE.UTF-8, zh-Hans-CN.
_TAG: Final = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]{2,8})*)(?:\.utf-?8)?(?:@[a-z]+)?")
_CHARSET: Final = re.compile(rb"(?i)content-type:[ a-z/;]{0,40}charset=([\w.:-]+)")
# Obsolete messages and the header's dates. Babel refuses some that gettext's own tools accept.
_UNUSED: Final = re.compile(r'\s*(#~|"POT?-(Revision|Creation)-Date:)')
# Every plural form of every language is taken by one of these counts.
_COUNTS: Final = (*range(120), 1_000_000)


class Catalogue:
    """One language's messages. What it has not translated is in English."""

    def __init__(self, translations: GNUTranslations, *, precompiled: bool) -> None:
        self._translations, self._precompiled = translations, precompiled
        tag = _TAG.fullmatch(translations.info().get("language", "").lower())
        self.language = tag[1].replace("_", "-") if tag else "und"
        self.said = {
            key: said if (said := translations.pgettext(key, english)).strip() else english
            for key, english in messages().items()
        }

    def counted(self, noun: str, count: int) -> str:
        """The plural form for this count. Empty if the translator left it so."""
        english = messages()
        one, other = english[f"{noun}.one"], english[f"{noun}.other"]
        form = self._translations.npgettext(noun, one, other, count)
        # pybabel compiles an empty form to the English one, which needs the English rule.
        return "" if not form.strip() or (self._precompiled and form in (one, other)) else form

    def problems(self) -> Iterator[str]:
        """Placeholders that could not be filled in."""
        english = messages()
        for key, template in self.said.items():
            yield from _placeholder_problems(key, template, english[key])
        for noun in counted_nouns():
            offered = "{count}" + english[f"{noun}.one"] + english[f"{noun}.other"]
            for template in dict.fromkeys([self.counted(noun, count) for count in _COUNTS]):
                yield from _placeholder_problems(noun, template, offered)


def placeholders(template: str) -> list[str]:
    """Each placeholder once, as it is written."""
    found = [f"{{{name}:{how}}}" if how else f"{{{name}}}" for name, how, _ in parsed(template)[1]]
    return list(dict.fromkeys(found))


def _placeholder_problems(key: str, template: str, english: str) -> Iterator[str]:
    offered = placeholders(english)
    start, parts = parsed(template)
    if re.search("[{}]", start + "".join([following for _, _, following in parts])):
        yield f"{key!r} has a brace that is not part of a placeholder."
    for used in placeholders(template):
        if used not in offered:
            yield f"{key!r} uses {used}, but its placeholders are: {', '.join(offered) or 'none'}."


def shipped() -> dict[str, Path]:
    """The library's own catalogues by language. A compiled one is read without Babel."""
    files = [*sorted(SHIPPED.glob("*.po")), *sorted(SHIPPED.glob("*.mo"))]
    return {file.stem.lower().replace("_", "-"): file for file in files}


def languages() -> tuple[str, ...]:
    return ("en", *sorted(shipped().keys() - {"en"}))


def find(locale: object) -> Catalogue | None:
    """The catalogue for a language's tag or a file's path; `None` for English."""
    path = os.fspath(locale) if isinstance(locale, os.PathLike) else locale
    if not isinstance(path, str):
        raise CardcomicError(
            f"locale is a language or a catalogue's path, not {type(locale).__name__}."
        )
    if not isinstance(locale, os.PathLike) and not path.lower().endswith((".po", ".pot", ".mo")):
        return _for_language(path)
    if "\0" in path:
        raise CardcomicError("A catalogue's path cannot hold a NUL character.")
    try:
        # A translator sees each edit without starting the program again.
        status = os.stat(path)
        return _read(os.path.abspath(path), status.st_mtime_ns, status.st_size)
    except OSError as problem:
        raise CardcomicError(f"The catalogue {path} cannot be read: {problem.strerror}.") from None


@lru_cache(maxsize=64)
def _for_language(locale: str) -> Catalogue | None:
    tag = _TAG.fullmatch(locale.lower())
    parts = re.split("[-_]", tag[1]) if tag else []
    for length in range(len(parts), 0, -1):
        if file := shipped().get("-".join(parts[:length])):
            return _read(str(file))
    if parts[:1] == ["en"]:
        return None
    raise CardcomicError(
        f"There is no catalogue for the locale {locale[:60]!r}. "
        f"Give one of {', '.join(languages())}, or the path of a .po or .mo file."
    )


@lru_cache(maxsize=16)
def _read(path: str, *version: int) -> Catalogue:
    """`version` only keeps a changed file out of the cache."""
    data = Path(path).read_bytes()
    if not (precompiled := path.lower().endswith(".mo")):
        data = compiled(data, path)
    try:
        translations = GNUTranslations(BytesIO(_with_ascii_header(data)))
        catalogue = Catalogue(translations, precompiled=precompiled)
        problems = list(catalogue.problems())
    except Exception as problem:  # gettext raises whatever its parsing happens to meet.
        raise CardcomicError(f"{path} is not a compiled gettext catalogue: {problem}") from None
    if problems:
        raise CardcomicError("\n".join([f"{path}: {problem}" for problem in problems]))
    return catalogue


def _with_ascii_header(data: bytes) -> bytes:
    """gettext reads the header as UTF-8 whatever it declares, so a name in it could be refused."""
    parts = data.split(b"\0")
    return b"\0".join(
        re.sub(rb"[\x80-\xff]", b"?", part) if _CHARSET.search(part) else part for part in parts
    )


def compiled(source: bytes, path: str) -> bytes:
    """A `.po` file as a `.mo` file, without the messages that are marked fuzzy."""
    try:
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import PoFileError, read_po
    except ImportError:
        raise CardcomicError(
            f"{path} must be compiled: pass the .mo file that your editor saves beside it, "
            'or run pip install "cardcomic[translate]".'
        ) from None
    lines = StringIO(_decoded(source, path), newline=None)
    current = ["" if _UNUSED.match(line) else line for line in lines]
    written = BytesIO()
    try:
        catalog = read_po(current, abort_invalid=True)
        catalog.charset = "utf-8"
        for message in catalog:
            if isinstance(message.string, tuple):
                # Babel would put English in an empty form, counted by this language's rule.
                message.string = tuple(form or " " for form in message.string)
        write_mo(written, catalog)
    except (PoFileError, ValueError, LookupError) as problem:
        raise CardcomicError(f"{path} is not a gettext catalogue: {problem}") from None
    return written.getvalue()


def _decoded(source: bytes, path: str) -> str:
    """By the byte order mark that editors on Windows write, or else as the header declares."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        charset = "utf-16"
    elif (declared := _CHARSET.search(source)) and not source.startswith(codecs.BOM_UTF8):
        # A fresh template declares the word CHARSET.
        charset = declared[1].decode().replace("CHARSET", "utf-8")
    else:
        charset = "utf-8-sig"
    try:
        return source.decode(charset)
    except UnicodeDecodeError as problem:
        line = source.count(b"\n", 0, problem.start) + 1
        cause = f"line {line} is not {charset.removesuffix('-sig')}"
    except LookupError:
        cause = f"its header declares the unknown charset {charset}"
    raise CardcomicError(f"{path}: {cause}. Save it as UTF-8, with charset=UTF-8 in its header.")
