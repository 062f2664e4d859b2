"""`hexfire render`: a picture of a map or a save, with no screen needed."""

import os
import re
from argparse import Namespace
from pathlib import Path

from game.cli.frame import Parser, add_choice, bad_value, open_map, print_json, rules_of, warn
from game.cli.overlay import add_overlay_arguments, overlay_request
from game.cli.seats import warn_of_a_guess
from game.engine.start import new_fight
from game.files.atomic import write_atomically
from game.files.catalogue import find_map
from game.files.exporters.options import FORMATS
from game.files.saves.store import is_save, load_save
from game.files.text import fold
from game.knowledge.view import gm_view
from game.lab.heat.catalogue import heat_map, with_doors_open
from game.model import limits
from game.model.board import Board
from game.model.fight import Fight
from game.model.message import HexfireError, Name, msg
from game.words import named, tr


def add_arguments(parser: Parser) -> None:
    parser.add_argument("map", metavar="MAP|SAVE", help=tr("cli.map_or_save"))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png", help=tr("cli.picture"))
    add_choice(parser, "--view", ("gm", "table"), tr("cli.view"), default="gm")
    parser.add_argument("--size", type=_size, default=(1920, 1080), metavar="1920x1080", help=tr("cli.size"))
    parser.add_argument("--names", action="store_true", help=tr("cli.names"))
    parser.add_argument("--deck", metavar="DECK", help=tr("decks.cli_deck"))
    add_overlay_arguments(parser)


def _size(text: str) -> tuple[int, int]:
    sides = limits.RENDERED_SIDE
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})\s*", text)
    if match is None or int(match[1]) not in sides or int(match[2]) not in sides:
        raise bad_value(msg("cli.a_size", least=sides.least, most=sides.most), text)
    return int(match[1]), int(match[2])


def run(args: Namespace) -> int:
    path = find_map(args.map)
    if os.path.realpath(path) == os.path.realpath(args.output):
        raise HexfireError(msg("cli.same_file", file=str(path)))
    write_atomically(args.output, _picture(_fight(path, args), args))
    if FORMATS.get(suffix := args.output.suffix.lower(), "png") != "png":
        warn([msg("export.render_is_png", file=str(args.output), suffix=suffix)])
    width, height = args.size
    if args.json:
        print_json({"file": str(args.output), "width": width, "height": height})
    else:
        print(tr("cli.rendered", file=str(args.output), width=width, height=height))
    return 0


def _fight(path: Path, args: Namespace) -> Fight:
    """A save has its own rules."""
    rules = rules_of(args)
    if is_save(path):
        return load_save(path).fight
    return new_fight(open_map(path, rules), rules, fog=args.view == "table", lenient=True)


def deck_called(board: Board, typed: str | None) -> int | None:
    if typed is None:
        return None
    names = [{fold(deck.name), fold(named(deck.name))} for deck in board.decks]
    for choices in (names, [{str(number)} for number in range(1, len(names) + 1)]):
        for number, spellings in enumerate(choices):
            if fold(typed) in spellings:
                return number
    decks = tuple(Name(deck.name) for deck in board.decks)
    raise HexfireError(msg("decks.unknown", deck=typed, decks=decks) if decks else msg("decks.none"))


def _picture(fight: Fight, args: Namespace) -> bytes:
    from game.draw.heat import render_heat
    from game.draw.picture import png_bytes, render_map
    from game.draw.table.still import render_table

    fight = with_doors_open(fight) if args.open_doors else fight
    deck = deck_called(fight.board, args.deck)
    if request := overlay_request(fight, args):
        return png_bytes(render_heat(gm_view(fight), heat_map(fight, request), args.size, names=args.names, deck=deck))
    if args.view == "table":
        if fight.players_guessed:
            warn_of_a_guess(fight.players)
        return png_bytes(render_table(fight, args.size, deck))
    return png_bytes(render_map(gm_view(fight), args.size, names=args.names, orders=True, deck=deck))
