"""Bytes: finding the files of a pack, and turning one into text."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._saving import MOST_PACK_BYTES
from cardcomic.packs._remarks import Log, Part, TooMuch, remark
from cardcomic.packs._words import SKIP, Options, is_aside, one_line_end

FilePath: TypeAlias = str | os.PathLike[str]

MAX_FILES: Final = 200_000
MAX_DEPTH: Final = 8
MAX_FILE_BYTES: Final = 32 * 2**20
# A file that `save` wrote may be larger: this holds any pack that fits into a saved game.
MAX_NATIVE_BYTES: Final = MOST_PACK_BYTES + MAX_FILE_BYTES
_NATIVE_STARTS: Final = (b"format = 1", b'{\n  "format": 1', b'{\r\n  "format": 1')

DOCUMENTS: Final = (".toml", ".json")
WORKBOOKS: Final = (".xlsx", ".xlsm")
TABBED: Final = (".tsv", ".tab")
TABLES: Final = (".csv", *TABBED)
IMAGES: Final = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif", ".bmp")
_READABLE: Final = (*TABLES, *WORKBOOKS, *DOCUMENTS, ".txt")
# Browsers do not show these.
_OTHER_IMAGES: Final = (".heic", ".heif", ".tif", ".tiff", ".psd", ".xcf", ".dng", ".jxl")
_OFFICE: Final = (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".yaml", ".yml")
_EXPORTS: Final = {
    **dict.fromkeys((".sql", ".sqlite", ".sqlite3", ".db"), "the table of cards as .csv"),
    **dict.fromkeys((".json5", ".jsonc", ".jsonl", ".js"), "the cards as plain JSON (.json)"),
}
_LITTER: Final = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
# What phones and photo libraries export with a photo: its edits, its film, or "a.jpg.json".
_BESIDE_PHOTOS: Final = re.compile(
    r"\.(?:aae|xmp|mov|mp4|(?:jpe?g|png|gif|webp|heic)\b.*\.json)$", re.IGNORECASE
)
# How xlsx and docx, xls and doc, PDF, RTF, PNG and gzip files start.
_NOT_TEXT: Final = (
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
    "cp1250 or iso8859-2 (Central European), cp1251 (Cyrillic), cp850 (DOS) or mac_roman"
)
_FENCE: Final = re.compile(r"(\s*)```\w*[ \t]*(\n.*\n)```", re.DOTALL)
_WORD: Final = re.compile(r'[^ \t\n,;|"]+')
_MOST_LETTERS_SHOWN: Final = 160


class Found(NamedTuple):
    """A file, the way to it from the pack's folder, and the kind that those names mention."""

    path: Path
    relative: str
    kind: str | None


def checked_path(path: FilePath) -> Path:
    name = os.fspath(path)
    try:
        usable = name and b"\0" not in os.fsencode(name)
    except UnicodeError:
        usable = False
    if not usable:
        raise PackError(f"{name!r}: is not the name of a file")
    return Path(name)


def escapes(folder: Path, path: str) -> bool:
    """Whether a relative path leads out of a folder once links are followed."""
    return not Path(os.path.realpath(folder / path)).is_relative_to(os.path.realpath(folder))


def leads_outside(image: str) -> str:
    return f"image: {quoted(image)} is a link that leads outside the pack's folder"


def files_in(folder: Path, options: Options, log: Log) -> Iterator[Found]:
    """The images and the files of cards. Of any other file, the log tells."""
    kind = options.kind_within(Path(os.path.abspath(folder)).name)
    for number, found in enumerate(_walk(folder, "", kind, options, log), 1):
        name, suffix = str(found.path), found.path.suffix.lower()
        if number > MAX_FILES:
            raise TooMuch(f"{folder}: a folder holds at most {MAX_FILES:,} files")
        is_extra = is_aside(found.path.stem) or _BESIDE_PHOTOS.search(found.path.name)
        if found.kind == SKIP or (is_extra and suffix not in IMAGES):
            log.note(name, "this file is not read")
        elif suffix in (*IMAGES, *_READABLE) or (not suffix and found.kind):
            yield found
        elif found.kind or suffix in _OFFICE or (suffix in _OTHER_IMAGES and options.kind):
            log.problem(name, f"{_unreadable(suffix)}, or move it away")
        else:
            log.note(name, _unreadable(suffix))


