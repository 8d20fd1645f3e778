from statistics import fmean

import pytest
from attrs import evolve

import cardcomic
from cardcomic import CardcomicError, SetupError, couple, koop
from cardcomic.bots import TasteBot
from cardcomic.couple import Card
from tests.bots.playing import finish, first_view, turns

STARTER = couple.Pack.starter()
TWENTY = couple.Rules(max_rounds=20)


def changed(change):
    decks = STARTER.questions, STARTER.responses, STARTER.compromises
    return couple.Pack(*[[change(card) for card in deck] for deck in decks])


def brevity(question, response, compromise):
    return -len(response.text) - len(compromise.text)


def mean_streak(bots, pack=None):
    games = [couple.new_game(2, seed=seed, pack=pack, rules=TWENTY) for seed in range(20)]
    return fmean(finish(game, bots).best_streak for game in games)


@pytest.mark.parametrize(
    "pack",
    [
        STARTER,
        changed(lambda card: evolve(card, tags=())),
        changed(lambda card: Card(card.id, image=f"{card.id}.png")),
    ],
    ids=["starter", "untagged", "pictures"],
)
def test_two_default_bots_average_a_streak_of_six(pack):
    assert mean_streak([TasteBot(1), TasteBot("other")], pack) >= 6


def test_the_streak_comes_from_sharing_a_taste():
    assert mean_streak([TasteBot(1, taste=brevity), TasteBot(2, taste=brevity)]) >= 6
    assert mean_streak([TasteBot(1, taste=brevity), TasteBot(2)]) < 4


@pytest.mark.parametrize("players", [2, 4])
def test_a_replaced_taste_decides_responses_submissions_and_picks(players):
    phases = set()
    state = couple.new_game(players, seed=3, rules=TWENTY)
    for view, move, _ in turns(state, [TasteBot(1, taste=brevity)] * players):
        if view.phase != "redraw":
            phases.add(view.phase)
            shortest = min(len(card.text) for card in view.choices or view.hand)
            assert len(STARTER.card(move.card).text) == shortest
    assert phases == {"response", "submit", "pick"}


def test_a_redraw_drops_the_weak_cards_within_the_stated_calls():
    view = first_view(couple.new_game(2, seed=1), [TasteBot(1)] * 2, lambda v: v.phase == "redraw")
    loved, calls = view.hand[:2], []

    def taste(question, response, compromise):
        calls.append(compromise)
        return 1 if compromise in loved else -1 if compromise in view.hand else 0

    move = TasteBot(1, taste=taste).choose(view)
    assert move == couple.Redraw(view.seat, [card.id for card in view.hand[2:]])
    assert len(calls) == 44


def test_it_plays_from_views_that_were_sent_without_their_pack():
    class Remote(TasteBot):
        def choose(self, view):
            loaded = cardcomic.loads(cardcomic.dumps(view))
            with pytest.raises(SetupError):
                _ = loaded.pack
            return super().choose(loaded)

    pack = changed(lambda card: evolve(card, tags=()))
    state = couple.new_game(2, seed=1, pack=pack, rules=couple.Rules(max_rounds=3))
    assert finish(state, [Remote(1)] * 2).rounds == 3


@pytest.mark.parametrize("face", [{"text": "A Walrus!"}, {"text": "Eh?", "tags": ["walrus"]}])
def test_the_default_likes_a_shared_word_or_tag(face):
    taste, response = TasteBot().taste, Card("r", "Because.")
    compromise = Card("c", "Keep the walrus.")
    assert taste(Card("q", **face), response, compromise) > taste(
        Card("q", "Eh?"), response, compromise
    )


def test_the_default_rates_copies_alike():
    taste, (question, *_), (response, *_) = TasteBot().taste, STARTER.questions, STARTER.responses
    card = STARTER.compromises[0]
    assert taste(question, response, card) == taste(question, response, evolve(card, id="copy"))


@pytest.mark.parametrize("rating", [None, "3", float("nan"), float("inf"), 10**400])
def test_a_taste_must_give_a_finite_number(rating):
    with pytest.raises(CardcomicError, match=r"finite number.*s1-q"):
        TasteBot(taste=lambda *strip: rating).choose(couple.new_game(2, seed=1).view(0))


def test_it_refuses_a_taste_that_is_no_function_and_the_other_game():
    with pytest.raises(SetupError, match="taste is a function"):
        TasteBot(taste="dry")
    with pytest.raises(CardcomicError, match=r"couple\.View.*not from a koop\.View"):
        TasteBot().choose(koop.new_game(2, seed=1).view(0))
