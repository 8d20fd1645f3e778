"""How much the readers take. The limits on cards, copies and text belong to the packs."""

from typing import Final

MAX_FILE_BYTES: Final = 32 * 2**20
MAX_UNPACKED_BYTES: Final = 128 * 2**20
MAX_FILES: Final = 200_000
MAX_DEPTH: Final = 8
MAX_COLUMNS: Final = 16_384
MAX_CELLS: Final = 5_000_000
# Pages are checked in pairs, and every Need under every Hardship.
MAX_COMPARED: Final = 100


def megabytes(size: int) -> str:
    return f"{size / 2**20:,.0f} MiB"
