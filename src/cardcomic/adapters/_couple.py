"""Horrible Couple as numbers. Saved policies depend on this layout: it never changes."""

from collections.abc import Callable
from functools import lru_cache, partial
from struct import Struct
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cardcomic import couple
from cardcomic._numbers import whole
from cardcomic.adapters._encoding import Encoding, Layout, card_in
from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._house_rules import checked_argument
from cardcomic.couple._internal import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    MOST_PRESENT,
    MOST_SEATS,
    RESPONSES_DRAWN,
)

# In the phases that ask for one card: the kind of action, and the view's cards that it names.
_ONE_CARD: Final = {
    couple.Phase.RESPONSE: ("respond", "offer"),
    couple.Phase.SUBMIT: ("submit", "hand"),
    couple.Phase.PICK: ("pick", "shown"),
}
# The last whole number that a float32 holds exactly.
_ENDLESS: Final = 2**24


def most_rounds(seats: int, pack: couple.Pack, rules: couple.Rules) -> int:
    """No game finishes more rounds than this."""
    limits = [rules.max_rounds or _ENDLESS]
    if rules.when_empty == "end":
        limits += len(pack.questions), len(pack.responses) // RESPONSES_DRAWN
    if seats > COOPERATIVE_PLAYERS:
        # Everyone may come within a point of winning, and waste a round by leaving.
        limits.append(seats * rules.points_to_win)
    return min(limits)


