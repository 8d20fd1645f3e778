"""Seeded games of KÖ-ØP, played well enough to reach every part of the rules.

Uniformly random moves almost never make furniture stand, so Compromises would never come up.
"""

import random
from functools import cache

from cardcomic import Match, koop
from cardcomic.hexgrid import Hex, Tile, solve
from cardcomic.koop import Effect, EffectKind, HintKind, Language, _internal as koop_internal

LANGUAGES = tuple(Language)
FORGIVING_FRONTS = [Tile("......", 0), Tile("+.....", 0), Tile("-.....", 0), Tile("+..-..", 0)]
# Ids and names that are too long for a token, or are not words, or look like markup.
AWKWARD = ["", "", "", " two words", "<b>&\"'", "ø🪑", "שלום", "\x1b[31m", "#", "x" * 120]


def random_effect(dice, kinds, least_dial):
    kind, language = dice.choice(kinds), dice.choice(LANGUAGES)
    match kind:
        case EffectKind.MULTIPLY_NEED:
            return Effect(kind, dice.randint(0, 3), language)
        case EffectKind.ADD_NEED:
            return Effect(kind, dice.randint(-2, 2), language)
        case EffectKind.DIAL:
            return Effect(kind, dice.choice([least_dial, 1, 1, 1, 2, 2]), language)
        case EffectKind.BAN_HINT:
            return Effect(kind, hint=dice.choice(list(HintKind)))
        case EffectKind.COMPROMISE_COST:
            return Effect(kind, dice.randint(0, 3))
    return Effect(kind, dice.randint(-3, 3))


def random_cells(dice, size, side):
    """Cells that hang together with the origin, on the left (-1) or the right (1) of the seam."""
    cells = [Hex(0, 0)]
    while len(cells) <= size:
        cell = dice.choice(cells).neighbor(dice.randrange(6))
        if cell not in cells and side * (2 * cell.q + cell.r) > 0:
            cells.append(cell)
    return cells[1:]


def random_front(dice, forgiving):
    if forgiving:
        return dice.choice(FORGIVING_FRONTS)
    borders = "".join(dice.choices("+-..", k=6))
    return Tile(borders, dice.randint(0, min(2, 6 - borders.count("."))))


def random_pack(dice, pairing=None):
    """A playable pack, often of the smallest size, with any kind of effect."""
    forgiving, largest = dice.random() < 0.6, dice.choice([1, 2, 4])
    immediate = [EffectKind.DIAL, EffectKind.DIAL, EffectKind.KEYS, EffectKind.BAGS]
    return koop.Pack(
        [
            koop.HexCard(
                random_front(dice, forgiving), dice.choices(LANGUAGES, k=dice.choice([1, 1, 2, 3]))
            )
            for _ in range(dice.choice([12, 13, 20]))
        ],
        [
            koop.Page(
                f"p{n}{dice.choice(AWKWARD)}",
                f"PÄGE{n}{dice.choice(AWKWARD)}",
                random_cells(dice, dice.randint(1, largest), -1),
                dice.randint(0, 5),
                [random_effect(dice, immediate, -1) for _ in range(dice.choice([0, 0, 1, 2]))],
                random_cells(dice, dice.randint(1, largest), 1) if dice.random() < 0.2 else None,
            )
            for n in range(dice.choice([12, 15]))
        ],
        [
            koop.Need(
                f"n{n}{dice.choice(AWKWARD)}",
                {language: dice.randint(1, 3) for language in dice.sample(LANGUAGES, 2)},
                f"Line {n}{dice.choice(AWKWARD)}",
            )
            for n in range(dice.choice([4, 7]))
        ],
        [
            koop.Hardship(
                f"h{n}",
                f"Hardship {n}{dice.choice(AWKWARD)}",
                effects=[
                    random_effect(dice, [kind], 0)
                    for kind in dice.sample(list(EffectKind), dice.randint(0, 3))
                ],
            )
            for n in range(dice.randint(1, 2))
        ],
        baggage=dice.choice([-1, -1, -3, 0, 1]),
        pairing=pairing or dice.choice(["shuffled", "fixed"]),
    )


def random_rules(dice):
    return koop.Rules(
        placement=dice.choice(["guided", "guided", "free"]),
        connections=dice.choice(["at_least", "at_least", "exact"]),
        keys_outside=dice.random() < 0.3,
        bags_per_round=dice.choice([1, 1, 0, 2, 3]),
        below_zero=dice.choice(["lose", "forbid"]),
        first_piece=dice.choice(["card", "any"]),
    )


