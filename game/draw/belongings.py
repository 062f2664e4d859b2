"""The words of a character's sheet, on the table and on paper."""

from collections import Counter
from collections.abc import Iterator

from game.model.ruleset import Ruleset
from game.model.token import Gear, Token, Weapon
from game.rules.movement import move_points
from game.words import capitalised, named, tr


def scores_of(token: Token, rules: Ruleset) -> tuple[tuple[str, str], ...]:
    figures = {"habilite": token.habilite, "tir": token.tir, "combat": token.combat, "armour": token.armour}
    scores = ((named(name), str(value)) for name, value in figures.items())
    return (*scores, (tr("seats.move"), str(move_points(token, rules))))


def sections_of(token: Token) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each heading with its lines."""
    weapons = Counter(_weapon_line(weapon, place == token.in_hand) for place, weapon in enumerate(token.weapons))
    sections = (
        (tr("seats.skills"), tuple(f"{capitalised(named(skill.name))} {skill.level}" for skill in token.skills)),
        (tr("seats.weapons"), _counted(weapons)),
        (tr("seats.gear"), _counted(Counter(map(_gear_line, token.gear)))),
    )
    return tuple(section for section in sections if section[1])


def weapon_figures(weapon: Weapon) -> str:
    parts = [tr("play.damage_of", damage=str(weapon.damage))]
    if not weapon.melee:
        parts.append(tr("play.range_of", range=weapon.range))
    if weapon.blast is not None:
        parts.append(tr("play.blast_of", blast=weapon.blast))
    if weapon.leaves:
        parts.append(named(weapon.leaves))
    return " · ".join(parts[weapon.harmless :])


def _counted(lines: Counter[str]) -> tuple[str, ...]:
    return tuple(f"{count} × " * (count > 1) + line for line, count in lines.items())


def shots_left(weapon: Weapon) -> str:
    return "" if weapon.magazine is None else tr("seats.shots", left=max(0, weapon.magazine - weapon.fired))


def _weapon_line(weapon: Weapon, in_hand: bool) -> str:
    name = capitalised(named(weapon.name))
    jam = tr("play.state_jammed", rounds=weapon.jammed_rounds) if weapon.jammed_rounds else ""
    parts = weapon_figures(weapon), shots_left(weapon), jam, *map(named, sorted(weapon.traits))
    return " · ".join(filter(None, (tr("seats.in_hand", weapon=name) if in_hand else name, *parts)))


def _gear_line(gear: Gear) -> str:
    return " · ".join(dict.fromkeys((capitalised(named(gear.name)), *_uses(gear))))


def _uses(gear: Gear) -> Iterator[str]:
    yield from (named(trait) for trait in sorted(gear.traits) if trait != gear.name)
    if gear.heals is not None:
        yield tr("seats.heals", amount=str(gear.heals))
    if gear.is_lamp:
        yield tr("seats.lamp_on" if gear.on else "seats.lamp_off")
