"""Image paths, which stay inside their pack's folder."""

import os
import posixpath
from pathlib import Path
from typing import Final

from cardcomic.core._errors import quoted

SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif", ".bmp")
# Browsers do not show these.
OTHER_SUFFIXES: Final = (".heic", ".heif", ".tif", ".tiff", ".psd", ".xcf", ".dng", ".jxl")


def normalised(prefix: str, image: str) -> str:
    """A path as Windows or a person writes it in a subfolder, in the form that a card takes."""
    path = image.replace("\\", "/")
    if ":" in path or path.startswith("/") or not path.strip("./ "):
        return image
    return posixpath.normpath(prefix + path)


def escapes(folder: Path, path: str) -> bool:
    """Whether a relative path leads out of a folder once links are followed."""
    return not Path(os.path.realpath(folder / path)).is_relative_to(os.path.realpath(folder))


def leads_outside(image: str) -> str:
    return f"image: {quoted(image)} is a link that leads outside the pack's folder"


def exists(folder: Path, path: str) -> bool:
    # Not Path.is_file, which raises for a name that is too long.
    return os.path.isfile(folder / path)