def careless_move(state, seat, dice):
    """Any move; each kind is as likely as any other, so that placements do not drown the rest."""
    moves = state.legal_actions(seat)
    kind = dice.choice(list(dict.fromkeys(map(type, moves))))
    return dice.choice([move for move in moves if type(move) is kind])


def careful_move(state, seat, dice):
    """A move that works towards furniture that stands, spending Keys freely."""
    view = state.view(seat)
    moves = list(view.legal_actions())
    dice.shuffle(moves)
    if view.phase == "hint":
        kind = dice.choice([koop.PointHint, koop.CountHint, koop.FlipHint])
        hints = [move for move in moves if not isinstance(move, koop.PlaceKey)]
        return next((move for move in hints if type(move) is kind), hints[0])
    if view.phase == "build":
        return _building_move(state, view, moves, dice)
    safe = [move for move in moves if getattr(move, "language", None) not in view.cannot_pay]
    return (safe if safe and dice.random() < 0.9 else moves)[0]


def _building_move(state, view, moves, dice):
    inside = [move for move in moves if getattr(move, "cell", None) in view.shape]
    keys = [move for move in inside if isinstance(move, koop.PlaceKey)]
    if keys and dice.random() < 0.08:
        return keys[0]
    hand = [card for card in view.hand if card]
    plan = solve(
        view.shape,
        [card.tile for card in hand],
        placed=view.build,
        keys=view.keys if view.step > 2 else 0,
        exact=view.rules.connections == "exact",
    )
    for cell, piece in (plan or {}).items():
        if piece.index is None:
            move = koop.PlaceKey(view.seat, cell)
        else:
            move = koop.Place(view.seat, hand[piece.index].slot, cell, piece.rotation)
        if move in inside:
            return move
    for move in [move for move in inside if isinstance(move, koop.Place)][:6]:
        after = state.apply(move).view(None)
        if not after.hopeless and all(fault.kind != "clash" for fault in after.faults):
            return move
    return koop.EndStep(view.seat)


def played(state, dice, *, care=1.0, stop_after=None):
    """A match played to its end. `care` is the share of careful moves."""
    match = Match(state)
    while not match.state.is_over:
        if match.action_count == stop_after:
            return match.apply(koop.Stop(dice.randrange(2)))
        choose = careful_move if dice.random() < care else careless_move
        match = match.apply(choose(match.state, dice.choice(match.state.to_move), dice))
    return match


def random_position(dice, **options):
    """A game that starts in any phase but the last, with numbers that no deal need lead to."""
    phase = dice.choice(list(koop.Phase)[:-1])
    pack = options.get("pack") or koop.Pack.starter()
    if phase == "compromise" and not any(
        koop_internal.most(pack, it).keys for it in pack.hardships
    ):
        phase = "satisfaction"
    return koop.position(
        phase=phase,
        round=1 if phase == "needs" else dice.randint(1, 3),
        step=dice.randint(1, 4) if phase in ("hint", "build") else None,
        dials={language: dice.randint(0, 3) for language in LANGUAGES},
        meatballs=dice.randint(-2, 20),
        **options,
    )


def any_ending(state, dice):
    """A finished match: mostly careful, sometimes careless, sometimes stopped."""
    stop_after = dice.randrange(60) if dice.random() < 0.15 else None
    return played(state, dice, care=dice.choice([1, 1, 0.9, 0]), stop_after=stop_after)


@cache
def finished(number):
    """The same finished match for the same number. Every fourth uses the starter pack."""
    dice = random.Random(number)
    pack = random_pack(dice, ["shuffled", "fixed"][number % 2]) if number % 4 else None
    rules = random_rules(dice) if number % 3 else None
    return any_ending(koop.new_game(["Ana", "Bo"], seed=number, pack=pack, rules=rules), dice)


def steps(match):
    """Each state of a match with the action that followed it; the last has `None`."""
    return list(zip([past.state for past in match.replay()], [*match.actions, None], strict=True))


@cache
def corpus():
    """A few finished matches that, between them, go through every phase and ending."""
    whole = [finished(number) for number in (1, 3, 8, 9, 12, 18, 20)]
    # Stopped in each phase with each seat awaited, so with every kind of secret half collected.
    halves = {
        (match.state.phase, match.state.to_move): match
        for game in whole[::-1]
        for match in list(game.replay())[::-1]
        if len(match.state.to_move) == 1
    }
    return whole + [match.apply(koop.Stop(0)) for match in halves.values()]
