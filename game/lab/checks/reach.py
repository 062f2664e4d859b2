"""Floor, enemies, objectives and waypoints that cannot be walked to."""

from collections.abc import Iterator

from game.grid.hexes import Hex, reading_order
from game.lab.checks.goal import objective_problems
from game.lab.checks.orders import order_problems
from game.lab.checks.walkers import Walkers
from game.lab.floor import regions_holding, with_every_door_open
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.problem import Problem
from game.rules.doorways import with_doors_broken, with_usable_doors_open


def reach_problems(fight: Fight) -> Iterator[Problem]:
    every = Walkers(with_every_door_open(fight.board, fight.rules), fight.rules)
    usable = with_usable_doors_open(fight.board, fight.rules)
    unaided = every if usable is every.layout else Walkers(usable, fight.rules)
    by_force = Walkers(with_doors_broken(fight.board, fight.rules), fight.rules)
    starts: dict[str, list[Hex]] = {}
    for token in fight.tokens:
        if token.fights:
            starts.setdefault(token.side, []).append(token.at)
    yield from _unreachable(every.regions, [cell for cells in starts.values() for cell in cells])
    yield from _sides_apart(starts, every.regions, unaided.regions, by_force)
    if fight.objective.kind != "eliminate":
        yield from objective_problems(fight, every, unaided, by_force)
    yield from order_problems(fight, unaided)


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


def _sides_apart(
    starts: dict[str, list[Hex]], regions: dict[Hex, int], unaided: dict[Hex, int], by_force: Walkers
) -> Iterator[Problem]:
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
        forced = [other for other in locked if _are_joined(by_force.regions, starts[side], starts[other])]
        for kind, key, others in (
            ("cut-off", "check.cut_off", apart),
            ("locked-out", "check.locked_sides", [other for other in locked if other not in forced]),
            ("locked-out", "check.breach_sides", forced),
        ):
            if others:
                cells = tuple(cell for each in (side, *others) for cell in starts[each])
                yield Problem(kind, "warning", msg(key, side=Name(side), others=tuple(map(Name, others))), cells)


def _are_joined(regions: dict[Hex, int], some: list[Hex], others: list[Hex]) -> bool:
    return not regions_holding(regions, some).isdisjoint(regions_holding(regions, others))
