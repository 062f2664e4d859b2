"""`hexfire import`: convert another tool's map."""

import math
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import get_args

from game.cli.frame import Parser, add_choice, bad_value, console, print_json, rules_of, warn, whole_number
from game.files.errors import refusal
from game.files.folders import free_path, slug
from game.files.formats.casts import full_cast
from game.files.formats.warnings import outside_warning
from game.files.importers.convert import check_target, import_map, save_import
from game.files.importers.result import LEAST_SCALE, MOST_SCALE, Imported, ImportOptions, OpenPortals
from game.grid.hexes import Orientation
from game.model import limits
from game.model.board import Light
from game.model.message import msg
from game.words import say, tr


def add_arguments(parser: Parser) -> None:
    usual = ImportOptions()
    parser.add_argument("file", metavar="FILE", help=tr("import.help_file"))
    parser.add_argument("-o", "--output", metavar="MAP", required=True, help=tr("import.help_output"))
    parser.add_argument("--force", action="store_true", help=tr("import.help_force"))
    parser.add_argument("--name", default="", help=tr("import.help_name"))
    add_choice(parser, "--light", [light.word for light in reversed(Light)], tr("import.help_light"))
    add_choice(parser, "--orientation", get_args(Orientation), tr("import.help_orientation"), usual.orientation)
    parser.add_argument(
        "--hexes-per-square", metavar="N", type=_scale, default=usual.hexes_per_square, help=tr("import.help_scale")
    )
    add_choice(parser, "--open-portals", get_args(OpenPortals), tr("import.help_portals"), usual.open_portals)
    add_choice(parser, "--empty", ("void", "floor"), tr("import.help_empty"), "void")
    columns = whole_number(limits.COLUMNS.least, limits.COLUMNS.most)
    parser.add_argument("--columns", metavar="N", type=columns, default=usual.columns, help=tr("import.help_columns"))
    parser.add_argument("--page", metavar="N", type=whole_number(1, 10**6), default=1, help=tr("import.help_page"))


def _scale(text: str) -> float:
    scale = math.nan
    with suppress(ValueError):
        scale = float(text)
    if not LEAST_SCALE <= scale <= MOST_SCALE:
        raise bad_value(msg("import.a_scale", least=str(LEAST_SCALE), most=MOST_SCALE), text)
    return scale


def run(args: Namespace) -> int:
    source, target, rules = Path(args.file), Path(args.output), rules_of(args)
    with suppress(OSError, ValueError):
        if target.samefile(source):
            raise refusal(target, msg("import.onto_itself"))
    check_target(target, args.force)
    options = ImportOptions(
        hexes_per_square=args.hexes_per_square,
        orientation=args.orientation,
        columns=args.columns,
        light=Light[args.light.upper()] if args.light else None,
        name=args.name,
        open_portals=args.open_portals,
        empty_is_floor=args.empty == "floor",
        page=args.page,
    )
    imported = import_map(source, rules, full_cast(), options)
    warn(map(outside_warning, imported.outside))
    if imported.format == "zip" and target.is_dir():
        target = free_path(target, slug(imported.scenario.name), ".toml")
    save_import(imported, target, rules, force=args.force)
    (_print_json if args.json else _print_text)(imported, target)
    return 0


def _print_json(imported: Imported, target: Path) -> None:
    board = imported.scenario.board
    print_json(
        {
            "map": str(target),
            "format": imported.format,
            "columns": board.grid.columns,
            "rows": board.grid.rows,
            "orientation": board.grid.orientation,
            "taken": [say(message) for message in imported.taken],
            "left_out": [say(message) for message in imported.left_out],
            "advice": [say(message) for message in imported.advice],
        }
    )


def _print_text(imported: Imported, target: Path) -> None:
    out = console()
    out.print(tr("import.written", file=str(target), format=msg(f"import.format_{imported.format}")), soft_wrap=True)
    for title, style, messages in (
        (tr("import.taken"), "bold green", imported.taken),
        (tr("import.left_out"), "bold yellow", imported.left_out),
        (tr("import.advice"), "bold cyan", imported.advice),
    ):
        if messages:
            out.print(f"\n{title}", style=style)
            for message in messages:
                out.print(f"  - {say(message)}", soft_wrap=True)
