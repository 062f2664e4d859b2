"""Reading weapons, gear and characters, which maps and casts write alike."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

from msgspec.structs import asdict

from game.files.formats.references import Album, Shelf
from game.files.formats.toml.values import Table, Value, spelling
from game.files.text import fold
from game.grid.hexes import Hex
from game.model import limits
from game.model.dice import Amount, parse_amount
from game.model.limits import Bounds
from game.model.message import msg
from game.model.token import GEAR_TRAITS, ICONS, WEAPON_TRAITS, Condition, Gear, Mark, Skill, Token, TokenKind, Weapon

Readers = Mapping[str, Callable[[Value], object]]


def _whole(bounds: Bounds) -> Callable[[Value], int]:
    return lambda value: value.whole(bounds)


def _words(choices: Sequence[str]) -> Callable[[Value], frozenset[str]]:
    return lambda value: frozenset(item.word(choices) for item in value.items(limits.ITEMS))


def amount_of(value: Value) -> Amount:
    if isinstance(value.raw, str) and "d" in value.raw.lower():
        amount = parse_amount(value.name())
    else:
        number = value.number()
        amount = Amount(int(number)) if number == int(number) and number >= 0 else None
    if amount is None or not limits.amount_fits(amount):
        most, dice, sides = limits.DAMAGE.most, limits.DICE.most, limits.DIE_SIDES.most
        value.expected(msg("files.an_amount", most=most, dice=dice, sides=sides))
    return amount


def _skills(value: Value) -> tuple[Skill, ...]:
    skills = []
    for key, level in value.pairs(limits.ITEMS):
        name = Value(key, level.place, level.document).name()
        if spelling(name) in ("tir", "combat", "habilite"):
            level.refuse(msg("files.own_key", name=name))
        skills.append(Skill(name, level.whole(limits.SKILL)))
    return tuple(skills)


def _condition(value: Value) -> Condition:
    if isinstance(value.raw, str):
        return Condition(value.name())
    table = value.table(tuple(_CONDITION))
    return Condition(**_fields(table, _CONDITION, {}, needed=("name",)))


_CONDITION: Readers = {
    "name": Value.name,
    "modifier": _whole(limits.MODIFIER),
    "rounds": _whole(Bounds(0, limits.ROUNDS.most)),
    "damage": _whole(limits.DAMAGE),
}
_WEAPON: Readers = {
    "name": Value.name,
    "damage": amount_of,
    "range": _whole(limits.RANGE),
    "traits": _words(WEAPON_TRAITS),
    "knockback": _whole(limits.KNOCKBACK),
    "blast": _whole(limits.BLAST),
    "leaves": lambda value: value.name(may_be_empty=True).lower(),
    "magazine": _whole(limits.MAGAZINE),
    "fired": _whole(Bounds(0, limits.MAGAZINE.most)),
    "jammed_rounds": _whole(Bounds(0, limits.ROUNDS.most)),
}
_GEAR: Readers = {
    "name": Value.name,
    "traits": _words(GEAR_TRAITS),
    "heals": amount_of,
    "bright": _whole(limits.LAMP_RADIUS),
    "dim": _whole(limits.LAMP_RADIUS),
    "on": Value.flag,
}
_TOKEN: Readers = {
    "name": Value.name,
    "side": Value.name,
    "habilite": _whole(limits.SKILL),
    "tir": _whole(limits.SKILL),
    "combat": _whole(limits.SKILL),
    "force_vitale": _whole(limits.FORCE_VITALE),
    "armour": _whole(limits.ARMOUR),
    "move": _whole(limits.MOVE),
    "kind": lambda value: value.word(get_args(TokenKind)),
    "large": Value.flag,
    "seats": _whole(limits.SEATS),
    "skills": _skills,
    "prone": Value.flag,
    "hidden": Value.flag,
    "watching": Value.flag,
    "marks": _words(get_args(Mark)),
    "conditions": lambda value: tuple(map(_condition, value.items(limits.ITEMS))),
    "spotted_by": lambda value: frozenset(map(Value.name, value.items(limits.TOKENS))),
    "icon": lambda value: value.name(may_be_empty=True) and value.word(ICONS),
}
CHARACTER_KEYS = ("from", *_TOKEN, "wounds", "weapons", "in_hand", "gear", "portrait")


def _fields(table: Table, readers: Readers, start: dict[str, Any], needed: tuple[str, ...]) -> dict[str, Any]:
    for key, read in readers.items():
        if key in table or (key in needed and key not in start):
            start[key] = read(table[key])
    return start


def read_weapon(value: Value, shelf: Shelf) -> Weapon:
    if isinstance(value.raw, str):
        return shelf.weapon(value)
    table = value.table(("from", *_WEAPON))
    start = asdict(shelf.weapon(table["from"])) if "from" in table else {}
    fields = _fields(table, _WEAPON, start, needed=("name", "damage"))
    if "range" not in fields and "melee" not in fields.get("traits", ()):
        value.refuse(msg("files.missing_key", key="range"))
    weapon = Weapon(**fields)
    if weapon.leaves and not weapon.explosive:
        value.refuse(msg("hazards.leaves_without_blast"))
    return weapon


def read_gear(value: Value, shelf: Shelf) -> Gear:
    if isinstance(value.raw, str):
        return shelf.gear(value)
    table = value.table(("from", *_GEAR))
    start = asdict(shelf.gear(table["from"])) if "from" in table else {}
    return Gear(**_fields(table, _GEAR, start, needed=("name",)))


def read_character(table: Table, shelf: Shelf, album: Album) -> Token:
    """Not yet placed: it has no id or hex, and maybe no side."""
    start = asdict(shelf.character(table["from"])) if "from" in table else {"id": 0, "side": "", "at": Hex(0, 0)}
    fields = _fields(table, _TOKEN, start, needed=("name", "habilite", "tir", "combat", "force_vitale"))
    if "force_vitale" in table:
        # Written as 0, the token starts out, and still has something to be healed back to.
        fields["full_force_vitale"] = fields["force_vitale"] or fields.get("full_force_vitale", 1)
    if fields.get("seats") and fields.get("kind") != "vehicle":
        table["seats" if "seats" in table else "kind"].refuse(msg("crew.seats_need_vehicle"))
    if "wounds" in table:
        full = fields["full_force_vitale"]
        fields["force_vitale"] = full - table["wounds"].whole(Bounds(0, full))
    if "weapons" in table:
        fields["weapons"] = tuple(read_weapon(item, shelf) for item in table.items("weapons", limits.ITEMS))
        fields["in_hand"] = 0
    if "in_hand" in table:
        place = table["in_hand"].whole(Bounds(0, len(fields.get("weapons", ()))))
        fields["in_hand"] = place - 1 if place else None
    if "gear" in table:
        fields["gear"] = tuple(read_gear(item, shelf) for item in table.items("gear", limits.ITEMS))
    if "portrait" in table:
        fields["portrait"] = album.picture(table["portrait"]) if table["portrait"].text() else None
    return Token(**fields)


def refuse_twins(values: Sequence[Value], names: Sequence[str], same: Callable[[str], str] = fold) -> None:
    first: dict[str, int] = {}
    for number, (value, name) in enumerate(zip(values, names, strict=True), 1):
        if first.setdefault(same(name), number) != number:
            value.refuse(msg("files.same_name", name=name, other=first[same(name)]))
