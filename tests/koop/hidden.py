"""The only module of these tests that reaches into a state: it reads and replaces the secrets."""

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
    round_ = state._round
    table = round_.table
    return Secrets(
        table.needs,
        round_.needs,
        table.pages,
        round_.pages,
        round_.fronts,
        round_.backs,
        round_.picks,
        table.chance.key,
    )


def with_secrets(state, **changes):
    """The same state, but for some fields of its `Secrets`."""
    new, table = evolve(secrets(state), **changes), state._round.table
    chance = evolve(table.chance, key=new.generator)
    table = evolve(table, needs=new.needs, pages=new.pages, chance=chance)
    round_ = evolve(
        state._round,
        table=table,
        needs=new.kept_needs,
        pages=new.kept_pages,
        fronts=new.fronts,
        backs=new.backs,
        picks=new.picks,
    )
    return evolve(state, round=round_)
