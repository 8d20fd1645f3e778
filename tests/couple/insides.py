"""Where the cards of a state lie, and the same state with its secrets changed."""

from attrs import evolve

from cardcomic.core._chance import Chance, Deck
from cardcomic.couple._piles import Decks


def places(state):
    """Where every card lies, as `{(place, seat or None): ids}`."""
    written = {card.id for card in state.write_ins.written}
    found = {
        ("question deck", None): state.decks.questions,
        ("question", None): (state.question,) if state.question else (),
        ("used questions", None): state.face_up.questions,
        ("response deck", None): state.decks.responses,
        ("response", None): (state.response,) if state.response else (),
        ("offer", state.judge): [card for card in state.offer if card != state.response],
        ("used responses", None): state.face_up.responses,
        ("compromise deck", None): state.decks.compromises,
        ("decoys", None): [card for card in state.shown if card not in submissions(state)],
        ("face up", None): state.face_up.compromises,
    }
    for seat, played in enumerate(state.played):
        assert played is None or state.hands[seat].count(played) == 1
        found["hand", seat] = [card for card in state.hands[seat] if card != played]
        found["submitted", seat] = (played,) if played else ()
        found["points", seat] = [card for card in state.points[seat] if card not in written]
        found["rejected", seat] = state.rejected[seat]
        found["face down", seat] = state.face_down[seat]
        found["spent", seat] = [
            it.card for it in state.write_ins.spent if it.card and it.player == seat
        ]
    return {place: tuple(cards) for place, cards in found.items()}


def submissions(state):
    """By seat, the id that the judge is shown."""
    written = {entry.player: entry.card.id for entry in state.write_ins.writing}
    return [written.get(seat, card) for seat, card in enumerate(state.played)]


def exchanged(state, swaps):
    """Each face-down card replaced as `swaps` says. Face-up piles and memories stay."""

    def pile(cards):
        return tuple(state.pack.card(swaps[id]).id if id in swaps else id for id in cards)

    decks = state.decks.questions, state.decks.responses, state.decks.compromises
    return evolve(
        state,
        offer=pile(state.offer),
        played=pile(state.played),
        hands=tuple(map(pile, state.hands)),
        rejected=tuple(map(pile, state.rejected)),
        face_down=tuple(map(pile, state.face_down)),
        write_ins=evolve(
            state.write_ins,
            spent=tuple(
                evolve(entry, card=pile([entry.card])[0]) for entry in state.write_ins.spent
            ),
        ),
        decks=Decks(*[Deck.stacked(pile(deck)) for deck in decks]),
    )


def with_another_generator(state):
    """The same cards in the same places, but other shuffles to come."""
    return evolve(state, chance=Chance.seeded("another", b"test", state.chance.shuffle))
