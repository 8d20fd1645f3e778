"""`cardcomic arena`: measure bots on the same deals."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any, Final

from cardcomic import SetupError
from cardcomic.cli import _options
from cardcomic.core._terminal import safe

_INTERRUPTED: Final = 130
_EPILOG: Final = """\
an entrant is one of:
  GreedyBuilder             built in: also RandomBot, Planner, TasteBot, SearchBot
  my_bots:Careful           a class in my_bots.py, installed or in this folder
  'SearchBot(budget=200)'   either kind, with options
  Planner+GreedyBuilder     a mixed team, for a cooperative game

The exit code is 1 if a game failed, and 130 after Ctrl-C. Both keep the other games' results."""


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "arena",
        help="measure bots on the same deals",
        description="Play every entrant on the same deals, and compare each with the first.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("game", choices=_options.GAMES)
    add("entrants", nargs="+", metavar="ENTRANT", help="bots or teams, with no option between them")
    add("--deals", type=int, default=100, metavar="N", help="how many deals (default: 100)")
    add("--seed", type=int, default=0, metavar="N", help="the first deal's seed (default: 0)")
    add("--players", type=int, default=2, metavar="N", help="3 to 8 compete at couple (default: 2)")
    add("--opponent", metavar="BOT", help="who they compete against (default: TasteBot)")
    _options.add_pack_option(parser)
    _options.add_rule_option(parser)
    add(
        "--workers",
        type=_options.seed,
        default=1,
        metavar="N",
        help="a number of processes, 'all' cores, or a Dask scheduler's address (default: 1)",
    )
    add("--json", type=Path, metavar="PATH", help="write the estimates and every game's figures")
    add("--csv", type=Path, metavar="PATH", help="write a row for each game")
    add("--plot", type=Path, metavar="PATH", help="draw the estimates, as .png, .svg or .pdf")
    add("--force", action="store_true", help="let --json, --csv and --plot replace files")
    add(
        "--save",
        type=_options.seed,
        action="append",
        default=[],
        metavar="SEED",
        help="save this deal's games, or 'all', for `cardcomic replay`; may be repeated",
    )
    add(
        "--folder",
        default="arena-games",
        metavar="PATH",
        help="where saved and failed games go (default: arena-games)",
    )
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a progress bar (default: on a terminal)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from cardcomic import arena
    from cardcomic.arena import _plot, _report

    _check_outputs([path for path in (args.json, args.csv, args.plot) if path], args.force)
    if args.plot:
        _plot.check(args.plot)
    report = arena.run(
        args.game,
        args.entrants,
        deals=args.deals,
        seed=args.seed,
        players=args.players,
        opponent=args.opponent,
        pack=_options.chosen_pack(args, args.game),
        rules=_options.chosen_rules(args, args.game),
        workers=args.workers,
        save="all" in args.save or args.save,
        folder=args.folder,
        progress=sys.stderr.isatty() if args.progress is None else args.progress,
    )
    # The files come first, in case of a closed pipe; the table is shown even if they fail.
    try:
        if args.json:
            args.json.write_text(report.to_json(), encoding="utf-8")
        if args.csv:
            args.csv.write_text(report.to_csv(), encoding="utf-8")
        if args.plot:
            report.plot(args.plot)
    finally:
        print(report)
    if saved := [record.replay for record in report.records if record.replay]:
        print(safe(f"Saved {len(saved)} in {args.folder}. To see one: cardcomic replay {saved[0]}"))
    if report.stopped == _report.INTERRUPTED:
        return _INTERRUPTED
    return 1 if report.failures or report.stopped else 0


def _check_outputs(paths: list[Path], force: bool) -> None:
    """Refuse now what would fail after the games have been played."""
    for place, path in enumerate(paths):
        if not path.parent.is_dir():
            raise SetupError(f"{path}: its folder does not exist.")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise SetupError(f"{path}: is not a file that can be written to.")
        if path.resolve() in [other.resolve() for other in paths[:place]]:
            raise SetupError(f"{path}: is named for two outputs.")
        if path.is_file() and not force:
            raise SetupError(f"{path}: exists already. Add --force to replace it.")
