"""Writing packs, with their images, and nothing over what is there."""

import filecmp
import os
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from cardcomic import _files, couple, koop
from cardcomic.core._errors import PackError
from cardcomic.core._pack_data import refuse
from cardcomic.couple._internal import KINDS
from cardcomic.packs._load import FilePath, checked_path
from cardcomic.packs._native import as_json, as_toml, native_data
from cardcomic.packs._readers import documents, images
from cardcomic.packs._readers.source import size_problems


def save(
    pack: couple.Pack | koop.Pack,
    path: FilePath,
    *,
    folder: FilePath | None = None,
    overwrite: bool = False,
) -> None:
    """Writes a pack in the native format, with every card's id.

    Args:
        pack: The cards of either game.
        path: A name that ends in `.toml` or `.json`. Missing folders are made.
        folder: What the pack's image paths start from. If it lies inside the new file's folder,
            the paths are rewritten; otherwise the images are copied beside the new file.
            Without it, the paths are written as they are.
        overwrite: Whether files that exist may be replaced.

    Raises:
        FileExistsError: If a file is in the way. Nothing has been written then.
        PackError: For another suffix, an image that leads outside its folder, or a pack that
            would be too large to load.
        OSError: If writing fails. No file is left cut short, and the call can simply be repeated.
    """
    if not isinstance(pack, couple.Pack | koop.Pack):
        raise TypeError(f"save takes a pack, not {type(pack).__name__}.")
    file = checked_path(path)
    if (suffix := file.suffix.lower()) not in documents.SUFFIXES:
        raise PackError(f"{file}: a native pack is a .toml or .json file")
    copies: dict[Path, Path] = {}
    if isinstance(pack, couple.Pack) and folder is not None:
        pack, copies = _moved(pack, Path(folder), file.parent)
    refuse(size_problems(str(file), pack))
    raw = (as_toml if suffix == ".toml" else as_json)(native_data(pack)).encode()
    for target in (file, *copies):
        _check_free(target, overwrite)
    # The images come first: a second try passes over those that were copied, but not the pack.
    for target, image in copies.items():
        write_file(target, image.read_bytes(), overwrite)
    write_file(file, raw, overwrite)


def write_file(path: Path, content: bytes, overwrite: bool) -> None:
    _check_free(path, overwrite)
    # If a file stands where the folder should be, the write says so.
    with suppress(FileExistsError, NotADirectoryError):
        path.parent.mkdir(parents=True, exist_ok=True)
    _files.write(path, content, overwrite=overwrite)


def _check_free(path: Path, overwrite: bool) -> None:
    if not os.path.lexists(path):
        return
    if path.exists() and not path.is_file():
        raise FileExistsError(f"{path}: exists and is not an ordinary file; choose another name")
    if not overwrite:
        raise FileExistsError(
            f"{path}: exists already; choose another name, or pass overwrite=True (--force)"
        )


def _moved(pack: couple.Pack, old: Path, new: Path) -> tuple[couple.Pack, dict[Path, Path]]:
    """The pack as seen from another folder, and which image to copy to each place in it."""
    paths = list(
        dict.fromkeys(card.image for kind in KINDS for card in getattr(pack, kind) if card.image)
    )
    old, new = Path(os.path.realpath(old)), Path(os.path.realpath(new))
    in_reach = old.is_relative_to(new)
    if outside := [
        f"{folder}: {images.leads_outside(image)}"
        for folder in ([old] if in_reach else [old, new])
        for image in paths
        if images.escapes(folder, image)
    ]:
        raise PackError(outside)
    if in_reach:
        return _prefixed(pack, old.relative_to(new)) if paths and old != new else pack, {}
    return pack, {
        new / image: old / image
        for image in paths
        if images.exists(old, image)
        and not (images.exists(new, image) and filecmp.cmp(old / image, new / image, False))
    }


def _prefixed(pack: couple.Pack, way: Path) -> couple.Pack:
    decks = [
        [
            evolve(card, image=f"{way.as_posix()}/{card.image}") if card.image else card
            for card in getattr(pack, kind)
        ]
        for kind in KINDS
    ]
    return couple.Pack(*decks, id=pack.id, name=pack.name)
