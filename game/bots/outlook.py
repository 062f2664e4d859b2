"""What the active token's side knows, which is all that a bot may use, and where it wants to go."""

import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from game.bots.navigation import Plan, Route, kept_rings, plan_of
from game.engine.rounds import objective_side
from game.grid.hexes import Hex
from game.grid.hexset import bits_of, hexes_in
from game.knowledge.reach import Reach
from game.knowledge.sight import sight_of
from game.model.dice import scramble
from game.model.fight import Fight, Memory
from game.space.layout import layout_of

_GATHERING_ROUNDS = 12  # for which a side with no enemy in mind keeps to the middle, or to the enemy's objective
_SWEEP_DEPTH = 4
_PATROL_ROUNDS = 6  # between two waypoints, once all has been seen


class Outlook:
    def __init__(self, fight: Fight) -> None:
        assert fight.turn is not None
        self.turn = fight.turn
        self.me = me = fight.token(fight.turn.token)
        sight = sight_of(fight, me.side)
        self.friends, self.enemies = sight.friends, sight.enemies
        self.truth = fight  # only for questions that the rules answer from this side's knowledge, such as reach
        self.rules = fight.rules
        self.layout = layout_of(fight.board, fight.rules)
        self.grid = fight.board.grid
        self.memory = fight.memories.get(me.side) or Memory()
        # The objective is its side's, or another side has begun to hold it.
        self.wants_zone = fight.objective.kind != "eliminate" and (
            objective_side(fight) == me.side or fight.held_rounds > 0
        )
        self._salt = hash((fight.dice.seed, zlib.crc32(me.name.encode()), fight.round))

    @cached_property
    def fight(self) -> Fight:
        """The fight without the tokens that this side does not know of."""
        return replace(self.truth, tokens=(*self.friends, *self.enemies))

    def whim(self, cell: Hex) -> float:
        """A seeded trifle that breaks ties, so that no direction, and so no side of a map, is favoured."""
        return (hash((self._salt, cell)) >> 16 & 1023) * 1e-6

    def nearest(self, ways: Reach, among: int, each: int = 1) -> Iterator[Hex]:
        """Some of these hexes, the cheapest to walk to first: `each` of them for every cost."""
        for _, ring in ways.flood.rings:
            if both := ring & among:
                cells = hexes_in(self.grid, both)
                yield from sorted(cells, key=self.whim)[:each] if len(cells) > 1 else cells

    @property
    def expects_contact(self) -> bool:
        """A side that races for an objective, or has long searched in vain, does not creep."""
        racing = self.truth.objective.kind != "eliminate"
        return bool(self.memory.last_seen) or (self.truth.round < _GATHERING_ROUNDS and not racing)

    def _plan(self, large: bool = False) -> Plan:
        return plan_of(self.truth.board, self.rules, large)

    def route_to(self, goal: int) -> Route:
        """To the goal or, for a large token, as near to it as there is room."""
        plan = self._plan(self.me.large)
        if self.me.large:
            room = plan.region(self.me.at)
            goal = next((ring & room for ring in self._plan().rings(goal) if ring & room), 0)
        return Route(plan, goal, self.me.at)

    @cached_property
    def route(self) -> Route:
        """To the first goal that can be reached: the objective, the enemy, or somewhere to look for them."""
        region = self._plan().region(self.me.at)
        objective = self.truth.objective
        zone = bits_of(self.grid, objective.hexes) if objective.kind != "eliminate" else 0
        enemies = bits_of(self.grid, self.memory.last_seen.values()) & region
        guarded = zone & region if self.truth.round < _GATHERING_ROUNDS else 0
        goal = (zone & region if self.wants_zone else 0) or enemies or guarded or self._search(region)
        return self.route_to(goal)

    def _search(self, region: int) -> int:
        """Outward from the middle at first, where the sides are likeliest to meet; then whatever is nearest."""
        unexplored = region & ~self.memory.explored_hexes(self.grid).bits
        if not unexplored:
            return self._waypoint(region, self.truth.round // _PATROL_ROUNDS)
        if self.truth.round >= _GATHERING_ROUNDS:
            return unexplored
        plan = self._plan()
        rings = kept_rings(plan, plan.middle_of(region))
        return sum(islice((both for ring in rings if (both := ring & unexplored)), _SWEEP_DEPTH))

    def _waypoint(self, region: int, patrol: int) -> int:
        onward = region >> (start := scramble(self.truth.dice.seed + patrol) % region.bit_length())
        return (onward & -onward) << start

    def with_me_at(self, cell: Hex) -> Fight:
        if cell == self.me.at:
            return self.fight
        moved = replace(self.me, at=cell)
        return replace(self.fight, tokens=tuple([moved if each is self.me else each for each in self.fight.tokens]))
