"""The games on offer: their cards, how one starts, and which moves deserve a question."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

import attrs

from cardcomic import Caution, CautionCode, PackError, SetupError, couple, koop, packs

State: TypeAlias = couple.State | koop.State
View: TypeAlias = couple.View | koop.View
RULES = {"couple": couple.Rules, "koop": koop.Rules}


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

    def image_url(self, path: str) -> str | None:
        """As seen from a table's page. `None` makes the card show its words."""
        file = self.images.get(path)
        return "../cards/" + quote(path) if file and file.is_file() else None

    def new_game(self, game: str, names: list[str], rules: Mapping[str, Any]) -> State:
        if game not in RULES:
            raise SetupError("The game is 'couple' or 'koop'.")
        if unknown := rules.keys() - attrs.fields_dict(RULES[game]).keys():
            raise SetupError(f"This game has no house rule called {min(unknown)!r}.")
        # No seed, so that nobody can work out the deal.
        if game == "koop":
            return koop.new_game(names, pack=self.koop, rules=koop.Rules(**rules))
        return couple.new_game(names, pack=self.couple, rules=couple.Rules(**rules))


def game_view(view: object) -> View:
    """A table's views are typed by what both games share, and the pages need more."""
    assert isinstance(view, couple.View | koop.View)
    return view


def worth_asking(caution: Caution) -> bool:
    """Besides what is grave, a finger may slip onto a Bag, or end a step while a card fits."""
    return (
        caution.grave
        or caution.code in (CautionCode.COSTS_BAGGAGE, CautionCode.NAME_LOOKS_ALIKE)
        or bool(caution.details.get("fits"))
    )


def reading_seconds(view: View) -> float:
    """How long people need for the cards that are being judged, or for the comic just made."""
    if not isinstance(view, couple.View):
        return 0
    cards = view.shown
    if view.last_round and view.phase is couple.Phase.RESPONSE:
        cards = view.last_round.panels
    return sum(1 + min(len(card.text) / 40, 3) for card in cards)
