"""The damage to things that the players have seen."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.grid.hexes import Grid
from game.knowledge.fog.board_sight import BoardSight
from game.model.board import Wall
from game.model.thing import Damage
from game.space.geometry import hex_at


def apparent(damage: Sequence[Damage]) -> tuple[Damage, ...]:
    """Less what only serves to mend: whether a door was locked, how far a lamp shone, an item's figures."""
    return tuple(
        replace(each, locked=False, lamp=None, item=None) if each.locked or each.lamp or each.item else each
        for each in damage
    )


def remembered(before: tuple[Damage, ...], real: Sequence[Damage], grid: Grid, sight: BoardSight) -> tuple[Damage, ...]:
    now = apparent(real)
    news = set(before).symmetric_difference(now)
    if not news or not (seen := in_sight([*news], grid, sight)):
        return before
    kept = {*before}.symmetric_difference(seen)
    return tuple(sorted(kept, key=lambda each: (each.point, each.sort, each.kind, each.lost, each.broken, each.hexes)))


def in_sight(damage: Sequence[Damage], grid: Grid, sight: BoardSight) -> list[Damage]:
    """A stretch of wall is seen by its face, as a door is."""
    stretches = [Wall(place, each.kind, each.ends) for place, each in enumerate(damage) if each.ends]
    faces = sight.places_among(grid, stretches)

    def is_seen(place: int, each: Damage) -> bool:
        if each.ends or (cell := hex_at(grid, each.point)) not in grid:
            return place in faces
        return bool(sight.centres[grid.index(cell)] or sight.blocks[grid.index(cell)])

    return [each for place, each in enumerate(damage) if is_seen(place, each)]
