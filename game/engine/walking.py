"""Moving and running."""

from collections.abc import Callable

from game.engine.alerts import on_the_way
from game.engine.ambushes import into_an_ambush
from game.engine.answers import Refusal
from game.engine.budget import refuse_action, refuse_actor, spend
from game.engine.commands import Move
from game.engine.dragging import drag, refuse_drag
from game.engine.harm import reveal
from game.engine.hazards import harm_the_moved, into_a_hazard
from game.engine.run import Run
from game.engine.watching import Vigil, watchers_of
from game.grid.hexes import Hex
from game.knowledge.fog.explored import remember
from game.knowledge.reach import STRIDE, Reach, dragging_reach, reach, walk_from
from game.knowledge.sight import knows
from game.model.fight import Fight
from game.model.fog import UNEXPLORED
from game.model.message import Message, msg
from game.model.token import Token
from game.rules.movement import points_left, steps_left, turn_of
from game.rules.placing import can_touch, occupants
from game.space.layout import layout_of
from game.space.room import fits

Way = tuple[Hex, ...]
# Called with each hex as the walker enters it. True ends the walk there.
Reaction = Callable[[Hex], bool]
# What may happen on entering a hex. Each is asked once a walk, and gives None if nothing can, so that it costs nothing.
_ON_ENTERING: tuple[Callable[[Run, Token, Way], Reaction | None], ...] = (on_the_way, into_an_ambush, into_a_hazard)


def check_move(fight: Fight, actor: Token, command: Move) -> Refusal | None:
    held = None if command.dragging is None else refuse_drag(fight, actor, command.dragging)
    if held and not held.forcible:
        return held
    barred = held or check_mover(fight, actor, command.run)
    if barred is None and command.to in _reach_of(fight, actor, command).stops:
        return None
    if command.to == actor.at:
        return Refusal(msg("refusal.there_already"), forcible=False)
    if not fits(layout := layout_of(fight.board, fight.rules), actor, command.to):
        terrain = layout.terrain_at(command.to) if command.to in layout.grid else None
        unexplored = terrain is not None and terrain.name == UNEXPLORED
        return Refusal(msg("refusal.unexplored" if unexplored else "refusal.no_room"), forcible=False)
    other = _met(fight, actor, command.to)
    if other is not None and knows(fight, actor.side, other):
        return Refusal(msg("refusal.taken", name=other.mention), forcible=False)
    return barred or Refusal(_why_too_far(fight, actor, command))


def check_mover(fight: Fight, actor: Token, run: bool) -> Refusal | None:
    """Why it cannot move at all, wherever to."""
    turn = turn_of(fight, actor)
    if refusal := refuse_actor(fight, actor):
        return refusal
    if turn.move_over:
        return Refusal(msg("refusal.move_over", name=actor.mention))
    if run and not turn.running and (spent := refuse_action(fight, actor, with_move=True)):
        return spent
    if run and actor.prone:
        return Refusal(msg("refusal.run_prone", name=actor.mention))
    if 0 in (points_left(fight, actor, run), steps_left(fight, actor)):
        return Refusal(msg("refusal.no_points", name=actor.mention))
    return None


def _why_too_far(fight: Fight, actor: Token, command: Move) -> Message:
    cost = walk_from(fight, actor, STRIDE, None).cost(command.to)
    if cost is None:
        lift = fight.board.lift_at(command.to)
        return msg("decks.locked" if lift and lift.locked else "refusal.no_way", hex=command.to.name)
    left = points_left(fight, actor, command.run) or 0
    if actor.prone:
        return msg("refusal.crawl", name=actor.mention, hexes=fight.rules.movement.crawl_hexes)
    if command.dragging is not None:
        cost *= fight.rules.hands.drag_divisor
    return msg("refusal.too_far", cost=cost, left=left)


def _met(fight: Fight, walker: Token, at: Hex) -> Token | None:
    grid = fight.board.grid
    cells = set(walker.hexes(grid, at))
    for token in fight.on_board:
        overlaps = token.at in cells or (token.large and not cells.isdisjoint(token.hexes(grid)))
        if overlaps and token.id != walker.id:
            return token
    return None


