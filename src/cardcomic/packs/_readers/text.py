"""From a file's bytes to clean text."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import Final

from cardcomic.core._errors import PackError, quoted
from cardcomic.packs._readers.limits import MAX_FILE_BYTES, megabytes

# UTF-32's marks come first, because UTF-16's are their beginnings.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT: Final = (
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"%PDF-",
    b"{\\rtf",
    b"\x89PNG",
    b"\x1f\x8b",
)
_LETTER: Final = "[A-Za-zÀ-ÖØ-öø-ÿ]"
# What Windows-1252 makes of other code pages, and Western text hardly ever holds.
_NOT_WESTERN: Final = re.compile(
    "[\ufffdƒ†‡ˆ‰˜¤¦¨¬¯¸]"
    "|[À-ÿŠŒŽšœžŸ]{3}|[¡-ÿ]{4}"
    "|[a-z][À-ÖØ-ÞŠŒŽŸ]"
    f"|{_LETTER}[‚„]|‚(?![^\n]{{0,200}}[‘’])"
    f"|{_LETTER}[“”‹›•™¡¢£¥§©ª±³µ¶¹¼½¾¿÷]{_LETTER}"
    "|[ÂÃ][¡-¿€‚„…‹‘’“”•–—™›]|â€|ðŸ"
)
_ENCODING_OPTION: Final = (
    'name its encoding with encoding="NAME" (--encoding NAME), such as cp1250 (Central European), '
    "cp1251 (Cyrillic), cp1254 (Turkish), cp850 (DOS) or mac_roman"
)
_FENCE: Final = re.compile(r"(\s*)```\w*[ \t]*(\n.*\n)```", re.DOTALL)
# French sets its no-break spaces on purpose; others come from pasting.
_STRAY_SPACE: Final = re.compile("(?<!«)\xa0(?![?!:;»])")
BLANK: Final = " \t\n\r\v\f\0\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff"


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise PackError(f"{path}: is not an ordinary file")
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PackError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > MAX_FILE_BYTES:
        raise PackError(f"{path}: is larger than the limit of {megabytes(MAX_FILE_BYTES)}")
    return raw


def is_utf8(raw: bytes) -> bool:
    return b"\0" not in raw and raw.decode(errors="ignore").encode() == raw


def decode(raw: bytes, name: str, encoding: str | None) -> tuple[str, list[str]]:
    """The text, with one kind of line end, and a note if its code page had to be guessed."""
    if raw.startswith(_NOT_TEXT):
        raise PackError(f"{name}: is not plain text, whatever its name says; save it as CSV")
    marked = next((codec for mark, codec in _MARKS if raw.startswith(mark)), None)
    known = marked or encoding or _unmarked_utf16(raw)
    notes = []
    try:
        text = raw.decode(known or "utf-8")
    except UnicodeError as error:
        if known:
            before = raw[: getattr(error, "start", 0)].decode("latin-1")
            raise _wrong_encoding(name, before, f"is not valid {known}") from None
        text = raw.decode("cp1252", "replace")
        if odd := _NOT_WESTERN.search(text):
            sample = quoted(text[max(0, odd.start() - 10) : odd.end() + 10])
            cause = f"is not UTF-8, and as Windows-1252 it reads {sample}"
            raise _wrong_encoding(name, text[: odd.start()], cause) from None
        words = dict.fromkeys(it for it in re.findall(r'[^\s,;|"]+', text) if not it.isascii())
        notes.append(
            f"{name}: is not UTF-8, and as Windows-1252 it has "
            f"{', '.join(map(quoted, list(words)[:5])) or 'only odd spaces'}; if that is wrong, "
            + _ENCODING_OPTION
        )
    text = _one_line_end(text).lstrip("\ufeff").rstrip("\x1a")
    if fenced := _FENCE.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    return text, notes


def _unmarked_utf16(raw: bytes) -> str | None:
    even, odd = raw[0:2000:2].count(0), raw[1:2000:2].count(0)
    if len(raw) % 2 or max(even, odd) <= 4 * min(even, odd) + len(raw[:2000]) // 20:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _wrong_encoding(name: str, before: str, cause: str) -> PackError:
    line = _one_line_end(before).count("\n") + 1
    return PackError(f"{name}:{line}: {cause}; save the file as UTF-8, or {_ENCODING_OPTION}")


def _one_line_end(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """One spelling for what looks the same: accents joined to their letters, ordinary spaces."""
    return text if text.isascii() else _STRAY_SPACE.sub(" ", unicodedata.normalize("NFC", text))


def clean(text: str) -> str:
    return composed(_one_line_end(text).strip(BLANK))
