"""Reading a map file."""

from pathlib import Path
from typing import Literal, get_args

from msgspec.structs import replace

from game.files.catalogue import is_bundled
from game.files.collector import collector_paused
from game.files.errors import refusal
from game.files.formats.boards import BOARD_KEYS, read_board, read_grid
from game.files.formats.casts import bundled_cast, full_cast
from game.files.formats.handouts import read_handout
from game.files.formats.orders import ORDER_KEYS, with_orders
from game.files.formats.places import HexReader, hexes_in
from game.files.formats.references import Album, Consent, Shelf, no_picture
from game.files.formats.riders import RIDER_KEYS, with_riders
from game.files.formats.rulesets import default_rules
from game.files.formats.tokens import CHARACTER_KEYS, read_character, refuse_twins
from game.files.formats.toml.values import Table, TomlFile, Value, spelling
from game.files.text import decode, fold, read_bytes, tidy
from game.model import limits
from game.model.message import msg
from game.model.problem import Waiver
from game.model.ruleset import Ruleset
from game.model.scenario import Difficulty, Objective, Scenario
from game.model.token import Token
from game.rules.hazards import unknown_hazard
from game.rules.numbering import numbered

FORMAT = 1

_SETTINGS = ("description", "players", "colours", "difficulty", "round_limit", "round_limit_winner")
_KEYS = ("name", *_SETTINGS, "pinned", "objective", "ignore", "handouts", "tokens", *BOARD_KEYS)
_ON_TOP = dict.fromkeys(("columns", "rows", "orientation", "light", "pinned", *_SETTINGS), "")


def read_map(path: Path, rules: Ruleset | None = None, consent: Consent = no_picture) -> Scenario:
    """`rules` tells the kinds of wall and terrain, and `consent` which pictures outside the folder may be read."""
    data = read_bytes(path, limits.TEXT_BYTES)
    if data.startswith(b"SQLite format 3\0"):
        raise refusal(path, msg("files.is_a_save"))
    return parse_map(path, decode(data, path), rules or default_rules(), Album(path.parent, consent))


@collector_paused()
def parse_map(path: Path, text: str, rules: Ruleset, album: Album) -> Scenario:
    if text.lstrip().startswith(("{", "<")):
        raise refusal(path, msg("files.foreign_map"))
    top = TomlFile(path, text, _ON_TOP).table(_KEYS, FORMAT)
    grid = read_grid(top)
    hexes = HexReader(grid)
    sides = _Spellings()
    shelf = Shelf(bundled_cast if is_bundled(path) else full_cast)
    return Scenario(
        name=top["name"].name(may_be_empty=True) if "name" in top else tidy(path.stem),
        tokens=_tokens(top, hexes, sides, shelf, album, rules),
        players=sides.named(top, "players"),
        description=top["description"].text() if "description" in top else "",
        round_limit=top["round_limit"].whole(limits.ROUNDS) if "round_limit" in top else None,
        objective=_objective(top["objective"], hexes, sides) if "objective" in top else Objective(),
        board=read_board(top, grid, rules, hexes, album),
        round_limit_winner=sides.named(top, "round_limit_winner"),
        colours=tuple(sides.spelt(side.name()) for side in top.items("colours", limits.TOKENS)),
        waivers=tuple(_waiver(value, hexes) for value in top.items("ignore", limits.WAIVERS)),
        handouts=tuple(read_handout(value, album) for value in top.items("handouts", limits.HANDOUTS)),
        difficulty=top["difficulty"].word(get_args(Difficulty)) if "difficulty" in top else "standard",
        pinned=hexes_in(hexes.blocks(top["pinned"])) if "pinned" in top else frozenset(),
    )


class _Spellings:
    """The names of sides, or of groups: "Crew" and "crew " are one, spelt as it first was."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def spelt(self, name: str) -> str:
        return self._spellings.setdefault(fold(name), name)

    def named(self, table: Table, key: str) -> str:
        return self.spelt(table[key].name(may_be_empty=True)) if key in table else ""


def _tokens(
    top: Table, hexes: HexReader, sides: _Spellings, shelf: Shelf, album: Album, rules: Ruleset
) -> tuple[Token, ...]:
    values = top.items("tokens", limits.TOKENS)
    tables = [value.table((*CHARACTER_KEYS, "at", *ORDER_KEYS, *RIDER_KEYS)) for value in values]
    taken = {table["name"].name() for table in tables if "name" in table}
    tokens, groups = [], _Spellings()
    for number, table in enumerate(tables, 1):
        token = with_orders(read_character(table, shelf, album), table, hexes)
        for weapon in token.weapons:
            if weapon.leaves and not rules.hazard_kind(weapon.leaves):
                values[number - 1].refuse(unknown_hazard(weapon, rules))
        name = token.name if "name" in table else numbered(token.name, taken)
        taken.add(name)
        side = sides.spelt(token.side or table["side"].name())
        at, group = (
            token.at if "aboard" in table and "at" not in table else hexes.one(table["at"]),
            groups.spelt(token.group),
        )
        tokens.append(replace(token, id=number, name=name, side=side, at=at, group=group))
    refuse_twins(values, [token.name for token in tokens], same=str)
    return with_riders(tokens, tables)


def _objective(value: Value, hexes: HexReader, sides: _Spellings) -> Objective:
    table = value.table(("kind", "side", "hexes", "rounds", "count"))
    objective = Objective(table["kind"].word(("eliminate", "reach", "hold")))
    placed = objective.kind != "eliminate"
    return replace(
        objective,
        side=sides.spelt(table["side"].name(may_be_empty=True)) if placed or "side" in table else "",
        hexes=hexes_in(hexes.blocks(table["hexes"])) if placed or "hexes" in table else frozenset(),
        rounds=table["rounds"].whole(limits.ROUNDS) if "rounds" in table else 1,
        count=_count(table["count"]) if "count" in table else 1,
    )


def _waiver(value: Value, hexes: HexReader) -> Waiver:
    table = value.table(("kind", "hexes"))
    cells = hexes_in(hexes.blocks(table["hexes"])) if "hexes" in table else frozenset()
    return Waiver(spelling(table["kind"].name()).replace("_", "-"), cells)


def _count(value: Value) -> int | Literal["all"]:
    if isinstance(value.raw, str) and any(map(str.isalpha, value.raw)):
        value.word(("all",))
        return "all"
    return value.whole(limits.Bounds(1, limits.TOKENS))
