"""Pairs of states that differ in one secret, swapped by hand, and the seats that know it."""

from cardcomic import couple
from tests.couple import insides, tables
from tests.koop import scenes
from tests.koop.hidden import secrets, with_secrets
from tests.koop.scenes import GIFTS, SERVICE, TIME, play, until


def swapped(state, one, other):
    return insides.exchanged(state, {one: other, other: one})


def couple_twins():
    """By name: two states, and the seats that can tell them apart."""
    contest = tables.game(4)
    submitting, picking = tables.to_submit(contest), tables.to_pick(contest)
    guessing, pause = tables.to_pick(tables.game(2)), tables.guessed(tables.game(2), "y")
    voting = tables.to_pick(tables.game(4, judging="vote"))
    judges_votes = [voting.apply(vote) for vote in voting.legal_actions(0)[:2]]
    return {
        "a vote": (*judges_votes, [0]),
        "a hand": (contest, swapped(contest, "c5", "c60"), [1]),
        "the deck": (contest, swapped(contest, "c20", "c60"), []),
        "the offer": (contest, swapped(contest, "r1", "r50"), [0]),
        "rejected Responses": (submitting, swapped(submitting, "r1", "r50"), [0]),
        "a submission": (*[submitting.apply(couple.Submit(1, c)) for c in ("c5", "c6")], [1]),
        "the authors": (picking, swapped(picking, "c5", "c10"), [1, 2]),
        "the true card": (guessing, swapped(guessing, "c5", "c10"), [1]),
        "discards": (*[pause.apply(couple.Redraw(0, [c])) for c in ("c0", "c4")], [0]),
    }


def with_back(state, card, back):
    backs = list(secrets(state).backs)
    backs[card] = back
    return with_secrets(state, backs=tuple(backs))


def koop_twins(**rules):
    start = scenes.game(**rules)
    pages, hint = until(start, "pages"), until(start, "hint")
    other_need = until(play(start, "need n1"), "hint")
    richer = scenes.game(pages={1: {"meatballs": 5}}, **rules)
    counted = play(hint, "count touch")
    placed = play(counted, "place 1 0,0 0", "end")
    failed = scenes.inspected(start, "place 1 0,0 0")
    owing = scenes.inspected(start, *scenes.ROW_WITH_A_KEY)
    dealt = secrets(pages).pages
    return {
        "a Need, just kept": (play(start, "need n0"), play(start, "need n1"), [0]),
        "a Need, later": (hint, other_need, [0]),
        "a kept page": (*[play(until(richer, "pages"), f"page p{n}") for n in (0, 1)], [0]),
        "pages to come": (pages, with_secrets(pages, pages=dealt[:4] + dealt[:3:-1]), []),
        "a back in the hand": (hint, with_back(hint, 0, (TIME,)), [1]),
        "a back after a count": (counted, with_back(counted, 1, (SERVICE,)), [1]),
        "a back on the table": (placed, with_back(placed, 1, (SERVICE,)), [1]),
        "a discarded back": (placed, with_back(placed, 2, (scenes.TOUCH,)), [1]),
        "a back of a failed build": (failed, with_back(failed, 1, (SERVICE,)), [1]),
        "a waiting stack": (hint, with_back(hint, 3, (GIFTS,)), []),
        "a pick": (play(owing, "compromise touch"), play(owing, "compromise gifts"), [0]),
    }


TWINS = couple_twins() | koop_twins()
TWINS |= {f"{name}, free": twins for name, twins in koop_twins(placement="free").items()}
