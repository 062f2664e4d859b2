"""What runs out, written on the map: the rounds that each hazard has left, and the tokens' conditions."""

import math
from collections.abc import Iterator
from functools import lru_cache

from game.draw.hazards import PAINTS
from game.draw.labels import Labels
from game.draw.palette import TEXT, WARNING, mix
from game.grid.hexes import Grid, Hex
from game.knowledge.view import View
from game.model.board import Hazard
from game.model.token import Condition
from game.rules.hazards import Hazards, merged
from game.words import capitalised, named, tr

_LONGEST_NAME = 16  # letters of a condition's name on a nameplate
_MOST_CONDITIONS = 2


def hazard_text(patch: Hazard) -> str:
    kind = named(patch.kind)
    return kind if patch.rounds is None else tr("hazards.for_rounds", kind=kind, rounds=patch.rounds)


def label_countdowns(labels: Labels, view: View) -> None:
    fight, camera = view.fight, labels.camera
    for patch, cell in _clouds(camera.grid, fight.board.hazards):
        if kind := fight.rules.hazard_kind(patch.kind):
            colour, size = mix(PAINTS[kind.look].bright, TEXT, 0.4), max(11, camera.spacing * 0.24)
            labels.write(camera.centre(cell), capitalised(hazard_text(patch)), colour, size)
    for token in fight.tokens:
        for condition in () if token.out else token.conditions[-_MOST_CONDITIONS:]:
            labels.note(token.id, _brief(condition), WARNING if condition.damage or condition.modifier < 0 else TEXT)


def _brief(condition: Condition) -> str:
    name = condition.name if len(condition.name) <= _LONGEST_NAME else condition.name[: _LONGEST_NAME - 1] + "…"
    return name if condition.rounds is None else f"{name} ({condition.rounds})"


@lru_cache(maxsize=8)
def _clouds(grid: Grid, hazards: Hazards) -> list[tuple[Hazard, Hex]]:
    """Each unbroken stretch of a hazard that counts down, with the hex nearest to its middle."""
    timed = (patch for patch in merged(hazards) if patch.rounds)
    return [(patch, _middle(grid, cloud)) for patch in timed for cloud in _unbroken(grid, patch.hexes)]


def _unbroken(grid: Grid, hexes: frozenset[Hex]) -> Iterator[list[Hex]]:
    left = set(hexes)
    for start in sorted(hexes):
        if start in left:
            left.remove(start)
            cloud = [start]
            for cell in cloud:
                joined = left.intersection(grid.around(cell))
                left -= joined
                cloud += sorted(joined)
            yield cloud


def _middle(grid: Grid, cloud: list[Hex]) -> Hex:
    middle = [sum(axis) / len(cloud) for axis in zip(*map(grid.centre, cloud), strict=True)]
    return min(cloud, key=lambda cell: math.dist(grid.centre(cell), middle))
