"""`hexfire sight`: the cover and light of every hex, seen from one."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from game.cli.frame import Parser, add_map, console, hex_on, open_map, print_json, rules_of
from game.engine.start import new_fight
from game.files.formats.places import block_names
from game.grid.hexes import Grid, Hex, column_name
from game.model.board import Light
from game.model.message import HexfireError, Name, msg
from game.model.ruleset import Cover
from game.rules.cover_sweep import cover_from
from game.rules.hazards import haze_of
from game.rules.light import light_of
from game.space.layout import layout_of
from game.words import named, tr

if TYPE_CHECKING:
    from rich.text import Text

CoverAndLight = Mapping[Hex, tuple[Cover, Light]]

_COVER_MARKS = {
    Cover.NONE: ("o", "green"),
    Cover.PARTIAL: ("1", "yellow"),
    Cover.HINDERING: ("2", "red"),
    Cover.BLOCKED: (".", "dim"),
}
_LIGHT_MARKS = {Light.BRIGHT: " ", Light.DIM: "~", Light.DARK: "*"}
_CELL = 4  # characters from one hex to the next in a row


def add_arguments(parser: Parser) -> None:
    add_map(parser)
    parser.add_argument("hex", metavar="HEX", help=tr("cli.sight_from"))


def run(args: Namespace) -> int:
    rules = rules_of(args)
    fight = new_fight(open_map(args.map, rules), rules, fog=False)
    layout, grid = layout_of(fight.board, rules), fight.board.grid
    eye = hex_on(grid, args.hex)
    if not layout.holds_blast(eye):
        raise HexfireError(msg("cli.no_sight_from", hex=eye.name))
    haze = haze_of(fight.board, rules)
    covers, lights, floor = cover_from(layout, eye, haze).tolist(), light_of(fight), layout.floor.tolist()
    sight = {
        cell: (Cover(covers[index]), Light(lights[index]))
        for index, cell in enumerate(grid.hexes())
        if floor[index] and cell != eye
    }
    if args.json:
        hexes = {cell.name: {"cover": cover.word, "light": light.word} for cell, (cover, light) in sight.items()}
        print_json({"hexes": hexes})
    else:
        _print(fight.name, grid, eye, sight)
    return 0


def _print(name: str, grid: Grid, eye: Hex, sight: CoverAndLight) -> None:
    out = console()
    out.print(tr("cli.sight_title", name=Name(name), hex=eye.name), style="bold")
    in_sight = [eye, *(cell for cell, (cover, _) in sight.items() if cover != Cover.BLOCKED)]
    columns = _span([cell.column for cell in in_sight], grid.columns)
    rows = _span([cell.row for cell in in_sight], grid.rows)
    counts = Counter(cover for cover, _ in sight.values())
    drawn = _CELL * (len(columns) + 2) <= out.width
    out.print()
    if drawn:
        out.print(*_plan(grid, columns, rows, eye, sight), sep="\n", end="\n\n")
    for cover, (mark, style) in _COVER_MARKS.items():
        count = tr("cli.sight_count", what=named(cover.word), count=counts[cover])
        out.print(f"{mark} {count}" if drawn else count, style=style)
        if not drawn and counts[cover] and cover != Cover.BLOCKED:
            _print_lists(sight, cover)
    if drawn:
        out.print(tr("cli.sight_legend", dim=Name("dim"), dark=Name("dark")), style="dim")


def _span(places: list[int], size: int) -> range:
    """What is in sight, and a margin."""
    return range(max(0, min(places) - 2), min(size, max(places) + 3))


def _plan(grid: Grid, columns: range, rows: range, eye: Hex, sight: CoverAndLight) -> Iterator["Text"]:
    from rich.text import Text

    def mark(cell: Hex) -> tuple[str, str]:
        if cell not in sight:
            return ("@".ljust(_CELL), "bold cyan") if cell == eye else ("#".ljust(_CELL), "dim")
        cover, light = sight[cell]
        sign, style = _COVER_MARKS[cover]
        return (sign if cover == Cover.BLOCKED else sign + _LIGHT_MARKS[light]).ljust(_CELL), style

    yield Text("    " + "".join(column_name(column).ljust(_CELL) for column in columns).rstrip(), "bold")
    # Pointy hexes shift every other row to the right; flat ones put every other column half a row lower.
    pointy = grid.orientation == "pointy"
    for row in rows:
        for half in (0,) if pointy else (0, 1):
            line = Text.assemble(("    " if half else f"{row + 1:>3} ", "bold"), "  " if pointy and row % 2 else "")
            for column in columns:
                line.append(*mark(Hex(column, row)) if pointy or column % 2 == half else (" " * _CELL, ""))
            line.rstrip()
            yield line


def _print_lists(sight: CoverAndLight, cover: Cover) -> None:
    """For a view too wide to draw."""
    from rich.padding import Padding

    for light in reversed(Light):
        if names := block_names(cell for cell, seen in sight.items() if seen == (cover, light)):
            text = tr("files.in_entry", entry=Name(light.word), cause=" ".join(names))
            console().print(Padding(text, (0, 0, 0, 2), expand=False))
