"""Horrible Couple in words: its events, and what text and pictures both say of its table.

Wherever a view is worded, `book` has that view's names.
"""

from collections.abc import Iterable
from typing import Final, TypeAlias, assert_never

from cardcomic import couple
from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Comic, Phase, View
from cardcomic.couple._internal import COOPERATIVE_PLAYERS

TITLE: Final = "Horrible Couple"

Strip: TypeAlias = tuple[Card | None, Card | None, Card | None]


def sentence(book: Phrasebook, event: couple.Event) -> str:
    def say(key: str, seat: int | None = None, /, **values: object) -> str:
        if seat is not None:
            values["player"] = book.name(seat)
        return book.say(f"couple.{key}", **values)

    match event:
        case couple.Dealt(seat, count, ()):
            return say("dealt", seat, cards=book.count("cards", count))
        case couple.Dealt(seat, _, cards):
            return say("dealt.seen", seat, faces=_faces(book, cards))
        case couple.RoundStarted(number, judge, question):
            asked = face(book, question)
            return say("round_started", round=number, judge=book.name(judge), question=asked)
        case couple.ResponsesOffered(seat, ()):
            return say("responses_offered", seat)
        case couple.ResponsesOffered(seat, cards):
            return say("responses_offered.seen", seat, faces=_faces(book, cards))
        case couple.ResponseChosen(seat, card):
            return say("response_chosen", seat, card=face(book, card))
        case couple.Submitted(seat, passed):
            if passed is None:
                return say("submitted", seat)
            return say("submitted.seen", seat, card=face(book, passed))
        case couple.Revealed(cards):
            return say("revealed", faces=_faces(book, cards))
        case couple.Voted(seat, choice):
            if choice is None:
                return say("voted", seat)
            return say("voted.seen", seat, card=face(book, choice))
        case couple.Picked(comic):
            return _picked(book, comic)
        # Only the cooperative mode has two seats.
        case couple.Scored(_, score) if len(book.names) == COOPERATIVE_PLAYERS:
            return say("scored.shared", streak=score)
        case couple.Scored(seat, score):
            return say("scored", seat, points=book.count("points", score))
        case couple.StreakBroken(0):
            return say("streak_broken.none")
        case couple.StreakBroken(lost):
            return say("streak_broken", points=book.count("points", lost))
        case couple.Discarded(seat, 0):
            return say("discarded.none", seat)
        case couple.Discarded(seat, count, ()):
            return say("discarded", seat, cards=book.count("cards", count))
        case couple.Discarded(seat, _, cards):
            return say("discarded.seen", seat, faces=_faces(book, cards))
        case couple.Reshuffled(deck):
            return say(f"reshuffled.{deck}")
        case couple.Joined(_, name):
            return say("joined", player=name)
        case couple.Left(seat):
            return say("left", seat)
        case couple.WentAway(seat):
            return say("went_away", seat)
        case couple.CameBack(seat):
            return say("came_back", seat)
        case couple.Renamed(_, name, old_name):
            return book.say("renamed", name=name, old_name=old_name)
        case couple.Skipped(seat):
            return say("skipped", seat)
        case couple.RoundVoided(number):
            return say("round_voided", round=number)
        case couple.Stopped(seat):
            return say("stopped", seat)
        case couple.GameEnded(result):
            return ending(book, result)
    assert_never(event)


def face(book: Phrasebook, card: couple.Card) -> str:
    if card.text:
        return book.say("quoted", text=card.text)
    return book.picture(card.image or "")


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


def _faces(book: Phrasebook, cards: Iterable[couple.Card]) -> str:
    return book.listed([face(book, card) for card in cards])


def _picked(book: Phrasebook, comic: couple.Comic) -> str:
    values = {
        "judge": book.name(comic.judge),
        "author": book.name(comic.author),
        "card": face(book, comic.pick),
    }
    if comic.true_card is None:
        return book.say("couple.picked.voted" if comic.voted else "couple.picked", **values)
    if comic.scored:
        return book.say("couple.picked.right", **values)
    return book.say("couple.picked.wrong", **values, true_card=face(book, comic.true_card))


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
    if seat == view.judge:
        return "guesser" if view.cooperative else "judge"
    if view.voting and view.phase is Phase.PICK:
        return "choosing" if seat in view.to_move else "voted"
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
    judge, author = book.name(comic.judge), book.name(comic.author)
    values = {"round": comic.round, "judge": judge, "author": author}
    if comic.true_card is None:
        return book.say("couple.credit.voted" if comic.voted else "couple.credit.picked", **values)
    if comic.scored:
        return book.say("couple.credit.right", **values)
    return book.say("couple.credit.wrong", **values, card=face(book, comic.true_card))


def card_moves(view: View) -> dict[str, couple.Action]:
    """Each legal move that plays one card, by the card's id."""
    return {move.card: move for move in view.legal_actions() if hasattr(move, "card")}


def is_redrawing(view: View) -> bool:
    return view.phase is Phase.REDRAW and view.player in view.to_move


def redraw_label(book: Phrasebook, marked: int) -> str:
    return book.count("svg.redraw", marked) if marked else book.say("couple.label.keep_all")
