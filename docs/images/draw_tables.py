"""Draw the README's two pictures from real games: `python docs/images/draw_tables.py`."""

import re
from pathlib import Path

from cardcomic import couple, koop, render
from cardcomic.bots import GreedyBuilder, TasteBot


def comic(seed: int = 13) -> str:
    """The third round, as seen by a player whose card is in."""
    state, bot = couple.new_game(["Ana", "Bo", "Cy", "Dee"], seed=seed), TasteBot(seed)
    while not ((view := state.view(0)).round == 3 and view.played):
        state = state.apply(bot.choose(state.view(state.to_move[0])))
    return render.svg(view)


def furniture(seed: int = 10) -> str:
    """A builder has selected a card that is sound on one cell, and doomed on another."""
    state, bot = koop.new_game(["Ana", "Bo"], seed=seed), GreedyBuilder(seed)
    while True:
        view = state.view(state.to_move[0])
        move = bot.choose(view)
        if view.round > 1 and len(view.build) > 3 and isinstance(move, koop.Place):
            picture = render.svg(view, selected=move.slot, rotation=move.rotation)
            if re.search('data-token="place [^>]*dooms_build', picture):
                return picture
        state = state.apply(move)


if __name__ == "__main__":
    for name, picture in ("couple", comic()), ("koop", furniture()):
        Path(__file__).with_name(f"{name}.svg").write_text(
            picture + "\n", encoding="utf-8", newline="\n"
        )
