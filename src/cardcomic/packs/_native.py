"""The native format: writing a pack in it, and its schemas and templates."""

import filecmp
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal

from attrs import evolve

from cardcomic import _files, couple, koop
from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_COPIES, refuse
from cardcomic.core._saving import too_large_to_save
from cardcomic.couple._internal import KINDS
from cardcomic.koop import EffectKind, HintKind
from cardcomic.koop._internal import EFFECTS
from cardcomic.packs._files import DOCUMENTS, FilePath, checked_path, escapes, leads_outside
from cardcomic.packs._words import composed

# Their entries are too long for a line each.
_AS_TABLES: Final = ("pages", "needs", "hardships")


def save(
    pack: couple.Pack | koop.Pack,
    path: FilePath,
    *,
    folder: FilePath | None = None,
    overwrite: bool = False,
) -> None:
    """Writes a pack in the native format, with every card's id.

    Args:
        pack: The cards of either game.
        path: A name that ends in `.toml` or `.json`. Missing folders are made.
        folder: What the pack's image paths start from. If it lies inside the new file's folder,
            the paths are rewritten; otherwise the images are copied beside the new file.
            Without it, the paths are written as they are.
        overwrite: Whether files that exist may be replaced.

    Raises:
        FileExistsError: If a file is in the way. Nothing has been written then.
        PackError: For another suffix, an image that leads outside its folder, or a pack that
            would be too large to load.
        OSError: If writing fails. No file is left cut short, and the call can simply be repeated.
    """
    if not isinstance(pack, couple.Pack | koop.Pack):
        raise TypeError(f"save takes a pack, not {type(pack).__name__}.")
    file = checked_path(path)
    if (suffix := file.suffix.lower()) not in DOCUMENTS:
        raise PackError(f"{file}: a native pack is a .toml or .json file")
    copies: dict[Path, Path] = {}
    if isinstance(pack, couple.Pack) and folder is not None:
        pack, copies = _moved(pack, Path(folder), file.parent)
    refuse(size_problems(str(file), pack))
    raw = (_as_toml if suffix == ".toml" else _as_json)(native_data(pack)).encode()
    for target in (file, *copies):
        _check_free(target, overwrite)
    # The images come first: a second try passes over those that were copied, but not the pack.
    for target, image in copies.items():
        write_file(target, image.read_bytes(), overwrite)
    write_file(file, raw, overwrite)


def write_file(path: Path, content: bytes, overwrite: bool) -> None:
    _check_free(path, overwrite)
    # If a file stands where the folder should be, the write says so.
    with suppress(FileExistsError, NotADirectoryError):
        path.parent.mkdir(parents=True, exist_ok=True)
    _files.write(path, content, overwrite=overwrite)


def _check_free(path: Path, overwrite: bool) -> None:
    if not os.path.lexists(path):
        return
    if path.exists() and not path.is_file():
        raise FileExistsError(f"{path}: exists and is not an ordinary file; choose another name")
    if not overwrite:
        raise FileExistsError(
            f"{path}: exists already; choose another name, or pass overwrite=True (--force)"
        )


def _moved(pack: couple.Pack, old: Path, new: Path) -> tuple[couple.Pack, dict[Path, Path]]:
    """The pack as seen from another folder, and which image to copy to each place in it."""
    paths = list(
        dict.fromkeys(card.image for kind in KINDS for card in getattr(pack, kind) if card.image)
    )
    old, new = Path(os.path.realpath(old)), Path(os.path.realpath(new))
    in_reach = old.is_relative_to(new)
    if outside := [
        f"{folder}: {leads_outside(image)}"
        for folder in ([old] if in_reach else [old, new])
        for image in paths
        if escapes(folder, image)
    ]:
        raise PackError(outside)
    if in_reach:
        return _prefixed(pack, old.relative_to(new)) if paths and old != new else pack, {}
    return pack, {
        new / image: old / image
        for image in paths
        if os.path.isfile(old / image)
        and not (os.path.isfile(new / image) and filecmp.cmp(old / image, new / image, False))
    }


def _prefixed(pack: couple.Pack, way: Path) -> couple.Pack:
    decks = [
        [
            evolve(card, image=f"{way.as_posix()}/{card.image}") if card.image else card
            for card in getattr(pack, kind)
        ]
        for kind in KINDS
    ]
    return couple.Pack(*decks, id=pack.id, name=pack.name)


def size_problems(name: str, pack: couple.Pack | koop.Pack) -> list[str]:
    """Whatever loads must save, so a pack must fit into a saved game."""
    return [f"{name}: {cause}" for cause in too_large_to_save(pack.to_data())]


