"""What both the text and the picture of a Horrible Couple table say."""

from typing import Final, TypeAlias

from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Comic, Phase, View
from cardcomic.render._narration.couple_events import ending, face

TITLE: Final = "Horrible Couple"

Strip: TypeAlias = tuple[Card | None, Card | None, Card | None]


def panels(book: Phrasebook) -> list[str]:
    """The names of a comic's three panels."""
    return [book.say(f"couple.panel.{name}") for name in ("question", "response", "compromise")]


def progress(book: Phrasebook, view: View) -> str:
    if view.result:
        return book.say("caption.game_over")
    if view.cooperative:
        return book.say(
            "couple.progress.partners", round=view.round, streak=view.streak, best=view.best_streak
        )
    return book.say("couple.progress.contest", round=view.round, points=view.rules.points_to_win)


def seats(view: View) -> list[int]:
    """Everyone at the table, and those who left with points."""
    return [seat for seat, points in enumerate(view.points) if points or seat in view.present]


def role(view: View, seat: int) -> str:
    """What a seat is doing: the end of a `couple.status` key, or empty."""
    if seat not in view.present:
        return "left"
    if view.result:
        return "winner" if seat in view.result.winners and view.scores[seat] else ""
    if seat in view.away:
        return "away"
    if seat != view.judge and seat not in view.answering:
        return "next_round"
    if view.phase is Phase.REDRAW:
        return "choosing" if seat in view.to_move else "ready"
    if seat == view.judge:
        return "guesser" if view.cooperative else "judge"
    if seat in view.submitted:
        return "submitted"
    return "choosing" if seat in view.to_move else ""


def status(book: Phrasebook, view: View, seat: int) -> str:
    doing = role(view, seat)
    return doing and book.say(f"couple.status.{doing}")


def strip(view: View) -> Strip:
    """The comic in progress or, between rounds, the last one."""
    if view.question is None and view.last_round:
        return view.last_round.panels
    return view.question, view.response, view.played


def caption(book: Phrasebook, card: Card) -> str:
    return card.text or face(book, card)


def task(book: Phrasebook, view: View) -> str:
    """What this seat is to do, whom it waits for, or how the game ended."""
    if result := view.result:
        return ending(book, result)
    if view.player in view.to_move:
        return book.say(f"couple.task.{_move(view)}", judge=book.name(view.judge))
    awaited = book.listed(map(book.name, view.to_move))
    waiting = book.say(f"couple.waiting.{_move(view)}", players=awaited)
    return book.paragraph([book.say("couple.own_panel") if view.played else "", waiting])


def reason(book: Phrasebook, view: View) -> str:
    """What the task is for, or why this seat has none. It may be empty."""
    if view.result or view.player is None:
        return ""
    if view.player in view.to_move:
        return book.say(f"couple.reason.{_move(view)}", judge=book.name(view.judge))
    doing = role(view, view.player)
    return book.say(f"couple.reason.{doing}") if doing in ("left", "away", "next_round") else ""


def prompt(book: Phrasebook, view: View) -> str:
    return book.paragraph([task(book, view), reason(book, view)])


def _move(view: View) -> str:
    if view.cooperative and view.phase in (Phase.SUBMIT, Phase.PICK):
        return "offer" if view.phase is Phase.SUBMIT else "guess"
    return view.phase


def credit(book: Phrasebook, comic: Comic) -> str:
    judge, author = book.name(comic.judge), book.name(comic.author)
    values = {"round": comic.round, "judge": judge, "author": author}
    if comic.true_card is None:
        return book.say("couple.credit.picked", **values)
    if comic.scored:
        return book.say("couple.credit.right", **values)
    return book.say("couple.credit.wrong", **values, card=face(book, comic.true_card))


def tokens(view: View) -> dict[str, str]:
    """The token of each legal move that plays one card, by the card's id."""
    return {move.card: move.token for move in view.legal_actions() if hasattr(move, "card")}
