"""Reading where a map's decks lie, and its lifts."""

from typing import get_args

from game.files.formats.places import HexReader
from game.files.formats.toml.values import Table, Value
from game.files.text import fold
from game.grid.hexes import DECK_GAP, Band, Hex
from game.model import limits
from game.model.board import Lift, LiftKind
from game.model.limits import Bounds
from game.model.message import msg


def deck_tables(top: Table) -> list[Table]:
    keys = ("name", "first_row", "last_row", "light", "picture")
    return [value.table(keys) for value in top.items("decks", limits.DECKS)]


def read_bands(top: Table, rows: int) -> tuple[Band, ...]:
    bands: list[Band] = []
    names = set()
    for table in deck_tables(top):
        if (name := fold(table["name"].name())) in names:
            table["name"].refuse(msg("decks.name_taken"))
        names.add(name)
        first = table["first_row"].whole(Bounds(1, rows)) - 1
        if bands and first < (least := bands[-1][1] + DECK_GAP):
            table["first_row"].refuse(msg("decks.too_close", gap=DECK_GAP, row=least + least % 2 + 1))
        if first % 2:
            table["first_row"].refuse(msg("decks.even_row"))
        bands.append((first, table["last_row"].whole(Bounds(first + 1, rows))))
    return tuple(bands)


def read_lifts(top: Table, hexes: HexReader) -> tuple[Lift, ...]:
    return tuple(_lift(number, value, hexes) for number, value in enumerate(top.items("lifts", limits.LIFTS), 1))


def _lift(number: int, value: Value, hexes: HexReader) -> Lift:
    table = value.table(("hexes", "kind", "locked"))
    blocks = hexes.blocks(table["hexes"])
    landings = tuple(dict.fromkeys(Hex(c, r) for columns, rows in blocks for r in rows for c in columns))
    if len(landings) not in limits.LANDINGS:
        table["hexes"].refuse(msg("decks.landings", least=limits.LANDINGS.least, most=limits.LANDINGS.most))
    kind: LiftKind = table["kind"].word(get_args(LiftKind)) if "kind" in table else "lift"
    return Lift(number, landings, kind, table.flag("locked"))
