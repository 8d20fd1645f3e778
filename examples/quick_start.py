"""Both games, from the first shuffle to the result, with bots in every seat."""

import cardcomic
from cardcomic import couple, koop, render
from cardcomic.bots import GreedyBuilder, TasteBot


def horrible_couple() -> None:
    state, bot = couple.new_game(["Ana", "Bo", "Cy"], seed=7), TasteBot(seed=1)

    # A refusal is a value or an exception, with a code and a message for the player.
    if refusal := state.why_not(couple.Pick(1, "no-such-card")):
        print(f"Refused ({refusal.code}): {refusal}\n")

    while (result := state.result) is None:
        view = state.view(state.to_move[0])  # all that this seat may know, and no more
        state = state.apply(bot.choose(view))  # a new state; the old one is untouched

    if comic := state.view(None).last_round:  # None is the spectator
        print(*[panel.text for panel in comic.panels], sep="\n")
    winners = " and ".join(state.names[seat] for seat in result.winners)
    print(f"{winners} won after {result.rounds} rounds. Scores: {result.scores}\n")


def furniture() -> None:
    # A Match is a state with its history: events, undo, and a save that can be replayed.
    match, bot = cardcomic.Match(koop.new_game(["Ana", "Bo"], seed=7)), GreedyBuilder(seed=1)
    while match.state.result is None:
        match = match.apply(bot.choose(match.state.view(match.state.to_move[0])))

    for event in match.events(None):
        if isinstance(event, koop.Inspected):
            verdict = event.verdict
            print(f"{verdict.name} {'stands' if verdict.stands else 'falls apart'}.")
    print(f"\n{render.text(match.state.view(0))}")

    saved = cardcomic.dumps(match)
    assert cardcomic.loads(saved) == match
    print(f"\nAll {match.action_count} actions are saved in {len(saved):,} characters of JSON.")


horrible_couple()
furniture()
