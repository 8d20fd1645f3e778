"""Horrible Couple's events as sentences."""

from collections.abc import Iterable
from typing import assert_never

from cardcomic import couple
from cardcomic._words import Phrasebook
from cardcomic.couple._internal import COOPERATIVE_PLAYERS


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
        return book.say("couple.picked", **values)
    if comic.scored:
        return book.say("couple.picked.right", **values)
    return book.say("couple.picked.wrong", **values, true_card=face(book, comic.true_card))
