"""Choosing the reader for a file, and walking a folder of files and images."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from cardcomic.core._errors import PackError
from cardcomic.packs._readers import documents, images
from cardcomic.packs._readers.advice import (
    ONE_KIND,
    kinds_option,
)
from cardcomic.packs._readers.delimited import read_text
from cardcomic.packs._readers.lists import read_document
from cardcomic.packs._readers.pile import Pile, TooMuch
from cardcomic.packs._readers.text import decode, read_bytes
from cardcomic.packs._readers.words import SKIP, is_aside, word
from cardcomic.packs._readers.workbook import read_workbook
from cardcomic.packs._report import listed

MAX_FILES: Final = 200_000
MAX_DEPTH: Final = 8

_TABLES: Final = (".csv", ".tsv", ".tab")
_WORKBOOKS: Final = (".xlsx", ".xlsm")
_READABLE: Final = (*_TABLES, *_WORKBOOKS, *documents.SUFFIXES, ".txt")
_OFFICE: Final = (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".yaml", ".yml")
_EXPORTS: Final = {
    **dict.fromkeys((".sql", ".sqlite", ".sqlite3", ".db"), "the table of cards as .csv"),
    **dict.fromkeys((".json5", ".jsonc", ".jsonl", ".js"), "the cards as plain JSON (.json)"),
}
_LITTER: Final = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
_ART_FOLDERS: Final = ("images", "image", "img", "art", "pictures", "assets")


class _Found(NamedTuple):
    path: Path
    relative: str
    kind: str | None


def _unreadable(suffix: str) -> str:
    if suffix in images.SUFFIXES:
        return "is one image; name the folder that holds it"
    if suffix in images.OTHER_SUFFIXES:
        return "is an image in a format that is not read; save it as .png or .jpg"
    if suffix in _EXPORTS:
        return f"is not a kind of file that is read; export {_EXPORTS[suffix]}"
    pictures = ", or its pictures as .png" if suffix == ".pdf" else ""
    return f"is not a kind of file that is read; save it as .csv, .xlsx, .txt or .json{pictures}"


def read_file(pile: Pile, path: Path, kind: str | None, *, in_folder: bool = False) -> None:
    name, suffix = str(path), path.suffix.lower()
    raw = read_bytes(path)
    pile.next_file()
    if suffix and suffix not in _READABLE:
        raise PackError(f"{name}: {_unreadable(suffix)}")
    if not raw:
        return
    if suffix in _WORKBOOKS:
        read_workbook(pile, name, raw, kind)
        return
    text, notes = decode(raw, name, pile.options.encoding, in_folder=in_folder)
    pile.notes.extend(notes)
    if suffix not in documents.SUFFIXES and documents.is_json(text):
        suffix = ".json"
    if suffix in documents.SUFFIXES:
        read_document(pile, name, documents.parse(name, text, suffix), kind)
    else:
        read_text(pile, name, text, kind, is_table=suffix in _TABLES)


def read_folder(pile: Pile, folder: Path) -> None:
    pictures = []
    kind = pile.options.kind_within(Path(os.path.abspath(folder)).name)
    for number, found in enumerate(_walk(pile, folder, "", kind), 1):
        path, suffix = found.path, found.path.suffix.lower()
        if number > MAX_FILES:
            raise TooMuch(f"{folder}: a folder holds at most {MAX_FILES:,} files")
        if suffix in images.SUFFIXES and found.kind != SKIP:
            pictures.append(found)
        elif found.kind == SKIP or is_aside(path.stem):
            pile.note(str(path), "this file is not read")
        elif suffix in _READABLE or (not suffix and found.kind):
            pile.prefix = found.relative.removesuffix(path.name)
            pile.part = path.stem
            try:
                read_file(pile, path, found.kind, in_folder=True)
            except PackError as error:
                pile.refused(error)
        elif found.kind or suffix in _OFFICE:
            pile.problem(str(path), f"{_unreadable(suffix)}, or move it away")
        elif suffix in _EXPORTS:
            pile.note(str(path), _unreadable(suffix))
        elif suffix in images.OTHER_SUFFIXES:
            (pile.problem if pile.options.kind else pile.note)(str(path), _unreadable(suffix))
        else:
            pile.note(str(path), "this file is not read")
    pile.prefix = ""
    _read_images(pile, pictures)


def _walk(pile: Pile, folder: Path, prefix: str, kind: str | None) -> Iterator[_Found]:
    try:
        names = sorted(os.listdir(folder), key=_as_people_count)
    except OSError as error:
        pile.problem(str(folder), f"cannot be read: {error.strerror}")
        return
    for name in names:
        if _LITTER.fullmatch(name):
            continue
        path, relative = folder / name, prefix + name
        is_folder, is_link = os.path.isdir(path), os.path.islink(path)
        own = pile.options.kind_within(name if is_folder else path.stem)
        # A picture's name may be its joke, so its folder knows its kind best.
        is_image = path.suffix.lower() in images.SUFFIXES
        named = kind if kind and is_image and own != SKIP else own or kind
        if is_link and named != SKIP and images.escapes(pile.folder, relative):
            pile.problem(str(path), "is a link that leads outside the pack's folder")
        elif not is_folder:
            yield _Found(path, relative, named)
        elif is_link or named == SKIP:
            pile.note(str(path), "this folder is not read")
        elif relative.count("/") >= MAX_DEPTH:
            pile.problem(str(path), f"folders are nested at most {MAX_DEPTH} deep")
        else:
            yield from _walk(pile, path, relative + "/", named)


def _as_people_count(name: str) -> tuple[list[str], str]:
    """Sorts 2.png before 10.png, the same on every system."""
    parts = re.split("([0-9]+)", name.casefold())
    return [part.zfill(20) if index % 2 else part for index, part in enumerate(parts)], name


def _read_images(pile: Pile, pictures: list[_Found]) -> None:
    """Each image that no card shows is a card, if anything says of what kind."""
    shown = set(pile.images)
    kindless: dict[Path, list[str]] = {}
    has_cards = not pile.is_empty or any(found.kind for found in pictures)
    for path, relative, kind in pictures:
        if relative in shown:
            continue
        if kind := kind or pile.options.kind:
            pile.add_entry(str(path), kind, {"image": relative})
        else:
            kindless.setdefault(path.parent, []).append(path.name)
    in_use = {(pile.folder / image).parent for image in shown}
    for folder, names in kindless.items():
        is_art = folder == pile.folder or folder in in_use or word(folder.name) in _ART_FOLDERS
        if is_art and has_cards:
            pile.note(str(folder), f"images with no kind and no card are not read: {listed(names)}")
        else:
            alone = "" if has_cards or len(kindless) > 1 else f"; {ONE_KIND}"
            pile.problem(
                str(folder),
                "nothing says what kind its images are; for the folder's name, "
                f"{kinds_option(folder.name)}{alone}",
            )
