"""Opening and closing doors."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.budget import spend
from game.engine.commands import UseDoor
from game.engine.run import Run
from game.model.board import Wall
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.board_edits import with_changed_wall, with_door
from game.rules.doorways import doors_near, hexes_by, token_in_doorway
from game.rules.movement import points_left, turn_of


def refuse_door(fight: Fight, wall_id: int, closing: bool) -> Refusal | None:
    """Why not even the game master could work this door, if so."""
    door = fight.board.wall(wall_id)
    if door is None or not fight.rules.wall_kind(door.kind).opens:
        return Refusal(msg("refusal.no_door"), forcible=False)
    if closing and token_in_doorway(fight, door):
        return Refusal(msg("refusal.doorway"), forcible=False)
    return None


def check_door(fight: Fight, actor: Token, command: UseDoor) -> Refusal | None:
    if refusal := refuse_door(fight, command.wall, closing=command.wall in fight.board.open_doors):
        return refusal
    door = next((each for each in doors_near(fight, actor) if each.id == command.wall), None)
    if door is None:
        return Refusal(msg("refusal.door_too_far", name=actor.mention))
    if door.secret:
        return Refusal(msg("refusal.secret_door"))
    if door.locked and door.id not in fight.board.open_doors:
        return Refusal(msg("refusal.locked"))
    left, cost = points_left(fight, actor), fight.rules.movement.door_cost
    if left is not None and left < cost:
        return Refusal(msg("refusal.door_points", name=actor.mention, cost=cost))
    return None


def use_door(run: Run, actor: Token, command: UseDoor) -> None:
    door = run.fight.board.wall(command.wall)
    assert door is not None
    opening = door.id not in run.fight.board.open_doors
    spend(run, actor, points=turn_of(run.fight, actor).points + run.fight.rules.movement.door_cost)
    swing(run, door, opening)
    message = msg("event.opens" if opening else "event.closes", name=actor.mention)
    run.tell("door", message, actor.id, wall=door.id, hexes=hexes_by(run.fight.board.grid, door))


def swing(run: Run, door: Wall, opening: bool) -> None:
    board = with_door(run.fight.board, door.id, opening)
    run.update(board=with_changed_wall(board, replace(door, secret=False)) if opening and door.secret else board)
