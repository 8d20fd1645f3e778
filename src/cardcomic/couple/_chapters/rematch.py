"""Playing again (C11): the same people, and first the cards that they have not seen."""

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._errors import quoted
from cardcomic.core._names import StoredName
from cardcomic.couple._chapters.between_rounds import next_round, seat_after
from cardcomic.couple._chapters.setup import before_play, checked_setup
from cardcomic.couple._piles import Ids
from cardcomic.couple._rules import Rules
from cardcomic.couple._state import State


def rematch(state: State, *, seed: int | str | None = None, rules: Rules | None = None) -> State:
    """A new game for the people who are present, with the same pack and rules.

    They keep their order, so the old seat `s` becomes `view.present.index(s)`, and nobody is away.
    The seat after the last judge begins. Cards that the whole table has seen come last.

    Args:
        state: The last game, finished or not.
        seed: As for `new_game`.
        rules: Other house rules, such as a new `high_score`. `first_player` is not used.

    Raises:
        SetupError: If only one player is left, or the pack is too small for those present.
    """
    if not isinstance(state, State):
        raise SetupError(f"A rematch follows a couple.State, not {quoted(state)}.")
    old = state._round.setup
    chance = Chance.seeded(seed, b"couple rematch", old.chance.shuffle)
    names = [StoredName(old.names[seat]) for seat in old.present]
    earlier = _seen_by_all(state)
    rules = old.rules if rules is None else rules
    setup = checked_setup(names, chance, old.pack, rules).changed(earlier=earlier)
    questions, responses, compromises = old.pack._ids
    new = before_play(
        setup,
        judge=old.present.index(seat_after(state._round.judge, old.present)),
        questions=unseen_first(questions, earlier, chance, b"questions"),
        responses=unseen_first(responses, earlier, chance, b"responses"),
        compromises=unseen_first(compromises, earlier, chance, b"compromises", mix=True),
    )
    return next_round(new, new._round.past, new._round.hands)


def _seen_by_all(state: State) -> tuple[Ids, ...]:
    """By game, each card under the last one in which it was seen, the longest unseen first."""
    view = state.view(None)
    seen, rebuild = view.seen, view.seen.rebuild
    # Point cards lie face up until the end.
    on_table = [view.question, view.response, *view.shown]
    on_table += [card for pile in view.points for card in pile]
    in_order = [
        *(rebuild.known if rebuild else ()),
        *seen.questions,
        *seen.responses,
        *seen.compromises,
        *[card.id for card in on_table if card],
    ]
    latest = dict.fromkeys(reversed(in_order))
    before = [tuple([card for card in game if card not in latest]) for game in seen.earlier]
    return tuple(filter(None, [*before, tuple(reversed(latest))]))


def unseen_first(
    cards: Ids, earlier: tuple[Ids, ...], chance: Chance, label: bytes, *, mix: bool = False
) -> Deck[str]:
    """A deck of these cards: the unseen ones shuffled, and under them each earlier game's.

    With `mix`, each game's cards are shuffled too. Compromises need that: in a known order, they
    would tell the table who holds which.
    """
    wanted, seen = set(cards), set().union(*earlier)
    order = list(chance.deck(tuple([card for card in cards if card not in seen]), label))
    for number, game in enumerate(earlier):
        again = tuple([card for card in game if card in wanted])
        order += chance.deck(again, b"%b of game %d" % (label, number)) if mix else again
    return Deck.stacked(tuple(order))
