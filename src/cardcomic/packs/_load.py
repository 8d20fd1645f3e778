"""Loading packs. This is the whole path of a card file, and no stage calls an earlier one again.

    bytes   `_files`                                           a file, or each file of a folder
    rows    `_rows`, `_workbook`, `_layout`; `_documents`      its cells, or its keys and values
    cards   `_tables`, `_lines`, `_lists`; then `_cards`       what is written for each card
    pack    `_source`                                          the pack, with each card's place

All stages share `_words`, for what a cell says, and `_remarks`, for what to say of it.
"""

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve

from cardcomic import couple, koop
from cardcomic.core._errors import PackError, PackWarning
from cardcomic.core._pack_data import Reader
from cardcomic.core._terminal import safe
from cardcomic.couple._internal import KINDS
from cardcomic.packs._cards import Pile
from cardcomic.packs._documents import is_json, is_koop, is_native, parse
from cardcomic.packs._files import (
    DOCUMENTS,
    IMAGES,
    WORKBOOKS,
    FilePath,
    checked_path,
    decode,
    files_in,
    read_bytes,
)
from cardcomic.packs._layout import (
    is_card_table,
    is_list,
    likeliest,
    without_titles,
)
from cardcomic.packs._lines import line_drafts
from cardcomic.packs._lists import Lists, names_in
from cardcomic.packs._remarks import Log, Part, skip_option
from cardcomic.packs._rows import Grid, grids_of
from cardcomic.packs._source import (
    AnySource,
    Source,
    couple_source,
    koop_source,
    reading_warnings,
)
from cardcomic.packs._tables import Table
from cardcomic.packs._words import SKIP, Options, is_aside
from cardcomic.packs._workbook import sheets_of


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
    source = _couple(_whole(path, Options(kind, kinds, columns, encoding)))
    _raise_or_warn(source)
    return source.pack


def load_koop(path: FilePath) -> koop.Pack:
    """Reads a KÖ-ØP pack in the native format, from a `.toml` or `.json` file.

    Raises:
        PackError: With every problem, each as `file:line: cause` or `file: key: cause`.

    Warns:
        PackWarning: For whatever was guessed or passed over.
    """
    whole = _whole(path, Options())
    if Path(whole.name).suffix.lower() not in DOCUMENTS:
        raise PackError(f"{whole.name}: a KÖ-ØP pack is a .toml or .json file")
    source = koop_source(whole, _document(whole))
    _raise_or_warn(source)
    return source.pack


def _raise_or_warn(source: AnySource) -> None:
    """Raises its problems, or else gives its warnings at the line that called the loader."""
    source.whole()
    for warning in reading_warnings(source):
        warnings.warn(safe(warning), PackWarning, stacklevel=3)


def read_source(path: FilePath, options: Options) -> AnySource:
    """Reads the cards of whichever game a file is for."""
    whole, pile = _whole(path, options), Pile()
    if Path(whole.name).suffix.lower() not in DOCUMENTS or os.path.isdir(whole.name):
        return _couple(whole)
    if is_koop(data := _document(whole)):
        return koop_source(whole, data)
    _read_document(whole, data, pile)
    return couple_source(whole, Path(whole.name).parent, pile)


def game_of(path: FilePath, options: Options) -> str:
    """The game that a file is for. What cannot be read is left for its reader to refuse."""
    whole = _whole(path, options)
    with suppress(PackError):
        if Path(whole.name).suffix.lower() in DOCUMENTS and is_koop(_document(whole)):
            return "koop"
    return "couple"


def _whole(path: FilePath, options: Options) -> Part:
    """The file or folder that the user named, which cannot be left out by its name."""
    file = checked_path(path)
    kind = options.kind_within(file.stem)
    return Part(name=str(file), options=options, log=Log(), kind=None if kind == SKIP else kind)


def _document(part: Part) -> Any:
    file = Path(part.name)
    return parse(part.name, decode(part, read_bytes(file)), file.suffix.lower())


def _couple(whole: Part) -> Source[couple.Pack]:
    path, pile, pictures = Path(whole.name), Pile(), []
    if not os.path.isdir(path):
        _read_file(whole, pile)
        return couple_source(whole, path.parent, pile)
    for found in files_in(path, whole.options, whole.log):
        file, relative, kind = found
        if file.suffix.lower() in IMAGES:
            pictures.append(found)
            continue
        part = evolve(whole, name=str(file), kind=kind, title=file.stem, file=relative)
        try:
            _read_file(part, pile)
        except PackError as error:
            whole.log.keep(error)
    pile.add_pictures(whole, path, pictures)
    return couple_source(whole, path, pile)


def _read_file(part: Part, pile: Pile) -> None:
    file = Path(part.name)
    raw, suffix = read_bytes(file), file.suffix.lower()
    if not raw:
        return
    if suffix in WORKBOOKS:
        sheets = sheets_of(part, raw)
        for title, grid in sheets:
            _read_sheet(part, title, grid, pile, is_alone=len(sheets) == 1)
        return
    text = decode(part, raw)
    if suffix in DOCUMENTS or is_json(text):
        _read_document(part, parse(part.name, text, suffix), pile)
    else:
        _read_rows(part, grids_of(part, text, suffix), pile)


def _read_sheet(book: Part, title: str, grid: Grid, pile: Pile, *, is_alone: bool) -> None:
    name, kind = f"{book.name}[{title}]", book.options.kind_within(title)
    may_be_extra = not (is_alone or kind)
    is_extra = may_be_extra and is_aside(title) and not is_card_table(book.options, grid.top)
    if kind == SKIP or is_extra:
        book.log.note(name, "this sheet is not read")
        return
    part = evolve(book, name=name, kind=kind or book.kind, title=book.title if is_alone else title)
    try:
        _read_rows(part, [grid], pile)
    except PackError as error:
        if may_be_extra and not any(skip_option(title) in it for it in error.problems):
            book.log.problem(name, "this sheet may hold no cards", skip_option(title))
        book.log.keep(error)


def _read_rows(part: Part, grids: list[Grid], pile: Pile) -> None:
    part = part.with_headings(cell for grid in grids for row in grid.top for cell in row.cells)
    grid = likeliest(part.options, grids)
    if grid.doubt:
        part.log.note(part.name, grid.doubt)
    part, grid = without_titles(part, grid)
    drafts = line_drafts(part, grid) if is_list(part.options, grid) else Table(part, grid).drafts()
    pile.add_drafts(part, drafts)


def _read_document(part: Part, data: Any, pile: Pile) -> None:
    if is_koop(data):
        raise PackError(f"{part.name}: game: this is a KÖ-ØP pack, not one for Horrible Couple")
    if not is_native(data):
        pile.name_pack(names_in(data))
        pile.add_drafts(part, Lists(part).drafts(data))
        return
    decks = {kind: data[kind] for kind in KINDS if isinstance(data.get(kind), list)}
    try:
        # Of another format or game, nothing more can be said.
        Reader().header(data, "couple", KINDS)
    except PackError as error:
        raise PackError([f"{part.name}: {problem}" for problem in error.problems]) from None
    try:
        empty = couple.Pack.from_data(data | dict.fromkeys(decks, ()))
        pile.name_pack({"id": empty.id, "name": empty.name})
    except PackError as error:
        part.log.problems.extend([f"{part.name}: {problem}" for problem in error.problems])
    pile.may_be_empty = True
    for kind, entries in decks.items():
        for index, entry in enumerate(entries):
            pile.add_entry(part, f"{part.name}: {kind}[{index}]", kind, entry)
