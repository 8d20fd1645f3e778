"""The only test code of this folder that reads or rewrites a state's private fields."""

from attrs import evolve

from cardcomic.core._chance import Chance, Deck


def places(state):
    """Where every card lies, as `{(place, seat or None): ids}`."""
    round_, past = state._round, state._round.past
    submitted = [card for card in state._played if card]
    found = {
        ("question deck", None): tuple(round_.questions),
        ("question", None): (round_.question,) if round_.question else (),
        ("used questions", None): past.questions,
        ("response deck", None): tuple(round_.responses),
        ("response", None): (state._response,) if state._response else (),
        ("offer", round_.judge): tuple(c for c in round_.offer if c != state._response),
        ("used responses", None): past.responses,
        ("compromise deck", None): tuple(round_.compromises),
        ("decoys", None): tuple(card for card in state._shown if card not in submitted),
        ("face up", None): past.face_up,
    }
    for seat, played in enumerate(state._played):
        assert played is None or round_.hands[seat].count(played) == 1
        found["hand", seat] = tuple(card for card in round_.hands[seat] if card != played)
        found["submitted", seat] = (played,) if played else ()
        found["points", seat] = past.points[seat]
        found["rejected", seat] = past.rejected[seat]
        found["face down", seat] = past.face_down[seat]
    return {place: tuple(cards) for place, cards in found.items()}


def shown(state):
    return state._shown


def exchanged(state, swaps):
    """Each face-down card replaced as `swaps` says. Face-up piles and memories stay."""

    def pile(cards):
        return tuple(state.pack.card(swaps[id]).id if id in swaps else id for id in cards)

    def piles(by_seat):
        return tuple(map(pile, by_seat))

    round_, past = state._round, state._round.past
    round_ = evolve(
        round_,
        past=evolve(past, rejected=piles(past.rejected), face_down=piles(past.face_down)),
        offer=pile(round_.offer),
        hands=piles(round_.hands),
        questions=Deck.stacked(pile(round_.questions)),
        responses=Deck.stacked(pile(round_.responses)),
        compromises=Deck.stacked(pile(round_.compromises)),
    )
    return evolve(state, round=round_, played=pile(state._played))


def with_another_generator(state):
    """The same cards in the same places, but other shuffles to come."""
    setup = state._round.setup
    chance = Chance.seeded("another", b"test", setup.chance.shuffle)
    return evolve(state, round=evolve(state._round, setup=evolve(setup, chance=chance)))


def generator(state):
    return state._round.setup.chance
