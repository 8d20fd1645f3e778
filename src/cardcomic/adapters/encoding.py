"""Views and actions as numbers. It needs NumPy, which every adapter's extra installs."""

# ruff: noqa: E402
from cardcomic.core._extras import require

require("numpy", "pettingzoo")

from cardcomic.adapters._couple import CoupleEncoding
from cardcomic.adapters._encoding import Encoding
from cardcomic.adapters._koop import KoopEncoding

__all__ = ["CoupleEncoding", "Encoding", "KoopEncoding"]
