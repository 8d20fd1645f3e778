"""Loading packs from files."""

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from attrs import evolve

from cardcomic import couple, koop
from cardcomic.core._errors import PackError, PackWarning
from cardcomic.core._terminal import safe
from cardcomic.koop._internal import KINDS as KOOP_KINDS
from cardcomic.packs._checks.couple_pack import check_images
from cardcomic.packs._readers import documents
from cardcomic.packs._readers.files import read_file, read_folder
from cardcomic.packs._readers.lists import read_document
from cardcomic.packs._readers.pile import Pile
from cardcomic.packs._readers.source import (
    AnySource,
    Source,
    assemble,
    is_couple,
    keyed_places,
    size_checked,
)
from cardcomic.packs._readers.text import decode, read_bytes
from cardcomic.packs._readers.words import SKIP, Options
from cardcomic.packs._report import Findings

FilePath: TypeAlias = str | os.PathLike[str]


def load(
    path: FilePath,
    *,
    kind: str | None = None,
    kinds: Mapping[str, str | None] | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    encoding: str | None = None,
) -> couple.Pack | koop.Pack:
    """Reads a pack of whichever game a file is for. The options are those of `load_couple`.

    Raises:
        PackError: With every problem, each as `file:line: cause` or `file: key: cause`.

    Warns:
        PackWarning: For whatever was guessed or passed over.
    """
    source = read_source(path, Options(kind, kinds, columns, encoding))
    _raise_or_warn(source)
    return source.pack


def load_couple(
    path: FilePath,
    *,
    kind: str | None = None,
    kinds: Mapping[str, str | None] | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    encoding: str | None = None,
) -> couple.Pack:
    """Reads Horrible Couple cards from CSV, TSV, xlsx, text, JSON or TOML, or from a folder.

    Args:
        path: The file or folder. Image paths start from the folder, or from the file's folder.
        kind: `"question"`, `"response"` or `"compromise"`: every card is of this kind.
        kinds: Your words for the kinds, in cells, headings, keys or names of files and sheets,
            such as `{"vraag": "question"}`. What a word with `None` names is left out. The word
            `""` names the rows whose kind is empty; `{"": "above"}` gives them the kind above.
        columns: Which column or key holds `text`, `kind`, `count`, `id`, `image` or `tags`: a
            heading, a number from 1, or `None` for none.
        encoding: The code page, such as `"cp850"`, of text for which the guess is wrong.

    Raises:
        PackError: With every problem, each as `file:line: cause` or `file: key: cause`.

    Warns:
        PackWarning: For whatever was guessed or passed over.
    """
    source = _couple_source(checked_path(path), Options(kind, kinds, columns, encoding))
    _raise_or_warn(source)
    return source.pack


def load_koop(path: FilePath) -> koop.Pack:
    """Reads a KÖ-ØP pack in the native format, from a `.toml` or `.json` file.

    Raises:
        PackError: With every problem, each as `file:line: cause` or `file: key: cause`.

    Warns:
        PackWarning: For whatever was guessed or passed over.
    """
    file = checked_path(path)
    if file.suffix.lower() not in documents.SUFFIXES:
        raise PackError(f"{file}: a KÖ-ØP pack is a .toml or .json file")
    source = _koop_source(file, *_document(file, None))
    _raise_or_warn(source)
    return source.pack


def _raise_or_warn(source: AnySource) -> None:
    """Raises its problems, or else gives its warnings at the line that called the loader."""
    source.whole()
    for warning in reading_warnings(source):
        warnings.warn(safe(warning), PackWarning, stacklevel=3)


def reading_warnings(source: AnySource) -> list[str]:
    """What someone should hear who uses a pack without checking it."""
    found = Findings()
    if is_couple(source):
        check_images(source, found)
    return [*source.notes, *found.problems, *found.warnings]


def read_source(path: FilePath, options: Options) -> AnySource:
    """Reads the cards of whichever game a file is for."""
    file = checked_path(path)
    if file.suffix.lower() not in documents.SUFFIXES or os.path.isdir(file):
        return _couple_source(file, options)
    data, notes = _document(file, options.encoding)
    if documents.is_koop(data):
        return _koop_source(file, data, notes)
    pile = Pile(str(file), file.parent, options)
    pile.notes.extend(notes)
    read_document(pile, str(file), data, _kind_in_name(file, options))
    return pile.finish()


def game_of(path: FilePath, options: Options) -> str:
    """The game that a file is for. What cannot be read is left for its reader to refuse."""
    file = checked_path(path)
    with suppress(PackError):
        if file.suffix.lower() in documents.SUFFIXES:
            return "koop" if documents.is_koop(_document(file, options.encoding)[0]) else "couple"
    return "couple"


def checked_path(path: FilePath) -> Path:
    name = os.fspath(path)
    try:
        usable = name and b"\0" not in os.fsencode(name)
    except UnicodeError:
        usable = False
    if not usable:
        raise PackError(f"{name!r}: is not the name of a file")
    return Path(name)


def _document(file: Path, encoding: str | None) -> tuple[object, list[str]]:
    text, notes = decode(read_bytes(file), str(file), encoding)
    return documents.parse(str(file), text, file.suffix.lower()), notes


def _kind_in_name(file: Path, options: Options) -> str | None:
    kind = options.kind_within(file.stem)
    return None if kind == SKIP else kind


def _couple_source(path: Path, options: Options) -> Source[couple.Pack]:
    is_folder = os.path.isdir(path)
    pile = Pile(str(path), path if is_folder else path.parent, options)
    if is_folder:
        read_folder(pile, path)
    else:
        read_file(pile, path, _kind_in_name(path, options))
    return pile.finish()


def _koop_source(file: Path, data: object, notes: list[str]) -> Source[koop.Pack]:
    if not isinstance(data, dict):
        raise PackError(f"{file}: a KÖ-ØP pack is a table of keys and values")
    places = keyed_places(str(file), data, list(KOOP_KINDS))
    source = assemble(koop.Pack.from_data, data, str(file), places)
    return size_checked(evolve(source, notes=tuple(notes)))
