"""What the codec cannot work out from the classes of Horrible Couple."""

from typing import Any, Final

import attrs

from cardcomic import couple
from cardcomic.codec import _game as shared
from cardcomic.codec._layout import Conversion, Notes
from cardcomic.core._chance import Deck
from cardcomic.core._saving import refuse_first, restored_pack, saved_pack
from cardcomic.couple._internal import Pile, Tallied, Tallies, state_problems, view_problems


def pack(state: couple.State) -> couple.Pack | str:
    """The cards, or the id of a pack that is shipped."""
    return saved_pack(state.pack, couple.Pack.starter())


def _state(pack: couple.Pack | str, **fields: Any) -> couple.State:
    cards = restored_pack(pack, couple.Pack.starter())
    state: couple.State = _own(couple.State(**fields, pack=cards), dict(cards._by_id))
    refuse_first(state_problems(state))
    return state


def _view(pack: str, **fields: Any) -> couple.View:
    digest = shared.checked_hexadecimal(pack, 32, "pack")
    view = couple.View(**fields, pack_digest=digest, pack=None)
    refuse_first(view_problems(view))
    return view


def _view_with_pack(view: couple.View, pack: couple.Pack) -> object:
    view = attrs.evolve(view, pack=pack)
    refuse_first(view_problems(view))
    return _own(view, dict(pack._by_id))


def _own(value: Any, cards: dict[str, couple.Card]) -> Any:
    """With one object for each card and each id, as in a game in play: the pack's, if it has it."""
    if type(value) is str:
        return cards[value].id if value in cards else value
    if isinstance(value, tuple):
        return tuple([_own(item, cards) for item in value])
    if isinstance(value, Deck):
        return Deck.stacked(_own(tuple(value), cards))
    if isinstance(value, couple.Card):
        return own if (own := cards.setdefault(value.id, value)) == value else value
    if attrs.has(type(value)) and not isinstance(value, couple.Pack | couple.Rules):
        fields = [field for field in attrs.fields(type(value)) if field.name != "names"]
        changes = {field.alias: _own(getattr(value, field.name), cards) for field in fields}
        return attrs.evolve(value, **changes)
    return value


LAYOUT: Final = shared.layout_of(
    couple, shipped_packs=lambda: [couple.Pack.starter()], view_with_pack=_view_with_pack
)
LAYOUT.conversions |= {
    Deck[str]: Conversion(to=tuple[str, ...], simplify=tuple, restore=Deck.stacked),
    Tallies: Conversion(to=tuple[Tallied, ...], simplify=tuple, restore=tuple),
    Pile: Conversion(to=tuple[str, ...], simplify=tuple, restore=tuple),
}
LAYOUT.notes |= {
    couple.State: Notes(stored=(pack,), replaced=("pack",), make=_state),
    couple.View: Notes(
        stored=(shared.pack,),
        replaced=("pack_digest",),
        derived=(
            "choices",
            "scores",
            "streak",
            "voted",
            "may_write",
            shared.legal_actions,
            shared.prompt,
        ),
        make=_view,
    ),
}
