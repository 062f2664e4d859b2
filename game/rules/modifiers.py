"""A target number is a list of labelled modifiers: the total and its explanation both come from that list."""

from collections.abc import Iterator

from msgspec import Struct

from game.model.board import Light
from game.model.event import Modifier
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.rules.light import light_at

BASE_SKILLS = ("tir", "combat", "habilite")
_LIGHTS = {light: msg("roll.thing", name=Name(light.word)) for light in Light}


class TargetNumber(Struct, frozen=True):
    skill: str
    level: int
    modifiers: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        total = self.level
        for modifier in self.modifiers:
            total += modifier.value
        return total

    @property
    def sum(self) -> Message:
        """As in "Tir 4 − 1 dim light − 1 crate = 2"."""
        if not self.modifiers:
            return msg("roll.plain", skill=Name(self.skill), level=self.level)
        terms = tuple(
            msg("roll.minus" if each.value < 0 else "roll.plus", value=abs(each.value), reason=each.reason)
            for each in self.modifiers
        )
        return msg("roll.sum", skill=Name(self.skill), level=self.level, terms=terms, total=self.total)


def skill_names(token: Token) -> tuple[str, ...]:
    return (*BASE_SKILLS, *(skill.name for skill in token.skills))


def skill_level(token: Token, skill: str) -> int:
    if skill in BASE_SKILLS:
        return (token.tir, token.combat, token.habilite)[BASE_SKILLS.index(skill)]
    return next(each.level for each in token.skills if each.name == skill)


def light_modifier(roller: Token, light: Light, rules: Ruleset) -> int:
    if light == Light.BRIGHT or roller.sees_in_the_dark:
        return 0
    return rules.modifiers.dim_light if light == Light.DIM else rules.modifiers.darkness


def target_number(
    roller: Token, skill: str, light: Light, rules: Ruleset, situation: tuple[Modifier, ...] = ()
) -> TargetNumber:
    """The light and the roller's own state, then whatever the situation adds. Modifiers of 0 are left out."""
    modifiers = []
    if value := light_modifier(roller, light, rules):
        modifiers.append(Modifier(_LIGHTS[light], value))
    modifiers += [each for each in (*_own_modifiers(roller, skill, rules), *situation) if each.value]
    return TargetNumber(skill, skill_level(roller, skill), tuple(modifiers))


def _own_modifiers(roller: Token, skill: str, rules: Ruleset) -> Iterator[Modifier]:
    if skill in ("tir", "combat"):
        if roller.prone:
            value = rules.modifiers.prone_tir if skill == "tir" else rules.modifiers.prone_combat
            yield Modifier(msg("roll.prone"), value)
        if "arm" in roller.marks:
            yield Modifier(msg("roll.wounded_arm"), rules.modifiers.wounded_arm)
    for condition in roller.conditions:
        yield Modifier(msg("roll.text", text=condition.name), condition.modifier)


def skill_roll(fight: Fight, token: Token, skill: str, extra: tuple[Modifier, ...] = ()) -> TargetNumber:
    light = max(light_at(fight, cell) for cell in token.hexes(fight.board.grid))
    return target_number(token, skill, light, fight.rules, extra)
