"""The secrets of a state as flat lists, to read and to replace."""

from attrs import evolve, frozen


@frozen
class Secrets:
    needs: tuple  # the four dealt: two to seat 0, two to seat 1
    kept_needs: tuple  # by seat
    pages: tuple  # the twelve of the game, two to a seat, round after round
    kept_pages: tuple  # by seat, this round
    fronts: tuple  # this round's twelve, by step and slot; empty before they are dealt
    backs: tuple
    picks: tuple  # by seat, for the open Compromise
    generator: bytes


def secrets(state):
    return Secrets(
        needs=sum(state.need_offers, ()),
        kept_needs=state.needs,
        pages=sum(sum(state.page_offers, ()), ()),
        kept_pages=state.pages,
        fronts=tuple(card.tile for card in state.dealt),
        backs=tuple(card.back for card in state.dealt),
        picks=state.picks,
        generator=state.chance.key,
    )


def pairs(cards):
    return tuple(zip(cards[::2], cards[1::2], strict=True))


def with_secrets(state, **changes):
    """The same state, but for some fields of its `Secrets`."""
    new = evolve(secrets(state), **changes)
    faces = zip(state.dealt, new.fronts, new.backs, strict=True)
    return evolve(
        state,
        need_offers=pairs(new.needs),
        needs=new.kept_needs,
        page_offers=pairs(pairs(new.pages)),
        pages=new.kept_pages,
        dealt=tuple(evolve(card, tile=front, back=back) for card, front, back in faces),
        picks=new.picks,
        chance=evolve(state.chance, key=new.generator),
    )
