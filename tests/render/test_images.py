import re
import struct
import sys
import zlib
from base64 import b64decode
from io import BytesIO

import pytest

from cardcomic import couple, render
from cardcomic.render import _images
from tests.render import scenes

Image = pytest.importorskip("PIL.Image", reason="needs the png extra")

RED, BLUE = (255, 0, 0), (0, 0, 255)


def photo(size=(60, 40)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def printed(folder, data, name="a.png"):
    (folder / name).write_bytes(data)
    return render.sheet(scenes.comic_pack("", name), folder=folder)


def embedded(sheet):
    (data,) = re.findall(r'href="data:image/\w+;base64,([^"]+)"', sheet)
    return Image.open(BytesIO(b64decode(data)))


def colour(image, across, down):
    pixel = image.convert("RGB").getpixel((int(across * image.width), int(down * image.height)))
    return tuple(round(value / 255) * 255 for value in pixel)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "red_at"), [(1, (0.1, 0.5)), (3, (0.9, 0.5)), (6, (0.6, 0.1)), (8, (0.6, 0.9))]
)
def test_a_photo_is_upright_and_tells_nothing_of_its_camera(tmp_path, kind, orientation, red_at):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = orientation, "Ana"
    image = embedded(printed(tmp_path, saved(photo(), kind, exif=exif)))
    assert colour(image, *red_at) == RED
    assert colour(image, 1 - red_at[0], 1 - red_at[1]) == BLUE
    assert not image.getexif()


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("GIF", "P"),
        ("BMP", "RGB"),
        ("PNG", "RGBA"),
        ("TIFF", "CMYK"),
    ],
)
@pytest.mark.parametrize("name", ["a.png", "a"])
def test_an_image_is_read_by_its_content(tmp_path, kind, mode, name):
    image = embedded(printed(tmp_path, saved(photo().convert(mode), kind), name))
    assert (image.mode, colour(image, 0.1, 0.5), colour(image, 0.9, 0.5)) == ("RGB", RED, BLUE)


def test_transparency_and_16_bit_greys_are_kept(tmp_path):
    clear = Image.new("RGBA", (9, 9), (*RED, 0))
    assert embedded(printed(tmp_path, saved(clear, "PNG"))).getpixel((4, 4))[3] == 0
    grey = Image.new("I;16", (9, 9), 100 * 256)
    assert embedded(printed(tmp_path, saved(grey, "PNG"))).getpixel((4, 4)) == (100, 100, 100)


def test_a_phone_photo_is_embedded_once_at_its_printed_size(tmp_path):
    noise = Image.effect_noise((500, 375), 40).resize((4000, 3000))
    sheet = printed(tmp_path, data := saved(noise, "JPEG", quality=95))
    assert embedded(sheet).size == (900, 675)
    assert len(sheet) < len(data) / 4


def test_without_a_folder_an_image_is_a_link():
    assert 'href="a%20b.png"' in render.sheet(scenes.comic_pack("", "a b.png"))


def huge_png():
    """A small file whose header claims 9,000 by 9,000 pixels."""
    data = saved(photo(), "PNG")
    header = b"IHDR" + struct.pack(">II", 9000, 9000) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


UNREADABLE = {
    "notes": ("format", lambda: b"notes"),
    "empty": ("format", bytes),
    "cut svg": ("format", lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><circle'),
    "cut png": ("damaged", lambda: saved(Image.effect_noise((99, 99), 40), "PNG")[:999]),
    "cut jpeg": ("damaged", lambda: saved(Image.effect_noise((99, 99), 40), "JPEG")[:999]),
    "huge": ("pixels", huge_png),
    "heavy": ("large", lambda: bytes(2001)),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_image_is_listed_with_its_cause(tmp_path, monkeypatch, said, case):
    monkeypatch.setattr(_images, "MOST_IMAGE_BYTES", 2000)
    cause, data = UNREADABLE[case]
    sheet = printed(tmp_path, data())
    assert [key for key in said if key.startswith("sheet.image.")] == [f"sheet.image.{cause}"]
    assert "a.png" in sheet and "<image" not in sheet


def test_a_missing_image_or_one_outside_the_folder_is_listed(tmp_path, said):
    (folder := tmp_path / "pack").mkdir()
    render.sheet(scenes.comic_pack("", "a.png"), folder=folder)
    assert "sheet.image.missing" in said
    photo().save(tmp_path / "private.png")
    try:
        (folder / "a.png").symlink_to(tmp_path / "private.png")
    except OSError:
        pytest.skip("needs the right to make links")
    assert "<image" not in render.sheet(scenes.comic_pack("", "a.png"), folder=folder)
    assert "sheet.image.outside" in said


def test_a_png_draws_the_image_or_else_the_words(tmp_path):
    pytest.importorskip("resvg_py")

    def drawn(data, image="a.png"):
        (tmp_path / "a.png").write_bytes(data)
        card = couple.Card("c", "Words", image)
        comic = couple.Comic(1, 0, card, card, (card,), card, 1, None, True)
        return render.png(comic, scale=0.5, folder=tmp_path)

    picture = Image.open(BytesIO(drawn(saved(photo().convert("CMYK"), "JPEG"))))
    assert (colour(picture, 0.1, 0.45), colour(picture, 0.25, 0.45)) == (RED, BLUE)
    assert drawn(UNREADABLE["cut jpeg"][1]()) == drawn(b"", image=None)


def test_without_pillow_the_error_names_the_extra(tmp_path, monkeypatch):
    data = saved(photo(), "PNG")
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match=r"cardcomic\[png\]"):
        printed(tmp_path, data)
