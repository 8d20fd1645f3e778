"""What a view of Horrible Couple needs beyond its list of keys."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from cardcomic.codec._forms import Tagged
from cardcomic.codec._shared import check_digest, move_opening
from cardcomic.codec._write import Write, quote
from cardcomic.core._saving import refuse_first
from cardcomic.couple import Pack, View, problems_with_pack, view_problems


def restore(pack: str, **fields: Any) -> View:
    check_digest(pack)
    view = View(**fields, pack_digest=pack, pack=None)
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

    def write(view: View) -> str:
        label = view.label
        moves = [f"{opening(move)}{quote(label(move))}}}" for move in view.legal_actions()]
        return f"[{','.join(moves)}]"

    return write
