"""Views and actions as numbers. It needs NumPy, which every adapter's extra installs."""

from cardcomic.core._extras import require as _require

_require("numpy", "pettingzoo")

from cardcomic.adapters._encodings.base import Encoding  # noqa: E402
from cardcomic.adapters._encodings.couple_encoding import CoupleEncoding  # noqa: E402
from cardcomic.adapters._encodings.koop_encoding import KoopEncoding  # noqa: E402

__all__ = ["CoupleEncoding", "Encoding", "KoopEncoding"]
