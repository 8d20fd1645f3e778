"""The `cardcomic` command."""

from cardcomic.cli._main import main, parser as _parser  # noqa: F401

__all__ = ["main"]
