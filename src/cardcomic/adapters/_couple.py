"""Horrible Couple as numbers. Saved policies depend on this layout: it never changes."""

from collections.abc import Callable
from functools import lru_cache, partial
from struct import Struct
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cardcomic import couple
from cardcomic._numbers import whole
from cardcomic.adapters._encoding import Axis, Encoding, Layout, slots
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

# The phases that ask for one card: its kind of action, its class, and the view's pile of them.
_ONE_CARD: Final = {
    couple.Phase.RESPONSE: ("respond", couple.ChooseResponse, "offer"),
    couple.Phase.SUBMIT: ("submit", couple.Submit, "hand"),
    couple.Phase.PICK: ("pick", couple.Pick, "shown"),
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
        piles = {"offer": RESPONSES_DRAWN, "hand": rules.hand_size, "shown": shown}
        kinds: dict[str, tuple[type, list[Axis]]] = {
            kind: (make, [slots(pile, piles[pile])]) for kind, make, pile in _ONE_CARD.values()
        }
        if partners or rules.redraw == "always":
            kinds["redraw"] = couple.Redraw, [_subsets(slots("hand", rules.hand_size))]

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
        super().__init__(kinds, fields)
        self._at, self._floats = fields.starts, Struct(f"{self.observation_size}f")
        self._redraws: dict[int, list[int]] = {}

    def _follower(self) -> Callable[[couple.View], NDArray[np.float32]]:
        return self._observe

    def _observe(self, view: couple.View) -> NDArray[np.float32]:
        at, seats, me = self._at, self._seats, view.player or 0
        table = view.present, view.away, (view.judge,), view.to_move, view.submitted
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
            kind, _, pile = _ONE_CARD[view.phase]
            first = self._first_action[kind]
            indices = {card.id: index for index, card in enumerate(getattr(view, pile), first)}
            return [indices[move.card] for move in moves]
        # Hands of one size list their redraws in one order, slot for slot.
        if (size := len(view.hand)) not in self._redraws:
            bits = {card.id: 1 << slot for slot, card in enumerate(view.hand)}
            first = self._first_action["redraw"]
            self._redraws[size] = [first + sum(bits[id] for id in move.cards) for move in moves]
        return self._redraws[size]

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), pack=self._pack, rules=self._rules), (self._seats,)


@lru_cache(maxsize=4096)
def _table(seats: int, player: int | None, phase: couple.Phase, *sets: Any) -> tuple[bool, ...]:
    """The flags from `seat` to `submitted`. Each of `sets` is a tuple of seats."""
    present, away, *others = sets
    order = [((player or 0) + place) % seats for place in range(seats)]
    groups = set(present) - set(away), *others
    return (
        *[seat == player for seat in range(seats)],
        *[each is phase for each in couple.Phase],
        *[seat in group for group in groups for seat in order],
    )


def _subsets(hand: Axis) -> Axis:
    """An axis of the sets of a hand's cards. Bit `i` of a place stands for slot `i`."""
    size = len(hand.words)
    sets = [[slot for slot in range(size) if bits >> slot & 1] for bits in range(2**size)]
    words = [" ".join(map(str, chosen)) for chosen in sets]
    return Axis(words, lambda view, bits: [hand.value(view, slot) for slot in sets[bits]])
