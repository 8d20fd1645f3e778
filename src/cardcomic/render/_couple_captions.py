"""What both the text and the picture of a Horrible Couple table say."""

from typing import Final, TypeAlias

from cardcomic._words import ENGLISH, Phrasebook
from cardcomic.couple import Card, Comic, Phase, View
from cardcomic.render._narration.couple_events import face, outcome

TITLE: Final = "Horrible Couple"
PANELS: Final = ("Question", "Response", "Compromise")

Strip: TypeAlias = tuple[Card | None, Card | None, Card | None]


def progress(view: View) -> str:
    if view.result:
        return "Game over"
    if view.cooperative:
        return f"Round {view.round} · streak {view.streak} · best {view.best_streak}"
    return f"Round {view.round} · first to {view.rules.points_to_win}"


def seats(view: View) -> list[int]:
    """Everyone at the table, and those who left with points."""
    return [seat for seat, points in enumerate(view.points) if points or seat in view.present]


def status(view: View, seat: int) -> str:
    if seat not in view.present:
        return "left"
    if view.result:
        return "winner" if seat in view.result.winners else ""
    if view.phase is Phase.REDRAW:
        return "choosing" if seat in view.to_move else "ready"
    if seat == view.judge:
        return "guesser" if view.cooperative else "judge"
    if seat in view.submitted:
        return "card in"
    return "choosing" if seat in view.to_move else ""


def strip(view: View) -> Strip:
    """The comic in progress or, between rounds, the last one."""
    if view.question is None and view.last_round:
        return view.last_round.panels
    return view.question, view.response, view.played


def caption(card: Card) -> str:
    return card.text or face(ENGLISH, card)


def prompt(view: View) -> str:
    book = Phrasebook(view.names)
    if view.result:
        return f"{book.say(f'couple.ending.{view.result.ending}')} {outcome(book, view.result)}"
    if view.player not in view.to_move:
        task = {
            Phase.RESPONSE: "choose a Response",
            Phase.SUBMIT: "pass a Compromise",
            Phase.PICK: "guess" if view.cooperative else "pick the best ending",
            Phase.REDRAW: "discard",
        }[view.phase]
        own = "The last panel is your card. " if view.played else ""
        return f"{own}Waiting for {book.listed(map(book.name, view.to_move))} to {task}."
    return {
        Phase.RESPONSE: "Choose the Response.",
        Phase.SUBMIT: f"Pass {view.names[view.judge]} the best ending.",
        Phase.PICK: "Which card is your partner's?"
        if view.cooperative
        else "Pick the best ending.",
        Phase.REDRAW: "Discard any cards that you do not want.",
    }[view.phase]


def credit(view: View, comic: Comic) -> str:
    judge, author = view.names[comic.judge], view.names[comic.author]
    if comic.true_card is None:
        return f"Round {comic.round}: {judge} picked {author}'s card."
    if comic.scored:
        return f"Round {comic.round}: {judge} guessed {author}'s card."
    played = face(ENGLISH, comic.true_card)
    return f"Round {comic.round}: {judge} guessed wrong. {author} played {played}"


def tokens(view: View) -> dict[str, str]:
    """The token of each legal move that plays one card, by the card's id."""
    return {move.card: move.token for move in view.legal_actions() if hasattr(move, "card")}
