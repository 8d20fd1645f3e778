"""What the library's other packages need of `packs` besides its public names."""

from cardcomic.packs._load import game_of, read_source, reading_warnings
from cardcomic.packs._readers.source import AnySource, added, source_of
from cardcomic.packs._readers.words import Options
from cardcomic.packs._save import write_file

__all__ = [
    "AnySource",
    "Options",
    "added",
    "game_of",
    "read_source",
    "reading_warnings",
    "source_of",
    "write_file",
]
