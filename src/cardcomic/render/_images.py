"""Cards' image files as `data:` URLs. This alone in the package reads a pack's files."""

from base64 import b64encode
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Final

MOST_IMAGE_BYTES: Final = 20 * 2**20
MEDIA_TYPES: Final = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}


class LeftOut(Exception):
    """An image that cannot be embedded: the key of the message that says why, and its values."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values


def data_url(
    folder: str | PathLike[str], path: str, media_types: Mapping[str, str] = MEDIA_TYPES
) -> str:
    try:
        file = (Path(folder) / path).resolve()
        if not file.is_relative_to(Path(folder).resolve()):
            raise LeftOut("sheet.image.outside")
        if (suffix := file.suffix.lower()) not in media_types:
            raise LeftOut("sheet.image.format", suffixes=", ".join(sorted(media_types)))
        if not file.is_file():
            raise LeftOut("sheet.image.missing")
        if file.stat().st_size > MOST_IMAGE_BYTES:
            raise LeftOut("sheet.image.large", mebibytes=MOST_IMAGE_BYTES // 2**20)
        return f"data:{media_types[suffix]};base64,{b64encode(file.read_bytes()).decode()}"
    # Before Python 3.13, a loop of links is a RuntimeError.
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise LeftOut("sheet.image.unreadable", cause=cause) from error
