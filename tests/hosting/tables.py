"""Short ways to set up and drive a table."""

import pytest

from cardcomic import IllegalAction, couple, koop
from cardcomic.hosting import Table

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed"]


def opened(game=couple, seats=3, bots=(), rules=None, **options):
    """Each person's user is their name in lower case."""
    names = NAMES[: 2 if game is koop else seats]
    users = [None if seat in bots else name.lower() for seat, name in enumerate(names)]
    state = game.new_game(names, seed=1, rules=game.Rules(**(rules or {})))
    return Table.open(state, users, **options)


def sent(table, *messages, now=0):
    """Messages such as "ana undo", each with the stamp of its moment."""
    for message in messages:
        table = table.send(*message.split(" ", 1), stamp=table.stamp, now=now)
    return table


def refused(table, message):
    with pytest.raises(IllegalAction) as caught:
        sent(table, message)
    return caught.value.code


def moved(table, *users, now=0):
    for user in users:
        table = sent(table, f"{user} {table.screen(user).view.default_action().token}", now=now)
    return table


class Default:
    def choose(self, view):
        return view.default_action()


def finished(table):
    while not table.match.state.is_over:
        if table.bot_views:
            table = table.play_bots(Default(), now=0)
        else:
            table = moved(table, table.users[table.match.state.to_move[0]])
    return table


def kinds(table, since=None):
    return [notice.kind for notice in table.screen(None, since=since).notices]
