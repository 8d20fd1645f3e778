"""What the codec cannot work out from the classes of Horrible Couple."""

from typing import Any, Final

from cardcomic import couple
from cardcomic.codec import _game as shared
from cardcomic.codec._layout import Conversion, Notes
from cardcomic.core._saving import refuse_first
from cardcomic.couple._internal import Saved, restore, save, view_problems, view_with_pack


def _view(pack: str, **fields: Any) -> couple.View:
    digest = shared.checked_hexadecimal(pack, 32, "pack")
    view = couple.View(**fields, pack_digest=digest, pack=None)
    refuse_first(view_problems(view))
    return view


LAYOUT: Final = shared.layout_of(
    couple, shipped_packs=lambda: [couple.Pack.starter()], view_with_pack=view_with_pack
)
LAYOUT.conversions[couple.State] = Conversion(to=Saved, simplify=save, restore=restore)
LAYOUT.notes |= {
    Saved: Notes(name="State"),
    couple.View: Notes(
        stored=(shared.pack,),
        replaced=("pack_digest",),
        derived=("choices", "scores", "streak", shared.legal_actions, shared.prompt),
        make=_view,
    ),
}
