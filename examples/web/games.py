"""The games on offer: their cards, how one starts, and who plays an empty seat."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from cardcomic import PackError, SetupError, couple, koop, packs
from cardcomic.bots import Planner, TasteBot

State: TypeAlias = couple.State | koop.State
View: TypeAlias = couple.View | koop.View
Action: TypeAlias = couple.Action | koop.Action


class Shelf:
    """The packs that new games use. A game without one uses its starter pack."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.couple: couple.Pack | None = None
        self.koop: koop.Pack | None = None
        self.images: dict[str, Path] = {}
        for path in paths:
            if path == "starter":
                self._add(couple.Pack.starter(), Path())
                self._add(koop.Pack.starter(), Path())
            else:
                self._add(packs.load(path), Path(path))

    def _add(self, pack: couple.Pack | koop.Pack, path: Path) -> None:
        if isinstance(pack, koop.Pack):
            self.koop = self.koop + pack if self.koop else pack
            return
        self.couple = self.couple + pack if self.couple else pack
        folder = (path if path.is_dir() else path.parent).resolve()
        for card in pack.questions + pack.responses + pack.compromises:
            if card.image:
                file = folder / card.image
                if self.images.setdefault(card.image, file) != file:
                    raise PackError(f"{path}: another pack has an image called {card.image!r}")

    def new_game(self, game: str, names: list[str], rounds: int | None) -> State:
        # No seed, so that nobody can work out the deal.
        if game == "couple":
            return couple.new_game(names, pack=self.couple, rules=couple.Rules(max_rounds=rounds))
        if game != "koop":
            raise SetupError("The game is 'couple' or 'koop'.")
        if rounds is not None:
            raise SetupError("Only Horrible Couple takes a number of rounds.")
        return koop.new_game(names, pack=self.koop)


def bot_move(view: View) -> Action:
    """These bots need no memory beyond the view, so a restart costs them nothing."""
    return TasteBot().choose(view) if isinstance(view, couple.View) else Planner().choose(view)
