"""Whether what a view shows could occur, judged without its pack.

`_audit` says how to read an audit.
"""

from cardcomic.core._names import name_problem, same_name
from cardcomic.koop._cards.cards import Need, Page, terms
from cardcomic.koop._cards.effects import MAX_AMOUNT
from cardcomic.koop._result import Ending
from cardcomic.koop._rules import OFFER, ROUNDS, SEATS, STEPS, Phase, builder, chooser
from cardcomic.koop._validation.assembly import Problems, assembly_problems, verdict_problems
from cardcomic.koop._validation.ledger import ledger_problems
from cardcomic.koop._view import View


def table_problems(view: View) -> Problems:
    """What the whole table can check."""
    yield from _frame(view)
    if view.left is None:
        if view.step != 1:
            yield "step", "is 1 until Assembly begins"
        for place in "shape", "build", "hints", "_fronts":
            if getattr(view, place):
                yield place.replace("_fronts", "dealt"), "must be empty until Assembly begins"
    else:
        yield from assembly_problems(view, view.left)
    yield from _verdicts(view)
    yield from ledger_problems(view)
    yield from _waiting(view)


def stage(view: View) -> Phase:
    """The phase that the table shows: in a finished game, the one that it ended in."""
    if view.phase is Phase.NEEDS or (view.result and None in view.result.needs):
        return Phase.NEEDS
    if view.left is None:
        return Phase.ARRANGE if view.pages else Phase.PAGES
    if len(view.verdicts) < view.round:
        return Phase.HINT if len(view.hints) < view.step else Phase.BUILD
    return Phase.COMPROMISE if view.compromises_owed else Phase.SATISFACTION


def _frame(view: View) -> Problems:
    for place in "names", "baggage", "bags_taken":
        if len(getattr(view, place)) != len(SEATS):
            yield place, "must have an entry for each of the 2 seats"
    for seat, name in enumerate(view.names):
        if problem := name_problem(name):
            yield f"names[{seat}]", str(problem)
    if same_name(*view.names):
        yield "names", "the partners have the same name"
    if view.player not in (None, *SEATS):
        yield "player", f"there is no seat {view.player}"
    if not 1 <= view.round <= ROUNDS:
        yield "round", f"must be 1 to {ROUNDS}"
    if not 1 <= view.step <= STEPS:
        yield "step", f"must be 1 to {STEPS}"
    if (view.phase is Phase.OVER) != (view.result is not None):
        yield "result", "a game has a result when it is over, and only then"
    if len(view.pages) != len(SEATS) and (view.pages or view.left is not None):
        yield "pages", "both are shown together, before one is put on the left"
    if stage(view) is Phase.NEEDS and (view.round > 1 or view.pages):
        yield "phase", "Needs are kept before anything else happens"
    if abs(view.baggage_worth) > MAX_AMOUNT:
        yield "baggage_worth", f"must be from -{MAX_AMOUNT} to {MAX_AMOUNT}"
    bent = terms(view.hardship, view.baggage_worth)
    for place, value in {
        "banned_hint": bent.banned_hint,
        "compromise_cost": bent.compromise_cost,
        "baggage_worth": bent.baggage,
    }.items():
        if getattr(view, place) != value:
            yield place, "is not what the Hardship says"


def _verdicts(view: View) -> Problems:
    assembled = len(view.hints) == STEPS
    if not view.round - 1 <= len(view.verdicts) <= view.round - 1 + assembled:
        yield "verdicts", "there is one for each round whose Assembly has ended"
    for index, verdict in enumerate(view.verdicts):
        if verdict.round != index + 1:
            yield f"verdicts[{index}].round", f"must be {index + 1}"
        for place, cause in verdict_problems(view, verdict):
            yield f"verdicts[{index}].{place}", cause
    if len(view.verdicts) == view.round:
        verdict, place = view.verdicts[-1], f"verdicts[{view.round - 1}]"
        judged = verdict.pages, verdict.left, verdict.build._pieces, verdict.hints
        if judged != (view.pages, view.left, view.build._pieces, view.hints):
            yield place, "is not about the furniture on the table"
        backs = [(cell, back) for cell, back in zip(view._spots, view._backs, strict=True) if cell]
        if verdict.stands and list(verdict.backs) != backs:
            yield f"{place}.backs", "are not those of the cards on the table"


