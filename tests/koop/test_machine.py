"""A state machine over generated packs and house rules.

It keeps its own books, and its own plain reading of which moves are legal, beside the engine.
"""

import pickle
import random
from collections import Counter

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cardcomic import koop
from cardcomic.hexgrid import ORIGIN, Hex
from cardcomic.koop import Language
from tests import secrecy
from tests.koop import playouts, strategies
from tests.koop.invariants import check_cards

FITS = {"..", "+-", "-+"}


def fits(build, cell, tile):
    return all(
        other.is_key or tile.borders[way] + other.borders[(way + 3) % 6] in FITS
        for way in range(6)
        if (other := build.get(cell.neighbor(way)))
    )


def allowed(view):
    """An awaited seat's moves, straight from the rulings."""
    seat, rules, build = view.seat, view.rules, dict(view.build)
    free = rules.placement == "free"
    touching = {cell.neighbor(way) for cell in build for way in range(6)} - set(build) or {ORIGIN}
    anywhere = free or rules.keys_outside
    may_key = view.keys and (build or rules.first_piece == "any")
    keys = [koop.PlaceKey(seat, c) for c in touching if may_key and (anywhere or c in view.shape)]
    may_bag = view.bags and view.bags_taken[seat] < rules.bags_per_round
    bags = [koop.TakeBag(seat, language) for language in Language if may_bag]
    match view.phase:
        case "needs":
            return [koop.KeepNeed(seat, card.id) for card in view.choices]
        case "pages":
            return [koop.KeepPage(seat, card.id) for card in view.choices]
        case "arrange":
            return [koop.ChooseLeft(seat, 0), koop.ChooseLeft(seat, 1)]
        case "hint":
            face_down = {cell for cell in build if not build[cell].is_key}
            face_down -= {hint.cell for hint in view.hints}
            hints = {
                "point": [koop.PointHint(seat, slot) for slot in range(3)],
                "count": [koop.CountHint(seat, language) for language in Language],
                "flip": [koop.FlipHint(seat, cell) for cell in face_down],
            }
            banned = [effect.hint for effect in view.hardship.effects]
            return keys + [hint for kind in hints if kind not in banned for hint in hints[kind]]
        case "build":
            places = [
                koop.Place(seat, card.slot, cell, k)
                for card in filter(None, view.hand)
                for cell in touching
                for k in range(6)
                if free or (cell in view.shape and fits(build, cell, card.tile.rotated(k)))
            ]
            return [*places, *keys, koop.EndStep(seat)]
        case "compromise":
            rich = [name for name, dial in view.dials.items() if dial >= view.compromise_cost]
            picks = rich if rich and rules.below_zero == "forbid" else Language
            return [koop.Compromise(seat, language) for language in picks] + bags
    return [koop.Ready(seat), *bags]


def stands(view):
    """Customer Satisfaction's check, straight from the rulings."""
    build, rules = view.build, view.rules
    spare = {cell for cell in build if build[cell].is_key and rules.keys_outside}
    if set(build) - (spare - set(view.shape)) != set(view.shape):
        return False
    for cell, tile in build.items():
        made = sum(tile.borders[way] != "." and cell.neighbor(way) in build for way in range(6))
        enough = made == tile.connections or (
            made > tile.connections and rules.connections == "at_least"
        )
        if not tile.is_key and not (enough and fits(build, cell, tile)):
            return False
    return True


class Books:
    """The dials, Keys and Bags, worked out from the cards and the moves alone."""

    def __init__(self, hardship):
        self.counts = Counter({"keys": 2, "bags": 3})
        self.meatballs, self.baggage, self.picks, self.argued = 0, 0, [], False
        for effect in hardship.effects:
            self.fire([effect])

    def start_from(self, view):
        self.counts = Counter({"keys": view.keys, "bags": view.bags, **view.dials})
        self.meatballs = view.meatballs

    def fire(self, effects):
        counts = self.counts.copy()
        for effect in effects:
            if effect.kind in ("dial", "keys", "bags"):
                counts[effect.language or effect.kind.value] += effect.amount
        if any(counts[language] < 0 for language in Language):
            self.argued = True
        else:
            self.counts = +counts

    def record(self, action, before, after):
        view = after.view(None)
        match action:
            case koop.KeepPage() if view.pages:
                effects = view.pages[0].effects + view.pages[1].effects
                self.fire([effect for effect in effects if effect.amount > 0])
                self.fire([effect for effect in effects if effect.amount < 0])
            case koop.PlaceKey():
                self.counts["keys"] -= 1
            case koop.TakeBag(_, language):
                self.counts.update({language: 1, "bags": -1})
                self.baggage += 1
            case koop.Compromise(_, language):
                self.picks.append(language)
                if len(self.picks) == 2:
                    loss = -view.compromise_cost
                    self.fire([koop.Effect(koop.EffectKind.DIAL, loss, n) for n in {*self.picks}])
                    self.picks = []
            case koop.EndStep() if before.view(None).step == 4:
                self.inspect(before, view)
            case koop.Ready() if after.is_over:
                self.settle(view)

    def inspect(self, before, view):
        keys = sum(tile.is_key for tile in view.build.values())
        assert view.last_round.stands == stands(view)
        assert view.compromises_owed == (keys if stands(view) else 0)
        if stands(view):
            self.meatballs += view.pages[0].meatballs + view.pages[1].meatballs
            for one, other in zip(before.view(0).dealt, before.view(1).dealt, strict=True):
                self.counts.update((one.back or other.back) if one.cell else ())
        else:
            self.counts["keys"] += keys

    def settle(self, view):
        for seat in view.left, 1 - view.left:
            needed = Counter(dict(view.hardship.needed(view.result.needs[seat])))
            assert view.result.needs_met[seat] == (needed <= self.counts)
            if needed <= self.counts:
                self.counts -= needed
                self.meatballs += 2
        assert view.result.meatballs == self.meatballs + self.baggage * view.baggage_worth


