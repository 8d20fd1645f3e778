"""Write a bot, and measure it. Needs the `arena` extra.

The same from this folder: cardcomic arena couple RandomBot TasteBot own_bot:Terse
"""

from cardcomic import arena, couple


class Terse:
    """Horrible Couple by one convention: the shortest card is the best."""

    def choose(self, view: couple.View) -> couple.Action:
        if view.phase is couple.Phase.REDRAW:
            return couple.Redraw(view.seat, [c.id for c in view.hand if len(c.text) > 60])
        # Where the table votes, one's own card is shown but cannot be picked.
        cards = [c for c in view.choices or view.hand if not (view.voting and c == view.played)]
        shortest = min(cards, key=lambda card: len(card.text))
        if view.phase is couple.Phase.RESPONSE:
            return couple.ChooseResponse(view.seat, shortest.id)
        if view.phase is couple.Phase.SUBMIT:
            return couple.Submit(view.seat, shortest.id)
        return couple.Pick(view.seat, shortest.id)


if __name__ == "__main__":
    report = arena.run("couple", ["RandomBot", "TasteBot", Terse, (Terse, "TasteBot")], deals=20)
    print(report)
    print(f"\nTerse against TasteBot: {report.difference('Terse', 'TasteBot'):+.1f}")
