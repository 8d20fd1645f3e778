"""Importing what only an extra installs."""

from importlib import import_module
from types import ModuleType


def require(module: str, extra: str) -> ModuleType:
    """The module, or an `ImportError` that names the extra to install."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs {module}, which comes with the {extra!r} extra: "
            f'pip install "cardcomic[{extra}]", or ".[{extra}]" in a clone.',
            name=error.name,
        ) from error
