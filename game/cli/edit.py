"""`hexfire edit`: the map editor's window."""

from argparse import Namespace
from pathlib import Path

from game.cli.frame import Parser, add_map, print_json


def add_arguments(parser: Parser) -> None:
    add_map(parser, optional=True)


def run(args: Namespace) -> int:
    from game.ui.launch import launch_edit

    launch_edit(args.map, Path(args.rules) if args.rules else None)
    if args.json:
        print_json({})
    return 0
