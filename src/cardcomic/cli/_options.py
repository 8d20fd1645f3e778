"""The options that every command which starts a game has."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from attrs import fields_dict

from cardcomic import CardcomicError, PackError, SetupError
from cardcomic._games import GAMES as GAMES
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from cardcomic.packs._internal import AnySource

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

STARTER: Final = "starter"
STARTERS: Final = {f"{STARTER}:{game}": game for game in GAMES} | {
    f"{STARTER}:{name}": "koop" for name in ("hard", "hints")
}
# The name says who plays a seat, so a save is a plain match that other programs can open.
BOT_MARK: Final = " (bot)"
_HARD: Final = "the hard benchmark needs --rule connections=exact too"
_WORDS: Final = {"none": None, "true": True, "false": False}


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int], summary: str
) -> argparse.ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = commands.add_parser(name, help=summary, description=description)
    parser.set_defaults(run=run)
    return parser


def seed(text: str) -> int | str:
    """A whole number where the text is one, so that `--seed 7` deals the game of `seed=7`."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,4000}", text) else text


def chosen_seat(word: str | None, names: tuple[str, ...]) -> int | None:
    """The seat that `--seat` names."""
    if word is None:
        return None
    for known in [str(seat) for seat in range(len(names))], list(names):
        if word in known:
            return known.index(word)
    seats = ", ".join([f"{seat} ({name})" for seat, name in enumerate(names)])
    raise CardcomicError(f"--seat {quoted(word)}: the seats are {seats}.")


def add_pack_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pack",
        action="append",
        default=[],
        metavar="PATH",
        help=f"play with your own cards; repeat it to add packs together "
        f"(ours are {STARTER}, and for koop also {STARTER}:hints and {STARTER}:hard; {_HARD})",
    )


def chosen_pack(args: argparse.Namespace, game: str) -> Any:
    """The sum of this game's packs, or `None`. If `args.game` names one game, all must be its."""
    if not args.pack:
        return None
    from cardcomic.packs._internal import added

    kind = GAMES[game].Pack
    chosen: list[Any] = []
    for path in args.pack:
        source = _source(f"{STARTER}:{game}" if path == STARTER else path)
        if isinstance(source.pack, kind):
            warn_of(source)
            chosen.append(source)
        elif getattr(args, "game", None):
            raise PackError(f"{path}: holds the other game's cards, not those of {game}")
    problems: list[str] = []
    total = added(chosen, problems).pack if chosen else None
    if problems:
        raise _with_advice(problems)
    return total


def read_pack(path: str, **options: Any) -> AnySource:
    """A file, a folder or one game's starter pack. It raises unless all could be read."""
    from cardcomic.packs._internal import Options, read_source, source_of

    if (ours := f"{STARTER}:{path}") in STARTERS and not os.path.exists(path):
        advice = f"{ours} ({_HARD})" if path == "hard" else ours
        raise PackError(f"{path}: no such file. For the built-in pack, write {advice}")
    checked = Options(**options)
    source = source_of(starter(path), None) if path in STARTERS else read_source(path, checked)
    source.whole()
    return source


def starter(name: str) -> Any:
    kind, which = GAMES[STARTERS[name]].Pack, name.partition(":")[2]
    return kind.starter() if which in GAMES else kind.shipped(which)


def warn_of(source: AnySource) -> None:
    """Tells what the reader guessed or passed over, and which images are missing."""
    from cardcomic.packs._internal import reading_warnings

    for warning in reading_warnings(source):
        print(safe(f"warning: {warning}"), file=sys.stderr)


def _source(path: str) -> AnySource:
    try:
        return read_pack(path)
    except PackError as error:
        raise _with_advice(error.problems) from None


def _with_advice(problems: Sequence[str]) -> PackError:
    """A problem may offer options that only `cardcomic pack` has."""
    from cardcomic.packs._internal import offers_option

    if offers_option(problems):
        advice = "Give those options to `cardcomic pack convert`, and use the pack that it writes."
        problems = [*problems, advice]
    return PackError(problems)


def add_locale(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--locale", help="the language that players read, such as de, or the path of a catalogue"
    )


def add_rule_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as points_to_win=5 or placement=free; may be repeated",
    )


def chosen_rules(args: argparse.Namespace, game: str) -> Any:
    """This game's `Rules`, with the defaults for those not given."""
    kind, chosen = GAMES[game].Rules, {}
    for rule in args.rule:
        name, equals, value = (part.strip() for part in rule.partition("="))
        name = name.replace("-", "_")
        if not equals or name not in fields_dict(kind):
            known = ", ".join(fields_dict(kind))
            raise SetupError(f"--rule {quoted(rule)}: write NAME=VALUE, with one of {known}.")
        chosen[name] = _WORDS.get(value.lower(), seed(value))
    return kind(**chosen)
