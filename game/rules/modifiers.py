"""A target number is a list of labelled modifiers: the total and its explanation both come from that list."""

from msgspec import Struct

from game.model.board import BRIGHT, DIM, Light
from game.model.event import Modifier
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.rules.light import light_at

BASE_SKILLS = ("tir", "combat", "habilite")
_LIGHTS = {light: msg("roll.thing", name=Name(light.word)) for light in Light}


class TargetNumber(Struct, frozen=True, gc=False):
    skill: str
    level: int
    modifiers: tuple[Modifier, ...]
    total: int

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
        return token.tir if skill == "tir" else token.combat if skill == "combat" else token.habilite
    return next(each.level for each in token.skills if each.name == skill)


def light_modifier(roller: Token, light: Light, rules: Ruleset) -> int:
    if light == BRIGHT or roller.sees_in_the_dark:
        return 0
    return rules.modifiers.dim_light if light == DIM else rules.modifiers.darkness


def target_number(
    roller: Token, skill: str, light: Light, rules: Ruleset, situation: tuple[Modifier, ...] = ()
) -> TargetNumber:
    """The light and the roller's own state, then whatever the situation adds. Modifiers of 0 are left out."""
    level = total = skill_level(roller, skill)
    modifiers: tuple[Modifier, ...] = ()
    for modifier in _own_modifiers(roller, skill, light, rules) + situation:
        if modifier.value:
            modifiers += (modifier,)
            total += modifier.value
    return TargetNumber(skill, level, modifiers, total)


def _own_modifiers(roller: Token, skill: str, light: Light, rules: Ruleset) -> tuple[Modifier, ...]:
    value = light_modifier(roller, light, rules)
    found: tuple[Modifier, ...] = (Modifier(_LIGHTS[light], value),) if value else ()
    if skill in ("tir", "combat"):
        if roller.prone:
            value = rules.modifiers.prone_tir if skill == "tir" else rules.modifiers.prone_combat
            found += (Modifier(msg("roll.prone"), value),)
        if "arm" in roller.marks:
            found += (Modifier(msg("roll.wounded_arm"), rules.modifiers.wounded_arm),)
    for condition in roller.conditions:
        found += (Modifier(msg("roll.text", text=condition.name), condition.modifier),)
    return found


def skill_roll(fight: Fight, token: Token, skill: str, extra: tuple[Modifier, ...] = ()) -> TargetNumber:
    light = max(light_at(fight, cell) for cell in token.hexes(fight.board.grid))
    return target_number(token, skill, light, fight.rules, extra)
