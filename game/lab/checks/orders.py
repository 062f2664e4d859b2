"""Orders that a bot cannot follow, that leave a drawing unused, or under which nobody ever fights."""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise

from game.bots.navigation import Network, network_of
from game.grid.hexes import Hex, reading_order
from game.grid.hexset import HexSet, bits_of
from game.lab.checks.walkers import Walkers
from game.model.fight import Fight
from game.model.message import msg
from game.model.problem import Problem
from game.model.token import Token, standing_sides
from game.rules.doorways import hexes_by
from game.rules.movement import move_points
from game.space.layout import Layout, layout_of

_Fault = tuple[str, str, tuple[Hex, ...]]  # the kind, the key of its words, and its hexes

_MOST_NAMED = 6


def order_problems(fight: Fight, walkers: Walkers) -> Iterator[Problem]:
    """Tokens that share a fault share its finding."""
    sharing: dict[_Fault, list[Token]] = {}
    for token in fight.manned:
        for fault in _faults(fight, walkers, token):
            sharing.setdefault(fault, []).append(token)
    for (kind, key, cells), tokens in sharing.items():
        names = tuple(token.mention for token in tokens[:_MOST_NAMED]) + ("…",) * (len(tokens) > _MOST_NAMED)
        cells = cells or tuple(token.at for token in tokens)
        yield Problem(kind, "warning", msg(f"check.{key}", names=names, hex=cells[0].name), cells)
    if is_standoff(fight):
        yield Problem("standoff", "warning", msg("check.standoff"), tuple(token.at for token in fight.manned))


def _faults(fight: Fight, walkers: Walkers, token: Token) -> Iterator[_Fault]:
    area, grid = tuple(sorted(token.area, key=reading_order)), fight.board.grid
    if area and token.orders not in ("hold", "ambush"):
        yield "unused-orders", "area_unused", area
    elif area and token.orders == "hold" and not walkers.can_reach(token, token.area):
        yield "unreachable-orders", "area_unreachable", area
    elif area and token.orders == "ambush":
        enemies = [other for other in fight.manned if other.side != token.side]
        if enemies and not any(walkers.can_reach(enemy, token.area) for enemy in enemies):
            yield "unreachable-orders", "ambush_unreachable", area
    if token.route and token.orders not in ("advance", "patrol"):
        yield "unused-orders", "route_unused", token.route
    elif token.route:
        # A waypoint on a crate, say, is met beside it.
        spots = {cell: (cell,) if cell in walkers.regions else grid.neighbours(cell) for cell in token.route}
        if missed := tuple(cell for cell, around in spots.items() if not walkers.can_reach(token, around)):
            yield "unreachable-orders", "waypoint_unreachable", missed
    elif token.orders == "patrol":
        yield "unused-orders", "patrol_no_route", ()


def is_standoff(fight: Fight) -> bool:
    """Whether orders keep every token to a place from which it can neither alert an enemy nor attack one."""
    tokens, grid = fight.manned, fight.board.grid
    if len(standing_sides(fight.tokens)) < 2 or not any(token.orders for token in tokens):
        return False
    if any(token.orders in (None, "advance") and move_points(token, fight.rules) for token in tokens):
        return False
    if any(token.at not in grid for token in tokens):
        return False
    network = network_of(fight.board, fight.rules)
    beats = {token.id: HexSet(grid, _beat(fight, network, token)) for token in tokens}
    layout = _with_doors_on(fight, list(beats.values()))
    return not any(
        _may_meet(fight, layout, (one, other), beats)
        for one, other in combinations(tokens, 2)
        if one.side != other.side
    )


def _beat(fight: Fight, network: Network, token: Token) -> int:
    """All the hexes where its orders may take it before any alert."""
    grid, points = network.grid, move_points(token, fight.rules)
    beat = own = bits_of(grid, (token.at,))
    if points and token.orders == "hold":
        area = bits_of(grid, token.area)
        beat = area | _between(network, own, area) if area else network.within(own, points)
    elif points and token.orders == "patrol":
        for start, end in pairwise((token.at, *token.route)):
            beat |= _between(network, *(network.within(bits_of(grid, (cell,)), 1) for cell in (start, end)))
    return network.within(beat | own, token.large)


def _between(network: Network, start: int, goal: int) -> int:
    """The hexes of all the shortest ways."""
    steps = next((number for number, ring in enumerate(network.rings(goal)) if ring & start), None)
    cells = whole = start
    for ring in reversed(list(islice(network.rings(goal), steps or 0))):
        cells = network.beside(cells) & ring
        whole |= cells
    return whole


def _with_doors_on(fight: Fight, beats: list[HexSet]) -> Layout:
    """With every door open that lies within somebody's beat."""
    layout = layout_of(fight.board, fight.rules)
    doors = (wall for wall in fight.board.walls if wall.id in layout.door_ids and not (wall.locked or wall.secret))
    passed = {
        door.id
        for door in doors
        if any(sum(cell in beat for cell in hexes_by(layout.grid, door)) > 1 for beat in beats)
    }
    return layout.with_open(layout.open_doors | passed)


def _may_meet(fight: Fight, layout: Layout, pair: tuple[Token, Token], beats: dict[int, HexSet]) -> bool:
    one, other = pair
    beat, other_beat = beats[one.id], beats[other.id]
    for token, coming in ((one, other_beat), (other, beat)):
        if token.orders == "ambush" and any(cell in coming for cell in token.area):
            return True
    stirred = {one.orders, other.orders} & {"patrol", "wait"}  # by the mere sight of an enemy
    reach = max((weapon.range for token in (one, other) for weapon in token.weapons), default=1)
    reach += sum(move_points(token, fight.rules) for token in (one, other) if token.orders == "ambush")
    return any(
        stirred or layout.grid.distance(cell, seen) <= reach
        for cell in beat
        for seen in layout.visible_from(cell) & other_beat
    )