def _walk(top: Path, way: str, kind: str | None, options: Options, log: Log) -> Iterator[Found]:
    try:
        names = sorted(os.listdir(top / way), key=_as_people_count)
    except OSError as error:
        log.problem(str(top / way), f"cannot be read: {error.strerror}")
        return
    for name in names:
        if _LITTER.fullmatch(name):
            continue
        path, relative = top / way / name, way + name
        is_folder, is_link = os.path.isdir(path), os.path.islink(path)
        own = options.kind_within(name if is_folder else path.stem)
        # A picture's name may be its joke, so its folder knows its kind best.
        named = kind if kind and path.suffix.lower() in IMAGES and own != SKIP else own or kind
        if is_link and named != SKIP and escapes(top, relative):
            log.problem(str(path), "is a link that leads outside the pack's folder")
        elif not is_folder:
            yield Found(path, relative, named)
        elif is_link or named == SKIP:
            log.note(str(path), "this folder is not read")
        elif relative.count("/") >= MAX_DEPTH:
            log.problem(str(path), f"folders are nested at most {MAX_DEPTH} deep")
        else:
            yield from _walk(top, relative + "/", named, options, log)


def _as_people_count(name: str) -> tuple[list[str], str]:
    """Sorts 2.png before 10.png, the same on every system."""
    parts = re.split("([0-9]+)", name.casefold())
    return [part.zfill(20) if index % 2 else part for index, part in enumerate(parts)], name


def _unreadable(suffix: str) -> str:
    if suffix in IMAGES:
        return "is one image; name the folder that holds it"
    if suffix in _OTHER_IMAGES:
        return "is an image in a format that is not read; save it as .png or .jpg"
    if suffix in _EXPORTS:
        return f"is not a kind of file that is read; export {_EXPORTS[suffix]}"
    pictures = ", or its pictures as .png" if suffix == ".pdf" else ""
    return f"is not a kind of file that is read; save it as .csv, .xlsx, .txt or .json{pictures}"


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise PackError(f"{path}: is not an ordinary file")
        with path.open("rb") as file:
            limit = MAX_NATIVE_BYTES if file.peek().startswith(_NATIVE_STARTS) else MAX_FILE_BYTES
            if path.stat().st_size > limit:
                raise PackError(f"{path}: is larger than the limit of {limit // 2**20} MiB")
            if path.suffix.lower() not in ("", *_READABLE):
                raise PackError(f"{path}: {_unreadable(path.suffix.lower())}")
            return file.read()
    except OSError as error:
        raise PackError(f"{path}: cannot be read: {error.strerror}") from None


def decode(part: Part, raw: bytes) -> str:
    """The text, with one kind of line end.

    The option `encoding` gives way to a byte order mark. In a folder it also gives way to UTF-8,
    so that one file's old code page does not garble the others.
    """
    import chardet

    if raw.startswith(_NOT_TEXT):
        raise PackError(f"{part.name}: is not plain text, whatever its name says; save it as CSV")
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
    guess = chardet.detect(raw, encoding_era=eras, prefer_superset=True, max_bytes=len(raw) + 1)
    encoding, given = codecs.lookup(guess["encoding"] or "utf-8").name, part.options.encoding
    if given and encoding not in _MARKED and not (part.title and guess["encoding"] == "utf-8"):
        encoding = given
    try:
        text = one_line_end(raw.decode(encoding)).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError as error:
        before = one_line_end(raw[: getattr(error, "start", 0)].decode("latin-1"))
        place, advice = part.at(before.count("\n") + 1), f"save it as UTF-8, or {_ENCODING_OPTION}"
        raise PackError([remark(place, f"is not valid {encoding}", advice)]) from None
    is_guess = not given and not encoding.startswith(("utf-", "ascii"))
    if is_guess and (words := _decided_words(text, encoding)):
        cause = f"is read as {encoding}, which is a guess and gives {', '.join(map(quoted, words))}"
        part.log.note(part.name, cause, f"if that is wrong, {_ENCODING_OPTION}")
    fenced = _FENCE.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def _decided_words(text: str, encoding: str) -> list[str]:
    """A word for each letter that the code page decides.

    Related code pages share their highest bytes, so the lowest come first.
    """
    letters = [it for it in set(text) - set("\t\n") if not (it.isascii() and it.isprintable())]
    words: list[str] = []
    for letter in sorted(letters, key=lambda it: it.encode(encoding, "replace")):
        shown = "".join(words)
        if letter not in shown and len(shown) < _MOST_LETTERS_SHOWN:
            at = text.index(letter)
            around = _WORD.findall(text, max(0, at - 25), at + 25)
            words.append(next(word for word in around if letter in word))
    return words
