"""Hypothesis strategies for Horrible Couple: packs, house rules, fresh games and matches."""

from random import Random

from hypothesis import strategies as st

from cardcomic import Match, SetupError
from cardcomic.couple import (
    Away,
    Back,
    Card,
    Join,
    Leave,
    Pack,
    Rename,
    Rules,
    Skip,
    Stop,
    Submit,
    WriteIn,
    new_game,
    position,
    rematch,
)

AWKWARD_TEXTS = (
    "Plain words.",
    '<b>Tom & "Jerry\'s"</b>',
    "🥑 toast 👩‍❤️‍👩",
    "שלום עליכם",
    "\x1b[31mred\x1b[0m",
    "two\nlines",
    "long " * 40 + "end",
)
# Short and plain, then each thing that a token cannot carry as it is.
ID_FORMS = ("{}", "{} with spaces", "{}-ünï-🃏", "#{}", "{}" + "x" * 120)

texts = st.sampled_from(AWKWARD_TEXTS)


@st.composite
def rules(draw, players=2, write_ins=True):
    """House rules that suit a table of at least this many."""
    return Rules(
        first_player=draw(st.integers(0, players - 1)),
        points_to_win=draw(st.sampled_from([3, 2, 1, 4])),
        high_score=draw(st.sampled_from([None, None, None, 0, 1, 3])),
        max_rounds=draw(st.sampled_from([None, None, None, 1, 3, 8])),
        when_empty=draw(st.sampled_from(["end", "reshuffle"])),
        next_judge=draw(st.sampled_from(["left", "winner"])),
        redraw=draw(st.sampled_from(["cooperative", "always"])),
        copies=draw(st.sampled_from(["distinct", "alike"])),
        hand_size=draw(st.sampled_from([5, 5, 3, 6])),
        judging=draw(st.sampled_from(["judge", "vote"])),
        write_ins=draw(st.sampled_from([0, 1, 2])) if write_ins else 0,
    )


def cards_needed(players, rules):
    """The smallest decks for one cooperative round, or for the longest contest."""
    if players == 2:
        return 1, 3, 2 * rules.hand_size + 2
    rounds = min(players * (rules.points_to_win - 1) + 1, rules.max_rounds or 10**9)
    fresh = rounds if rules.when_empty == "end" else 1
    return fresh, 3 * fresh, rules.hand_size * players + rounds - 1


def awkward_pack(sizes, form, faces, with_images):
    def card(kind, number):
        name = f"{kind}{number}"
        if with_images and number % 3 == 0:
            return Card(form.format(name), image=f"art/{name}.png")
        return Card(form.format(name), faces[number % len(faces)], tags=["food"] * (number % 2))

    decks = [[card(kind, n) for n in range(size)] for kind, size in zip("qrc", sizes, strict=True)]
    return Pack(*decks, id="generated", name=faces[0])


def packs(players=2, rules=None):
    """A pack with awkward ids and text, and so few spare cards for this table that it runs out."""
    least = zip(cards_needed(players, rules or Rules()), (9, 30, 20), strict=True)
    return st.builds(
        awkward_pack,
        st.tuples(*[st.integers(needed, needed + spare) for needed, spare in least]),
        st.sampled_from(ID_FORMS),
        st.lists(texts, min_size=1, max_size=3),
        st.booleans(),
    )


def _called(function, *args, **options):
    """Hypothesis prints such a value as this call, not as pages of private fields."""
    options = {name: st.just(value) for name, value in options.items()}
    return st.builds(function, *map(st.just, args), **options)


table_sizes = st.sampled_from([2, 2, 2, 3, 4, 4, 5, 6, 7, 8])


@st.composite
def games(draw, players=table_sizes, write_ins=True):
    """A fresh state. `players` is a count, or a strategy for one."""
    count = players if isinstance(players, int) else draw(players)
    house_rules = draw(rules(count, write_ins))
    name = draw(st.none() | texts)
    game = _called(
        new_game,
        count if name is None else [f"{seat} {name[:60]}" for seat in range(count)],
        seed=draw(st.integers(0, 2**32) | st.sampled_from(["", "a word"])),
        pack=draw(packs(count, house_rules)) if draw(st.integers(0, 4)) < 4 else None,
        rules=house_rules,
        shuffle=draw(st.integers(0, 5)) < 5,
    )
    return draw(game)


