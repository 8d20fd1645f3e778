"""Draw the README's two pictures from real games: `python docs/images/draw_tables.py`."""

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
    """The second round's third step, as seen by the builder, who has selected a card."""
    state, bot = koop.new_game(["Ana", "Bo"], seed=seed), GreedyBuilder(seed)
    while True:
        view = state.view(state.to_move[0])
        move = bot.choose(view)
        if (view.round, view.step) >= (2, 3) and isinstance(move, koop.Place):
            return render.svg(view, selected=move.slot, rotation=move.rotation)
        state = state.apply(move)


if __name__ == "__main__":
    for name, picture in ("couple", comic()), ("koop", furniture()):
        Path(__file__).with_name(f"{name}.svg").write_text(picture + "\n", encoding="utf-8")
