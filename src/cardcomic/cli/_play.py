"""`cardcomic play`: seat people and bots at a new game or a saved one."""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from cardcomic import CardcomicError, Match, SetupError
from cardcomic._words import Phrasebook, phrasebook
from cardcomic.cli import _options as options, _saves as saves
from cardcomic.cli._options import BOT_MARK
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe

_BOT_NAMES: Final = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus")
_TABLE_SIZE: Final = {"couple": 4, "koop": 2}


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "play in the terminal, with bots or by passing the keyboard"
    parser = commands.add_parser("play", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("game", nargs="?", choices=options.GAMES)
    parser.add_argument(
        "--players", nargs="+", action="extend", metavar="NAME", help="the people at the keyboard"
    )
    parser.add_argument(
        "--bots",
        type=int,
        choices=range(len(_BOT_NAMES) + 1),
        metavar="N",
        help="how many bots join; by default none, or for one person 3 in couple and 1 in koop",
    )
    parser.add_argument("--seed", type=options.seed, help="the same seed deals the same game")
    options.add_pack_option(parser)
    options.add_rule_option(parser)
    options.add_locale(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="a new file to keep the game in")
    parser.add_argument(
        "--resume",
        nargs="?",
        const="",
        metavar="FILE",
        help="go on with a saved game; by default, this folder's latest unfinished one",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from cardcomic.cli._keyboard import Keyboard

    if sys.stdin is None:
        raise CardcomicError("Standard input is closed, so nobody could move.")
    book, seed = phrasebook(args.locale), args.seed
    save = _dealt(args, book) if args.resume is None else _resumed(args)
    while True:
        keyboard = Keyboard(save, seed=seed, locale=args.locale)
        try:
            keyboard.play()
        except KeyboardInterrupt:
            _say_where(save, book, args.locale)
            raise
        _say_where(save, book, args.locale)
        seed = None if seed is None else f"{seed} again"
        state = _rematch(save.match.state, seed)
        if state is None or not keyboard.wants_rematch():
            return 0
        save = saves.created(Match(state), saves.numbered(save.path))


def _say_where(save: saves.Save, book: Phrasebook, locale: str | None) -> None:
    # A name that starts with a dash would be read as an option.
    file = options.for_shell("./" * str(save.path).startswith("-") + str(save.path))
    if locale:
        file += f" --locale {options.for_shell(locale)}"
    if save.match.state.is_over:
        print(safe(book.say("terminal.saved.over", command=f"cardcomic replay {file}")))
    else:
        print(safe(book.say("terminal.saved", command=f"cardcomic play --resume {file}")))


def _rematch(state: Any, seed: str | None) -> Any:
    """The next game of the evening, if this one is over and somebody is left to play another."""
    from cardcomic import couple, koop

    if not state.is_over:
        return None
    try:
        if state.game == "koop":
            again: Any = koop.new_game(state.names, seed=seed, pack=state.pack, rules=state.rules)
        else:
            again = couple.rematch(state, seed=seed)
    except SetupError:
        return None
    return None if all(name.endswith(BOT_MARK) for name in again.names) else again


def _dealt(args: argparse.Namespace, book: Phrasebook) -> saves.Save:
    if args.game is None:
        raise CardcomicError(
            "Name a game first, as in `play couple` or `play koop`, or --resume one."
        )
    people = args.players or [book.say("terminal.player")]
    for name in people:
        if name.endswith(BOT_MARK):
            raise SetupError(f"--players {quoted(name)}: only bots' names end in{BOT_MARK}.")
        if name.isdecimal() or "," in name:
            raise SetupError(f"--players {quoted(name)}: give names, as in --players Ana Bo Cy.")
    bots = args.bots
    if bots is None:
        bots = _TABLE_SIZE[args.game] - 1 if len(people) == 1 else 0
    names = [*people, *[name + BOT_MARK for name in _BOT_NAMES[:bots]]]
    pack = options.chosen_pack(args, args.game)
    # C12: a guess at one of two cards that look the same should not be a toss of a coin.
    fair = {"copies": "alike"} if args.game == "couple" and pack and pack.has_copies else {}
    rules = options.chosen_rules(args, args.game, **fair)
    new_game = import_module(f"cardcomic.{args.game}").new_game
    try:
        state = new_game(names, seed=args.seed, pack=pack, rules=rules)
    except SetupError as error:
        raise SetupError(f"{error} The table would be: {', '.join(names)}.") from None
    paths = [args.save] if args.save else saves.numbered(Path(f"{args.game}.json"))
    return saves.created(Match(state), paths)


def _resumed(args: argparse.Namespace) -> saves.Save:
    for option in ("players", "bots", "seed", "pack", "rule"):
        if getattr(args, option) not in (None, []):
            raise CardcomicError(f"--{option} sets up a new game, so cannot go with --resume.")
    game, file = args.game, args.resume
    if game is None and file in options.GAMES and not Path(file).is_file():
        game, file = file, ""
    if file and args.save:
        raise CardcomicError("A resumed game is kept in the file that it came from. Drop --save.")
    path = Path(file) if file else args.save
    save = saves.opened(path) if path else saves.latest((game,) if game else options.GAMES)
    if game and save.match.state.game != game:
        raise CardcomicError(f"{save.path}: holds the other game, not {game}.")
    return save
