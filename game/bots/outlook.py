"""What the active token's side knows, which is all that a bot may use, and where it wants to go."""

import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from game.bots.navigation import Route, plan_of
from game.engine.rounds import objective_side
from game.grid.bits import bits_of, hexes_in
from game.grid.hexes import Hex
from game.model.dice import scramble
from game.model.fight import Fight, Memory
from game.rules.knowledge import known_enemies
from game.rules.layout import layout_of
from game.rules.movement import Reach, turn_of

_GATHERING_ROUNDS = 12  # for which a side with no enemy in mind keeps to the middle, or to the enemy's objective
_SWEEP_DEPTH = 4
_PATROL_ROUNDS = 6  # between two waypoints, once all has been seen


class Outlook:
    def __init__(self, fight: Fight) -> None:
        assert fight.active is not None
        self.me = me = fight.active
        self.enemies = known_enemies(fight, me.side)
        self.friends = [token for token in fight.tokens if token.side == me.side and token.force_vitale > 0]
        self.truth = fight  # only for questions that the rules answer from this side's knowledge, such as reach
        self.rules = fight.rules
        self.layout = layout_of(fight.board, fight.rules)
        self.grid = fight.board.grid
        self.turn = turn_of(fight, me)
        self.memory = fight.memories.get(me.side) or Memory()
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
        for _, ring in ways.rings:
            if ring & among:
                yield from sorted(hexes_in(self.grid, ring & among), key=self.whim)[:each]

    @property
    def wants_zone(self) -> bool:
        """The objective is its side's, or another side has begun to hold it."""
        fight = self.truth
        return fight.objective.kind != "eliminate" and (objective_side(fight) == self.me.side or fight.held_rounds > 0)

    @property
    def expects_contact(self) -> bool:
        """A side that races for an objective, or has long searched in vain, does not creep."""
        racing = self.truth.objective.kind != "eliminate"
        return bool(self.memory.last_seen) or (self.truth.round < _GATHERING_ROUNDS and not racing)

    def route_to(self, goal: int) -> Route:
        """To the goal or, for a large token, as near to it as there is room."""
        plan = plan_of(self.truth, self.me.large)
        if self.me.large:
            room = plan.region(self.me.at)
            goal = next((ring & room for ring in plan_of(self.truth).rings(goal) if ring & room), 0)
        return Route(plan, goal, self.me.at)

    @cached_property
    def route(self) -> Route:
        """To the first goal that can be reached: the objective, the enemy, or somewhere to look for them."""
        region = plan_of(self.truth).region(self.me.at)
        objective = self.truth.objective
        zone = bits_of(self.grid, objective.hexes) if objective.kind != "eliminate" else 0
        enemies = bits_of(self.grid, self.memory.last_seen.values()) & region
        guarded = zone & region if self.truth.round < _GATHERING_ROUNDS else 0
        goal = (zone & region if self.wants_zone else 0) or enemies or guarded or self._search(region)
        return self.route_to(goal)

    def _search(self, region: int) -> int:
        """Outward from the middle at first, where the sides are likeliest to meet; then whatever is nearest."""
        plan = plan_of(self.truth)
        unexplored = region & ~self.memory.explored_bits
        if not unexplored:
            return self._waypoint(region, self.truth.round // _PATROL_ROUNDS)
        if self.truth.round >= _GATHERING_ROUNDS:
            return unexplored
        middle = next(ring & region for ring in plan.middle if ring & region)
        rings = (ring & unexplored for ring in plan.rings(middle) if ring & unexplored)
        return sum(islice(rings, _SWEEP_DEPTH))

    def _waypoint(self, region: int, patrol: int) -> int:
        onward = region >> (start := scramble(self.truth.dice.seed + patrol) % region.bit_length())
        return (onward & -onward) << start

    def with_me_at(self, cell: Hex) -> Fight:
        if cell == self.me.at:
            return self.fight
        moved = replace(self.me, at=cell)
        return replace(self.fight, tokens=tuple([moved if each is self.me else each for each in self.fight.tokens]))
