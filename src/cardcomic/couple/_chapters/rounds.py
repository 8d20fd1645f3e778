"""What happens between rounds: refilling hands, dealing the next comic, ending the game."""

from cardcomic.core._chance import Deck
from cardcomic.core._changed import changed
from cardcomic.core._seats import other_seats, replaced
from cardcomic.couple._result import Ending, outcome
from cardcomic.couple._rules import HAND_SIZE, OVER, RESPONSE, RESPONSES_DRAWN, Phase
from cardcomic.couple._state import Past, Pile, Rebuilt, Round, State


def unplayed(state: State) -> list[Pile]:
    """Every hand without the card that it submitted."""
    hands = list(state._round.hands)
    for seat, card in enumerate(state._played):
        if card:
            hand = [*hands[seat]]
            hand.remove(card)
            hands[seat] = tuple(hand)
    return hands


def discard_face_down(past: Past, seat: int, cards: Pile) -> Past:
    return changed(past, face_down=replaced(past.face_down, seat, past.face_down[seat] + cards))


def can_deal(round_: Round) -> bool:
    """Whether there are a Question and three Responses for another round."""
    enough = len(round_.questions) > 0 and len(round_.responses) >= RESPONSES_DRAWN
    return enough or round_.table.rules.when_empty == "reshuffle"


def supply(round_: Round, past: Past, wanted: int, occasion: bytes) -> tuple[Deck[str], Past]:
    """The Compromise deck, with its discards shuffled in underneath if it would run out."""
    deck, table = round_.compromises, round_.table
    if len(deck) >= wanted:
        return deck, past
    discards = set(past.face_up).union(*past.face_down)
    in_pack_order = tuple([card for card in table.pack._ids[2] if card in discards])
    fresh = table.chance.deck(in_pack_order, b"%b %d" % (occasion, round_.number))
    times, seats = past.rebuilt.times if past.rebuilt else 0, len(table.names)
    rebuilt = Rebuilt(times + 1, past.face_up, past.face_down, (0,) * seats)
    past = changed(past, face_up=(), face_down=((),) * seats, rebuilt=rebuilt)
    return Deck.stacked((*deck, *fresh)), past


def open_round(last: Round, past: Past, hands: list[Pile], turn: int) -> State:
    """Refill the hands in seat order, and deal the next judge a Question and three Responses."""
    table = last.table
    present, stocked, closed = table.present, last, past
    wanted = HAND_SIZE * len(present) - sum(map(len, hands))
    cards, compromises = last.compromises.draw(wanted)
    if len(cards) < wanted:
        compromises, past = supply(last, past, wanted, b"refill")
        cards, compromises = compromises.draw(wanted)
    if table.rules.when_empty == "reshuffle":
        stocked, past = _recycled(last, past)
    question, questions = stocked.questions.draw(1)
    offer, responses = stocked.responses.draw(RESPONSES_DRAWN)
    if len(cards) < wanted or not question or len(offer) < RESPONSES_DRAWN:
        return ended(between_rounds(last, closed, hands, OVER, turn), Ending.OUT_OF_CARDS, turn)

    if past.rebuilt:
        past = _noting_draws(past, hands, present)
    start = 0
    for seat in present:
        hand = hands[seat]
        end = start + HAND_SIZE - len(hand)
        hands[seat] = hand + cards[start:end]
        start = end

    for judge in present:
        if judge > last.judge:
            break
    else:
        judge = present[0]
    round_ = Round(
        table,
        past,
        last.number + 1,
        judge,
        other_seats(present, judge),
        question[0],
        offer,
        tuple(hands),
        questions,
        responses,
        compromises,
    )
    return State(round_, None, (None,) * len(hands), (), RESPONSE, (judge,), turn, None)


def _noting_draws(past: Past, hands: list[Pile], present: tuple[int, ...]) -> Past:
    assert past.rebuilt
    drawn = list(past.rebuilt.drawn)
    for seat in present:
        drawn[seat] += HAND_SIZE - len(hands[seat])
    return changed(past, rebuilt=changed(past.rebuilt, drawn=tuple(drawn)))


def _recycled(last: Round, past: Past) -> tuple[Round, Past]:
    """The house rule that shuffles every Question, or every Response, into a new deck."""
    chance, ids = last.table.chance, last.table.pack._ids
    questions, responses = last.questions, last.responses
    if not questions:
        questions = chance.deck(ids[0], b"questions %d" % last.number)
        past = changed(past, questions=())
    if len(responses) < RESPONSES_DRAWN:
        responses = chance.deck(ids[1], b"responses %d" % last.number)
        past = changed(past, responses=(), rejected=((),) * len(past.rejected))
    return changed(last, questions=questions, responses=responses), past


def between_rounds(last: Round, past: Past, hands: list[Pile], phase: Phase, turn: int) -> State:
    """The table with no comic on it."""
    round_ = Round(
        last.table,
        past,
        last.number,
        last.judge,
        (),
        None,
        (),
        tuple(hands),
        last.questions,
        last.responses,
        last.compromises,
    )
    return State(round_, None, (None,) * len(hands), (), phase, last.table.present, turn, None)


def ended(state: State, ending: Ending, turn: int) -> State:
    """The game, over, with every card where it lies."""
    round_ = state._round
    table, past = round_.table, round_.past
    result = outcome(
        ending, past.points, table.present, table.cooperative, past.best_streak, past.rounds
    )
    return State(round_, state._response, state._played, state._shown, OVER, (), turn, result)