def some_position(game, seed):
    """A position with this game's people, cards and rules; the game itself if it has none."""
    dice, seats = Random(seed), len(game.names)
    fields = {
        "phase": dice.choice(["response", "submit", "pick", "redraw"]),
        "judge": dice.choice([None, *range(seats)]),
        "scores": [1, 1] if seats == 2 else [dice.choice([0, 0, 1]) for _ in range(seats)],
    }
    try:
        return position(game.names, seed=seed, pack=game.pack, rules=game.rules, **fields)
    except SetupError:
        return game


def some_rematch(game, seed):
    """The game after one or two others, of which enough was played to use up cards."""
    for again in range(1 + seed % 2):
        game = rematch(played(game, 40, seed).state, seed=seed + again)
    return game


@st.composite
def starts(draw, players=table_sizes, write_ins=True):
    """What a match can start from: a fresh state, a position or a rematch."""
    game, way = (
        draw(games(players, write_ins)),
        draw(st.sampled_from([None, None, some_position, some_rematch])),
    )
    return draw(_called(way, game, draw(st.integers(0, 2**32)))) if way else game


def table_actions(state):
    """Every seat's, allowed or not."""
    seats = range(len(state.names))
    return [
        Join(f"Newcomer {len(seats)}"),
        *[kind(seat) for kind in (Stop, Skip, Leave, Away, Back) for seat in seats],
        *[Rename(seat, f"Alias {seat} {state.turn}") for seat in seats],
    ]


def random_action(state, dice, *, restlessness=0.0, absence=0.0):
    """A legal move by any awaited seat or, with these chances, a table action.

    `restlessness` is for joining, leaving and stopping; `absence` for the others.
    """
    if absence and dice.random() < absence:
        some = [a for a in table_actions(state) if isinstance(a, Away | Back | Rename)]
        some = [action for action in some if state.why_not(action) is None]
        return dice.choices(some, [1 if isinstance(a, Rename) else 6 for a in some])[0]
    if dice.random() < restlessness:
        table = state.view(None)
        seat = dice.choice(table.present)
        action = dice.choices(
            [Join(f"Newcomer {len(table.names)}"), Leave(seat), Stop(seat), Skip(table.judge)],
            # Endings are kept rare, or few games would last long enough to rebuild a deck.
            [8, 8, 0.3, 1] if len(table.present) > 3 else [8, 0.6, 0.3, 1],
        )[0]
        if state.why_not(action) is None:
            return action
    move = dice.choice(state.legal_actions(dice.choice(state.to_move)))
    if state.rules.write_ins and isinstance(move, Submit) and dice.random() < 0.4:
        own = WriteIn(move.player, move.card, dice.choice(AWKWARD_TEXTS[:-1]))
        return move if state.why_not(own) else own
    return move


def played(state, steps, seed, **chances):
    """A match of at most this many random actions."""
    match, dice = Match(state), Random(seed)
    while match.action_count < steps and not match.state.is_over:
        match = match.apply(random_action(match.state, dice, **chances))
    return match


@st.composite
def matches(draw, players=table_sizes, most=90, write_ins=True):
    """A match played some way in, with arrivals, departures, rebuilt decks and endings."""
    state, seed = draw(starts(players, write_ins)), draw(st.integers(0, 2**32))
    chances = {
        "restlessness": draw(st.sampled_from([0.0, 0.1, 0.3])),
        "absence": draw(st.sampled_from([0.0, 0.2])),
    }
    length = played(state, most, seed, **chances).action_count
    # Counted back from the end: hypothesis favours small numbers, and late states are richer.
    steps = length - draw(st.integers(0, length)) * draw(st.sampled_from([1, 2, 3, 3])) // 3
    return draw(_called(played, state, steps, seed, **chances))