class CoupleEncoding(Encoding[couple.View, couple.Action]):
    """Horrible Couple as numbers. Actions name cards by slot; observations, by place in the pack.

    Args:
        players: How many seats there are, counting those that people have left.
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's.

    Raises:
        SetupError: For a bad argument, and for `write_ins`, since free text has no index.
    """

    _view_type = couple.View

    def __init__(
        self, players: int, *, pack: couple.Pack | None = None, rules: couple.Rules | None = None
    ) -> None:
        self._seats = seats = whole(players)
        if type(seats) is not int or not COOPERATIVE_PLAYERS <= seats <= MOST_SEATS:
            raise SetupError(f"players counts seats, from 2 to {MOST_SEATS}, not {quoted(seats)}.")
        pack = couple.Pack.starter() if pack is None else pack
        rules = couple.Rules() if rules is None else rules
        self._pack = checked_argument("pack", pack, couple.Pack)
        self._rules = checked_argument("rules", rules, couple.Rules)
        if rules.write_ins:
            raise SetupError("write_ins must be 0 here: free text has no finite encoding.")
        decks = pack.questions, pack.responses, pack.compromises
        self._numbers = {card.id: n for deck in decks for n, card in enumerate(deck, 1)}

        partners = seats == COOPERATIVE_PLAYERS
        shown = 1 + DECOYS if partners else min(seats, MOST_PRESENT) - 1
        actions = Layout()
        actions.add("respond", RESPONSES_DRAWN)
        actions.add("submit", rules.hand_size)
        actions.add("pick", shown)
        if partners or rules.redraw == "always":
            actions.add("redraw", 2**rules.hand_size)

        sizes = questions, responses, compromises = [len(deck) for deck in decks]
        rounds = most_rounds(seats, pack, rules)
        fields = Layout()
        fields.add("seat", seats)
        fields.add("phase", len(couple.Phase))
        for flags in "present", "judge", "to_move", "submitted":
            fields.add(flags, seats)
        fields.add("hand_sizes", seats, high=rules.hand_size)
        fields.add("scores", seats, high=rounds if partners else rules.points_to_win)
        fields.add("best_streak", high=rounds)
        fields.add("rounds", high=rounds)
        fields.add("deck_sizes", len(sizes), high=sizes)
        fields.add("question", high=questions)
        fields.add("offer", RESPONSES_DRAWN, high=responses)
        fields.add("response", high=responses)
        fields.add("hand", rules.hand_size, high=compromises)
        fields.add("played", high=compromises)
        fields.add("shown", shown, high=compromises)
        fields.add("last_comic", len(sizes), high=sizes)
        fields.add("last_shown", shown, high=compromises)
        fields.add("last_true_card", high=compromises)
        fields.add("last_judge", seats)
        fields.add("last_author", seats)
        if rules.judging == "vote" and not partners:
            fields.add("vote", high=compromises)
        self._first_action, self._at = actions.starts, fields.starts
        self._redraws: dict[int, list[int]] = {}
        self._floats = Struct(f"{fields.size}f")
        super().__init__(actions, fields)

    def _follower(self) -> Callable[[couple.View], NDArray[np.float32]]:
        return self._observe

    def _observe(self, view: couple.View) -> NDArray[np.float32]:
        at, seats, me = self._at, self._seats, view.player or 0
        table = view.present, view.away, view.judge, view.to_move, view.submitted
        sizes, scores = view.hand_sizes, view.scores
        # A field by seat starts with the viewer.
        out = [
            *_table(seats, view.player, view.phase, *table),
            *sizes[me:],
            *sizes[:me],
            *scores[me:],
            *scores[:me],
            view.best_streak,
            view.rounds,
            *view.deck_sizes,
        ]
        out += [0] * (self.observation_size - len(out))
        numbers = self._numbers
        singles = [
            ("question", view.question),
            ("response", view.response),
            ("played", view.played),
            ("vote", view.vote),
        ]
        piles = [("offer", view.offer), ("hand", view.hand), ("shown", view.shown)]
        if last := view.last_round:
            singles.append(("last_true_card", last.true_card))
            piles += ("last_comic", last.panels), ("last_shown", last.shown)
            out[at["last_judge"] + (last.judge - me) % seats] = 1
            out[at["last_author"] + (last.author - me) % seats] = 1
        for name, card in singles:
            if card:
                out[at[name]] = numbers[card.id]
        for name, cards in piles:
            place = at[name]
            for card in cards:
                out[place] = numbers[card.id]
                place += 1
        return np.frombuffer(bytearray(self._floats.pack(*out)), np.float32)

    def _indices(self, view: couple.View, moves: tuple[Any, ...]) -> list[int]:
        if not moves:
            return []
        if view.phase in _ONE_CARD:
            kind, pile = _ONE_CARD[view.phase]
            slots = enumerate(getattr(view, pile), self._first_action[kind])
            indices = {card.id: index for index, card in slots}
            return [indices[move.card] for move in moves]
        # Hands of one size list their redraws in one order, slot for slot.
        if (size := len(view.hand)) not in self._redraws:
            bits = {card.id: 1 << slot for slot, card in enumerate(view.hand)}
            first = self._first_action["redraw"]
            self._redraws[size] = [first + sum(bits[id] for id in move.cards) for move in moves]
        return self._redraws[size]

    def _action(
        self, view: couple.View, seat: int, kind: str, arguments: tuple[int, ...]
    ) -> couple.Action:
        (slot,) = arguments
        match kind:
            case "respond":
                return couple.ChooseResponse(seat, card_in(view.offer, slot))
            case "submit":
                return couple.Submit(seat, card_in(view.hand, slot))
            case "pick":
                return couple.Pick(seat, card_in(view.shown, slot))
        return couple.Redraw(seat, [card_in(view.hand, each) for each in _slots(slot)])

    def _words(self, kind: str, arguments: tuple[int, ...]) -> list[str]:
        return [str(slot) for slot in (_slots(arguments[0]) if kind == "redraw" else arguments)]

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), pack=self._pack, rules=self._rules), (self._seats,)


@lru_cache(maxsize=4096)
def _table(
    seats: int,
    player: int | None,
    phase: couple.Phase,
    present: tuple[int, ...],
    away: tuple[int, ...],
    judge: int,
    to_move: tuple[int, ...],
    submitted: tuple[int, ...],
) -> tuple[bool, ...]:
    """The flags from `seat` to `submitted`."""
    order = [((player or 0) + place) % seats for place in range(seats)]
    groups = set(present) - set(away), [judge], to_move, submitted
    return (
        *[seat == player for seat in range(seats)],
        *[each is phase for each in couple.Phase],
        *[seat in group for group in groups for seat in order],
    )


def _slots(bits: int) -> list[int]:
    return [slot for slot in range(bits.bit_length()) if bits >> slot & 1]