def move(run: Run, actor: Token, command: Move) -> None:
    """In one stretch, unless watchers attack on the way."""
    way = _way(run.fight, actor, command)
    watchers = watchers_of(run.fight, actor)
    vigil = Vigil(run, actor, watchers, command.overrides) if watchers else None
    ahead = tuple(way)
    while len(ahead) > 1:
        path, met = _walk(run, actor, ahead, vigil)
        _go(run, actor, command, path, way[path[-1]] - way[path[0]])
        if met is not None:
            reveal(run, met.id, actor.side)
            run.tell("note", msg("event.meets", name=actor.mention, other=met.mention), actor.id, other=met.id)
        harm_the_moved(run, run.fight)  # before a watcher's shot, whose knockdown goes by the FV left
        if vigil is None or run.fight.token(actor.id).out or not vigil.strike():
            return
        # A blast may have thrown somebody onto the way's end, or the body out of reach.
        actor = run.fight.token(actor.id)
        ahead = _to_free_hex(run.fight, actor, ahead[len(path) - 1 :])
        if command.dragging is not None and not can_touch(run.fight, actor, (run.fight.token(command.dragging).at,)):
            return


def _go(run: Run, actor: Token, command: Move, path: tuple[Hex, ...], cost: int) -> None:
    turn = turn_of(run.fight, actor)
    running = command.run or turn.running
    steps = turn.steps + len(path) - 1
    if command.dragging is not None:
        cost *= run.fight.rules.hands.drag_divisor
    spend(run, actor, points=turn.points + cost, steps=steps, running=running, acted=turn.acted or running)
    if len(path) > 1:
        run.change(actor.id, at=path[-1], spotted_by=frozenset())
        if run.fight.fog.enabled and actor.side == run.fight.players:
            run.fight = remember(run.fight, actor, path)
        key = "event.crawls" if actor.prone else "event.runs" if running else "event.moves"
        run.tell("move", msg(key, name=actor.mention, hex=path[-1].name), actor.id, hexes=path, amount=cost)
        if command.dragging is not None:
            drag(run, actor, command.dragging, path)


def _reach_of(fight: Fight, actor: Token, command: Move) -> Reach:
    return (reach if command.dragging is None else dragging_reach)(fight, actor, command.run)


def _way(fight: Fight, actor: Token, command: Move) -> dict[Hex, int]:
    """A forced move goes the long way round if there is one, and else straight there."""
    ways = _reach_of(fight, actor, command)
    if command.to not in ways.stops:
        ways = walk_from(fight, actor, STRIDE, None)
        if command.to not in ways.stops:
            grid, by_lift = fight.board.grid, fight.rules.movement.lift_cost
            straight = grid.distance(actor.at, command.to) if grid.same_deck(actor.at, command.to) else by_lift
            return {actor.at: 0, command.to: straight}
    return ways.waypoints(command.to)


def _walk(run: Run, actor: Token, way: tuple[Hex, ...], vigil: Vigil | None) -> tuple[tuple[Hex, ...], Token | None]:
    """Go along the way, hex by hex. Gives the hexes walked, and the unknown enemy that barred the next, if any did."""
    grid, reactions = run.fight.board.grid, []
    # Between small tokens, only one that stands on the way can bar it.
    near = [
        each for each in run.fight.tokens if each.side != actor.side and (each.at in way or each.large or actor.large)
    ]
    enemies = occupants(grid, [token for token in near if token.on_board]) if near else {}
    for prepare in _ON_ENTERING:
        if reaction := prepare(run, actor, way):
            reactions.append(reaction)
    for place in range(1, len(way)) if enemies or reactions or vigil else ():
        at = way[place]
        for cell in actor.hexes(grid, at) if actor.large else (at,):
            if cell in enemies:
                return _to_free_hex(run.fight, actor, way[:place]), enemies[cell]
        for react in reactions:
            if react(at):
                return _to_free_hex(run.fight, actor, way[: place + 1]), None
        if vigil and not _met(run.fight, actor, at) and vigil.halts_at(at):  # it cannot halt on a friend's hex
            return way[: place + 1], None
    return way, None


def _to_free_hex(fight: Fight, walker: Token, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """A walk that is cut short while passing through allies ends before them."""
    while len(path) > 1 and _met(fight, walker, path[-1]):
        path = path[:-1]
    return path
