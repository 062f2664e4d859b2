"""What a click on the map means. The main window and the table both ask here, and nowhere else."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.attack import Preview, attack_on, preview
from game.engine.commands import NO_OVERRIDES, AnyAction, Attack, Move, Overrides, UseDoor
from game.engine.resolve import check
from game.grid.hexes import Hex, Point
from game.knowledge.reach import Reach, dragging_reach, reach
from game.knowledge.view import View
from game.model.board import Board, Wall
from game.model.event import Aim
from game.model.fight import Fight
from game.model.message import Message
from game.model.ruleset import Ruleset
from game.model.token import Token, Weapon
from game.rules.crews import at_controls, drives, ways_out
from game.rules.decks import is_ride
from game.rules.doorways import doors_from, doors_near, hexes_by
from game.rules.things import Prop, facing
from game.session.pointing import WALL_GRIP, is_central, props_under
from game.session.rights import Role
from game.space.geometry import gap_to_line
from game.space.layout import layout_of

Mode = Literal["auto", "move", "run", "attack", "drag"]


class Stance(Struct, frozen=True):
    """The action chosen before clicking. In "auto" the thing clicked decides."""

    mode: Mode = "auto"
    aim: Aim | None = None
    overrides: Overrides = NO_OVERRIDES
    body: int | None = None  # the token to drag


NO_STANCE = Stance()


class Intent(Struct, frozen=True):
    """Either a command, with what it would do, or a token to select. A move out of reach has no path."""

    command: AnyAction | None = None
    select: int | None = None
    refusal: Refusal | None = None
    preview: Preview | None = None
    path: tuple[Hex, ...] = ()
    cost: int = 0
    then: AnyAction | None = None  # once the walk is done
    caption: Message | None = None  # what it does, if no preview says so
    grab: int | None = None  # a token to take hold of: the next click drags it
    at: Hex | None = None  # where the caption goes


class Options:
    """What one seat may do in one state. Each answer is kept, as the mouse asks again at every frame."""

    def __init__(self, view: View, role: Role, actor: Token | None, stance: Stance) -> None:
        self.view = view
        self.role = role
        self.fight = view.fight
        self.actor = actor
        self.body = actor and at_controls(view.fight, actor)  # whose hexes and weapons: a rider's are its vehicle's
        self.stance = stance
        self._reaches: dict[bool, Reach] = {}
        self._intents: dict[tuple[Hex, int | None], Intent | None] = {}
        self._on_things: dict[tuple[int, Prop], Intent] = {}

    def reach(self, actor: Token, run: bool) -> Reach:
        if run not in self._reaches:
            self._reaches[run] = (reach if self.stance.body is None else dragging_reach)(self.fight, actor, run)
        return self._reaches[run]

    def at(self, cell: Hex, point: Point | None = None) -> Intent | None:
        if self.actor and self.stance.mode == "attack" and (prop := self._prop(self.actor, cell, point)):
            return self.aim_at(self.actor, prop)
        door = door_at(self.fight, point) if point and self._may_mean_a_door(cell, point) else None
        key = (cell, door.id if door else None)
        if key not in self._intents:
            self._intents[key] = self._meaning(cell, door)
        return self._intents[key]

    def may_play(self, token: Token) -> bool:
        return self.role.plays(token)

    def weapon_of(self, actor: Token) -> Weapon | None:
        return self._body(actor).weapon

    def _may_mean_a_door(self, cell: Hex, point: Point) -> bool:
        return self.stance.mode not in ("attack", "drag") and not is_central(self.fight, cell, point)

    def _prop(self, actor: Token, cell: Hex, point: Point | None) -> Prop | None:
        """What an attack is for, where no other token stands. An explosive is for the hex. Aiming picks the lock."""
        weapon, token = self.weapon_of(actor), self.fight.token_at(cell)
        if (weapon and weapon.explosive) or (token and token.on_board and token.id not in (actor.id, actor.aboard)):
            return None
        aimed = self.stance.aim is not None
        props = props_under(self.fight, cell, point)
        return min(props, key=lambda prop: (not prop.yields, prop.small != aimed), default=None)

    def aim_at(self, actor: Token, prop: Prop) -> Intent:
        """The attack that a thing takes, at the hex before it that suits the actor best."""

        def drawbacks(intent: Intent) -> tuple[int, ...]:
            plan = intent.preview and intent.preview.plan
            return (bool(intent.refusal), intent.cost, -plan.roll.total, plan.line.distance) if plan else (2,)

        if (actor.id, prop) not in self._on_things:
            bare = self.weapon_of(actor) is None and not (actor.seat or prop.small)
            cells = facing(self.fight.board.grid, prop, actor.at) or [prop.at]
            attacks = (replace(attack_on(prop.shot_at(cell), actor), bare="strike" if bare else None) for cell in cells)
            best = min(map(self.aim, attacks), key=drawbacks)
            self._on_things[actor.id, prop] = best if best.preview else replace(best, caption=prop.name, at=prop.at)
        return self._on_things[actor.id, prop]

    def _meaning(self, cell: Hex, door: Wall | None) -> Intent | None:
        actor, mode = self.actor, self.stance.mode
        token = self.fight.token_at(cell)
        standing = token if token and not token.out else None
        if actor and not door and cell == actor.at and mode != "attack" and (rides := self.rides(actor, cell)):
            return next(iter(rides.values())) if len(rides) == 1 else None  # among several, the menu offers each
        if standing and not door and self._selects(standing):
            return Intent(select=self._picked_from(standing).id)
        if actor is None:
            return None
        if door and (intent := self._use_door(actor, door)):
            return intent
        other = standing if standing and standing.id not in (actor.id, actor.aboard) else None
        if mode == "auto" and other and not actor.seat and other.seats and self.fight.is_empty(other):
            return None  # it is offered to board, and shot at only on purpose
        if mode == "attack" or (mode == "auto" and other and other.side != actor.side):
            return self._attack(actor, other, cell)
        if actor.seat and not drives(actor) and mode == "auto" and cell in ways_out(self.fight, self._body(actor)):
            return None  # a gunner cannot drive there, and is offered to get out
        return None if other or (standing and actor.seat) or cell == actor.at else self._move(actor, cell)

    def rides(self, actor: Token, landing: Hex) -> dict[Hex, Intent]:
        """The walk by this landing to each other one of its lifts, or to a hex beside one where a friend stands."""
        lifts, layout = self.fight.board.lifts, layout_of(self.fight.board, self.fight.rules)
        rides = {}
        for end, locked in ((end, lift.locked) for lift in lifts if landing in lift.hexes for end in lift.hexes):
            if end not in (landing, actor.at):
                taken = (other := self.fight.token_at(end)) and other.on_board and not locked
                beside = (cell for cell, _ in layout.steps(end) if taken and not is_ride(layout.grid, end, cell))
                walks = [self._move(actor, cell) for cell in (end, *beside)]
                walk = min(walks, key=lambda walk: (not walk.path, walk.cost))
                assert walk.command is not None
                rides[end] = replace(walk, refusal=None if walk.path else check(self.fight, walk.command))
        return rides

    def _body(self, actor: Token) -> Token:
        return at_controls(self.fight, actor)

    def _picked_from(self, token: Token) -> Token:
        """A click on a vehicle picks its riders in turn."""
        riders = self.fight.riders(token) or [token]
        return riders[(riders.index(self.actor) + 1) % len(riders)] if self.actor in riders else riders[0]

    def _selects(self, token: Token) -> bool:
        if self.fight.is_empty(token) or self.fight.riders(token) == [self.actor]:
            return False  # there is nobody new to pick, and the click is left for what the vehicle offers
        return self.fight.phase != "fighting" and self.stance.mode not in ("attack", "drag") and self.may_play(token)

    def _attack(self, actor: Token, target: Token | None, cell: Hex) -> Intent | None:
        weapon = self._body(actor).weapon
        explosive = weapon is not None and weapon.explosive
        if target is None and not explosive:
            return None
        command = Attack(
            target=target.id if target and not explosive else None,
            at=cell if explosive else None,
            aim=self.stance.aim,
            bare=None if weapon or actor.seat else "strike",
            actor=actor.id,
        )
        return self.aim(command)

    def aim(self, command: Attack) -> Intent:
        """An attack with its odds. A blow is preceded by the walk that it needs."""
        command = replace(command, from_side_view=not self.role.is_game_master, overrides=self.stance.overrides)
        actor, target = self.fight.token(command.actor), self.fight.find(command.target)
        foreseen = preview(self.view.for_attack_on(target), command)
        if isinstance(foreseen, Refusal):
            return Intent(command, refusal=foreseen)
        from_here = Intent(command, refusal=foreseen.refusal, preview=foreseen)
        mark = foreseen.plan.mark
        if mark and foreseen.refusal and foreseen.plan.weapon.melee and not command.overrides.force:
            return self._close_in(actor, mark, command) or from_here
        return from_here

    def attempt(self, command: AnyAction, near: Iterable[Hex], caption: Message, may_walk: bool = True) -> Intent:
        """Any other action, done to what fills the hexes `near`. It is preceded by a walk there, if that helps."""
        command, cells = replace(command, overrides=self.stance.overrides), tuple(near)
        actor, refusal = self.fight.token(command.actor), check(self.fight, command)
        if refusal and refusal.forcible and may_walk:
            around = {each for cell in cells for each in self.fight.board.grid.within(cell, 1 + actor.large)}
            for cell in self._by_cost(actor, around):
                walk = self._move(actor, cell)
                if walk.path and check(self._after(actor, walk), command) is None:
                    return replace(walk, then=command, caption=caption, at=cells[0])
        return Intent(command, refusal=refusal, caption=caption, at=cells[0])

    def _close_in(self, actor: Token, target: Token | Prop, blow: Attack) -> Intent | None:
        """The shortest walk after which the blow can be struck."""
        around = self.fight.board.grid.within(target.at, 1 + target.large + self._body(actor).large)
        for cell in self._by_cost(actor, around):
            walk = self._move(actor, cell)
            foreseen = preview(self._after(actor, walk), blow) if walk.path else None
            if isinstance(foreseen, Preview) and not foreseen.refusal:
                return replace(walk, then=blow, preview=foreseen)
        return None

    def _by_cost(self, actor: Token, cells: Iterable[Hex]) -> list[Hex]:
        """Those within a walk, nearest first."""
        within = self.reach(actor, False)
        stands = sorted((cost, cell) for cell in cells if (cost := within.cost(cell)) is not None)
        return [cell for _, cell in stands]

    def _use_door(self, actor: Token, door: Wall) -> Intent | None:
        """A shut door out of reach is walked to first; an open one is then only floor."""
        command = UseDoor(door.id, actor=actor.id, overrides=self.stance.overrides)
        if door not in doors_near(self.fight, self._body(actor)):
            if door.id in self.fight.board.open_doors:
                return None
            if (walk := self._walk_to(actor, door)) and walk.path:
                return replace(walk, then=None if check(self._after(actor, walk), command) else command)
        return Intent(command, refusal=check(self.fight, command))

    def _walk_to(self, actor: Token, door: Wall) -> Intent | None:
        layout = layout_of(self.fight.board, self.fight.rules)
        around = {near for cell in hexes_by(layout.grid, door) for near in layout.grid.within(cell, 2)}
        for cell in self._by_cost(actor, around):
            if any(door in doors_from(layout, own) for own in self._body(actor).hexes(layout.grid, cell)):
                return self._move(actor, cell)
        return None

    def _after(self, actor: Token, walk: Intent) -> Fight:
        """As if the walk were done, to ask the engine what may follow it."""
        fight = self.fight
        moved = (actor.id, actor.aboard)
        tokens = tuple(replace(token, at=walk.path[-1]) if token.id in moved else token for token in fight.tokens)
        turn = fight.turn and replace(fight.turn, points=fight.turn.points + walk.cost)
        return replace(fight, tokens=tokens, turn=turn)

    def _move(self, actor: Token, cell: Hex) -> Intent:
        mode, body = self.stance.mode, self.stance.body
        for run in (False, True) if mode in ("auto", "drag") else (mode == "run",):
            within = self.reach(actor, run)
            if (cost := within.cost(cell)) is not None:
                command = Move(cell, run, body, actor=actor.id, overrides=self.stance.overrides)
                return Intent(command, path=within.path(cell), cost=cost)
        return Intent(Move(cell, mode == "run", body, actor=actor.id, overrides=self.stance.overrides))


def door_at(fight: Fight, point: Point) -> Wall | None:
    """The door under a point, open or closed."""
    x, y = point
    boxes = _door_boxes(fight.board, fight.rules)
    near = (door for door, left, top, right, bottom in boxes if left <= x <= right and top <= y <= bottom)
    gaps = {door: gap_to_line(fight.board.grid, door.points, point) for door in near}
    return min((door for door in gaps if gaps[door] <= WALL_GRIP), key=gaps.__getitem__, default=None)


@lru_cache(maxsize=4)
def _door_boxes(board: Board, rules: Ruleset) -> list[tuple[Wall, int, int, int, int]]:
    opening = {kind.name for kind in rules.walls if kind.opens}
    margin, boxes = ceil(WALL_GRIP / min(board.grid.stretch)), []
    for door in (wall for wall in board.walls if wall.kind in opening):
        xs, ys = zip(*door.points, strict=True)
        boxes.append((door, min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin))
    return boxes
