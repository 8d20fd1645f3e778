"""What `TextBot` tells a language model."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    # Every bot message is read by a language model that plays. Moves stay untranslated.
    "bot.role": "You are playing a card game as {name}. These are the rules.",
    "bot.history": "What has happened, oldest first:",
    "bot.own_move": "Your move was: {move}",
    "bot.table": "The table now:",
    "bot.moves": "Your legal moves, one on each line:",
    "bot.ask": "Choose one of these moves. End your reply with a line that holds only that move, written exactly as above.",
    "bot.rejected": "Your last reply was not accepted. {reason}",
    "bot.no_move": "It named none of your moves.",
    "bot.illegal": "`{move}` is not allowed. {reason}",
    "bot.unlisted": "`{move}` is not one of your moves.",
}
