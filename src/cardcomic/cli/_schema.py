"""`cardcomic schema`: print a game's JSON Schema or TypeScript declarations."""

import argparse
import json
from typing import Any

from cardcomic.cli._options import GAMES


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "schema",
        help="print a game's JSON Schema or TypeScript declarations",
        description="Print the JSON Schema of a game's documents in one format.",
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument(
        "--typescript", action="store_true", help="print TypeScript declarations instead"
    )
    parser.add_argument("--format", type=int, choices=(1, 2), default=1, help="default: 1")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from cardcomic import codec

    if args.typescript:
        print(codec.typescript(args.game, format=args.format), end="")
    else:
        print(json.dumps(codec.json_schema(args.game, format=args.format), indent=2))
    return 0
