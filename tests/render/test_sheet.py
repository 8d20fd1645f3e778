import re
from collections import Counter
from html.parser import HTMLParser

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic._words import ENGLISH
from cardcomic.koop._internal import effects_words
from tests.render import scenes


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.texts = Counter(), [], [], []
        self.feed(html)
        self.words = "".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name == "href"]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.texts.append(data)


def test_every_comic_card_is_printed_nine_to_a_page():
    pack = couple.Pack.starter()
    document = Document(render.sheet(pack))
    for card in pack.questions + pack.responses + pack.compromises:
        assert card.id in document.texts
        # Once as its title, once lettered.
        assert document.words.count(card.text) == 2
    assert document.tags["section"] == 7 + 16 + 21
    assert set(document.links) == {f"#{id}" for id in document.ids}


def test_every_koop_component_is_printed():
    pack = koop.Pack.starter()
    document = Document(render.sheet(pack))
    texts = Counter(document.texts)
    assert all(texts[card.id] == 1 for card in pack.pages + pack.needs + pack.hardships)
    assert [texts[f"X{n}"] for n in (1, 2, 3)] == [8, 10, 2]
    assert (texts["Compromise"], texts["Bag"]) == (2, 3)
    assert texts["X1; peg east; socket north-east; Physical Touch"] == 1
    for card in pack.pages + pack.hardships:
        assert effects_words(card, ENGLISH) in document.words


def test_the_pairing_decides_how_to_cut():
    pack = koop.Pack.starter()
    advice = ENGLISH.say("sheet.shuffle")
    assert advice in render.sheet(pack)
    assert advice not in render.sheet(evolve(pack, pairing="fixed"))


def test_keys_that_effects_add_are_printed_too():
    gift = koop.Hardship("h", "Spares", effects=[koop.Effect(koop.EffectKind.KEYS, 2)])
    assert Document(render.sheet(koop.Pack(hardships=[gift]))).texts.count("Compromise") == 4


@pytest.mark.parametrize("make", [scenes.comic_pack, scenes.furniture_pack])
def test_markup_stays_text(make):
    document = Document(render.sheet(make(f"</title></style>{scenes.AWKWARD[0]}\x1b")))
    assert not document.tags["script"]
    assert f"{scenes.AWKWARD[0]}\\x1b" in document.words


def test_typed_line_breaks_are_printed():
    texts = Document(render.sheet(scenes.comic_pack("Roses.\nViolets."))).texts
    assert texts.count("Violets.") == 90


def test_a_long_card_takes_the_room_of_the_couple():
    text = "word " * 78 + "end"
    sizes = re.findall(r'font-size="([\d.]+)"[^>]*><tspan', render.sheet(scenes.comic_pack(text)))
    assert len(sizes) == 90
    assert min(map(float, sizes)) >= 12


def test_a_sheet_names_its_language():
    assert '<html lang="de">' in render.sheet(koop.Pack.starter(), locale="de")


def test_what_is_no_pack_is_refused():
    with pytest.raises(CardcomicError, match="not str"):
        render.sheet("cards.toml")
