"""An error's advice, pasted as it stands, gives the right cards or another error."""

import re
import shlex

import pytest

from cardcomic import packs
from cardcomic.cli import main
from tests.packs.files import read, refusal, texts, write


def pasted(path):
    """The cards that each suggested option gives, other than those that say they leave some out."""
    options = re.findall(r'\((--\w+ (?:"[^"]*"|[^)]*))\)', " ".join(refusal(path)))
    assert options
    return [
        texts(packs.load("out.toml"))
        for option in dict.fromkeys(options)
        if not option.endswith('="')
        and main(["pack", "convert", str(path), "out.toml", "--force", *shlex.split(option)]) == 0
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Question,Answer\nWhy?,No.",
        "Questions,Responces\nWhy?,No.",
        "Type,Text\nquestion,Why?\nR,No.",
        'Type,Text\nquestion,Why?\n"""Reply"" =",No.',
        "Questions\nWhy?\n## Answers\nNo.",
        "Timestamp,Name,Type,What should it say?\n1/1/24 10:00,Al,question,Why?\n,Bo,response,No.",
    ],
)
def test_where_the_meaning_is_plain_the_advice_has_it(content):
    assert pasted(write("deck.csv", content)) == [(["Why?"], ["No."], [])]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.txt", "No.\nNever."),
        ("deck.csv", "Type,Text\nquestion,Why?\nAusrede,No."),
        ("deck.csv", "Frage;Antwort\nWarum?;Darum."),
        ("compromises.csv", "Soup,2\nGeese,3"),
        ("questions.csv", "Text,Caption\nWhy?,How?"),
        ("questions.json", '[{"when": "today", "says": "Why?"}]'),
    ],
)
def test_elsewhere_it_leaves_a_blank_to_fill_in(name, content):
    assert pasted(write(name, content)) == []


def test_columns_of_unknown_kinds_point_to_kinds():
    (problem,) = refusal(write("deck.csv", "Frage;Antwort\nWarum?;Darum."))
    assert '--kinds "Frage=KIND"' in problem
    pack = packs.load("deck.csv", kinds={"Frage": "question", "Antwort": "response"})
    assert texts(pack) == (["Warum?"], ["Darum."], [])


def test_one_kind_for_all_is_not_offered_for_part_of_a_pack():
    write("deck/fragen.txt", "Warum?")
    write("deck/more.csv", "Type,Text\nquestion,Why?\n,No.")
    first, second = refusal("deck")
    assert '--kinds "fragen=KIND"' in first and "--kind " not in first
    assert second == "deck/more.csv:3: the card has no kind; fill it in"


def test_one_kind_for_all_warns_of_the_kinds_that_it_overrules():
    content = "Type,Text\nquestion,Why?\nresponse,No.\nresponse,Yes.\n,How?"
    assert read("deck.csv", content, kind="question")[0] == ["Why?", "No.", "Yes.", "How?"]
    assert packs.check("deck.csv", kind="question").warnings[:-1] == (
        "deck.csv:3: kind (--kind) turns this and all other responses into questions",
    )


def test_tables_side_by_side_are_offered_no_choice_between_them():
    (problem,) = refusal(write("deck.csv", "Type,Text,,Type,Text\nquestion,Why?,,response,No."))
    assert "side by side" in problem and "--columns" not in problem
