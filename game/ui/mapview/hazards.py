"""The choice of a hazard, for the editor and the fight."""

from functools import partial

from game.draw.swatches import Swatch, hazard_swatch, light_swatch
from game.model.board import Light
from game.model.ruleset import Cover, HazardKind, Ruleset
from game.ui.kit import add_icons
from game.words import capitalised, named, tr

add_icons(
    {"flame": "M12.5 2.5C13 7 18.5 9 18.5 15A6.5 6.5 0 0 1 5.5 15C5.5 12.5 6.5 10.5 8 9L9.5 12C9 8 10 5 12.5 2.5Z"}
)


def hazard_swatches(rules: Ruleset) -> list[Swatch[str | None]]:
    """Each kind, then None, which clears."""
    swatches: list[Swatch[str | None]] = [
        Swatch(kind.name, kind.name, capitalised(named(kind.name)), partial(hazard_swatch, rules, kind.name))
        for kind in rules.hazards
    ]
    return [*swatches, Swatch("none", None, tr("hazards.clear"), partial(light_swatch, Light.BRIGHT))]


def what_it_does(kind: HazardKind) -> str:
    effects = []
    if kind.cover != Cover.NONE:
        effects.append(tr("hazards.does_cover", cover=named(kind.cover.word)))
    if kind.damage:
        effects.append(tr("hazards.does_burn" if kind.on_entry else "hazards.does_harm", cost=kind.damage))
    if kind.damage and kind.breathed:
        effects.append(tr("hazards.does_spare"))
    if kind.glows:
        effects.append(tr("hazards.does_glow"))
    return " ".join(map(capitalised, effects))
