"""Cards' image files as `data:` URLs. This alone in the package reads a pack's files."""

import warnings
from base64 import b64encode
from functools import cache
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Final
from xml.etree import ElementTree

from cardcomic.core._extras import require

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_IMAGE_BYTES: Final = 20 * 2**20
_MOST_PIXELS: Final = 50_000_000
# A card's panel is 74 mm high, and is printed at 300 dots an inch.
_PRINTED: Final = 900, 900
# Pillow knows many more, and hands some to other programs.
_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")


class _LeftOut(Exception):
    """An image that cannot be embedded: the key of the message that says why, and its values."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values


class Folder:
    """A pack's images, each read once. `left_out` has a message for any that cannot be embedded."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.left_out: list[tuple[str, dict[str, object]]] = []
        self._path, self.url = Path(path), cache(self._url)

    def _url(self, path: str) -> str | None:
        """The image upright, at its printed size and without its metadata, whatever its suffix."""
        try:
            data = _read(self._path, path)
            kind, data = ("svg+xml", data) if _is_svg(data) else _encoded(_decoded(data))
        except _LeftOut as why:
            self.left_out.append((why.key, {"path": path, **why.values}))
            return None
        return f"data:image/{kind};base64,{b64encode(data).decode()}"


def _read(folder: Path, path: str) -> bytes:
    try:
        file = (folder / path).resolve()
        if not file.is_relative_to(folder.resolve()):
            raise _LeftOut("sheet.image.outside")
        if not file.is_file():
            raise _LeftOut("sheet.image.missing")
        if file.stat().st_size > MOST_IMAGE_BYTES:
            raise _LeftOut("sheet.image.large", mebibytes=MOST_IMAGE_BYTES // 2**20)
        return file.read_bytes()
    # Before Python 3.13, a loop of links is a RuntimeError.
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise _LeftOut("sheet.image.unreadable", cause=cause) from error


def _is_svg(data: bytes) -> bool:
    try:
        return ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
    except (ElementTree.ParseError, LookupError, ValueError):
        return False


def _decoded(data: bytes) -> "Image":
    require("PIL", "png")
    from PIL import Image, ImageOps, UnidentifiedImageError

    formats = [name for name in _FORMATS if name in Image.registered_extensions().values()]
    try:
        # Pillow warns of faulty metadata, which is dropped, and of sizes that are checked here.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=formats)
            image.draft(None, _PRINTED)  # A JPEG is decoded at a fraction of its size.
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            if image.mode.startswith("I"):
                image = image.convert("I").point(lambda grey: grey / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
            image.thumbnail(_PRINTED)
            image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError as error:
        raise _LeftOut("sheet.image.pixels", megapixels=_MOST_PIXELS // 10**6) from error
    except UnidentifiedImageError as error:
        raise _LeftOut("sheet.image.format", formats=", ".join([*formats, "SVG"])) from error
    except Exception as error:  # Each decoder raises whatever a damaged file leads it to.
        raise _LeftOut("sheet.image.damaged") from error
    image.info.clear()
    return image


def _encoded(image: "Image") -> tuple[str, bytes]:
    """A photo is far smaller as a JPEG. Flat colours and transparency need a PNG."""
    see_through = image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    kind, file = "png" if see_through or image.getcolors(64) else "jpeg", BytesIO()
    (image if see_through else image.convert("RGB")).save(file, kind, quality=85)
    return kind, file.getvalue()
