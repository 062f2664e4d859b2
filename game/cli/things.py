"""Things on the command line: which one a hex names, and their damage for a script or a person."""

from collections.abc import Iterator

from game.files.text import fold
from game.grid.hexes import Hex
from game.model.event import Aim
from game.model.fight import Fight
from game.model.message import HexfireError, Name, msg
from game.model.token import Token
from game.rules.things import Prop, facing, force_vitale_left, full_of, name_of, place_of, props_by
from game.words import named, tr


def prop_named(fight: Fight, attacker: Token, cell: Hex, aim: Aim | None, word: str | None) -> Prop:
    """What the hex holds comes before a wall beside it, and what this attack can harm before what it cannot."""
    props = list(props_by(fight, cell))
    if not props:
        raise HexfireError(msg("things.nothing_at", hex=cell.name))
    chosen = [
        prop for prop in props if word is None or fold(word) in map(fold, (word_for(prop), named(word_for(prop))))
    ]
    if not chosen:
        there = tuple(Name(each) for each in dict.fromkeys(map(word_for, props)))
        raise HexfireError(msg("things.none_called", word=word or "", hex=cell.name, there=there))

    def drawbacks(prop: Prop) -> tuple[bool, ...]:
        askew = prop.panel is not None and cell not in prop.before
        behind = cell not in facing(fight.board.grid, prop, attacker.at)
        return askew, not prop.yields, prop.small != (aim == "object"), behind

    return min(chosen, key=drawbacks)


def word_for(prop: Prop) -> str:
    return prop.thing.sort if prop.thing.sort in ("lamp", "lock") else prop.kind


def prop_json(prop: Prop, armour: int) -> dict[str, object]:
    figures = {"force_vitale": prop.left, "full_force_vitale": prop.full, "armour": armour} if prop.full else {}
    return {"kind": word_for(prop), "at": prop.at.name, **figures}


def damage_json(fight: Fight) -> list[dict[str, object]]:
    return [
        {
            "kind": damage.kind or damage.sort,
            "at": place_of(fight.board.grid, damage.point, damage.hexes).name,
            "hexes": [cell.name for cell in damage.hexes],
            "force_vitale": force_vitale_left(full_of(damage, fight.rules), damage),
            "broken": damage.broken,
        }
        for damage in fight.damage
    ]


def damage_lines(fight: Fight) -> Iterator[str]:
    for damage in fight.damage:
        full, place = full_of(damage, fight.rules), place_of(fight.board.grid, damage.point, damage.hexes)
        key, thing = "things.show_broken" if damage.broken else "things.show_damaged", name_of(damage.sort, damage.kind)
        yield tr(key, thing=thing, hex=place.name, left=force_vitale_left(full, damage), full=full)
