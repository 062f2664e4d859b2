"""Ruleset files. Each holds only what it changes from assets/rules.toml."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from game.bundled import ASSETS
from game.files.collector import collector_paused
from game.files.formats.tokens import amount_of
from game.files.formats.toml.layout import Pairs, Section
from game.files.formats.toml.values import Table, TomlFile, Value
from game.files.formats.writing import Draft
from game.files.text import fold, nearest, read_text
from game.model import limits
from game.model.dice import Amount
from game.model.limits import Bounds
from game.model.message import HexfireError, msg
from game.model.ruleset import Allowance, Cover, DifficultyScale, HazardKind, Look, Ruleset, TerrainKind, WallKind

FORMAT = 1

Part = TypeVar("Part", bound=Struct)
Kind = TypeVar("Kind", WallKind, TerrainKind, HazardKind)

_COVERS = {cover.word: cover for cover in Cover if cover is not Cover.BLOCKED}
_FREE = ("free", "gratuit", "gratuite")
_FACE = Bounds(1, 6)
_BOUNDS = {
    "ally_hit_face": Bounds(0, 6),
    "points": limits.MOVE,
    "run_factor": Bounds(1, 10),
    "step_cost": limits.MOVE,
    "door_cost": limits.MOVE,
    "lift_cost": Bounds(1, limits.MOVE.most),
    "crawl_hexes": limits.MOVE,
    "wounded_leg_divisor": Bounds(1, 100),
    "steel_armour": limits.ARMOUR,
    "armour": limits.ARMOUR,
    "force_vitale": Bounds(0, limits.FORCE_VITALE.most),
    "repair_rounds": Bounds(0, 99),
    "antique_knockback": limits.KNOCKBACK,
    "least_drift": limits.KNOCKBACK,
    "hexes": limits.KNOCKBACK,
    "explosive_hexes": limits.KNOCKBACK,
    "shove_hexes": limits.KNOCKBACK,
    "drag_divisor": Bounds(1, 100),
    "noise_steps": Bounds(0, 99),
    "in_darkness": Bounds(1, limits.COLUMNS.most + limits.ROWS.most),
    "round_limit": limits.ROUNDS,
    "rounds": Bounds(0, limits.ROUNDS.most),
}
_HEADINGS = {key: part.name for part in fields(Ruleset) for key in getattr(part.type, "__struct_fields__", ())}
# What a new kind is, for the keys that it leaves out, unless it is `like` another.
_PLAIN_WALL = WallKind("", True, True, 0, Cover.NONE, False, 1, False)
_PLAIN_TERRAIN = TerrainKind("", True, 0, Cover.NONE, False, 0, "")


@cache
def default_rules() -> Ruleset:
    path = ASSETS / "rules.toml"
    return parse_rules(path, read_text(path), None)


def read_rules(path: Path) -> Ruleset:
    return parse_rules(path, read_text(path), default_rules())


def write_rules(path: Path, rules: Ruleset) -> None:
    base = default_rules()
    Draft(path).write(rules_sections(rules, base), lambda text, _: parse_rules(path, text, base))


def rules_sections(rules: Ruleset, base: Ruleset | None) -> list[Section]:
    """Only what differs from `base`."""
    sections = [Section("", {"format": FORMAT})]
    for name, part in asdict(rules).items():
        usual = getattr(base, name, None)
        if isinstance(part, tuple):
            known = {kind.name: kind for kind in usual or ()}
            sections += [Section(name, _changes(kind, known.get(kind.name)), inner=kind.name) for kind in part]
        else:
            sections.append(Section(name, _changes(part, usual)))
    return [section for section in sections if section.pairs]


def _changes(part: Struct, usual: Struct | None) -> Pairs:
    return {
        key: _written(value)
        for key, value in asdict(part).items()
        if key != "name" and value != getattr(usual, key, None)
    }


def _written(value: Any) -> Any:
    if isinstance(value, Amount):
        return str(value)
    return value.word if isinstance(value, Cover) else list(value) if isinstance(value, tuple) else value


@collector_paused()
def parse_rules(path: Path, text: str, base: Ruleset | None) -> Ruleset:
    top = TomlFile(path, text, _HEADINGS).table(Ruleset.__struct_fields__, FORMAT)
    parts: dict[str, Any] = asdict(base) if base else {"walls": (), "terrain": (), "hazards": ()}
    for field in fields(Ruleset):
        if field.name in top and field.name not in ("walls", "terrain", "hazards"):
            table = top[field.name].table(field.type.__struct_fields__)
            parts[field.name] = _section(table, field.type, asdict(parts[field.name]) if base else {})
    if "difficulty" in top:
        _refuse_disorder(top["difficulty"], parts["difficulty"])
    parts["walls"] = _kinds(top, "walls", parts["walls"], _PLAIN_WALL, ())
    parts["terrain"] = _kinds(top, "terrain", parts["terrain"], _PLAIN_TERRAIN, parts["walls"])
    parts["hazards"] = _kinds(top, "hazards", parts["hazards"], HazardKind(""), ())
    return Ruleset(**parts)


def _refuse_disorder(value: Value, scale: DifficultyScale) -> None:
    for more, less in (*pairwise(("easy", "standard", "hard", "deadly")), ("even_most", "even_least")):
        if (a := getattr(scale, more)) <= (b := getattr(scale, less)):
            value.refuse(msg("difficulty.out_of_order", more=more, a=a, less=less, b=b))


def _section(table: Table, kind: type[Part], values: dict[str, Any], walls: tuple[WallKind, ...] = ()) -> Part:
    for field in fields(kind):
        if field.name in table:
            value = table[field.name]
            if field.type is bool:
                values[field.name] = value.flag()
            elif field.type == Allowance:
                values[field.name] = _allowance(value)
            elif field.type is Cover:
                values[field.name] = _COVERS[value.word(_COVERS)]
            elif field.name == "leaves":
                values[field.name] = value.name(may_be_empty=True)  # checked once every kind is known
            elif field.type is str:
                values[field.name] = value.name(may_be_empty=True) and value.word([wall.name for wall in walls])
            elif field.type is Look:
                values[field.name] = value.word(get_args(Look))
            elif field.type is Amount:
                values[field.name] = amount_of(value)
            elif field.type in (int, int | None):
                values[field.name] = value.whole(_bounds(kind, field.name))
            else:
                values[field.name] = tuple(face.whole(_FACE) for face in value.items(6))
    return kind(**values)


def _allowance(value: Value) -> Allowance:
    if isinstance(value.raw, str) and fold(value.raw) in _FREE:
        return "free"
    try:
        return value.flag()
    except HexfireError:
        value.expected(msg("settings.an_allowance"))


def _bounds(section: type[Struct], key: str) -> Bounds:
    if section.__name__ == "Modifiers":
        return limits.MODIFIER
    if section is DifficultyScale:
        return Bounds(0, 100)
    if section.__name__ == "Movement" and key == "step_cost":
        return Bounds(1, limits.MOVE.most)
    return _BOUNDS.get(key, limits.DAMAGE)


def _kinds(top: Table, key: str, known: tuple[Kind, ...], plain: Kind, walls: tuple[WallKind, ...]) -> tuple[Kind, ...]:
    kinds = {fold(kind.name): kind for kind in known}
    needed = [key for key in plain.__struct_fields__[1:] if key not in ("force_vitale", "armour", "leaves")]
    leaving: dict[str, Value] = {}
    for typed, value in top[key].pairs(limits.KINDS) if key in top else ():
        name = Value(typed, value.place, value.document).name().lower()
        table = value.table((*plain.__struct_fields__[1:], "like"))
        start = kinds.get(fold(name), plain)
        if start is plain and "like" not in table and not all(key in table for key in needed):
            _refuse_misspelt(value, name, [kind.name for kind in known])
        name = start.name or name
        if "like" in table:
            start = kinds[fold(table["like"].word([kind.name for kind in kinds.values()]))]
        kinds[fold(name)] = _section(table, type(plain), asdict(start) | {"name": name}, walls)
        if len(kinds) > limits.KINDS:
            value.refuse(msg("files.too_many", most=limits.KINDS))
        if "leaves" in table and table["leaves"].name(may_be_empty=True):
            leaving[fold(name)] = table["leaves"]
    for name, value in leaving.items():
        kinds[name] = replace(kinds[name], leaves=value.word([kind.name for kind in kinds.values()]))
    return tuple(kinds.values())


def _refuse_misspelt(value: Value, name: str, known: list[str]) -> None:
    """Else a slip of the keyboard would add a kind, and leave unchanged the one that was meant."""
    if guess := nearest(name, known, likeness=0.75):
        value.refuse(msg("files.kind_or_slip", name=name, guess=guess))
