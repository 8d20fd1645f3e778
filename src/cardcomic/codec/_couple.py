"""What the codec cannot work out from the classes of Horrible Couple."""

from typing import Any, Final

from cardcomic import couple
from cardcomic.codec import _game as shared
from cardcomic.codec._classes import Notes
from cardcomic.core._saving import refuse_first
from cardcomic.couple import _internal as couple_internal
from cardcomic.couple._internal import view_with_pack


def _view(pack: str, **fields: Any) -> couple.View:
    digest = shared.checked_hexadecimal(pack, 32, "pack")
    view = couple.View(**fields, pack_digest=digest, pack=None)
    refuse_first(couple_internal.view_problems(view))
    return view


_forms: Final = shared.forms_of("couple", couple, couple_internal)
_forms.lasting |= {couple.Card, couple.Comic}
_forms.notes |= {
    shared.Move: shared.move_notes(couple_internal.label),
    couple.View: Notes(
        stored=(shared.pack,),
        replaced=("pack_digest",),
        derived=("choices", "scores", "streak", shared.legal_actions, shared.prompt),
        make=_view,
        quick={"legal_actions": shared.quick_moves(couple_internal.label)},
    ),
}

GAME: Final = shared.Game(
    name="couple",
    forms=_forms,
    kinds=shared.kinds_of(couple),
    shipped_packs=lambda: [couple.Pack.starter()],
    view_with_pack=view_with_pack,
)
