"""Read, check and write your own cards."""

from cardcomic.packs._checks.check import check
from cardcomic.packs._load import (
    game_of as game_of,
    load,
    load_couple,
    load_koop,
    read_source as read_source,
    reading_warnings as reading_warnings,
)
from cardcomic.packs._readers.source import (
    AnySource as AnySource,
    added as added,
    source_of as source_of,
)
from cardcomic.packs._readers.words import Options as Options
from cardcomic.packs._report import Report
from cardcomic.packs._save import save, write_file as write_file
from cardcomic.packs._schemas import json_schema, template

# The other names are for the command line, and are not public.
__all__ = ["Report", "check", "json_schema", "load", "load_couple", "load_koop", "save", "template"]
