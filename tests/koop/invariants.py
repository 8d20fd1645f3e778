"""What holds in every state, however it came about: played, or sampled from a view."""

from collections import Counter

from cardcomic import koop
from tests.koop.hidden import secrets


def check_cards(state):
    """Every card is in exactly one place, and everything that was shown or said of it is true."""
    hidden, pack, view = secrets(state), state.pack, state.view(None)
    assert len(set(hidden.needs) & set(pack.needs)) == len(hidden.needs) == 4
    assert len(set(hidden.pages) & set(pack.pages)) == len(hidden.pages) == 12
    kept = {verdict.round: verdict.pages for verdict in view.verdicts}
    for number, pages in (kept | {view.round: hidden.kept_pages}).items():
        for seat, page in enumerate(pages):
            offer = 4 * (number - 1) + 2 * seat
            assert page in (None, *hidden.pages[offer : offer + 2])
    for seat, need in enumerate(hidden.kept_needs):
        assert need in (None, *hidden.needs[2 * seat : 2 * seat + 2])
    for phase, choices in [("needs", hidden.kept_needs), ("pages", hidden.kept_pages)]:
        _check_awaited(state, phase, choices)
    _check_awaited(state, "compromise", hidden.picks)
    if view.left is None:
        assert hidden.fronts == hidden.backs == ()
    else:
        _check_hexes(hidden, pack, view)


def _check_awaited(state, phase, choices):
    if state.phase == phase:
        assert state.to_move == tuple([seat for seat in (0, 1) if choices[seat] is None])


def _check_hexes(hidden, pack, view):
    fronts, backs = hidden.fronts, hidden.backs
    assert len(fronts) == len(backs) == 12
    assert Counter(fronts) <= Counter(card.front for card in pack.hexes)
    assert Counter(backs) <= Counter(card.back for card in pack.hexes)
    if pack.pairing == "fixed":
        printed = Counter((card.front, card.back) for card in pack.hexes)
        assert Counter(zip(fronts, backs, strict=True)) <= printed

    dealt = view.dealt
    assert tuple([card.tile for card in dealt]) == fronts[: 3 * view.step]
    placed = [card for card in dealt if card.cell]
    cells = [cell for cell, tile in view.build.items() if not tile.is_key]
    assert sorted(card.cell for card in placed) == sorted(cells)
    for card in placed:
        assert view.build[card.cell] in map(card.tile.rotated, range(6))

    for hint in view.hints:
        if hint.kind is koop.HintKind.COUNT:
            hand = backs[3 * hint.step - 3 : 3 * hint.step]
            assert hint.count == sum(hint.language in back for back in hand)
        else:
            assert hint.back == backs[hint.card]
