"""Edits to the lights and the doors, in the rooms that are fought in and on the ways that are walked."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from game.editing.painting import flood, with_light
from game.editing.pins import hexes_along
from game.editing.things import added, with_thing
from game.grid.hexes import Hex, reading_order
from game.lab.balance.edits import Edit, Edited, MadeEdit
from game.lab.balance.site import Site
from game.lab.battles.battle import EVERY_SIDE
from game.model.board import Lamp, Light, Wall, Zone
from game.model.message import Message, Name, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.board_edits import with_changed_wall, with_door
from game.rules.doorways import hexes_by
from game.rules.light import board_light

_ROOMS, _LAMPS, _DOORS = 3, 4, 5
_NEW_LAMP = 1, 3  # its bright and dim radii, on a map that has none to copy
_NOTICED = 0.08  # the share of the fighting whose light must change for an edit to be worth trying


def light_edits(site: Site) -> Iterator[Edit]:
    before, fighting, index = board_light(site.board, site.rules), site.fighting(), site.grid.index
    for edit in (*_rooms(site), *_lamps(site)):
        if (edited := edit.make(site.scenario)) is None:
            continue
        after = board_light(edited[0].board, site.rules)
        share = sum(count for cell, count in fighting.items() if before[index(cell)] != after[index(cell)])
        spills = any(before[index(cell)] != after[index(cell)] for cell in site.scenario.pinned)
        if share > _NOTICED * fighting.total() and not spills and not site.is_pinned(edited[1].hexes):
            yield edit._replace(doubt=0.25 + edit.doubt * share / fighting.total())


def _rooms(site: Site) -> Iterator[Edit]:
    """A room is a zone of the map where there is one, and otherwise all the floor as far as the walls."""
    rooms: list[frozenset[Hex]] = []
    zoned = frozenset[Hex]().union(*(zone.hexes for zone in site.board.zones))
    for spot, _ in site.fighting().most_common():
        if len(rooms) == _ROOMS or any(spot in room for room in rooms):
            continue
        zone = next((zone for zone in reversed(site.board.zones) if spot in zone.hexes), None)
        room = zone.hexes if zone else frozenset(flood(site.board, site.rules, spot, same_terrain=False)) - zoned
        rooms.append(room)
        for light in Light:
            now = zone.light if zone else site.board.light_on(site.grid.deck_of(spot))
            if light != now:
                make = partial(_relight, zone, room, spot, light)
                yield Edit(make, ("light", light > now), 0, 0.6, frozenset({("room", spot)}))


def _relight(zone: Zone | None, room: frozenset[Hex], spot: Hex, light: Light, scenario: Scenario) -> Edited:
    board = scenario.board
    where: Message = msg("balance.room_of", hex=spot.name)
    if zone:
        board = replace(board, zones=tuple(replace(z, light=light) if z.id == zone.id else z for z in board.zones))
        where = msg("balance.zone", name=Name(zone.name)) if zone.name else where
    elif len(room) == board.grid.size:
        board, where = replace(board, light=light), msg("balance.whole_map")
    else:
        board = with_light(board, room, light, apart=True)
    words = msg(f"balance.light_{light.word}", where=where)
    return replace(scenario, board=board), MadeEdit("altered", words, tuple(sorted(room, key=reading_order)))


def _lamps(site: Site) -> Iterator[Edit]:
    spots, lamps = site.hot_spots(None, _LAMPS, apart=3), site.board.lamps
    nearest = sorted(lamps, key=lambda lamp: min((site.grid.distance(lamp.at, spot) for spot in spots), default=0))
    for lamp in nearest[:_LAMPS]:
        yield Edit(partial(_switch, lamp, site.rules), ("light", not lamp.on), 0, 0.6)
    radii = (nearest[0].bright, nearest[0].dim) if lamps else _NEW_LAMP
    for spot in spots:
        if all(lamp.at != spot for lamp in lamps) and site.layout.with_open(frozenset()).standable(spot):
            yield Edit(partial(_hang, Lamp(0, spot, *radii), site.rules), ("light", True), 0, 0.6, frozenset({spot}))


def _switch(lamp: Lamp, rules: Ruleset, scenario: Scenario) -> Edited | None:
    words = msg("balance.lamp_off" if lamp.on else "balance.lamp_on", hex=lamp.at.name)
    edited = with_thing(scenario, replace(lamp, on=not lamp.on))
    return (edited, MadeEdit("altered", words, (lamp.at,))) if _is_relit(scenario, edited, rules) else None


def _hang(lamp: Lamp, rules: Ruleset, scenario: Scenario) -> Edited | None:
    edited, words = added(scenario, lamp)[0], msg("balance.add_lamp", hex=lamp.at.name)
    return (edited, MadeEdit("added", words, (lamp.at,))) if _is_relit(scenario, edited, rules) else None


def _is_relit(before: Scenario, after: Scenario, rules: Ruleset) -> bool:
    """A lamp does nothing in a room that an earlier edit has lit."""
    return board_light(before.board, rules) != board_light(after.board, rules)


def door_edits(site: Site) -> Iterator[Edit]:
    """A secret door is part of the story, and stays as it is."""
    walked = site.traced([EVERY_SIDE], "walked", "fired")
    doors = {
        wall: cells
        for wall in site.board.walls
        if wall.id in site.layout.door_ids and not wall.secret
        if (cells := hexes_by(site.grid, wall)) and not site.is_pinned(cells)
        if not site.is_pinned(hexes_along(site.grid, pairwise(wall.points)))
    }
    use = {door: sum(walked[near] for near in site.grid.within(cells[0], 2)) for door, cells in doors.items()}
    # A locked door is not walked through, but might be.
    for door in sorted((door for door in doors if use[door] or door.locked), key=lambda door: -use[door])[:_DOORS]:
        is_open = door.id in site.board.open_doors
        for verb in ("close", "lock") if is_open else ("open", "unlock" if door.locked else "lock"):
            make, doubt = partial(_work, door, doors[door], verb), 0.5 if door.locked or verb == "lock" else 0.3
            yield Edit(make, ("door", door.id), 0, doubt, frozenset({("door", door.id)}))


def _work(door: Wall, cells: tuple[Hex, ...], verb: str, scenario: Scenario) -> Edited:
    board = with_door(with_changed_wall(scenario.board, replace(door, locked=verb == "lock")), door.id, verb == "open")
    return replace(scenario, board=board), MadeEdit("altered", msg(f"balance.door_{verb}", hex=cells[0].name), cells)
