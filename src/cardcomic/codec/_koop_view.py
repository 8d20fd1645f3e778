"""What a view of KÖ-ØP needs beyond its list of keys, and quick ways to write its longest parts."""

from collections.abc import Iterable
from typing import Any, Final

from attrs import evolve

from cardcomic import koop
from cardcomic.codec._forms import Record, Tagged
from cardcomic.codec._shared import Move, check_digest, move_opening
from cardcomic.codec._write import MOST_KEPT, Write, quote, writer
from cardcomic.core._saving import refuse_first
from cardcomic.koop import (
    SLOTS,
    DealtCard,
    Pack,
    View,
    problems_with_pack,
    told_cards,
    view_problems,
)

# The actions whose label is the same in every view.
_SELF_EXPLAINING: Final = (
    koop.Place,
    koop.PlaceKey,
    koop.EndStep,
    koop.PointHint,
    koop.CountHint,
    koop.FlipHint,
    koop.TakeBag,
    koop.Ready,
)


def restore(
    pack: str, dealt: tuple[DealtCard, ...], legal_actions: tuple[Move, ...], **fields: Any
) -> View:
    check_digest(pack)
    view = View(
        **fields,
        fronts=tuple([card.tile for card in dealt]),
        backs=tuple([card.back for card in dealt]),
        spots=tuple([card.cell for card in dealt]),
        moves=tuple([move.action for move in legal_actions]),
        pack_digest=pack,
        pack=None,
    )
    refuse_first(view_problems(view))
    return view


def with_pack(view: View, packs: Iterable[object]) -> View:
    for pack in (*packs, Pack.starter()):
        if isinstance(pack, Pack) and pack._digest == view._pack_digest:
            view = evolve(view, pack=pack)
            refuse_first(problems_with_pack(view))
            break
    return view


def moves_writer(action: Tagged) -> Write:
    opening = move_opening(action)
    # By id, as in `kept`: the engine lists the same objects again and again.
    texts: dict[int, tuple[str, koop.Action]] = {}

    def first_time(view: View, move: koop.Action) -> tuple[str, koop.Action]:
        entry = f"{opening(move)}{quote(view.label(move))}}}", move
        if isinstance(move, _SELF_EXPLAINING):
            if len(texts) >= 4 * MOST_KEPT:
                texts.clear()
            texts[id(move)] = entry
        return entry

    def write(view: View) -> str:
        find = texts.get
        moves = [(find(id(move)) or first_time(view, move))[0] for move in view.legal_actions()]
        return f"[{','.join(moves)}]"

    return write


class CardWriter:
    """Writes `view.dealt` and `view.hand` a step at a time, since a move changes few steps."""

    def __init__(self, card: Record) -> None:
        self._write = writer(card)
        self._texts: dict[object, list[str]] = {}

    def dealt(self, view: View) -> str:
        if not view._fronts:
            return "[]"
        steps = self._steps(view, range(1, view.step + 1))
        return f"[{','.join(map(','.join, steps))}]"

    def hand(self, view: View) -> str:
        if view.builder is None:
            return "[null,null,null]"
        (cards,) = self._steps(view, [view.step])
        slots = zip(cards, view._spots[-SLOTS:], strict=True)
        return f"[{','.join(['null' if cell else card for card, cell in slots])}]"

    def _steps(self, view: View, steps: Iterable[int]) -> list[list[str]]:
        hints, spots, found = view.hints, view._spots, []
        turned = len(view.verdicts) == view.round and view.verdicts[-1].stands
        told = told_cards(hints, spots, turned)
        for step in steps:
            a, b, c = range(SLOTS * (step - 1), SLOTS * step)
            cards = slice(a, c + 1)
            count = (hints[step - 1].language, hints[step - 1].count) if step <= len(hints) else ()
            # All that `dealt_cards` reads for one step.
            key = (
                step,
                view._fronts[cards],
                view._backs[cards],
                spots[cards],
                count,
                a in told,
                b in told,
                c in told,
            )
            if not (texts := self._texts.get(key)):
                if len(self._texts) >= MOST_KEPT:
                    self._texts.clear()
                self._texts[key] = texts = list(map(self._write, view._cards([step])))
            found.append(texts)
        return found
