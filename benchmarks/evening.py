"""Whether a hosted table slows down: its cost per move late in an evening, over that early on.

A move is a `send`, a `screen` for each user, and a `dumps` that is written to a file.

python -m benchmarks.evening
"""

import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.timing import interleaved, ratio
from cardcomic import couple, dumps, koop
from cardcomic.hosting import Table

# Horrible Couple's saves name the cards seen in earlier games, until all have been.
GAMES = (1, 10, 100)


def played(table, file, sizes):
    """The table after one game of random moves and everybody's `rematch`."""
    dice, cursors = Random(0), {}
    while not (state := table.match.state).is_over:
        seat = state.to_move[0]
        move = dice.choice(state.legal_actions(seat))
        table = table.send(table.users[seat], move.token, stamp=table.stamp, now=0)
        if file:
            cursors = {it: table.screen(it, since=cursors.get(it)).cursor for it in table.users}
            sizes.append(file.write_text(dumps(table), encoding="ascii"))
    for user in table.users:
        table = table.send(user, "rematch", stamp=table.stamp, now=0)
    return table


def measure(state, file, rounds):
    """For each of `GAMES`, the time per move over the first's, and the mean size of a save."""
    table, starts = Table.open(state, state.names, move_seconds=60), {}
    for number in range(1, GAMES[-1] + 1):
        starts[number], table = table, played(table, None, [])
    sizes = {number: [] for number in GAMES}

    def batch(number):
        sizes[number].clear()
        # Games differ in length, so three are played.
        table = starts[number]
        for _ in range(3):
            table = played(table, file, sizes[number])
        return len(sizes[number])

    seconds = interleaved({number: lambda number=number: batch(number) for number in GAMES}, rounds)
    return {number: (ratio(seconds, number, GAMES[0]), mean(sizes[number])) for number in GAMES}


def main(rounds=5):
    print("| Game | From game number | Time per move, against the first | Bytes per save |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, state in [
            ("Horrible Couple, 5 players", couple.new_game(5, seed=1)),
            ("KÖ-ØP", koop.new_game(2, seed=1)),
        ]:
            for number, (cost, size) in measure(state, Path(folder, "table"), rounds).items():
                print(f"| {name} | {number} | {cost:.2f} | {size:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
