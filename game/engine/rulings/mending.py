"""Making a damaged or broken thing whole again."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.commands import Mend
from game.engine.making_room import push_aside
from game.engine.run import Run
from game.model.board import Board, Wall
from game.model.fight import Dropped, Fight
from game.model.ids import next_id
from game.model.message import msg
from game.model.ruleset import Ruleset
from game.model.thing import Damage
from game.rules.board_edits import with_terrain
from game.rules.panels import panels_at
from game.rules.things import name_of, place_of
from game.space.geometry import hex_at
from game.space.layout import layout_of


def _named(fight: Fight, command: Mend) -> Damage | None:
    """The latest, as what a broken thing leaves may be damaged in its turn."""
    found = (each for each in reversed(fight.damage) if (each.sort, each.point) == (command.sort, command.point))
    return next(found, None)


def check_mend(fight: Fight, command: Mend) -> Refusal | None:
    damage = _named(fight, command)
    if damage is None:
        return Refusal(msg("things.nothing_to_mend"), forcible=False)
    kinds = [kind.name for kind in (fight.rules.walls if damage.sort == "wall" else fight.rules.terrain)]
    known = damage.sort in ("lamp", "item") or damage.kind in kinds
    return None if known else Refusal(msg("refusal.no_kind", kind=damage.kind), forcible=False)


def mend(run: Run, command: Mend) -> None:
    damage, board = _named(run.fight, command), run.fight.board
    assert damage is not None
    board = _restored(board, run.fight.rules, damage) if damage.broken else board
    run.update(board=board, damage=tuple(each for each in run.fight.damage if each is not damage))
    if damage.item is not None:
        ground = run.fight.ground
        run.update(ground=(*ground, Dropped(next_id(ground), damage.hexes[0], damage.item)))
    place = place_of(board.grid, damage.point, damage.hexes)
    run.rule(msg("things.mended", thing=name_of(damage.sort, damage.kind), hex=place.name))
    push_aside(run)


def _restored(board: Board, rules: Ruleset, damage: Damage) -> Board:
    if damage.lamp is not None:
        return replace(board, lamps=(*board.lamps, replace(damage.lamp, id=next_id(board.lamps))))
    if damage.ends is not None:
        remains = rules.wall_kind(damage.kind).leaves, damage.ends
        kept = [wall for wall in board.walls if (wall.kind, wall.points) != remains]
        return replace(board, walls=(*kept, Wall(next_id(board.walls), damage.kind, damage.ends, damage.locked)))
    if damage.sort == "terrain":
        return with_terrain(board, frozenset({hex_at(board.grid, damage.point)}), damage.kind)
    return board


def forget_what_is_gone(run: Run) -> None:
    """After the game master has rebuilt something: what was put in a thing's place does not bear its damage."""
    fight = run.fight
    if len(kept := tuple(each for each in fight.damage if _still_holds(fight, each))) < len(fight.damage):
        run.update(damage=kept)


def _still_holds(fight: Fight, damage: Damage) -> bool:
    if damage.sort in ("lamp", "item"):
        return True
    layout, rules = layout_of(fight.board, fight.rules), fight.rules
    if damage.sort == "wall":
        kinds = {panel.wall.kind for panel in panels_at(layout.with_open(frozenset()), damage.point)}
        return (damage.kind in kinds) != damage.broken
    now = layout.terrain_at(hex_at(layout.grid, damage.point))
    remains = [kind.leaves for kind in rules.terrain if kind.name == damage.kind]
    return (now.name if now else "") in (remains if damage.broken else [damage.kind])
