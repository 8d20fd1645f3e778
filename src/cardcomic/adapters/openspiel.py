"""Importing this registers `cardcomic_couple` and `cardcomic_koop` with OpenSpiel.

It needs the `openspiel` extra. Get a game from `pyspiel.load_game`.
"""

from cardcomic.core._extras import require as _require

_require("pyspiel", "openspiel")
_require("numpy", "openspiel")

from cardcomic.adapters._openspiel.game import register as _register  # noqa: E402

__all__: list[str] = []

_register()