def native_data(pack: couple.Pack | koop.Pack) -> dict[str, Any]:
    """What `to_data` gives, with copies in a row written once and counted."""
    return {
        key: _with_counts(value) if isinstance(value, list) and key not in _AS_TABLES else value
        for key, value in pack.to_data().items()
    }


def _with_counts(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    runs: list[tuple[dict[str, Any], int]] = []
    for entry in entries:
        first, count = runs[-1] if runs else ({}, MAX_COPIES)
        copy = first | {"id": f"{first['id']}-{count + 1}"} if "id" in first else first
        if entry == copy and count < MAX_COPIES:
            runs[-1] = first, count + 1
        else:
            runs.append((entry, 1))
    return [entry | {"count": count} if count > 1 else entry for entry, count in runs]


def _as_json(data: Mapping[str, Any]) -> str:
    lines = [f'  "{key}": {_deck(value, _json, "  ")}' for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _as_toml(data: Mapping[str, Any]) -> str:
    keys, tables = [], []
    for key, value in data.items():
        if key in _AS_TABLES and value:
            for entry in value:
                tables += ["", f"[[{key}]]", *[f"{k} = {_toml(v)}" for k, v in entry.items()]]
        else:
            gap = "\n" if isinstance(value, list) else ""
            keys.append(f"{gap}{key} = {_deck(value, _toml)}")
    return "\n".join(keys + tables) + "\n"


def _deck(value: object, written: Callable[[object], str], indent: str = "") -> str:
    """A list with a card on each line."""
    if not isinstance(value, list) or not value:
        return written(value)
    cards = ",\n".join(f"{indent}  {written(entry)}" for entry in value)
    return f"[\n{cards}\n{indent}]"


def _toml(value: object) -> str:
    """On one line, TOML differs from JSON only in how a key is written."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(it)}" for key, it in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else _json(value)


def _json(value: object) -> str:
    literal = json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if composed(literal) == literal:
        return literal
    # Reading would compose these characters. TOML has no surrogate pairs, so others stay as is.
    return "".join(f"\\u{ord(c):04x}" if "\x7f" < c <= "\uffff" else c for c in literal)


def json_schema(game: Literal["couple", "koop"]) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of a game's native pack format, for TOML and JSON alike.

    It cannot see clashing ids or a cell on the wrong side of the seam; loading does.
    """
    data: dict[str, Any] = json.loads(_shipped(game, "schema.json"))
    if game == "koop":
        data["$defs"] |= {
            "page_effect": {
                "oneOf": [_effect_schema(k, it.on_page) for k, it in EFFECTS.items() if it.on_page]
            },
            "hardship_effect": {
                "oneOf": [_effect_schema(k, it.on_hardship) for k, it in EFFECTS.items()]
            },
        }
    return data


def _effect_schema(kind: EffectKind, amounts: tuple[int, int]) -> dict[str, Any]:
    rule = EFFECTS[kind]
    fields = {
        "language": {"$ref": "#/$defs/language"},
        "amount": {"type": "integer", "minimum": amounts[0], "maximum": amounts[1]},
        "hint": {"enum": [hint.value for hint in HintKind]},
    }
    return {
        "description": rule.meaning,
        "type": "object",
        "properties": {"kind": {"const": kind.value}} | {key: fields[key] for key in rule.fields},
        "required": ["kind", *rule.fields],
        "additionalProperties": False,
    }


def template(game: Literal["couple", "koop"]) -> str:
    """A small native pack in TOML, with a comment on every key."""
    return _shipped(game, "template.toml").replace("# EFFECTS\n", "".join(_effect_comments()))


def _effect_comments() -> Iterator[str]:
    for kind, rule in EFFECTS.items():
        least, most = rule.on_hardship
        samples = {"language": '"gifts"', "amount": max(least, min(2, most)), "hint": '"point"'}
        fields = "".join(f", {key} = {samples[key]}" for key in rule.fields)
        hints = f" The hints are {', '.join(HintKind)}." if "hint" in rule.fields else ""
        page = " A page may have it." if rule.on_page else ""
        yield f'#   {{ kind = "{kind}"{fields} }}\n#       {rule.meaning}{hints}{page}\n'


def _shipped(game: str, name: str) -> str:
    if game not in ("couple", "koop"):
        raise PackError(f"game: must be 'couple' or 'koop', not {quoted(game)}")
    return (Path(__file__).parent / "data" / f"{game}.{name}").read_text(encoding="utf-8")
