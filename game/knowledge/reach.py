"""Where a token can walk, and by which way, as far as its side knows."""

from collections.abc import Sequence
from functools import cached_property

from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet, bits_about, hexes_in
from game.knowledge.sight import Sight, sight_of
from game.model.fight import Fight
from game.model.token import Token
from game.rules.crews import at_controls, drives
from game.rules.hands import dragging_points
from game.rules.hazards import Hazards, cleared, footprint, kept_to, perils_on_entry
from game.rules.movement import points_left, steps_left
from game.space.layout import layout_of
from game.space.recent import keeps_last
from game.space.stepping import Flood, Stepper, Walk

# The points of one move outside a fight: across most maps, yet quick to work out on the largest.
STRIDE = 60


class Reach:
    """Where one token can walk, at what cost and by which way."""

    def __init__(self, flood: Flood, stops: HexSet, detours: Sequence[Flood] = ()) -> None:
        self.flood = flood
        self.stops = stops  # where it may stop, its own hex left out
        self.detours = detours  # the same walk round hazards, the safest first: the first that gets there is taken
        self.safe = detours[0] if detours else flood

    def _flood_to(self, to: Hex) -> Flood:
        for detour in self.detours:
            if detour.walked >> self.stops.grid.index(to) & 1:
                return detour
        return self.flood

    def waypoints(self, to: Hex) -> dict[Hex, int]:
        return self._flood_to(to).waypoints(to)

    def cost(self, to: Hex) -> int | None:
        """None unless it may stop there."""
        return self._flood_to(to).cost(to) if to in self.stops else None

    @cached_property
    def costs(self) -> dict[Hex, int]:
        """The cost of each hex where it may stop."""
        return {cell: cost for cell, cost in self.spent.items() if cell in self.stops}

    @cached_property
    def spent(self) -> dict[Hex, int]:
        """`costs`, with its own hex and those that it may only pass through."""
        rings = (ring for flood in (self.flood, *reversed(self.detours)) for ring in flood.rings)
        return {cell: cost for cost, ring in rings for cell in hexes_in(self.stops.grid, ring)}

    def path(self, to: Hex) -> tuple[Hex, ...]:
        """From the token's own hex to `to`."""
        return tuple(self.waypoints(to))


@keeps_last
def reach(fight: Fight, token: Token, run: bool = False) -> Reach:
    """Where it can walk with what is left of its turn. A token that its side does not know of is not in the way."""
    if token.seat:
        token = at_controls(fight, token)
        if not drives(token):
            return walk_from(fight, token, 0, None)
    return reach_among(sight_of(fight, token.side), fight, token, run)


def dragging_reach(fight: Fight, token: Token, run: bool) -> Reach:
    points = points_left(fight, token, run)
    points = STRIDE if points is None else dragging_points(points, fight.rules)
    return walk_from(fight, token, points, steps_left(fight, token))


def reach_among(sight: Sight, fight: Fight, token: Token, run: bool) -> Reach:
    """`reach`, for a caller that has the sight of the token's side at hand."""
    points = points_left(fight, token, run)
    return _reach(sight, fight, token, STRIDE if points is None else points, steps_left(fight, token))


@keeps_last
def walk_from(fight: Fight, token: Token, points: int, steps: int | None) -> Reach:
    return _reach(sight_of(fight, token.side), fight, token, points, steps)


def _reach(sight: Sight, fight: Fight, token: Token, points: int, steps: int | None) -> Reach:
    layout = layout_of(fight.board, fight.rules)
    barred, taken = sight.strangers_fill, sight.friends_fill
    if token.large:
        barred = crowded(layout.grid, token, [*sight.enemies, *sight.parked])
        taken = crowded(layout.grid, token, sight.friends)
    stepper, walk = layout.space.part(Stepper), Walk(token.at, points, steps, token.large)
    flood, detours = stepper.flood(layout, walk, barred), []
    if laid := _known_hazards(fight, token.side):
        perils = sorted(perils_on_entry(fight, token, laid), key=lambda peril: peril[0].damage)
        for risked in range(len(perils)):
            avoided = footprint(layout.grid, tuple(perils[risked:]), token.large)
            detours.append(stepper.flood(layout, walk, barred | avoided.bits))
    return Reach(flood, HexSet(layout.grid, flood.walked ^ flood.walked & (taken | flood.start)), detours)


def _known_hazards(fight: Fight, side: str) -> Hazards:
    """In the fog, the players go round what their own map shows, so that a walk takes the way that they were shown."""
    fog = fight.fog
    # A view or a briefing has no memory of the floor: its board is already what is known.
    if not (fog.enabled and fog.seen.area) or side != fight.players:
        return fight.board.hazards
    if not (fog.revealed or fog.covered):
        return fog.seen.hazards
    return cleared((*cleared(fog.seen.hazards, fog.revealed), *kept_to(fight.board.hazards, fog.revealed)), fog.covered)


def crowded(grid: Grid, walker: Token, others: list[Token]) -> int:
    """The bits of the hexes where the walker would overlap one of the others."""
    columns, bits = grid.columns, 0
    for other in others:
        if other.id == walker.id:
            continue
        if walker.large or other.large:
            bits |= bits_about(grid, other.at, walker.large + other.large)
        else:
            column, row = other.at
            bits |= 1 << row * columns + column
    return bits
