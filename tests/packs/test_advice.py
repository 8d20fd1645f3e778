"""An error's advice, pasted as it stands, gives the right cards or another error."""

import pickle
import re
import shlex

import pytest

from cardcomic import PackError, packs
from cardcomic.cli import main
from cardcomic.packs._internal import offers_option
from tests.packs.files import read, refusal, texts, warned, write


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
    assert second.startswith("deck/more.csv:3:") and "--kind " not in second


def test_one_kind_for_all_warns_of_the_kinds_that_it_overrules():
    content = "Type,Text\nquestion,Why?\nresponse,No.\nresponse,Yes.\n,How?"
    assert read("deck.csv", content, kind="question")[0] == ["Why?", "No.", "Yes.", "How?"]
    assert packs.check("deck.csv", kind="question").warnings[:-1] == (
        "deck.csv:3: kind (--kind) turns this and all other responses into questions",
    )


def test_tables_side_by_side_are_offered_no_choice_between_them():
    (problem,) = refusal(write("deck.csv", "Type,Text,,Type,Text\nquestion,Why?,,response,No."))
    assert "side by side" in problem and "--columns" not in problem


def test_an_unknown_word_is_one_problem_however_it_is_written_and_however_often():
    rows = "".join(f"{word},Card {n}.\n" for n in range(220) for word in ("Slut", "SLUT ", "slut"))
    (problem,) = refusal(write("deck.csv", "Type,Text\n" + rows))
    assert problem.startswith("deck.csv:2:") and "deck.csv:3" in problem and "653" in problem


def test_any_other_problem_that_keeps_coming_up_is_counted_in_the_end():
    problems = refusal(write("questions.csv", "Text,Qty\n" + "Why?,lots\n" * 500))
    assert len(problems) == 12 and "482" in problems[-1]


def test_a_column_with_very_many_words_may_hold_no_kinds():
    path = write("questions.csv", "Type,Text\n" + "".join(f"t{n},Why?\n" for n in range(300)))
    problems = refusal(path)
    assert len(problems) == 13 and 'columns={"kind": None}' in problems[-1]
    assert len(packs.load(path, columns={"kind": None}).questions) == 300


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.csv", "Type,Text\nQuestion,Why?\n,No.\n ,Yes."),
        (
            "deck.json",
            '[{"type":"question","text":"Why?"}, {"type":null,"text":"No."}, {"text":"Yes."}]',
        ),
    ],
)
def test_the_empty_word_names_rows_without_a_kind(name, content):
    (problem,) = refusal(write(name, content))
    assert 'kinds={"": None}' in problem
    assert read(name, content, kinds={"": None}) == (["Why?"], [], [])
    assert read(name, content, kinds={"": "response"}) == (["Why?"], ["No.", "Yes."], [])


def test_the_empty_word_names_nothing_else():
    assert read("questions.txt", "Cards\nWhy?\nThe list", kinds={"": None})[0] == [
        "Why?",
        "The list",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.csv", "id,type,text\n1,question,Why?\n2,question,\n3,,\n4,response, "),
        ("deck.csv", "Questions,Qty,Responses,Qty\nWhy?,1,,5"),
        ("deck.json", '{"questions": ["Why?", "", null, {"text": " "}, {"id": "spare"}]}'),
    ],
)
def test_cards_left_empty_are_passed_over_with_one_warning(name, content):
    cards, (warning,) = warned(write(name, content))
    assert cards == (["Why?"], [], []) and warning.startswith(name)


def test_but_a_card_in_the_column_of_kinds_is_not():
    assert "'How?'" in refusal(write("deck.csv", "type,text\nquestion,Why?\nHow?,"))[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("questions.csv", "Text,Print run\nWhy?,3\nHow?,"),
        ("questions.csv", "Text,2024\nWhy?,3\nHow?,1"),
        ("deck.csv", "Type,,Text\nquestion,3,Why?\nquestion,1,How?"),
        ("questions.json", '[{"text": "Why?", "n": 3}, {"text": "How?"}]'),
    ],
)
def test_unread_small_numbers_are_offered_as_the_copies(name, content):
    _, (warning,) = warned(write(name, content))
    option = shlex.split(re.search(r"\((--columns .*)\)", warning)[1])
    assert main(["pack", "convert", name, "out.toml", *option]) == 0
    assert texts(packs.load("out.toml"))[0] == ["Why?"] * 3 + ["How?"]


@pytest.mark.parametrize(
    "content",
    [
        "Text,Card no.\nWhy?,1\nHow?,2\nWho?,3",
        "Text,n\nWhy?,0\nHow?,1\nWho?,2",
        "Text,n\n" + "".join(f"Why {n}?,{n}\n" for n in range(2, 9)),
        "Text,Set\nWhy?,0\nHow?,0",
        "Text,Year\nWhy?,2024",
        "Text,n\nWhy?,2\nHow?,Ana",
        "Text,Qty,n\nWhy?,1,2",
    ],
)
def test_other_unread_columns_are_not(content):
    _, (warning,) = warned(write("questions.csv", content))
    assert "--columns" not in warning


@pytest.mark.parametrize(
    ("header", "columns", "offered"), [("Text,Anzahl\n", {}, '"Anzahl"'), ("", {"text": 1}, "2")]
)
def test_a_short_run_of_numbers_may_be_copies_too(header, columns, offered):
    path = write("questions.csv", header + "Why?,2\nHow?,3\nWho?,4")
    _, (warning,) = warned(path, columns=columns)
    assert f'columns={{"count": {offered}}}' in warning


