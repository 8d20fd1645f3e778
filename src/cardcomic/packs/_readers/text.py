"""From a file's bytes to clean text."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import Final

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._saving import MOST_PACK_BYTES

MAX_FILE_BYTES: Final = 32 * 2**20
# A file that `save` wrote may be larger: this holds any pack that fits into a saved game.
MAX_NATIVE_BYTES: Final = MOST_PACK_BYTES + MAX_FILE_BYTES
_NATIVE_STARTS: Final = (b"format = 1", b'{\n  "format": 1', b'{\r\n  "format": 1')

# How xlsx and docx, xls and doc, PDF, RTF, PNG and gzip files start.
_OTHER_FORMATS: Final = (
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"%PDF-",
    b"{\\rtf",
    b"\x89PNG",
    b"\x1f\x8b",
)
# The encodings of a file that starts with a byte order mark.
_MARKED: Final = ("utf-8-sig", "utf-16", "utf-32")
_ENCODING_OPTION: Final = (
    'name its encoding with encoding="NAME" (--encoding NAME), such as cp1252 (Western), '
    "cp1250 (Central European), cp1251 (Cyrillic), cp850 (DOS) or mac_roman"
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
            raw, limit = file.read(MAX_FILE_BYTES + 1), MAX_FILE_BYTES
            if raw.startswith(_NATIVE_STARTS):
                limit = MAX_NATIVE_BYTES
                raw += file.read(limit + 1 - len(raw)) if len(raw) > MAX_FILE_BYTES else b""
    except OSError as error:
        raise PackError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > limit:
        raise PackError(f"{path}: is larger than the limit of {megabytes(limit)}")
    return raw


def megabytes(size: int) -> str:
    return f"{size / 2**20:,.0f} MiB"


def decode(
    raw: bytes, name: str, encoding: str | None, *, in_folder: bool = False
) -> tuple[str, list[str]]:
    """The text, with one kind of line end, and a note if its code page is a guess.

    `encoding` gives way to a byte order mark. In a folder it also gives way to UTF-8, so that one
    file's old code page does not garble the others.
    """
    if raw.startswith(_OTHER_FORMATS):
        raise PackError(f"{name}: is not plain text, whatever its name says; save it as CSV")
    found = _detected(raw)
    if encoding and found not in _MARKED and not (in_folder and found == "utf-8"):
        found = encoding
    try:
        text = raw.decode(found or "utf-8")
    except UnicodeError as error:
        before = raw[: getattr(error, "start", 0)].decode("latin-1")
        line = _one_line_end(before).count("\n") + 1
        raise PackError(
            f"{name}:{line}: is not valid {found or 'utf-8'}; save the file as UTF-8, "
            f"or {_ENCODING_OPTION}"
        ) from None
    text = _one_line_end(text).lstrip("\ufeff").rstrip("\x1a")
    if fenced := _FENCE.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    is_guess = not encoding and not (found or "utf-8").startswith(("utf-", "ascii"))
    return text, _guess_notes(name, text, found or "utf-8") if is_guess else []


def _detected(raw: bytes) -> str | None:
    import chardet

    found = chardet.detect(
        raw,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=len(raw) + 1,
    )["encoding"]
    return found and codecs.lookup(found).name


def _guess_notes(name: str, text: str, encoding: str) -> list[str]:
    """Shows the first words that another encoding would read differently."""
    words = dict.fromkeys(re.findall(r'[^ \t\n,;|"]+', text))
    odd = [quoted(word) for word in words if not (word.isascii() and word.isprintable())]
    guess = f"{name}: is read as {encoding}, which is a guess and gives {', '.join(odd[:5])}"
    return [f"{guess}; if that is wrong, {_ENCODING_OPTION}"] if odd else []


def _one_line_end(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """One spelling for what looks the same: accents joined to their letters, ordinary spaces."""
    return text if text.isascii() else _STRAY_SPACE.sub(" ", unicodedata.normalize("NFC", text))


def clean(text: str) -> str:
    return composed(_one_line_end(text).strip(BLANK))
