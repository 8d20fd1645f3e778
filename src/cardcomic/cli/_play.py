"""`cardcomic play`: seat people and bots at a new game or a saved one."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

from cardcomic import CardcomicError, Match, SetupError
from cardcomic._words import Phrasebook, phrasebook
from cardcomic.cli import _options as options, _review, _saves as saves
from cardcomic.cli._options import BOT_MARK, GAMES, Commands
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import for_shell, safe

_BOT_NAMES: Final = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus")
_TABLE_SIZE: Final = {"couple": 4, "koop": 2}


def register(commands: Commands) -> None:
    summary = "play in the terminal, with bots or by passing the keyboard"
    parser = options.add_command(commands, "play", _run, summary)
    add = parser.add_argument
    add("game", nargs="?", choices=GAMES)
    add("--players", nargs="+", action="extend", metavar="NAME", help="the people at the keyboard")
    add(
        "--bots",
        type=int,
        choices=range(len(_BOT_NAMES) + 1),
        metavar="N",
        help="how many bots join; by default none, or for one person 3 in couple and 1 in koop",
    )
    add("--seed", type=options.seed, help="the same seed deals the same game")
    options.add_pack_option(parser)
    options.add_rule_option(parser)
    options.add_locale(parser)
    add("--save", type=Path, metavar="FILE", help="a new file to keep the game in")
    add(
        "--resume",
        nargs="?",
        const="",
        metavar="FILE",
        help="go on with a saved game; by default, this folder's latest unfinished one",
    )


def _run(args: argparse.Namespace) -> int:
    from cardcomic.cli._keyboard import Keyboard

    if sys.stdin is None:
        raise CardcomicError("Standard input is closed, so nobody could move.")
    book = phrasebook(args.locale)
    save = _dealt(args, book) if args.resume is None else _resumed(args)
    while True:
        keyboard = Keyboard(save, seed=args.seed, locale=args.locale)
        try:
            keyboard.play()
        except KeyboardInterrupt:
            _say_where(save, book, args.locale)
            raise
        _say_where(save, book, args.locale)
        again = keyboard.rematch() if save.match.state.is_over else None
        if again is None or not _wants_rematch(save, book, args.locale):
            return 0
        save = saves.created(again.match, saves.numbered(save.path))


def _say_where(save: saves.Save, book: Phrasebook, locale: str | None) -> None:
    name, state = str(save.path), save.match.state
    # A name that starts with a dash would be read as an option.
    file = for_shell(f"./{name}" if name.startswith("-") else name)
    if locale:
        file += f" --locale {for_shell(locale)}"
    if not state.is_over:
        print(safe(book.say("terminal.saved", command=f"cardcomic play --resume {file}")))
        return
    print(safe(book.say("terminal.saved.over", command=f"cardcomic replay {file}")))
    if state.game == "koop":
        print(safe(book.say("terminal.saved.review", command=f"cardcomic review {file}")))


def _wants_rematch(save: saves.Save, book: Phrasebook, locale: str | None) -> bool:
    from cardcomic.cli._keyboard import Quit, ask, is_yes

    with suppress(Quit):
        question = book.say("terminal.rematch")
        if save.match.state.game == "koop":
            answer = ask(book.paragraph([book.say("terminal.review"), question]), book)
            if answer.lower() != "review":
                return is_yes(answer, book)
            print(*_review.report(save.match, None, locale), sep="\n")
        return is_yes(ask(question, book), book)
    return False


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
    pack, rules = options.chosen_pack(args, args.game), options.chosen_rules(args, args.game)
    try:
        state = GAMES[args.game].new_game(names, seed=args.seed, pack=pack, rules=rules)
    except SetupError as error:
        raise SetupError(f"{error} The table would be: {', '.join(names)}.") from None
    paths = [args.save] if args.save else saves.numbered(Path(f"{args.game}.json"))
    return saves.created(Match(state), paths)


def _resumed(args: argparse.Namespace) -> saves.Save:
    for option in ("players", "bots", "seed", "pack", "rule"):
        if getattr(args, option) not in (None, []):
            raise CardcomicError(f"--{option} sets up a new game, so cannot go with --resume.")
    game, file = args.game, args.resume
    if game is None and file in GAMES and not Path(file).is_file():
        game, file = file, ""
    if file and args.save:
        raise CardcomicError("A resumed game is kept in the file that it came from. Drop --save.")
    path = Path(file) if file else args.save
    save = saves.opened(path) if path else saves.latest([game] if game else list(GAMES))
    if game and save.match.state.game != game:
        raise CardcomicError(f"{save.path}: holds the other game, not {game}.")
    return save
