"""Writing card files, and saying what came of them."""

import warnings
from base64 import b64decode
from pathlib import Path

import pytest

from cardcomic import PackError, PackWarning, packs

KINDS = ("questions", "responses", "compromises")
# One black pixel.
PNG = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def write(name, content=PNG):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def texts(pack):
    """The three decks' captions, or where there is none, images."""
    return tuple([card.text or card.image for card in getattr(pack, kind)] for kind in KINDS)


def read(name, content, **options):
    return texts(packs.load_couple(write(name, content), **options))


def refusal(path, **options):
    with pytest.raises(PackError) as caught:
        packs.load(path, **options)
    return [problem.replace("\\", "/") for problem in caught.value.problems]


def warned(path, **options):
    """The cards, and what loading them warns of."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PackWarning)
        pack = packs.load(path, **options)
    return texts(pack), [str(it.message) for it in caught if it.category is PackWarning]


def link(name, target):
    try:
        Path(name).symlink_to(Path(target).absolute())
    except OSError:
        pytest.skip("this account may not make symbolic links")
