import pytest

from cardcomic import couple, koop, packs
from tests.packs.files import read, refusal, texts, warned, write


@pytest.mark.parametrize(
    "content",
    [
        '{"Questions": ["Why?"], "responses": ["No.", "No."]}',
        '{"question_cards": [{"Text": "Why?"}], "responseCards": [{"text": "No.", "qty": "2"}]}',
        '[{"type": "Question", "text": "Why?"}, {"kind": "response", "text": "No.", "count": 2.0}]',
        '{"version": 3, "cards": [{"question": "Why?"}, {"response": "No.", "count": 2}]}',
        '{"decks": [{"name": "Questions", "cards": ["Why?"]}, {"responses": ["No.", "No."]}]}',
        '{"$schema": "x", "format": 1, "questions": ["Why?"], "responses": ["No.", "No."]}',
    ],
)
@pytest.mark.parametrize("name", ["deck.json", "deck.txt"])
def test_lists_in_json(name, content):
    assert read(name, content) == (["Why?"], ["No.", "No."], [])


def test_a_bare_list_takes_its_kind_from_its_name_or_the_option():
    assert read("questions.json", '["Why?", 42]') == (["Why?", "42"], [], [])
    assert read("deck.json", '["No."]', kind="response") == ([], ["No."], [])


def test_own_words_for_keys():
    content = '{"name": "Onze", "vragen": [{"zin": "Waarom?"}], "klad": ["Nee"]}'
    options = {"kinds": {"vragen": "question", "klad": None}, "columns": {"text": "zin"}}
    assert read("deck.json", content, **options) == (["Waarom?"], [], [])
    assert packs.load("deck.json", **options).name == "Onze"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("d.json", '["Why?"]', "nothing says what kind"),
        (
            "d.json",
            '{"questions": ["Why?"], "answers": ["No."]}',
            'kinds={"answers"',
        ),
        ("d.json", '{"questions": ["Why?"], "questions": []}', "written twice"),
        ("d.json", '{"questions": ["Why?", true]}', "questions[1]: text: must be text"),
        ("d.json", '{"questions": [{"zin": "Why?"}]}', 'columns={"text": "zin"}'),
        ("d.json", '{"questions": ["\\ud800"]}', "must be text"),
        ("d.json", '{\n"questions": ["Why?",]}', "d.json:2: not valid JSON"),
        ("d.json", "[" * 100_000, "nested too deeply"),
        ("d.json", "7", "must hold lists of cards"),
        ("d.json", " ", "is empty"),
        ("d.toml", 'name = "x"\nquestions = [Why?]', "d.toml:2: not valid TOML"),
        ("d.toml", "a." * 50_000 + "a = 1", "nested too deeply"),
        ("d.toml", 'format = 2\nquestions = ["Why?"]', "this release reads format 1"),
        (
            "d.toml",
            'format = 1\nquestions = [{ text = "a", cuont = 2 }]',
            "questions[0].cuont: unk",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_bad_documents(name, content, words):
    assert words in refusal(write(name, content))[0]


def test_a_card_with_many_full_stops_is_no_dotted_key():
    text = "Well, " + "No. " * 60 + "No"
    assert read("d.toml", f'responses = ["{text}"]')[1] == [text]


def test_load_tells_the_games_apart_and_the_others_insist():
    comic, box = write("a.toml", packs.template("couple")), write("b.toml", packs.template("koop"))
    assert isinstance(packs.load(comic), couple.Pack) and isinstance(packs.load(box), koop.Pack)
    assert packs.load(box) == packs.load_koop(box)
    with pytest.raises(ValueError, match="this is a KÖ-ØP pack"):
        packs.load_couple(box)
    with pytest.raises(ValueError, match="game: must be 'koop'"):
        packs.load_koop(comic)
    with pytest.raises(ValueError, match=r"is a \.toml or \.json file"):
        packs.load_koop(write("c.csv", "kind,text"))


@pytest.mark.parametrize("path", ["nowhere.csv", "nowhere.toml", "", "a\0b", "x" * 5000])
def test_a_path_that_cannot_be_read_is_a_pack_error(path):
    (problem,) = refusal(path)
    assert "cannot be read" in problem or "is not the name of a file" in problem


def test_a_list_of_packs_gives_their_cards_and_not_their_names():
    content = """[
        {"name": "Kitchen", "image": "box.png", "black": [{"text": "Why?"}], "white": ["No."]},
        {"name": "Garden", "black": [], "white": ["Yes."]}
    ]"""
    assert not any("--columns" in problem for problem in refusal(write("deck.json", content)))
    kinds = {"black": "question", "white": "response"}
    assert read("deck.json", content, kinds=kinds) == (["Why?"], ["No.", "Yes."], [])
    assert read("deck.json", content, kind="response")[1] == ["Why?", "No.", "Yes."]


def test_a_list_of_labels_does_not_make_a_card_a_pack():
    path = write("questions.json", '[{"zin": "Why?", "labels": ["food", "in laws"]}]')
    assert 'columns={"text": "zin"}' in refusal(path)[0]


def test_cards_may_stand_under_their_ids():
    content = '{"a1": {"text": "Why?"}, "a2": {"text": "No.", "type": "response"}}'
    assert read("questions.json", content) == (["Why?"], ["No."], [])


def test_a_name_beside_lists_is_not_offered_as_the_text():
    path = write("deck.json", '[{"name": "Kitchen", "openers": ["Flour"]}]')
    (problem,) = refusal(path)
    assert 'kinds={"openers"' in problem and "text=name" not in problem
    assert texts(packs.load(path, kinds={"openers": "question"})) == (["Flour"], [], [])


def test_the_numbers_by_which_packs_list_their_cards_are_no_cards():
    content = '{"responses": ["No.", "Yes."], "packs": [{"name": "A", "responses": [0, 1]}]}'
    cards, (warning,) = warned(write("deck.json", content))
    assert cards == ([], ["No.", "Yes."], []) and "packs[0].responses" in warning


@pytest.mark.parametrize(
    "content",
    [
        '{"1": ["Why the ladder?", 1], "2": ["Soup", 2]}',
        '{"1": [1, "Why the ladder?"], "2": [2.5, "Soup", true]}',
        '{"q1": ["Why the ladder?", "1"], "q2": ["Soup", "2"]}',
        '{"1": ["Why the ladder?", 1, "base"], "2": "Soup"}',
        '{"ladder": ["Why the ladder?", 1], "soup": ["Soup", 1]}',
        '{"name": "Ours", "questions": {"1": ["Why the ladder?", 1], "2": ["Soup", 1]}}',
    ],
)
@pytest.mark.parametrize(("name", "kind"), [("deck.json", "question"), ("questions.json", None)])
def test_the_details_beside_a_text_are_no_cards(content, name, kind):
    cards, (warning,) = warned(write(name, content), kind=kind)
    assert cards == (["Why the ladder?", "Soup"], [], []) and "count" in warning


@pytest.mark.parametrize(
    "content",
    [
        '{"1": ["Why?", "How?", 1]}',
        '{"1": ["Why?", "The very first set", "1"]}',
        '{"1": ["Soup", "base"], "2": ["Why?", "base"]}',
    ],
)
def test_two_texts_among_the_details_under_an_id_are_refused(content):
    (problem,) = refusal(write("d.json", content), kind="question")
    assert problem.startswith("d.json: '1':")


def test_numbered_sets_of_cards_are_no_cards_with_details():
    content = '{"1": ["Why?", "How?"], "2": ["Who?"]}'
    assert read("d.json", content, kind="question")[0] == ["Why?", "How?", "Who?"]


def test_other_keys_may_stand_beside_the_ids():
    cards, (warning,) = warned(write("responses.json", '{"1": "No.", "2": "Soup", "lang": "en"}'))
    assert cards[1] == ["No.", "Soup"] and "'lang'" in warning


def test_a_number_among_texts_is_warned_of():
    cards, (warning,) = warned(write("d.json", '{"questions": ["Why?", 1, "How?", 2]}'))
    assert cards[0] == ["Why?", "1", "How?", "2"] and warning.startswith("d.json: questions[1]:")


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("json", '{"1": "It was free.", "2": "I panicked."}'),
        ("json", '{"name": "Ours", "r-1": "It was free.", "r-2": {"text": "I panicked."}}'),
        ("json", '{"cards": {"1": "It was free.", "2": "I panicked.", "3": null}}'),
        ("json", '{"free": "It was free.", "panic": "I panicked."}'),
        ("toml", '1 = "It was free."\n2 = "I panicked."'),
    ],
)
def test_texts_may_stand_under_their_ids(suffix, content):
    cards = ([], ["It was free.", "I panicked."], [])
    assert warned(write(f"deck.{suffix}", content), kind="response") == (cards, [])
    assert read(f"responses.{suffix}", content) == cards
    assert "--kind KIND" in refusal(f"deck.{suffix}")[-1]


def test_texts_that_may_be_no_cards_are_told_to_go_in_a_list():
    assert "in a list" in refusal(write("responses.json", '{"a": "Soup", "b": "Geese"}'))[-1]
