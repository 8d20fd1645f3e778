import struct
import sys
from base64 import b64encode

import pytest

from cardcomic import CardcomicError, couple, koop, render
from cardcomic.render import _png
from tests.render import scenes

resvg = pytest.importorskip("resvg_py", reason="needs the png extra")

RED = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9" fill="red"/></svg>'


def comic(text, image=None):
    card = couple.Card("c", text, image)
    return couple.Comic(1, 0, card, card, (card,), card, 1, None, True)


def size(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def test_it_is_the_svg_at_a_scale():
    view = koop.new_game(2, seed=1).view(0)
    height = int(scenes.parsed(render.svg(view, narrow=True)).get("height"))
    assert size(render.png(view, narrow=True)) == (720, 2 * height)
    assert size(render.png(view, narrow=True, scale=1)) == (360, height)
    assert render.png(view, scale=0.5, locale="de") != render.png(view, scale=0.5)


@pytest.mark.parametrize("scale", [0, 9, True, "2", float("nan")])
def test_what_is_no_scale_is_refused(scale):
    with pytest.raises(CardcomicError, match=r"^scale "):
        render.png(comic("Hi"), scale=scale)


def drawn(text, image=None, **options):
    return render.png(comic(text, image), scale=0.5, **options)


@pytest.mark.parametrize(
    ("one", "other"), [("🥑", "🍕"), ("🇸🇪", "🇳🇴"), ("👍🏽", "👍🏿"), ("雨", "雪")]
)
def test_emoji_and_cjk_are_drawn_among_other_words(one, other):
    # A letter that is lost leaves the same box, or gap, as any other.
    if drawn(one) == drawn(other):
        pytest.skip("needs fonts for emoji and CJK")
    assert drawn(f"Hi {one} & 👩‍❤️‍👩 です") != drawn(f"Hi {other} & 👩‍❤️‍👩 です")


@pytest.mark.parametrize("text", scenes.AWKWARD, ids=range(7))
def test_awkward_text_is_drawn(text):
    assert drawn(text, names=[text[:70], "Bo"]) != drawn(".", names=[text[:70], "Bo"])


def test_images_come_from_the_folder_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.svg").write_text(RED, encoding="utf-8")
    words = drawn("Words")
    assert drawn("Words", "a.svg", folder=tmp_path) != words
    assert drawn("Words", "a.svg") == words
    assert drawn("Words", "gone.png", folder=tmp_path) == words


def test_an_image_cannot_bring_in_another_file(tmp_path):
    private = resvg.svg_to_bytes(svg_string=RED)
    (tmp_path / "private.png").write_bytes(private)
    (pack := tmp_path / "pack").mkdir()

    def linking(href):
        image = f'<image href="{href}" width="9" height="9"/>'
        (pack / "a.svg").write_text(RED.replace('<circle r="9" fill="red"/>', image), "utf-8")
        return drawn("Words", "a.svg", folder=pack)

    assert linking(f"data:image/png;base64,{b64encode(private).decode()}") != linking("gone.png")
    assert linking(tmp_path / "private.png") == linking("gone.png")


def test_without_the_extra_or_a_font_the_error_says_what_to_install(monkeypatch):
    raster = resvg.svg_to_bytes
    _png._check_fonts.cache_clear()
    monkeypatch.setattr(resvg, "svg_to_bytes", lambda **kw: raster(**kw, skip_system_fonts=True))
    with pytest.raises(CardcomicError, match="font"):
        drawn("Hi")
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"cardcomic\[png\]"):
        drawn("Hi")


@pytest.mark.parametrize("text", ["a\n" * 999 + "a", "\x1b" * 2000], ids=["lines", "escapes"])
def test_the_picture_is_bounded_whatever_is_on_the_cards(monkeypatch, text):
    monkeypatch.setattr(_png, "_MOST_PIXELS", 100_000)
    view = couple.new_game(2, seed=1, pack=scenes.comic_pack(text)).view(0)
    width, height = size(render.png(view, scale=4, narrow=True))
    assert 80_000 < width * height < 110_000


def test_a_card_of_very_many_lines_runs_them_together():
    drawn = scenes.parsed(render.svg(comic("x\n" * 999 + "x")))
    assert int(drawn.get("height")) < 2500
    assert ["".join(text.itertext()).count("x") for text in drawn.iter("text")] == [1000] * 3
