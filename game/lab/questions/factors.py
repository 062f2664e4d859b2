"""The rules and switches whose worth can be measured, each as a ruleset without it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from game.grid.hexes import Hex
from game.model.board import Light
from game.model.message import Message, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.attack import AIMS
from game.rules.light import board_light
from game.space.layout import layout_of

Family = Literal["rule", "switch", "feature"]

_NEVER = 1_000_000  # a percentage of FV that no blow reaches
_HOPELESS = -99  # a modifier at which no bot tries


class Factor(NamedTuple):
    """Something that may matter, and the one other version of the map or the rules that it is measured against."""

    family: Family
    key: str  # the same in every language
    name: Message
    note: Message  # what the two versions are
    scenario: Scenario | None = None
    rules: Ruleset | None = None
    in_force: bool = True  # False for a switch that is off: it is then the other version that has it
    hexes: tuple[Hex, ...] = ()
    moot: Message | None = None  # why it is not measured


def rule_factors(scenario: Scenario, rules: Ruleset) -> Iterator[Factor]:
    def changed(section: str, **values: object) -> Ruleset:
        return replace(rules, **{section: replace(getattr(rules, section), **values)})

    without = {
        "cover": changed("modifiers", partial_cover=0, hindering_cover=0),
        "dim_light": changed("modifiers", dim_light=0),
        "darkness": changed("modifiers", darkness=0),
        "ally_hit": changed("rolls", ally_hit_face=0),
        "jams": changed("attacks", antique_jam_faces=()),
        "explosions": changed("attacks", antique_explode_faces=()),
        "knockdown": changed("knockback", prone_percent=_NEVER),
        "knockback": changed("knockback", thrown_percent=_NEVER),
        "prone": changed("modifiers", prone_tir=0, prone_combat=0),
        "aimed_shots": changed("modifiers", **{f"aim_{aim}": _HOPELESS for aim in AIMS}),
        "steel": changed("attacks", steel_armour=0),
    }
    lacking = _lacking(scenario, rules)
    for key, other in without.items():
        moot = msg("questions.not_in_rules") if other == rules else lacking.get(key)
        yield Factor("rule", key, msg(f"questions.{key}"), msg(f"questions.{key}_note"), rules=other, moot=moot)
    for section in ("switches", "optional"):
        for key, on in asdict(getattr(rules, section)).items():
            name, note = msg(f"settings.{key}"), msg("questions.switch_on" if on else "questions.switch_off")
            other = changed(section, **{key: not on})
            yield Factor("switch", key, name, note, rules=other, in_force=on, moot=lacking.get(key))


def _lacking(scenario: Scenario, rules: Ruleset) -> dict[str, Message]:
    """By rule or switch, what it needs that the map does not have."""
    board, tokens = scenario.board, [token for token in scenario.tokens if not token.out]
    traits = {trait for token in tokens for weapon in token.weapons for trait in weapon.traits}
    floor = layout_of(board, rules).floor.tolist()
    unlit = board_light(replace(board, lamps=()), rules)  # any lamp may be put out
    lights = {light for light, standable in zip(unlit, floor, strict=True) if standable}
    glows = board.lamps or any(token.sees_in_the_dark or any(gear.is_lamp for gear in token.gear) for token in tokens)
    dark = Light.DARK in lights
    dim = Light.DIM in lights or (dark and bool(glows))
    armoured = "vehicle" in traits or any(token.kind == "vehicle" for token in tokens)
    needs = (
        ("no_dim_light", dim, ["dim_light"]),
        ("no_dim_light", dim or (dark and rules.switches.ally_hit_in_darkness), ["ally_hit"]),
        ("no_darkness", dark, ["darkness", "ally_hit_in_darkness"]),
        ("no_antique", "antique" in traits, ["jams", "explosions", "antique_on_first_die"]),
        ("no_single_shot", "single-shot" in traits, ["aimed_shots"]),
        ("no_vehicle", armoured or rules.switches.steel_armour_for_all, ["steel"]),
    )
    return {key: msg(f"questions.{why}") for why, met, keys in needs if not met for key in keys}
