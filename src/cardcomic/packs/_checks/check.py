"""Checking a pack, or several that are played together."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from cardcomic import couple, koop
from cardcomic.core._errors import PackError
from cardcomic.packs._checks.couple_pack import check_couple, check_images
from cardcomic.packs._checks.koop_pack import check_koop
from cardcomic.packs._load import FilePath, read_source
from cardcomic.packs._readers.source import (
    AnySource,
    P,
    Source,
    added,
    is_couple,
    is_koop,
    source_of,
)
from cardcomic.packs._readers.words import Options
from cardcomic.packs._report import Findings, Report, counted


def check(
    pack: FilePath | couple.Pack | koop.Pack,
    /,
    *more: FilePath | couple.Pack | koop.Pack,
    folder: FilePath | None = None,
    kind: str | None = None,
    kinds: Mapping[str, str | None] | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    encoding: str | None = None,
) -> Report:
    """Finds every problem of a pack at once. A bad file gives a report too, not an error.

    `kind`, `kinds`, `columns` and `encoding` are those of `load_couple`.

    Args:
        pack: A file or folder, or a pack of either game.
        more: Expansions. All are checked as the one pack that they add up to.
        folder: Where the images of packs that are already loaded lie. Without it, they are
            not looked for.

    Raises:
        PackError: If an option is wrong.
    """
    options, found = Options(kind, kinds, columns, encoding), Findings()
    sources: list[AnySource] = []
    for given in (pack, *more):
        if isinstance(given, couple.Pack | koop.Pack):
            sources.append(source_of(given, None if folder is None else Path(folder)))
        elif not isinstance(given, str | os.PathLike):
            raise TypeError(f"check takes paths and packs, not {type(given).__name__}.")
        else:
            try:
                sources.append(read_source(given, options))
            except PackError as error:
                found.problems += error.problems
    for source in sources:
        found.problems += source.problems
        found.warnings += source.notes
    _check_together(sources, found)
    return found.report()


def _check_together(sources: Sequence[AnySource], found: Findings) -> None:
    comics: list[Source[couple.Pack]] = []
    boxes: list[Source[koop.Pack]] = []
    for source in sources:
        if is_couple(source):
            check_images(source, found)
            comics.append(source)
        elif is_koop(source):
            boxes.append(source)
    if comics and boxes:
        found.problems.append(
            f"{boxes[0].name}: is for KÖ-ØP, but {comics[0].name} is for Horrible Couple"
        )
    elif comics:
        check_couple(_added(comics, found), found)
    elif boxes:
        check_koop(_added(boxes, found), found)


def _added(sources: Sequence[Source[P]], found: Findings) -> Source[P]:
    before = len(found.problems)
    total = added(sources, found.problems)
    shared = sum(source.size for source in sources) - total.size
    if shared and len(found.problems) == before:
        found.facts.append(f"In more than one pack, and kept once: {counted(shared, 'card')}.")
    return total
