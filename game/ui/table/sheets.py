"""The players' seats, and the words of their cards and sheets."""

from collections import Counter
from collections.abc import Iterator

from game.draw.table.cards import Card, Sheet
from game.draw.table.order import colour_of
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.table import Edge, TableSettings
from game.model.token import Gear, Token, Weapon
from game.rules.crews import weapon_at_hand
from game.rules.movement import move_points
from game.ui.fight.phrases import states_of, weapon_figures
from game.words import capitalised, named, tr

_SEATING_ORDER: tuple[Edge, ...] = ("bottom", "top", "left", "right")  # the long sides first


def party_of(fight: Fight) -> list[Token]:
    """With those who have left the board, so that nobody changes seats when one does."""
    party = (token for token in (*fight.tokens, *fight.escaped) if token.side == fight.players)
    return sorted(party, key=lambda token: (token.kind == "vehicle", token.id))


def edges_of(fight: Fight, settings: TableSettings) -> dict[int, Edge]:
    """By token. Those whom the game master has not seated go round the table."""
    return {
        token.id: settings.seats.get(token.name, _SEATING_ORDER[place % len(_SEATING_ORDER)])
        for place, token in enumerate(party_of(fight))
    }


def cards_of(view: View, settings: TableSettings) -> tuple[Card, ...]:
    present = (token for token in party_of(view.fight) if view.fight.find(token.id))
    return tuple(card_of(view, token) for token in present if token.name not in settings.no_card)


def card_of(view: View, token: Token) -> Card:
    fight, weapon, health = view.fight, weapon_at_hand(view.fight, token), (token.force_vitale, token.full_force_vitale)
    playing = fight.active is not None and fight.active.id == token.id
    following = fight.turn is not None and fight.waiting[:1] == (token.id,)
    return Card(
        token.id,
        named(token.name),
        colour_of(view, token),
        tr("seats.vitality", left=health[0], full=health[1]),
        health,
        capitalised(named(weapon.name)) if weapon else tr("play.empty_hands"),
        _shots(weapon) if weapon else "",
        tuple(states_of(view, token)),
        tr("seats.your_turn") if playing else tr("seats.next") if following else "",
        playing,
    )


def sheet_of(view: View, token: Token) -> Sheet:
    figures = {"habilite": token.habilite, "tir": token.tir, "combat": token.combat, "armour": token.armour}
    scores = [(named(name), str(value)) for name, value in figures.items()]
    scores.append((tr("seats.move"), str(move_points(token, view.fight.rules))))
    weapons = Counter(_weapon_line(weapon, place == token.in_hand) for place, weapon in enumerate(token.weapons))
    sections = (
        (tr("seats.skills"), tuple(f"{capitalised(named(skill.name))} {skill.level}" for skill in token.skills)),
        (tr("seats.weapons"), _counted(weapons)),
        (tr("seats.gear"), _counted(Counter(map(_gear_line, token.gear)))),
    )
    return Sheet(card_of(view, token), tuple(scores), tuple(section for section in sections if section[1]))


def _counted(lines: Counter[str]) -> tuple[str, ...]:
    return tuple(f"{count} × " * (count > 1) + line for line, count in lines.items())


def _shots(weapon: Weapon) -> str:
    return "" if weapon.magazine is None else tr("seats.shots", left=max(0, weapon.magazine - weapon.fired))


def _weapon_line(weapon: Weapon, in_hand: bool) -> str:
    name = capitalised(named(weapon.name))
    jam = tr("play.state_jammed", rounds=weapon.jammed_rounds) if weapon.jammed_rounds else ""
    parts = weapon_figures(weapon), _shots(weapon), jam, *map(named, sorted(weapon.traits))
    return " · ".join(filter(None, (tr("seats.in_hand", weapon=name) if in_hand else name, *parts)))


def _gear_line(gear: Gear) -> str:
    return " · ".join(dict.fromkeys((capitalised(named(gear.name)), *_uses(gear))))


def _uses(gear: Gear) -> Iterator[str]:
    yield from (named(trait) for trait in sorted(gear.traits) if trait != gear.name)
    if gear.heals is not None:
        yield tr("seats.heals", amount=str(gear.heals))
    if gear.is_lamp:
        yield tr("seats.lamp_on" if gear.on else "seats.lamp_off")
