"""`cardcomic replay`: a saved game as one seat saw it, in text or as SVG frames."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from cardcomic import CardcomicError, Match, _files
from cardcomic._words import Locale, phrasebook
from cardcomic.cli._options import add_locale
from cardcomic.cli._saves import opened
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe

_FRAME: Final = re.compile(r"frame-[0-9]{4,}\.svg")


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "show a saved game, move by move"
    parser = commands.add_parser("replay", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("file", type=Path, metavar="FILE", help="a saved match or state")
    parser.add_argument("--seat", help="see it as this seat number or name, not as the spectator")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--brief", action="store_true", help="draw only the last table")
    form.add_argument("--svg", type=Path, metavar="FOLDER", help="write a picture for each move")
    parser.add_argument("--force", action="store_true", help="replace the frames in FOLDER")
    add_locale(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    phrasebook(args.locale)  # A bad locale is refused before a folder is made.
    match = opened(args.file).match
    seat = _seat(args.seat, match.state.names)
    if args.svg is not None:
        _write_frames(match, seat, args.svg, args.force, args.locale)
    else:
        for passage in _story(match, seat, args.brief, args.locale):
            print(passage)
    return 0


def _seat(word: str | None, names: tuple[str, ...]) -> int | None:
    if word is None:
        return None
    for known in [str(seat) for seat in range(len(names))], list(names):
        if word in known:
            return known.index(word)
    seats = ", ".join([f"{seat} ({name})" for seat, name in enumerate(names)])
    raise CardcomicError(f"--seat {quoted(word)}: the seats are {seats}.")


def _frames(match: Match[Any], seat: int | None) -> Iterator[tuple[Match[Any], Any]]:
    """Each moment of the match with the seat's view of it: the spectator's, until it joins."""
    for moment in match.replay():
        seated = seat is not None and seat < len(moment.state.names)
        yield moment, moment.state.view(seat if seated else None)


def _story(match: Match[Any], seat: int | None, brief: bool, locale: Locale) -> Iterator[str]:
    from cardcomic import render

    book = phrasebook(locale)
    for moment, view in _frames(match, seat):
        if not brief and moment.action_count:
            yield "\n" + book.say(
                "terminal.replay.move", number=moment.action_count, total=match.action_count
            )
        for event in moment.last_events(view.player):
            yield render.paragraph(render.narrate(event, view.names, locale=locale), lead="> ")
        if not brief or moment is match:
            yield f"\n{render.text(view, locale=locale)}"


def _write_frames(
    match: Match[Any], seat: int | None, folder: Path, force: bool, locale: Locale
) -> None:
    from cardcomic import render

    folder.mkdir(parents=True, exist_ok=True)
    old = {path for path in folder.iterdir() if _FRAME.fullmatch(path.name)}
    if old and not force:
        raise CardcomicError(f"{folder}: already holds frames. Add --force to replace them.")
    digits = max(4, len(str(match.action_count)))
    written: set[Path] = set()
    try:
        for moment, view in _frames(match, seat):
            path = folder / f"frame-{moment.action_count:0{digits}}.svg"
            _files.write(path, render.svg(view, locale=locale).encode())
            written.add(path)
    except OSError:
        _remove(written - old)  # They would be in the way of another try.
        raise
    _remove(old - written)  # A frame left from a longer game would pass for this one's ending.
    count = match.action_count + 1
    print(safe(f"Wrote {count} frame{'s' * (count != 1)} to {folder}."))


def _remove(paths: set[Path]) -> None:
    for path in paths:
        path.unlink()
