"""Floor, enemies and objectives that cannot be walked to. Doors count as passable."""

from collections.abc import Iterator

from game.engine.rounds import objective_side
from game.grid.hexes import Hex, reading_order
from game.lab.floor import regions_holding, regions_of, with_every_door_open
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.problem import Problem
from game.rules.doorways import with_usable_doors_open


def reach_problems(fight: Fight) -> Iterator[Problem]:
    every, usable = with_every_door_open(fight.board, fight.rules), with_usable_doors_open(fight.board, fight.rules)
    regions = regions_of(every)
    unaided = regions if usable.open_doors == every.open_doors else regions_of(usable)
    starts: dict[str, list[Hex]] = {}
    for token in fight.tokens:
        if not token.out:
            starts.setdefault(token.side, []).append(token.at)
    yield from _unreachable(regions, [cell for cells in starts.values() for cell in cells])
    yield from _sides_apart(starts, regions, unaided)
    if fight.objective.kind != "eliminate":
        yield from _objective(fight, starts, regions, unaided)


def _unreachable(regions: dict[Hex, int], starts: list[Hex]) -> Iterator[Problem]:
    """Find the floor that no token can walk to. On a map without tokens, its largest stretch counts as reached."""
    members: dict[int, list[Hex]] = {}
    for cell, region in regions.items():
        members.setdefault(region, []).append(cell)
    largest_first = sorted(members, key=lambda region: -len(members[region]))
    reached = regions_holding(regions, starts) or set(largest_first[:1])
    for region in largest_first:
        if region not in reached:
            cells = tuple(sorted(members[region], key=reading_order))
            message = msg("check.unreachable", count=len(cells), hex=cells[0].name)
            yield Problem("unreachable", "warning", message, cells)


def _sides_apart(starts: dict[str, list[Hex]], regions: dict[Hex, int], unaided: dict[Hex, int]) -> Iterator[Problem]:
    """Find the sides that cannot walk to each other. One on no floor at all is left to the findings on tokens."""
    held = {side: regions_holding(regions, cells) for side, cells in starts.items()}
    held_unaided = {side: regions_holding(unaided, cells) for side, cells in starts.items()}
    sides = [side for side in starts if held[side]]
    for place, side in enumerate(sides):
        apart = [other for other in sides[place + 1 :] if held[side].isdisjoint(held[other])]
        locked = [
            other
            for other in sides[place + 1 :]
            if not held[side].isdisjoint(held[other]) and held_unaided[side].isdisjoint(held_unaided[other])
        ]
        for kind, key, others in (("cut-off", "check.cut_off", apart), ("locked-out", "check.locked_sides", locked)):
            if others:
                cells = tuple(cell for each in (side, *others) for cell in starts[each])
                yield Problem(kind, "warning", msg(key, side=Name(side), others=tuple(map(Name, others))), cells)


def _objective(
    fight: Fight, starts: dict[str, list[Hex]], regions: dict[Hex, int], unaided: dict[Hex, int]
) -> Iterator[Problem]:
    side, zone = objective_side(fight), tuple(sorted(fight.objective.hexes, key=reading_order))
    own = starts.get(side, [])
    if not regions_holding(regions, zone):
        yield Problem("objective", "error", msg("check.objective_no_floor"), zone)
    elif not own:
        yield Problem("objective", "error", msg("check.objective_no_side"), zone)
    elif regions_holding(regions, zone).isdisjoint(regions_holding(regions, own)):
        yield Problem("objective", "error", msg("check.objective_cut_off", side=Name(side), hex=zone[0].name), zone)
    elif regions_holding(unaided, zone).isdisjoint(regions_holding(unaided, own)):
        yield Problem("locked-out", "warning", msg("check.locked_objective", side=Name(side), hex=zone[0].name), zone)
