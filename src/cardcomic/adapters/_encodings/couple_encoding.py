"""Horrible Couple as numbers. Saved policies depend on this layout: it never changes."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Final

from cardcomic import couple
from cardcomic._numbers import whole
from cardcomic.adapters._encodings.base import Encoding, card_in
from cardcomic.adapters._encodings.layout import Floats, Layout
from cardcomic.couple._internal import DECOYS, HAND_SIZE, RESPONSES_DRAWN

_PHASES: Final = {phase: place for place, phase in enumerate(couple.Phase)}
# The last whole number that a float32 holds exactly.
_ENDLESS: Final = 2**24


def most_rounds(players: int, pack: couple.Pack, rules: couple.Rules) -> int:
    """No game finishes more rounds than this."""
    limits = [rules.max_rounds or _ENDLESS]
    if rules.when_empty == "end":
        limits += len(pack.questions), len(pack.responses) // RESPONSES_DRAWN
    if players > 2:
        # Everyone may come within a point of winning, and waste a round by leaving.
        limits.append(players * rules.points_to_win)
    return min(limits)


class CoupleEncoding(Encoding[couple.View, couple.Action]):
    """Horrible Couple as numbers. Actions name cards by slot; observations, by place in the pack.

    Args:
        players: How many seats there are.
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's.

    Raises:
        SetupError: If `couple.new_game` would.
    """

    def __init__(
        self,
        players: int,
        *,
        pack: couple.Pack | None = None,
        rules: couple.Rules | None = None,
    ) -> None:
        model = couple.new_game(whole(players), seed=0, pack=pack, rules=rules).view(None)
        self._players, self._pack, self._rules = len(model.names), model.pack, model.rules
        decks = self._pack.questions, self._pack.responses, self._pack.compromises
        self._numbers = {card.id: n for deck in decks for n, card in enumerate(deck, 1)}
        shown = 1 + DECOYS if model.cooperative else self._players - 1

        actions = Layout()
        self._respond = actions.add("respond", RESPONSES_DRAWN)
        self._submit = actions.add("submit", HAND_SIZE)
        self._pick = actions.add("pick", shown)
        if model.cooperative or self._rules.redraw == "always":
            self._redraw = actions.add("redraw", 2**HAND_SIZE)
        fields = self._fields(shown)
        self._at = fields.starts
        super().__init__(actions, fields, model)

    def _fields(self, shown: int) -> Layout:
        seats, pack = self._players, self._pack
        sizes = questions, responses, compromises = (
            len(pack.questions),
            len(pack.responses),
            len(pack.compromises),
        )
        rounds = most_rounds(seats, pack, self._rules)
        fields = Layout()
        fields.add("seat", seats)
        fields.add("phase", len(_PHASES))
        for flags in "present", "judge", "to_move", "submitted":
            fields.add(flags, seats)
        fields.add("hand_sizes", seats, high=HAND_SIZE)
        fields.add("scores", seats, high=rounds if seats == 2 else self._rules.points_to_win)
        fields.add("best_streak", high=rounds)
        fields.add("rounds", high=rounds)
        fields.add("deck_sizes", len(sizes), high=sizes)
        fields.add("question", high=questions)
        fields.add("offer", RESPONSES_DRAWN, high=responses)
        fields.add("response", high=responses)
        fields.add("hand", HAND_SIZE, high=compromises)
        fields.add("played", high=compromises)
        fields.add("shown", shown, high=compromises)
        fields.add("last_comic", len(sizes), high=sizes)
        fields.add("last_shown", shown, high=compromises)
        fields.add("last_true_card", high=compromises)
        fields.add("last_judge", seats)
        fields.add("last_author", seats)
        return fields

    def _write(self, view: couple.View, out: Floats) -> None:
        at, numbers, seats, me = self._at, self._numbers, self._players, view.player or 0
        if view.player is not None:
            out[at["seat"] + me] = 1
        out[at["phase"] + _PHASES[view.phase]] = 1
        out[at["best_streak"]] = view.best_streak
        out[at["rounds"]] = view.rounds
        for place, size in enumerate(view.deck_sizes, at["deck_sizes"]):
            out[place] = size
        for name, counts in ("hand_sizes", view.hand_sizes), ("scores", view.scores):
            for place, count in enumerate(counts[me:] + counts[:me], at[name]):
                out[place] = count

        flags = [
            ("present", tuple([seat for seat in view.present if seat not in view.away])),
            ("judge", (view.judge,)),
            ("to_move", view.to_move),
            ("submitted", view.submitted),
        ]
        piles: list[tuple[str, tuple[couple.Card | None, ...]]] = [
            ("question", (view.question,)),
            ("offer", view.offer),
            ("response", (view.response,)),
            ("hand", view.hand),
            ("played", (view.played,)),
            ("shown", view.shown),
        ]
        if last := view.last_round:
            flags += ("last_judge", (last.judge,)), ("last_author", (last.author,))
            piles += (
                ("last_comic", last.panels),
                ("last_shown", last.shown),
                ("last_true_card", (last.true_card,)),
            )
        for name, flagged in flags:
            for seat in flagged:
                out[at[name] + (seat - me) % seats] = 1
        for name, cards in piles:
            for place, card in enumerate(cards, at[name]):
                if card:
                    out[place] = numbers[card.id]

    def _indices(self, view: couple.View, moves: Iterable[Any]) -> list[int]:
        match view.phase:
            case couple.Phase.REDRAW:
                bit = {card.id: 1 << slot for slot, card in enumerate(view.hand)}.__getitem__
                return [sum(map(bit, move.cards), self._redraw) for move in moves]
            case couple.Phase.RESPONSE:
                start, cards = self._respond, view.offer
            case couple.Phase.SUBMIT:
                start, cards = self._submit, view.hand
            case _:
                start, cards = self._pick, view.shown
        indices = {card.id: index for index, card in enumerate(cards, start)}
        return [indices[move.card] for move in moves]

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

    def _words(self, kind: str, arguments: tuple[int, ...]) -> Iterable[str]:
        return map(str, _slots(arguments[0]) if kind == "redraw" else arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), pack=self._pack, rules=self._rules), (self._players,)


def _slots(bits: int) -> list[int]:
    return [slot for slot in range(HAND_SIZE) if bits >> slot & 1]
