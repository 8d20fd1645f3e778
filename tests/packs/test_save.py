import errno
import os
from itertools import count
from pathlib import Path

import pytest
from attrs import evolve

from cardcomic import PackError, couple, dumps, koop, loads, packs
from tests.packs.files import link, write

PICTURED = couple.Pack([couple.Card("q", image="art/a.png")])


@pytest.mark.parametrize("name", ["pack.toml", "new/folder/pack.JSON"])
@pytest.mark.parametrize(
    "pack", [couple.Pack.starter(), koop.Pack.starter(), couple.Pack(), koop.Pack()], ids=repr
)
def test_a_saved_pack_loads_as_an_equal_one(pack, name):
    packs.save(pack, name)
    assert packs.load(name) == pack


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_copies_are_written_once_with_their_count(game):
    pack = packs.load(write("template.toml", packs.template(game)))
    packs.save(pack, "pack.toml")
    assert Path("pack.toml").read_text(encoding="utf-8").count("count = 2") == 1
    assert packs.load("pack.toml") == pack


def test_more_copies_than_a_count_can_say():
    pack = couple.Pack.from_data({"questions": [{"text": "Why?", "count": 501}] * 2})
    packs.save(pack, "pack.json")
    assert packs.load("pack.json") == pack


def test_nothing_is_overwritten_unasked():
    path = write("pack.toml", "mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        packs.save(PICTURED, path)
    assert path.read_text() == "mine"
    packs.save(PICTURED, path, overwrite=True)
    assert packs.load(path) == PICTURED and os.listdir() == ["pack.toml"]


def test_a_folder_is_never_replaced():
    write("pack.toml/a.png")
    with pytest.raises(FileExistsError, match="not an ordinary file"):
        packs.save(PICTURED, "pack.toml", overwrite=True)


def test_another_suffix_is_refused():
    with pytest.raises(PackError, match=r"\.toml or \.json"):
        packs.save(PICTURED, "pack.csv")


@pytest.mark.parametrize("fails_at", [1, 2])
def test_a_full_disk_leaves_nothing_in_the_way_of_a_second_try(fails_at, monkeypatch):
    write("deck/art/a.png", b"picture")
    writes = count(1)

    def fsync(_):
        if next(writes) == fails_at:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match=r"a\.png" if fails_at == 1 else r"pack\.toml"):
        packs.save(PICTURED, "other/pack.toml", folder="deck")
    left = [path.name for path in Path("other").rglob("*") if path.is_file()]
    assert left == ["a.png"] * (fails_at - 1)
    packs.save(PICTURED, "other/pack.toml", folder="deck")
    assert packs.check("other/pack.toml").ok


def test_a_file_in_the_place_of_its_folder():
    write("deck", "mine")
    with pytest.raises(OSError, match=r"pack\.toml"):
        packs.save(PICTURED, "deck/pack.toml")


@pytest.mark.parametrize(
    ("path", "image", "pictures"),
    [
        ("deck/pack.toml", "art/a.png", 1),
        ("pack.toml", "deck/art/a.png", 1),
        ("other/pack.toml", "art/a.png", 2),
        ("deck/inner/pack.toml", "art/a.png", 2),
    ],
)
def test_images_resolve_wherever_the_pack_is_written(path, image, pictures):
    write("deck/art/a.png", b"picture")
    packs.save(PICTURED, path, folder="deck")
    assert packs.load_couple(path).questions == (couple.Card("q", image=image),)
    assert (Path(path).parent / image).read_bytes() == b"picture"
    assert len(list(Path().rglob("*.png"))) == pictures


def test_another_image_in_the_way_stops_everything_but_the_same_one_does_not():
    write("deck/art/a.png", b"picture")
    there = write("other/art/a.png", b"another")
    with pytest.raises(FileExistsError, match=r"a\.png"):
        packs.save(PICTURED, "other/pack.toml", folder="deck")
    assert there.read_bytes() == b"another" and not os.path.exists("other/pack.toml")
    there.write_bytes(b"picture")
    packs.save(PICTURED, "other/pack.toml", folder="deck")
    assert packs.load("other/pack.toml") == PICTURED


@pytest.mark.parametrize("side", ["deck", "other"])
def test_no_image_is_copied_through_a_link_that_leads_outside(side):
    write("private/a.png", b"private")
    write({"deck": "other/x.png", "other": "deck/art/a.png"}[side])
    os.mkdir(side)
    link(f"{side}/art", "private")
    with pytest.raises(PackError, match="leads outside"):
        packs.save(PICTURED, "other/pack.toml", folder="deck", overwrite=True)
    assert Path("private/a.png").read_bytes() == b"private"


@pytest.mark.parametrize("pack", [couple.Pack.starter(), koop.Pack.shipped("hard")], ids=repr)
def test_a_changed_copy_of_a_shipped_pack_is_not_reported_under_its_id(pack):
    deck = "responses" if isinstance(pack, couple.Pack) else "needs"
    changed = evolve(pack, **{deck: getattr(pack, deck)[1:]})
    packs.save(changed, "changed.toml")
    loaded = packs.load("changed.toml")
    assert loaded == evolve(changed, id=f"{pack.id}-changed")
    packs.save(loaded, "again.toml")
    assert packs.load("again.toml") == loaded
    # A view that was stored before the id was marked still finds its pack.
    view = (couple if deck == "responses" else koop).new_game(["A", "B"], pack=changed).view(0)
    assert loads(dumps(view), packs=[loaded]).pack == loaded


def test_nor_is_one_that_comes_from_no_file():
    small = evolve(couple.Pack.starter(), questions=())
    assert packs.check(small).warnings[0].startswith("couple-starter-1-changed:")