def _waiting(view: View) -> Problems:
    now = stage(view)
    if view.phase not in (now, Phase.OVER):
        yield "phase", f"the table is that of the {now} phase"
    awaited = [SEATS, (0,), (1,)]
    if view.result:
        awaited = [()]
        finished = view.round == ROUNDS and now is Phase.SATISFACTION
        if view.result.ending is Ending.HEART_TO_HEART and not finished:
            yield "result.ending", "the Heart to Heart comes after the last round"
    elif now is Phase.ARRANGE:
        awaited = [(chooser(view.round),)]
    elif view.left is not None and now in (Phase.HINT, Phase.BUILD):
        seat = builder(view.left, view.step)
        awaited = [(seat if now is Phase.BUILD else 1 - seat,)]
    if view.to_move not in awaited:
        yield "to_move", f"must be {' or '.join([str(list(seats)) for seats in awaited])}"
    if view.turn != (turn := _turns(view)):
        yield "turn", f"the game so far took {turn}"


def _turns(view: View) -> int:
    turns = (stage(view) is not Phase.NEEDS) + len(view.compromises) + sum(map(len, view.baggage))
    # Pages, left, each step's hint and its end, and Ready.
    for verdict in view.verdicts[: view.round - 1]:
        turns += 3 + 2 * STEPS + len(verdict.build)
    steps_ended = STEPS if len(view.verdicts) == view.round else view.step - 1
    turns += bool(view.pages) + (view.left is not None) + len(view.hints) + steps_ended
    # An argument comes within a turn that is counted already.
    ended = view.result is not None and view.result.ending is not Ending.ARGUMENT
    return turns + len(view.build) + ended


def own_card_problems(view: View) -> Problems:
    """Whether the seat's own Needs, pages and pick are as many as it has seen, and all differ."""
    now, seat = stage(view), view.player
    choosing = seat in view.to_move and now in (Phase.NEEDS, Phase.PAGES)
    kind = Need if now is Phase.NEEDS else Page
    if [type(card) for card in view.choices] != [kind] * (OFFER * choosing):
        yield "choices", "are the two cards that this seat is choosing from, if it is"
    if view.result:
        kept_need = seat is not None and view.result.needs[seat] is not None
    else:
        kept_need = seat is not None and not (choosing and now is Phase.NEEDS)
    for place in "need", "rejected_need":
        if (getattr(view, place) is not None) != kept_need:
            yield place, "a seat has one once it has chosen, and only then"
    if seat is None or now is Phase.NEEDS or choosing:
        if view.kept_page:
            yield "kept_page", "a seat has one once it has chosen, and only then"
    elif view.pages and view.kept_page != view.pages[seat]:
        yield "kept_page", "is not the page that this seat showed"
    elif view.phase is Phase.PAGES and not view.kept_page:
        yield "kept_page", "a seat has one once it has chosen, and only then"
    if view.pick and (seat is None or now is not Phase.COMPROMISE or seat in view.to_move):
        yield "pick", "a seat has one only between its own pick and its partner's"
    rejected = 0 if seat is None else view.round - 1 + (view.kept_page is not None)
    if len(view.rejected_pages) != rejected:
        yield "rejected_pages", f"this seat has turned down {rejected}"
    if seat is not None and view.result and view.need != view.result.needs[seat]:
        yield "need", "is not the one in the result"
    first: dict[str, str] = {}
    for place, card in cards_in_sight(view):
        if first.setdefault(card.id, place) != place:
            yield place, f"this card is also {first[card.id]}"


def cards_in_sight(view: View) -> list[tuple[str, Need | Page]]:
    """Each Need and page that the view shows, with its place."""
    cards: dict[str, Need | Page | None] = {"rejected_need": view.rejected_need}
    lists: dict[str, tuple[Need | Page | None, ...]] = {
        "choices": view.choices,
        "rejected_pages": view.rejected_pages,
        "pages": view.pages,
    }
    for index, verdict in enumerate(view.verdicts[: view.round - 1]):
        lists[f"verdicts[{index}].pages"] = verdict.pages
    if view.result:
        lists["result.needs"] = view.result.needs
    else:
        cards["need"] = view.need
    if not view.pages:
        cards["kept_page"] = view.kept_page
    cards |= {f"{key}[{n}]": card for key, some in lists.items() for n, card in enumerate(some)}
    return [(place, card) for place, card in cards.items() if card]
