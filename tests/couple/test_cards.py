import pickle

import pytest

from cardcomic import PackError
from cardcomic.couple import Card, Pack


def ids(*entries):
    return [card.id for card in Pack.from_data({"questions": entries}).questions]


def test_the_starter_pack_has_the_printed_counts_and_no_repeats():
    pack = Pack.starter()
    decks = pack.questions, pack.responses, pack.compromises
    assert [len(deck) for deck in decks] == [57, 140, 183]
    assert len({card.text for deck in decks for card in deck}) == 380
    assert all(card.tags for deck in decks for card in deck)


def test_a_pack_survives_plain_data_and_pickling():
    pack = Pack.starter() + Pack([Card("mine", image="art/a.png")])
    assert Pack.from_data(pack.to_data()) == pack == pickle.loads(pickle.dumps(pack))


def test_a_derived_id_is_the_same_in_every_release():
    assert ids("Why is there a kayak in the bath?") == ["q-a7a278eca3"]


def test_it_depends_on_the_face_and_on_nothing_else():
    why, how = ids("Why?", "How?")
    assert ids("How?", {"text": "Why?", "tags": ["food"]}) == [how, why]
    assert ids({"text": "Why?", "image": "a.png"}) != [why]


def test_every_copy_has_its_own_id():
    (why,) = ids("Why?")
    assert ids({"text": "Why?", "count": 2}, "Why?") == [why, f"{why}-2", f"{why}-3"]
    assert ids({"id": "a", "text": "Why?", "count": 2}) == ["a", "a-2"]
    assert ids({"id": "a", "text": "Why?", "count": 0}) == []


def test_packs_add_unless_an_id_clashes():
    first, second = Pack([Card("a", "Why?")], name="One"), Pack([], [Card("b", "No.")], name="Two")
    assert (first + second).name == "One + Two"
    assert (first + second).card("b").text == "No."
    with pytest.raises(PackError) as caught:
        first + Pack([Card("a", "How?")])
    assert all(part in str(caught.value) for part in ("'a'", "Why?", "How?"))


def test_a_card_that_is_in_both_packs_is_kept_once():
    why, how, who = Card("a", "Why?"), Card("b", "How?"), Card("c", "Who?")
    assert (Pack([why, how]) + Pack([who, how])).questions == (why, how, who)
    assert (Pack.starter() + Pack.starter()).compromises == Pack.starter().compromises


def test_only_compromises_that_look_the_same_are_copies():
    one, again = Card("a", "No.", "a.png"), Card("b", "No.", "a.png", tags=["food"])
    assert Pack(compromises=[one, again]).has_copies
    assert not Pack(compromises=[one, Card("b", "No.", "b.png")]).has_copies
    assert not Pack(questions=[one, again]).has_copies
    assert not Pack.starter().has_copies


def test_every_problem_comes_at_once_under_its_key():
    cards = [{"id": "a", "text": "Why?"}, {"text": 7, "count": -1}, 7, {"id": "a", "text": "How?"}]
    with pytest.raises(PackError) as caught:
        Pack.from_data({"answers": [], "questions": cards, "responses": "No.", "name": 7})
    assert [problem.split(": ")[0] for problem in caught.value.problems] == [
        "answers",
        "questions[1].count",
        "questions[1].text",
        "questions[2]",
        "responses",
        "questions[3].id",
        "name",
    ]


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"id": " ", "text": "Why?"}, "id"),
        ({"id": "a"}, "text"),
        ({"id": "a", "text": "\ud800"}, "text"),
        ({"id": "a", "image": "../a.png"}, "image"),
        ({"id": "a", "text": "Why?", "tags": "food"}, "tags"),
        ({"id": "a", "text": "Why?", "tags": [" "]}, "tags"),
        ({"id": "a", "text": "Why?", "tags": ["food"] * 65}, "tags"),
        ({"id": "a", "image": 7}, "image"),
        ({"id": "a", "image": "C:a.png"}, "image"),
        ({"id": "a", "image": "art\\a.png"}, "image"),
        ({"id": "a", "image": "a\n.png"}, "image"),
    ],
)
def test_a_card_checks_itself(fields, key):
    with pytest.raises(PackError, match=f"^{key}:"):
        Card(**fields)


def test_a_card_at_its_limits():
    assert len(Card("a", image="my art/a.png", tags=["food"] * 64).tags) == 64
