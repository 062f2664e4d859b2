"""`hexfire play`: the game's window."""

from argparse import Namespace
from pathlib import Path

from game.cli.frame import Parser, print_json
from game.words import tr


def add_arguments(parser: Parser) -> None:
    parser.add_argument("map", metavar="MAP|SAVE", nargs="?", help=tr("cli.map_or_save"))
    parser.add_argument("--table", action="store_true", help=tr("cli.table"))


def run(args: Namespace) -> int:
    from game.ui.launch import launch_play

    launch_play(args.map, Path(args.rules) if args.rules else None, args.table)
    if args.json:
        print_json({})
    return 0
