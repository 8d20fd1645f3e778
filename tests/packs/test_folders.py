import pytest
from attrs import evolve

from cardcomic import packs
from tests.packs.files import link, refusal, texts, warned, write


def test_files_of_any_format_and_encoding_add_up_and_litter_is_passed_over():
    write("deck/Questions.txt", "Why?".encode("utf-16"))
    write("deck/more.csv", "kind,text\nquestion,Où?".encode("cp1252"))
    write("deck/responses/2024.json", '["No."]')
    write("deck/compromises.txt", "")
    for litter in [".DS_Store", "Thumbs.db", "~$questions.xlsx", "README.txt", "__MACOSX/q.txt"]:
        write(f"deck/{litter}", b"\xff\x00 junk")
    assert texts(packs.load("deck")) == (["Où?", "Why?"], ["No."], [])


def test_an_encoding_leaves_the_utf_8_files_of_a_folder_alone():
    write("deck/questions.txt", "Où?".encode("cp850"))
    write("deck/responses.txt", "Là.")
    assert texts(packs.load("deck", encoding="cp850")) == (["Où?"], ["Là."], [])


def test_images_are_cards_in_the_order_that_people_count():
    for name in [
        "Questions/10.png",
        "Questions/2.JPG",
        "Questions/a response.png",
        "response_1.png",
    ]:
        write(f"deck/{name}")
    questions = ["Questions/2.JPG", "Questions/10.png", "Questions/a response.png"]
    assert texts(packs.load("deck")) == (questions, ["response_1.png"], [])


def test_an_image_that_a_card_shows_is_no_second_card():
    write("deck/questions/a.png")
    write("deck/lists/cards.csv", "kind,text,image\nquestion,Why?,../questions/a.png")
    (card,) = packs.load_couple("deck").questions
    assert (card.text, card.image) == ("Why?", "questions/a.png")


def test_the_problems_of_all_files_come_together():
    write("deck/a.txt", "Why?")
    write("deck/b.json", "{")
    write("deck/questions.docx", "Why?")
    write("deck/scans/1.png")
    places = [problem.split(": ")[0] for problem in refusal("deck")]
    assert places == ["deck/a.txt:1", "deck/b.json:1", "deck/questions.docx", "deck/scans"]


def test_a_folder_may_be_named_or_left_out_by_kinds():
    write("deck/scans/1.png")
    write("deck/old/questions.txt", "Why?")
    pack = packs.load("deck", kinds={"scans": "response", "old": None})
    assert texts(pack) == ([], ["scans/1.png"], [])


@pytest.mark.parametrize(
    "image",
    [
        "../a.png",
        "art/../../a.png",
        "..\\a.png",
        "/a.png",
        "C:\\a.png",
        "https://example.com/a.png",
    ],
)
@pytest.mark.parametrize("path", ["deck", "deck/cards.csv"])
def test_an_image_path_cannot_leave_the_folder(path, image):
    write("deck/cards.csv", f"kind,image\nquestion,{image}")
    (problem,) = refusal(path)
    assert problem.startswith("deck/cards.csv:2: image: must be a path inside")


@pytest.mark.parametrize("image", ["a.png", "art/a.png"])
def test_nor_can_a_link(image):
    write("private/a.png")
    write("deck/cards.toml", f'format = 1\nquestions = [{{ image = "{image}" }}]')
    link("deck/a.png", "private/a.png")
    link("deck/art", "private")
    assert "leads outside" in refusal("deck/cards.toml")[0]


def test_a_linked_card_file_outside_is_not_read():
    write("private.txt", "Secret.")
    write("deck/responses.txt", "No.")
    link("deck/questions.txt", "private.txt")
    assert refusal("deck") == ["deck/questions.txt: is a link that leads outside the pack's folder"]


def test_links_inside_are_fine_and_a_loop_ends():
    write("deck/questions/a.png")
    link("deck/questions/b.png", "deck/questions/a.png")
    link("deck/questions/again", "deck")
    assert texts(packs.load("deck"))[0] == ["questions/a.png", "questions/b.png"]


@pytest.mark.parametrize("name", ["questions/a.HEIC", "questions/a.tif", "a.heic"])
def test_a_photo_in_another_format_is_to_be_saved_as_png(name):
    write(f"deck/{name}")
    assert refusal("deck")[-1].startswith(f"deck/{name}: is an image in a format that is not read")


def test_images_that_are_passed_over_are_named():
    write("deck/questions.txt", "Why?")
    write("deck/logo.png")
    assert packs.check("deck").warnings[0].endswith("are not read: logo.png")


def test_a_converted_copy_beside_its_source_adds_nothing():
    path = write("deck/cards.csv", "kind,text,qty\nquestion,Why?,3\nresponse,No.")
    packs.save(evolve(packs.load(path), name="Ours"), "deck/cards.toml")
    cards, (warning,) = warned("deck")
    assert cards == (["Why?"] * 3, ["No."], []) and "4 cards" in warning
    assert packs.load("deck").name == "Ours"


def test_one_id_for_different_cards_shows_both_with_their_places():
    write("deck/a.csv", "id,kind,text\n1,question,Why?\n2,response,No.")
    write("deck/b.csv", "id,kind,text\n2,response,No.\n1,question,How?")
    (problem,) = refusal("deck")
    assert all(part in problem for part in ("a.csv:2", "b.csv:3", "Why?", "How?"))


def test_a_text_in_two_files_without_ids_is_two_copies():
    write("deck/questions 1.txt", "Why?")
    write("deck/questions 2.txt", "Why?")
    assert texts(packs.load("deck"))[0] == ["Why?", "Why?"]


def test_a_heading_in_columns_holds_only_for_the_files_that_have_it():
    write("deck/a.csv", "kind,zin\nquestion,Why?")
    write("deck/b.csv", "kind,text\nquestion,How?")
    write("deck/c.json", '{"responses": [{"text": "No."}, {"zin": "Yes."}]}')
    write("deck/compromises.txt", "Soup,then geese")
    pack = packs.load("deck", columns={"text": "zin"})
    assert texts(pack) == (["Why?", "How?"], ["No.", "Yes."], ["Soup,then geese"])
    assert "'Qty'" in refusal("deck", columns={"text": "zin", "count": "Qty"})[0]


@pytest.mark.parametrize(
    "name", ["a.AAE", "a.MOV", "a.mp4", "a.xmp", "a.JPG.json", "a.JPG.supplemental-metadata.json"]
)
def test_what_a_phone_exports_beside_a_photo_is_passed_over(name):
    write("deck/questions/a.JPG")
    write(f"deck/questions/{name}", '{"title": "a.JPG", "people": ["Ana"]}')
    cards, (warning,) = warned("deck")
    assert cards == (["questions/a.JPG"], [], []) and name in warning
