"""Horrible Couple in words: what narration, text and pictures all say of its table.

Wherever a view is worded, `book` has that view's names.
"""

from typing import Final, TypeAlias

from cardcomic import couple
from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Comic, Phase, View
from cardcomic.couple._internal import COOPERATIVE_PLAYERS

TITLE: Final = "Horrible Couple"

Strip: TypeAlias = tuple[Card | None, Card | None, Card | None]


def face(book: Phrasebook, card: Card) -> str:
    """A card inside a sentence."""
    return book.say("quoted", text=card.text) if card.text else book.picture(card.image or "")


def ending(book: Phrasebook, result: couple.Result) -> str:
    """Why the game ended, and who won or how the partners are rated."""
    why = f"couple.ending.{result.ending}"
    # C7: partners with no record to beat play until one of them stops.
    if result.ending is couple.Ending.STOPPED and len(result.scores) == COOPERATIVE_PLAYERS:
        why = "couple.ending.finished"
    return book.paragraph([book.say(why), _outcome(book, result)])


def _outcome(book: Phrasebook, result: couple.Result) -> str:
    if result.rating:
        rating = book.say(f"couple.rating.{result.rating.name.lower()}")
        return book.say("couple.rated", streak=result.best_streak, rating=rating)
    # A game that an earlier release began names everyone as a winner at 0 all round.
    if not result.winners or not any(result.scores):
        return book.say("couple.no_winner")
    points = book.count("points", result.scores[result.winners[0]])
    winners = book.listed(map(book.name, result.winners))
    if len(result.winners) == 1:
        return book.say("couple.winner", player=winners, points=points)
    return book.say("couple.winners", players=winners, points=points)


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
    if view.phase is Phase.REDRAW:
        return "choosing" if seat in view.to_move else "ready"
    if seat != view.judge and seat not in view.answering:
        return "next_round"
    if seat in view.voted:
        return "judge_voted" if seat == view.judge else "voted"
    if seat == view.judge:
        return "guesser" if view.cooperative else "judge"
    return "choosing" if seat in view.to_move else "submitted" if seat in view.submitted else ""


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
        words = book.say(f"couple.task.{_move(view)}", judge=book.name(view.judge))
        left = book.count("couple.may_write", view.write_ins_left) if view.may_write else ""
        return book.paragraph([words, left])
    awaited = book.listed(map(book.name, view.to_move))
    waiting = book.say(f"couple.waiting.{_move(view)}", players=awaited)
    done = "couple.own_vote" if view.vote else "couple.own_panel" if view.played else ""
    return book.paragraph([done and book.say(done), waiting])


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
    if view.voting and view.phase in (Phase.SUBMIT, Phase.PICK):
        return "enter" if view.phase is Phase.SUBMIT else "vote"
    return view.phase


def credit(book: Phrasebook, comic: Comic) -> str:
    played = face(book, comic.true_card or comic.pick)
    key, names = f"couple.credit.{decision(comic)}", judge_and_author(book, comic)
    return book.say(key, round=comic.round, card=played, **names)


def decision(comic: Comic) -> str:
    if comic.true_card is None:
        return "voted" if comic.voted else "picked"
    return "right" if comic.scored else "wrong"


def judge_and_author(book: Phrasebook, comic: Comic) -> dict[str, str]:
    return {"judge": book.name(comic.judge), "author": book.name(comic.author)}


def card_moves(view: View) -> dict[str, couple.Action]:
    """Each legal move that plays one card, by the card's id."""
    return {move.card: move for move in view.legal_actions() if hasattr(move, "card")}


def own_cards(book: Phrasebook, view: View) -> dict[str, str]:
    """In a vote, what to call the card that this seat played and the one it voted for, by id."""
    own = (view.played, "svg.own_card"), (view.vote, "svg.own_vote")
    return {card.id: book.say(key) for card, key in own if card and view.voting}


def is_redrawing(view: View) -> bool:
    return view.phase is Phase.REDRAW and view.player in view.to_move


def redraw_label(book: Phrasebook, marked: int) -> str:
    return book.count("svg.redraw", marked) if marked else book.say("couple.label.keep_all")


def choices_key(view: View) -> str:
    return "text.couple.responses" if view.phase is Phase.RESPONSE else "text.couple.shown"