@pytest.mark.parametrize("paths", [["deck"], ["deck/a.csv", "deck/b.csv"], ["both.csv"]])
def test_a_clash_of_ids_is_settled_by_its_advice_and_none_follows(paths):
    write("deck/a.csv", "id,type,card\n1,question,Why?\n2,response,No.")
    write("deck/b.csv", "id,type,text\n1,question,Who?\n2,response,Me.")
    write("both.csv", "id,type,text\n1,question,Why?\n1,question,Who?")
    problems = packs.check(*paths).problems
    assert problems and all(problem.count("(--columns id=)") == 1 for problem in problems)
    report = packs.check(*paths, columns={"id": None})
    assert report.ok and "count" not in " ".join(report.warnings)


def test_loaded_packs_that_clash_name_the_option_too():
    first = packs.load(write("a.csv", "id,type,text\n1,question,Why?"))
    second = packs.load(write("b.csv", "id,type,text\n1,question,Who?"))
    with pytest.raises(PackError, match='"id": None'):
        first + second


def test_the_ids_of_a_native_file_cannot_be_left_unread():
    cards = '[{id = "1", text = "Why?"}, {id = "1", text = "Who?"}]'
    (problem,) = refusal(write("deck.toml", f'format = 1\ngame = "couple"\nquestions = {cards}'))
    assert "Who?" in problem and "--columns" not in problem


@pytest.mark.parametrize("name", ["deck.csv", "questions.csv"])
@pytest.mark.parametrize(
    "content",
    [
        "Question,Why?\n,Who?\nResponse,Me.\n,You.",
        "Type,Text\nQuestion,\n,Why?\n,Who?\nResponse,\n,Me.\n,You.",
    ],
)
def test_a_kind_may_be_written_once_for_its_group(name, content):
    assert '(--kinds "=above")' in str(packs.check(write(name, content)))
    assert main(["pack", "convert", name, "out.toml", "--kinds", "=above"]) == 0
    assert texts(packs.load("out.toml")) == (["Why?", "Who?"], ["Me.", "You."], [])


def test_the_kind_above_comes_from_the_same_file_and_is_only_for_empty_kinds():
    write("deck/a.csv", "Type,Text\nQuestion,Why?")
    write("deck/b.csv", "Type,Text\n,No.")
    (problem,) = refusal("deck", kinds={"": "above"})
    assert problem.startswith("deck/b.csv:2:") and "--kinds" not in problem
    assert "'above'" in refusal("deck", kinds={"ditto": "above"})[0]


@pytest.mark.parametrize(
    "title", ["Question deck,v2", "Question deck,", "Questions,2024", "Deck,Ours", "Cards,v2"]
)
def test_a_familiar_word_does_not_make_a_title_the_header(title):
    content = f"{title}\nOpeners,Endings\nWhy?,No.\nHow?,Yes."
    assert '"Openers=KIND"' in refusal(write("deck.csv", content))[0]
    kinds = {"Openers": "question"}
    assert '"Endings=KIND"' in refusal("deck.csv", kinds=kinds)[0]
    kinds["Endings"] = "response"
    assert read("deck.csv", content, kinds=kinds) == (["Why?", "How?"], ["No.", "Yes."], [])


def test_nor_does_a_short_first_card_become_the_header():
    assert read("deck.csv", "Question,My notes\nSoup,fun\nWhy?,dull")[0] == ["Soup", "Why?"]
    assert "Answer=" in refusal(write("deck.csv", "Question,Answer\nSoup,Geese\nWhy?,No."))[0]


@pytest.mark.parametrize("title", ["Ours,v2", "Ours,v2\n", "Ours\nby Ana,2024", "Ours!,by Ana"])
@pytest.mark.parametrize("cards", ["Why?,No.\nHow?,Yes.", "Soup,Geese\nHats,Ducks"])
def test_the_headings_below_a_title_are_shown(title, cards):
    (problem,) = refusal(write("deck.csv", f"{title}\nOpeners,Endings\n{cards}"))
    assert "'Openers', 'Endings'" in problem


def test_lines_that_all_start_with_a_word_are_asked_what_it_means():
    assert pasted(write("deck.txt", "Q: Why?\nQ: How?")) == [(["Why?", "How?"], [], [])]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("deck.sql", "INSERT INTO cards VALUES ('Why?');", ".csv"),
        ("deck.json5", "{questions: ['Why?']}", "plain JSON"),
        ("deck.json", "{questions: ['Why?']}", "plain JSON"),
        ("deck.json", '// Ours\n{"questions": ["Why?",]}', "plain JSON"),
    ],
)
def test_other_formats_are_told_what_to_export(name, content, words):
    (problem,) = refusal(write(name, content))
    assert "export" in problem and words in problem and "--" not in problem


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("questions.csv", "Image,Cast\na.png,Ana"),
        ("questions.json", '[{"image": "a.png", "cast": [{"who": "Ana"}]}]'),
    ],
)
def test_pictures_with_other_details_may_have_no_text(name, content):
    assert pasted(write(name, content))[-1] == (["a.png"], [], [])


def test_a_second_tables_heading_may_be_a_question():
    content = "Question,Qty\nWhy?,1\nAnd then?,Qty\nNo.,1"
    assert 'kinds={"And then?"' in refusal(write("deck.csv", content))[0]
    assert read("deck.csv", content, kinds={"And then?": "response"}) == (["Why?"], ["No."], [])


def test_a_problem_knows_whether_it_offers_an_option_whatever_the_cards_say():
    def problems(content):
        with pytest.raises(PackError) as caught:
            packs.load(write("deck.csv", content))
        return pickle.loads(pickle.dumps(caught.value)).problems

    assert offers_option(problems("Type,Text\nvraag,Why?\nvraag,How?"))
    assert offers_option(problems("id,Type,Text\n1,question,Why?\n1,question,How?"))
    assert not offers_option(problems("Type,Text,Qty\nquestion,Why?,(--kind x)"))
