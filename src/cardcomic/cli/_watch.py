"""Games to watch: `demo` has bots play, and `replay` shows a save as one seat saw it."""

import argparse
import re
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from cardcomic import CardcomicError, Match, _files, couple, koop
from cardcomic._words import Locale, phrasebook
from cardcomic.cli import _options as options
from cardcomic.cli._saves import opened
from cardcomic.core._terminal import for_shell, safe

_NAMES: Final = ("Ana", "Bo", "Cy")
# The rulebook's three points can take seven rounds, which is long for a first look.
_POINTS_TO_WIN: Final = 2
_FRAME: Final = re.compile(r"frame-[0-9]{4,}\.svg")


def register(commands: options.Commands) -> None:
    summary = "watch bots play a short game of each kind"
    parser = options.add_command(commands, "demo", _demo, summary)
    parser.add_argument("game", nargs="?", choices=options.GAMES, help="only this game")
    parser.add_argument("--seed", type=options.seed, help="the same seed plays the same games")
    options.add_pack_option(parser)
    options.add_locale(parser)

    parser = options.add_command(commands, "replay", _replay, "show a saved game, move by move")
    parser.add_argument("file", type=Path, metavar="FILE", help="a saved match or state")
    parser.add_argument("--seat", help="see it as this seat number or name, not as the spectator")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--brief", action="store_true", help="draw only the last table")
    form.add_argument("--svg", type=Path, metavar="FOLDER", help="write a picture for each move")
    parser.add_argument("--force", action="store_true", help="replace the frames in FOLDER")
    options.add_locale(parser)


def _demo(args: argparse.Namespace) -> int:
    from cardcomic import render

    chosen = secrets.randbelow(10_000) if args.seed is None else args.seed
    book = phrasebook(args.locale)
    # Both games are dealt first, so that a bad pack is refused before anything is printed.
    stories = []
    if args.game != "koop":
        rules = couple.Rules(points_to_win=_POINTS_TO_WIN)
        pack = options.chosen_pack(args, "couple")
        comics = couple.new_game(_NAMES, seed=chosen, pack=pack, rules=rules)
        stories.append(_couple_story(comics, chosen, args.locale))
    if args.game != "couple":
        furniture = koop.new_game(_NAMES[:2], seed=chosen, pack=options.chosen_pack(args, "koop"))
        stories.append(_koop_story(furniture, chosen, args.locale))
    for story in stories:
        for passage in story:
            print(passage, flush=True)
        print()
    option = f"--seed {for_shell(str(chosen))}"
    print(render.paragraph(book.say("terminal.demo.seed", option=option)))
    print(book.say("terminal.demo.play", command=f"cardcomic play {args.game or 'couple'}"))
    return 0


def _couple_story(state: couple.State, chosen: int | str, locale: Locale) -> Iterator[str]:
    from cardcomic import render

    book = phrasebook(locale)
    yield _heading("HORRIBLE COUPLE")
    yield render.paragraph(book.say("terminal.demo.couple", points=_POINTS_TO_WIN))
    for event in _played(state, chosen):
        match event:
            case couple.Picked(comic):
                judge, author = state.names[comic.judge], state.names[comic.author]
                yield "\n" + book.say(
                    "terminal.demo.picked", round=comic.round, judge=judge, author=author
                )
                yield render.text(comic, locale=locale)
            case couple.Scored():
                yield render.narrate(event, state.names, locale=locale)
            case couple.GameEnded():
                yield "\n" + render.paragraph(render.narrate(event, state.names, locale=locale))


def _koop_story(state: koop.State, chosen: int | str, locale: Locale) -> Iterator[str]:
    from cardcomic import render

    book = phrasebook(locale)
    yield _heading("KÖ-ØP")
    yield render.paragraph(book.say("terminal.demo.koop", players=book.listed(state.names)))
    for event in _played(state, chosen):
        sentence = render.narrate(event, state.names, locale=locale)
        match event:
            case koop.Inspected(verdict):
                yield render.text(verdict, locale=locale)
            case koop.RoundStarted() | koop.GameEnded():
                yield "\n" + render.paragraph(sentence)
            case koop.Hinted(hint) if hint.step == 1:
                yield render.paragraph(sentence)
            case koop.HardshipRevealed() | koop.Arranged() | koop.Compromised() | koop.BagTaken():
                yield render.paragraph(sentence)


def _played(state: Any, seed: int | str) -> tuple[Any, ...]:
    """The spectator's events of a game that bots play."""
    from cardcomic.cli._bots import Bots
    from cardcomic.hosting import Table

    table = Table.open(state, [None for _ in state.names])
    return table.play_bots(Bots(seed), now=0, unattended=True).screen(None).events


def _heading(title: str) -> str:
    return f"══ {title} ".ljust(80, "═")


def _replay(args: argparse.Namespace) -> int:
    phrasebook(args.locale)  # A bad locale is refused before a folder is made.
    match = opened(args.file).match
    seat = options.chosen_seat(args.seat, match.state.names)
    if args.svg is not None:
        _write_frames(match, seat, args.svg, args.force, args.locale)
    else:
        for passage in _story(match, seat, args.brief, args.locale):
            print(passage)
    return 0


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
    print(safe(f"Wrote {count} {'frame' if count == 1 else 'frames'} to {folder}."))


def _remove(paths: set[Path]) -> None:
    for path in paths:
        path.unlink()
