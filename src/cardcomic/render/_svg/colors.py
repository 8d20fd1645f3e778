"""The colours that several drawings share."""

from typing import Final

INK: Final = "#222b45"
MUTED: Final = "#596179"
WHITE: Final = "#ffffff"
LINE: Final = "#c9cedb"
ALERT: Final = "#c62828"
GOOD: Final = "#1b7a43"
ROSE: Final = "#d6336c"
BLUE: Final = "#1553a5"
YOUR_MOVE: Final = "#ffd95a"
