"""Versioned JSON for both games, with JSON Schemas and TypeScript declarations.

`dumps` and `loads` are usually called from the top level, as `cardcomic.dumps`.
"""

from cardcomic.codec._documents import dumps, loads
from cardcomic.codec._schema import json_schema, typescript

__all__ = ["dumps", "json_schema", "loads", "typescript"]
