"""What the library's other packages need of `packs` besides its public names."""

from cardcomic.packs._load import game_of, read_source
from cardcomic.packs._native import write_file
from cardcomic.packs._remarks import offers_option
from cardcomic.packs._source import AnySource, added, own_id, reading_warnings, source_of
from cardcomic.packs._words import Options

__all__ = [
    "AnySource",
    "Options",
    "added",
    "game_of",
    "offers_option",
    "own_id",
    "read_source",
    "reading_warnings",
    "source_of",
    "write_file",
]
