"""What a seat must not have been sent, worked out from the whole match."""

import json
import re
from html import unescape

from cardcomic import couple, koop, render


def cards_in_sight(view):
    if isinstance(view, couple.View):
        last = view.last_round.shown if view.last_round else ()
        return {*view.hand, *view.offer, *view.shown, *last, view.played, view.response} - {None}
    revealed = view.result.needs if view.result else ()
    return {*view.choices, *view.pages, *revealed} - {None}


def marks(card):
    """The strings that would give a card away."""
    if isinstance(card, couple.Card):
        return {card.id, card.text}
    return {card.id, card.line} if isinstance(card, koop.Need) else {card.id}


def secrets(match, seat):
    """For each count of moves: the cards and sentences that only other seats have seen so far."""
    names = match.state.names
    own, all_seen, hidden = set(), set(), []
    for step in match.replay():
        for player in (*range(len(names)), None):
            seen = {render.narrate(event, names) for event in step.last_events(player)}
            seen.update(*map(marks, cards_in_sight(step.state.view(player))))
            all_seen |= seen
            if player == seat:
                own |= seen
        hidden.append({word for word in all_seen - own if not any(word in it for it in own)})
    return hidden


def leaks(match, seat, frames):
    """The secrets in the WebSocket frames that a page received."""
    hidden, found, moves = secrets(match, seat), set(), 0
    for frame in frames:
        message = json.loads(frame)
        moves = message.get("moves", moves)
        text = json.dumps(message, ensure_ascii=False).replace('\\"', '"')
        # A picture breaks a card's text into lines.
        text = unescape(text + " ".join(re.sub("<.*?>", " ", text).split()))
        found |= {word for word in hidden[moves] if word in text}
    return found
