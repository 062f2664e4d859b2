"""What a click on the map means. The main window and the table both ask here, and nowhere else."""

from itertools import pairwise
from math import hypot
from typing import Literal

from msgspec import Struct

from game.engine.answers import Refusal
from game.engine.attack import Preview, preview
from game.engine.commands import NO_OVERRIDES, Action, Attack, Move, Overrides, UseDoor
from game.engine.resolve import check
from game.grid.hexes import Grid, Hex, Point
from game.model.board import Wall
from game.model.event import Aim
from game.model.fight import Fight
from game.model.token import Token
from game.rules.movement import Reach, reach
from game.session.view import View

Mode = Literal["auto", "move", "run", "attack"]

DOOR_GRIP = 0.22  # how near a door a click must be, where neighbouring hexes are 1 apart


class Stance(Struct, frozen=True):
    """The action chosen before clicking. In "auto" the thing clicked decides."""

    mode: Mode = "auto"
    aim: Aim | None = None
    overrides: Overrides = NO_OVERRIDES


class Intent(Struct, frozen=True):
    """Either a command, with what it would do, or a token to select."""

    command: Action | None = None
    select: int | None = None
    refusal: Refusal | None = None
    preview: Preview | None = None
    path: tuple[Hex, ...] = ()
    cost: int = 0


class Options:
    """What one audience may do in one state. Each answer is kept, as the mouse asks again at every frame."""

    def __init__(self, view: View, actor: Token | None, stance: Stance) -> None:
        self.view = view
        self.fight = view.fight
        self.actor = actor
        self.stance = stance
        self._reaches: dict[bool, Reach] = {}
        self._intents: dict[tuple[Hex, int | None], Intent | None] = {}

    def reach(self, actor: Token, run: bool) -> Reach:
        if run not in self._reaches:
            self._reaches[run] = reach(self.fight, actor, run)
        return self._reaches[run]

    def at(self, cell: Hex, point: Point | None = None) -> Intent | None:
        door = door_at(self.fight, point) if point and self.stance.mode != "attack" else None
        key = (cell, door.id if door else None)
        if key not in self._intents:
            self._intents[key] = self._meaning(cell, door)
        return self._intents[key]

    def may_play(self, token: Token) -> bool:
        return self.view.side in (None, token.side)

    def _meaning(self, cell: Hex, door: Wall | None) -> Intent | None:
        actor, mode = self.actor, self.stance.mode
        token = self.fight.token_at(cell)
        standing = token if token and not token.out else None
        if standing and not door and self._selects(standing):
            return Intent(select=standing.id)
        if actor is None:
            return None
        if door:
            command = UseDoor(door.id, actor=actor.id, overrides=self.stance.overrides)
            return Intent(command, refusal=check(self.fight, command))
        other = standing if standing and standing.id != actor.id else None
        if mode == "attack" or (mode == "auto" and other and other.side != actor.side):
            return self._attack(actor, other, cell)
        return None if other or cell == actor.at else self._move(actor, cell)

    def _selects(self, token: Token) -> bool:
        return self.fight.phase != "fighting" and self.stance.mode != "attack" and self.may_play(token)

    def _attack(self, actor: Token, target: Token | None, cell: Hex) -> Intent | None:
        explosive = actor.weapon is not None and actor.weapon.explosive
        if target is None and not explosive:
            return None
        command = Attack(
            target=target.id if target and not explosive else None,
            at=cell if explosive else None,
            aim=self.stance.aim,
            from_side_view=self.view.side is not None,
            actor=actor.id,
            overrides=self.stance.overrides,
        )
        foreseen = preview(self.fight, command)
        if isinstance(foreseen, Refusal):
            return Intent(command, refusal=foreseen)
        return Intent(command, refusal=foreseen.refusal, preview=foreseen)

    def _move(self, actor: Token, cell: Hex) -> Intent:
        mode = self.stance.mode
        too_far = cell not in self.reach(actor, False).costs
        run = mode == "run" or (mode == "auto" and too_far and cell in self.reach(actor, True).costs)
        command = Move(cell, run, actor=actor.id, overrides=self.stance.overrides)
        within = self.reach(actor, run)
        if cell in within.costs:
            return Intent(command, path=within.path(cell), cost=within.costs[cell])
        return Intent(command, refusal=check(self.fight, command))


def door_at(fight: Fight, point: Point) -> Wall | None:
    """The door under a point, open or closed."""
    opening = {kind.name for kind in fight.rules.walls if kind.opens}
    gaps = {wall: _gap(fight.board.grid, wall, point) for wall in fight.board.walls if wall.kind in opening}
    return min((wall for wall, gap in gaps.items() if gap <= DOOR_GRIP), key=gaps.__getitem__, default=None)


def _gap(grid: Grid, wall: Wall, point: Point) -> float:
    across, down = grid.stretch
    ends = [((x - point[0]) * across, (y - point[1]) * down) for x, y in wall.points]
    gaps = []
    for (ax, ay), (bx, by) in pairwise(ends):
        dx, dy = bx - ax, by - ay
        along = min(1.0, max(0.0, -(ax * dx + ay * dy) / (dx * dx + dy * dy or 1)))
        gaps.append(hypot(ax + along * dx, ay + along * dy))
    return min(gaps)
