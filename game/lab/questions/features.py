"""The features of a map whose worth can be measured, each as a map without it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from game.editing.pins import hexes_along
from game.grid.hexes import Grid, Hex, reading_order
from game.lab.balance.site import Site
from game.lab.questions.factors import Factor
from game.model.board import Board, Light
from game.model.message import Message, Name, msg
from game.rules.board_edits import with_changed_wall, with_terrain, without_segment
from game.rules.decks import with_own_light
from game.rules.hazards import by_kind, cleared
from game.rules.light import board_light

MOST_FEATURES = 14
_TOGETHER = 2  # hexes within which terrain of one kind is one cluster
_LARGEST_PILLAR = 7  # hexes; a larger solid block is the building itself
_NEAR = 1  # hexes from a feature within which the fighting counts as beside it


def feature_factors(site: Site) -> list[Factor]:
    """Of many, only those that see most of the fighting are measured."""
    fighting, walked = site.fighting(), site.traced({token.side for token in site.scenario.tokens}, "walked")

    def use(factor: Factor) -> int:
        near = {other for cell in factor.hexes for other in site.grid.within(cell, _NEAR)}
        return sum(4 * fighting[cell] + walked[cell] for cell in near)

    features = *_lights(site), *_walls(site), *_clusters(site), *_hazards(site), *_lamps(site)
    found = sorted(features, key=use, reverse=True)
    far = msg("questions.far_away")
    return found[:MOST_FEATURES] + [factor._replace(scenario=None, moot=far) for factor in found[MOST_FEATURES:]]


def _feature(site: Site, kind: str, name: Message, note: str, board: Board, cells: Iterable[Hex]) -> Factor:
    hexes = tuple(sorted(cells, key=reading_order))
    key, scenario = f"{kind} {hexes[0].name}" if hexes else kind, replace(site.scenario, board=board)
    return Factor("feature", key, name, msg(f"questions.{note}"), scenario, hexes=hexes)


def _place(cells: Iterable[Hex]) -> Message:
    first, *rest = sorted(cells, key=reading_order)
    return (
        msg("questions.from_to", first=first.name, last=rest[-1].name) if rest else msg("questions.at", hex=first.name)
    )


def _walls(site: Site) -> Iterator[Factor]:
    """A plain wall is the building itself, and an open door is already an empty doorway."""
    board, rules = site.board, site.rules
    plain = next((kind.name for kind in rules.walls if kind.blocks_sight and not kind.opens), None)
    for wall in board.walls:
        kind = rules.wall_kind(wall.kind)
        if wall.id in board.open_doors or (kind.blocks_sight and not kind.opens):
            continue
        if kind.blocks_walking and not kind.opens and plain:
            without, note = with_changed_wall(board, replace(wall, kind=plain)), "against_wall"
        else:
            without, note = without_segment(board, wall.id), "against_doorway" if kind.opens else "against_floor"
        if not (cells := hexes_along(site.grid, pairwise(wall.points))):
            continue
        where = _place([cells[len(cells) // 2]] if kind.opens else cells)
        state = "secret" if wall.secret else "locked" if wall.locked else "thing"
        yield _feature(
            site, wall.kind, msg(f"questions.{state}", kind=Name(wall.kind), where=where), note, without, cells
        )


def _clusters(site: Site) -> Iterator[Factor]:
    kinds = {cell: patch.kind for patch in site.board.terrain for cell in patch.hexes if cell in site.grid}
    for kind in site.rules.terrain:
        if not (kind.cover or kind.step_cost or kind.edges):
            continue
        for cells in _grouped(site.grid, {cell for cell, name in kinds.items() if name == kind.name}):
            if not kind.edges or len(cells) <= _LARGEST_PILLAR:
                without = with_terrain(site.board, cells, None)
                yield _feature(site, kind.name, _cluster_name(kind.name, cells), "against_floor", without, cells)


def _hazards(site: Site) -> Iterator[Factor]:
    board = site.board
    for kind, hexes in by_kind(board.hazards, site.rules.hazards):
        for cells in _grouped(site.grid, {cell for cell in hexes if cell in site.grid}):
            without = replace(board, hazards=cleared(board.hazards, cells, kind.name))
            yield _feature(site, kind.name, _cluster_name(kind.name, cells), "against_no_hazard", without, cells)


def _cluster_name(kind: str, cells: frozenset[Hex]) -> Message:
    key = "questions.cluster" if len(cells) > 1 else "questions.thing"
    return msg(key, kind=Name(kind), n=len(cells), where=_place(cells))


def _grouped(grid: Grid, cells: set[Hex]) -> Iterator[frozenset[Hex]]:
    for first in sorted(cells, key=reading_order):
        if first in cells:
            cells.remove(first)
            group = [first]
            for cell in group:
                near = cells.intersection(grid.within(cell, _TOGETHER))
                cells -= near
                group += near
            yield frozenset(group)


def _lights(site: Site) -> Iterator[Factor]:
    board, now = site.board, board_light(site.board, site.rules)
    if (darkest := min([deck.light for deck in board.decks] or [board.light])) != Light.BRIGHT:
        lit = with_own_light(board, Light.BRIGHT)
        if cells := _relit(site, now, lit):
            name = msg(f"questions.map_{darkest.word}")
            yield _feature(site, "light", name, "against_bright", lit, cells)._replace(key="light")
    for zone in board.zones:
        own = board.light_on(board.grid.deck_of(min(zone.hexes, default=Hex(0, 0))))
        light = own if zone.light == Light.BRIGHT else Light.BRIGHT
        other = replace(board, zones=tuple(replace(z, light=light) if z is zone else z for z in board.zones))
        if _relit(site, now, other):
            where = _place(zone.hexes)
            where = msg("questions.named", name=Name(zone.name), where=where) if zone.name else where
            name, note = msg(f"questions.zone_{zone.light.word}", where=where), f"against_{light.word}"
            yield _feature(site, "zone", name, note, other, zone.hexes)


def _lamps(site: Site) -> Iterator[Factor]:
    board, now = site.board, board_light(site.board, site.rules)
    for lamp in board.lamps:
        without = replace(board, lamps=tuple(other for other in board.lamps if other is not lamp))
        if lamp.on and (cells := _relit(site, now, without)):
            name = msg("questions.lamp", where=_place([lamp.at]))
            yield _feature(site, "lamp", name, "against_no_lamp", without, cells)._replace(key=f"lamp {lamp.at.name}")


def _relit(site: Site, now: bytes, other: Board) -> list[Hex]:
    """The floor whose light would be different."""
    differs = np.frombuffer(now, np.uint8) != np.frombuffer(board_light(other, site.rules), np.uint8)
    return list(map(site.grid.at_index, np.flatnonzero(differs & site.layout.floor).tolist()))
