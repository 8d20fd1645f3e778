"""The `cardcomic` command."""

from cardcomic.cli._main import main

__all__ = ["main"]