class Game(RuleBasedStateMachine):
    @initialize(state=strategies.games(), seed=st.none() | st.integers())
    def deal(self, state, seed):
        if seed is not None:
            box = {"players": state.names, "pack": state.pack, "rules": state.rules}
            state = playouts.random_position(random.Random(seed), seed=seed, **box)
        self.state, self.books = state, Books(state.view(None).hardship)
        if seed is not None:
            self.books.start_from(state.view(None))

    @rule(seat=st.integers(0, 1), name=st.sampled_from(["Ana", "Bo", "Cy"]))
    def rename(self, seat, name):
        before = self.state
        if before.is_over or name == before.names[1 - seat]:
            assert before.why_not(koop.Rename(seat, name))
        else:
            self.state = before.apply(koop.Rename(seat, name))
            assert self.state.names[seat] == name
            assert self.state.apply(koop.Rename(seat, before.names[seat])) == before

    @rule(seed=st.integers(), care=st.sampled_from([1, 1, 0.8, 0]), moves=st.integers(3, 9))
    def play(self, seed, care, moves):
        dice = random.Random(seed + self.state.turn)
        for _ in range(moves):
            if not self.state.is_over:
                choose = playouts.careful_move if dice.random() < care else playouts.careless_move
                self.check_listed_moves()
                self.check_answers_commute(dice)
                self.move(choose(self.state, dice.choice(self.state.to_move), dice))
                self.check_books()

    def move(self, action):
        before, saved = self.state, pickle.dumps(self.state)
        self.state = after = before.apply(action)
        assert pickle.dumps(before) == saved
        first_answer = len(before.to_move) == 2 and not isinstance(action, koop.TakeBag)
        assert after.turn == before.turn + (not first_answer)
        self.books.record(action, before, after)

    def check_listed_moves(self):
        assert self.state.to_move in [(0,), (1,), (0, 1)]
        for seat in 0, 1:
            moves = self.state.legal_actions(seat)
            expected = allowed(self.state.view(seat)) if seat in self.state.to_move else []
            assert Counter(moves) == Counter(expected)
            assert self.state.view(seat).default_action() in (moves or [None])
            assert bool(moves) == (seat in self.state.to_move)

    def check_answers_commute(self, dice):
        state = self.state
        if state.to_move == (0, 1):
            one, other = [
                dice.choice([m for m in state.legal_actions(seat) if type(m) is not koop.TakeBag])
                for seat in (0, 1)
            ]
            assert state.apply(one).apply(other) == state.apply(other).apply(one)

    def check_books(self):
        view, counts = self.state.view(None), self.books.counts
        assert view.dials == {language: counts[language] for language in Language}
        assert (view.keys, view.bags) == (counts["keys"], counts["bags"])
        assert min(view.keys, view.bags, *view.dials.values()) >= 0
        assert sum(map(len, view.baggage)) == self.books.baggage
        earned = self.books.meatballs + self.books.baggage * view.baggage_worth
        assert view.result or view.meatballs == earned
        assert self.books.argued == (view.result is not None and view.result.ending == "argument")

    @invariant()
    def every_card_is_in_one_place(self):
        check_cards(self.state)

    @invariant()
    def exactly_the_listed_moves_are_accepted(self):
        state = self.state
        for seat in 0, 1:
            listed = {*state.legal_actions(seat), *[koop.Stop(seat)] * (not state.is_over)}
            tried = {*secrecy.probes(state, seat), koop.PlaceKey(seat, Hex(40, 0)), *listed}
            tried = {action for action in tried if type(action) is not koop.Rename}
            assert {action for action in tried if state.why_not(action) is None} == listed


TestGame = Game.TestCase
TestGame.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=14)
