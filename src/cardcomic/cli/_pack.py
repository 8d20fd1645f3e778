"""`cardcomic pack`: start, convert, check and print your own cards."""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from cardcomic.cli._options import GAMES, STARTER, STARTERS, add_locale, read_pack, starter, warn_of
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from cardcomic.packs._internal import AnySource

_HARD: Final = f"{STARTER}:hard"
_HARD_RULE: Final = 'the hard benchmark needs connections="exact" too (--rule connections=exact)'
_PACK_HELP: Final = (
    f"a file or folder of cards, or one of {', '.join(STARTERS)}; with {_HARD}, {_HARD_RULE}"
)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "pack",
        help="start, convert, check or print your own cards",
        description="Start, convert, check or print your own cards.",
    )
    jobs = parser.add_subparsers(dest="job", required=True, metavar="JOB")

    def job(name: str, summary: str) -> argparse.ArgumentParser:
        return jobs.add_parser(name, help=summary, description=summary.capitalize() + ".")

    new = job("new", "write a commented template")
    new.add_argument("game", choices=("couple", "koop"))
    _add_output(new, "a .toml file (default: GAME.toml)")
    new.set_defaults(run=_new)

    convert = job("convert", "write any readable cards in the native format")
    convert.add_argument("pack", metavar="PACK", help=_PACK_HELP)
    _add_output(convert, "a .toml or .json file (default: PACK's name with .toml)")
    _add_reader_options(convert)
    convert.set_defaults(run=_convert)

    check = job("check", "list every problem of a pack")
    check.add_argument(
        "packs", nargs="+", metavar="PACK", help=f"{_PACK_HELP}; several are added together"
    )
    check.add_argument("--strict", action="store_true", help="fail on warnings too")
    _add_reader_options(check)
    check.set_defaults(run=_check)

    sheet = job("sheet", "write all cards as pages to print")
    sheet.add_argument("pack", metavar="PACK", help=_PACK_HELP)
    _add_output(sheet, "an .html file (default: PACK's name with .html)")
    add_locale(sheet)
    _add_reader_options(sheet)
    sheet.set_defaults(run=_sheet)


def _add_output(parser: argparse.ArgumentParser, summary: str) -> None:
    parser.add_argument("output", nargs="?", metavar="OUTPUT", help=summary)
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def _add_reader_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading comic cards")
    group.add_argument("--kind", help="every card is a question, a response or a compromise")
    group.add_argument(
        "--kinds",
        action="append",
        type=_assignment,
        metavar="WORD=KIND",
        help="your word for a kind, such as vraag=question; WORD= leaves its cards out; "
        "no WORD stands for an empty kind, and =above fills it from the row above; repeatable",
    )
    group.add_argument(
        "--columns",
        action="append",
        type=_column,
        metavar="ROLE=COLUMN",
        help="the heading, or number from 1, of the column with the text, kind, count, id, image "
        "or tags; ROLE= reads none; repeatable",
    )
    group.add_argument("--encoding", help="the code page of old text files, such as cp850")


def _assignment(text: str, *, free_left: bool = True) -> tuple[str, str | None]:
    """NAME=VALUE. One side is the user's own word, which may hold an equals sign."""
    name, equals, value = text.rpartition("=") if free_left else text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} needs an equals sign")
    return name.strip(), value.strip() or None


def _column(text: str) -> tuple[str, str | int | None]:
    role, column = _assignment(text, free_left=False)
    return role, int(column) if column and column.isdecimal() else column


def _reader_options(args: argparse.Namespace) -> dict[str, Any]:
    return {
        "kind": args.kind,
        "kinds": dict(args.kinds or ()),
        "columns": dict(args.columns or ()),
        "encoding": args.encoding,
    }


def _read(args: argparse.Namespace) -> AnySource:
    """The one pack of a command, after telling what was passed over or is missing."""
    from cardcomic import PackError
    from cardcomic.packs._internal import Options, read_source

    if _is_bare_starter(args.pack):
        raise PackError(f"{STARTER}: say which game's, as in {STARTER}:couple or {STARTER}:koop")
    if args.pack in STARTERS:
        _tell_of_hard([args.pack])
        return read_pack(args.pack, **_reader_options(args))
    source = read_source(args.pack, Options(**_reader_options(args)))
    warn_of(source)
    source.whole()
    return source


def _tell_of_hard(names: list[str]) -> None:
    if _HARD in names:
        print(f"{_HARD} only takes the Keys away; {_HARD_RULE}.")


def _is_bare_starter(name: str) -> bool:
    return name == STARTER and not os.path.exists(name)


def _starters_beside(args: argparse.Namespace) -> list[str]:
    """What a bare `starter` means: that of the other packs' game, or alone, each in turn."""
    from cardcomic.packs._internal import Options, game_of

    options, names = Options(**_reader_options(args)), args.packs
    games = [STARTERS.get(it) or game_of(it, options) for it in names if not _is_bare_starter(it)]
    return [f"{STARTER}:{game}" for game in games[:1] or GAMES]


def _output(args: argparse.Namespace, suffix: str) -> Path:
    if args.output is not None:
        return Path(args.output)
    if args.pack in STARTERS:
        return Path(args.pack.replace(":", "-") + suffix)
    pack = Path(args.pack)
    if not pack.is_dir():
        return pack.with_suffix(suffix)
    return Path(f"{os.path.abspath(pack) if pack.name in ('', '..') else pack}{suffix}")


def _write(path: Path, text: str, suffixes: tuple[str, ...], force: bool) -> int:
    from cardcomic import PackError
    from cardcomic.packs._internal import write_file

    if path.suffix.lower() not in suffixes:
        raise PackError(f"{path}: the name must end in {suffixes[0]}")
    write_file(path, text.encode(), force)
    print(safe(f"Wrote {path}."))
    return 0


def _new(args: argparse.Namespace) -> int:
    from cardcomic import packs

    path = Path(args.output or f"{args.game}.toml")
    return _write(path, packs.template(args.game), (".toml",), args.force)


def _convert(args: argparse.Namespace) -> int:
    from cardcomic import packs

    source, path = _read(args), _output(args, ".toml")
    packs.save(source.pack, path, folder=source.folder, overwrite=args.force)
    counts = ", ".join(f"{key} {len(places):,}" for key, places in source.places.items())
    print(safe(f"Wrote {path}: {counts}."))
    return 0


def _check(args: argparse.Namespace) -> int:
    from cardcomic import packs

    has_bare = any(map(_is_bare_starter, args.packs))
    failed = False
    _tell_of_hard(args.packs)
    for meant in _starters_beside(args) if has_bare else [STARTER]:
        names = [meant if _is_bare_starter(name) else name for name in args.packs]
        first, *more = [starter(name) if name in STARTERS else name for name in names]
        report = packs.check(first, *more, **_reader_options(args))
        print(report)
        failed = failed or not report.ok or (args.strict and bool(report.warnings))
    return int(failed)


def _sheet(args: argparse.Namespace) -> int:
    from cardcomic.render import sheet

    source = _read(args)
    page = sheet(source.pack, folder=source.folder, locale=args.locale)
    return _write(_output(args, ".html"), page, (".html", ".htm"), args.force)
