"""Changing the board, its light, its fog and the rules, in the middle of play."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.commands import (
    AddWall,
    LockLift,
    PaintFog,
    RemoveWall,
    SetDoor,
    SetFog,
    SetLight,
    SetRules,
    SetTerrain,
    SwitchLamp,
)
from game.engine.doors import refuse_door, swing
from game.engine.making_room import push_aside
from game.engine.rounds import stop_watching
from game.engine.rulings.mending import forget_what_is_gone
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.rules.board_edits import with_changed_wall, with_terrain, with_wall, without_segment
from game.rules.decks import with_lift, with_own_light
from game.rules.doorways import hexes_by


def _unless(allowed: bool, reason: Message) -> Refusal | None:
    return None if allowed else Refusal(reason, forcible=False)


def check_set_door(fight: Fight, command: SetDoor) -> Refusal | None:
    return refuse_door(fight, command.wall, closing=command.open is False and command.wall in fight.board.open_doors)


def set_door(run: Run, command: SetDoor) -> None:
    door = run.fight.board.wall(command.wall)
    assert door is not None
    beside = hexes_by(run.fight.board.grid, door)
    where = beside[0].name if beside else ""
    if command.locked is not None:
        door = replace(door, locked=command.locked)
        run.rule(msg("gm.locks" if door.locked else "gm.unlocks", hex=where), wall=door.id)
    if command.secret is not None:
        door = replace(door, secret=command.secret)
        run.rule(msg("gm.hides_door" if door.secret else "gm.shows_door", hex=where), wall=door.id)
    if door != run.fight.board.wall(door.id):
        run.update(board=with_changed_wall(run.fight.board, door))
    if command.open is not None:
        swing(run, door, command.open)
        run.tell("door", msg("gm.opens" if command.open else "gm.closes", hex=where), wall=door.id, hexes=beside)


def check_lock_lift(fight: Fight, command: LockLift) -> Refusal | None:
    return _unless(any(lift.id == command.lift for lift in fight.board.lifts), msg("decks.no_lift"))


def lock_lift(run: Run, command: LockLift) -> None:
    lift = next(lift for lift in run.fight.board.lifts if lift.id == command.lift)
    run.update(board=with_lift(run.fight.board, replace(lift, locked=command.locked)))
    landings = tuple(cell.name for cell in lift.hexes)
    run.rule(msg("decks.locks" if command.locked else "decks.unlocks", hexes=landings))


def check_add_wall(fight: Fight, command: AddWall) -> Refusal | None:
    known = any(kind.name == command.kind for kind in fight.rules.walls)
    unknown = _unless(known, msg("refusal.no_kind", kind=command.kind))
    return unknown or _unless(len(set(command.points)) > 1, msg("refusal.wall_points"))


def add_wall(run: Run, command: AddWall) -> None:
    run.update(board=with_wall(run.fight.board, command.kind, command.points))
    forget_what_is_gone(run)
    run.rule(msg("gm.adds_wall", kind=Name(command.kind)))
    push_aside(run)


def check_remove_wall(fight: Fight, command: RemoveWall) -> Refusal | None:
    wall = fight.board.wall(command.wall)
    return _unless(wall is not None and 0 <= (command.segment or 0) < len(wall.points) - 1, msg("refusal.no_wall"))


def remove_wall(run: Run, command: RemoveWall) -> None:
    wall = run.fight.board.wall(command.wall)
    assert wall is not None
    run.update(board=without_segment(run.fight.board, wall.id, command.segment, command.breach))
    forget_what_is_gone(run)
    run.rule(msg("gm.breaches" if command.breach else "gm.removes_wall", kind=Name(wall.kind)))


def check_terrain(fight: Fight, command: SetTerrain) -> Refusal | None:
    known = command.kind is None or any(kind.name == command.kind for kind in fight.rules.terrain)
    on_map = bool(command.hexes) and all(cell in fight.board.grid for cell in command.hexes)
    return _unless(known, msg("refusal.no_kind", kind=command.kind or "")) or _unless(on_map, msg("refusal.off_map"))


def set_terrain(run: Run, command: SetTerrain) -> None:
    run.update(board=with_terrain(run.fight.board, command.hexes, command.kind))
    forget_what_is_gone(run)
    key = "gm.clears" if command.kind is None else "gm.fills"
    run.rule(msg(key, kind=Name(command.kind or ""), count=len(command.hexes), hex=min(command.hexes).name))
    push_aside(run)


def check_lamp(fight: Fight, command: SwitchLamp) -> Refusal | None:
    return _unless(any(lamp.id == command.lamp for lamp in fight.board.lamps), msg("refusal.no_lamp"))


def switch_lamp(run: Run, command: SwitchLamp) -> None:
    board = run.fight.board
    lamps = tuple(replace(lamp, on=command.on) if lamp.id == command.lamp else lamp for lamp in board.lamps)
    run.update(board=replace(board, lamps=lamps))
    at = next(lamp.at for lamp in lamps if lamp.id == command.lamp)
    run.rule(msg("gm.lamp_on" if command.on else "gm.lamp_off", hex=at.name))


def check_light(fight: Fight, command: SetLight) -> Refusal | None:
    if command.deck not in (None, *range(len(fight.board.decks))):
        return Refusal(msg("decks.no_deck"), forcible=False)
    return _unless(command.zone in (None, *(zone.id for zone in fight.board.zones)), msg("refusal.no_zone"))


def set_light(run: Run, command: SetLight) -> None:
    board = run.fight.board
    if command.zone is None:
        run.update(board=with_own_light(board, command.light, command.deck))
    else:
        zones = tuple(replace(zone, light=command.light) if zone.id == command.zone else zone for zone in board.zones)
        run.update(board=replace(board, zones=zones))
    light = Name(command.light.word)
    if command.zone is None and command.deck is not None:
        run.rule(msg("decks.light_changes", deck=Name(board.decks[command.deck].name), light=light))
    else:
        run.rule(msg("gm.map_light" if command.zone is None else "gm.zone_light", light=light))


def check_rules(fight: Fight, command: SetRules) -> Refusal | None:
    missing = {wall.kind for wall in fight.board.walls} - {kind.name for kind in command.rules.walls}
    missing |= {patch.kind for patch in fight.board.terrain} - {kind.name for kind in command.rules.terrain}
    missing |= {patch.kind for patch in fight.board.hazards} - {kind.name for kind in command.rules.hazards}
    return _unless(not missing, msg("refusal.no_kind", kind=min(missing, default="")))


def set_rules(run: Run, command: SetRules) -> None:
    if not command.rules.optional.watching:
        stop_watching(run, run.fight.tokens)
    run.update(rules=command.rules)
    run.rule(msg("gm.rules"))
    push_aside(run)


def check_fog(fight: Fight, command: SetFog | PaintFog) -> Refusal | None:
    on_map = isinstance(command, SetFog) or all(cell in fight.board.grid for cell in command.hexes)
    return _unless(on_map, msg("refusal.off_map"))


def set_fog(run: Run, command: SetFog) -> None:
    run.update(fog=replace(run.fight.fog, enabled=command.enabled))
    run.rule(msg("gm.fog_on" if command.enabled else "gm.fog_off"))


def paint_fog(run: Run, command: PaintFog) -> None:
    fog, hexes = run.fight.fog, command.hexes
    revealed = fog.revealed | hexes if command.reveal else fog.revealed - hexes
    covered = fog.covered | hexes if command.reveal is False else fog.covered - hexes
    run.update(fog=replace(fog, revealed=revealed, covered=covered))
    key = "gm.fog_shows" if command.reveal else "gm.fog_resets" if command.reveal is None else "gm.fog_covers"
    run.rule(msg(key, count=len(hexes)))
