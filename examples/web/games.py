"""The games on offer: their cards, how one starts, and who plays an empty seat."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

import attrs

from cardcomic import CautionCode, GameView, PackError, SetupError, couple, koop, packs, render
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

    def image_url(self, path: str) -> str | None:
        """As seen from a table's page. `None` makes the card show its words."""
        file = self.images.get(path)
        return "../cards/" + quote(path) if file and file.is_file() else None

    def usual_rules(self, game: str) -> couple.Rules | koop.Rules:
        if game == "koop":
            return koop.Rules()
        copies = self.couple and self.couple.has_copies
        return couple.Rules(copies="alike") if copies else couple.Rules()

    def new_game(self, game: str, names: list[str], house_rules: Mapping[str, Any]) -> State:
        if game not in ("couple", "koop"):
            raise SetupError("The game is 'couple' or 'koop'.")
        rules = self.usual_rules(game)
        if unknown := house_rules.keys() - attrs.asdict(rules).keys():
            raise SetupError(f"This game has no house rule called {min(unknown)!r}.")
        # No seed, so that nobody can work out the deal.
        if isinstance(rules, koop.Rules):
            return koop.new_game(names, pack=self.koop, rules=attrs.evolve(rules, **house_rules))
        return couple.new_game(names, pack=self.couple, rules=attrs.evolve(rules, **house_rules))


def rematch(state: State) -> tuple[State, tuple[int, ...]]:
    """The next game, and for each of its seats the one that it was in the last."""
    if isinstance(state, couple.State):
        return couple.rematch(state), state.view(None).present
    view = state.view(None)
    return koop.new_game(view.names, pack=view.pack, rules=view.rules), (0, 1)


def warnings(view: GameView[Any], action: Action, locale: str) -> list[str]:
    """What to ask about before this action. A name that looks like another is refused."""
    found: list[str] = []
    unasked = {CautionCode.COSTS_COMPROMISE}  # the usual price of a Key, which the picture explains
    if isinstance(action, koop.EndStep) and koop.Place not in map(type, view.legal_actions()):
        unasked.add(CautionCode.DISCARDS_CARDS)  # they fit nowhere
    for caution in view.cautions(action):
        words = render.describe(caution, locale=locale)
        if caution.code is CautionCode.NAME_LOOKS_ALIKE:
            raise SetupError(words)
        if caution.code not in unasked and not caution.details.get("already"):
            found.append(words)
    return found


def bot_move(view: View) -> Action:
    """These bots need no memory beyond the view, so a restart costs them nothing."""
    return TasteBot().choose(view) if isinstance(view, couple.View) else Planner().choose(view)


def reading_seconds(view: View) -> float:
    """How long people need for the cards that are being judged, or for the comic just made."""
    if not isinstance(view, couple.View):
        return 0
    cards = view.shown
    if view.last_round and view.phase is couple.Phase.RESPONSE:
        cards = view.last_round.panels
    return sum(1 + min(len(card.text) / 40, 3) for card in cards)
