"""The English messages by key, in a file for each part of the library."""

from functools import cache


@cache
def messages() -> dict[str, str]:
    """All of them. A game that words nothing never loads them."""
    from cardcomic._words.english import couple, koop, narration, pictures, refusals, terminal

    files = couple, koop, pictures, refusals, terminal
    found = dict(narration.SENTENCES)
    for file in files:
        found |= file.WORDS
    return found
